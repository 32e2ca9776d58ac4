/* Assembling a draw's primitives and sorting them into the bins of the tiles that they touch. */
#ifndef RG_RASTER_BINNER_H
#define RG_RASTER_BINNER_H

#include "raster/worker.h"

typedef struct {
    rg_pass pass;
    size_t word_count, word_capacity;
    size_t entry_count; /* in all bins */
    bool out_of_memory;
} rg_binner;

/* Past these sizes a pass is drawn in parts, so that its memory stays bounded. */
enum { RG_PASS_ENTRIES = 1 << 21, RG_PASS_WORDS = 1 << 22 };

/* Returns the offset of `count` new words; the words may move. Sets `out_of_memory` on failure. */
uint32_t rg_binner_add_words(rg_binner *binner, size_t count);

/* Bins primitives until the bins are full or memory is short; true once it has binned the last. */
bool rg_bin_primitives(rg_binner *binner, const rg_pipeline_functions *pipeline, rg_assembly *assembly);
void rg_bin_clear(rg_binner *binner, const rg_job *job);
void rg_binner_empty_bins(rg_binner *binner);

#endif
