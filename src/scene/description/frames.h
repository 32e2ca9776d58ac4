/* The scene key `frames`. */
#ifndef RG_SCENE_DESCRIPTION_FRAMES_H
#define RG_SCENE_DESCRIPTION_FRAMES_H

#include "scene/scene.h"

#include <lua.h>

void rg_lua_read_frames(lua_State *L, int list);
bool rg_scene_lists_frame(const rg_scene *scene, int32_t frame);

#endif
