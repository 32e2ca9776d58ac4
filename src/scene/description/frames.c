#include "scene/description/frames.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <stdlib.h>

bool rg_scene_lists_frame(const rg_scene *scene, int32_t frame)
{
    for (uint32_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i] == frame)
            return true;
    return false;
}

void rg_lua_read_frames(lua_State *L, int list)
{
    rg_scene *scene = rg_lua_sandbox(L)->scene;
    uint32_t count = rg_lua_list(L, list, "frames", 1, RG_SCENE_FRAMES);
    int64_t *numbers = rg_lua_scratch(L, count, sizeof *numbers);
    rg_lua_integers(L, list, "frames", count, 0, INT32_MAX, numbers);
    scene->frames = calloc(count, sizeof *scene->frames);
    if (!scene->frames)
        rg_lua_fail_memory(L);
    for (uint32_t i = 0; i < count; i++) {
        if (rg_scene_lists_frame(scene, (int32_t)numbers[i]))
            rg_lua_fail(L, "frames lists %d twice", (int)numbers[i]);
        scene->frames[scene->frame_count++] = (int32_t)numbers[i];
    }
}
