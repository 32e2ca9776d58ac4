/* The scene key `frames`. Each frame runs the scene afresh, so whatever this takes is paid once for each. */
#ifndef RG_SCENE_DESCRIPTION_FRAMES_H
#define RG_SCENE_DESCRIPTION_FRAMES_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const int32_t *ascending;
    uint32_t count;
} rg_frame_numbers;

/* Sets the scene's `frames`. The result may be scratch memory, which is left on the stack. */
rg_frame_numbers rg_lua_read_frames(lua_State *L, int list);
bool rg_frame_numbers_have(rg_frame_numbers numbers, int32_t frame);

#endif
