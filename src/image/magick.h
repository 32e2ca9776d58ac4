/* BMP, TGA and PNM files, through GraphicsMagick. */
#ifndef RG_IMAGE_MAGICK_H
#define RG_IMAGE_MAGICK_H

#include "image/image.h"

/* Decoding does this too, and reports any failure. */
void rg_magick_load(void);

/* `format` is "BMP", "TGA" or "PNM". A PNM's samples of more than 8 bits are kept in `deep`. A failure leaves
   the image empty. */
bool rg_magick_decode(const char *format, const uint8_t *bytes, size_t size, rg_image *image,
                      rg_error *error);

#endif
