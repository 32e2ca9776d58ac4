/* Threads that wait between passes. */
#ifndef RG_RASTER_POOL_H
#define RG_RASTER_POOL_H

#include "raster/error.h"

typedef struct rg_pool rg_pool;

/* The caller's thread counts as the first of `threads`. */
rg_pool *rg_pool_create(uint32_t threads, rg_error *error);
void rg_pool_destroy(rg_pool *pool);

/* Calls `work` on thread 0, and on each other thread that wakes before that call returns; then waits for
   those. So `work` must share out its items by itself, and finish only when none is left. */
void rg_pool_run(rg_pool *pool, void (*work)(void *context, uint32_t thread), void *context);

#endif
