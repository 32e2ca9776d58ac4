/* The scene key `probes`, spread out into single pixels. */
#ifndef RG_SCENE_DESCRIPTION_PROBES_H
#define RG_SCENE_DESCRIPTION_PROBES_H

#include "scene/description/frames.h"

/* The list is on top of the stack. The scene's `size` must have been read. */
void rg_lua_read_probes(lua_State *L, int list, rg_frame_numbers frames);

#endif
