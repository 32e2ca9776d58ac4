/* gfx.shader, and a draw's use of one. */
#ifndef RG_SCENE_BINDINGS_SHADER_H
#define RG_SCENE_BINDINGS_SHADER_H

#include "scene/bindings/draw.h"

#include <lua.h>

/* Given a draw with a shader and all else filled in, sets the programs, uniforms and textures of `desc`.
   It may overwrite draw->textures, and may leave scratch memory on the stack. */
void rg_lua_bind_shader(lua_State *L, rg_lua_draw *draw);

#endif
