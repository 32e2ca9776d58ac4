/* Running a few lines of Lua as the `draw` of a 64x48 scene. */
#ifndef RG_TESTS_PS2_SCENES_H
#define RG_TESTS_PS2_SCENES_H

#include "raster/frame.h"
#include "support/support.h"

/* The lines see `setup` and `free` from gs.setup, and these, which each send a packet:
   set(...), upload(dbp, dbw, dpsm, width, height[, x, y]) and box(prim[, u1, v1[, u0]]), a 16x16 sprite.
   The frame lives until the next call. */
const rg_frame *record_lines(const char *lines);
/* A line for each. */
const char *warnings_of_lines(const char *lines);
const char *failure_of_lines(const char *lines);

#endif
