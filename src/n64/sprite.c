#include "n64/formats.h"

#include <stdlib.h>
#include <string.h>

const char *const rg_n64_format_names[] = {"RGBA16", "RGBA32", "IA16", "IA8", "IA4",
                                           "I8",     "I4",     "CI8",  "CI4", NULL};

int32_t rg_n64_texel_bits(rg_n64_format format)
{
    static const int32_t bits[RG_N64_FORMAT_COUNT] = {16, 32, 16, 8, 4, 8, 4, 8, 4};
    return bits[format];
}

bool rg_n64_is_indexed(rg_n64_format format)
{
    return format == RG_N64_CI8 || format == RG_N64_CI4;
}

rg_rdp_image rg_n64_image_of(const rg_n64_sprite *sprite)
{
    rg_rdp_tile tile = rg_n64_tile_for(sprite->format);
    return (rg_rdp_image){tile.format, tile.size, sprite->width, (int32_t)sprite->address};
}

rg_rdp_tile rg_n64_tile_for(rg_n64_format format)
{
    static const int32_t kinds[RG_N64_FORMAT_COUNT] = {
        RG_RDP_RGBA, RG_RDP_RGBA, RG_RDP_IA, RG_RDP_IA, RG_RDP_IA, RG_RDP_I, RG_RDP_I, RG_RDP_CI, RG_RDP_CI};
    return (rg_rdp_tile){.format = kinds[format],
                         .size = __builtin_ctz((uint32_t)rg_n64_texel_bits(format) / 4)};
}

uint32_t rg_n64_expand(rg_n64_format format, uint32_t texel)
{
    rg_rdp_tile tile = rg_n64_tile_for(format);
    return rg_rdp_expand(tile.format, tile.size, texel);
}

int32_t rg_n64_capacity(rg_n64_format format)
{
    return rg_n64_is_indexed(format) || format == RG_N64_RGBA32 ? RG_RDP_TMEM_HALF : RG_RDP_TMEM_SIZE;
}

/* RGBA32 is split between the halves, with 16 bits of a texel in each. */
int32_t rg_n64_pitch(rg_n64_format format, int32_t width)
{
    return (width * (format == RG_N64_RGBA32 ? 16 : rg_n64_texel_bits(format)) + 63) / 64 * 8;
}

/* Intensity is the red channel, not a luminance. */
static uint32_t narrow(rg_n64_format format, const uint8_t rgba[4])
{
    uint32_t r = rgba[0], g = rgba[1], b = rgba[2], a = rgba[3];
    switch (format) {
    case RG_N64_RGBA32: return r << 24 | g << 16 | b << 8 | a;
    case RG_N64_RGBA16: return r >> 3 << 11 | g >> 3 << 6 | b >> 3 << 1 | (a != 0);
    case RG_N64_IA16: return r << 8 | a;
    case RG_N64_IA8: return r >> 4 << 4 | a >> 4;
    case RG_N64_IA4: return r >> 5 << 1 | (a != 0);
    case RG_N64_I4: return r >> 4;
    default: return r;
    }
}

/* `pixel` counts through the image. The bytes start as zero. */
static void store(rg_n64_sprite *sprite, size_t pixel, uint32_t texel)
{
    size_t x = pixel % (size_t)sprite->width, y = pixel / (size_t)sprite->width;
    size_t size = (size_t)rg_n64_texel_bits(sprite->format) / 8;
    uint8_t *row = sprite->bytes + y * (size_t)sprite->row_bytes;
    if (size == 0)
        row[x / 2] |= (uint8_t)(x % 2 ? texel : texel << 4);
    for (size_t byte = 0; byte < size; byte++)
        row[x * size + byte] = (uint8_t)(texel >> 8 * (size - 1 - byte));
}

static size_t pixel_count(const rg_image *image)
{
    return (size_t)image->width * image->height;
}

static bool has_indices_below(const rg_image *image, uint32_t limit)
{
    if (!image->indices)
        return false;
    for (size_t pixel = 0; pixel < pixel_count(image); pixel++)
        if (image->indices[pixel] >= limit)
            return false;
    return true;
}

static bool number_colors(rg_n64_sprite *sprite, const rg_image *image, uint32_t limit, rg_error *error)
{
    uint32_t *numbers = calloc(1 << 16, sizeof *numbers); /* by RGBA16 colour, from 1 */
    if (!numbers)
        return rg_fail_memory(error);
    uint32_t count = 0;
    for (size_t pixel = 0; pixel < pixel_count(image); pixel++) {
        uint32_t color = narrow(RG_N64_RGBA16, image->pixels + 4 * pixel);
        if (!numbers[color])
            numbers[color] = ++count;
        if (count <= limit) {
            sprite->palette[numbers[color] - 1] = (uint16_t)color;
            store(sprite, pixel, numbers[color] - 1);
        }
    }
    free(numbers);
    return count <= limit ||
           rg_fail(error, RG_ERROR_INPUT, "the picture has %u colours (counted as RGBA16), and %s holds %u",
                   count, rg_n64_format_names[sprite->format], limit);
}

static bool store_indices(rg_n64_sprite *sprite, const rg_image *image, rg_error *error)
{
    uint32_t limit = 1U << rg_n64_texel_bits(sprite->format);
    if (!has_indices_below(image, limit))
        return number_colors(sprite, image, limit, error);
    for (uint32_t entry = 0; entry < image->palette_size && entry < limit; entry++)
        sprite->palette[entry] = (uint16_t)narrow(RG_N64_RGBA16, image->palette[entry]);
    for (size_t pixel = 0; pixel < pixel_count(image); pixel++)
        store(sprite, pixel, image->indices[pixel]);
    return true;
}

static bool can_convert(const rg_image *image, rg_n64_format format, rg_error *error)
{
    if ((unsigned)format >= RG_N64_FORMAT_COUNT)
        return rg_fail(error, RG_ERROR_INPUT, "there is no texture format %u", (unsigned)format);
    if (!image->pixels || image->width - 1 >= RG_MAX_SIZE || image->height - 1 >= RG_MAX_SIZE)
        return rg_fail(error, RG_ERROR_INPUT, "a sprite needs pixels, and sides from 1 to %d", RG_MAX_SIZE);
    return true;
}

/* All its texels are zero. */
static rg_n64_sprite *allocate(const rg_image *image, rg_n64_format format, rg_error *error)
{
    int32_t row_bytes = ((int32_t)image->width * rg_n64_texel_bits(format) + 7) / 8;
    rg_n64_sprite *sprite = calloc(1, sizeof *sprite + (size_t)row_bytes * image->height);
    if (!sprite) {
        rg_fail_memory(error);
        return NULL;
    }
    sprite->format = format;
    sprite->width = (int32_t)image->width;
    sprite->height = (int32_t)image->height;
    sprite->row_bytes = row_bytes;
    return sprite;
}

rg_n64_sprite *rg_n64_sprite_create(const rg_image *image, rg_n64_format format, rg_error *error)
{
    rg_n64_sprite *sprite = can_convert(image, format, error) ? allocate(image, format, error) : NULL;
    if (sprite && !rg_n64_is_indexed(format)) {
        for (size_t pixel = 0; pixel < pixel_count(image); pixel++)
            store(sprite, pixel, narrow(format, image->pixels + 4 * pixel));
    } else if (sprite && !store_indices(sprite, image, error)) {
        free(sprite);
        return NULL;
    }
    return sprite;
}

/* ---- Mipmaps ---- */

static uint32_t nearest_entry(const rg_n64_sprite *sprite, const uint8_t rgba[4])
{
    uint32_t nearest = 0, least = UINT32_MAX;
    for (uint32_t entry = 0; entry < 1U << rg_n64_texel_bits(sprite->format); entry++) {
        uint32_t color = rg_n64_expand(RG_N64_RGBA16, sprite->palette[entry]), distance = 0;
        for (int channel = 0; channel < 4; channel++) {
            int32_t difference = (uint8_t)(color >> 8 * channel) - rgba[channel];
            distance += (uint32_t)(difference * difference);
        }
        nearest = distance < least ? entry : nearest;
        least = distance < least ? distance : least;
    }
    return nearest;
}

/* `pixels` may be the image's own. */
static rg_image halved(const rg_image *image, uint8_t *pixels)
{
    rg_image half = {.width = image->width / 2, .height = image->height / 2, .pixels = pixels};
    size_t row = 4 * (size_t)image->width;
    for (size_t i = 0; i < 4 * pixel_count(&half); i++) {
        const uint8_t *from = image->pixels + i / 4 / half.width * 2 * row + i / 4 % half.width * 8 + i % 4;
        pixels[i] = (uint8_t)((from[0] + from[4] + from[row] + from[row + 4]) / 4);
    }
    return half;
}

static int64_t bytes_in_tmem(rg_n64_format format, uint32_t width, uint32_t height)
{
    return (int64_t)rg_n64_pitch(format, (int32_t)width) * height;
}

rg_n64_sprite *rg_n64_sprite_create_mipmapped(const rg_image *image, rg_n64_format format, rg_error *error)
{
    enum { SMALLEST_SIDE = 4 };
    rg_n64_sprite *sprite = rg_n64_sprite_create(image, format, error);
    uint8_t pixels[2 * RG_RDP_TMEM_SIZE] = {0}; /* a quarter of the most texels that fit TMEM */
    rg_image level = *image;
    int64_t used = sprite ? bytes_in_tmem(format, level.width, level.height) : 0;
    for (rg_n64_sprite *last = sprite; last; last = last->smaller) {
        used += bytes_in_tmem(format, level.width / 2, level.height / 2);
        if (level.width / 2 < SMALLEST_SIDE || level.height / 2 < SMALLEST_SIDE ||
            used > rg_n64_capacity(format))
            break;
        level = halved(&level, pixels);
        if (!(last->smaller = allocate(&level, format, error))) {
            rg_n64_sprite_destroy(sprite);
            return NULL;
        }
        memcpy(last->smaller->palette, sprite->palette, sizeof sprite->palette);
        for (size_t pixel = 0; pixel < pixel_count(&level); pixel++)
            store(last->smaller, pixel,
                  rg_n64_is_indexed(format) ? nearest_entry(sprite, pixels + 4 * pixel)
                                            : narrow(format, pixels + 4 * pixel));
    }
    return sprite;
}

void rg_n64_sprite_destroy(rg_n64_sprite *sprite)
{
    if (sprite)
        rg_n64_sprite_destroy(sprite->smaller);
    free(sprite);
}
