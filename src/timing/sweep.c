/* One picture covered once by ever larger triangles: the same pixels, and a quarter of the triangles at
   each step. */
#include "timing/figures.h"
#include "timing/grid.h"

#include <math.h>

enum { STEPS = 10, PICTURE_SIDE = 1 << (STEPS - 1) };

static double pixels_per_triangle(double step)
{
    return pow(4, step) / 2;
}

/* With time = a triangles + b pixels, the two terms are equal where a frame takes twice the least time. */
static double crossover(const rg_timing *steps)
{
    double least = INFINITY;
    for (int step = 0; step < STEPS; step++)
        least = fmin(least, steps[step].seconds.median);
    for (int step = 1; step < STEPS; step++) {
        double before = steps[step - 1].seconds.median;
        double after = steps[step].seconds.median;
        if (before > 2 * least && after <= 2 * least)
            return pixels_per_triangle(step - 1 + log(before / (2 * least)) / log(before / after));
    }
    return NAN;
}

static bool add_rows(const rg_runner *runner, const rg_timing *steps, json_t *figures, rg_error *error)
{
    double turning = crossover(steps);
    for (int step = 0; step < STEPS; step++) {
        const rg_replay_stats *stats = &steps[step].last.stats;
        double seconds = steps[step].seconds.median;
        double size = pixels_per_triangle(step);
        json_t *row = json_pack("{s:f, s:o, s:o, s:o, s:o, s:s}",                                   //
                                "pixels_per_triangle", size,                                        //
                                "seconds", rg_figure_seconds(&steps[step].seconds),                 //
                                "mpixels_per_second", rg_figure_rate(stats->fragments, seconds),    //
                                "mtriangles_per_second", rg_figure_rate(stats->triangles, seconds), //
                                "lane_occupancy", rg_figure((double)stats->fragments / (double)stats->lanes),
                                "limited_by", size < turning ? "triangles" : "pixels");
        if (!rg_figures_add(figures, "sweep", rg_figure_merge(rg_figure_runner(json_object(), runner), row),
                            error))
            return false;
    }
    return rg_figures_add(
        figures, "crossovers",
        rg_figure_runner(json_pack("{s:o}", "pixels_per_triangle", rg_figure(turning)), runner), error);
}

static bool sweep_runner(const rg_runner *runner, rg_frame *const *frames, double seconds, json_t *figures,
                         rg_error *error)
{
    rg_timing *steps = rg_timings_create(STEPS, error);
    bool swept = steps != NULL;
    for (int step = 0; swept && step < STEPS; step++)
        swept = rg_session_open(&steps[step].session, runner, frames[step], 1, error);
    swept = swept && rg_time_in_turns(steps, STEPS, seconds / 2, error) &&
            add_rows(runner, steps, figures, error);
    rg_timings_destroy(steps, STEPS);
    return swept;
}

bool rg_bench_sweep(const rg_bench_plan *plan, json_t *figures, rg_error *error)
{
    rg_frame *frames[STEPS] = {0};
    bool swept = true;
    for (int step = 0; swept && step < STEPS; step++) {
        uint32_t across = PICTURE_SIDE >> step;
        rg_grid grid = {
            {PICTURE_SIDE, PICTURE_SIDE}, .side = 1U << step, .cells = across * across, .draws = 1};
        frames[step] = rg_grid_frame(&grid, error);
        swept = frames[step] != NULL;
    }
    for (uint32_t i = 0; swept && i < plan->runner_count; i++)
        if (plan->runners[i].status == RG_RUNNER_NATIVE)
            swept = sweep_runner(&plan->runners[i], frames, plan->seconds, figures, error);
    for (int step = 0; step < STEPS; step++)
        rg_frame_destroy(frames[step]);
    return swept;
}
