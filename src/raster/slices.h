/* Cutting draws into slices whose vertices fit a budget. */
#ifndef RG_RASTER_SLICES_H
#define RG_RASTER_SLICES_H

#include "raster/pass.h"

/* The words of vertices past which a pass is drawn in parts. A mesh of up to twice as many stays whole. */
enum { RG_PART_WORDS = 1 << 22 };

/* Fills in how a draw's vertices are laid out and placed, once its kernels are known. */
void rg_prepare_slicing(rg_job *job, rg_size target);

/* An empty slice, before the first of `job`. */
static inline rg_slice rg_slice_start(const rg_job *job)
{
    return (rg_slice){.job = job};
}

/* Makes `slice` the one that follows it, with its offsets yet to be set. False if it was the draw's last. */
bool rg_slice_advance(rg_slice *slice);

/* Gives the slice's vertices the words from `first` on, and returns the first word after them. */
size_t rg_slice_place(rg_slice *slice, size_t first);

#endif
