/* Low-colour output: draws that recolour what a target already holds, leaving its alpha and depth alone.
   docs/low-colour.md gives the arithmetic. Colours are packed, and their alpha is ignored. */
#ifndef RG_PALETTE_PALETTE_H
#define RG_PALETTE_PALETTE_H

#include "raster/frame.h"

enum { RG_MAX_PALETTE_COLORS = 256 };

typedef struct {
    rg_frame *frame;
    rg_target target;
    rg_origin origin;
    bool has_scissor;
    rg_rect scissor;
    uint32_t
        pattern; /* the side of the Bayer matrix: 1, 2, 4 or 8. A gradient map takes 0 to mix smoothly. */
} rg_recolor;

typedef struct {
    double at; /* never less than that of the stop before */
    uint32_t color;
} rg_gradient_stop;

typedef enum {
    RG_GRADIENT_RED,
    RG_GRADIENT_GREEN,
    RG_GRADIENT_BLUE,
    RG_GRADIENT_ALPHA,
    RG_GRADIENT_LUMINANCE,
} rg_gradient_input;

bool rg_gradient_map(const rg_recolor *recolor, rg_gradient_input input, const rg_gradient_stop *stops,
                     uint32_t stop_count, rg_error *error);
bool rg_dither_to_rgb565(const rg_recolor *recolor, rg_error *error);
bool rg_dither_to_palette(const rg_recolor *recolor, const uint32_t *colors, uint32_t color_count,
                          rg_error *error);

#endif
