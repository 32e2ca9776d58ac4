/* Making C functions and types known to scenes. */
#ifndef RG_SCENE_SANDBOX_REGISTRY_H
#define RG_SCENE_SANDBOX_REGISTRY_H

#include <lauxlib.h>

/* Adds functions to the global table `module`, creating it if need be, or to the globals if that is NULL.
   Reading a name that a module lacks is an error with the nearest name. They cannot have upvalues. */
void rg_lua_add_functions(lua_State *L, const char *module, const luaL_Reg *functions);

/* Declares a kind of userdata. `name` is what messages call it ("texture"). Of `methods`, which may be NULL,
   those that start with two underscores are metamethods. An __index among them is tried after the methods
   and returns nothing for an unknown key. */
void rg_lua_add_type(lua_State *L, const char *name, const luaL_Reg *methods);

#endif
