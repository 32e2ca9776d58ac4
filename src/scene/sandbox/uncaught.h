/* What becomes of a Lua error that the scene does not catch. */
#ifndef RG_SCENE_SANDBOX_UNCAUGHT_H
#define RG_SCENE_SANDBOX_UNCAUGHT_H

#include <lua.h>

/* The message handler that sets the sandbox's `error` and `failure`. */
int rg_lua_record_failure(lua_State *L);

#endif
