/* The texels of gfx.texture, from bytes, functions and files. Each reader takes a descriptor with its kind
   and format, and fills in the rest. The texels may be scratch memory, which is left on the stack. */
#ifndef RG_SCENE_BINDINGS_GFX_TEXELS_H
#define RG_SCENE_BINDINGS_GFX_TEXELS_H

#include "raster/frame.h"

#include <lua.h>

/* From the table's `size`, and its `pixels` or `levels`. */
void rg_lua_read_texels(lua_State *L, int table, rg_texture_desc *desc);
/* From a list of paths, one for each layer. */
void rg_lua_read_layer_files(lua_State *L, int list, rg_texture_desc *desc);
/* From one file. This one also adds the texture to the frame. */
rg_texture rg_lua_add_png(lua_State *L, const char *path, rg_texture_desc desc);

#endif
