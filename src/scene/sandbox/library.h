/* Lua's standard library, without whatever reaches outside or differs between runs and machines. */
#ifndef RG_SCENE_SANDBOX_LIBRARY_H
#define RG_SCENE_SANDBOX_LIBRARY_H

#include <lua.h>

void rg_lua_open_library(lua_State *L);

#endif
