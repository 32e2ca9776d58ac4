/* The frame that `draw` records, and the front ends that share it. */
#ifndef RG_SCENE_BINDINGS_RECORDING_H
#define RG_SCENE_BINDINGS_RECORDING_H

#include "raster/frame.h"

#include <lua.h>

/* It has its final size only once `draw` runs. */
rg_frame *rg_lua_frame(lua_State *L);
bool rg_lua_is_drawing(lua_State *L);
/* Fails unless it is. */
void rg_lua_require_drawing(lua_State *L);
/* Where commands go now. */
rg_target rg_lua_target(lua_State *L);
void rg_lua_set_target(lua_State *L, rg_target target);

/* A dump that the scene may replay and that is open already, or NULL. */
const struct rg_scene_dump *rg_lua_open_dump(lua_State *L);

/* A static description of some per-scene state. Its address is its identity; any hook may be NULL. */
typedef struct {
    size_t state_size;
    /* Records what is pending: before another front end records, the target changes or `draw` ends. */
    bool (*flush)(void *state, rg_error *error);
    /* After the last flush of a `draw` that succeeded. */
    bool (*finish)(void *state, rg_error *error);
    void (*destroy)(void *state);
} rg_front_end;

/* The state, zeroed at first use. It stays at one address until the scene ends. */
void *rg_lua_front_end(lua_State *L, const rg_front_end *front_end);
/* Call before recording or queueing commands; NULL stands for a caller that queues nothing. Fails outside
   `draw`, flushes whichever other front end came last, and returns the current target. */
rg_target rg_lua_begin_commands(lua_State *L, const rg_front_end *front_end);

/* Starts as zero but for `dump`, and lasts for one run of a scene. */
typedef struct rg_recording {
    bool drawing;
    rg_target target;
    struct rg_front_end_state *front_ends;
    const rg_front_end *last_to_begin;
    const struct rg_scene_dump *dump; /* the request's */
} rg_recording;

/* Flushes and finishes every front end. */
void rg_lua_end_commands(lua_State *L);
/* Call before the sandbox's storage is released. */
void rg_recording_destroy_front_ends(const rg_recording *recording);

#endif
