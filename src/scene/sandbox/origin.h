/* The line that a command or a warning comes from. */
#ifndef RG_SCENE_SANDBOX_ORIGIN_H
#define RG_SCENE_SANDBOX_ORIGIN_H

#include "raster/frame.h"

#include <lua.h>

/* The innermost Lua line that is running. */
rg_origin rg_lua_origin(lua_State *L);

#endif
