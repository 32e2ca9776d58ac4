#include "scene/gfx.h"

void rg_lua_open_shader(lua_State *L)
{
    (void)L;
}

void rg_lua_bind_shader(lua_State *L, rg_lua_draw *draw)
{
    rg_lua_fail_type(L, draw->shader, "shader", "a shader");
}
