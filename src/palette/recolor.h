/* What gradient maps and dithering share. */
#ifndef RG_PALETTE_RECOLOR_H
#define RG_PALETTE_RECOLOR_H

#include "palette/palette.h"
#include "raster/shorthand.h"

/* Rec. 709's weights for red, green and blue, in 256ths. */
static const uint32_t rg_luminance_weights[3] = {54, 183, 19};

/* The pixel's entry in the Bayer matrix of side `pattern`, from 0 to pattern^2 - 1. */
rg_value rg_emit_pattern_rank(rg_builder *builder, uint32_t pattern);

/* Ends the program with `color` and draws it over the target. `table` becomes buffer 0.
   Destroys the builder. */
bool rg_recolor_draw(const rg_recolor *recolor, const char *name, rg_builder *builder, rg_value color,
                     const rg_buffer_desc *table, rg_error *error);

#endif
