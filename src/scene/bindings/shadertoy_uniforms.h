/* The uniforms that Shadertoy and the other shader editors supply, by the names that each gives them. */
#ifndef RG_SCENE_BINDINGS_SHADERTOY_UNIFORMS_H
#define RG_SCENE_BINDINGS_SHADERTOY_UNIFORMS_H

#include "scene/bindings/draw.h"
#include "shader/toy.h"

#define RG_TOY_FRAME_RATE 60.0

typedef struct {
    rg_size size;
    double time;
    int32_t frame;
    rg_texture_binding channels[RG_TOY_CHANNELS]; /* an empty one has no texture */
} rg_toy_moment;

/* The context is an rg_toy_moment. As in GL, a uniform that nobody gives is zero, or opaque black; it gets a
   warning. */
rg_uniform_supplier rg_lua_supply_toy_uniform;

#endif
