#include "gate/check.h"

#include "gate/orphans.h"
#include "gate/pins.h"
#include "gate/renames.h"
#include "gate/shader_test.h"
#include "gate/suite_files.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const rg_check_request *request;
    rg_suite *suite;
    rg_results *results;
    rg_pipeline_set pipelines;
    rg_external renderer;
    rg_expectations expectations;
    rg_check_setup setup;
} checker;

static void judge(void *context, rg_case_run *run)
{
    rg_reach_verdict(&((const checker *)context)->setup, run);
}

static rg_texts command_for(const rg_texts *start, const rg_result *result)
{
    rg_texts command = rg_texts_copy(start);
    rg_texts_add(&command, result->filter);
    return command;
}

/* Not where the golden is one of our own pictures, which the renderer was meant to match. */
static bool may_be_pinned(const checker *state, rg_case item, const rg_result *result)
{
    if (!rg_pinning_mends(result) || !state->suite->outlines[item.scene].uses_goldens)
        return false;
    char *path = rg_golden_path(state->suite, result->name);
    rg_picture golden;
    rg_error ignored;
    bool may =
        rg_picture_read(path, &golden, &ignored) ? rg_is_pinned(&golden.file) : access(path, F_OK) != 0;
    rg_picture_free(&golden);
    free(path);
    return may;
}

static void receive(void *context, rg_case item, rg_result *result, const rg_task_outcome *outcome)
{
    (void)outcome;
    const checker *state = context;
    rg_apply_expectations(&state->expectations, result);
    result->reproduce = command_for(&state->request->reproduce, result);
    if (rg_result_failed(result) &&
        (state->setup.renderer
             ? may_be_pinned(state, item, result)
             : rg_result_wants_golden(result) && !state->suite->outlines[item.scene].has_golden_from)) {
        result->accept = command_for(&state->request->accept, result);
        if (state->results->accept.count == 0)
            state->results->accept = rg_texts_copy(&state->request->accept);
    }
    rg_need_push(&state->results->cases, *result);
}

/* The frames of a scene share its tolerance, so all of them must have run and passed. */
static void warn_of_wide_tolerance(rg_result *first, size_t count)
{
    rg_tolerance needed = {0}, given = first->tolerance;
    for (const rg_result *each = first; each < first + count; each++) {
        if (!each->has_needed_tolerance || strcmp(each->scene, first->scene) != 0)
            return;
        needed = rg_wider_tolerance(needed, each->needed_tolerance);
    }
    if (needed.channel == given.channel && needed.pixels == given.pixels)
        return;
    char *text = rg_need_text(
        "the tolerance is wider than needed: channel = %u, pixels = %u would do, in place of %u and %u",
        needed.channel, needed.pixels, given.channel, given.pixels);
    rg_remarks_add(&first->warnings, text, first->scene, 1);
    free(text);
}

static void warn_of_wide_tolerances(const rg_suite *suite, rg_result_list *cases)
{
    rg_result_list_sort(cases);
    for (size_t i = 0; i < cases->count; i++) {
        rg_result *result = &cases->items[i];
        rg_case item;
        if ((i > 0 && strcmp(result->scene, result[-1].scene) == 0) ||
            !rg_find_case(suite, result->name, &item))
            continue;
        size_t count = item.has_frame ? suite->outlines[item.scene].frame_count : 1;
        if (count <= cases->count - i)
            warn_of_wide_tolerance(result, count);
    }
}

static bool prepare(checker *state, rg_error *error)
{
    const rg_check_request *request = state->request;
    const rg_suite *suite = state->suite;
    state->setup = (rg_check_setup){.expectations = &state->expectations, .out = request->out};
    if (request->renderer) {
        state->setup.renderer = &state->renderer;
        state->setup.renderer_tolerance = request->renderer_tolerance;
        state->results->renderer = rg_need_copy(request->renderer);
        return (!request->expectations ||
                rg_expectations_load(request->expectations, &state->expectations, error)) &&
               rg_external_open(request->renderer, rg_pool_timeout(suite->limits), &state->renderer, error);
    }
    state->setup.pipelines = &state->pipelines;
    if (!rg_choose_pipelines(&request->pipelines, &state->pipelines, error))
        return false;
    rg_record_pipelines(&state->pipelines, state->results);
    state->results->accept = rg_texts_copy(&request->accept);
    return rg_expectations_load_for_suite(request->expectations, suite->cases_folder, &state->expectations,
                                          error);
}

static bool run_selected(checker *state, const rg_case_list *selected, rg_error *error)
{
    const rg_schedule schedule = {.context = state, .judge = judge, .receive = receive};
    if (!rg_run_cases(state->suite, selected, &schedule, error))
        return false;
    warn_of_wide_tolerances(state->suite, &state->results->cases);
    rg_warn_of_hidden_shader_tests(&state->suite->scenes, &state->results->warnings);
    rg_warn_of_idle_expectations(&state->expectations, &state->suite->scenes, &state->results->warnings);
    return true;
}

/* The files are read before the cases run, so that a change meanwhile cannot make them look current. */
static bool run_shard(checker *state, const rg_case_list *selected, rg_hash divided, rg_error *error)
{
    const rg_check_request *request = state->request;
    rg_shard *shard = &state->results->shard;
    const uint32_t slack[] = {request->renderer_tolerance.channel, request->renderer_tolerance.pixels};
    if (request->renderer)
        rg_hash_add(&divided, slack, sizeof slack);
    if (request->renderer_tolerance.percent > 0)
        rg_hash_add(&divided, &request->renderer_tolerance.percent, sizeof(double));
    *shard = (rg_shard){.index = request->selection.shard,
                        .count = request->selection.shard_count,
                        .selection = rg_need_copy(divided.hex)};
    if (!rg_digest_suite_files(state->suite, state->expectations.path, shard, error) ||
        !run_selected(state, selected, error))
        return false;
    rg_mark_used_files(state->suite, shard);
    return true;
}

bool rg_check(rg_suite *suite, const rg_check_request *request, rg_results *results, rg_error *error)
{
    double start = rg_now();
    checker state = {.request = request, .suite = suite, .results = results};
    rg_case_list selected = {0};
    rg_hash divided;
    bool ok = rg_suite_open(suite, error) &&
              rg_select_cases(suite, &request->selection, &selected, &divided, error) &&
              prepare(&state, error) &&
              (request->selection.shard_count ? run_shard(&state, &selected, divided, error)
                                              : run_selected(&state, &selected, error));
    free(selected.items);
    rg_external_close(&state.renderer);
    rg_expectations_free(&state.expectations);
    ok = ok && rg_find_orphans(suite, &results->orphans, error);
    results->command = RG_MADE_BY_CHECK;
    if (ok)
        rg_offer_renames(results, request->out, &results->orphans, &request->accept);
    results->seconds = rg_now() - start;
    return ok;
}
