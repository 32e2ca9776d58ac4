/* The warnings of a scene. The same text from the same line is kept once. */
#ifndef RG_SCENE_SANDBOX_WARNINGS_H
#define RG_SCENE_SANDBOX_WARNINGS_H

#include "raster/frame.h"

#include <lua.h>

void rg_lua_warn(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rg_lua_warn_at(lua_State *L, rg_origin origin, const char *text);

#endif
