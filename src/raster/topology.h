/* How each topology makes primitives from a mesh's corners: its indices, or else its vertices in order. */
#ifndef RG_RASTER_TOPOLOGY_H
#define RG_RASTER_TOPOLOGY_H

#include "raster/frame.h"

typedef enum { RG_TRIANGLE, RG_RECTANGLE, RG_LINE, RG_POINT } rg_primitive_kind;

static inline const char *rg_primitive_name(rg_primitive_kind kind)
{
    static const char *const names[] = {"triangle", "rectangle", "line", "point"};
    return names[kind];
}

typedef struct {
    rg_primitive_kind kind;
    uint8_t corners; /* of one primitive */
    uint8_t step;    /* corners from one primitive's first to the next one's */
    bool returns;    /* later primitives use corner 0 again */
} rg_topology_shape;

static inline rg_topology_shape rg_shape_of(rg_topology topology)
{
    static const rg_topology_shape shapes[] = {
        [RG_TOPOLOGY_TRIANGLES] = {RG_TRIANGLE, 3, 3, false},
        [RG_TOPOLOGY_STRIP] = {RG_TRIANGLE, 3, 1, false},
        [RG_TOPOLOGY_FAN] = {RG_TRIANGLE, 3, 1, true},
        [RG_TOPOLOGY_RECTANGLES] = {RG_RECTANGLE, 2, 2, false},
        [RG_TOPOLOGY_POINTS] = {RG_POINT, 1, 1, false},
        [RG_TOPOLOGY_LINES] = {RG_LINE, 2, 2, false},
        [RG_TOPOLOGY_LINE_STRIP] = {RG_LINE, 2, 1, false},
        [RG_TOPOLOGY_LINE_LOOP] = {RG_LINE, 2, 1, true},
    };
    return shapes[(size_t)topology < sizeof shapes / sizeof *shapes ? topology : RG_TOPOLOGY_TRIANGLES];
}

/* What a primitive counts as in the statistics. */
static inline uint32_t rg_triangles_in(rg_primitive_kind kind)
{
    return kind == RG_RECTANGLE ? 2 : 1;
}

static inline uint32_t rg_mesh_corner_count(const rg_mesh_desc *mesh)
{
    return mesh->indices ? mesh->index_count : mesh->vertex_count;
}

#endif
