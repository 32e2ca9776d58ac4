/* Seeded points, lines, instances, viewports, clip distances and depth bias. */
#ifndef RG_TESTS_GEOMETRY_H
#define RG_TESTS_GEOMETRY_H

#include "random/dice.h"
#include "raster/frame.h"

/* Adds some of them to a draw whose mesh came from random_mesh, and may replace its mesh and programs. */
void random_geometry(dice *d, rg_size size, rg_frame *frame, rg_draw_desc *draw, rg_error *error);

#endif
