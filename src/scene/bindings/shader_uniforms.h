/* From a draw's `uniforms` table to its uniform words and textures. */
#ifndef RG_SCENE_BINDINGS_SHADER_UNIFORMS_H
#define RG_SCENE_BINDINGS_SHADER_UNIFORMS_H

#include "scene/bindings/draw.h"
#include "shader/shader.h"

#include <lua.h>

/* Sets the uniforms and textures of `draw->desc`, in scratch memory that it leaves on the stack. */
void rg_lua_bind_uniforms(lua_State *L, const rg_shader *shader, rg_lua_draw *draw);

#endif
