#include "scene/gfx.h"

void rg_lua_open_model(lua_State *L)
{
    (void)L;
}
