/* Threads that wait between passes. */
#ifndef RG_RASTER_THREADS_H
#define RG_RASTER_THREADS_H

#include "raster/error.h"

typedef struct rg_threads rg_threads;

/* The caller's thread counts as the first of `threads`. */
rg_threads *rg_threads_create(uint32_t threads, rg_error *error);
void rg_threads_destroy(rg_threads *pool);

/* Calls `work` on thread 0, and on each other thread that wakes before that call returns; then waits for
   those. So `work` must share out its items by itself, and finish only when none is left. */
void rg_threads_run(rg_threads *pool, void (*work)(void *context, uint32_t thread), void *context);

#endif
