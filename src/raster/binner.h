/* Assembling a chunk's primitives and listing them by the tiles that they touch. */
#ifndef RG_RASTER_BINNER_H
#define RG_RASTER_BINNER_H

#include "raster/worker.h"

typedef struct {
    uint32_t tile, entry;
    uint32_t rank; /* its place among those of its tile */
} rg_listing;

/* One thread's memory for sorting by tile. */
typedef struct {
    uint32_t *counts; /* for each tile; all zero between calls */
    RG_ARRAY(rg_listing) listings;
} rg_binner;

/* Bins more of the chunk: to its end, or until it has grown by about a megabyte. */
void rg_bin_chunk(rg_binner *binner, const rg_pipeline_functions *pipeline, const rg_pass *pass,
                  rg_chunk *chunk);

#endif
