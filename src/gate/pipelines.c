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
    for (uint32_t i = 0; i < set->count; i++)
        if (!rg_runner_choose_engine(&set->all[set->chosen[i]->pipeline], request->engine, error))
            return false;
    return true;
}

void rg_record_pipelines(const rg_pipeline_set *set, rg_results *results)
{
    for (const rg_runner *runner = set->all; runner < set->all + RG_PIPELINE_COUNT; runner++) {
        bool ran = false;
        for (uint32_t i = 0; i < set->count; i++)
            ran |= set->chosen[i] == runner;
        const char *why =
            ran || runner->status == RG_RUNNER_UNAVAILABLE ? runner->why : "left out by --pipeline";
        const rg_pipeline_use use = {.name = rg_need_copy(rg_pipeline_name(runner->pipeline)),
                                     .status = rg_need_copy(rg_runner_status_name(runner->status)),
                                     .why = rg_need_copy(why),
                                     .ran = ran,
                                     .engine = ran ? rg_need_copy(rg_engine_name(runner->engine)) : NULL};
        rg_need_push(&results->pipelines, use);
    }
}

bool rg_draw_frame(const rg_runner *runner, const rg_frame *frame, uint32_t threads, const char *scene_path,
                   rg_image *image, rg_error *error)
{
    bool ok = rg_image_create(image, frame->targets[0].width, frame->targets[0].height, error) &&
              rg_runner_render(runner, frame, threads, image->pixels, error);
    image->pixel_aspect = frame->pixel_aspect;
    if (!ok && !strstr(error->message, scene_path))
        rg_fail_in(error, "%s", scene_path);
    return ok;
}

rg_cause rg_replay_cause(const rg_error *error)
{
    return error->code == RG_ERROR_SYSTEM ? RG_CAUSE_PIPELINE_FAILED : RG_CAUSE_SCENE_ERROR;
}

static void record_status(rg_result *result, const rg_runner *runner, rg_agreement status)
{
    rg_need_push(&result->pipelines,
                 (rg_pipeline_outcome){rg_need_copy(rg_pipeline_name(runner->pipeline)), status});
}

/* Traces can agree where pictures do not, so the compiler is judged by drawing without it. */
static void judge_compiler(const rg_runner *runners[2], rg_case_run *run)
{
    if (runners[0]->engine != RG_ENGINE_COMPILER && runners[1]->engine != RG_ENGINE_COMPILER)
        return;
    rg_pool_send_result(&run->result); /* in case this runs past the time limit */
    const rg_runner first = rg_runner_interpreted(runners[0]), second = rg_runner_interpreted(runners[1]);
    rg_image images[2] = {0};
    rg_error error;
    if (rg_draw_frame(&first, run->scene.frame, run->threads, run->path, &images[0], &error) &&
        rg_draw_frame(&second, run->scene.frame, run->threads, run->path, &images[1], &error)) {
        char *text = rg_need_text(
            rg_same_pixels(&images[0], &images[1])
                ? "%s agrees with %s, so the compiler is at fault: --engine interpreter avoids it"
                : "%s differs from %s too, so the fault is not the compiler's alone",
            rg_name_runner(&second).text, rg_name_runner(&first).text);
        rg_remarks_add(&run->result.explanation, text, NULL, 0);
        free(text);
    } else {
        rg_texts_format(&run->result.notes, "the interpreter could not be compared: %s", error.message);
    }
    rg_image_free(&images[0]);
    rg_image_free(&images[1]);
}

static void report_disagreement(const rg_runner *runners[2], const rg_picture *pictures[2], rg_case_run *run,
                                const char *out)
{
    rg_comparison comparison = {.golden = pictures[0],
                                .actual = pictures[1],
                                .golden_label = rg_pipeline_name(runners[0]->pipeline),
                                .actual_label = rg_pipeline_name(runners[1]->pipeline),
                                .cause = RG_CAUSE_PIPELINES_DIFFER};
    bool is_first = !rg_result_failed(&run->result);
    rg_result_fail(&run->result, RG_CAUSE_PIPELINES_DIFFER, "the pipelines disagree: %s differs from %s",
                   rg_name_runner(runners[1]).text, rg_name_runner(runners[0]).text);
    if (!is_first)
        return;
    rg_judge(&comparison, &run->result);
    if (out)
        rg_save_evidence(&comparison, out, &run->result);
    rg_comparison_free(&comparison);
    rg_blame_divergence(runners[0], runners[1], run, &comparison.difference);
    judge_compiler(runners, run);
}

static void hold_against(const rg_runner *reference, const rg_picture *picture, const rg_runner *runner,
                         rg_case_run *run, const char *out)
{
    rg_picture other = {0};
    rg_error error;
    if (!rg_draw_frame(runner, run->scene.frame, run->threads, run->path, &other.image, &error)) {
        record_status(&run->result, runner, RG_AGREEMENT_FAILED);
        rg_fail(&error, error.code, "the %s pipeline failed: %s", rg_name_runner(runner).text, error.message);
        rg_result_fail_with(&run->result, RG_CAUSE_PIPELINE_FAILED, &error);
    } else if (rg_same_pixels(&picture->image, &other.image)) {
        record_status(&run->result, runner, RG_AGREEMENT_SAME);
    } else {
        record_status(&run->result, runner, RG_AGREEMENT_DIFFERS);
        report_disagreement((const rg_runner *[]){reference, runner}, (const rg_picture *[]){picture, &other},
                            run, out);
    }
    rg_picture_free(&other);
}

bool rg_draw_on_pipelines(const rg_pipeline_set *set, rg_case_run *run, const char *out, rg_picture *picture)
{
    const rg_runner *reference = set->chosen[0];
    if (!rg_draw_frame(reference, run->scene.frame, run->threads, run->path, &picture->image, &run->error)) {
        record_status(&run->result, reference, RG_AGREEMENT_FAILED);
        return rg_result_fail_with(&run->result, rg_replay_cause(&run->error), &run->error);
    }
    record_status(&run->result, reference, RG_AGREEMENT_REFERENCE);
    for (uint32_t i = 1; i < set->count; i++)
        hold_against(reference, picture, set->chosen[i], run, out);
    return !rg_result_failed(&run->result);
}
