#include "raster/texture_words.h"

#include "raster/cube.h"
#include "raster/float_mode.h"
#include "raster/texel_values.h"

#include <stdlib.h>

/* One level. Coordinates from -1 to the size reach its border. */
typedef struct {
    uint32_t *first;
    int32_t width, height;
    uint32_t layers, texel_words;
    rg_pixel_format format;
} level_view;

static level_view view_of(const rg_prepared_texture *texture, uint32_t level)
{
    return (level_view){texture->words + texture->texel_starts[level],
                        (int32_t)texture->widths[level],
                        (int32_t)texture->heights[level],
                        rg_level_layers(&texture->desc, level),
                        rg_stored_words(texture->desc.format),
                        texture->desc.format};
}

static uint32_t *texel_at(const level_view *level, int32_t x, int32_t y, uint32_t layer)
{
    int64_t row = (int64_t)layer * (level->height + 2) + y + 1;
    return level->first + (row * (level->width + 2) + x + 1) * level->texel_words;
}

static void copy_texels(const level_view *level, uint32_t *to, const void *from, int32_t count)
{
    memcpy(to, from, (size_t)count * level->texel_words * sizeof *to);
}

/* 2^21 steps span the power of two at or above the side. That is fine enough to pass for exact, and coarse
   enough that a coordinate meant for a texel's centre lands on it. */
static uint32_t fraction_bits(uint32_t side)
{
    return (uint32_t)__builtin_clz(2 * side - 1) - 10;
}

bool rg_texture_words_allocate(rg_prepared_texture *texture, const rg_texture_desc *desc, bool mipmaps)
{
    texture->desc = *desc;
    texture->level_count = mipmaps ? rg_texture_levels(desc) : 1;
    /* The limits on sides and bytes keep this below 2^32. */
    uint32_t end = RG_HEADER_WORDS;
    for (uint32_t level = 0; level < texture->level_count; level++) {
        uint32_t width = texture->widths[level] = rg_level_side(desc->width, level);
        uint32_t height = texture->heights[level] = rg_level_side(desc->height, level);
        texture->texel_starts[level] = end;
        end += (width + 2) * (height + 2) * rg_level_layers(desc, level) * rg_stored_words(desc->format);
    }
    texture->word_count = end + 3; /* four words are read from the last texel too */
    uint32_t *words = texture->words = malloc(texture->word_count * sizeof *words);
    if (!words)
        return false;
    memset(words, 0, RG_HEADER_WORDS * sizeof *words);
    memset(words + end, 0, 3 * sizeof *words);
    const uint32_t sides[3] = {desc->width, desc->height, rg_level_layers(desc, 0)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        words[RG_WORD_SIDES + axis] = sides[axis];
        words[RG_WORD_FRACTION_BITS + axis] = fraction_bits(sides[axis]);
    }
    words[RG_WORD_LAST_LEVEL] = texture->level_count - 1;
    memcpy(words + RG_WORD_LEVEL_STARTS, texture->texel_starts, texture->level_count * sizeof *words);
    return true;
}

static void repeat_edges(const level_view *level, int32_t y, uint32_t layer)
{
    uint32_t *row = texel_at(level, -1, y, layer);
    copy_texels(level, row, texel_at(level, 0, y, layer), 1);
    copy_texels(level, texel_at(level, level->width, y, layer), texel_at(level, level->width - 1, y, layer),
                1);
    if (y == 0)
        copy_texels(level, texel_at(level, -1, -1, layer), row, level->width + 2);
    if (y == level->height - 1)
        copy_texels(level, texel_at(level, -1, y + 1, layer), row, level->width + 2);
}

void rg_texture_words_convert(rg_pixel_format format, const void *texels, uint32_t count, uint32_t *to)
{
    if (format != RG_FORMAT_SRGB8) {
        memcpy(to, texels, (size_t)count * rg_format_words(format) * sizeof *to);
        return;
    }
    for (const uint8_t *bytes = texels; count--; bytes += 4) {
        *to++ = rg_decoded_srgb[bytes[0]] | (uint32_t)rg_decoded_srgb[bytes[1]] << 16;
        *to++ = rg_decoded_srgb[bytes[2]] | bytes[3] * (RG_DECODED_SRGB_ONE / 255u) << 16;
    }
}

static void set_row(const level_view *level, int32_t y, uint32_t layer, const uint8_t *texels)
{
    rg_texture_words_convert(level->format, texels, (uint32_t)level->width, texel_at(level, 0, y, layer));
    repeat_edges(level, y, layer);
}

uint32_t *rg_texture_words_place(const rg_prepared_texture *texture, uint32_t x, uint32_t y)
{
    level_view level = view_of(texture, 0);
    return texel_at(&level, (int32_t)x, (int32_t)y, 0);
}

void rg_texture_words_repeat_edges(const rg_prepared_texture *texture)
{
    level_view level = view_of(texture, 0);
    for (int32_t y = 0; y < level.height; y++)
        repeat_edges(&level, y, 0);
}

static void add_texel(const level_view *level, const uint32_t *texel, double weight, double sums[4])
{
    double channels[4];
    rg_texel_load(level->format, texel, channels);
    for (uint32_t i = 0; i < 4; i++)
        sums[i] += weight * channels[i];
}

static void store_mean(const level_view *level, double sums[4], double total, uint32_t *texel)
{
    for (uint32_t i = 0; i < 4; i++)
        sums[i] /= total;
    rg_texel_store(level->format, sums, texel);
}

/* `deep` says which of the larger level's layers lie under `layer`, from `first_layer` on. */
static void reduce_row(const level_view *larger, const level_view *level, int32_t y, uint32_t layer,
                       uint32_t first_layer, rg_level_box deep)
{
    rg_level_box down = rg_level_box_at((uint32_t)y, (uint32_t)larger->height);
    for (int32_t x = 0; x < level->width; x++) {
        rg_level_box across = rg_level_box_at((uint32_t)x, (uint32_t)larger->width);
        double sums[4] = {0};
        for (uint32_t k = 0; k < deep.count; k++)
            for (uint32_t j = 0; j < down.count; j++)
                for (uint32_t i = 0; i < across.count; i++)
                    add_texel(larger,
                              texel_at(larger, 2 * x + (int32_t)i, 2 * y + (int32_t)j, first_layer + k),
                              (double)across.weights[i] * down.weights[j] * deep.weights[k], sums);
        store_mean(level, sums, (double)across.total * down.total * deep.total, texel_at(level, x, y, layer));
    }
    repeat_edges(level, y, layer);
}

void rg_texture_words_reduce_row(const rg_prepared_texture *texture, uint32_t level, uint32_t y)
{
    level_view larger = view_of(texture, level - 1), smaller = view_of(texture, level);
    reduce_row(&larger, &smaller, (int32_t)y, 0, 0, rg_level_box_at(0, 1));
}

static void reduce_level(const rg_prepared_texture *texture, uint32_t number)
{
    level_view larger = view_of(texture, number - 1), level = view_of(texture, number);
    bool mixes_layers = texture->desc.kind == RG_TEXTURE_3D;
    for (uint32_t layer = 0; layer < level.layers; layer++)
        for (int32_t y = 0; y < level.height; y++)
            reduce_row(&larger, &level, y, layer, mixes_layers ? 2 * layer : layer,
                       rg_level_box_at(layer, mixes_layers ? larger.layers : 1));
}

/* Only three texels meet at a cube's corner. The fourth is their mean. */
static void join_face(const level_view *level, uint32_t face)
{
    int32_t size = level->width;
    for (int32_t i = 0; i < size; i++) {
        const rg_cube_texel border[4] = {{i, -1, face}, {i, size, face}, {-1, i, face}, {size, i, face}};
        for (uint32_t k = 0; k < 4; k++) {
            rg_cube_texel from = rg_cube_across_edge(border[k], size);
            copy_texels(level, texel_at(level, border[k].x, border[k].y, face),
                        texel_at(level, from.x, from.y, from.face), 1);
        }
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        int32_t x = corner & 1 ? size - 1 : 0, outer_x = corner & 1 ? size : -1;
        int32_t y = corner & 2 ? size - 1 : 0, outer_y = corner & 2 ? size : -1;
        double sums[4] = {0};
        add_texel(level, texel_at(level, x, y, face), 1, sums);
        add_texel(level, texel_at(level, outer_x, y, face), 1, sums);
        add_texel(level, texel_at(level, x, outer_y, face), 1, sums);
        store_mean(level, sums, 3, texel_at(level, outer_x, outer_y, face));
    }
}

static void make_levels_and_seams(const rg_prepared_texture *texture)
{
    fenv_t callers;
    rg_float_mode_enter(&callers);
    for (uint32_t number = 0; number < texture->level_count; number++) {
        if (number > 0 && !texture->desc.level_count)
            reduce_level(texture, number);
        level_view level = view_of(texture, number);
        for (uint32_t face = 0; texture->desc.kind == RG_TEXTURE_CUBE && face < RG_CUBE_FACES; face++)
            join_face(&level, face);
    }
    rg_float_mode_leave(&callers);
}

void rg_texture_words_fill(const rg_prepared_texture *texture)
{
    const rg_texture_desc *desc = &texture->desc;
    const uint8_t *texels = desc->texels;
    for (uint32_t number = 0; number < (desc->level_count ? texture->level_count : 1); number++) {
        level_view level = view_of(texture, number);
        size_t row = (size_t)level.width * rg_format_words(desc->format) * 4;
        for (uint32_t layer = 0; layer < level.layers; layer++)
            for (int32_t y = 0; y < level.height; y++, texels += row)
                set_row(&level, y, layer, texels);
    }
    make_levels_and_seams(texture);
}

rg_trace_texel rg_texture_words_describe(const rg_prepared_texture *texture, uint32_t index)
{
    rg_trace_texel texel = {0};
    while (texel.level + 1 < texture->level_count && texture->texel_starts[texel.level + 1] <= index)
        texel.level++;
    level_view level = view_of(texture, texel.level);
    uint32_t place = (index - texture->texel_starts[texel.level]) / level.texel_words;
    uint32_t pitch = (uint32_t)level.width + 2, rows = (uint32_t)level.height + 2;
    rg_cube_texel at = {(int32_t)(place % pitch) - 1, (int32_t)(place / pitch % rows) - 1,
                        place / pitch / rows};
    int outside = (at.x < 0 || at.x == level.width) + (at.y < 0 || at.y == level.height);
    if (texture->desc.kind == RG_TEXTURE_CUBE && outside == 1)
        at = rg_cube_across_edge(at, level.width);
    texel.is_cube_corner = texture->desc.kind == RG_TEXTURE_CUBE && outside == 2;
    texel.x = (uint32_t)rg_min(rg_max(at.x, 0), level.width - 1);
    texel.y = (uint32_t)rg_min(rg_max(at.y, 0), level.height - 1);
    texel.layer = at.face;

    double channels[4];
    float values[4];
    rg_texel_load(level.format, texture->words + index, channels);
    for (uint32_t i = 0; i < 4; i++) {
        values[i] = (float)channels[i] * (1.0f / rg_stored_one(level.format));
        texel.channels[i] = rg_canonical(rg_bits_of(values[i]));
    }
    texel.color = rg_pack_color(values);
    return texel;
}
