/* The files that a scene names, under the path rule. */
#ifndef RG_SCENE_SANDBOX_FILES_H
#define RG_SCENE_SANDBOX_FILES_H

#include "scene/sandbox/path_rule.h"

#include <lua.h>

rg_path_rule *rg_lua_path_rule(lua_State *L);

/* Pushes and returns the path of the file that the scene calls `name`, or gives NULL. */
const char *rg_lua_find_file(lua_State *L, const char *name, rg_error *error);
/* Reads a path relative to the scene, applies the path rule, and pushes and returns the file's path. */
const char *rg_lua_push_path(lua_State *L, int index, const char *what);
/* Pushes the bytes of a file that rg_lua_push_path named, as a string. */
const uint8_t *rg_lua_push_file(lua_State *L, const char *path, size_t *size);
/* Pushes a name that every path to one file shares. */
const char *rg_lua_push_real_path(lua_State *L, const char *path);

#endif
