/* The picture and off-screen targets: gfx.target, draw_to, snapshot, clear, size and aspect. */
#ifndef RG_SCENE_BINDINGS_GFX_TARGET_H
#define RG_SCENE_BINDINGS_GFX_TARGET_H

#include "raster/frame.h"

#include <lua.h>

/* The picture's width over its height as it is seen, pixel aspect included. Only while `draw` runs. */
double rg_lua_aspect(lua_State *L);

/* A texture, a PNG's path, or a target, read with `sampler`; or {texture = ..., sampler = ...}. A target
   gives what it holds now, and so may record a snapshot. */
rg_texture_binding rg_lua_texture_binding(lua_State *L, int index, const char *what, rg_sampler sampler);

#endif
