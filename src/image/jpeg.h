/* JPEG textures of models. */
#ifndef RG_IMAGE_JPEG_H
#define RG_IMAGE_JPEG_H

#include "image/image.h"

/* Grey or colour, baseline or progressive. Damage that libjpeg would paint over is a failure, which leaves
   the image empty. */
bool rg_jpeg_decode(const uint8_t *bytes, size_t size, rg_image *image, rg_error *error);

#endif
