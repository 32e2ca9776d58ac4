/* Vertex attributes and indices in strings of little-endian bytes. Results are scratch memory on the stack.
 */
#ifndef RG_SCENE_BINDINGS_PACKED_H
#define RG_SCENE_BINDINGS_PACKED_H

#include "raster/frame.h"

#include <lua.h>

/* Reads {bytes, format, offset, stride} into the components and values of `attribute`, and returns the number
   of vertices. */
uint32_t rg_lua_packed_attribute(lua_State *L, int table, rg_attribute *attribute);
/* The same for the {format, offset} of `table`, in the `vertices` and `stride` of the table `mesh`. */
uint32_t rg_lua_interleaved_attribute(lua_State *L, int table, int mesh, rg_attribute *attribute);
/* Reads {bytes, format}. */
const uint32_t *rg_lua_packed_indices(lua_State *L, int table, uint32_t *count);

#endif
