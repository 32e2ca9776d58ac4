/* Pictures in memory, and the files that hold them. Samples are taken as stored: no gamma, no profile. */
#ifndef RG_IMAGE_IMAGE_H
#define RG_IMAGE_IMAGE_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a PNG says about colour (cHRM, cICP, gAMA, iCCP, sRGB). It is only ever reported. */
typedef struct {
    uint32_t present; /* a bit for each kind of chunk */
    uint32_t digest;  /* of their contents */
} rg_color_chunks;

typedef struct {
    char text[32];
} rg_color_chunk_names;

/* Such as "gAMA sRGB", or "none". */
rg_color_chunk_names rg_name_color_chunks(rg_color_chunks chunks);

/* Rows run from the top, with no padding. A zeroed image is empty and may be freed. */
typedef struct {
    uint32_t width, height;
    uint8_t *pixels;      /* RGBA; 16-bit samples are rounded to the nearest byte */
    rg_size pixel_aspect; /* a pixel's width to its height; 0 to 0 counts as square */
    rg_color_chunks color_chunks;
    uint32_t bit_depth; /* of a sample or index in the file */

    uint16_t *deep; /* RGBA; only with RG_IMAGE_KEEP_DEEP, from a 16-bit file */

    uint8_t *indices;        /* a byte a pixel; only with RG_IMAGE_KEEP_INDICES, from a palette file */
    uint32_t palette_size;   /* 0 unless the file is a palette file */
    uint8_t palette[256][4]; /* RGBA, with alpha from tRNS */
} rg_image;

enum { RG_IMAGE_KEEP_DEEP = 1, RG_IMAGE_KEEP_INDICES = 2 };

#define RG_MAX_PNG_BYTES ((size_t)3 << 30)

/* As malloc. */
uint8_t *rg_allocate_pixels(size_t size);

/* The pixels are left unset. Sides run from 1 to RG_MAX_SIZE. */
bool rg_image_create(rg_image *image, uint32_t width, uint32_t height, rg_error *error);
void rg_image_free(rg_image *image);

static inline size_t rg_image_bytes(const rg_image *image)
{
    return (size_t)image->width * image->height * 4;
}

static inline uint8_t rg_sample_to_byte(uint16_t sample)
{
    return (uint8_t)((sample + 128) / 257);
}

/* Any colour type, depth and interlacing. `keep` is 0 or RG_IMAGE_KEEP_* flags. A failure leaves the
   image empty; only rg_png_load puts a name in the message. */
bool rg_png_decode(const uint8_t *bytes, size_t size, unsigned keep, rg_image *image, rg_error *error);
bool rg_png_load(const char *path, unsigned keep, rg_image *image, rg_error *error);

typedef enum {
    RG_PNG_SMALL, /* for goldens, which are kept */
    RG_PNG_QUICK, /* for reports and renders */
} rg_png_effort;

/* Stores `pixels` in 8 bits (`indices` and an opaque `palette` if there are none), and the pixel aspect as
 * pHYs. Free `*bytes`. */
bool rg_png_encode(const rg_image *image, rg_png_effort effort, uint8_t **bytes, size_t *size,
                   rg_error *error);
/* Writes atomically, making the folders on the way. */
bool rg_png_save(const char *path, const rg_image *image, rg_png_effort effort, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
