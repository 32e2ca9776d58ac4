#include "scene/sandbox/order.h"

#include "scene/sandbox/objects.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

rg_key rg_lua_key(lua_State *L, int index)
{
    size_t length;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        /* Large integers can round to one double, and the largest round to the float key 2^63. */
        int is_integer;
        int64_t integer = lua_tointegerx(L, index, &is_integer);
        return (rg_key){.kind = RG_KEY_NUMBER,
                        .number = lua_tonumber(L, index),
                        .rank = is_integer ? integer - (integer > 0) : INT64_MAX};
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        return (rg_key){.kind = RG_KEY_STRING, .text = text, .rank = (int64_t)length};
    }
    case LUA_TBOOLEAN: return (rg_key){.kind = RG_KEY_BOOLEAN, .rank = lua_toboolean(L, index)};
    default: return (rg_key){.kind = RG_KEY_OBJECT, .rank = (int64_t)rg_lua_serial(L, index)};
    }
}

int rg_compare_keys(const void *first, const void *second)
{
    const rg_key *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == RG_KEY_NUMBER && a->number != b->number)
        return a->number < b->number ? -1 : 1;
    int order = a->kind == RG_KEY_STRING
                    ? memcmp(a->text, b->text, (size_t)(a->rank < b->rank ? a->rank : b->rank))
                    : 0;
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* Replaces the list on top of the stack with a sorted one. */
static void sort_list(lua_State *L, uint32_t count)
{
    int list = lua_gettop(L);
    rg_key *keys = rg_lua_scratch(L, count, sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = rg_lua_key(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
    }

    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    sig_atomic_t interruptible = limits->interruptible;
    limits->interruptible = false; /* qsort may call malloc */
    qsort(keys, count, sizeof *keys, rg_compare_keys);
    limits->interruptible = interruptible;

    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, list);
    lua_settop(L, list);
}

uint32_t rg_lua_push_sorted_keys(lua_State *L, int table)
{
    table = lua_absindex(L, table);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    uint32_t count = 0;
    bool in_order = true;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        count++;
        in_order = in_order && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, count);
    }
    if (!in_order)
        sort_list(L, count);
    return count;
}
