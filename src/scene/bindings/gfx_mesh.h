/* gfx.mesh and gfx.quad. */
#ifndef RG_SCENE_BINDINGS_GFX_MESH_H
#define RG_SCENE_BINDINGS_GFX_MESH_H

#include "raster/frame.h"

#include <lua.h>

rg_mesh rg_lua_mesh(lua_State *L, int index, const char *what);
void rg_lua_push_mesh(lua_State *L, rg_mesh mesh);
/* Adds the table of lists on top of the stack to the frame. They set the number of instances, or must match
 * it. */
void rg_lua_read_instance_attributes(lua_State *L, rg_draw_desc *draw);

#endif
