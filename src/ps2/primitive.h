/* Setting up a triangle or sprite: where it lies, and how its values vary over the screen. */
#ifndef RG_PS2_PRIMITIVE_H
#define RG_PS2_PRIMITIVE_H

#include "ps2/state.h"

/* The registers at a vertex kick; `xyz` has XYZ2's layout. */
typedef struct {
    uint64_t xyz, rgbaq, st, uv;
} rg_gs_vertex;

/* As RG_OP_PLANE reads it. */
typedef struct {
    uint64_t c, dx, dy;
} rg_gs_plane;

enum { RG_GS_PLANE_WORDS = sizeof(rg_gs_plane) / sizeof(uint32_t) };

/* Both ends are included. */
typedef struct {
    int32_t first, last;
} rg_gs_range;

typedef struct {
    int32_t x[3], y[3]; /* in sixteenths; a sprite is the box from the first to the last */
    rg_rect box;        /* the pixels that it may cover within the scissor; empty if none */
    uint32_t z[3], color[3];

    /* Without perspective the planes give u and v in sixteenths. With it they give S, T and Q, and
       u = S / Q times `scale`. Bilinear filtering's half texel is off the former only. */
    bool perspective;
    rg_gs_plane texture[3];
    float scale[2];
    rg_gs_range texels[2]; /* the indices that it may read, before wrapping */

    rg_origin origin;
} rg_gs_primitive;

/* Takes two vertices for a sprite, otherwise three. */
bool rg_gs_primitive_set_up(rg_gs_primitive *primitive, const rg_gs_vertex *vertices,
                            const rg_gs_state *state, const rg_gs_mode *mode, rg_error *error);

/* The plane through a value at each corner, rounded down at each pixel. */
rg_gs_plane rg_gs_primitive_plane(const rg_gs_primitive *primitive, const uint32_t values[3]);

#endif
