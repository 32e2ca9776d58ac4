/* Userdata of the types that rg_lua_add_type declares, and the age of any object. */
#ifndef RG_SCENE_SANDBOX_OBJECTS_H
#define RG_SCENE_SANDBOX_OBJECTS_H

#include <lua.h>
#include <stdint.h>

/* Pushes a zeroed object, which has one user value. */
void *rg_lua_new_object(lua_State *L, const char *name, size_t size);
/* NULL if the value is something else. */
void *rg_lua_test_object(lua_State *L, int index, const char *name);
/* Orders objects by when they were made. */
uint64_t rg_lua_serial(lua_State *L, int index);

#endif
