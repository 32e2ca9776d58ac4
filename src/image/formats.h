/* The other formats that `diff` reads: JPEG, BMP, TGA and PNM. */
#ifndef RG_IMAGE_FORMATS_H
#define RG_IMAGE_FORMATS_H

#include "image/picture.h"

typedef enum {
    RG_NAME_OF_NO_PICTURE,
    RG_NAME_OF_UNREAD_FORMAT, /* a picture that can be compared only byte for byte */
    RG_NAME_OF_READ_FORMAT,
} rg_name_kind;

/* By the extension. */
rg_name_kind rg_kind_of_name(const char *path);

/* As rg_picture_decode, keeping 16-bit samples. The bytes tell the format; only a TGA may need its `path`. */
bool rg_picture_decode_any(const char *path, rg_picture *picture, rg_error *error);

/* Loads now whatever decoding such a file would load, so that forked processes need not each do it. */
void rg_prepare_to_decode(const char *path);

#endif
