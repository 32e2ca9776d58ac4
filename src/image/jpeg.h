/* JPEG files. */
#ifndef RG_IMAGE_JPEG_H
#define RG_IMAGE_JPEG_H

#include "image/image.h"

typedef enum {
    RG_JPEG_SAME_EVERYWHERE, /* for textures: the same pixels from every release of libjpeg */
    RG_JPEG_AS_VIEWERS_DO,   /* for comparison: libjpeg's defaults, which other programs convert with */
} rg_jpeg_manner;

/* Grey or colour, baseline or progressive. Damage that libjpeg would paint over is a failure, which leaves
   the image empty. */
bool rg_jpeg_decode(const uint8_t *bytes, size_t size, rg_jpeg_manner manner, rg_image *image,
                    rg_error *error);

#endif
