/* The faces of a cube, in the order +x, -x, +y, -y, +z, -z. */
#ifndef RG_RASTER_CUBE_H
#define RG_RASTER_CUBE_H

#include <stdint.h>

/* Which component of a direction, times which sign, runs across a face (s) and down it (t). */
typedef struct {
    uint8_t axis;
    int8_t sign;
} rg_cube_side;

static const rg_cube_side rg_cube_sides[6][2] = {
    {{2, -1}, {1, -1}}, {{2, 1}, {1, -1}}, {{0, 1}, {2, 1}},
    {{0, 1}, {2, -1}},  {{0, 1}, {1, -1}}, {{0, -1}, {1, -1}},
};

typedef struct {
    int32_t x, y;
    uint32_t face;
} rg_cube_texel;

/* The texel of the next face that lies where `outside` does, one step over one edge of its own. */
static inline rg_cube_texel rg_cube_across_edge(rg_cube_texel outside, int32_t size)
{
    /* In half texels from the cube's centre, folded over the edge. */
    int32_t point[3], along[2] = {2 * outside.x + 1 - size, 2 * outside.y + 1 - size};
    rg_cube_texel inside = {0};
    point[outside.face / 2] = outside.face % 2 ? 1 - size : size - 1;
    for (uint32_t i = 0; i < 2; i++) {
        rg_cube_side side = rg_cube_sides[outside.face][i];
        point[side.axis] = along[i] * side.sign;
        if (along[i] > size || along[i] < -size)
            inside.face = 2u * side.axis + (point[side.axis] < 0);
    }
    const rg_cube_side *sides = rg_cube_sides[inside.face];
    inside.x = (point[sides[0].axis] * sides[0].sign + size - 1) / 2;
    inside.y = (point[sides[1].axis] * sides[1].sign + size - 1) / 2;
    return inside;
}

#endif
