/* The instruments of `rastergate bench`. Each adds rows to a list of the figures, which are the JSON that
   docs/benchmarks.md describes. */
#ifndef RG_TIMING_BENCH_H
#define RG_TIMING_BENCH_H

#include "image/image.h"
#include "runner/session.h"
#include "scene/scene.h"
#include "timing/old_scenes.h"

#include <jansson.h>

enum { RG_MOST_THREAD_COUNTS = 8, RG_MOST_PEERS = 4, RG_MOST_RUNNERS = 2 * RG_PIPELINE_COUNT };

typedef struct {
    uint32_t items[RG_MOST_THREAD_COUNTS];
    uint32_t count;
} rg_thread_list;

typedef struct {
    rg_runner runners[RG_MOST_RUNNERS]; /* each has its engine, and none is unavailable */
    uint32_t runner_count;
    bool remote; /* they are all behind the user's --runner */
    rg_thread_list threads;
    rg_runner peers[RG_MOST_PEERS];
    uint32_t peer_count;
    double seconds; /* to spend on each row */
} rg_bench_plan;

/* NULL if the plan has none. */
const rg_runner *rg_plan_find(const rg_bench_plan *plan, rg_pipeline pipeline, rg_engine engine);

typedef struct {
    const char *name;
    const char *path, *cases_folder;
    const rg_old_scene *old; /* what the speed gate records in place of those two, or NULL */
    rg_scene_view view;
    double time_limit; /* of the scene's Lua code */
    int32_t frame;
    rg_scene scene;
    double record_seconds;
    rg_image reference; /* drawn afresh by the scalar pipeline on one thread */
} rg_workload;

/* The other fields are filled in already. Free the workload afterwards, whatever the result. */
bool rg_workload_draw_reference(rg_workload *workload, rg_error *error);
void rg_workload_free(rg_workload *workload);

/* Adds to "results" and "peers". */
bool rg_bench_measure(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures,
                      rg_error *error);
/* Adds to "results", for the plan's emulated runners. */
bool rg_bench_count(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures, rg_error *error);

/* Adds to "frames" and "profiles", and writes a heat map of the overdraw to `folder`. */
bool rg_bench_profile(const rg_bench_plan *plan, const rg_workload *workload, const char *folder,
                      json_t *figures, rg_error *error);

typedef struct {
    const char *other; /* another build of the command, or NULL */
    const char *ref;   /* the git ref whose scenes the other side draws, or NULL */
    double threshold;  /* 0.05 for 5% */
} rg_speed_gate;

/* Adds to "comparisons". */
bool rg_bench_against(const rg_bench_plan *plan, const rg_speed_gate *gate, const rg_workload *workload,
                      json_t *figures, rg_error *error);

/* These draw frames of their own, and add to "sweep" and "crossovers", and to "scaling". */
bool rg_bench_sweep(const rg_bench_plan *plan, json_t *figures, rg_error *error);
bool rg_bench_scaling(const rg_bench_plan *plan, json_t *figures, rg_error *error);

#endif
