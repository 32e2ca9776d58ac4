/* Lua's API cannot tell that a table has changed, short of a metatable that scenes would notice. But every
   store to an absent key passes one of three functions inside Lua, and scene.mk sends their callers here.
   The arguments are only handed on, so nothing depends on how Lua lays out a table or a value. */
#include "scene/sandbox/additions.h"

#include "scene/sandbox/heap.h"

#include <lauxlib.h>

#if LUA_VERSION_NUM != 504 || LUA_VERSION_RELEASE_NUM < 50404
#error "These declarations are those of ltable.h in Lua 5.4, from 5.4.4 on."
#endif
void luaH_finishset(lua_State *L, const void *table, const void *key, const void *slot, const void *value);
void luaH_set(lua_State *L, const void *table, const void *key, const void *value);
void luaH_setint(lua_State *L, const void *table, lua_Integer key, const void *value);
const void *luaH_getint(const void *table, lua_Integer key);

/* A `true` that never moves. Any value that the collector tracks would need its write barrier. */
static const void *lasting_true(lua_State *L)
{
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, "lasting true")) {
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, 1);
    }
    const void *value = luaH_getint(lua_topointer(L, -1), 1);
    lua_pop(L, 1);
    return value;
}

void rg_lua_log_additions(lua_State *L, int table, int log, rg_additions *additions)
{
    additions->log = lua_topointer(L, log);
    additions->mark = lasting_true(L);
    rg_heap_attach(lua_topointer(L, table), &additions->note);
}

/* Only after the store: this may collect garbage, which could invalidate its slot. */
static void log_key(lua_State *L, const void *table, const void *key)
{
    rg_additions *additions = (rg_additions *)rg_heap_attached(table);
    if (additions && ++additions->count <= additions->limit)
        luaH_set(L, additions->log, key, additions->mark);
}

void rg_lua_finish_store(lua_State *L, const void *table, const void *key, const void *slot,
                         const void *value)
{
    luaH_finishset(L, table, key, slot, value);
    log_key(L, table, key);
}

void rg_lua_raw_store(lua_State *L, const void *table, const void *key, const void *value)
{
    luaH_set(L, table, key, value);
    log_key(L, table, key);
}

/* Only C reaches this, with a key that is no Lua value. */
void rg_lua_raw_store_at(lua_State *L, const void *table, lua_Integer key, const void *value)
{
    luaH_setint(L, table, key, value);
    rg_additions *additions = (rg_additions *)rg_heap_attached(table);
    if (additions)
        additions->count = additions->limit + 1;
}
