/* A few GLSL shaders, compiled once and drawn with random uniforms. */
#ifndef RG_TESTS_GLSL_H
#define RG_TESTS_GLSL_H

#include "random/dice.h"
#include "raster/frame.h"
#include "shader/shader.h"

enum { GLSL_SHADERS = 3, GLSL_UNIFORM_WORDS = 128 };

typedef struct {
    rg_shader each[GLSL_SHADERS];
} glsl_shaders;

/* Free them whatever the result. */
bool glsl_compile(glsl_shaders *shaders, rg_error *error);
void glsl_free(glsl_shaders *shaders);

/* Gives `draw` the programs of one shader, and fills `uniforms` for it. It must have a texture. */
void glsl_use_random(dice *d, const glsl_shaders *shaders, rg_frame *frame, rg_draw_desc *draw,
                     uint32_t uniforms[GLSL_UNIFORM_WORDS], rg_error *error);

#endif
