/* The frames of an animated PNG, as a viewer shows them. libpng knows nothing of these. */
#ifndef RG_IMAGE_ANIMATION_H
#define RG_IMAGE_ANIMATION_H

#include "image/picture.h"
#include "image/png_chunks.h"

/* Frames times the pixels of each. */
#define RG_MAX_ANIMATION_PIXELS ((uint64_t)1 << 33)

typedef struct {
    rg_rect region;
    uint32_t delay, delay_divisor; /* in seconds */
    uint8_t disposal, blending;
} rg_frame_control;

typedef struct {
    uint32_t frame_count, plays;
    rg_image canvas;          /* the current frame; it has `deep` if the picture has */
    rg_frame_control control; /* of that frame */

    const rg_bytes *file;
    size_t offset;
    rg_png_chunk header, palette, transparency;
    rg_image afterwards; /* what replaces the frame before the next is drawn; may be empty */
} rg_animation;

/* `picture` is a decoded, animated PNG. Close the animation whatever the result. */
bool rg_animation_open(const rg_picture *picture, rg_animation *animation, rg_error *error);
/* Draws the next of the `frame_count` frames. */
bool rg_animation_advance(rg_animation *animation, rg_error *error);
void rg_animation_close(rg_animation *animation);

#endif
