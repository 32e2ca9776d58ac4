/* The limits of time and memory. Passing one jumps out of Lua altogether and drops its heap, so nothing in
   the scene can catch it. */
#ifndef RG_SCENE_SANDBOX_LIMITS_H
#define RG_SCENE_SANDBOX_LIMITS_H

#include "scene/sandbox/state.h"

/* Runs `body` in a new Lua state under the limits; `argument` is its one light userdata. The message handler
   `handler` must set the sandbox's error. */
bool rg_sandbox_run(rg_sandbox *sandbox, lua_CFunction handler, lua_CFunction body, void *argument);
/* Ends the run in the same way, with the error that the sandbox already has. */
_Noreturn void rg_sandbox_abandon(lua_State *L);
/* Ends the run if a limit has been passed. */
void rg_sandbox_check(lua_State *L);
/* Counts memory that replaying the frame will need. */
void rg_sandbox_charge(lua_State *L, size_t bytes);
/* As lua_call and lua_pcall, for the scene's own code. */
void rg_sandbox_call(lua_State *L, int arguments, int results);
bool rg_sandbox_try(lua_State *L, int arguments, int results);

#endif
