/* A fragment shader that fills a picture, in GL's axes: Shadertoy's, or one with a `main` of its own. */
#ifndef RG_SHADER_TOY_H
#define RG_SHADER_TOY_H

#include "shader/shader.h"

enum { RG_TOY_CHANNELS = 4 };

/* There is no padding, so two can be compared as bytes. */
typedef struct rg_toy {
    rg_sampler_type channels[RG_TOY_CHANNELS];
    uint32_t height;     /* of the target */
    uint32_t is_upright; /* the result stands upright there; otherwise its first row is GL's first */
} rg_toy;

#endif
