/* Draws whose vertices are too many to be held at once. */
#ifndef RG_TESTS_RASTER_HEAVY_MESH_H
#define RG_TESTS_RASTER_HEAVY_MESH_H

#include "raster/fixture.h"

typedef enum { NO_INDICES, NEAR_INDICES, SCATTERED_INDICES, INDEX_ORDERS } index_order;

/* Begins a frame of 70x6 pixels and draws a mesh with a corner for each vertex, whose number is a multiple of
   6. Each pixel ends as a hash of the primitives that covered it, in their order. The number of `varyings`
   does not show. */
void draw_heavy_mesh(rg_topology topology, uint32_t vertices, index_order order, uint32_t varyings);

#endif
