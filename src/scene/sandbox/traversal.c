#include "scene/sandbox/traversal.h"

#include "scene/sandbox/first_key.h"
#include "scene/sandbox/order.h"
#include "scene/sandbox/storage.h"

#include <lauxlib.h>
#include <stdbool.h>

/* Returns the first key after position `*done` of `keys` that `table` still has, and its value. */
static int push_entry_after(lua_State *L, int table, int keys, lua_Integer *done)
{
    while (lua_rawgeti(L, keys, *done + 1) != LUA_TNIL) {
        ++*done;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

/* How many of the sorted `keys` do not come after the value at `index`. */
static lua_Integer count_up_to(lua_State *L, int keys, int index)
{
    rg_key wanted = rg_lua_key(L, index);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = (low + high) / 2;
        lua_rawgeti(L, keys, middle + 1);
        rg_key key = rg_lua_key(L, -1);
        lua_pop(L, 1);
        if (rg_compare_keys(&key, &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A traversal goes through the keys that the table had at its second step. */
int rg_lua_next(lua_State *L)
{
    enum { TABLE = 1, KEY, TRAVERSALS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    rg_lua_push_weak_cache(L, "traversals");
    bool starting = lua_isnil(L, KEY);
    lua_pushvalue(L, TABLE);
    if (lua_rawget(L, TRAVERSALS) == LUA_TNIL || starting) {
        lua_pushvalue(L, TABLE);
        if (starting)
            lua_pushnil(L);
        else
            rg_lua_push_sorted_keys(L, TABLE);
        lua_copy(L, -1, KEYS);
        lua_rawset(L, TRAVERSALS);
    }
    if (starting)
        return rg_lua_push_first_entry(L, TABLE);
    lua_Integer done = count_up_to(L, KEYS, KEY);
    return push_entry_after(L, TABLE, KEYS, &done);
}

static int iterate(lua_State *L)
{
    enum { TABLE = 1, KEYS, DONE };
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(DONE));
    int results = push_entry_after(L, lua_upvalueindex(TABLE), lua_upvalueindex(KEYS), &done);
    lua_pushinteger(L, done);
    lua_replace(L, lua_upvalueindex(DONE));
    return results;
}

int rg_lua_pairs(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    rg_lua_push_sorted_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, iterate, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}
