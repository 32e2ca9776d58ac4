#include "gate/verdict.h"

#include "gate/blame.h"
#include "gate/claims.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const rg_referee *referee;
    rg_trial *trial;
    rg_picture actual;
    rg_tolerance slack; /* granted to another renderer, beyond the scene's own tolerance */
    const char *slack_reason;
} hearing;

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void grant_slack(hearing *state)
{
    const rg_expectation *line =
        rg_expectation_for(state->referee->expectations, RG_EXPECT_TOLERANCE, state->trial->name);
    state->slack = line ? (rg_tolerance){.channel = line->channel, .pixels = line->pixels}
                        : state->referee->outsider_tolerance;
    state->slack_reason = line ? line->reason : NULL;
}

static rg_comparison begin_comparison(const hearing *state, const rg_picture *golden, const char *label)
{
    const rg_scene *scene = &state->trial->scene;
    return (rg_comparison){
        .golden = golden,
        .actual = &state->actual,
        .golden_label = label,
        .actual_label = "actual",
        .tolerance = {.channel = larger(scene->tolerance.channel, state->slack.channel),
                      .pixels = larger(scene->tolerance.pixels, state->slack.pixels)},
        .reason = state->slack_reason ? state->slack_reason : scene->tolerance.reason,
    };
}

static bool finish_comparison(const hearing *state, rg_comparison *comparison)
{
    json_t *result = state->trial->result;
    bool holds = rg_judge(comparison, result);
    rg_save_evidence(comparison, state->referee->out, result);
    if (state->referee->pipelines)
        rg_blame_difference(state->referee->pipelines->chosen[0], state->trial, comparison);
    free(comparison->marks);
    if (holds && state->referee->pipelines && !comparison->must_differ) {
        rg_tolerance needed = rg_needed_tolerance(&comparison->difference, &comparison->tolerance);
        json_object_set_new(
            result, "needed_tolerance",
            json_pack("{si si}", "channel", (int)needed.channel, "pixels", (int)needed.pixels));
    }
    return holds;
}

static void compare_with_golden(const hearing *state)
{
    rg_trial *trial = state->trial;
    char *path = rg_golden_path(trial->suite, trial->name);
    rg_picture golden = {0};
    rg_error error;
    if (access(path, F_OK) != 0)
        rg_result_fail(trial->result, RG_CAUSE_GOLDEN_MISSING, "the golden is missing: there is no %s", path);
    else if (!rg_picture_load(path, 0, &golden, &error))
        rg_result_fail_with(trial->result, RG_CAUSE_GOLDEN_UNREADABLE, &error);
    rg_comparison comparison = begin_comparison(state, &golden, "golden");
    finish_comparison(state, &comparison);
    if (rg_result_wants_golden(trial->result) && state->referee->pipelines) {
        if (trial->scene.golden_from)
            rg_result_note(trial->result, "the golden comes from %s, so only 'bless --force' replaces it",
                           trial->scene.golden_from);
        else
            json_object_set_new(trial->result, "accept", json_true());
    }
    rg_picture_free(&golden);
    free(path);
}

/* One pipeline will do: the other scene is held to the rest as a case of its own. */
static void draw_other_scene(const hearing *state, const char *path, rg_picture *picture)
{
    const rg_trial *trial = state->trial;
    const rg_scene_request request = {.path = path,
                                      .cases_folder = trial->suite->cases_folder,
                                      .seconds = trial->suite->limits.timeout,
                                      .has_frame = trial->item.has_frame,
                                      .frame = trial->item.frame};
    rg_scene other;
    rg_error error;
    bool ok = rg_scene_run(&request, &other, &error);
    if (ok && state->referee->pipelines)
        ok = rg_draw_frame(state->referee->pipelines->chosen[0], other.frame, trial->threads, path,
                           &picture->image, &error);
    else if (ok)
        rg_outsider_draw(state->referee->outsider, other.frame, picture, trial->result);
    if (!ok) {
        rg_picture_free(picture);
        rg_result_fail_with(trial->result, RG_CAUSE_SCENE_ERROR, &error);
    }
    rg_scene_free(&other);
}

static bool compare_with_scene(const hearing *state, const char *path, bool must_differ)
{
    rg_picture other = {0};
    draw_other_scene(state, path, &other);
    rg_comparison comparison = begin_comparison(state, &other, rg_path_name(path));
    comparison.actual_label = rg_path_name(state->trial->path);
    if (strcmp(comparison.golden_label, comparison.actual_label) == 0)
        comparison.golden_label = path;
    comparison.cause = must_differ ? RG_CAUSE_SCENES_EQUAL : RG_CAUSE_SCENES_DIFFER;
    comparison.must_differ = must_differ;
    if (must_differ) /* slack would make this claim harder to meet, not easier */
        comparison.tolerance = (rg_tolerance){.channel = state->trial->scene.tolerance.channel,
                                              .pixels = state->trial->scene.tolerance.pixels};
    bool holds = finish_comparison(state, &comparison);
    rg_picture_free(&other);
    return holds;
}

static void judge_picture(const hearing *state)
{
    rg_trial *trial = state->trial;
    const rg_scene *scene = &trial->scene;
    const rg_image *image = &state->actual.image;
    if (image->width != scene->width || image->height != scene->height) {
        rg_result_fail(trial->result, RG_CAUSE_SIZE_DIFFERS,
                       "the picture is %ux%u, but the scene's size is %ux%u", image->width, image->height,
                       scene->width, scene->height);
    } else {
        const rg_probe *failed = rg_check_probes(trial, image, state->slack);
        if (failed && state->referee->pipelines)
            rg_blame_probe(state->referee->pipelines->chosen[0], trial, failed);
    }
    if (rg_uses_goldens(scene))
        compare_with_golden(state);
    else if ((!scene->differs_from || compare_with_scene(state, scene->differs_from, true)) && scene->same_as)
        compare_with_scene(state, scene->same_as, false);
}

void rg_reach_verdict(const rg_referee *referee, rg_trial *trial)
{
    if (trial->scene.expect_error && referee->outsider) {
        rg_result_unsupported(trial->result, "the scene expects an error, and has no picture");
    } else if (trial->scene.expect_error) {
        rg_check_expected_error(referee->pipelines, trial);
    } else if (!trial->scene.frame) {
        rg_trial_fail_scene(trial);
    } else {
        hearing state = {.referee = referee, .trial = trial};
        grant_slack(&state);
        if (referee->outsider
                ? rg_outsider_draw(referee->outsider, trial->scene.frame, &state.actual, trial->result)
                : rg_draw_on_pipelines(referee->pipelines, trial, referee->out, &state.actual))
            judge_picture(&state);
        rg_picture_free(&state.actual);
    }
}
