/* Walking the chunks of a PNG file, for what libpng would interpret and we only want to read. */
#ifndef RG_IMAGE_PNG_CHUNKS_H
#define RG_IMAGE_PNG_CHUNKS_H

#include "image/image.h"
#include "os/file.h"

enum { RG_PNG_SIGNATURE_SIZE = 8 };

typedef struct {
    const uint8_t *type; /* four letters, followed by the data and the checksum */
    const uint8_t *data;
    uint32_t size, checksum;
} rg_png_chunk;

/* Start with `*offset` at RG_PNG_SIGNATURE_SIZE. False when no whole chunk is left. */
bool rg_png_next_chunk(const uint8_t *bytes, size_t size, size_t *offset, rg_png_chunk *chunk);
bool rg_png_chunk_is(const rg_png_chunk *chunk, const char *type);

/* Sets `pixel_aspect` and `color_chunks`. */
void rg_png_read_metadata(const uint8_t *bytes, size_t size, rg_image *image);

/* Writes the length, the checksum and all between. */
void rg_png_put_chunk(FILE *stream, const char *type, const void *data, size_t size);

bool rg_is_png(const rg_bytes *file);
/* Whether there are frames beyond the one that rg_png_decode gives. */
bool rg_png_is_animated(const rg_bytes *file);

bool rg_is_lfs_pointer(const uint8_t *bytes, size_t size);
/* Fails with "not `wanted`", and what the file is instead if that is known. */
bool rg_refuse_format(const char *wanted, const uint8_t *bytes, size_t size, rg_error *error);

#endif
