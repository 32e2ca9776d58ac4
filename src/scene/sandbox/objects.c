#include "scene/sandbox/objects.h"

#include "scene/sandbox/heap.h"
#include "scene/sandbox/state.h"

#include <lauxlib.h>
#include <string.h>

/* Lua does not tell where a userdata's allocation starts, so an object ends with a copy of its serial. */
void *rg_lua_new_object(lua_State *L, const char *name, size_t size)
{
    const uint64_t *serial = &rg_lua_sandbox(L)->limits.heap.serial;
    char *object = lua_newuserdatauv(L, size + sizeof *serial, 1);
    memset(object, 0, size);
    memcpy(object + size, serial, sizeof *serial);
    luaL_setmetatable(L, name);
    return object;
}

void *rg_lua_test_object(lua_State *L, int index, const char *name)
{
    return luaL_testudata(L, index, name);
}

uint64_t rg_lua_serial(lua_State *L, int index)
{
    uint64_t serial = 0;
    if (lua_type(L, index) == LUA_TUSERDATA) {
        size_t size = lua_rawlen(L, index);
        if (size >= sizeof serial)
            memcpy(&serial, (char *)lua_touserdata(L, index) + size - sizeof serial, sizeof serial);
        return serial;
    }
    if (lua_isthread(L, index))
        return rg_heap_serial(lua_getextraspace(lua_tothread(L, index)));
    if (lua_iscfunction(L, index)) {
        /* Without upvalues it is a bare pointer to code. Only the library's iterators are like that. */
        if (!lua_getupvalue(L, index, 1))
            return 0;
        lua_pop(L, 1);
    }
    return lua_islightuserdata(L, index) ? 0 : rg_heap_serial(lua_topointer(L, index));
}
