#include "image/png_chunks.h"

#include <libdeflate.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

static const char *const color_chunk_types[] = {"cHRM", "cICP", "gAMA", "iCCP", "sRGB"};
enum { COLOR_CHUNK_COUNT = sizeof color_chunk_types / sizeof *color_chunk_types };

bool rg_png_next_chunk(const uint8_t *bytes, size_t size, size_t *offset, rg_png_chunk *chunk)
{
    enum { FRAMING = 12 }; /* length, type and checksum */
    if (size < *offset + FRAMING)
        return false;
    const uint8_t *start = bytes + *offset;
    uint32_t length = png_get_uint_32(start);
    if (length > size - *offset - FRAMING)
        return false;
    *chunk = (rg_png_chunk){start + 4, start + 8, length, png_get_uint_32(start + 8 + length)};
    *offset += FRAMING + (size_t)length;
    return true;
}

bool rg_png_chunk_is(const rg_png_chunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

/* pHYs counts pixels per unit, so the axis with more of them has the shorter side. */
static rg_size pixel_aspect(const rg_png_chunk *chunk)
{
    uint32_t across = png_get_uint_32(chunk->data), down = png_get_uint_32(chunk->data + 4);
    if (across == 0 || down == 0)
        return (rg_size){1, 1};
    uint32_t divisor = across;
    for (uint32_t rest = down; rest != 0;) {
        uint32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (rg_size){down / divisor, across / divisor};
}

void rg_png_read_metadata(const uint8_t *bytes, size_t size, rg_image *image)
{
    rg_png_chunk chunk;
    for (size_t offset = RG_PNG_SIGNATURE_SIZE;
         rg_png_next_chunk(bytes, size, &offset, &chunk) && !rg_png_chunk_is(&chunk, "IDAT");) {
        if (rg_png_chunk_is(&chunk, "pHYs") && chunk.size == 9)
            image->pixel_aspect = pixel_aspect(&chunk);
        for (unsigned i = 0; i < COLOR_CHUNK_COUNT; i++) {
            if (rg_png_chunk_is(&chunk, color_chunk_types[i])) {
                image->color_chunks.present |= 1U << i;
                image->color_chunks.digest += chunk.checksum;
            }
        }
    }
}

void rg_png_put_chunk(FILE *stream, const char *type, const void *data, size_t size)
{
    uint8_t length[4], checksum[4];
    png_save_uint_32(length, (uint32_t)size);
    png_save_uint_32(checksum, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    fwrite(length, 1, 4, stream);
    fwrite(type, 1, 4, stream);
    fwrite(data, 1, size, stream);
    fwrite(checksum, 1, 4, stream);
}

bool rg_is_png(const rg_bytes *file)
{
    return file->size >= RG_PNG_SIGNATURE_SIZE &&
           png_sig_cmp((const uint8_t *)file->data, 0, RG_PNG_SIGNATURE_SIZE) == 0;
}

bool rg_png_is_animated(const rg_bytes *file)
{
    rg_png_chunk chunk;
    for (size_t at = RG_PNG_SIGNATURE_SIZE;
         rg_is_png(file) && rg_png_next_chunk((const uint8_t *)file->data, file->size, &at, &chunk);)
        if (rg_png_chunk_is(&chunk, "fdAT"))
            return true;
    return false;
}

bool rg_is_lfs_pointer(const uint8_t *bytes, size_t size)
{
    static const char start[] = "version https://git-lfs";
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool rg_refuse_format(const char *wanted, const uint8_t *bytes, size_t size, rg_error *error)
{
    if (rg_is_lfs_pointer(bytes, size))
        return rg_fail(error, RG_ERROR_INPUT, "not %s but a Git LFS pointer; run 'git lfs pull'", wanted);
    return rg_fail(error, RG_ERROR_INPUT, "not %s%s", wanted, size ? "" : ": it is empty");
}

rg_color_chunk_names rg_name_color_chunks(rg_color_chunks chunks)
{
    rg_color_chunk_names names = {"none"};
    size_t length = 0;
    for (unsigned i = 0; i < COLOR_CHUNK_COUNT; i++)
        if (chunks.present & 1U << i)
            length += (size_t)snprintf(names.text + length, sizeof names.text - length, "%s%s",
                                       length ? " " : "", color_chunk_types[i]);
    return names;
}
