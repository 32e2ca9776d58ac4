#include "gate/check.h"

#include "gate/orphans.h"
#include "gate/results.h"
#include "gate/verdict.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const rg_check_request *request;
    rg_pipeline_set pipelines;
    rg_outsider outsider;
    rg_expectations expectations;
    rg_referee referee;
} check_run;

static void judge(void *context, rg_trial *trial)
{
    rg_reach_verdict(&((const check_run *)context)->referee, trial);
}

static json_t *command_for(json_t *start, const json_t *result)
{
    json_t *command = json_copy(start);
    json_array_append(command, json_object_get(result, "filter"));
    return command;
}

static void amend(void *context, json_t *result)
{
    const check_run *run = context;
    rg_apply_expectations(&run->expectations, result);
    bool mendable = rg_result_failed(result) && json_is_true(json_object_get(result, "accept"));
    json_object_set_new(result, "reproduce", command_for(run->request->reproduce, result));
    json_object_set_new(result, "accept", mendable ? command_for(run->request->accept, result) : json_null());
}

/* The frames of a scene share its tolerance, so all of them must have run and passed. */
static void warn_of_wide_tolerance(const json_t *cases, size_t first, size_t count)
{
    json_t *result = json_array_get(cases, first);
    const json_t *given = json_object_get(result, "tolerance");
    json_int_t channel = 0, pixels = 0;
    for (size_t i = first; i < first + count; i++) {
        const json_t *each = json_array_get(cases, i), *needed = json_object_get(each, "needed_tolerance");
        if (!json_is_object(needed) || !rg_field_is(each, "scene", rg_text_field(result, "scene")))
            return;
        channel =
            rg_integer_field(needed, "channel") > channel ? rg_integer_field(needed, "channel") : channel;
        pixels = rg_integer_field(needed, "pixels") > pixels ? rg_integer_field(needed, "pixels") : pixels;
    }
    if (channel == rg_integer_field(given, "channel") && pixels == rg_integer_field(given, "pixels"))
        return;
    char *text =
        rg_need_text("the tolerance is wider than needed: channel = %lld, pixels = %lld would do, in place "
                     "of %lld and %lld",
                     channel, pixels, rg_integer_field(given, "channel"), rg_integer_field(given, "pixels"));
    rg_result_add_line(result, "warnings", text, rg_text_field(result, "scene"), 1);
    free(text);
}

static void warn_of_wide_tolerances(const rg_suite *suite, const json_t *cases)
{
    const char *last_scene = "";
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        rg_case item;
        if (!rg_field_is(result, "scene", last_scene) &&
            rg_find_case(suite, rg_text_field(result, "name"), &item))
            warn_of_wide_tolerance(cases, i, item.has_frame ? suite->outlines[item.scene].frame_count : 1);
        last_scene = rg_text_field(result, "scene");
    }
}

static bool prepare(check_run *run, const rg_suite *suite, json_t *results, rg_error *error)
{
    const rg_check_request *request = run->request;
    run->referee = (rg_referee){.expectations = &run->expectations, .out = request->out};
    if (request->renderer) {
        run->referee.outsider = &run->outsider;
        run->referee.outsider_tolerance = request->renderer_tolerance;
        json_object_set_new(results, "renderer", rg_json_text(request->renderer));
        return (!request->expectations ||
                rg_expectations_load(request->expectations, &run->expectations, error)) &&
               rg_outsider_open(request->renderer, rg_pool_timeout(suite->limits), &run->outsider, error);
    }
    run->referee.pipelines = &run->pipelines;
    if (!rg_choose_pipelines(&request->pipelines, &run->pipelines, error))
        return false;
    json_object_set_new(results, "pipelines", rg_pipelines_json(&run->pipelines));
    json_object_set(results, "accept", request->accept);
    return rg_expectations_load_for_suite(request->expectations, suite->cases_folder, &run->expectations,
                                          error);
}

static bool run_selected(check_run *run, rg_suite *suite, const rg_case_list *selected, json_t *results,
                         rg_error *error)
{
    const rg_schedule schedule = {
        .scratch = run->outsider.scratch, .context = run, .judge = judge, .amend = amend};
    json_t *cases = rg_run_cases(suite, selected, &schedule, error);
    if (!cases)
        return false;
    warn_of_wide_tolerances(suite, cases);
    json_object_set_new(results, "cases", cases);
    rg_warn_of_idle_expectations(&run->expectations, &suite->scenes, json_object_get(results, "warnings"));
    return true;
}

json_t *rg_check(rg_suite *suite, const rg_check_request *request, rg_error *error)
{
    double start = rg_now();
    check_run run = {.request = request};
    json_t *results = rg_results_create("check"), *shard = NULL;
    rg_case_list selected = {0};
    bool ok = rg_suite_open(suite, error) &&
              rg_select_cases(suite, &request->selection, &selected, &shard, error) &&
              prepare(&run, suite, results, error) && run_selected(&run, suite, &selected, results, error);
    free(selected.items);
    rg_outsider_close(&run.outsider);
    rg_expectations_free(&run.expectations);

    json_object_set_new(results, "shard", shard);
    json_t *orphans = ok ? rg_find_orphans(suite, false, error) : NULL;
    if (!orphans) {
        json_decref(results);
        return NULL;
    }
    json_object_set_new(results, "orphans", orphans);
    json_object_set_new(results, "seconds", json_real(rg_now() - start));
    return results;
}
