/* What a scene says of itself. Both functions fill in the sandbox's scene. */
#ifndef RG_SCENE_DESCRIPTION_DESCRIPTION_H
#define RG_SCENE_DESCRIPTION_DESCRIPTION_H

#include <lua.h>

/* From the scene's text. */
void rg_lua_read_title(lua_State *L, const char *text, size_t size);
/* From the table that it returned. */
void rg_lua_describe(lua_State *L, int table);

#endif
