/* Runs GLSL on 32-bit words, for comparing with values worked out in C. */
#ifndef RG_TESTS_SHADER_SHADING_H
#define RG_TESTS_SHADER_SHADING_H

#include "raster/bits.h"
#include "shader/shader.h"
#include "support/support.h"

enum { SAMPLES = 1024, UNTOUCHED = 0x12345678 };

typedef struct {
    uint32_t a, b, c;
} sample;

/* Fails the test on an error. Uses a cache in the scratch folder. */
const rg_shader *compile_fragment(const char *code);
uint32_t count_operations(const rg_program_desc *program, rg_op op);

/* `code` defines `uint run(int row)` and may read the uints A, B, C, and the same bits as the ints I, J, K
   and the floats X, Y, Z. Returns rows x SAMPLES results, on which all pipelines agreed; UNTOUCHED where it
   discarded. */
const uint32_t *shade(const char *code, const sample samples[SAMPLES], uint32_t rows);
/* One row for each expression, which gives a float, int, uint or bool. */
const uint32_t *shade_expressions(const char *const *expressions, uint32_t count,
                                  const sample samples[SAMPLES]);

uint32_t next_random(uint64_t *state);

#endif
