/* `next` and `pairs`, in the order of order.h. */
#ifndef RG_SCENE_SANDBOX_TRAVERSAL_H
#define RG_SCENE_SANDBOX_TRAVERSAL_H

#include <lua.h>

int rg_lua_next(lua_State *L);
int rg_lua_pairs(lua_State *L);

#endif
