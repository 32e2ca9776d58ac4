/* The corners of a flat polygon, with a tree of boxes that finds those in a region without visiting all. */
#ifndef RG_MODEL_OUTLINE_H
#define RG_MODEL_OUTLINE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
    uint32_t before, after; /* among the corners that are left */
    bool is_cut;
} rg_corner;

typedef struct {
    float low[2], high[2];
} rg_outline_box;

typedef struct {
    rg_corner *corners;
    rg_outline_box *boxes; /* box n holds boxes 2n and 2n + 1, and box 1 holds all */
    uint32_t count, leaf_count;
    uint64_t steps; /* of work in searches, for rg_import_spend */
} rg_outline;

/* The points p, counted from a search's origin, with dot(normal, p) + dot(slack, |p|) + offset >= 0. */
typedef struct {
    double normal[2], slack[2], offset;
} rg_half_plane;

/* Set `origin` and as many `bounds` as are needed, and leave the rest zero. */
typedef struct {
    const rg_corner *origin;
    rg_half_plane bounds[4];
    uint32_t box, next, end;
} rg_outline_search;

/* Free the outline whatever the result. */
bool rg_outline_create(uint32_t count, rg_outline *outline);
void rg_outline_free(rg_outline *outline);
/* Call it when the corners have their places. */
void rg_outline_measure(rg_outline *outline);
/* Gives each corner whose side to the next may reach into the bounds, with some others, and then NULL. */
const rg_corner *rg_outline_next(rg_outline *outline, rg_outline_search *search);

#endif
