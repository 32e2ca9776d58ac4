/* What the files of the `gs` binding share. */
#ifndef RG_SCENE_BINDINGS_GS_H
#define RG_SCENE_BINDINGS_GS_H

#include <lua.h>
#include <stdint.h>

/* The table's `color`: R, G, B and perhaps A as bytes, packed. A is 0x80 if left out. */
uint32_t rg_lua_gs_color_field(lua_State *L, int table, uint32_t absent);

#endif
