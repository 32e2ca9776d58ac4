/* Frames in which one quantity can be changed alone. */
#ifndef RG_TIMING_GRID_H
#define RG_TIMING_GRID_H

#include "raster/frame.h"

/* Square cells of two Gouraud-shaded, depth-tested triangles, in rows from the top left. When the picture
   is full, they start again in front. */
typedef struct {
    rg_size picture;
    uint32_t side;  /* of a cell, in pixels */
    uint32_t cells; /* a multiple of `draws` */
    uint32_t draws;
} rg_grid;

rg_frame *rg_grid_frame(const rg_grid *grid, rg_error *error);

#endif
