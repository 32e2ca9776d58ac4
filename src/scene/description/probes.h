/* The scene key `probes`, spread out into single pixels. */
#ifndef RG_SCENE_DESCRIPTION_PROBES_H
#define RG_SCENE_DESCRIPTION_PROBES_H

#include <lua.h>

/* The list is on top of the stack. `size` and `frames` must have been read. */
void rg_lua_read_probes(lua_State *L, int list);

#endif
