/* The console's rules followed a pixel at a time, sharing no drawing code with src/n64/. */
#ifndef RG_TESTS_N64_MODEL_H
#define RG_TESTS_N64_MODEL_H

#include "random/n64_draws.h"

/* Draws the steps over opaque black, and returns how many pixels their primitives covered. */
uint64_t model_draw(const n64_step steps[N64_STEPS], rg_size size, uint8_t *pixels);

#endif
