/* libFuzzer entry: our own PNG code. The quick decoder must give libpng's pixels for whatever it accepts, and
   an animation must play or be refused. Chance never meets a checksum, so the input is used in two ways that
   have right ones. */
#include "image/animation.h"
#include "image/compare.h"
#include "image/png_plain.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 256, MOST_FRAMES = 16 };

static void play(const rg_picture *picture)
{
    rg_animation animation;
    rg_error error;
    bool ok = rg_animation_open(picture, &animation, &error);
    for (uint32_t i = 0; ok && i < animation.frame_count && i < MOST_FRAMES; i++)
        ok = rg_animation_advance(&animation, &error);
    rg_animation_close(&animation);
}

static void decode(rg_picture *picture)
{
    const uint8_t *bytes = (const uint8_t *)picture->file.data;
    size_t size = picture->file.size;
    rg_image quick = {0}, general = {0};
    rg_error error;
    if (rg_png_decode_plain(bytes, size, &quick) &&
        !(rg_png_decode_with_libpng(bytes, size, &general, &error) && rg_same_pixels(&quick, &general)))
        abort();
    rg_image_free(&quick);
    rg_image_free(&general);
    if (rg_picture_decode("fuzz", RG_IMAGE_KEEP_DEEP, picture, &error))
        play(picture);
}

/* The input is a file. */
static void mend_checksums(const uint8_t *data, size_t size, FILE *stream)
{
    rg_png_chunk chunk;
    for (size_t at = RG_PNG_SIGNATURE_SIZE; rg_png_next_chunk(data, size, &at, &chunk);) {
        if (rg_png_chunk_is(&chunk, "IHDR") && chunk.size >= 8 &&
            (png_get_uint_32(chunk.data) > LONGEST_SIDE || png_get_uint_32(chunk.data + 4) > LONGEST_SIDE))
            return;
        rg_png_put_chunk(stream, (const char *)chunk.type, chunk.data, chunk.size);
    }
}

/* The input is a width, a colour type and filtered rows, which also make up a second frame. */
static void wrap_rows(const uint8_t *data, size_t size, FILE *stream)
{
    size_t stride = size < 2 ? 1 : 1 + (size_t)data[0] * (data[1] & 1 ? 4 : 3);
    if (size < 2 + stride)
        return;
    uint8_t height = (uint8_t)((size - 2) / stride);
    const uint8_t header[13] = {
        [3] = data[0], [7] = height, 8, data[1] & 1 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB};
    uint8_t control[26] = {[7] = data[0], [11] = height, [24] = data[1] >> 1 & 3, data[1] >> 3 & 1};
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(0);
    size_t room = libdeflate_zlib_compress_bound(deflater, size);
    uint8_t *packed = calloc(4 + room, 1);
    size_t length = libdeflate_zlib_compress(deflater, data + 2, stride * height, packed + 4, room);
    rg_png_put_chunk(stream, "IHDR", header, sizeof header);
    rg_png_put_chunk(stream, "acTL", (uint8_t[8]){[3] = 2}, 8);
    rg_png_put_chunk(stream, "fcTL", control, sizeof control);
    rg_png_put_chunk(stream, "IDAT", packed + 4, length);
    control[3] = 1;
    packed[3] = 2;
    rg_png_put_chunk(stream, "fcTL", control, sizeof control);
    rg_png_put_chunk(stream, "fdAT", packed, 4 + length);
    rg_png_put_chunk(stream, "IEND", "", 0);
    free(packed);
    libdeflate_free_compressor(deflater);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rg_picture picture = {0};
    FILE *stream = open_memstream(&picture.file.data, &picture.file.size);
    fputs("\x89PNG\r\n\x1a\n", stream);
    (rg_is_png(&(rg_bytes){(char *)data, size}) ? mend_checksums : wrap_rows)(data, size, stream);
    fclose(stream);
    decode(&picture);
    rg_picture_free(&picture);
    return 0;
}
