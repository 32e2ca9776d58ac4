/* Time under an emulator means nothing, so emulated pipelines are measured in executed instructions. */
#include "timing/figures.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SCALAR, INTERPRETED, COMPILED, TALLIES };

typedef struct {
    const rg_workload *workload;
    rg_runner runner;
    rg_timing timing;
    bool counted, right;
    rg_error error;
} tally;

static void *count_replay(void *argument)
{
    tally *self = argument;
    rg_session *session = &self->timing.session;
    self->timing.seconds = (rg_summary){NAN, NAN, NAN, NAN};
    self->counted = rg_session_open(session, &self->runner, self->workload->scene.frame, 1, &self->error) &&
                    rg_session_count(session, &self->timing.last, &self->error) &&
                    rg_workload_check(self->workload, session, &self->right, &self->error);
    rg_session_close(session);
    return NULL;
}

/* Counts do not depend on load, so all may run at once. */
static bool count_all(tally *tallies, int count, rg_error *error)
{
    pthread_t threads[TALLIES];
    int started = 0, failure = 0;
    while (started < count &&
           !(failure = pthread_create(&threads[started], NULL, count_replay, &tallies[started])))
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    if (failure)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
    for (int i = 0; i < count; i++)
        if (!tallies[i].counted)
            return rg_fail(error, tallies[i].error.code, "%s", tallies[i].error.message);
    return true;
}

/* Scalar is interpreted, so only the interpreter is compared with it, whatever the row's engine. */
static json_t *describe(const tally *tallies, int which)
{
    const tally *own = &tallies[which];
    const rg_measurement *measured = &own->timing.last;
    double total = (double)measured->instructions;
    double scalar = (double)tallies[SCALAR].timing.last.instructions;
    double interpreted = (double)tallies[INTERPRETED].timing.last.instructions;
    double fragments = (double)measured->stats.fragments;
    bool right = own->right && tallies[SCALAR].right && tallies[INTERPRETED].right;
    return rg_figure_merge(
        rg_figure_result(own->workload, &own->runner, 1, &own->timing, right),
        json_pack("{s:I, s:o, s:o, s:o, s:o, s:o}", "instructions", (json_int_t)measured->instructions, //
                  "instructions_per_pixel", rg_figure(total / fragments),                               //
                  "interpreter_instructions_per_pixel", rg_figure(interpreted / fragments),             //
                  "scalar_instructions_per_pixel", rg_figure(scalar / fragments),                       //
                  "instructions_over_interpreter",
                  rg_figure(which == COMPILED ? total / interpreted : NAN), //
                  "instructions_over_scalar", rg_figure(interpreted / scalar)));
}

static bool count_pipeline(const rg_runner *interpreter, const rg_runner *compiler,
                           const rg_workload *workload, json_t *figures, rg_error *error)
{
    tally *tallies = calloc(TALLIES, sizeof *tallies);
    if (!tallies)
        return rg_fail_memory(error);
    const rg_runner *runner = compiler ? compiler : interpreter;
    for (int i = 0; i < TALLIES; i++) {
        tallies[i].workload = workload;
        tallies[i].runner = i == COMPILED ? *runner : rg_runner_interpreted(runner);
    }
    tallies[SCALAR].runner.pipeline = RG_PIPELINE_SCALAR;
    bool added =
        count_all(tallies, compiler ? TALLIES : COMPILED, error) &&
        (!interpreter || rg_figures_add(figures, "results", describe(tallies, INTERPRETED), error)) &&
        (!compiler || rg_figures_add(figures, "results", describe(tallies, COMPILED), error));
    free(tallies);
    return added;
}

bool rg_bench_count(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures, rg_error *error)
{
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        const rg_runner *interpreter = rg_plan_find(plan, pipeline, RG_ENGINE_INTERPRETER);
        const rg_runner *compiler = rg_plan_find(plan, pipeline, RG_ENGINE_COMPILER);
        const rg_runner *either = compiler ? compiler : interpreter;
        if (either && either->status == RG_RUNNER_EMULATED &&
            !count_pipeline(interpreter, compiler, workload, figures, error))
            return false;
    }
    return true;
}
