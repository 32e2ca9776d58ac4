/* Cutting a triangle to the near and far planes and the guard band, in homogeneous coordinates. */
#ifndef RG_RASTER_CLIP_H
#define RG_RASTER_CLIP_H

#include "raster/pass.h"

/* Each of the six planes adds at most one corner to the triangle. */
enum { RG_MOST_PIECES = 7 };

typedef struct {
    float position[4]; /* in clip space */
    const rg_vertex *projected;
} rg_clip_vertex;

/* Fills in all of each piece but each corner's `vertex`, and returns their number. */
uint32_t rg_clip_triangle(const rg_clip_vertex triangle[3], rg_viewport viewport,
                          rg_piece pieces[RG_MOST_PIECES]);

#endif
