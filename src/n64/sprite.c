#include "n64/sprite.h"

#include <stdlib.h>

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

static uint32_t widen5(uint32_t bits)
{
    bits &= 31;
    return bits << 3 | bits >> 2;
}

static uint32_t widen3(uint32_t bits)
{
    return bits << 5 | bits << 2 | bits >> 1;
}

static uint32_t grey(uint32_t intensity, uint32_t alpha)
{
    return intensity * 0x010101 | alpha << 24;
}

uint32_t rg_n64_expand(rg_n64_format format, uint32_t texel)
{
    switch (format) {
    case RG_N64_RGBA32: return __builtin_bswap32(texel);
    case RG_N64_RGBA16:
        return widen5(texel >> 11) | widen5(texel >> 6) << 8 | widen5(texel >> 1) << 16 |
               (texel & 1) * 0xff000000;
    case RG_N64_IA16: return grey(texel >> 8, texel & 255);
    case RG_N64_IA8: return grey((texel >> 4) * 17, (texel & 15) * 17);
    case RG_N64_IA4: return grey(widen3(texel >> 1), (texel & 1) * 255);
    case RG_N64_I4: return grey(texel * 17, texel * 17);
    default: return grey(texel, texel);
    }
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

rg_n64_sprite *rg_n64_sprite_create(const rg_image *image, rg_n64_format format, rg_error *error)
{
    if (!can_convert(image, format, error))
        return NULL;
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

    if (!rg_n64_is_indexed(format)) {
        for (size_t pixel = 0; pixel < pixel_count(image); pixel++)
            store(sprite, pixel, narrow(format, image->pixels + 4 * pixel));
    } else if (!store_indices(sprite, image, error)) {
        free(sprite);
        return NULL;
    }
    return sprite;
}

void rg_n64_sprite_destroy(rg_n64_sprite *sprite)
{
    free(sprite);
}
