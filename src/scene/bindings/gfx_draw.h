/* gfx.draw and gfx.material. */
#ifndef RG_SCENE_BINDINGS_GFX_DRAW_H
#define RG_SCENE_BINDINGS_GFX_DRAW_H

#include "scene/bindings/draw.h"

#include <lua.h>

/* Every key of gfx.draw but `mesh`. */
extern const char *const rg_lua_draw_keys[];

/* Lays those keys of `table`, and under them its `material`, over `draw`, which the caller has zeroed or
   given its own defaults. Checks for no unknown keys. `texture` goes to textures[0]. Leaves values on the
   stack, which must stay there until the draw is recorded. */
void rg_lua_read_draw(lua_State *L, int table, rg_lua_draw *draw);
/* Sets `transform` and what follows from it in `desc`. */
void rg_lua_set_transform(lua_State *L, rg_lua_draw *draw, const rg_matrix *transform);
/* Binds the shader, if there is one, in a copy of `draw` and records that on the current target. So one draw
   that was read can be changed and recorded many times. Leaves the stack as it was. */
void rg_lua_record_draw(lua_State *L, const rg_lua_draw *draw);
/* The same on any target, after rg_lua_begin_commands. */
void rg_lua_record_draw_on(lua_State *L, rg_target target, const rg_lua_draw *draw);

#endif
