/* Building the figures of a run. */
#ifndef RG_TIMING_FIGURES_H
#define RG_TIMING_FIGURES_H

#include "timing/bench.h"
#include "timing/turns.h"

enum { RG_FIGURES_VERSION = 1 };

/* With every list empty. NULL when memory ran out, here and below. */
json_t *rg_figures_create(const rg_machine *machine);

/* Takes `row`. */
bool rg_figures_add(json_t *figures, const char *list, json_t *row, rg_error *error);

/* Adds to "skipped", and takes both texts. */
bool rg_figures_skip(json_t *figures, json_t *what, json_t *why, rg_error *error);

/* Sets a field of "against", which names what the comparisons are with. Takes `value`. */
void rg_figures_set_against(json_t *figures, const char *key, json_t *value);

/* Takes both, and returns `row` with the fields of `more`. */
json_t *rg_figure_merge(json_t *row, json_t *more);

/* null for what was not measured (NaN) or has no value (a division by zero). */
json_t *rg_figure(double value);
/* Millions a second. */
json_t *rg_figure_rate(uint64_t count, double seconds);
json_t *rg_figure_seconds(const rg_summary *seconds);

/* Takes `row`, and returns it with the runner's pipeline and engine. */
json_t *rg_figure_runner(json_t *row, const rg_runner *runner);

/* A row of "results" without its gains. `timing` has NaN for its seconds if it was not timed. */
json_t *rg_figure_result(const rg_workload *workload, const rg_runner *runner, uint32_t threads,
                         const rg_timing *timing, bool pixels_right);

/* Compares the session's last picture with the workload's reference. */
bool rg_workload_compare(const rg_workload *workload, rg_session *session, uint32_t channel,
                         uint32_t *differing, rg_error *error);
/* Whether that picture is the reference exactly, and the scene's probes hold in it. */
bool rg_workload_check(const rg_workload *workload, rg_session *session, bool *right, rg_error *error);

/* A runner for `PROGRAM bench --serve`, which is asked for the pipeline and engine that `like` was. */
bool rg_runner_for_build(const char *program, const rg_runner *like, rg_runner *runner, rg_error *error);
#define RG_THIS_BUILD "/proc/self/exe"

#endif
