/* Files as scenes see them: `require`, `read_file`, and Lua source. */
#ifndef RG_SCENE_SANDBOX_LOADER_H
#define RG_SCENE_SANDBOX_LOADER_H

#include <lua.h>

/* Pushes the compiled text of a Lua file. */
void rg_lua_load(lua_State *L, const char *path, const char *text, size_t size);
void rg_lua_open_loader(lua_State *L);

#endif
