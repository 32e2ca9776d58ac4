#include "timing/figures.h"

#include "os/json.h"

#include <math.h>

#ifndef RG_COMMIT
#define RG_COMMIT "unknown"
#endif

json_t *rg_figures_create(const rg_machine *machine)
{
    return json_pack(
        "{s:i, s:s, s:s, s:s, s:i, s:s, s:[], s:[], s:[], s:[], s:[], s:[], s:[], s:[], s:[], s:[], s:n}", //
        "version", RG_FIGURES_VERSION, "rastergate", RG_VERSION, "commit", RG_COMMIT,                      //
        "cpu", machine->cpu, "cpu_count", (int)machine->cpu_count,                                         //
        "compiler", machine->compiler,                                                                     //
        "skipped", "results", "peers", "frames", "profiles", "comparisons", "sweep", "crossovers", "scaling",
        "commands", "against");
}

bool rg_figures_add(json_t *figures, const char *list, json_t *row, rg_error *error)
{
    return json_array_append_new(json_object_get(figures, list), row) == 0 || rg_fail_memory(error);
}

bool rg_figures_skip(json_t *figures, json_t *what, json_t *why, rg_error *error)
{
    return rg_figures_add(figures, "skipped", json_pack("{s:o, s:o}", "what", what, "why", why), error);
}

void rg_figures_set_against(json_t *figures, const char *key, json_t *value)
{
    if (json_is_null(json_object_get(figures, "against")))
        json_object_set_new(figures, "against",
                            json_pack("{s:n, s:n, s:n, s:n, s:n, s:n, s:n}", "build", "rastergate", "commit",
                                      "compiler", "ref", "ref_commit", "baseline"));
    json_object_set_new(json_object_get(figures, "against"), key, value);
}

json_t *rg_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *rg_figure_rate(uint64_t count, double seconds)
{
    return rg_figure((double)count / seconds / 1e6);
}

json_t *rg_figure_seconds(const rg_summary *seconds)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "min", rg_figure(seconds->min), //
                     "median", rg_figure(seconds->median),                        //
                     "lower_quartile", rg_figure(seconds->lower_quartile),        //
                     "upper_quartile", rg_figure(seconds->upper_quartile),        //
                     "spread",
                     rg_figure((seconds->upper_quartile - seconds->lower_quartile) / seconds->median));
}

json_t *rg_figure_runner(json_t *row, const rg_runner *runner)
{
    return rg_figure_merge(row, json_pack("{s:s, s:s}", "pipeline", rg_pipeline_name(runner->pipeline), //
                                          "engine", rg_engine_name(runner->engine)));
}

json_t *rg_figure_result(const rg_workload *workload, const rg_runner *runner, uint32_t threads,
                         const rg_timing *timing, bool pixels_right)
{
    const rg_replay_stats *stats = &timing->last.stats;
    double median = timing->seconds.median;
    bool emulated = runner->status == RG_RUNNER_EMULATED;
    bool timed_compiling = runner->engine == RG_ENGINE_COMPILER && !emulated;
    json_t *row =
        json_pack("{s:i, s:b, s:i, s:i, s:I, s:I, s:i, s:o, s:o, s:o, s:o, s:b}", //
                  "threads", (int)threads, "emulated", emulated,                  //
                  "width", (int)workload->reference.width, "height", (int)workload->reference.height,
                  "fragments", (json_int_t)stats->fragments, "triangles", (json_int_t)stats->triangles,
                  "runs", (int)timing->runs, "seconds", rg_figure_seconds(&timing->seconds),             //
                  "compile_seconds", rg_figure(timed_compiling ? timing->session.compile_seconds : NAN), //
                  "mpixels_per_second", rg_figure_rate(stats->fragments, median),                        //
                  "mtriangles_per_second", rg_figure_rate(stats->triangles, median),                     //
                  "pixels_right", pixels_right);
    return rg_figure_merge(rg_figure_runner(json_pack("{s:s}", "case", workload->name), runner), row);
}

json_t *rg_figure_merge(json_t *row, json_t *more)
{
    if (json_object_update_new(row, more) == 0)
        return row;
    json_decref(row);
    return NULL;
}
