#include "scene/sandbox/registry.h"

#include "os/text.h"
#include "scene/sandbox/entry.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/spelling.h"

/* Sets a field of the table on top. Messages call it `owner`, `joint` and its name; metamethods go unnamed.
 */
static void set_binding(lua_State *L, const char *owner, const char *joint, const luaL_Reg *binding)
{
    lua_pushstring(L, binding->name);
    if (rg_starts_with(binding->name, "__"))
        lua_pushnil(L);
    else
        lua_pushfstring(L, "%s%s%s", owner, joint, binding->name);
    rg_lua_push_binding(L, binding->func);
    lua_rawset(L, -3);
}

/* Blames key 2, which `table` lacks. */
static _Noreturn void fail_member(lua_State *L, const char *kind, const char *owner, int table)
{
    const char *name = luaL_tolstring(L, 2, NULL);
    const char *const *names = rg_lua_push_names(L, table);
    const char *nearest = rg_nearest_name(name, names);
    if (nearest)
        rg_lua_fail(L, "%s%s has no '%s'; did you mean '%s'?", kind, owner, name, nearest);
    rg_lua_fail(L, "%s%s has no '%s'", kind, owner, name);
}

static int index_module(lua_State *L)
{
    luaL_getmetafield(L, 1, "__name");
    fail_member(L, "", lua_tostring(L, -1), 1);
}

/* Starts a metatable that scenes can neither see nor replace. */
static void push_metatable(lua_State *L, const char *name)
{
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
}

void rg_lua_add_functions(lua_State *L, const char *module, const luaL_Reg *functions)
{
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    if (module && !luaL_getsubtable(L, -1, module)) {
        push_metatable(L, module);
        set_binding(L, "", "", &(luaL_Reg){"__index", index_module});
        lua_setmetatable(L, -2);
    }
    for (; functions->name; functions++)
        set_binding(L, module ? module : "", module ? "." : "", functions);
    lua_settop(L, top);
}

static int index_object(lua_State *L)
{
    enum { METATABLE = 3, METHODS };
    lua_getmetatable(L, 1);
    lua_getfield(L, METATABLE, "methods");
    lua_pushvalue(L, 2);
    if (lua_rawget(L, METHODS) != LUA_TNIL)
        return 1;
    if (lua_getfield(L, METATABLE, "fields") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
        if (!lua_isnil(L, -1))
            return 1;
    }
    lua_getfield(L, METATABLE, "__name");
    fail_member(L, "this ", lua_tostring(L, -1), METHODS);
}

void rg_lua_add_type(lua_State *L, const char *name, const luaL_Reg *methods)
{
    push_metatable(L, name);
    lua_newtable(L);
    for (const luaL_Reg *method = methods; method && method->name; method++) {
        lua_pushvalue(L, rg_starts_with(method->name, "__") ? -2 : -1);
        set_binding(L, name, ":", method);
        lua_pop(L, 1);
    }
    lua_setfield(L, -2, "methods");
    lua_getfield(L, -1, "__index");
    lua_setfield(L, -2, "fields");
    set_binding(L, "", "", &(luaL_Reg){"__index", index_object});
    lua_setfield(L, LUA_REGISTRYINDEX, name);
}
