#include "gate/bless.h"

#include "gate/claims.h"
#include "gate/expectations.h"
#include "gate/results.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const rg_bless_request *request;
    rg_expectations expectations;
    rg_pipeline_set pipelines;
    json_t *offered; /* the report's results, by name */
} bless_run;

static void record_action(rg_trial *trial, const char *action, json_t *why)
{
    json_object_update_new(
        trial->result, json_pack("{ss so so*}", "action", action, "golden",
                                 rg_json_take_text(rg_golden_path(trial->suite, trial->name)), "why", why));
}

static void store_golden(const bless_run *run, rg_trial *trial, const rg_image *image)
{
    char *path = rg_golden_path(trial->suite, trial->name);
    const char *origin = run->request->force ? NULL : trial->scene.golden_from;
    rg_image old;
    rg_error error;
    if (rg_png_load(path, 0, &old, &error) && rg_same_pixels(&old, image))
        record_action(trial, "unchanged", NULL);
    else if (origin && access(path, F_OK) == 0)
        record_action(trial, "kept", rg_json_format("it comes from %s", origin));
    else if (origin)
        rg_result_fail(trial->result, RG_CAUSE_GOLDEN_MISSING,
                       "%s is missing, and should come from %s; --force writes our own picture", path,
                       origin);
    else if (rg_png_save(path, image, RG_PNG_SMALL, &error))
        record_action(trial, "wrote", NULL);
    else
        rg_result_fail_with(trial->result, RG_CAUSE_SYSTEM_ERROR, &error);
    rg_image_free(&old);
    free(path);
}

static bool take_from_report(const bless_run *run, rg_trial *trial, rg_image *image)
{
    const rg_scene *scene = &trial->scene;
    const json_t *offered = json_object_get(run->offered, trial->name);
    bool has_frame = false;
    for (uint32_t i = 0; i < scene->frame_count; i++)
        has_frame |= scene->frames[i] == trial->item.frame;
    if (!offered || has_frame != trial->item.has_frame)
        return rg_result_fail(trial->result, RG_CAUSE_SCENE_ERROR, "the report and %s have different frames",
                              trial->path);
    char *path = rg_results_picture(run->request->from, offered, "actual", &trial->error);
    bool ok = path && rg_png_load(path, 0, image, &trial->error);
    free(path);
    if (!ok)
        return rg_result_fail_with(trial->result, RG_CAUSE_ACTUAL_UNREADABLE, &trial->error);
    return (image->width == scene->width && image->height == scene->height) ||
           rg_result_fail(trial->result, RG_CAUSE_SIZE_DIFFERS,
                          "the report's picture is %ux%u, but the scene's size is %ux%u", image->width,
                          image->height, scene->width, scene->height);
}

static bool obtain_picture(const bless_run *run, rg_trial *trial, rg_picture *picture)
{
    if (run->request->from)
        return take_from_report(run, trial, &picture->image);
    return trial->scene.frame ? rg_draw_on_pipelines(&run->pipelines, trial, NULL, picture)
                              : rg_trial_fail_scene(trial);
}

static void judge(void *context, rg_trial *trial)
{
    const bless_run *run = context;
    if (!rg_uses_goldens(&trial->scene))
        return;
    const rg_expectation *known = rg_expectation_for(&run->expectations, RG_EXPECT_FAILURE, trial->name);
    if (known && !run->request->force) {
        record_action(trial, "kept", rg_json_format("the case is a known failure (%s)", known->reason));
        return;
    }
    rg_picture picture = {0};
    if (obtain_picture(run, trial, &picture) && !rg_check_probes(trial, &picture.image, (rg_tolerance){0}))
        store_golden(run, trial, &picture.image);
    rg_picture_free(&picture);
}

/* The report only offers names and pictures. What is written, and where, follows from our own suite. */
static void sort_offers(bless_run *run, const rg_suite *suite, const json_t *report,
                        const rg_case_list *selected, rg_case_list *accepted, json_t *refusals)
{
    const json_t *cases = json_object_get(report, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *offer = json_array_get(cases, i);
        const char *name = rg_text_field(offer, "name");
        rg_case item;
        bool exists = rg_find_case(suite, name, &item);
        bool wanted = exists ? rg_is_selected(selected, item) : run->request->selection.filter_count == 0;
        if (!wanted || !rg_result_failed(offer) || json_object_get(run->offered, name))
            continue;
        if (exists && rg_result_wants_golden(offer)) {
            json_object_set(run->offered, name, offer);
            rg_case_list_add(accepted, item);
            continue;
        }
        json_t *refusal = rg_result_create(name);
        if (exists)
            rg_result_fail(refusal, RG_CAUSE_SCENE_ERROR,
                           "no golden would mend its failure in the report: %s",
                           rg_text_field(offer, "message"));
        else
            rg_result_fail(refusal, RG_CAUSE_SCENE_ERROR, "%s has no such scene", suite->cases_folder);
        json_array_append_new(refusals, refusal);
    }
}

static json_t *bless_offers(bless_run *run, rg_suite *suite, const json_t *report,
                            const rg_case_list *selected, rg_error *error)
{
    rg_case_list accepted = {0};
    json_t *refusals = json_array();
    run->offered = json_object();
    sort_offers(run, suite, report, selected, &accepted, refusals);
    const rg_schedule schedule = {.describe_only = true, .context = run, .judge = judge};
    json_t *results = rg_run_cases(suite, &accepted, &schedule, error);
    json_array_extend(results, refusals);
    json_decref(refusals);
    json_decref(run->offered);
    free(accepted.items);
    return results;
}

static bool holds_any(const json_t *report, const rg_suite *suite, const rg_case_list *selected)
{
    const json_t *cases = json_object_get(report, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        rg_case item;
        if (rg_find_case(suite, rg_text_field(json_array_get(cases, i), "name"), &item) &&
            rg_is_selected(selected, item))
            return true;
    }
    return false;
}

static json_t *bless_from_report(bless_run *run, rg_suite *suite, const rg_case_list *selected,
                                 rg_error *error)
{
    const char *from = run->request->from;
    json_t *report = rg_results_load(from, error), *results = NULL;
    if (!report)
        return NULL;
    if (!rg_field_is(report, "command", "check"))
        rg_fail(error, RG_ERROR_INPUT, "the report in %s was not made by 'check'", from);
    else if (rg_text_field(report, "renderer") && !run->request->force)
        rg_fail(error, RG_ERROR_INPUT, "another renderer drew the pictures in %s; --force takes them anyway",
                from);
    else if (run->request->selection.filter_count > 0 && !holds_any(report, suite, selected))
        rg_fail(error, RG_ERROR_INPUT, "the report in %s has none of the selected cases", from);
    else
        results = bless_offers(run, suite, report, selected, error);
    json_decref(report);
    return results;
}

json_t *rg_bless(rg_suite *suite, const rg_bless_request *request, rg_error *error)
{
    bless_run run = {.request = request};
    rg_case_list selected = {0};
    json_t *results = NULL;
    if (rg_select_cases(suite, &request->selection, &selected, NULL, error) &&
        rg_expectations_load_for_suite(request->expectations, suite->cases_folder, &run.expectations,
                                       error)) {
        if (request->from)
            results = bless_from_report(&run, suite, &selected, error);
        else if (rg_choose_pipelines(&request->pipelines, &run.pipelines, error))
            results = rg_run_cases(suite, &selected, &(rg_schedule){.context = &run, .judge = judge}, error);
    }
    rg_expectations_free(&run.expectations);
    free(selected.items);
    return results;
}
