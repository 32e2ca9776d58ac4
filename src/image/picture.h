/* An image together with the file that it came from. */
#ifndef RG_IMAGE_PICTURE_H
#define RG_IMAGE_PICTURE_H

#include "image/image.h"
#include "os/file.h"

/* Zero is no picture. */
typedef struct {
    rg_image image;
    rg_bytes file; /* if any: copying a PNG is cheaper than encoding it */
} rg_picture;

bool rg_picture_read(const char *path, rg_picture *picture, rg_error *error);
/* The second half of loading a PNG. `path` is for the message. */
bool rg_picture_decode(const char *path, unsigned keep, rg_picture *picture, rg_error *error);
bool rg_picture_load(const char *path, unsigned keep, rg_picture *picture, rg_error *error);
void rg_picture_free(rg_picture *picture);
/* Writes the PNG that it came from, or else encodes one. Makes the folders on the way. */
bool rg_picture_write(const char *path, const rg_picture *picture, rg_error *error);

#endif
