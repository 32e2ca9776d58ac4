/* Lane programs for where a direction meets a cube, and for the level of detail. */
#ifndef RG_RASTER_TEXTURE_DETAIL_H
#define RG_RASTER_TEXTURE_DETAIL_H

#include "raster/program.h"

/* Fills `on_face` with s and t, from 0 to 1, and the face as an integer. */
void rg_emit_cube_face(rg_builder *b, const rg_value direction[3], rg_value on_face[3]);

/* A read's coordinates, and how they change to the next pixel across and down. */
typedef struct {
    rg_sampler_type type;
    rg_value at[3], steps[2][3];
    rg_value (*side)(const void *context, uint32_t axis); /* emits one of level 0, as a float */
    const void *context;
} rg_footprint;

/* How many of a type's coordinates have steps. */
static inline uint32_t rg_stepped_axes(rg_sampler_type type)
{
    return type == RG_SAMPLER_3D || type == RG_SAMPLER_CUBE ? 3 : 2;
}

/* log2 of the longer step in texels. */
rg_value rg_emit_detail(rg_builder *b, const rg_footprint *footprint);

#endif
