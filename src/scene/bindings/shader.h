/* gfx.shader, and a draw's use of one. */
#ifndef RG_SCENE_BINDINGS_SHADER_H
#define RG_SCENE_BINDINGS_SHADER_H

#include "scene/bindings/draw.h"

#include <lua.h>

/* These three leave values on the stack, which their results point into. */

/* Reads a path, as `name`, or else code, as `text`. The table may have neither. */
rg_glsl rg_lua_read_glsl(lua_State *L, int table, const char *path_key, const char *code_key);
/* Adds the text of the path, or the place of the code. */
void rg_lua_load_glsl(lua_State *L, rg_glsl *glsl);
/* Compiles stages that were read, unless the scene has done so before. The shader is on top. */
void rg_lua_push_shader(lua_State *L, rg_glsl stages[RG_STAGE_COUNT]);

const rg_shader *rg_lua_compiled_shader(lua_State *L, int index);

/* Given a draw with a shader and all else filled in, sets the programs, uniforms and textures of `desc`.
   It may overwrite draw->textures, and may leave scratch memory on the stack. */
void rg_lua_bind_shader(lua_State *L, rg_lua_draw *draw);

#endif
