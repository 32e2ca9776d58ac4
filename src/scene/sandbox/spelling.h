/* Telling what a misspelt name was meant to be. Lists of names end with NULL. */
#ifndef RG_SCENE_SANDBOX_SPELLING_H
#define RG_SCENE_SANDBOX_SPELLING_H

#include <lua.h>

/* Raises "unknown `kind` 'name'" with the nearest of `names`, or with all of them if none is near. */
_Noreturn void rg_lua_fail_unknown(lua_State *L, const char *kind, const char *name,
                                   const char *const *names);
/* NULL if none is near. */
const char *rg_nearest_name(const char *name, const char *const *names);
/* Pushes scratch memory that lists a table's string keys, but for metamethods. */
const char *const *rg_lua_push_names(lua_State *L, int table);

#endif
