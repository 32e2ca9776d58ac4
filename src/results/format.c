#include "results/format.h"

#include "os/file.h"
#include "results/coder.h"
#include "results/command.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT "rastergate-results"
enum { VERSION = 1 };

static void code_needed_text(rg_coder *coder, const char *key, char **text)
{
    rg_code_text(coder, key, text);
    rg_code_require(coder, key, *text);
}

static void code_text_or(rg_coder *coder, const char *key, char **text, const char *otherwise)
{
    rg_code_text(coder, key, coder->reading || *text ? text : (char **)&otherwise);
}

static void code_place(rg_coder *coder, rg_source_line *place)
{
    rg_code_text(coder, "file", &place->file);
    if (rg_code_presence(coder, "line", &(bool){place->file}))
        rg_code_number(coder, "line", &place->line);
}

static void code_remark(rg_coder *coder, const char *key, void *item)
{
    rg_remark *remark = item;
    rg_coder fields = rg_code_object(coder, key);
    code_needed_text(&fields, "text", &remark->text);
    code_place(&fields, &remark->place);
}

static void code_pair(rg_coder *coder, const char *key, uint32_t *first, uint32_t *second)
{
    rg_coder pair = rg_code_tuple(coder, key);
    rg_code_number(&pair, NULL, first);
    rg_code_number(&pair, NULL, second);
}

static void code_command(rg_coder *coder, const char *key, rg_texts *command)
{
    if (!rg_code_presence(coder, key, &(bool){command->count > 0}))
        return;
    rg_texts written = rg_command_as_utf8(command);
    rg_code_texts(coder, key, coder->reading ? command : &written);
    rg_texts_free(&written);
}

static rg_coder code_tolerance(rg_coder *coder, const char *key, rg_tolerance *tolerance)
{
    rg_coder fields = rg_code_object(coder, key);
    rg_code_number(&fields, "channel", &tolerance->channel);
    rg_code_number(&fields, "pixels", &tolerance->pixels);
    return fields;
}

static void code_difference(rg_coder *coder, const char *key, rg_difference *difference)
{
    rg_coder fields = rg_code_object(coder, key);
    rg_code_number(&fields, "pixels", &difference->pixels);
    rg_code_number(&fields, "changed", &difference->changed);
    rg_code_number(&fields, "compared", &difference->compared);
    rg_code_numbers(&fields, "largest", difference->largest, 4);
    rg_code_number(&fields, "bit_depth", &difference->bit_depth);
    rg_rect *box = &difference->box;
    if (rg_code_presence(&fields, "box", &(bool){box->width > 0})) {
        rg_coder sides = rg_code_tuple(&fields, "box");
        int32_t *const numbers[] = {&box->x, &box->y, &box->width, &box->height};
        for (int i = 0; i < 4; i++)
            rg_code_number(&sides, NULL, (uint32_t *)numbers[i]);
    }
    if (rg_code_presence(&fields, "worst", &(bool){difference->changed > 0})) {
        rg_coder worst = rg_code_object(&fields, "worst");
        code_pair(&worst, "at", &difference->worst.x, &difference->worst.y);
        rg_code_numbers(&worst, "golden", difference->worst.expected, 4);
        rg_code_numbers(&worst, "actual", difference->worst.actual, 4);
    }
}

static void code_comparison(rg_coder *fields, rg_result *result)
{
    bool has_picture = result->size.width > 0;
    if (rg_code_presence(fields, "size", &has_picture))
        code_pair(fields, "size", &result->size.width, &result->size.height);
    if (rg_code_presence(fields, "pixel_aspect", &has_picture))
        code_pair(fields, "pixel_aspect", &result->pixel_aspect.width, &result->pixel_aspect.height);
    if (rg_code_presence(fields, "tolerance", &result->has_tolerance)) {
        rg_coder tolerance = code_tolerance(fields, "tolerance", &result->tolerance);
        rg_code_text(&tolerance, "reason", &result->tolerance_reason);
    }
    if (rg_code_presence(fields, "difference", &result->has_difference))
        code_difference(fields, "difference", &result->difference);
    if (rg_code_presence(fields, "needed_tolerance", &result->has_needed_tolerance))
        code_tolerance(fields, "needed_tolerance", &result->needed_tolerance);
}

static void code_pictures(rg_coder *fields, rg_result *result)
{
    rg_coder pictures = rg_code_object(fields, "pictures"), labels = rg_code_object(fields, "labels");
    for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++)
        rg_code_text(&pictures, rg_role_names[role], &result->pictures[role]);
    for (rg_picture_role role = 0; role < RG_ROLE_DIFF; role++)
        code_text_or(&labels, rg_role_names[role], &result->labels[role], rg_role_names[role]);
}

/* A reader looks only in the proper place, whatever the path says. */
static void code_original(rg_coder *fields, rg_result *result)
{
    char *path = !fields->reading && result->has_original ? rg_original_name(result->name) : NULL;
    rg_code_text(fields, "original", &path);
    if (fields->reading)
        result->has_original = path;
    free(path);
}

static void code_pipeline_outcome(rg_coder *coder, const char *key, void *item)
{
    rg_pipeline_outcome *outcome = item;
    rg_coder fields = rg_code_object(coder, key);
    code_needed_text(&fields, "name", &outcome->name);
    rg_code_name(&fields, "status", &outcome->status, rg_agreement_names, RG_AGREEMENT_COUNT);
}

/* A case's name becomes a path, so it must stay below whatever folder it is joined to. */
static bool is_case_name(const char *name)
{
    return name && *name && !strchr("./", *name) && !strstr(name, "/.");
}

static void code_result(rg_coder *coder, const char *key, void *item)
{
    rg_result *result = item;
    rg_coder fields = rg_code_object(coder, key);
    rg_code_text(&fields, "name", &result->name);
    rg_code_require(&fields, "name", is_case_name(result->name));
    rg_code_name(&fields, "verdict", &result->verdict, rg_verdict_names, RG_VERDICT_COUNT);
    rg_code_text(&fields, "filter", &result->filter);
    rg_code_text(&fields, "scene", &result->scene);
    if (rg_code_presence(&fields, "frame", &result->has_frame))
        rg_code_number(&fields, "frame", &result->frame);
    rg_code_text(&fields, "title", &result->title);
    rg_code_name(&fields, "cause", &result->cause, rg_cause_names, RG_CAUSE_COUNT);
    rg_code_flag(&fields, "breakdown", &result->breakdown);
    rg_code_text(&fields, "message", &result->message);
    rg_code_require(&fields, "message", result->message || result->verdict <= RG_VERDICT_PASSED);
    code_place(&fields, &result->place);
    rg_code_text(&fields, "group", &result->group);
    code_comparison(&fields, result);
    code_command(&fields, "reproduce", &result->reproduce);
    code_command(&fields, "accept", &result->accept);
    rg_code_text(&fields, "expectation", &result->expectation);
    code_pictures(&fields, result);
    rg_code_text(&fields, "golden_file", &result->golden_file);
    rg_code_require(&fields, "golden_file", !result->golden_file || is_case_name(result->golden_file));
    rg_code_text(&fields, "golden_digest", &result->golden_digest);
    code_original(&fields, result);
    rg_code_list(&fields, "pipelines", &result->pipelines, code_pipeline_outcome);
    rg_code_list(&fields, "explanation", &result->explanation, code_remark);
    rg_code_list(&fields, "warnings", &result->warnings, code_remark);
    rg_code_texts(&fields, "notes", &result->notes);
    rg_code_real(&fields, "seconds", &result->seconds);
}

static void code_pipeline_use(rg_coder *coder, const char *key, void *item)
{
    rg_pipeline_use *use = item;
    rg_coder fields = rg_code_object(coder, key);
    code_needed_text(&fields, "name", &use->name);
    code_needed_text(&fields, "status", &use->status);
    code_needed_text(&fields, "why", &use->why);
    rg_code_flag(&fields, "ran", &use->ran);
    rg_code_text(&fields, "engine", &use->engine);
}

static void code_suite_file(rg_coder *coder, const char *key, void *item)
{
    rg_suite_file *file = item;
    rg_coder fields = rg_code_object(coder, key);
    code_needed_text(&fields, "name", &file->name);
    code_needed_text(&fields, "digest", &file->digest);
    rg_code_flag(&fields, "used", &file->used);
}

static void code_shard(rg_coder *coder, const char *key, rg_shard *shard)
{
    rg_coder fields = rg_code_object(coder, key);
    rg_code_number(&fields, "index", &shard->index);
    rg_code_number(&fields, "count", &shard->count);
    rg_code_require(&fields, "index", shard->index >= 1 && shard->index <= shard->count);
    code_needed_text(&fields, "selection", &shard->selection);
    rg_code_list(&fields, "files", &shard->files, code_suite_file);
}

/* `ok` and `totals` follow from the rest, so a reader never takes a file's word for them. */
static void write_totals(rg_coder *fields, const rg_results *results)
{
    rg_code_flag(fields, "ok", &(bool){rg_results_ok(results)});
    rg_coder totals = rg_code_object(fields, "totals");
    rg_code_number(&totals, "cases", &(uint32_t){(uint32_t)results->cases.count});
    for (rg_verdict verdict = RG_VERDICT_PASSED; verdict < RG_VERDICT_COUNT; verdict++)
        rg_code_number(&totals, rg_verdict_names[verdict],
                       &(uint32_t){(uint32_t)rg_results_count(results, verdict)});
}

static void code_results(rg_coder *fields, rg_results *results)
{
    static const char *const commands[RG_MADE_BY_COUNT] = {
        [RG_MADE_BY_CHECK] = "check", [RG_MADE_BY_DIFF] = "diff", [RG_MADE_BY_COLLECT] = "collect"};
    code_text_or(fields, "rastergate", &results->rastergate, RG_VERSION);
    rg_code_require(fields, "rastergate", results->rastergate);
    rg_code_name(fields, "command", &results->command, commands, RG_MADE_BY_COUNT);
    if (!fields->reading)
        write_totals(fields, results);
    rg_code_texts(fields, "problems", &results->problems);
    rg_code_texts(fields, "warnings", &results->warnings);
    rg_code_real(fields, "seconds", &results->seconds);
    rg_code_list(fields, "pipelines", &results->pipelines, code_pipeline_use);
    rg_code_text(fields, "renderer", &results->renderer);
    rg_code_text(fields, "golden_folder", &results->golden_folder);
    if (rg_code_presence(fields, "shard", &(bool){results->shard.count > 0}))
        code_shard(fields, "shard", &results->shard);
    rg_code_texts(fields, "orphans", &results->orphans);
    code_command(fields, "accept", &results->accept);
    rg_code_list(fields, "cases", &results->cases, code_result);
}

json_t *rg_results_to_json(const rg_results *results)
{
    rg_coder writer = {.parent = json_pack("{ss si}", "format", FORMAT, "version", VERSION)};
    code_results(&writer, (rg_results *)results);
    return writer.parent;
}

static bool read_results(const char *path, json_t *json, rg_results *results, rg_error *error)
{
    if (!rg_field_is(json, "format", FORMAT) || !json_is_array(json_object_get(json, "cases")))
        return rg_fail(error, RG_ERROR_INPUT, "%s does not hold rastergate's results", path);
    if (rg_integer_field(json, "version") != VERSION)
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s has results of version %lld; this rastergate reads version %d", path,
                       rg_integer_field(json, "version"), VERSION);
    const char *misfit = NULL;
    code_results(&(rg_coder){.parent = json, .reading = true, .misfit = &misfit}, results);
    if (misfit && results->cases.count > 0) /* the cases come last, and reading stops at the unsound one */
        return rg_fail(error, RG_ERROR_INPUT, "%s: case %zu has no sound '%s'", path, results->cases.count,
                       misfit);
    return !misfit || rg_fail(error, RG_ERROR_INPUT, "%s has no sound '%s'", path, misfit);
}

bool rg_results_parse(const char *path, const char *text, size_t size, rg_results *results, rg_error *error)
{
    *results = (rg_results){0};
    json_error_t fault;
    size_t mark = rg_bom_length(text, size);
    json_t *json = json_loadb(text + mark, size - mark, 0, &fault);
    bool ok = json ? read_results(path, json, results, error)
                   : rg_fail(error, RG_ERROR_INPUT, "%s:%d: %s", path, fault.line, fault.text);
    json_decref(json);
    return ok;
}

char *rg_result_to_text(const rg_result *result)
{
    rg_coder writer = {.parent = json_array()};
    code_result(&writer, NULL, (rg_result *)result);
    char *text = rg_need(json_dumps(writer.parent, JSON_COMPACT));
    json_decref(writer.parent);
    return text;
}

bool rg_result_parse(const char *text, size_t size, rg_result *result)
{
    *result = (rg_result){0};
    const char *misfit = NULL;
    rg_coder reader = {.parent = json_loadb(text, size, 0, NULL), .reading = true, .misfit = &misfit};
    code_result(&reader, NULL, result);
    json_decref(reader.parent);
    if (misfit)
        rg_result_free(result);
    return !misfit;
}
