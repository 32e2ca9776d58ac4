/* The GS's rules, pixel by pixel in exact arithmetic. It shares only the stream reader with the product, and
   expects valid streams. */
#ifndef RG_TESTS_PS2_MODEL_H
#define RG_TESTS_PS2_MODEL_H

#include "ps2/model_memory.h"

/* Free the result. `shown` is the frame of the last primitive. */
model_memory *model_draw(const uint8_t *stream, size_t size, rg_gs_buffer *shown);

/* A pixel as a picture shows it. Sets `memory->uncertain`. */
uint32_t model_shown_pixel(model_memory *memory, rg_gs_buffer buffer, int x, int y);

#endif
