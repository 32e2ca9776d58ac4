#ifndef RG_TIMING_HEAT_MAP_H
#define RG_TIMING_HEAT_MAP_H

#include "raster/frame.h"

/* The fragments shaded at each pixel of the picture. */
typedef struct {
    double mean;
    uint32_t most;
    double covered; /* the share of pixels with any */
} rg_overdraw;

/* Writes a PNG on a fixed scale, so that two maps can be compared: black for no fragment, and then blue,
   teal, yellow, orange, red and white for 1, 2, 4, 8, 16 and 32 or more. */
bool rg_save_heat_map(const rg_frame *frame, const char *path, rg_overdraw *overdraw, rg_error *error);

#endif
