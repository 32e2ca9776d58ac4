/* A kernel as a list of primitives on numbered values, for every vector of a group. */
#ifndef RG_RASTER_COMPILE_LISTING_H
#define RG_RASTER_COMPILE_LISTING_H

#include "raster/compile/graph.h"

/* A position counts lines. As a next use, these say that none follows, or that a write does. */
#define RG_NO_USE UINT32_MAX
#define RG_OVERWRITTEN (UINT32_MAX - 1)

/* RG_DO_STORED only starts a value's life, RG_DO_MOVE writes or copies a variable, and RG_DO_LOAD and
   RG_DO_STORE are as in the graph. A loop's `offset` is the position of the jump back. */
typedef struct {
    uint8_t primitive, table;
    uint32_t result, operands[3]; /* 0 is none */
    uint32_t immediate;
    int32_t offset;
    uint32_t next_uses[3], first_use; /* of the operands, and of the result */
} rg_line;

typedef struct {
    rg_location home;    /* in memory; a register means that it has none yet */
    uint32_t start, end; /* a value that a loop uses but does not define lasts until the loop ends */
    uint32_t last_write;
    uint32_t variable; /* the one that it is bound for: itself if it is one */

    /* For the allocator. */
    uint32_t next_use, last_use, next_to_end;
    uint8_t holder, holder_at_loop; /* registers, counted from 1 */
} rg_listed_value;

typedef struct {
    RG_ARRAY(rg_line) lines;
    RG_ARRAY(rg_listed_value) values;
    uint32_t label_count;
} rg_listing;

/* schedule.c: the live nodes in the order to run them, ended by 0. NULL when memory is short. */
rg_ref *rg_schedule(const rg_graph *graph);

/* listing.c: adds the constants that it uses to the graph's. Release the listing whatever the result. */
bool rg_list(rg_graph *graph, const rg_ref *order, rg_listing *listing);
void rg_listing_release(rg_listing *listing);

/* lifetimes.c */
void rg_find_lifetimes(rg_listing *listing);
/* Sets each value's `next_use` to its first from `start` on, if that is not past `end`. */
void rg_rewind_uses(rg_listing *listing, uint32_t start, uint32_t end);

static inline bool rg_returns_to_loop(uint32_t primitive)
{
    return primitive == RG_DO_REPEAT || primitive == RG_DO_NEXT_GROUP;
}

#endif
