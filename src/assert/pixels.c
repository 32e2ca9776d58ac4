#include "assert/pixels.h"

#include "raster/limits.h"

#include <inttypes.h>
#include <string.h>

enum { OPAQUE = -1 };

/* Where red, green, blue and alpha lie in a pixel's bytes. */
static const struct {
    int size, places[4];
} layouts[] = {
    [RG_PIXELS_RGBA8] = {4, {0, 1, 2, 3}},
    [RG_PIXELS_BGRA8] = {4, {2, 1, 0, 3}},
    [RG_PIXELS_RGBX8] = {4, {0, 1, 2, OPAQUE}},
    [RG_PIXELS_BGRX8] = {4, {2, 1, 0, OPAQUE}},
    [RG_PIXELS_RGB8] = {3, {0, 1, 2, OPAQUE}},
    [RG_PIXELS_BGR8] = {3, {2, 1, 0, OPAQUE}},
    [RG_PIXELS_RGB565] = {2, {0}},
    [RG_PIXELS_GREY8] = {1, {0, 0, 0, OPAQUE}},
};

/* The top bits repeat below, so that white stays white. */
static void read_565(const uint8_t *from, uint8_t *to)
{
    uint16_t word;
    memcpy(&word, from, sizeof word);
    unsigned red = word >> 11, green = word >> 5 & 63, blue = word & 31;
    to[0] = (uint8_t)(red << 3 | red >> 2);
    to[1] = (uint8_t)(green << 2 | green >> 4);
    to[2] = (uint8_t)(blue << 3 | blue >> 2);
    to[3] = 255;
}

static void read_row(rg_pixel_layout format, const uint8_t *from, uint32_t width, uint8_t *to)
{
    const int *places = layouts[format].places;
    for (uint32_t x = 0; x < width; x++, from += layouts[format].size, to += 4) {
        if (format == RG_PIXELS_RGB565)
            read_565(from, to);
        else
            for (int c = 0; c < 4; c++)
                to[c] = places[c] == OPAQUE ? 255 : from[places[c]];
    }
}

static bool check_layout(const rg_pixels *pixels, rg_error *error)
{
    if (!pixels->data)
        return rg_fail(error, RG_ERROR_INPUT, "the pointer to the pixels is NULL");
    if ((size_t)pixels->format >= sizeof layouts / sizeof *layouts || (unsigned)pixels->rows > RG_BOTTOM_UP)
        return rg_fail(error, RG_ERROR_INPUT,
                       "the format or the row order is unknown; are the arguments in order?");
    if (pixels->width < 1 || pixels->width > RG_MAX_SIZE || pixels->height < 1 ||
        pixels->height > RG_MAX_SIZE)
        return rg_fail(error, RG_ERROR_INPUT,
                       "the size is %" PRId64 "x%" PRId64 ", but sides run from 1 to %d", pixels->width,
                       pixels->height, RG_MAX_SIZE);
    int64_t row = pixels->width * layouts[pixels->format].size;
    return pixels->stride == 0 || pixels->stride >= row || pixels->stride <= -row ||
           rg_fail(error, RG_ERROR_INPUT, "the stride is %" PRId64 ", but a row takes %" PRId64 " bytes",
                   pixels->stride, row);
}

static bool read_tolerance(const rg_pixels *pixels, rg_tolerance *tolerance, rg_error *error)
{
    if (pixels->channel < 0 || pixels->channel > 255 || pixels->pixels < 0 || pixels->pixels > UINT32_MAX ||
        !(pixels->percent >= 0 && pixels->percent <= 100))
        return rg_fail(
            error, RG_ERROR_INPUT,
            "a tolerance needs a channel from 0 to 255, pixels from 0, and a percent from 0 to 100");
    if (!pixels->ignored && pixels->ignored_count > 0)
        return rg_fail(error, RG_ERROR_INPUT, "the pointer to the ignored regions is NULL");
    *tolerance = (rg_tolerance){(uint32_t)pixels->channel, (uint32_t)pixels->pixels, pixels->ignored,
                                pixels->ignored_count, pixels->percent};
    return true;
}

bool rg_read_pixels(const rg_pixels *pixels, rg_image *image, rg_tolerance *tolerance, rg_error *error)
{
    *image = (rg_image){0};
    if (!check_layout(pixels, error) || !read_tolerance(pixels, tolerance, error) ||
        !rg_image_create(image, (uint32_t)pixels->width, (uint32_t)pixels->height, error))
        return false;
    int64_t stride = pixels->stride ? pixels->stride : pixels->width * layouts[pixels->format].size;
    for (uint32_t row = 0; row < image->height; row++) {
        size_t y = pixels->rows == RG_BOTTOM_UP ? image->height - 1 - row : row;
        read_row(pixels->format, (const uint8_t *)pixels->data + row * stride, image->width,
                 image->pixels + 4 * y * image->width);
    }
    return true;
}
