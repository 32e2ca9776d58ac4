/* gfx.texture and gfx.sampler. */
#ifndef RG_SCENE_BINDINGS_GFX_TEXTURE_H
#define RG_SCENE_BINDINGS_GFX_TEXTURE_H

#include "raster/frame.h"

#include <lua.h>

/* A gfx.sampler value, or the table that would make one. */
rg_sampler rg_lua_sampler(lua_State *L, int index, const char *what);

/* A texture, or a PNG's path. */
rg_texture rg_lua_texture(lua_State *L, int index, const char *what);
void rg_lua_push_texture(lua_State *L, rg_texture texture);
/* One opaque texel, for a binding that has no texture. */
rg_texture rg_lua_white_texture(lua_State *L);
rg_texture rg_lua_black_texture(lua_State *L);
/* For the __index of something with a width and a height. */
int rg_lua_index_size(lua_State *L, rg_size size);

#endif
