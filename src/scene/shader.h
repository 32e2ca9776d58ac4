/* What gfx.shader makes, for the two files that bind it. */
#ifndef RG_SCENE_SHADER_H
#define RG_SCENE_SHADER_H

#include "scene/gfx.h"
#include "shader/shader.h"

typedef struct {
    const rg_shader *compiled; /* lives until the scene ends */
    rg_program programs[RG_STAGE_COUNT];
} rg_lua_shader;

/* Sets the uniforms and textures of `draw->desc`, in scratch memory that it leaves on the stack. */
void rg_lua_bind_uniforms(lua_State *L, const rg_shader *shader, rg_lua_draw *draw);

#endif
