#include "raster/texture.h"

#include "raster/texture_words.h"

#include <stdlib.h>

void rg_texture_needs_add(rg_texture_needs *needs, const rg_sampler *sampler, bool filtered)
{
    needs->used = true;
    needs->mipmaps |= sampler->mipmap != RG_MIPMAP_NONE;
    if (filtered && (sampler->min_filter == RG_FILTER_LINEAR || sampler->mag_filter == RG_FILTER_LINEAR))
        needs->borders[rg_border_kind(sampler)] = true;
}

static void lay_out_levels(rg_prepared_texture *texture, const rg_texture_desc *desc, bool mipmaps)
{
    texture->desc = *desc;
    texture->level_count = mipmaps ? rg_texture_levels(desc) : 1;
    for (uint32_t level = 0; level < texture->level_count; level++) {
        uint32_t width = texture->widths[level] = rg_level_side(desc->width, level);
        uint32_t height = texture->heights[level] = rg_level_side(desc->height, level);
        texture->texel_starts[level + 1] = texture->texel_starts[level] + (width + RG_ROW_GAP) * height;
        texture->footprint_starts[level + 1] = texture->footprint_starts[level] + (width + 2) * (height + 1);
    }
}

static uint32_t weighted_average(const uint32_t *first, uint32_t pitch, rg_level_box across,
                                 rg_level_box down)
{
    uint64_t total = (uint64_t)across.total * down.total;
    uint64_t sums[4] = {total / 2, total / 2, total / 2, total / 2};
    for (uint32_t y = 0; y < down.count; y++)
        for (uint32_t x = 0; x < across.count; x++)
            for (uint32_t channel = 0; channel < 4; channel++)
                sums[channel] += (uint64_t)(across.weights[x] * down.weights[y]) *
                                 (first[y * pitch + x] >> 8 * channel & 255);
    uint32_t color = 0;
    for (uint32_t channel = 0; channel < 4; channel++)
        color |= (uint32_t)(sums[channel] / total) << 8 * channel;
    return color;
}

static uint32_t average_of_four(const uint32_t *first, uint32_t pitch)
{
    const uint32_t bytes = 0x00ff00ff;
    uint32_t a = first[0], b = first[1], c = first[pitch], d = first[pitch + 1];
    uint32_t even = (a & bytes) + (b & bytes) + (c & bytes) + (d & bytes) + 0x00020002;
    uint32_t odd = (a >> 8 & bytes) + (b >> 8 & bytes) + (c >> 8 & bytes) + (d >> 8 & bytes) + 0x00020002;
    return (even >> 2 & bytes) | (odd >> 2 & bytes) << 8;
}

static void build_level(rg_prepared_texture *texture, uint32_t level)
{
    const uint32_t *larger = texture->texels + texture->texel_starts[level - 1];
    uint32_t *texel = texture->texels + texture->texel_starts[level];
    uint32_t width = texture->widths[level - 1], height = texture->heights[level - 1];
    uint32_t pitch = width + RG_ROW_GAP;
    bool even = width % 2 == 0 && height % 2 == 0;
    for (uint32_t y = 0; y < texture->heights[level]; y++, texel += RG_ROW_GAP) {
        for (uint32_t x = 0; x < texture->widths[level]; x++) {
            const uint32_t *first = larger + 2 * ((size_t)y * pitch + x);
            *texel++ =
                even ? average_of_four(first, pitch)
                     : weighted_average(first, pitch, rg_level_box_at(x, width), rg_level_box_at(y, height));
        }
    }
}

static void build_footprints(const rg_prepared_texture *texture, uint32_t level, uint32_t kind,
                             uint32_t *pair)
{
    const uint32_t *texels = texture->texels + texture->texel_starts[level];
    size_t width = texture->widths[level], height = texture->heights[level];
    size_t before_x = kind & 1 ? width - 1 : 0, before_y = kind & 2 ? height - 1 : 0;
    size_t after_x = width - 1 - before_x, after_y = height - 1 - before_y;
    for (size_t y = 0; y <= height; y++, pair += 2 * (width + 2)) {
        const uint32_t *upper = texels + (width + RG_ROW_GAP) * (y == 0 ? before_y : y - 1);
        const uint32_t *lower = texels + (width + RG_ROW_GAP) * (y == height ? after_y : y);
        pair[0] = upper[before_x];
        pair[1] = lower[before_x];
        for (size_t x = 0; x < width; x++) {
            pair[2 * x + 2] = upper[x];
            pair[2 * x + 3] = lower[x];
        }
        pair[2 * width + 2] = upper[after_x];
        pair[2 * width + 3] = lower[after_x];
    }
}

static bool build_layouts(rg_prepared_texture *texture, const rg_texture_desc *desc,
                          const rg_texture_needs *needs)
{
    lay_out_levels(texture, desc, needs->mipmaps);
    const uint8_t *texels = desc->texels;
    uint32_t levels = texture->level_count;
    texture->texels = calloc(texture->texel_starts[levels], sizeof(uint32_t));
    if (!texture->texels)
        return false;
    uint32_t given = texture->desc.level_count ? levels : 1;
    for (uint32_t level = 0; level < given; level++)
        for (size_t y = 0, width = texture->widths[level]; y < texture->heights[level];
             y++, texels += width * 4)
            memcpy(texture->texels + texture->texel_starts[level] + y * (width + RG_ROW_GAP), texels,
                   width * 4);
    for (uint32_t level = given; level < levels; level++)
        build_level(texture, level);
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++) {
        if (!needs->borders[kind])
            continue;
        uint32_t *pairs = texture->footprints[kind] =
            malloc(2 * sizeof *pairs * texture->footprint_starts[levels]);
        if (!pairs)
            return false;
        for (uint32_t level = 0; level < levels; level++)
            build_footprints(texture, level, kind, pairs + 2 * (size_t)texture->footprint_starts[level]);
    }
    return true;
}

rg_prepared_texture *rg_texture_prepare(const rg_texture_desc *desc, const rg_texture_needs *needs)
{
    rg_prepared_texture *texture = calloc(1, sizeof *texture);
    if (!texture)
        return NULL;
    if (rg_texture_is_packed(desc) ? build_layouts(texture, desc, needs)
                                   : rg_texture_words_prepare(texture, desc, needs->mipmaps))
        return texture;
    rg_texture_release(texture);
    return NULL;
}

void rg_texture_release(rg_prepared_texture *texture)
{
    if (!texture)
        return;
    free(texture->texels);
    free(texture->words);
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++)
        free(texture->footprints[kind]);
    free(texture);
}
