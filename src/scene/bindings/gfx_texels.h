/* The texels of gfx.texture, from bytes, functions and files. Each reader takes a descriptor with its kind
   and format, and fills in the rest. The texels may be scratch memory, which is left on the stack. */
#ifndef RG_SCENE_BINDINGS_GFX_TEXELS_H
#define RG_SCENE_BINDINGS_GFX_TEXELS_H

#include "image/image.h"

#include <lua.h>

/* From the table's `size`, and its `pixels` or `levels`. */
void rg_lua_read_texels(lua_State *L, int table, rg_texture_desc *desc);
/* From a list of paths, one for each layer. */
void rg_lua_read_layer_files(lua_State *L, int list, rg_texture_desc *desc);

/* Fails unless a PNG can give texels of this format. */
void rg_lua_check_file_format(lua_State *L, rg_pixel_format format);
/* Sets the size from one picture. Layers are squares, one below another. */
bool rg_fit_texture_to_image(rg_texture_desc *desc, const rg_image *image, const char *path, rg_error *error);

#endif
