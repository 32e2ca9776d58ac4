/* Every binding is entered through one function, so that the time limit never interrupts one, and each is
   followed by a look at the limits. */
#ifndef RG_SCENE_SANDBOX_ENTRY_H
#define RG_SCENE_SANDBOX_ENTRY_H

#include <lua.h>

/* Replaces the name on top of the stack, which may be nil, by a closure that calls `function` in that way. */
void rg_lua_push_binding(lua_State *L, lua_CFunction function);
/* That name of the running function, or NULL. */
const char *rg_lua_function_name(lua_State *L);

#endif
