#include "scene/description/frames.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <stdlib.h>
#include <string.h>

static int compare_numbers(const void *first, const void *second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

static const int32_t *find(rg_frame_numbers numbers, int32_t frame)
{
    return bsearch(&frame, numbers.ascending, numbers.count, sizeof frame, compare_numbers);
}

bool rg_frame_numbers_have(rg_frame_numbers numbers, int32_t frame)
{
    return find(numbers, frame) != NULL;
}

static rg_frame_numbers sort_distinct(lua_State *L, const int32_t *frames, uint32_t count)
{
    int32_t *sorted = memcpy(rg_lua_scratch(L, count, sizeof *sorted), frames, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    rg_frame_numbers numbers = {sorted, count};
    bool *seen = memset(rg_lua_scratch(L, count, sizeof *seen), 0, count * sizeof *seen);
    for (uint32_t i = 0; i < count; i++) {
        bool *was_seen = seen + (find(numbers, frames[i]) - sorted);
        if (*was_seen)
            rg_lua_fail(L, "frames lists %d twice", frames[i]);
        *was_seen = true;
    }
    return numbers;
}

rg_frame_numbers rg_lua_read_frames(lua_State *L, int list)
{
    rg_scene *scene = rg_lua_sandbox(L)->scene;
    uint32_t count = rg_lua_list(L, list, "frames", 1, RG_SCENE_FRAMES);
    int32_t *frames = scene->frames = calloc(count, sizeof *frames);
    if (!frames)
        rg_lua_fail_memory(L);
    bool ascends = true;
    for (uint32_t i = 0; i < count; i++) {
        frames[i] = (int32_t)rg_lua_integer_item(L, list, "frames", i, 0, INT32_MAX);
        ascends = ascends && (i == 0 || frames[i - 1] < frames[i]);
    }
    rg_frame_numbers numbers = ascends ? (rg_frame_numbers){frames, count} : sort_distinct(L, frames, count);
    scene->frame_count = count;
    return numbers;
}
