#include "gate/merge.h"

#include "gate/results.h"
#include "image/image.h"
#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    json_t *results;
    json_t *texts;  /* of the cases so far */
    json_t *shards; /* the folder of each, by its index as text */
    json_t *terms;  /* what all parts must agree on */
    json_t *seen;   /* the sentences and paths that the results' lists hold already */
    const char *out;
} merge_run;

static bool admit(merge_run *run, const json_t *part, const char *folder, rg_error *error)
{
    const json_t *shard = json_object_get(part, "shard");
    json_int_t index = rg_integer_field(shard, "index"), count = rg_integer_field(shard, "count");
    if (index < 1 || index > count)
        return rg_fail(error, RG_ERROR_INPUT, "the report in %s was not made with --shard", folder);
    json_t *terms =
        json_pack("{sI sO? sO?}", "count", count, "selection", json_object_get(shard, "selection"),
                  "renderer", json_object_get(part, "renderer"));
    if (!run->terms)
        run->terms = json_incref(terms);
    bool agrees = json_equal(terms, run->terms);
    json_decref(terms);
    if (!agrees)
        return rg_fail(error, RG_ERROR_INPUT,
                       "the report in %s is of another run: its scenes, renderer or number of shards differ",
                       folder);
    char key[24];
    snprintf(key, sizeof key, "%lld", index);
    if (rg_text_field(run->shards, key))
        return rg_fail(error, RG_ERROR_INPUT, "shard %lld/%lld is given twice: %s and %s", index, count,
                       rg_text_field(run->shards, key), folder);
    json_object_set_new(run->shards, key, rg_json_text(folder));
    return true;
}

static bool copy_picture(const merge_run *run, const char *folder, const json_t *result, const char *role,
                         rg_error *error)
{
    char *source = rg_results_picture(folder, result, role, error);
    if (!source)
        return false;
    char *target = rg_need(rg_path_join(run->out, rg_text_field(json_object_get(result, "pictures"), role)));
    rg_bytes file;
    bool ok = rg_read_file(source, RG_MAX_PNG_BYTES, &file, error) && rg_make_parent_folders(target, error) &&
              rg_write_file(target, file.data, file.size, error);
    free(file.data);
    free(target);
    free(source);
    return ok;
}

static void take_case(merge_run *run, const char *folder, json_t *result)
{
    json_t *pictures = json_object_get(result, "pictures");
    for (size_t i = 0; i < RG_PICTURE_ROLE_COUNT; i++) {
        const char *role = rg_picture_roles[i];
        rg_error error;
        if (rg_text_field(pictures, role) && !copy_picture(run, folder, result, role, &error)) {
            rg_results_add_problem(run->results, "%s", error.message);
            json_object_set_new(pictures, role, json_null());
        }
    }
    rg_results_keep(run->texts, json_incref(result));
}

static void take_list(merge_run *run, const json_t *part, const char *key)
{
    const json_t *list = json_object_get(part, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        if (text && !json_object_get(run->seen, text)) {
            json_object_set_new(run->seen, text, json_true());
            json_array_append(json_object_get(run->results, key), json_array_get(list, i));
        }
    }
}

/* A pipeline counts as run only if every shard ran it. */
static void take_pipelines(merge_run *run, const json_t *part)
{
    json_t *merged = json_object_get(run->results, "pipelines");
    const json_t *list = json_object_get(part, "pipelines");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *pipeline = json_array_get(list, i);
        if (i == json_array_size(merged))
            json_array_append(merged, pipeline);
        else if (!json_is_true(json_object_get(pipeline, "ran")))
            json_array_set(merged, i, pipeline);
    }
}

static void take_part(merge_run *run, const json_t *part, const char *folder)
{
    const json_t *cases = json_object_get(part, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        take_case(run, folder, json_array_get(cases, i));
    take_list(run, part, "problems");
    take_list(run, part, "warnings");
    take_list(run, part, "orphans");
    take_pipelines(run, part);
    json_object_set(run->results, "renderer", json_object_get(part, "renderer"));
    json_object_set(run->results, "accept", json_object_get(part, "accept"));
    json_object_set_new(run->results, "seconds",
                        json_real(json_number_value(json_object_get(run->results, "seconds")) +
                                  json_number_value(json_object_get(part, "seconds"))));
}

static void report_missing_shards(merge_run *run)
{
    enum { MOST_NAMED = 64 };
    json_int_t count = rg_integer_field(run->terms, "count");
    int named = 0;
    for (json_int_t index = 1; index <= count && named < MOST_NAMED; index++) {
        char key[24];
        snprintf(key, sizeof key, "%lld", index);
        if (!json_object_get(run->shards, key)) {
            rg_results_add_problem(run->results, "shard %lld/%lld is missing", index, count);
            named++;
        }
    }
}

/* A folder without readable results is what a shard that died leaves behind, so the rest go on. */
static bool take_folders(merge_run *run, char *const *folders, size_t count, rg_error *error)
{
    json_t *parts = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        json_t *part = rg_results_load(folders[i], error);
        if (!part)
            rg_results_add_problem(run->results, "%s", error->message);
        ok = !part || admit(run, part, folders[i], error);
        json_array_append_new(parts, part ? part : json_null());
    }
    ok = ok && run->terms;
    for (size_t i = 0; ok && i < count; i++)
        if (json_is_object(json_array_get(parts, i)))
            take_part(run, json_array_get(parts, i), folders[i]);
    json_decref(parts);
    return ok;
}

json_t *rg_merge(char *const *folders, size_t count, const char *out, rg_error *error)
{
    merge_run run = {.results = rg_results_create("check"),
                     .texts = json_array(),
                     .shards = json_object(),
                     .seen = json_object(),
                     .out = out};
    if (take_folders(&run, folders, count, error)) {
        report_missing_shards(&run);
        json_object_set_new(run.results, "cases", rg_results_gather(run.texts));
    } else {
        json_decref(run.results);
        run.results = NULL;
    }
    json_decref(run.texts);
    json_decref(run.shards);
    json_decref(run.terms);
    json_decref(run.seen);
    return run.results;
}
