/* Cutting a triangle or line to the near and far planes, the guard band and its clip distances, in
 * homogeneous coordinates. */
#ifndef RG_RASTER_CLIP_H
#define RG_RASTER_CLIP_H

#include "raster/pass.h"

/* Each plane adds at most one corner to the triangle. */
enum { RG_FIXED_PLANES = 6, RG_MOST_PIECES = 1 + RG_FIXED_PLANES + RG_MAX_CLIP_DISTANCES };

typedef struct {
    float position[RG_POSITION_WORDS + RG_MAX_CLIP_DISTANCES]; /* in clip space; then the distances */
    const rg_vertex *projected;
} rg_clip_vertex;

/* The vertices are as in an rg_entry. Fills in all of each piece but each corner's `vertex`, and returns
   their number. */
uint32_t rg_clip(const rg_job *job, const rg_clip_vertex triangle[3], rg_piece pieces[RG_MOST_PIECES]);

#endif
