/* Setting up a primitive: where it lies, and how its values vary over the screen. */
#ifndef RG_PS2_PRIMITIVE_H
#define RG_PS2_PRIMITIVE_H

#include "ps2/texture.h"

/* The registers at a vertex kick; `xyz` has XYZ2's layout. */
typedef struct {
    uint64_t xyz, rgbaq, st, uv;
    uint32_t fog;
} rg_gs_vertex;

/* As RG_OP_PLANE reads it. */
typedef struct {
    uint64_t c, dx, dy;
} rg_gs_plane;

enum { RG_GS_PLANE_WORDS = sizeof(rg_gs_plane) / sizeof(uint32_t) };

typedef enum { RG_GS_BOX, RG_GS_TRIANGLE, RG_GS_LINE } rg_gs_shape;

/* Positions are in sixteenths of a pixel. */
typedef struct {
    rg_gs_shape shape;
    rg_rect box;           /* the pixels that it may cover within the scissor; never empty */
    int32_t outline[4][2]; /* a box's two corners, a triangle's three, or a strip of four round a line */
    rg_gs_plane off_line;  /* 0 at the pixels of a line */

    int32_t x[3], y[3]; /* where the values are given */
    uint32_t z[3], color[3], fog[3];

    /* Without perspective the planes give u and v in sixteenths. With it they give S, T and Q; then
       u = S / Q times `scale[0]`, and |Q| is its plane times `scale[2]`. */
    bool perspective;
    rg_gs_plane texture[3];
    float scale[3];
    rg_gs_range sixteenths[2]; /* that u and v may reach */
    int32_t stray;             /* and how far beyond them a quotient's rounding may go; -1 for any distance */
    float least_q, most_q;     /* without their sign */
} rg_gs_primitive;

/* The ends of a line can lie beyond its vertices, where values are clamped, and are then set up apart. */
enum { RG_GS_MOST_PARTS = 3 };

/* Takes as many vertices as the type in PRIM needs. Sets `*count` to the number of parts, which may be 0. */
bool rg_gs_primitive_set_up(rg_gs_primitive parts[RG_GS_MOST_PARTS], uint32_t *count,
                            const rg_gs_vertex *vertices, const rg_gs_state *state, const rg_gs_mode *mode,
                            rg_error *error);

/* The plane through a value at each of its three places, rounded down at each pixel. */
rg_gs_plane rg_gs_primitive_plane(const rg_gs_primitive *primitive, const uint32_t values[3]);

#endif
