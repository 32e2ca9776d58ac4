/* The first key of a table in the order of order.h, without a walk through the table each time. */
#ifndef RG_SCENE_SANDBOX_FIRST_KEY_H
#define RG_SCENE_SANDBOX_FIRST_KEY_H

#include <lua.h>

/* Pushes that key and its value and returns 2, or pushes nil and returns 1. `table` is an absolute index.
   Leaves other values beneath. */
int rg_lua_push_first_entry(lua_State *L, int table);

#endif
