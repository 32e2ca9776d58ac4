/* Checking the fields of a draw that say where its primitives go, and how many there are. */
#ifndef RG_RASTER_DRAW_GEOMETRY_H
#define RG_RASTER_DRAW_GEOMETRY_H

#include "raster/frame.h"

/* The draw's mesh must be in the frame. */
bool rg_check_draw_geometry(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error);

#endif
