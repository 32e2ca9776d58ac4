#include "scene/sandbox/storage.h"

#include "scene/sandbox/errors.h"

#include <lauxlib.h>
#include <stdlib.h>

typedef struct rg_deferred {
    struct rg_deferred *next;
    void (*release)(void *);
    void *pointer;
} deferred;

void rg_lua_defer(lua_State *L, void (*release)(void *), void *pointer)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    deferred *added = malloc(sizeof *added);
    if (!added) {
        release(pointer);
        rg_lua_fail_memory(L);
    }
    *added = (deferred){sandbox->deferred, release, pointer};
    sandbox->deferred = added;
}

void *rg_lua_scratch(lua_State *L, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        rg_lua_fail_memory(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return lua_newuserdatauv(L, bytes, 0);
}

void rg_lua_push_cache(lua_State *L, const char *name)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "caches");
    luaL_getsubtable(L, -1, name);
    lua_remove(L, -2);
}

void rg_lua_push_weak_cache(lua_State *L, const char *name)
{
    if (luaL_getsubtable(L, LUA_REGISTRYINDEX, name))
        return;
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

const char *rg_lua_push_and_free(lua_State *L, char *bytes, size_t size)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    free(sandbox->in_transit);
    sandbox->in_transit = bytes;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const char *string = lua_pushlstring(L, bytes, size);
    sandbox->in_transit = NULL;
    free(bytes);
    return string;
}

void rg_sandbox_release_storage(rg_sandbox *sandbox)
{
    while (sandbox->deferred) {
        deferred *newest = sandbox->deferred;
        sandbox->deferred = newest->next;
        newest->release(newest->pointer);
        free(newest);
    }
    free(sandbox->in_transit);
}
