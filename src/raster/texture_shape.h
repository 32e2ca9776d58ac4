/* The sizes that follow from a texture's descriptor. */
#ifndef RG_RASTER_TEXTURE_SHAPE_H
#define RG_RASTER_TEXTURE_SHAPE_H

#include "raster/bits.h"
#include "raster/frame.h"

enum { RG_MAX_LEVELS = 15, RG_CUBE_FACES = 6 };

/* A texture that is read as packed colours. Reads of the others are rewritten, and give floats. */
static inline bool rg_texture_is_packed(const rg_texture_desc *desc)
{
    return desc->format == RG_FORMAT_RGBA8 && desc->kind == RG_TEXTURE_2D;
}

static inline uint32_t rg_level_side(uint32_t side, uint32_t level)
{
    return rg_umax(side >> level, 1);
}

/* A level's layers, slices or faces. */
static inline uint32_t rg_level_layers(const rg_texture_desc *desc, uint32_t level)
{
    if (desc->kind == RG_TEXTURE_CUBE)
        return RG_CUBE_FACES;
    return rg_level_side(desc->layers, desc->kind == RG_TEXTURE_3D ? level : 0);
}

static inline uint64_t rg_level_bytes(const rg_texture_desc *desc, uint32_t level)
{
    return (uint64_t)rg_level_side(desc->width, level) * rg_level_side(desc->height, level) *
           rg_level_layers(desc, level) * rg_format_words(desc->format) * 4;
}

/* How many levels there are down to a single texel. */
static inline uint32_t rg_texture_most_levels(const rg_texture_desc *desc)
{
    uint32_t sides = desc->width | desc->height | (desc->kind == RG_TEXTURE_3D ? desc->layers : 1);
    uint32_t levels = 1;
    while (sides >>= 1)
        levels++;
    return levels;
}

static inline uint32_t rg_texture_levels(const rg_texture_desc *desc)
{
    return desc->level_count ? desc->level_count : rg_texture_most_levels(desc);
}

/* Of all the levels that `texels` holds. */
static inline uint64_t rg_texture_bytes(const rg_texture_desc *desc)
{
    uint64_t bytes = rg_level_bytes(desc, 0);
    for (uint32_t level = 1; level < rg_umin(desc->level_count, RG_MAX_LEVELS); level++)
        bytes += rg_level_bytes(desc, level);
    return bytes;
}

/* Checks all but the texels. */
bool rg_texture_check_shape(const rg_texture_desc *desc, rg_error *error);

/* Whether a read through `type` suits the binding. `reader` names the read, for the message. */
bool rg_texture_suits(const rg_frame *frame, const rg_texture_binding *binding, rg_sampler_type type,
                      const char *reader, rg_error *error);

#endif
