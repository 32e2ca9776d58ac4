/* One level of a texture, and the texels that a range of indices reads. */
#ifndef RG_PS2_TEXTURE_H
#define RG_PS2_TEXTURE_H

#include "ps2/layout.h"
#include "ps2/mode.h"

/* Compare as bytes. */
typedef struct {
    rg_gs_buffer buffer;
    rg_gs_wrap wrap[2];
    rg_gs_coloring coloring;
    uint32_t rows; /* that one sample reads: 1 or 2 */
} rg_gs_texture;

rg_gs_texture rg_gs_texture_of(const rg_gs_sampler *sampler, uint32_t level, bool bilinear);

/* Both ends are included. */
typedef struct {
    int32_t first, last;
} rg_gs_range;

static inline bool rg_gs_range_contains(rg_gs_range outer, rg_gs_range inner)
{
    return outer.first <= inner.first && inner.last <= outer.last;
}

static inline uint32_t rg_gs_range_length(rg_gs_range range)
{
    return (uint32_t)(range.last - range.first + 1);
}

static inline uint32_t rg_gs_wrap_index(rg_gs_wrap wrap, int32_t index)
{
    if (wrap.repeats)
        return ((uint32_t)index & wrap.min) | wrap.max;
    return (uint32_t)rg_min(rg_max(index, (int32_t)wrap.min), (int32_t)wrap.max);
}

/* The indices that between them read every texel: a clamp's region, or one period of a repeat. */
rg_gs_range rg_gs_whole_range(rg_gs_wrap wrap);
/* Indices that read the same texels as `range`, and are no more than the whole range. */
rg_gs_range rg_gs_reduce_range(rg_gs_wrap wrap, rg_gs_range range);

/* The box round the texels that two reduced ranges read. */
rg_rect rg_gs_texel_box(const rg_gs_texture *texture, const rg_gs_range indices[2]);

/* Where these columns and rows cross lie the corners of what the ranges read of each block. */
typedef struct {
    uint32_t counts[2];
    uint16_t lines[2][2 * RG_GS_MAX_TEXTURE_SIZE / 8];
} rg_gs_texel_grid;

void rg_gs_texel_grid_init(rg_gs_texel_grid *grid, const rg_gs_texture *texture,
                           const rg_gs_range indices[2]);

#endif
