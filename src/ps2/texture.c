#include "ps2/texture.h"

rg_gs_texture rg_gs_texture_of(const rg_gs_sampler *sampler, uint32_t level, bool bilinear)
{
    rg_gs_texture texture = {sampler->levels[level], .coloring = sampler->coloring, .rows = 1u + bilinear};
    for (int axis = 0; axis < 2; axis++) {
        rg_gs_wrap wrap = sampler->wrap[axis];
        texture.wrap[axis] = (rg_gs_wrap){wrap.repeats, wrap.min >> level, wrap.max >> level};
    }
    return texture;
}

rg_gs_range rg_gs_whole_range(rg_gs_wrap wrap)
{
    if (!wrap.repeats)
        return (rg_gs_range){(int32_t)wrap.min, (int32_t)wrap.max};
    uint32_t period = 1;
    while (period <= wrap.min)
        period *= 2;
    return (rg_gs_range){0, (int32_t)period - 1};
}

rg_gs_range rg_gs_reduce_range(rg_gs_wrap wrap, rg_gs_range range)
{
    if (!wrap.repeats)
        return (rg_gs_range){(int32_t)rg_gs_wrap_index(wrap, range.first),
                             (int32_t)rg_gs_wrap_index(wrap, range.last)};
    rg_gs_range whole = rg_gs_whole_range(wrap);
    return rg_gs_range_length(range) < rg_gs_range_length(whole) ? range : whole;
}

rg_rect rg_gs_texel_box(const rg_gs_texture *texture, const rg_gs_range indices[2])
{
    int32_t least[2] = {INT32_MAX, INT32_MAX}, most[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t i = indices[axis].first; i <= indices[axis].last; i++) {
            int32_t line = (int32_t)rg_gs_wrap_index(texture->wrap[axis], i);
            least[axis] = rg_min(least[axis], line);
            most[axis] = rg_max(most[axis], line);
        }
    }
    return rg_rect_between(least[0], least[1], most[0] + 1, most[1] + 1);
}

void rg_gs_texel_grid_init(rg_gs_texel_grid *grid, const rg_gs_texture *texture, const rg_gs_range indices[2])
{
    const uint32_t *block_log2 = rg_gs_format_of(texture->buffer.format)->layout->block_log2;
    for (int axis = 0; axis < 2; axis++) {
        uint16_t *lines = grid->lines[axis];
        uint16_t ends[RG_GS_MAX_TEXTURE_SIZE / 8] = {0}; /* of each block's pair of lines */
        grid->counts[axis] = 0;
        for (int32_t i = indices[axis].first; i <= indices[axis].last; i++) {
            uint16_t line = (uint16_t)rg_gs_wrap_index(texture->wrap[axis], i);
            uint16_t *end = &ends[line >> block_log2[axis]];
            if (!*end) {
                lines[grid->counts[axis]] = line;
                *end = (uint16_t)(grid->counts[axis] += 2);
            }
            lines[*end - 1] = line;
        }
    }
}
