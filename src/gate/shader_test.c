#include "gate/shader_test.h"

#include "gate/assertions.h"
#include "gate/blame.h"
#include "os/path.h"
#include "piglit/piglit.h"
#include "scene/kinds.h"
#include "scene/shader_test_scene.h"

#include <stdlib.h>
#include <string.h>

static void judge_fault(rg_case_run *run)
{
    const rg_scene_message *failure = &run->scene.failure;
    rg_result_point_at(&run->result, failure->file, failure->line);
    if (rg_scene_is_unsupported(&run->scene)) {
        char *why = rg_need_text("line %u: %s", failure->line, failure->text);
        rg_result_unsupported(&run->result, why);
        free(why);
    } else if (run->scene.shader_test->fault == RG_PIGLIT_LINKS) {
        rg_result_fail_with(&run->result, RG_CAUSE_ERROR_EXPECTED, &run->error);
    } else {
        rg_fail_scene(run);
    }
}

/* Draws the sheet in place of the window, if there is one. */
static bool draw_what_is_probed(const rg_check_setup *setup, rg_case_run *run, rg_picture *picture)
{
    rg_scene *scene = &run->scene;
    rg_frame *window = scene->frame;
    scene->frame = scene->shader_test->sheet ? scene->shader_test->sheet : window;
    rg_size size = scene->frame->targets[0];
    bool drew = setup->renderer ? rg_external_draw(setup->renderer, scene->frame, picture, &run->result)
                                : rg_draw_on_pipelines(setup->pipelines, run, setup->out, picture);
    scene->frame = window;
    if (run->result.cause == RG_CAUSE_PIPELINES_DIFFER && scene->shader_test->sheet)
        rg_texts_add(&run->result.notes,
                     "the pictures hold the final window, and after it what each probe saw");
    return drew && ((picture->image.width == size.width && picture->image.height == size.height) ||
                    rg_result_fail(&run->result, RG_CAUSE_SIZE_DIFFERS, "the picture is %ux%u, not %ux%u",
                                   picture->image.width, picture->image.height, size.width, size.height));
}

typedef struct {
    const rg_piglit_probe *probe; /* NULL if all hold */
    rg_piglit_misses misses;
} first_failure;

static first_failure try_probes(rg_case_run *run, const rg_image *image, rg_tolerance slack)
{
    const rg_piglit_checks *checks = run->scene.shader_test;
    uint32_t allowed = rg_allowed_pixels(&slack, run->scene.width * run->scene.height), failed = 0;
    first_failure first = {0};
    for (size_t i = 0; i < checks->probes.count; i++) {
        const rg_piglit_probe *probe = &checks->probes.items[i];
        rg_piglit_misses misses = rg_piglit_try_probe(probe, image->pixels, image->width, slack.channel);
        if (misses.count <= allowed) {
            allowed -= misses.count;
            continue;
        }
        char *text = rg_piglit_describe_misses(probe, &misses, run->scene.height);
        if (probe->only_warns && run->result.warnings.count < RG_SCENE_WARNINGS)
            rg_remarks_add(&run->result.warnings, text, run->path, probe->line);
        if (!probe->only_warns && failed++ < RG_PROBES_SHOWN)
            rg_result_fail(&run->result, RG_CAUSE_PROBE_FAILED, "%s:%u: %s", run->path, probe->line, text);
        if (failed && !first.probe)
            first = (first_failure){probe, misses};
        free(text);
    }
    if (failed > RG_PROBES_SHOWN)
        rg_result_fail(&run->result, RG_CAUSE_PROBE_FAILED, "%u probes fail in all", failed);
    if (first.probe)
        rg_result_point_at(&run->result, run->path, first.probe->line);
    return first;
}

static void save_window(const rg_check_setup *setup, rg_case_run *run, const rg_picture *probed)
{
    rg_picture window = {0};
    rg_error error;
    bool draws_again = run->scene.shader_test->sheet && setup->pipelines;
    if (draws_again && !rg_draw_frame(setup->pipelines->chosen[0], run->scene.frame, run->threads, run->path,
                                      &window.image, &error)) {
        rg_result_fail_with(&run->result, rg_replay_cause(&error), &error);
    } else {
        const rg_picture *shown = draws_again ? &window : probed;
        run->result.size = (rg_size){shown->image.width, shown->image.height};
        run->result.pixel_aspect = run->scene.frame->pixel_aspect;
        const rg_picture none = {0};
        rg_save_evidence(&(rg_comparison){.golden = &none, .actual = shown}, setup->out, &run->result);
    }
    rg_picture_free(&window);
}

/* The picture and the history of a failure both end where its probe stands. */
static void show_window(const rg_check_setup *setup, rg_case_run *run, const rg_picture *probed,
                        first_failure failure)
{
    rg_frame *frame = run->scene.frame;
    uint32_t whole = frame->command_count;
    if (failure.probe && failure.probe->command_count < whole && setup->pipelines) {
        frame->command_count = failure.probe->command_count;
        rg_texts_format(&run->result.notes, "the picture is the window as it was at line %u",
                        failure.probe->line);
    }
    save_window(setup, run, probed);
    if (failure.probe && setup->pipelines) {
        char *text = rg_need_text("from the top left, as in the picture and for 'explain', that is %u,%u",
                                  failure.misses.x, failure.misses.y);
        rg_remarks_add(&run->result.explanation, text, NULL, 0);
        free(text);
        rg_blame_probe(setup->pipelines->chosen[0], run,
                       &(rg_probe){.x = failure.misses.x, .y = failure.misses.y});
        rg_result_point_at(&run->result, run->path, failure.probe->line);
    }
    frame->command_count = whole;
}

static void note_what_is_shown(rg_case_run *run)
{
    const rg_piglit_checks *checks = run->scene.shader_test;
    if (checks->link_error.text)
        rg_remarks_add(&run->result.explanation, checks->link_error.text, run->path, checks->link_error.line);
    for (size_t i = 0; i < checks->probes.count; i++)
        if (!checks->probes.items[i].only_warns)
            return;
    rg_texts_format(&run->result.notes, "no pixel is checked: %s",
                    checks->link_error.text ? "the test expects a link error, and there is one"
                    : checks->expects_link_success
                        ? "the test expects only that its shaders link"
                        : "the test has no probe that can fail, so it shows only that it runs");
}

void rg_warn_of_hidden_shader_tests(const rg_listing *scenes, rg_texts *warnings)
{
    for (size_t i = 0; i < scenes->count; i++) {
        const char *path = scenes->items[i].path;
        if (rg_is_shader_test(path))
            continue;
        int stem = (int)(strlen(path) - rg_scene_extension_length(path));
        char *test = rg_need_text("%.*s" RG_SHADER_TEST_EXTENSION, stem, path);
        if (rg_is_file(test))
            rg_texts_format(warnings, "%s is not run, since %s has its name; rename one", test, path);
        free(test);
    }
}

void rg_judge_shader_test(const rg_check_setup *setup, rg_case_run *run, rg_tolerance slack)
{
    if (!run->scene.frame) {
        judge_fault(run);
        return;
    }
    if (setup->renderer && run->scene.shader_test->probes.count == 0) {
        rg_result_unsupported(&run->result, "the test has no probe to hold a renderer to");
        return;
    }
    rg_picture probed = {0};
    if (draw_what_is_probed(setup, run, &probed)) {
        note_what_is_shown(run);
        show_window(setup, run, &probed, try_probes(run, &probed.image, slack));
        rg_result_pass(&run->result);
    }
    rg_picture_free(&probed);
}
