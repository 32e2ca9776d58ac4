#include "cli/bench_plan.h"
#include "cli/one_scene.h"
#include "gate/suite.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/json.h"
#include "os/path.h"
#include "timing/figures.h"
#include "timing/tables.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_SCENES "bench"

typedef struct {
    rg_bench_plan plan;
    bool pipelines[RG_PIPELINE_COUNT];
    rg_speed_gate gate;
    rg_scene_choice scene;
    const char *runner, *heat_maps, *json, *markdown, *html;
    bool profile, sweep, scaling, serve;
} settings;

static bool record(const rg_scene_choice *choice, rg_workload *workload, rg_error *error)
{
    double start = rg_now();
    if (!rg_run_one_scene(workload->path, choice, &workload->scene, error))
        return false;
    workload->record_seconds = rg_now() - start;
    workload->cases_folder = choice->cases_folder;
    int32_t first = workload->scene.frames ? workload->scene.frames[0] : 0;
    workload->frame = choice->frame.given ? choice->frame.number : first;
    return rg_workload_draw_reference(workload, error);
}

static bool run_instruments(const settings *chosen, const rg_workload *workload, json_t *figures,
                            rg_error *error)
{
    const rg_bench_plan *plan = &chosen->plan;
    return (rg_bench_measure(plan, workload, figures, error) &&
            rg_bench_count(plan, workload, figures, error) &&
            (!chosen->profile || rg_bench_profile(plan, workload, chosen->heat_maps, figures, error)) &&
            (!chosen->gate.other || rg_bench_against(plan, &chosen->gate, workload, figures, error))) ||
           rg_fail_in(error, "%s", workload->path);
}

static void show_progress(const char *name)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%s%s", *name ? "timing " : "", name);
}

static bool bench_scene(const settings *chosen, const char *path, const char *name, bool in_folder,
                        json_t *figures, rg_error *error)
{
    json_t *clean_name = rg_json_text(name);
    rg_workload workload = {.name = json_string_value(clean_name), .path = path};
    bool done = record(&chosen->scene, &workload, error);
    show_progress(name);
    if (done)
        done = run_instruments(chosen, &workload, figures, error);
    else if (in_folder && workload.scene.expect_error)
        done = rg_figures_add(
            figures, "skipped",
            json_pack("{s:O, s:s}", "what", clean_name, "why", "the scene expects an error"), error);
    show_progress("");
    rg_workload_free(&workload);
    json_decref(clean_name);
    return done;
}

static bool bench_folder(const settings *chosen, const char *folder, json_t *figures, rg_error *error)
{
    rg_listing scenes = {0};
    bool done = rg_list_files(folder, ".lua", RG_LIST_WHOLE, &scenes, error) &&
                (scenes.count > 0 || rg_fail(error, RG_ERROR_INPUT, "there is no scene in %s", folder));
    for (size_t i = 0; done && i < scenes.count; i++)
        done = bench_scene(chosen, scenes.items[i].path, scenes.items[i].name, true, figures, error);
    rg_listing_free(&scenes);
    return done;
}

static bool bench_path(const settings *chosen, const char *path, json_t *figures, rg_error *error)
{
    if (rg_is_folder(path))
        return bench_folder(chosen, path, figures, error);
    const char *file = rg_path_name(path);
    size_t length = strlen(file) - (rg_path_has_extension(file, ".lua") ? strlen(".lua") : 0);
    char *name = rg_need(strndup(file, length));
    bool done = bench_scene(chosen, path, name, false, figures, error);
    free(name);
    return done;
}

static bool bench_all(const settings *chosen, rg_operands paths, json_t *figures, rg_error *error)
{
    if (paths.count == 0 && !chosen->sweep && !chosen->scaling) {
        if (!rg_is_folder(DEFAULT_SCENES))
            return rg_fail(error, RG_ERROR_INPUT,
                           "name a scene or a folder: there is no " DEFAULT_SCENES "/ here");
        return bench_folder(chosen, DEFAULT_SCENES, figures, error);
    }
    for (size_t i = 0; i < paths.count; i++)
        if (!bench_path(chosen, paths.words[i], figures, error))
            return false;
    if (paths.count > 0 && json_array_size(json_object_get(figures, "results")) == 0)
        return rg_fail(error, RG_ERROR_INPUT, "nothing was timed: every scene expects an error");
    return (!chosen->sweep || rg_bench_sweep(&chosen->plan, figures, error)) &&
           (!chosen->scaling || rg_bench_scaling(&chosen->plan, figures, error));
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
    FILE *terminal = piped ? stderr : stdout;
    rg_bench_text(figures, terminal);
    if (!rg_figures_pass(figures))
        fputs("\nFAILED: see the rows that say NO or slower.\n", terminal);
    return save(chosen->json, rg_bench_json, figures, error) &&
           save(chosen->markdown, rg_bench_markdown, figures, error) &&
           save(chosen->html, rg_bench_html, figures, error);
}

static int run(settings *chosen, rg_operands paths)
{
    if (chosen->runner && (chosen->gate.other || chosen->profile || chosen->plan.peer_count))
        return rg_refuse(
            "--against, --profile and --peer measure this machine, so they cannot go with --runner");
    rg_error error = {0};
    if (!may_save(chosen, &error))
        return rg_refuse("%s", error.message);
    bool native_only = chosen->gate.other || (paths.count == 0 && (chosen->sweep || chosen->scaling));
    json_t *figures =
        rg_plan_pipelines(&chosen->plan, chosen->pipelines, chosen->runner, native_only, &error);
    bool done = figures && bench_all(chosen, paths, figures, &error) && deliver(chosen, figures, &error);
    bool passed = done && rg_figures_pass(figures);
    json_decref(figures);
    if (!done)
        return rg_refuse("%s", error.message);
    return passed ? RG_EXIT_OK : RG_EXIT_FAILED;
}

int rg_bench_command(int argc, char **argv)
{
    settings chosen = {.plan = {.threads = {{1}, 1}, .seconds = 0.4},
                       .gate.threshold = 0.05,
                       .scene.cases_folder = RG_DEFAULT_CASES,
                       .heat_maps = "build/bench"};
    const rg_option options[] = {
        {"pipeline", 0, "A,B", "pipelines to time (default: all that can run)", rg_option_pipelines,
         chosen.pipelines},
        {"threads", 0, "N,M", "thread counts to time (default: 1)", rg_option_thread_list,
         &chosen.plan.threads},
        rg_scene_frame_option(&chosen.scene),
        rg_scene_cases_option(&chosen.scene),
        rg_scene_timeout_option(&chosen.scene),
        {"seconds", 0, "S", "time to spend on each row (default: 0.4)", rg_option_seconds,
         &chosen.plan.seconds},
        {"runner", 0, "CMD", "time in the player that CMD starts, such as on a board", rg_option_text,
         &chosen.runner},
        {"peer", 0, "CMD", "also time another renderer, such as 'build/gl-peer --serve'", rg_option_peer,
         &chosen.plan},
        {"against", 0, "OTHER", "compare with another rastergate; fail if slower", rg_option_text,
         &chosen.gate.other},
        {"threshold", 0, "PERCENT", "the change that --against calls the same (default: 5)",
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
    const rg_usage usage = {"[SCENE or DIR...]", "Times scenes on each pipeline (default: the folder bench).",
                            0, RG_ANY_NUMBER, options};
    rg_operands paths = rg_parse_arguments(&usage, argc, argv);
    return chosen.serve ? rg_player_serve(&rg_rasterizer_backend) : run(&chosen, paths);
}
