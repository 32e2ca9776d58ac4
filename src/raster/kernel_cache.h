/* A renderer's kernels: one for each pair of a program and a state that its draws use. */
#ifndef RG_RASTER_KERNEL_CACHE_H
#define RG_RASTER_KERNEL_CACHE_H

#include "raster/array.h"
#include "raster/kernel.h"
#include "raster/specialise.h"

typedef struct {
    uint32_t program; /* a built-in variant, or RG_BUILTIN_VARIANTS + the index of one of the frame's */
    rg_kernel_state state;
    rg_kernel *kernel;
    uint32_t next_in_bucket; /* counted from 1 */
} rg_cached_kernel;

/* Start from zero, with the first three fields set. */
typedef struct {
    const rg_frame *frame;
    uint32_t lanes;
    bool tracing;
    RG_ARRAY(rg_cached_kernel) kernels;
    uint32_t *buckets;
    uint32_t bucket_count;
    uint64_t specialised_instructions;
} rg_kernel_cache;

/* The kernel that runs `stage` of a draw, or NULL. */
const rg_kernel *rg_kernel_cache_get(rg_kernel_cache *cache, const rg_command *command, rg_stage stage,
                                     rg_error *error);
void rg_kernel_cache_release(rg_kernel_cache *cache);

#endif
