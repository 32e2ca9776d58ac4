/* A draw being put together, as gfx_draw.c reads it and a shader completes it. */
#ifndef RG_SCENE_BINDINGS_DRAW_H
#define RG_SCENE_BINDINGS_DRAW_H

#include "maths/matrix.h"
#include "raster/frame.h"
#include "shader/shader.h"

#include <lua.h>

/* Sets a uniform's `words`, which hold its initialiser or zeros, or a sampler's `binding`. */
typedef void rg_uniform_supplier(lua_State *L, const void *context, const rg_uniform *uniform,
                                 uint32_t *words, rg_texture_binding *binding);

/* `desc` points into it, so do not copy it whole. */
typedef struct {
    rg_draw_desc desc;
    rg_texture_binding textures[RG_MAX_BINDINGS];
    rg_matrix transform; /* desc.transform before rounding; the identity if absent */
    bool has_sampler;
    rg_sampler sampler;
    int shader, uniforms; /* absolute stack indices, or 0 if absent; a material's uniforms are merged in */
    rg_target target;     /* set as it is recorded */
    rg_uniform_supplier *supply; /* if not NULL, it gives every uniform that `uniforms` leaves out */
    const void *supplier_context;
} rg_lua_draw;

#endif
