#include "scene/gfx.h"

void rg_lua_open_rdpq(lua_State *L)
{
    (void)L;
}
