/* Textures laid out for the samplers. */
#ifndef RG_RASTER_TEXTURE_H
#define RG_RASTER_TEXTURE_H

#include "raster/texture_shape.h"
#include "raster/threads.h"

enum {
    RG_BORDER_KINDS = 4,
    /* Unused texels after each row. Without them, a column of a power-of-two texture would crowd into a
       few cache sets. */
    RG_ROW_GAP = 16,
};

/* A coordinate that is meant to lie on a texel boundary can arrive a rounding error short of it. */
#define RG_NEAREST_BIAS 0x1p-22f

/* A texture that is not packed has only `words`: see texture_words.h.

   Bilinear sampling reads footprints: a level with a border of one texel, stored as (height + 1) rows of
   (width + 2) vertical pairs. Entry (x, y) holds texels (x - 1, y - 1) and (x - 1, y), so that one load
   of 16 bytes gives a whole 2x2 footprint, with the wrap mode already applied. */
typedef struct {
    uint32_t level_count;
    uint32_t widths[RG_MAX_LEVELS], heights[RG_MAX_LEVELS];
    uint32_t texel_starts[RG_MAX_LEVELS + 1], footprint_starts[RG_MAX_LEVELS + 1];
    uint32_t *texels;
    uint32_t *footprints[RG_BORDER_KINDS];
    uint32_t *words;     /* what RG_OP_TEXTURE_WORD and RG_OP_TEXTURE_FOUR read, or NULL */
    uint32_t word_count; /* at least 4 */
    rg_texture_desc desc;
} rg_prepared_texture;

/* The layouts that a frame's draws ask of one texture. */
typedef struct {
    bool used, mipmaps;
    bool borders[RG_BORDER_KINDS];
} rg_texture_needs;

/* Mirroring and clamping have the same border. */
static inline uint32_t rg_border_kind(const rg_sampler *sampler)
{
    return (uint32_t)(sampler->wrap_u == RG_WRAP_REPEAT) | (uint32_t)(sampler->wrap_v == RG_WRAP_REPEAT) << 1;
}

static inline bool rg_sampler_needs_detail(const rg_sampler *sampler)
{
    return sampler->mipmap != RG_MIPMAP_NONE || sampler->min_filter != sampler->mag_filter;
}

/* The texels under one texel of the next level, from twice its position on, weighted by area. */
typedef struct {
    uint32_t count, total, weights[3];
} rg_level_box;

static inline rg_level_box rg_level_box_at(uint32_t position, uint32_t larger_size)
{
    uint32_t half = larger_size / 2;
    if (larger_size == 1)
        return (rg_level_box){1, 1, {1}};
    if (larger_size % 2 == 0)
        return (rg_level_box){2, 2, {1, 1}};
    return (rg_level_box){3, larger_size, {half - position, half, position + 1}};
}

void rg_texture_needs_add(rg_texture_needs *needs, const rg_sampler *sampler, bool filtered);

/* NULL when memory is short. */
rg_prepared_texture *rg_texture_prepare(const rg_texture_desc *desc, const rg_texture_needs *needs);
void rg_texture_release(rg_prepared_texture *texture);
size_t rg_texture_bytes_held(const rg_prepared_texture *texture);

/* A snapshot is made in three steps, and the last two can be repeated. Threads may store different texels at
   once. A place is where texels can be written as they are, or NULL if they need to be stored. */
rg_prepared_texture *rg_texture_create(const rg_texture_desc *desc, const rg_texture_needs *needs);
uint32_t *rg_texture_place(const rg_prepared_texture *texture, uint32_t x, uint32_t y);
void rg_texture_store(const rg_prepared_texture *texture, uint32_t x, uint32_t y, const uint32_t *texels,
                      uint32_t count);
void rg_texture_finish(const rg_prepared_texture *texture, rg_threads *pool);

#endif
