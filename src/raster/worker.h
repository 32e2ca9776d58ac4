/* One thread's working memory, and the entry points of a pipeline. */
#ifndef RG_RASTER_WORKER_H
#define RG_RASTER_WORKER_H

#include "raster/chunk.h"

#include <stdalign.h>
#include <stdatomic.h>

enum {
    RG_QUEUED_LANES = 4 * RG_BATCH, /* the queue is shaded once it holds this many */
    RG_QUEUED_SETUPS = 64,          /* or this many primitives */
    RG_SHORT_RUN = 4,               /* stamps; see rg_stamp_run */
    RG_QUEUE_SIZE = RG_QUEUED_LANES + RG_TILE_PIXELS + RG_BATCH,
    RG_NUMBERED_LANES = RG_BATCH + RG_GROUP_VECTORS * RG_MOST_LANES,
};

typedef uint32_t rg_setup_field[RG_QUEUED_SETUPS];

/* Floats that are linear on the screen, with x and y counted from each primitive's origin. */
typedef struct {
    rg_setup_field at_origin, per_x, per_y;
} rg_planes;

typedef struct {
    rg_setup_field at_origin, per_x, per_y;
} rg_lane_edges;

/* An interpolated varying: its value at the first vertex, and the changes to the other two. */
typedef struct {
    rg_setup_field first, to_second, to_third;
    rg_setup_field constant; /* all ones if the three have the same bits */
} rg_varying_setups;

/* The primitives being drawn in a tile, field by field, so that lanes can set up many at once. */
typedef struct {
    rg_setup_field primitive;
    rg_setup_field corners[3], vertices[3];  /* offsets in the pass's words; they differ for pieces */
    rg_setup_field left, top, right, bottom; /* the pixels to look at, from the tile's corner */
    rg_setup_field simple; /* it is a small triangle that no scissor cuts, and `edges` are set */
    rg_lane_edges edges[3];

    rg_setup_field tile_x, tile_y; /* floats: the tile's corner, from the origin */
    rg_setup_field area;           /* a float; see rg_signed_area */
    rg_planes z, q;
    rg_setup_field perspective;
    rg_planes weights[2]; /* of the second and third vertex; to be divided by q if `perspective` */
    rg_planes affine_weights[2];
    rg_varying_setups *varyings; /* the smooth ones, then the affine ones */
} rg_setups;

/* A stamp is one vector of pixels: 1x1, 2x2, 4x2 or 4x4, row after row. Tiles are stored stamp after
   stamp. In the queue, the high half is its first pixel's offset there and the low half masks its covered
   lanes. */
typedef uint32_t rg_stamp;

/* Consecutive stamps of one primitive. Short runs are split into single stamps, so that loops over the
   stamps of small triangles all take one turn and their branches are predicted. */
typedef struct {
    uint32_t setup, count;
} rg_stamp_run;

/* The stamps, or vertices, that a kernel is running over. */
typedef struct {
    uint32_t lanes; /* rounded up to whole groups */
    rg_stamp *stamps;
    uint32_t stamp_count;
    rg_stamp_run runs[RG_QUEUED_SETUPS * RG_SHORT_RUN]; /* the last one also covers the padding */
    uint32_t run_count;
    bool is_solid; /* it is whole rows of the tile, all of one primitive */

    uint32_t vertex_count;
    const rg_name *unpacked; /* the input that `components` holds `unpacked_count` of, or NULL */
    uint32_t unpacked_count;
    alignas(64) uint32_t vertices[RG_NUMBERED_LANES], instances[RG_NUMBERED_LANES]; /* each lane's */
    uint32_t components[4][RG_REGISTER_WORDS];
} rg_batch;

/* A vector for each column and each row of a tile's stamps, whose sides are at most 4. */
typedef struct {
    alignas(64) uint32_t columns[4 * RG_TILE], rows[4 * RG_TILE];
} rg_plane_terms;

enum { RG_SCRATCH_REGISTERS = 12 };

typedef struct rg_worker {
    alignas(64) uint32_t colors[RG_TILE_PIXELS];
    alignas(64) uint32_t scratch[RG_SCRATCH_REGISTERS][RG_REGISTER_WORDS];
    alignas(64) uint32_t depths[RG_TILE_PIXELS];
    uint32_t *planes[RG_PLANE_COUNT];       /* the tile's, those two included; NULL if no pass uses one */
    float stamp_corners[RG_TILE_PIXELS][2]; /* x and y within the tile */
    uint32_t *memory;                       /* a kernel's slots and registers */

    const rg_pass *pass;
    const rg_job *job;
    uint32_t constants;      /* where its fragment kernel's slot values lie in the pass's words */
    const rg_job *bound;     /* whose fragment constants the slots hold */
    const rg_kernel *kernel; /* the one running */
    rg_box tile;             /* in the target */
    uint32_t fetched_rows;   /* of it; see rg_fetch_rows */
    uint32_t chunk;          /* of vertices */

    alignas(64) rg_setups setups;
    rg_plane_terms weight_terms[2], q_terms, z_terms;
    alignas(64) rg_stamp queue[RG_QUEUE_SIZE];
    rg_stamp_run runs[RG_QUEUED_SETUPS * RG_SHORT_RUN];
    uint32_t queue_count, run_count;
    uint32_t tabulated; /* the setup that the terms are of, counted from 1 */
    rg_batch batch;
    uint16_t in_batch[RG_TILE_PIXELS]; /* for each stamp, the lanes that the batch being cut holds */

    uint64_t fragments, lanes, queued_fragments;
    const rg_step *endless_loop; /* set, with `job`, `kernel` and `tile` left alone, to stop the replay */
    struct rg_tracer *tracer;    /* NULL but when tracing a pixel */
    _Atomic rg_activity activity;
} rg_worker;

static inline void rg_set_activity(rg_worker *worker, rg_activity activity)
{
    atomic_store_explicit(&worker->activity, activity, memory_order_relaxed);
}

/* A small primitive's tiles: the first one's number, and these flags. */
enum { RG_TWO_COLUMNS = 1 << 16, RG_TWO_ROWS = 1 << 17 };
#define RG_UNKNOWN_TILES UINT32_MAX

/* A first look at up to RG_BATCH primitives. */
typedef struct {
    alignas(64) rg_entry entries[RG_BATCH];
    uint32_t tiles[RG_BATCH];     /* unknown if it needs a closer look */
    uint64_t kept[RG_BATCH / 64]; /* a bit each, clear if it cannot show */
} rg_survey;

typedef struct {
    uint32_t lanes;
    void (*prepare_worker)(rg_worker *worker);
    /* Runs a stage's prologue. That leaves the slots ready, and their values in `values` unless NULL. */
    void (*compute_slots)(rg_worker *worker, const rg_job_stage *stage, uint32_t *values);
    /* Shades a range of a slice's vertices. The slots of its job's vertex kernel must be ready. */
    void (*shade_vertices)(rg_worker *worker, const rg_slice *slice, uint32_t first, uint32_t end);
    void (*survey)(const rg_pass *pass, const rg_slice *slice, uint32_t first, uint32_t count,
                   rg_survey *survey);
    void (*draw_tile)(rg_worker *worker, uint32_t tile);
    /* Runs pure steps over `lanes` lanes. */
    const rg_step *(*compute)(const rg_step *step, const rg_step *end, uint32_t *memory, uint32_t lanes);
} rg_pipeline_functions;

/* NULL unless the pipeline is native. */
const rg_pipeline_functions *rg_pipeline_functions_of(rg_pipeline pipeline);

#endif
