#include "gate/pipelines.h"

#include "gate/blame.h"

#include <stdlib.h>
#include <string.h>

bool rg_any_pipeline(const bool listed[RG_PIPELINE_COUNT])
{
    return memchr(listed, true, RG_PIPELINE_COUNT);
}

bool rg_choose_pipelines(const rg_pipeline_request *request, rg_pipeline_set *set, rg_error *error)
{
    bool narrowed = rg_any_pipeline(request->only);
    for (rg_pipeline each = 0; each < RG_PIPELINE_COUNT; each++) {
        rg_runner *runner = &set->all[each];
        rg_runner_find(each, request->runner, runner);
        if ((request->only[each] || request->required[each]) && runner->status == RG_RUNNER_UNAVAILABLE)
            return rg_fail(error, RG_ERROR_UNAVAILABLE, "the %s pipeline cannot run: %s",
                           rg_pipeline_name(each), runner->why);
    }
    set->count = 0;
    for (rg_runner_status status = RG_RUNNER_NATIVE; status <= RG_RUNNER_EMULATED; status++)
        for (rg_pipeline each = 0; each < RG_PIPELINE_COUNT; each++)
            if (set->all[each].status == status &&
                (!narrowed || request->only[each] || request->required[each]))
                set->chosen[set->count++] = &set->all[each];
    return true;
}

json_t *rg_pipelines_json(const rg_pipeline_set *set)
{
    json_t *list = json_array();
    for (const rg_runner *runner = set->all; runner < set->all + RG_PIPELINE_COUNT; runner++) {
        bool ran = false;
        for (uint32_t i = 0; i < set->count; i++)
            ran |= set->chosen[i] == runner;
        const char *why =
            ran || runner->status == RG_RUNNER_UNAVAILABLE ? runner->why : "left out by --pipeline";
        json_array_append_new(list, json_pack("{ss ss so sb}", "name", rg_pipeline_name(runner->pipeline),
                                              "status", rg_runner_status_name(runner->status), "why",
                                              rg_json_text(why), "ran", ran));
    }
    return list;
}

bool rg_draw_frame(const rg_runner *runner, const rg_frame *frame, uint32_t threads, const char *scene_path,
                   rg_image *image, rg_error *error)
{
    bool ok = rg_image_create(image, frame->targets[0].width, frame->targets[0].height, error) &&
              rg_runner_render(runner, frame, threads, image->pixels, error);
    image->pixel_aspect = frame->pixel_aspect;
    if (!ok && !strstr(error->message, scene_path))
        rg_fail(error, error->code, "%s: %s", scene_path, error->message);
    return ok;
}

static void record_status(json_t *result, const rg_runner *runner, const char *status)
{
    json_array_append_new(json_object_get(result, "pipelines"),
                          json_pack("{ss ss}", "name", rg_pipeline_name(runner->pipeline), "status", status));
}

static void report_disagreement(const rg_runner *runners[2], const rg_picture *pictures[2], rg_trial *trial,
                                const char *out)
{
    rg_comparison comparison = {.golden = pictures[0],
                                .actual = pictures[1],
                                .golden_label = rg_pipeline_name(runners[0]->pipeline),
                                .actual_label = rg_pipeline_name(runners[1]->pipeline),
                                .cause = RG_CAUSE_PIPELINES_DIFFER};
    bool is_first = !rg_result_failed(trial->result);
    rg_result_fail(trial->result, RG_CAUSE_PIPELINES_DIFFER, "the pipelines disagree: %s differs from %s",
                   comparison.actual_label, comparison.golden_label);
    if (!is_first)
        return;
    rg_judge(&comparison, trial->result);
    if (out)
        rg_save_evidence(&comparison, out, trial->result);
    free(comparison.marks);
    rg_blame_parting(runners[0], runners[1], trial, &comparison.difference);
}

static void hold_against(const rg_runner *reference, const rg_picture *picture, const rg_runner *runner,
                         rg_trial *trial, const char *out)
{
    rg_picture other = {0};
    rg_error error;
    if (!rg_draw_frame(runner, trial->scene.frame, trial->threads, trial->path, &other.image, &error)) {
        record_status(trial->result, runner, "failed");
        rg_fail(&error, error.code, "the %s pipeline failed: %s", rg_pipeline_name(runner->pipeline),
                error.message);
        rg_result_fail_with(trial->result, RG_CAUSE_PIPELINE_FAILED, &error);
    } else if (rg_same_pixels(&picture->image, &other.image)) {
        record_status(trial->result, runner, "same");
    } else {
        record_status(trial->result, runner, "differs");
        report_disagreement((const rg_runner *[]){reference, runner}, (const rg_picture *[]){picture, &other},
                            trial, out);
    }
    rg_picture_free(&other);
}

bool rg_draw_on_pipelines(const rg_pipeline_set *set, rg_trial *trial, const char *out, rg_picture *picture)
{
    const rg_runner *reference = set->chosen[0];
    if (!rg_draw_frame(reference, trial->scene.frame, trial->threads, trial->path, &picture->image,
                       &trial->error)) {
        record_status(trial->result, reference, "failed");
        return rg_trial_fail_scene(trial);
    }
    record_status(trial->result, reference, "reference");
    for (uint32_t i = 1; i < set->count; i++)
        hold_against(reference, picture, set->chosen[i], trial, out);
    return !rg_result_failed(trial->result);
}
