#ifndef RG_IMAGE_PNG_PLAIN_H
#define RG_IMAGE_PNG_PLAIN_H

#include "image/image.h"

/* Decodes the files that renderers write (8-bit RGB or RGBA, not interlaced, no tRNS) about twice as fast
   as libpng. Declines anything else, damaged files included, and leaves the image empty. */
bool rg_png_decode_plain(const uint8_t *bytes, size_t size, rg_image *image);
/* What takes the rest. The two must agree on every file that the first accepts. */
bool rg_png_decode_with_libpng(const uint8_t *bytes, size_t size, rg_image *image, rg_error *error);

#endif
