#include "raster/texture.h"

#include "raster/texture_words.h"

#include <stdatomic.h>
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
    uint32_t level = 0;
    do {
        uint32_t width = texture->widths[level] = rg_level_side(desc->width, level);
        uint32_t height = texture->heights[level] = rg_level_side(desc->height, level);
        texture->texel_starts[level + 1] = texture->texel_starts[level] + (width + RG_ROW_GAP) * height;
        texture->footprint_starts[level + 1] = texture->footprint_starts[level] + (width + 2) * (height + 1);
    } while (++level < texture->level_count);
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

static void reduce_row(const rg_prepared_texture *texture, uint32_t level, uint32_t y)
{
    const uint32_t *larger = texture->texels + texture->texel_starts[level - 1];
    uint32_t *texel =
        texture->texels + texture->texel_starts[level] + (size_t)y * (texture->widths[level] + RG_ROW_GAP);
    uint32_t width = texture->widths[level - 1], height = texture->heights[level - 1];
    uint32_t pitch = width + RG_ROW_GAP;
    bool even = width % 2 == 0 && height % 2 == 0;
    for (uint32_t x = 0, count = texture->widths[level]; x < count; x++) {
        const uint32_t *first = larger + 2 * ((size_t)y * pitch + x);
        texel[x] =
            even ? average_of_four(first, pitch)
                 : weighted_average(first, pitch, rg_level_box_at(x, width), rg_level_box_at(y, height));
    }
}

static void build_footprints(const rg_prepared_texture *texture, uint32_t level, uint32_t kind, size_t y)
{
    const uint32_t *texels = texture->texels + texture->texel_starts[level];
    size_t width = texture->widths[level], height = texture->heights[level];
    size_t before_x = kind & 1 ? width - 1 : 0, before_y = kind & 2 ? height - 1 : 0;
    size_t after_x = width - 1 - before_x, after_y = height - 1 - before_y;
    uint32_t *pair = texture->footprints[kind] + 2 * (texture->footprint_starts[level] + y * (width + 2));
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

static void build_all_footprints(const rg_prepared_texture *texture, uint32_t level, uint32_t y)
{
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++)
        if (texture->footprints[kind])
            build_footprints(texture, level, kind, y);
}

typedef struct {
    const rg_prepared_texture *texture;
    void (*build)(const rg_prepared_texture *texture, uint32_t level, uint32_t y);
    uint32_t level, rows;
    _Atomic uint32_t next;
} row_work;

enum { ROWS_AT_ONCE = 16, TEXELS_WORTH_SHARING = 1 << 14 };

static void build_rows(void *context, uint32_t thread)
{
    row_work *work = context;
    (void)thread;
    for (uint32_t first; (first = atomic_fetch_add(&work->next, ROWS_AT_ONCE)) < work->rows;)
        for (uint32_t y = first; y < rg_umin(first + ROWS_AT_ONCE, work->rows); y++)
            work->build(work->texture, work->level, y);
}

static void share_rows(row_work *work, rg_threads *pool)
{
    if (pool && work->rows * work->texture->widths[work->level] >= TEXELS_WORTH_SHARING)
        rg_threads_run(pool, build_rows, work);
    else
        build_rows(work, 0);
}

void rg_texture_finish(const rg_prepared_texture *texture, rg_threads *pool)
{
    bool has_footprints = false;
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++)
        has_footprints |= texture->footprints[kind] != NULL;
    if (texture->words)
        rg_texture_words_repeat_edges(texture);
    for (uint32_t level = 0; level < texture->level_count; level++) {
        uint32_t rows = texture->heights[level];
        if (level > 0 && !texture->desc.level_count)
            share_rows(&(row_work){texture, texture->words ? rg_texture_words_reduce_row : reduce_row, level,
                                   rows, 0},
                       pool);
        if (has_footprints)
            share_rows(&(row_work){texture, build_all_footprints, level, rows + 1, 0}, pool);
    }
}

static bool allocate_packed(rg_prepared_texture *texture, const rg_texture_desc *desc,
                            const rg_texture_needs *needs)
{
    lay_out_levels(texture, desc, needs->mipmaps);
    uint32_t levels = texture->level_count;
    texture->texels = calloc(texture->texel_starts[levels], sizeof(uint32_t));
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++)
        if (needs->borders[kind] &&
            !(texture->footprints[kind] = malloc(2 * sizeof(uint32_t) * texture->footprint_starts[levels])))
            return false;
    return texture->texels != NULL;
}

rg_prepared_texture *rg_texture_create(const rg_texture_desc *desc, const rg_texture_needs *needs)
{
    rg_prepared_texture *texture = calloc(1, sizeof *texture);
    if (texture && (rg_texture_is_packed(desc) ? allocate_packed(texture, desc, needs)
                                               : rg_texture_words_allocate(texture, desc, needs->mipmaps)))
        return texture;
    rg_texture_release(texture);
    return NULL;
}

static void fill_packed(const rg_prepared_texture *texture)
{
    const uint8_t *texels = texture->desc.texels;
    for (uint32_t level = 0; level < (texture->desc.level_count ? texture->level_count : 1); level++)
        for (size_t y = 0, width = texture->widths[level]; y < texture->heights[level];
             y++, texels += width * 4)
            memcpy(texture->texels + texture->texel_starts[level] + y * (width + RG_ROW_GAP), texels,
                   width * 4);
    rg_texture_finish(texture, NULL);
}

rg_prepared_texture *rg_texture_prepare(const rg_texture_desc *desc, const rg_texture_needs *needs)
{
    rg_prepared_texture *texture = rg_texture_create(desc, needs);
    if (texture)
        (texture->words ? rg_texture_words_fill : fill_packed)(texture);
    return texture;
}

uint32_t *rg_texture_place(const rg_prepared_texture *texture, uint32_t x, uint32_t y)
{
    if (!texture->words)
        return texture->texels + (size_t)y * (texture->widths[0] + RG_ROW_GAP) + x;
    return texture->desc.format == RG_FORMAT_SRGB8 ? NULL : rg_texture_words_place(texture, x, y);
}

void rg_texture_store(const rg_prepared_texture *texture, uint32_t x, uint32_t y, const uint32_t *texels,
                      uint32_t count)
{
    if (texture->words)
        rg_texture_words_convert(texture->desc.format, texels, count, rg_texture_words_place(texture, x, y));
    else
        memcpy(rg_texture_place(texture, x, y), texels, count * sizeof *texels);
}

size_t rg_texture_bytes_held(const rg_prepared_texture *texture)
{
    size_t words = texture->words ? texture->word_count : texture->texel_starts[texture->level_count];
    for (uint32_t kind = 0; kind < RG_BORDER_KINDS; kind++)
        words += texture->footprints[kind] ? 2 * (size_t)texture->footprint_starts[texture->level_count] : 0;
    return words * sizeof(uint32_t);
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
