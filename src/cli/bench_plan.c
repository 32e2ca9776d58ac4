#include "cli/bench_plan.h"

#include "gate/pipelines.h"
#include "os/json.h"
#include "timing/figures.h"

#include <stdlib.h>
#include <string.h>

bool rg_option_thread_list(const char *text, void *target, rg_error *error)
{
    int count = 1;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    int64_t values[RG_MOST_THREAD_COUNTS];
    if (count > RG_MOST_THREAD_COUNTS || !rg_parse_integers(text, ',', count, 1, RG_MAX_THREADS, values))
        return rg_fail(error, RG_ERROR_INPUT,
                       "expected up to %d whole numbers from 1 to %d, with commas between",
                       RG_MOST_THREAD_COUNTS, RG_MAX_THREADS);
    rg_thread_list *list = target;
    list->count = (uint32_t)count;
    for (int i = 0; i < count; i++)
        list->items[i] = (uint32_t)values[i];
    return true;
}

bool rg_option_peer(const char *text, void *target, rg_error *error)
{
    rg_bench_plan *plan = target;
    if (plan->peer_count == RG_MOST_PEERS)
        return rg_fail(error, RG_ERROR_LIMIT, "the limit is %d peers", RG_MOST_PEERS);
    char **words = rg_split_command(text, error);
    bool added = words && rg_runner_for_program((const char *const *)words, RG_PIPELINE_SCALAR,
                                                &plan->peers[plan->peer_count++], error);
    free(words);
    return added;
}

bool rg_option_percent(const char *text, void *target, rg_error *error)
{
    char *end;
    double percent = strtod(text, &end);
    if ((*end && strcmp(end, "%") != 0) || !(percent > 0 && percent <= 1000))
        return rg_fail(error, RG_ERROR_INPUT, "expected a percentage above 0, such as 5");
    *(double *)target = percent / 100;
    return true;
}

static const rg_timed_program *find_program(const rg_program_plan *plan, const char *name)
{
    for (uint32_t i = 0; i < plan->count; i++)
        if (strcmp(plan->items[i].name, name) == 0)
            return &plan->items[i];
    return NULL;
}

bool rg_option_program(const char *text, void *target, rg_error *error)
{
    rg_program_plan *plan = target;
    size_t length = strcspn(text, "=");
    const char *command = text + length + (text[length] == '=');
    if (length == 0 || !command[strspn(command, " \t\n")])
        return rg_fail(error, RG_ERROR_INPUT, "expected NAME=CMD, such as 'new=build/demo --frames 60'");
    rg_timed_program program = {.command = command};
    if (!rg_within_limit(plan->count + 1, RG_MOST_PROGRAMS, "commands", error) ||
        !rg_within_limit(length, sizeof program.name - 1, "bytes in a name", error))
        return false;
    memcpy(program.name, text, length);
    if (find_program(plan, program.name))
        return rg_fail(error, RG_ERROR_INPUT, "another command is called '%s'", program.name);
    plan->items[plan->count++] = program;
    return true;
}

bool rg_choose_baseline(rg_program_plan *plan, const char *name, rg_error *error)
{
    if (!name)
        return true;
    const rg_timed_program *baseline = find_program(plan, name);
    if (!baseline)
        return rg_fail(error, RG_ERROR_INPUT, "--baseline '%s': no --command has that name", name);
    plan->baseline = (uint32_t)(baseline - plan->items);
    return plan->count > 1 ||
           rg_fail(error, RG_ERROR_INPUT, "--baseline needs a second --command to compare with it");
}

bool rg_option_pixel_count(const char *text, void *target, rg_error *error)
{
    int64_t factors[3] = {1, 1, 1};
    int64_t pixels;
    bool parsed = false;
    for (int count = 1; !parsed && count <= 3; count++)
        parsed = rg_parse_integers(text, 'x', count, 1, INT64_MAX, factors);
    if (!parsed || __builtin_mul_overflow(factors[0], factors[1], &pixels) ||
        __builtin_mul_overflow(pixels, factors[2], &pixels))
        return rg_fail(error, RG_ERROR_INPUT,
                       "expected a count of pixels, such as 307200, 640x480 or 640x480x60");
    *(uint64_t *)target = (uint64_t)pixels;
    return true;
}

/* A command that leaves the player to us may want the Arm one or this machine's; the likelier goes first. */
static bool reach_runner(const char *command, const bool pipelines[RG_PIPELINE_COUNT], rg_runner *runner,
                         rg_machine *machine, rg_error *error)
{
    bool arm = !rg_any_pipeline(pipelines) || pipelines[RG_PIPELINE_NEON];
    rg_error later;
    return rg_runner_for_command(command, arm ? RG_PIPELINE_NEON : RG_PIPELINE_SCALAR, runner, machine,
                                 error) ||
           (!pipelines[RG_PIPELINE_NEON] && !strstr(command, "rastergate-player") &&
            rg_runner_for_command(command, arm ? RG_PIPELINE_SCALAR : RG_PIPELINE_NEON, runner, machine,
                                  &later));
}

static void find_remote(const rg_runner *remote, const rg_machine *machine, rg_pipeline pipeline,
                        rg_runner *runner)
{
    *runner = *remote;
    runner->pipeline = pipeline;
    if (!(machine->pipelines >> pipeline & 1)) {
        runner->status = RG_RUNNER_UNAVAILABLE;
        snprintf(runner->why, sizeof runner->why, "the runner's CPU (%s) lacks it", machine->cpu);
    }
}

/* The interpreter comes first. Engines that come to the same, as all do for scalar, give one runner. */
static bool add_engines(rg_bench_plan *plan, const rg_runner *runner, const bool engines[RG_ENGINE_COUNT],
                        json_t *figures, rg_error *error)
{
    static const rg_engine order[] = {RG_ENGINE_INTERPRETER, RG_ENGINE_COMPILER, RG_ENGINE_AUTO};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        if (memchr(engines, true, RG_ENGINE_COUNT) ? !engines[order[i]] : order[i] != RG_ENGINE_AUTO)
            continue;
        rg_runner chosen = *runner;
        if (!rg_runner_choose_engine(&chosen, order[i], error) ||
            (*chosen.why_interpreted &&
             !rg_figures_skip(figures, rg_json_format("compiled %s", rg_pipeline_name(chosen.pipeline)),
                              rg_json_text(chosen.why_interpreted), error)))
            return false;
        if (!rg_plan_find(plan, chosen.pipeline, chosen.engine))
            plan->runners[plan->runner_count++] = chosen;
    }
    return true;
}

static bool add_or_skip(rg_bench_plan *plan, const rg_runner *runner, const bool engines[RG_ENGINE_COUNT],
                        bool asked_for, bool native_only, json_t *figures, rg_error *error)
{
    const char *name = rg_pipeline_name(runner->pipeline);
    bool emulated = runner->status == RG_RUNNER_EMULATED;
    /* Every emulated row has scalar's count beside it already. */
    if (emulated && !asked_for && runner->pipeline == RG_PIPELINE_SCALAR)
        return true;
    if (runner->status == RG_RUNNER_NATIVE || (emulated && !native_only))
        return add_engines(plan, runner, engines, figures, error);
    const char *why = emulated ? "it is emulated here, and emulated time is not a speed" : runner->why;
    if (asked_for)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "cannot time %s: %s", name, why);
    return rg_figures_skip(figures, json_string(name), rg_json_text(why), error);
}

json_t *rg_plan_pipelines(rg_bench_plan *plan, const bool pipelines[RG_PIPELINE_COUNT],
                          const bool engines[RG_ENGINE_COUNT], const char *runner_command, bool native_only,
                          rg_error *error)
{
    rg_machine machine;
    rg_runner remote;
    plan->remote = runner_command != NULL;
    if (!plan->remote)
        rg_machine_describe(&machine);
    else if (!reach_runner(runner_command, pipelines, &remote, &machine, error))
        return NULL;

    json_t *figures = rg_figures_create(&machine);
    bool planned = true;
    for (rg_pipeline pipeline = 0; planned && pipeline < RG_PIPELINE_COUNT; pipeline++) {
        bool asked_for = pipelines[pipeline];
        if (rg_any_pipeline(pipelines) && !asked_for)
            continue;
        rg_runner runner;
        if (plan->remote)
            find_remote(&remote, &machine, pipeline, &runner);
        else
            rg_runner_find(pipeline, NULL, &runner);
        planned = add_or_skip(plan, &runner, engines, asked_for, native_only, figures, error);
    }
    if (planned &&
        (plan->runner_count > 0 || rg_fail(error, RG_ERROR_UNAVAILABLE, "no pipeline can be timed")))
        return figures;
    json_decref(figures);
    return NULL;
}
