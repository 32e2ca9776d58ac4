#include "cli/bench_plan.h"
#include "cli/bench_scenes.h"
#include "cli/one_scene.h"
#include "gate/pipelines.h"
#include "gate/suite.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/json.h"
#include "os/path.h"
#include "timing/figures.h"
#include "timing/other_side.h"
#include "timing/tables.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_SCENES "bench"

typedef struct {
    rg_bench_plan plan;
    bool pipelines[RG_PIPELINE_COUNT], engines[RG_ENGINE_COUNT];
    rg_speed_gate gate;
    rg_scene_choice scene;
    rg_program_plan programs;
    const char *baseline, *runner, *heat_maps, *json, *markdown, *html;
    bool profile, sweep, scaling, serve;
} settings;

static bool is_gated(const settings *chosen)
{
    return chosen->gate.other || chosen->gate.ref;
}

static bool record(const rg_scene_choice *choice, rg_workload *workload, rg_error *error)
{
    double start = rg_now();
    if (!rg_run_one_scene(workload->path, choice, &workload->scene, error))
        return false;
    workload->record_seconds = rg_now() - start;
    workload->view = choice->view;
    workload->cases_folder = choice->cases_folder;
    workload->time_limit = choice->seconds > 0 ? choice->seconds : (double)RG_SCENE_SECONDS;
    int32_t first = workload->scene.frames ? workload->scene.frames[0] : 0;
    workload->frame = choice->frame.given ? choice->frame.number : first;
    return rg_workload_draw_reference(workload, error);
}

static bool run_gate(const settings *chosen, const rg_workload *workload, json_t *figures, rg_error *error)
{
    if (workload->old && !workload->old->path)
        return rg_figures_skip(figures, rg_json_format("comparing %s", workload->name),
                               rg_json_format("the scene is new since %s", chosen->gate.ref), error);
    return rg_bench_against(&chosen->plan, &chosen->gate, workload, figures, error);
}

static bool run_instruments(const settings *chosen, const rg_workload *workload, json_t *figures,
                            rg_error *error)
{
    const rg_bench_plan *plan = &chosen->plan;
    return (rg_bench_measure(plan, workload, figures, error) &&
            rg_bench_count(plan, workload, figures, error) &&
            (!chosen->profile || rg_bench_profile(plan, workload, chosen->heat_maps, figures, error)) &&
            (!is_gated(chosen) || run_gate(chosen, workload, figures, error))) ||
           rg_fail_in(error, "%s", workload->path);
}

static void show_progress(const char *name)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%s%s", *name ? "timing " : "", name);
}

static bool bench_scene(const settings *chosen, const rg_bench_scene *scene, json_t *figures, rg_error *error)
{
    char *name = rg_as_utf8(scene->name);
    rg_workload workload = {.name = name, .path = scene->path, .old = chosen->gate.ref ? &scene->old : NULL};
    bool done = record(&chosen->scene, &workload, error);
    show_progress(name);
    if (done)
        done = run_instruments(chosen, &workload, figures, error);
    else if (scene->in_folder && workload.scene.expect_error)
        done = rg_figures_skip(figures, json_string(name), json_string("the scene expects an error"), error);
    else if (scene->in_folder && rg_scene_is_unsupported(&workload.scene))
        done = rg_figures_skip(figures, json_string(name), rg_json_text(error->message), error);
    show_progress("");
    rg_workload_free(&workload);
    free(name);
    return done;
}

static bool list_scenes(const settings *chosen, rg_operands paths, rg_bench_scenes *scenes, rg_error *error)
{
    if (paths.count > 0 || chosen->sweep || chosen->scaling)
        return rg_list_bench_scenes(paths.words, paths.count, scenes, error);
    if (!rg_is_folder(DEFAULT_SCENES))
        return rg_fail(error, RG_ERROR_INPUT,
                       "name a scene or a folder: there is no " DEFAULT_SCENES "/ here");
    return rg_list_bench_scenes((char *[]){DEFAULT_SCENES}, 1, scenes, error);
}

/* Before anything is timed, so that a bad ref costs nothing. */
static bool find_other_side(const settings *chosen, const rg_bench_scenes *scenes, rg_old_scenes *old_scenes,
                            json_t *figures, rg_error *error)
{
    if (chosen->gate.other)
        rg_name_other_build(chosen->gate.other, figures);
    if (!chosen->gate.ref)
        return true;
    for (size_t i = 0; i < scenes->count; i++) {
        rg_bench_scene *scene = &scenes->items[i];
        if (!rg_find_old_scene(old_scenes, scene->path, chosen->scene.cases_folder, &scene->old, error))
            return rg_fail_in(error, "--against-ref");
    }
    rg_figures_set_against(figures, "ref", rg_json_text(chosen->gate.ref));
    if (scenes->count > 0 && old_scenes->trees.count == 1)
        rg_figures_set_against(figures, "ref_commit", json_string(scenes->items[0].old.commit));
    return true;
}

static bool has_rows(const json_t *figures, const char *list)
{
    return json_array_size(json_object_get(figures, list)) > 0;
}

static bool fail_with_last_skip(const json_t *figures, rg_error *error)
{
    const json_t *skipped = json_object_get(figures, "skipped");
    return rg_fail(error, RG_ERROR_INPUT, "nothing was compared: %s",
                   text_of(json_array_get(skipped, json_array_size(skipped) - 1), "why"));
}

static bool bench_scenes(const settings *chosen, rg_operands paths, json_t *figures, rg_error *error)
{
    rg_bench_scenes scenes = {0};
    rg_old_scenes old_scenes = {.ref = chosen->gate.ref};
    bool done = list_scenes(chosen, paths, &scenes, error) &&
                find_other_side(chosen, &scenes, &old_scenes, figures, error);
    for (size_t i = 0; done && i < scenes.count; i++)
        done = bench_scene(chosen, &scenes.items[i], figures, error);
    if (done && scenes.count > 0 && !has_rows(figures, "results"))
        done = rg_fail(error, RG_ERROR_INPUT, "nothing was timed: every scene expects an error");
    if (done && chosen->gate.ref && !has_rows(figures, "comparisons"))
        done = rg_fail(error, RG_ERROR_INPUT, "nothing was compared: none of these scenes is committed at %s",
                       chosen->gate.ref);
    if (done && chosen->gate.other && scenes.count > 0 && !has_rows(figures, "comparisons"))
        done = fail_with_last_skip(figures, error);
    rg_bench_scenes_free(&scenes);
    rg_old_scenes_free(&old_scenes);
    return done;
}

/* Both of these give figures to be freed, whatever the result. */
static bool time_pipelines(settings *chosen, rg_operands paths, json_t **figures, rg_error *error)
{
    if (chosen->baseline || chosen->programs.pixels)
        return rg_fail(error, RG_ERROR_INPUT, "--baseline and --pixels go with --command");
    if (chosen->runner && (is_gated(chosen) || chosen->profile || chosen->plan.peer_count))
        return rg_fail(
            error, RG_ERROR_INPUT,
            "--against, --against-ref, --profile and --peer measure this machine, so they cannot go "
            "with --runner");
    bool native_only = is_gated(chosen) || (paths.count == 0 && (chosen->sweep || chosen->scaling));
    if (chosen->plan.threads.count == 0)
        chosen->plan.threads = (rg_thread_list){{1}, 1};
    *figures = rg_plan_pipelines(&chosen->plan, chosen->pipelines, chosen->engines, chosen->runner,
                                 native_only, error);
    return *figures && bench_scenes(chosen, paths, *figures, error) &&
           (!chosen->sweep || rg_bench_sweep(&chosen->plan, *figures, error)) &&
           (!chosen->scaling || rg_bench_scaling(&chosen->plan, *figures, error));
}

static bool time_programs(settings *chosen, rg_operands paths, json_t **figures, rg_error *error)
{
    if (paths.count > 0)
        return rg_fail(error, RG_ERROR_INPUT,
                       "--command takes no scene such as '%s'; put all of NAME=CMD in quotes",
                       paths.words[0]);
    if (is_gated(chosen) || chosen->runner || chosen->plan.peer_count || chosen->plan.threads.count ||
        rg_any_pipeline(chosen->pipelines) || memchr(chosen->engines, true, RG_ENGINE_COUNT) ||
        chosen->scene.frame.given || chosen->scene.view.size.width || chosen->scene.view.time != 0 ||
        chosen->profile || chosen->sweep || chosen->scaling)
        return rg_fail(error, RG_ERROR_INPUT,
                       "--command goes only with --baseline, --pixels, --threshold, --seconds, --timeout, "
                       "--json, --markdown and --html");
    rg_program_plan *programs = &chosen->programs;
    programs->seconds = chosen->plan.seconds;
    programs->threshold = chosen->gate.threshold;
    programs->time_limit = chosen->scene.seconds > 0 ? chosen->scene.seconds : (double)RG_PROGRAM_SECONDS;
    rg_machine machine;
    rg_machine_describe(&machine);
    *figures = rg_figures_create(&machine);
    return rg_choose_baseline(programs, chosen->baseline, error) &&
           rg_bench_programs(programs, *figures, error);
}

static bool save(const char *path, rg_bench_format *format, const json_t *figures, rg_error *error)
{
    rg_output output;
    if (!path)
        return true;
    if (!rg_make_parent_folders(path, error) || !rg_output_open(&output, path, error))
        return false;
    format(figures, output.stream);
    return rg_output_commit(&output, error);
}

/* Before anything is timed, so that a refusal costs nothing. */
static bool may_save(const settings *chosen, rg_error *error)
{
    return (!chosen->json || rg_may_replace(chosen->json, &rg_bench_json_output, error)) &&
           (!chosen->markdown || rg_may_replace(chosen->markdown, &rg_bench_markdown_output, error)) &&
           (!chosen->html || rg_may_replace(chosen->html, &rg_bench_html_output, error));
}

static bool is_piped(const char *path)
{
    return path && strcmp(path, RG_STANDARD_OUTPUT) == 0;
}

static bool deliver(const settings *chosen, const json_t *figures, rg_error *error)
{
    bool piped = is_piped(chosen->json) || is_piped(chosen->markdown) || is_piped(chosen->html);
    rg_bench_text(figures, piped ? stderr : stdout);
    return save(chosen->json, rg_bench_json, figures, error) &&
           save(chosen->markdown, rg_bench_markdown, figures, error) &&
           save(chosen->html, rg_bench_html, figures, error);
}

static int run(settings *chosen, rg_operands paths)
{
    rg_error error = {0};
    json_t *figures = NULL;
    bool done = may_save(chosen, &error) &&
                (chosen->programs.count ? time_programs : time_pipelines)(chosen, paths, &figures, &error) &&
                deliver(chosen, figures, &error);
    json_t *failures = rg_bench_failures(figures);
    bool passed = json_array_size(failures) == 0;
    json_decref(failures);
    json_decref(figures);
    if (!done)
        return rg_refuse("%s", error.message);
    return passed ? RG_EXIT_OK : RG_EXIT_FAILED;
}

int rg_bench_command(int argc, char **argv)
{
    settings chosen = {.plan.seconds = 0.4,
                       .gate.threshold = 0.05,
                       .scene.cases_folder = RG_DEFAULT_CASES,
                       .heat_maps = "build/bench"};
    const rg_option options[] = {
        {"pipeline", 0, "A,B", "pipelines to time (default: all that can run)", rg_option_pipelines,
         chosen.pipelines},
        {"engine", 0, "A,B", "interpreter, compiler or both; scalar is always interpreted (default: auto)",
         rg_option_engines, chosen.engines},
        {"threads", 0, "N,M", "thread counts to time (default: 1)", rg_option_thread_list,
         &chosen.plan.threads},
        rg_scene_frame_option(&chosen.scene),
        rg_scene_size_option(&chosen.scene),
        rg_scene_time_option(&chosen.scene),
        rg_scene_cases_option(&chosen.scene),
        {"timeout", 0, "SECONDS", "the time limit of a scene's Lua code, or of a run of a --command",
         rg_option_seconds, &chosen.scene.seconds},
        {"seconds", 0, "S", "time to spend on each row (default: 0.4)", rg_option_seconds,
         &chosen.plan.seconds},
        {"runner", 0, "CMD", "time in the player that CMD starts, such as on a board", rg_option_text,
         &chosen.runner},
        {"peer", 0, "CMD", "also time another renderer, such as 'build/gl-peer --serve'", rg_option_peer,
         &chosen.plan},
        {"against", 0, "OTHER", "compare with another rastergate; fail if slower", rg_option_text,
         &chosen.gate.other},
        {"against-ref", 0, "GIT_REF",
         "compare with the scenes, shaders and textures of that ref; fail if slower", rg_option_text,
         &chosen.gate.ref},
        {"command", 0, "NAME=CMD", "time a whole program in place of scenes; repeat to compare",
         rg_option_program, &chosen.programs},
        {"baseline", 0, "NAME", "the --command that no other may be slower than (default: the first)",
         rg_option_text, &chosen.baseline},
        {"pixels", 0, "N", "the pixels that one run of a --command draws: N, WxH or WxHxFRAMES",
         rg_option_pixel_count, &chosen.programs.pixels},
        {"threshold", 0, "PERCENT", "the change in time that counts as the same (default: 5)",
         rg_option_percent, &chosen.gate.threshold},
        {"profile", 0, NULL, "add time per stage, overdraw and lane occupancy", rg_option_flag,
         &chosen.profile},
        {"heat-maps", 0, "DIR", "where --profile puts its heat maps (default: build/bench)", rg_option_text,
         &chosen.heat_maps},
        {"sweep", 0, NULL, "add a sweep over triangle size", rg_option_flag, &chosen.sweep},
        {"scaling", 0, NULL, "add the cost of ten times the pixels, triangles and draws", rg_option_flag,
         &chosen.scaling},
        {"json", 0, "FILE", "write the figures as JSON", rg_option_output, &chosen.json},
        {"markdown", 0, "FILE", "write the tables as Markdown", rg_option_output, &chosen.markdown},
        {"html", 0, "FILE", "write a page with charts", rg_option_output, &chosen.html},
        {"serve", 0, NULL, "act as a player for another build's --against", rg_option_flag, &chosen.serve},
        {0},
    };
    const rg_usage usage = {"[SCENE or DIR...]",
                            "Times scenes on each pipeline (default: the folder bench), or whole programs.",
                            0, RG_ANY_NUMBER, options};
    rg_operands paths = rg_parse_arguments(&usage, argc, argv);
    return chosen.serve ? rg_player_serve(&rg_rasterizer_backend) : run(&chosen, paths);
}
