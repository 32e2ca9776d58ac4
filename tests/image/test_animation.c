/* The expected frames are worked out from the APNG specification. */
#include "image/animation.h"
#include "support/support.h"

#include <libdeflate.h>

enum { KEEP, CLEAR, RESTORE };
enum { REPLACE, OVER };

/* One pixel of a 2x1 picture, or both if `x` is -1. */
typedef struct {
    int x;
    uint8_t disposal, blending, color[4];
} frame;

static void put_pixels(FILE *stream, const frame *one, int sequence)
{
    uint8_t row[9] = {0}, data[64] = {[3] = (uint8_t)sequence};
    memcpy(row + 1, one->color, 4);
    memcpy(row + 5, one->color, 4);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size_t size = libdeflate_zlib_compress(deflater, row, one->x < 0 ? 9 : 5, data + 4, sizeof data - 4);
    libdeflate_free_compressor(deflater);
    if (sequence < 0)
        rg_png_put_chunk(stream, "IDAT", data + 4, size);
    else
        rg_png_put_chunk(stream, "fdAT", data, size + 4);
}

/* The still picture is no frame of the animation. */
static rg_picture animate(const frame *frames, uint8_t count, uint8_t declared)
{
    rg_picture picture = {0};
    FILE *stream = open_memstream(&picture.file.data, &picture.file.size);
    fputs("\x89PNG\r\n\x1a\n", stream);
    rg_png_put_chunk(stream, "IHDR", (uint8_t[13]){[3] = 2, [7] = 1, 8, 6}, 13);
    rg_png_put_chunk(stream, "acTL", (uint8_t[8]){[3] = declared}, 8);
    put_pixels(stream, &(frame){-1, .color = {9, 9, 9, 9}}, -1);
    for (int i = 0; i < count; i++) {
        const frame *one = &frames[i];
        const uint8_t control[26] = {[3] = (uint8_t)(2 * i),
                                     [7] = one->x < 0 ? 2 : 1,
                                     [11] = 1,
                                     [15] = (uint8_t)(one->x < 0 ? 0 : one->x),
                                     [24] = one->disposal,
                                     one->blending};
        rg_png_put_chunk(stream, "fcTL", control, sizeof control);
        put_pixels(stream, one, 2 * i + 1);
    }
    rg_png_put_chunk(stream, "IEND", "", 0);
    fclose(stream);
    rg_error error;
    cr_assert(rg_picture_decode("animation", 0, &picture, &error), "%s", error.message);
    return picture;
}

Test(animation, frames_are_blended_and_disposed_of)
{
    const frame frames[] = {
        {0, KEEP, OVER, {10, 20, 30, 40}},   {-1, KEEP, REPLACE, {200, 0, 0, 255}},
        {1, RESTORE, OVER, {0, 100, 0, 51}}, {0, CLEAR, REPLACE, {1, 2, 3, 0}},
        {1, KEEP, OVER, {255, 255, 255, 0}},
    };
    const uint8_t wanted[][8] = {
        {10, 20, 30, 40, 0, 0, 0, 0}, {200, 0, 0, 255, 200, 0, 0, 255}, {200, 0, 0, 255, 160, 20, 0, 255},
        {1, 2, 3, 0, 200, 0, 0, 255}, {0, 0, 0, 0, 200, 0, 0, 255},
    };
    rg_picture picture = animate(frames, 5, 5);
    rg_animation animation;
    rg_error error;
    cr_assert(rg_animation_open(&picture, &animation, &error), "%s", error.message);
    cr_assert_eq(animation.frame_count, 5);
    for (int i = 0; i < 5; i++) {
        cr_assert(rg_animation_advance(&animation, &error), "%s", error.message);
        cr_assert_arr_eq(animation.canvas.pixels, wanted[i], 8, "frame %d", i);
    }
    rg_animation_close(&animation);
    rg_picture_free(&picture);
}

static void assert_refused(frame one, uint8_t declared, const char *cause)
{
    rg_picture picture = animate(&one, 1, declared);
    rg_animation animation;
    rg_error error;
    cr_assert_not(rg_animation_open(&picture, &animation, &error) &&
                  rg_animation_advance(&animation, &error));
    assert_contains(error.message, cause);
    rg_animation_close(&animation);
    rg_picture_free(&picture);
}

Test(animation, damage_is_refused)
{
    assert_refused((frame){0}, 2, "as many frames as it says");
    assert_refused((frame){.x = 2}, 1, "outside the picture");
    assert_refused((frame){.disposal = 3}, 1, "unknown disposal");
}

/* 2x2 and red, in 16 bits; then green with an alpha of 0x4000 over the last pixel. */
Test(animation, deep_frames_blend_in_16_bits)
{
    rg_picture picture;
    rg_animation animation;
    rg_error error;
    cr_assert(
        rg_picture_load(repository_path("tests/image/two-frames.png"), RG_IMAGE_KEEP_DEEP, &picture, &error));
    cr_assert(rg_animation_open(&picture, &animation, &error) && rg_animation_advance(&animation, &error) &&
              rg_animation_advance(&animation, &error));
    const uint16_t wanted[] = {0xffff, 0, 0, 0xffff, 0xbfff, 0x4000, 0, 0xffff};
    cr_assert_arr_eq(animation.canvas.deep + 8, wanted, sizeof wanted);
    rg_animation_close(&animation);
    rg_picture_free(&picture);
}
