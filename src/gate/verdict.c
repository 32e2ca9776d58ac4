#include "gate/verdict.h"

#include "gate/assertions.h"
#include "gate/blame.h"
#include "gate/pins.h"
#include "gate/shader_test.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const rg_check_setup *setup;
    rg_case_run *run;
    rg_picture actual;
    rg_tolerance slack; /* granted to another renderer, beyond the scene's own tolerance */
    const char *slack_reason;
} picture_check;

static rg_tolerance tolerance_of(const rg_scene *scene)
{
    return (rg_tolerance){.channel = scene->tolerance.channel, .pixels = scene->tolerance.pixels};
}

static rg_comparison begin_comparison(const picture_check *state, const rg_picture *golden, const char *label)
{
    const rg_scene *scene = &state->run->scene;
    return (rg_comparison){
        .golden = golden,
        .actual = &state->actual,
        .golden_label = label,
        .actual_label = "actual",
        .tolerance = rg_wider_tolerance(tolerance_of(scene), state->slack),
        .reason = state->slack_reason ? state->slack_reason : scene->tolerance.reason,
    };
}

static bool finish_comparison(const picture_check *state, rg_comparison *comparison)
{
    rg_result *result = &state->run->result;
    bool holds = rg_judge(comparison, result);
    rg_save_evidence(comparison, state->setup->out, result);
    if (state->setup->pipelines)
        rg_blame_difference(state->setup->pipelines->chosen[0], state->run, comparison);
    rg_comparison_free(comparison);
    if (holds && state->setup->pipelines && !comparison->must_differ) {
        result->has_needed_tolerance = true;
        result->needed_tolerance = rg_needed_tolerance(&comparison->difference);
    }
    return holds;
}

static bool compare_with_golden(const picture_check *state)
{
    rg_case_run *run = state->run;
    char *path = rg_golden_path(run->suite, run->result.name);
    rg_picture golden = {0};
    rg_error error;
    if (access(path, F_OK) != 0)
        rg_result_fail(&run->result, RG_CAUSE_GOLDEN_MISSING, "the golden is missing: there is no %s", path);
    else if (!rg_picture_load(path, 0, &golden, &error))
        rg_result_fail_with(&run->result, RG_CAUSE_GOLDEN_UNREADABLE, &error);
    rg_comparison comparison = begin_comparison(state, &golden, "golden");
    bool holds = finish_comparison(state, &comparison);
    if (rg_result_wants_golden(&run->result) && state->setup->pipelines && run->scene.golden_from)
        rg_texts_format(&run->result.notes, "the golden comes from %s, so only 'bless --force' replaces it",
                        run->scene.golden_from);
    rg_picture_free(&golden);
    free(path);
    return holds;
}

/* One pipeline will do: the other scene is held to the rest as a case of its own. */
static void draw_other_scene(const picture_check *state, const char *path, rg_picture *picture)
{
    rg_case_run *run = state->run;
    rg_scene other;
    rg_error error;
    if (!rg_run_other_scene(run, path, &other, &error)) {
        rg_result_fail_with(&run->result, RG_CAUSE_SCENE_ERROR, &error);
    } else if (!state->setup->pipelines) {
        rg_external_draw(state->setup->renderer, other.frame, picture, &run->result);
    } else if (!rg_draw_frame(state->setup->pipelines->chosen[0], other.frame, run->threads, path,
                              &picture->image, &error)) {
        rg_picture_free(picture);
        rg_result_fail_with(&run->result, rg_replay_cause(&error), &error);
    }
    rg_scene_free(&other);
}

static bool compare_with_scene(const picture_check *state, const char *path, bool must_differ)
{
    rg_picture other = {0};
    draw_other_scene(state, path, &other);
    rg_comparison comparison = begin_comparison(state, &other, rg_path_name(path));
    comparison.actual_label = rg_path_name(state->run->path);
    if (strcmp(comparison.golden_label, comparison.actual_label) == 0)
        comparison.golden_label = path;
    comparison.cause = must_differ ? RG_CAUSE_SCENES_EQUAL : RG_CAUSE_SCENES_DIFFER;
    comparison.must_differ = must_differ;
    if (must_differ) /* slack would make this harder to meet, not easier */
        comparison.tolerance = tolerance_of(&state->run->scene);
    bool holds = finish_comparison(state, &comparison);
    rg_picture_free(&other);
    return holds;
}

/* Empty unless another renderer is held to a golden of its own. */
static rg_picture load_pinned(const picture_check *state)
{
    rg_picture golden = {0};
    if (!state->setup->renderer || !rg_uses_goldens(&state->run->scene))
        return golden;
    char *path = rg_golden_path(state->run->suite, state->run->result.name);
    rg_error ignored;
    if (!rg_picture_read(path, &golden, &ignored) || !rg_is_pinned(&golden.file) ||
        !rg_picture_decode(path, 0, &golden, &ignored) || !rg_same_size(&golden.image, &state->actual.image))
        rg_picture_free(&golden);
    free(path);
    return golden;
}

static void judge_picture(const picture_check *state)
{
    rg_case_run *run = state->run;
    const rg_scene *scene = &run->scene;
    const rg_image *image = &state->actual.image;
    if (rg_check_size(run, "the picture", image)) {
        rg_picture pinned = load_pinned(state);
        const rg_probe *failed =
            rg_check_probes(run, image, state->slack, pinned.image.pixels ? &pinned.image : NULL);
        rg_picture_free(&pinned);
        if (failed && state->setup->pipelines)
            rg_blame_probe(state->setup->pipelines->chosen[0], run, failed);
    }
    bool holds = rg_uses_goldens(scene)
                     ? compare_with_golden(state)
                     : (!scene->differs_from || compare_with_scene(state, scene->differs_from, true)) &&
                           (!scene->same_as || compare_with_scene(state, scene->same_as, false));
    if (holds)
        rg_result_pass(&run->result);
}

void rg_reach_verdict(const rg_check_setup *setup, rg_case_run *run)
{
    if (run->scene.expect_error && setup->renderer) {
        rg_result_unsupported(&run->result, "the scene expects an error, and has no picture");
    } else if (run->scene.expect_error) {
        rg_check_expected_error(setup->pipelines, run);
    } else if (!run->scene.frame && !run->scene.shader_test) {
        rg_fail_scene(run);
    } else {
        picture_check state = {.setup = setup, .run = run};
        state.slack = rg_tolerance_for(setup->expectations, run->result.name, run->path,
                                       setup->renderer_tolerance, &state.slack_reason);
        if (run->scene.shader_test)
            rg_judge_shader_test(setup, run, state.slack);
        else if (setup->renderer
                     ? rg_external_draw(setup->renderer, run->scene.frame, &state.actual, &run->result)
                     : rg_draw_on_pipelines(setup->pipelines, run, setup->out, &state.actual))
            judge_picture(&state);
        rg_picture_free(&state.actual);
        free((void *)state.slack.ignored);
    }
}
