/* Time under an emulator means nothing, so emulated pipelines are measured in executed instructions. */
#include "timing/figures.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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

/* Counts do not depend on load, so the two may run at once. */
static bool count_both(tally *own, tally *scalar, rg_error *error)
{
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, count_replay, scalar);
    if (failure)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
    count_replay(own);
    pthread_join(thread, NULL);
    if (own->counted && scalar->counted)
        return true;
    *error = own->counted ? scalar->error : own->error;
    return false;
}

static json_t *describe(const tally *own, const tally *scalar)
{
    const rg_measurement *measured = &own->timing.last;
    double total = (double)measured->instructions;
    double scalar_total = (double)scalar->timing.last.instructions;
    double fragments = (double)measured->stats.fragments;
    return rg_figure_merge(
        rg_figure_result(own->workload, &own->runner, 1, &own->timing, own->right && scalar->right),
        json_pack("{s:I, s:o, s:o, s:o}", "instructions", (json_int_t)measured->instructions, //
                  "instructions_per_pixel", rg_figure(total / fragments),                     //
                  "scalar_instructions_per_pixel", rg_figure(scalar_total / fragments),       //
                  "instructions_over_scalar", rg_figure(total / scalar_total)));
}

static bool count_runner(const rg_runner *runner, const rg_workload *workload, json_t *figures,
                         rg_error *error)
{
    tally *tallies = calloc(2, sizeof *tallies);
    if (!tallies)
        return rg_fail_memory(error);
    for (int i = 0; i < 2; i++) {
        tallies[i].workload = workload;
        tallies[i].runner = *runner;
    }
    tallies[1].runner.pipeline = RG_PIPELINE_SCALAR;
    bool added = count_both(&tallies[0], &tallies[1], error) &&
                 rg_figures_add(figures, "results", describe(&tallies[0], &tallies[1]), error);
    free(tallies);
    return added;
}

bool rg_bench_count(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures, rg_error *error)
{
    for (uint32_t i = 0; i < plan->runner_count; i++)
        if (plan->runners[i].status == RG_RUNNER_EMULATED &&
            !count_runner(&plan->runners[i], workload, figures, error))
            return false;
    return true;
}
