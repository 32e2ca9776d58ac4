/* Memory that is safe to hold across a call that may raise. */
#ifndef RG_SCENE_SANDBOX_STORAGE_H
#define RG_SCENE_SANDBOX_STORAGE_H

#include "scene/sandbox/state.h"

/* Calls release(pointer) when the scene ends, or at once if this raises. */
void rg_lua_defer(lua_State *L, void (*release)(void *), void *pointer);
/* Pushes a userdata of count x size uninitialised bytes. */
void *rg_lua_scratch(lua_State *L, size_t count, size_t size);
/* Pushes a table, private to C and empty at first, for loading things once per scene. */
void rg_lua_push_cache(lua_State *L, const char *name);
/* The same, but an entry lasts only as long as its key. */
void rg_lua_push_weak_cache(lua_State *L, const char *name);
/* Pushes malloc'd bytes as a string and frees them. Should that raise, the scene's end frees them. */
const char *rg_lua_push_and_free(lua_State *L, char *bytes, size_t size);

/* For the scene's end. */
void rg_sandbox_release_storage(rg_sandbox *sandbox);

#endif
