/* A `table.sort` that is stable, and so the same in every run. */
#ifndef RG_SCENE_SANDBOX_SORT_H
#define RG_SCENE_SANDBOX_SORT_H

#include <lua.h>

int rg_lua_sort(lua_State *L);

#endif
