/* The geometry of a pass, on all threads. Commands are gathered into a part whose vertices fit a budget.
   Threads then share its vertices, and after them its primitives, in chunks. Where parts and chunks end
   depends on the frame alone. */
#ifndef RG_RASTER_GEOMETRY_H
#define RG_RASTER_GEOMETRY_H

#include "raster/binner.h"
#include "raster/slices.h"
#include "raster/threads.h"

typedef struct {
    RG_ARRAY(rg_place) starts;
    int64_t room; /* left in the last chunk */
} rg_cuts;

typedef struct {
    rg_pass pass;
    const rg_pipeline_functions *pipeline;
    rg_threads *pool;
    rg_worker *const *workers;
    rg_binner *binners; /* one for each thread */
    uint32_t thread_count;

    /* The open part. */
    RG_ARRAY(rg_slice) slices;
    size_t word_count, word_capacity;
    rg_cuts vertex_cuts, primitive_cuts;
    RG_ARRAY(rg_chunk) chunks; /* their arrays are kept from part to part */
    uint32_t next_chunk;       /* the first whose primitives are not all drawn */

    uint64_t triangles_drawn;
    bool out_of_memory;
} rg_geometry;

/* The fields above `binners`, and `thread_count`, are the caller's to set. False when memory is short. */
bool rg_geometry_allocate(rg_geometry *geometry, uint32_t most_tiles);
void rg_geometry_release(rg_geometry *geometry);

/* Adds a draw's slice, or the empty one of a clear. False if the part must be drawn first. */
bool rg_geometry_add(rg_geometry *geometry, rg_slice slice);

/* Runs the part's vertex kernels. Returns NULL, or the worker that met the first endless loop. */
const rg_worker *rg_geometry_shade(rg_geometry *geometry);

/* Fills the pass's bins with as many of the part's primitives as fit a budget. Returns the first job that
   has some left for another call, or NULL. */
const rg_job *rg_geometry_bin(rg_geometry *geometry);

void rg_geometry_empty(rg_geometry *geometry);

#endif
