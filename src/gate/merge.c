#include "gate/merge.h"

#include "gate/judge.h"
#include "gate/suite_files.h"
#include "os/path.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    rg_results results;
} part;

typedef struct {
    RG_ARRAY(part) parts;
    rg_results *merged;
    rg_text_set seen; /* the sentences and paths that the merged lists hold already */
    const char *out;
} merger;

static bool same_text(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool of_one_run(const rg_results *a, const rg_results *b)
{
    return a->shard.count == b->shard.count && same_text(a->shard.selection, b->shard.selection) &&
           same_text(a->renderer, b->renderer) && same_text(a->rastergate, b->rastergate) &&
           (a->shard.files.count == 0) == (b->shard.files.count == 0);
}

static const part *find_shard(const merger *state, uint32_t index)
{
    for (size_t i = 0; i < state->parts.count; i++)
        if (state->parts.items[i].results.shard.index == index)
            return &state->parts.items[i];
    return NULL;
}

static bool admit(const merger *state, const part *each, const rg_text_set *used, rg_error *error)
{
    const part *first = &state->parts.items[0];
    const rg_shard *shard = &each->results.shard;
    if (shard->count == 0)
        return rg_fail(error, RG_ERROR_INPUT, "the report in %s was not made with --shard", each->folder);
    if (!of_one_run(&first->results, &each->results))
        return rg_fail(error, RG_ERROR_INPUT,
                       "the report in %s is of another run: its scenes, renderer, tolerance or number of "
                       "shards differ, or another release wrote it",
                       each->folder);
    const part *twin = find_shard(state, shard->index);
    if (twin != each)
        return rg_fail(error, RG_ERROR_INPUT, "shard %u/%u is given twice: %s and %s", shard->index,
                       shard->count, twin->folder, each->folder);
    const char *changed = rg_find_changed_file(&first->results.shard, shard, used);
    return !changed || rg_fail(error, RG_ERROR_INPUT,
                               "the reports in %s and %s are of different runs: %s changed between them; run "
                               "every shard again",
                               first->folder, each->folder, changed);
}

/* A folder without readable results is what a shard that died leaves behind, so the rest go on. */
static bool load_parts(merger *state, char *const *folders, size_t count, rg_error *error)
{
    rg_text_set used = {0};
    for (size_t i = 0; i < count; i++) {
        part each = {.folder = folders[i]};
        if (rg_results_load(each.folder, &each.results, error)) {
            rg_gather_used_files(&each.results.shard, &used);
            rg_need_push(&state->parts, each);
        } else {
            rg_texts_add(&state->merged->problems, error->message);
            rg_results_free(&each.results);
        }
    }
    bool ok = state->parts.count > 0;
    for (size_t i = 0; ok && i < state->parts.count; i++)
        ok = admit(state, &state->parts.items[i], &used, error);
    rg_text_set_free(&used);
    return ok;
}

static void take_picture(const merger *state, const char *folder, rg_result *result, rg_picture_role role)
{
    rg_error error;
    rg_picture picture = {0};
    char *source = rg_results_picture(folder, result, role, &error);
    char *name = rg_picture_name(result->name, role), *target = rg_need(rg_path_join(state->out, name));
    bool copied =
        source && rg_picture_read(source, &picture, &error) && rg_picture_write(target, &picture, &error);
    if (!copied)
        rg_texts_add(&state->merged->problems, error.message);
    rg_set_text(&result->pictures[role], copied ? name : NULL);
    rg_picture_free(&picture);
    free(target);
    free(name);
    free(source);
}

static void take_texts(merger *state, const rg_texts *from, rg_texts *to)
{
    for (size_t i = 0; i < from->count; i++)
        if (rg_text_set_add(&state->seen, from->items[i]))
            rg_texts_add(to, from->items[i]);
}

/* A pipeline counts as run only if every shard ran it. */
static void take_pipelines(rg_results *merged, rg_results *from)
{
    for (size_t i = 0; i < from->pipelines.count; i++) {
        if (i == merged->pipelines.count)
            rg_need_push(&merged->pipelines, (rg_pipeline_use){.ran = true});
        rg_pipeline_use *kept = &merged->pipelines.items[i], *offered = &from->pipelines.items[i];
        if (kept->name && kept->ran && offered->ran && !same_text(kept->engine, offered->engine))
            rg_set_text(&offered->engine, "mixed");
        if (kept->ran) {
            rg_pipeline_use replaced = *kept;
            *kept = *offered;
            *offered = replaced;
        }
    }
}

/* Leaves the part fit only to be freed. */
static void take_part(merger *state, part *each)
{
    rg_results *merged = state->merged, *from = &each->results;
    for (size_t i = 0; i < from->cases.count; i++) {
        rg_result *result = &from->cases.items[i];
        for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++)
            if (result->pictures[role])
                take_picture(state, each->folder, result, role);
        rg_need_push(&merged->cases, *result);
    }
    from->cases.count = 0;
    take_texts(state, &from->problems, &merged->problems);
    take_texts(state, &from->warnings, &merged->warnings);
    take_texts(state, &from->orphans, &merged->orphans);
    take_pipelines(merged, from);
    merged->seconds += from->seconds;
}

static void report_missing_shards(const merger *state)
{
    enum { MOST_NAMED = 64 };
    uint32_t count = state->parts.items[0].results.shard.count;
    for (uint32_t index = 0, named = 0; index < count && named < MOST_NAMED; index++) {
        if (!find_shard(state, index + 1)) {
            rg_texts_format(&state->merged->problems, "shard %u/%u is missing", index + 1, count);
            named++;
        }
    }
}

static void require_shared_pipeline(rg_results *merged)
{
    bool shared = merged->renderer;
    for (size_t i = 0; i < merged->pipelines.count; i++)
        shared |= merged->pipelines.items[i].ran;
    if (!shared)
        rg_texts_add(&merged->problems,
                     "no pipeline ran in every shard, so none was held to the whole suite");
}

static void join_parts(merger *state)
{
    rg_results *merged = state->merged;
    const rg_results *first = &state->parts.items[0].results;
    merged->command = first->command;
    merged->renderer = rg_need_copy(first->renderer);
    merged->accept = rg_texts_copy(&first->accept);
    for (size_t i = 0; i < state->parts.count; i++)
        take_part(state, &state->parts.items[i]);
    report_missing_shards(state);
    require_shared_pipeline(merged);
    if (first->shard.files.count == 0)
        rg_texts_add(&merged->warnings,
                     "these reports do not list the suite's files, so a shard left over from "
                     "before a change would go unnoticed");
}

bool rg_merge(char *const *folders, size_t count, const char *out, rg_results *results, rg_error *error)
{
    merger state = {.merged = results, .out = out};
    bool ok = load_parts(&state, folders, count, error);
    if (ok)
        join_parts(&state);
    for (size_t i = 0; i < state.parts.count; i++)
        rg_results_free(&state.parts.items[i].results);
    free(state.parts.items);
    rg_text_set_free(&state.seen);
    return ok;
}
