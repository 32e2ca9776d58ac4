/* A page opened from a file may show the pictures beside it but not read them. It may run scripts, though, so
   X.png gets a twin X.png.js that hands it the samples: as filtered and deflated rows, the way that PNG has
   them. Plain files already hold such rows. Any other kind is read by the decoder that judged it, so that the
   page has no rules of its own for transparency, palettes, packed samples or interlacing. */
#include "image/png_chunks.h"
#include "os/path.h"
#include "report/formats.h"

#include <libdeflate.h>
#include <png.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t width, height, channels, depth;
    rg_png_chunk palette; /* of a diff picture, whose one channel is an index */
    rg_bytes rows;
} twin;

/* Decoding and deflating these again would take longer than comparing them did. */
static bool take_plain_rows(const rg_bytes *file, rg_picture_role role, twin *to)
{
    enum { HEADER_SIZE = 13, DEPTH = 8, COLOR_TYPE = 9, INTERLACE = 12 };
    const uint8_t *bytes = (const uint8_t *)file->data;
    size_t offset = RG_PNG_SIGNATURE_SIZE;
    rg_png_chunk chunk;
    if (!rg_png_next_chunk(bytes, file->size, &offset, &chunk) || !rg_png_chunk_is(&chunk, "IHDR") ||
        chunk.size != HEADER_SIZE || chunk.data[DEPTH] != 8 || chunk.data[INTERLACE] != PNG_INTERLACE_NONE)
        return false;
    uint8_t type = chunk.data[COLOR_TYPE];
    bool indexed = type == PNG_COLOR_TYPE_PALETTE && role == RG_ROLE_DIFF;
    if (!indexed && type != PNG_COLOR_TYPE_RGB && type != PNG_COLOR_TYPE_RGBA)
        return false;
    *to = (twin){.width = png_get_uint_32(chunk.data),
                 .height = png_get_uint_32(chunk.data + 4),
                 .channels = indexed ? 1 : 3 + (type == PNG_COLOR_TYPE_RGBA),
                 .depth = 8,
                 .rows.data = rg_need(malloc(file->size))};
    while (rg_png_next_chunk(bytes, file->size, &offset, &chunk) && !rg_png_chunk_is(&chunk, "IEND")) {
        if (rg_png_chunk_is(&chunk, "tRNS"))
            return false;
        if (indexed && rg_png_chunk_is(&chunk, "PLTE"))
            to->palette = chunk;
        if (rg_png_chunk_is(&chunk, "IDAT")) {
            memcpy(to->rows.data + to->rows.size, chunk.data, chunk.size);
            to->rows.size += chunk.size;
        }
    }
    return true;
}

static uint8_t stored_byte(const rg_image *image, size_t index)
{
    return image->deep ? (uint8_t)(image->deep[index / 2] >> (index % 2 ? 0 : 8)) : image->pixels[index];
}

static void deflate_rows(const rg_image *image, twin *to)
{
    *to =
        (twin){.width = image->width, .height = image->height, .channels = 4, .depth = image->deep ? 16 : 8};
    size_t length = (size_t)image->width * to->channels * to->depth / 8, size = (length + 1) * image->height;
    uint8_t *rows = rg_need(malloc(size)), *next = rows;
    for (size_t y = 0; y < image->height; y++) {
        *next++ = PNG_FILTER_VALUE_UP;
        for (size_t i = y * length; i < (y + 1) * length; i++)
            *next++ = (uint8_t)(stored_byte(image, i) - (y ? stored_byte(image, i - length) : 0));
    }
    struct libdeflate_compressor *compressor = rg_need(libdeflate_alloc_compressor(1));
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    to->rows.data = rg_need(malloc(room));
    to->rows.size = libdeflate_zlib_compress(compressor, rows, size, to->rows.data, room);
    libdeflate_free_compressor(compressor);
    free(rows);
}

static bool take_decoded_rows(const rg_bytes *file, twin *to)
{
    rg_image image;
    rg_error ignored;
    if (!rg_png_decode((const uint8_t *)file->data, file->size, RG_IMAGE_KEEP_DEEP, &image, &ignored))
        return false;
    free(to->rows.data);
    deflate_rows(&image, to);
    rg_image_free(&image);
    return true;
}

static void put_base64(const char *key, const void *data, size_t size, FILE *stream)
{
    enum { GROUPS = 4096, PIECE = 3 * GROUPS };
    char text[4 * GROUPS + 1];
    fprintf(stream, ", %s: \"", key);
    for (size_t at = 0; at < size; at += PIECE) {
        b64_ntop((const uint8_t *)data + at, size - at < PIECE ? size - at : PIECE, text, sizeof text);
        fputs(text, stream);
    }
    fputc('"', stream);
}

static bool save_twin(const twin *samples, const char *picture_path, rg_error *error)
{
    char *path = rg_need_text("%s.js", picture_path);
    rg_output output;
    bool opened = rg_output_open(&output, path, error);
    free(path);
    if (!opened)
        return false;
    fprintf(output.stream, "document.currentScript.samples = {width: %u, height: %u, channels: %u, depth: %u",
            samples->width, samples->height, samples->channels, samples->depth);
    put_base64("palette", samples->palette.data, samples->palette.size, output.stream);
    put_base64("rows", samples->rows.data, samples->rows.size, output.stream);
    fputs("};\n", output.stream);
    return rg_output_commit(&output, error);
}

/* The page reports a picture that is missing or damaged. */
static bool write_twin(const char *folder, const char *name, rg_picture_role role, rg_error *error)
{
    char *path = rg_need(rg_path_join(folder, name));
    rg_bytes file = {0};
    twin samples = {0};
    bool ok = !rg_is_file(path) || rg_read_file(path, RG_MAX_PNG_BYTES, &file, error);
    if (file.data && (take_plain_rows(&file, role, &samples) || take_decoded_rows(&file, &samples)))
        ok = save_twin(&samples, path, error);
    free(samples.rows.data);
    free(file.data);
    free(path);
    return ok;
}

bool rg_report_picture_scripts(const rg_results *results, const char *folder, rg_error *error)
{
    bool ok = true;
    for (size_t i = 0; i < results->cases.count; i++) {
        const rg_result *result = &results->cases.items[i];
        for (rg_picture_role role = 0; ok && role < RG_ROLE_COUNT; role++)
            if (result->verdict != RG_VERDICT_PASSED && result->pictures[role])
                ok = write_twin(folder, result->pictures[role], role, error);
    }
    return ok;
}
