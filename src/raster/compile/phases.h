/* A processor that waits for a gather fills up with the work that follows it, and cannot reach the next
   group's indices. So these are worked out for the whole batch first, by a function of their own. */
#ifndef RG_RASTER_COMPILE_PHASES_H
#define RG_RASTER_COMPILE_PHASES_H

#include "raster/compile/graph.h"

/* Moves the work behind the first gathers' indices from `graph` to `earlier`, which has just begun. What
   passes between them gets registers from `*memory_words` on. False if there is none, or it would not pay. */
bool rg_split_off_indices(rg_graph *graph, rg_graph *earlier, uint32_t *memory_words);

#endif
