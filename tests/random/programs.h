/* Seeded random lane programs with branches, loops, variables, arrays and discards. */
#ifndef RG_TESTS_PROGRAMS_H
#define RG_TESTS_PROGRAMS_H

#include "random/dice.h"
#include "raster/frame.h"

/* What a draw must supply. The first half of the uniforms are floats other than NaN. */
enum { PROGRAM_UNIFORMS = 16, PROGRAM_TEXTURES = 2, PROGRAM_BUFFERS = 1, PROGRAM_PRIMITIVE_WORDS = 8 };

typedef enum {
    PROGRAM_VERTEX,
    PROGRAM_FRAGMENT,
    PROGRAM_PLAIN, /* a fragment program that reads only the uniforms and the pixel's position */
} program_kind;

rg_program random_program(dice *d, program_kind kind, rg_frame *frame, rg_error *error);
void random_uniforms(dice *d, uint32_t uniforms[PROGRAM_UNIFORMS]);

#endif
