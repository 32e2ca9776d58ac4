/* The GS's rules, pixel by pixel in exact arithmetic, with a plain array for each buffer. It shares only
   the stream reader with the product, and expects valid streams. */
#ifndef RG_TESTS_PS2_MODEL_H
#define RG_TESTS_PS2_MODEL_H

#include "raster/frame.h"

typedef struct {
    uint32_t color, z;
    bool uncertain; /* some value lay closer under an integer than the product promises to resolve */
} model_pixel;

/* Free the result. */
model_pixel *model_draw(const uint8_t *stream, size_t size, rg_size picture);

#endif
