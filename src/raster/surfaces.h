/* Where targets and snapshots live during a replay. What each pass must load, keep and copy is worked out
   once, so that a plane leaves a tile only for a command that needs it. */
#ifndef RG_RASTER_SURFACES_H
#define RG_RASTER_SURFACES_H

#include "raster/pass.h"

/* Memory that a replay has done with. Fresh pages cost more than drawing on them, so it is used again. */
typedef struct {
    void *block; /* a plane, or else a prepared texture */
    size_t bytes;
    rg_texture texture; /* the snapshot that it was made for; 0 for a plane */
} rg_spare;

enum { RG_MOST_SPARES = 64, RG_MOST_SPARE_BYTES = 1 << 28 };

typedef struct {
    rg_spare items[RG_MOST_SPARES]; /* oldest first */
    uint32_t count;
    size_t bytes;
} rg_spares;

/* Fills in what a draw or a clear does to its target. A draw's kernels must be set. */
bool rg_plan_job_planes(const rg_renderer *renderer, rg_job *job, rg_error *error);

/* Divides the prepared jobs into passes. False when memory is short. */
bool rg_plan_passes(rg_renderer *renderer);

/* Before each drawing of the open pass's bins. False when memory is short. */
bool rg_begin_tiles(rg_renderer *renderer, bool ends_pass);
/* Completes its snapshots, and lets go of what no later pass needs. */
void rg_end_pass(rg_renderer *renderer);

/* After a replay, however it ended. */
void rg_reset_surfaces(rg_renderer *renderer);
void rg_free_spares(rg_spares *spares);

#endif
