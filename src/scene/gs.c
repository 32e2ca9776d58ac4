#include "scene/gfx.h"

void rg_lua_open_gs(lua_State *L)
{
    (void)L;
}
