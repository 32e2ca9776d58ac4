#include "scene/gfx.h"

void rg_lua_open_palette(lua_State *L)
{
    (void)L;
}
