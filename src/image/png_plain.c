#include "image/png_plain.h"

#include "image/png_chunks.h"
#include "raster/limits.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t width, height;
    size_t step; /* bytes in a stored pixel */
    uint8_t *stream;
    size_t stream_size;
} plain_file;

static bool is_intact(const rg_png_chunk *chunk)
{
    return libdeflate_crc32(0, chunk->type, 4 + (size_t)chunk->size) == chunk->checksum;
}

static bool has_sound_name(const rg_png_chunk *chunk)
{
    for (int i = 0; i < 4; i++)
        if ((chunk->type[i] | 0x20) < 'a' || (chunk->type[i] | 0x20) > 'z')
            return false;
    return true;
}

static bool read_header(const rg_png_chunk *chunk, plain_file *file)
{
    if (!rg_png_chunk_is(chunk, "IHDR") || chunk->size != 13 || !is_intact(chunk))
        return false;
    const uint8_t *data = chunk->data;
    file->width = png_get_uint_32(data);
    file->height = png_get_uint_32(data + 4);
    file->step = data[9] == PNG_COLOR_TYPE_RGBA ? 4 : 3;
    return file->width - 1 < RG_MAX_SIZE && file->height - 1 < RG_MAX_SIZE && data[8] == 8 &&
           (data[9] == PNG_COLOR_TYPE_RGB || data[9] == PNG_COLOR_TYPE_RGBA) && !data[10] && !data[11] &&
           !data[12];
}

static bool gather_stream(const uint8_t *bytes, size_t size, size_t offset, plain_file *file)
{
    enum { ANCILLARY = 0x20 };
    rg_png_chunk chunk;
    bool interrupted = false;
    while (rg_png_next_chunk(bytes, size, &offset, &chunk) && is_intact(&chunk) && has_sound_name(&chunk)) {
        if (rg_png_chunk_is(&chunk, "IDAT") && !interrupted) {
            memcpy(file->stream + file->stream_size, chunk.data, chunk.size);
            file->stream_size += chunk.size;
        } else if (!(chunk.type[0] & ANCILLARY) || rg_png_chunk_is(&chunk, "tRNS")) {
            return rg_png_chunk_is(&chunk, "IEND");
        } else {
            interrupted = file->stream_size > 0;
        }
    }
    return false;
}

/* One pixel, a channel to a lane; the upper lanes idle. Signed 16 bits hold the predictors' sums. */
typedef int16_t channels __attribute__((vector_size(16)));
typedef uint8_t narrow __attribute__((vector_size(8)));
typedef uint32_t words __attribute__((vector_size(8)));

static inline channels load_pixel(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, 4);
    return __builtin_convertvector((narrow)(words){word, 0}, channels);
}

static inline channels choose(channels condition, channels yes, channels no)
{
    return (yes & condition) | (no & ~condition);
}

static inline channels magnitude(channels value)
{
    return (value ^ value >> 15) - (value >> 15);
}

static inline channels predict(int filter, channels left, channels above, channels corner)
{
    switch (filter) {
    case PNG_FILTER_VALUE_NONE: return (channels){0};
    case PNG_FILTER_VALUE_SUB: return left;
    case PNG_FILTER_VALUE_UP: return above;
    case PNG_FILTER_VALUE_AVG: return (left + above) >> 1;
    default: break;
    }
    channels to_left = magnitude(above - corner), to_above = magnitude(left - corner);
    channels to_corner = magnitude(left + (above - corner - corner));
    return choose((to_left > to_above) | (to_left > to_corner), choose(to_above > to_corner, corner, above),
                  left);
}

/* Always inlined, so that each filter gets a loop of its own. A pixel of three bytes drags the next byte
   along in its fourth lane, which is then overwritten as opaque. */
static inline __attribute__((always_inline)) void unfilter_with(int filter, const plain_file *file,
                                                                const uint8_t *stored,
                                                                const uint8_t *previous, uint8_t *row)
{
    const size_t step = file->step, width = file->width;
    const channels opaque = {0, 0, 0, step == 3 ? 255 : 0};
    channels left = {0}, corner = {0};
    for (size_t x = 0; x < width; x++) {
        channels above = load_pixel(previous + 4 * x);
        left = (load_pixel(stored + step * x) + predict(filter, left, above, corner)) & 255;
        corner = above;
        uint32_t word = ((words) __builtin_convertvector(left | opaque, narrow))[0];
        memcpy(row + 4 * x, &word, 4);
    }
}

static bool unfilter_row(const plain_file *file, const uint8_t *stored, const uint8_t *previous, uint8_t *row)
{
    switch (*stored++) {
    case PNG_FILTER_VALUE_NONE: unfilter_with(PNG_FILTER_VALUE_NONE, file, stored, previous, row); break;
    case PNG_FILTER_VALUE_SUB: unfilter_with(PNG_FILTER_VALUE_SUB, file, stored, previous, row); break;
    case PNG_FILTER_VALUE_UP: unfilter_with(PNG_FILTER_VALUE_UP, file, stored, previous, row); break;
    case PNG_FILTER_VALUE_AVG: unfilter_with(PNG_FILTER_VALUE_AVG, file, stored, previous, row); break;
    case PNG_FILTER_VALUE_PAETH: unfilter_with(PNG_FILTER_VALUE_PAETH, file, stored, previous, row); break;
    default: return false;
    }
    return true;
}

/* The stored rows are inflated into the end of the pixels' own block. They take `height` bytes more than
   the pixels at most, so writing from the start never overtakes reading. */
static uint8_t *inflate_pixels(const plain_file *file)
{
    static uint8_t zero_row[4 * RG_MAX_SIZE];
    size_t stride = 4 * (size_t)file->width, stored_stride = 1 + file->step * file->width;
    size_t size = (stride + 1) * file->height, stored_size = stored_stride * file->height;
    uint8_t *pixels = rg_allocate_pixels(size + 1);
    if (!pixels)
        return NULL;
    pixels[size] = 0; /* the last pixel is loaded as four bytes too */
    uint8_t *stored = pixels + size - stored_size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = inflater && libdeflate_zlib_decompress(inflater, file->stream, file->stream_size, stored,
                                                     stored_size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    for (size_t y = 0; ok && y < file->height; y++)
        ok = unfilter_row(file, stored + y * stored_stride, y ? pixels + (y - 1) * stride : zero_row,
                          pixels + y * stride);
    if (ok)
        return pixels;
    free(pixels);
    return NULL;
}

bool rg_png_decode_plain(const uint8_t *bytes, size_t size, rg_image *image)
{
    plain_file file = {0};
    rg_png_chunk header;
    size_t offset = RG_PNG_SIGNATURE_SIZE;
    if (!rg_png_next_chunk(bytes, size, &offset, &header) || !read_header(&header, &file))
        return false;
    file.stream = malloc(size);
    uint8_t *pixels = file.stream && gather_stream(bytes, size, offset, &file) ? inflate_pixels(&file) : NULL;
    free(file.stream);
    if (pixels)
        *image = (rg_image){.width = file.width,
                            .height = file.height,
                            .pixels = pixels,
                            .pixel_aspect = {1, 1},
                            .bit_depth = 8};
    return pixels;
}
