/* Lane programs as program.h describes them, one fragment at a time in plain C. */
#ifndef RG_TESTS_RASTER_MODEL_H
#define RG_TESTS_RASTER_MODEL_H

#include "raster/program.h"

/* SIN, COS, EXP2 and LOG2 have no exact description: these are the product's, and have tests of their own. */
uint32_t model_operation(rg_op op, const uint32_t operands[RG_MAX_OPERANDS], uint32_t n);

typedef struct {
    enum { MODEL_WRITTEN, MODEL_DISCARDED, MODEL_TRIMMED } fate;
    uint32_t color;
} model_fragment;

/* For a program whose only inputs are the uniforms and the pixel's position. */
model_fragment model_run(const rg_program_desc *program, const uint32_t *uniforms, uint32_t uniform_count,
                         uint32_t x, uint32_t y);

#endif
