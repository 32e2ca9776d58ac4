/* Which file and line a failure belongs to. Nothing here allocates or raises. */
#ifndef RG_SCENE_SANDBOX_PLACE_H
#define RG_SCENE_SANDBOX_PLACE_H

#include "scene/sandbox/state.h"

void rg_place_set(rg_place *place, const char *file, uint32_t line);
/* Fills in the source and line of the innermost running line of `file`, or of any file if that is NULL. */
bool rg_lua_find_line(lua_State *L, const char *file, lua_Debug *found);
/* Names the key of the scene's table that is being read. */
void rg_lua_blame_key(lua_State *L, const char *key);
/* The running line, or else the one that sets the blamed key. */
void rg_lua_find_place(lua_State *L, rg_place *place);
/* Sets the sandbox's `failure` to that place. */
void rg_lua_locate_failure(lua_State *L);
/* Sets the sandbox's error to its `failure` and the text, and returns false. */
bool rg_sandbox_fail(rg_sandbox *sandbox, rg_error_code code, const char *text);
/* If the `failure` lies in another file, adds the line of the scene that led there to the error. */
void rg_lua_name_caller(lua_State *L);

#endif
