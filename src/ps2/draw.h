/* Handing a primitive to the queue, with its windows, target, program and words. */
#ifndef RG_PS2_DRAW_H
#define RG_PS2_DRAW_H

#include "ps2/picture.h"
#include "ps2/shading.h"

/* What the last primitive used, which the next is likely to. Zero it when the mode changes. */
typedef struct {
    rg_gs_shading shading;
    rg_program program;
    rg_buffer buffers[RG_GS_MOST_TAPS];
} rg_gs_last_draw;

typedef struct {
    rg_gs_local *local;
    rg_gs_picture *picture;
    rg_gs_last_draw *last;
    const rg_gs_mode *mode;
} rg_gs_drawing;

/* `taps` has none without a texture. */
bool rg_gs_draw(const rg_gs_drawing *drawing, const rg_gs_primitive *primitive, const rg_gs_taps *taps,
                rg_error *error);

#endif
