#include "scene/sandbox/sort.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>

enum { SORT_LIST = 1, SORT_COMPARE, SORT_FROM, SORT_TO };

static bool comes_before(lua_State *L, lua_Integer a, lua_Integer b)
{
    lua_pushvalue(L, SORT_COMPARE);
    lua_rawgeti(L, SORT_FROM, a + 1);
    lua_rawgeti(L, SORT_FROM, b + 1);
    bool before;
    if (lua_isnil(L, SORT_COMPARE)) {
        before = lua_compare(L, -2, -1, LUA_OPLT);
    } else {
        lua_call(L, 2, 1);
        before = lua_toboolean(L, -1);
    }
    lua_settop(L, SORT_TO);
    return before;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    for (lua_Integer left = start, right = middle, out = start; out < end; out++) {
        bool take_right = left == middle || (right < end && comes_before(L, right, left));
        lua_rawgeti(L, SORT_FROM, take_right ? ++right : ++left);
        lua_rawseti(L, SORT_TO, out + 1);
    }
}

int rg_lua_sort(lua_State *L)
{
    luaL_checktype(L, SORT_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, SORT_COMPARE))
        luaL_checktype(L, SORT_COMPARE, LUA_TFUNCTION);
    lua_settop(L, SORT_COMPARE);
    lua_Integer count = luaL_len(L, SORT_LIST);
    luaL_argcheck(L, count >= 0 && count < INT_MAX, SORT_LIST, "array too big");
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, SORT_LIST, i);
        lua_rawseti(L, SORT_FROM, i);
    }
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer start = 0; start < count; start += 2 * run)
            merge(L, start, start + run < count ? start + run : count,
                  start + 2 * run < count ? start + 2 * run : count);
        lua_insert(L, SORT_FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, SORT_FROM, i);
        lua_seti(L, SORT_LIST, i);
    }
    return 0;
}
