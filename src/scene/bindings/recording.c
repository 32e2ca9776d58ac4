#include "scene/bindings/recording.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <stdlib.h>

typedef struct rg_front_end_state {
    struct rg_front_end_state *next;
    const rg_front_end *front_end;
    max_align_t state[];
} front_end_state;

rg_frame *rg_lua_frame(lua_State *L)
{
    return rg_lua_sandbox(L)->frame;
}

bool rg_lua_is_drawing(lua_State *L)
{
    return rg_lua_sandbox(L)->recording->drawing;
}

void rg_lua_require_drawing(lua_State *L)
{
    if (!rg_lua_is_drawing(L))
        rg_lua_fail(L, "this can only be called while the scene's `draw` function runs");
}

rg_target rg_lua_target(lua_State *L)
{
    return rg_lua_sandbox(L)->recording->target;
}

void rg_lua_set_target(lua_State *L, rg_target target)
{
    rg_lua_sandbox(L)->recording->target = target;
}

void *rg_lua_front_end(lua_State *L, const rg_front_end *front_end)
{
    rg_recording *recording = rg_lua_sandbox(L)->recording;
    for (front_end_state *known = recording->front_ends; known; known = known->next)
        if (known->front_end == front_end)
            return known->state;

    front_end_state *added = calloc(1, sizeof *added + front_end->state_size);
    if (!added)
        rg_lua_fail_memory(L);
    rg_lua_defer(L, free, added);
    added->front_end = front_end;
    added->next = recording->front_ends;
    recording->front_ends = added;
    return added->state;
}

rg_target rg_lua_begin_commands(lua_State *L, const rg_front_end *front_end)
{
    rg_recording *recording = rg_lua_sandbox(L)->recording;
    rg_lua_require_drawing(L);
    const rg_front_end *previous = recording->last_to_begin;
    recording->last_to_begin = front_end;
    rg_error error;
    if (previous && previous != front_end && previous->flush &&
        !previous->flush(rg_lua_front_end(L, previous), &error))
        rg_lua_raise(L, &error);
    return recording->target;
}

void rg_lua_end_commands(lua_State *L)
{
    rg_lua_begin_commands(L, NULL);
    rg_error error;
    for (front_end_state *known = rg_lua_sandbox(L)->recording->front_ends; known; known = known->next)
        if (known->front_end->finish && !known->front_end->finish(known->state, &error))
            rg_lua_raise(L, &error);
}

void rg_recording_destroy_front_ends(const rg_recording *recording)
{
    for (front_end_state *known = recording->front_ends; known; known = known->next)
        if (known->front_end->destroy)
            known->front_end->destroy(known->state);
}

const struct rg_scene_dump *rg_lua_open_dump(lua_State *L)
{
    return rg_lua_sandbox(L)->recording->dump;
}
