/* Joins pictures into an animated PNG that plays for ever. Each frame is stored whole. */
#ifndef RG_IMAGE_ANIMATION_WRITE_H
#define RG_IMAGE_ANIMATION_WRITE_H

#include "image/image.h"
#include "os/file.h"

/* Set the first two fields, and zero the rest. It must stay in one place until it is freed. */
typedef struct {
    uint32_t frame_count;
    uint16_t frames_per_second;

    uint32_t added, sequence;
    rg_size size;
    FILE *stream;
    rg_bytes file; /* whole once the last frame is added */
} rg_animation_writer;

bool rg_animation_add(rg_animation_writer *writer, const rg_image *image, rg_error *error);
void rg_animation_writer_free(rg_animation_writer *writer);

#endif
