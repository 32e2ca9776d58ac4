/* What ten times the work costs. Each size runs in a process of its own, which reports its memory. */
#include "timing/figures.h"
#include "timing/grid.h"

enum { SMALL, LARGE, SIZES };

static const struct {
    const char *quantity;
    rg_grid grids[SIZES];
} STUDIES[] = {
    {"pixels", {{{1280, 720}, 4096, 8, 8}, {{4096, 2250}, 4096, 8, 8}}},
    {"triangles", {{{1280, 720}, 4, 50000, 1}, {{1280, 720}, 4, 500000, 1}}},
    {"draws", {{{1280, 720}, 12, 5000, 5000}, {{1280, 720}, 12, 50000, 50000}}},
};

static json_t *describe_size(const rg_timing *size)
{
    const rg_replay_stats *stats = &size->last.stats;
    return json_pack("{s:I, s:I, s:I, s:o, s:I}", "fragments", (json_int_t)stats->fragments,       //
                     "triangles", (json_int_t)stats->triangles, "draws", (json_int_t)stats->draws, //
                     "seconds", rg_figure_seconds(&size->seconds), "bytes",
                     (json_int_t)size->last.peak_bytes);
}

static json_t *describe(const char *quantity, const rg_runner *runner, const rg_timing *sizes)
{
    const rg_timing *small = &sizes[SMALL];
    const rg_timing *large = &sizes[LARGE];
    json_t *row =
        json_pack("{s:o, s:o, s:o, s:o}",                                                 //
                  "small", describe_size(small), "large", describe_size(large),           //
                  "time_ratio", rg_figure(large->seconds.median / small->seconds.median), //
                  "memory_ratio", rg_figure((double)large->last.peak_bytes / (double)small->last.peak_bytes));
    return rg_figure_merge(rg_figure_runner(json_pack("{s:s}", "quantity", quantity), runner), row);
}

static bool study_runner(const rg_bench_plan *plan, const rg_runner *runner, const char *quantity,
                         rg_frame *const *frames, json_t *figures, rg_error *error)
{
    rg_runner apart = *runner;
    if (!plan->remote && !rg_runner_for_build(RG_THIS_BUILD, runner, &apart, error))
        return false;
    rg_timing *sizes = rg_timings_create(SIZES, error);
    bool studied = sizes && rg_session_open(&sizes[SMALL].session, &apart, frames[SMALL], 1, error) &&
                   rg_session_open(&sizes[LARGE].session, &apart, frames[LARGE], 1, error) &&
                   rg_time_in_turns(sizes, SIZES, plan->seconds, error) &&
                   rg_figures_add(figures, "scaling", describe(quantity, runner, sizes), error);
    rg_timings_destroy(sizes, SIZES);
    return studied;
}

bool rg_bench_scaling(const rg_bench_plan *plan, json_t *figures, rg_error *error)
{
    bool studied = true;
    for (size_t study = 0; studied && study < sizeof STUDIES / sizeof *STUDIES; study++) {
        rg_frame *frames[SIZES] = {0};
        for (int size = 0; studied && size < SIZES; size++) {
            frames[size] = rg_grid_frame(&STUDIES[study].grids[size], error);
            studied = frames[size] != NULL;
        }
        for (uint32_t i = 0; studied && i < plan->runner_count; i++)
            if (plan->runners[i].status == RG_RUNNER_NATIVE)
                studied =
                    study_runner(plan, &plan->runners[i], STUDIES[study].quantity, frames, figures, error);
        for (int size = 0; size < SIZES; size++)
            rg_frame_destroy(frames[size]);
    }
    return studied;
}
