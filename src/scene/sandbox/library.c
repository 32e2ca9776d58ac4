#include "scene/sandbox/library.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/registry.h"
#include "scene/sandbox/sort.h"
#include "scene/sandbox/spelling.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/traversal.h"
#include "scene/sandbox/warnings.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Replacements, which have the function they replace as their upvalue ---- */

static int call_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* For functions that catch errors: a limit is not theirs to catch. */
static int call_and_check_limits(lua_State *L)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    sig_atomic_t interruptible = limits->interruptible;
    int results = call_original(L);
    rg_sandbox_check(L);
    limits->interruptible = interruptible;
    return results;
}

static int load_text(lua_State *L)
{
    enum { CHUNK = 1, NAME, MODE };
    if (lua_gettop(L) < MODE)
        lua_settop(L, MODE);
    lua_pushliteral(L, "t");
    lua_replace(L, MODE);
    /* Only real files may have names that start with '@'. */
    const char *name = lua_tostring(L, lua_isnil(L, NAME) ? CHUNK : NAME);
    if (name && name[0] == '@') {
        lua_pushfstring(L, "=%s", name + 1);
        lua_replace(L, NAME);
    }
    return call_and_check_limits(L);
}

static int set_metatable(lua_State *L)
{
    static const char *const refused[] = {"__gc", "__mode"};
    for (size_t i = 0; i < 2 && lua_istable(L, 2); i++) {
        lua_pushstring(L, refused[i]);
        if (lua_rawget(L, 2) != LUA_TNIL)
            rg_lua_fail(L, "%s is not available in scenes: its effect depends on when garbage is collected",
                        refused[i]);
        lua_pop(L, 1);
    }
    return call_original(L);
}

static int collect_garbage(lua_State *L)
{
    const char *option = luaL_optstring(L, 1, "collect");
    if (strcmp(option, "collect") != 0)
        rg_lua_fail(L, "collectgarbage('%s') is not available in scenes; only 'collect' is", option);
    return call_original(L);
}

static int pack_plain_nans(lua_State *L)
{
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) == LUA_TNUMBER && isnan(lua_tonumber(L, i))) {
            lua_pushnumber(L, NAN);
            lua_replace(L, i);
        }
    }
    return call_original(L);
}

static int seed_random(lua_State *L)
{
    if (lua_isnone(L, 1))
        lua_pushinteger(L, 0);
    luaL_checknumber(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static const struct {
    const char *library, *name;
    lua_CFunction replacement; /* NULL removes it */
} CHANGES[] = {
    {"_G", "collectgarbage", collect_garbage},
    {"_G", "dofile", NULL},
    {"_G", "load", load_text},
    {"_G", "loadfile", NULL},
    {"_G", "next", rg_lua_next},
    {"_G", "pairs", rg_lua_pairs},
    {"_G", "pcall", call_and_check_limits},
    {"_G", "setmetatable", set_metatable},
    {"_G", "xpcall", call_and_check_limits},
    {"coroutine", "close", call_and_check_limits},
    {"coroutine", "resume", call_and_check_limits},
    {"math", "cosh", NULL},
    {"math", "randomseed", seed_random},
    {"math", "sinh", NULL},
    {"math", "tanh", NULL},
    {"string", "dump", NULL},
    {"string", "pack", pack_plain_nans},
    {"table", "sort", rg_lua_sort},
};

static void apply_changes(lua_State *L)
{
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        lua_getglobal(L, CHANGES[i].library);
        if (CHANGES[i].replacement) {
            lua_getfield(L, -1, CHANGES[i].name);
            lua_pushcclosure(L, CHANGES[i].replacement, 1);
        } else {
            lua_pushnil(L);
        }
        lua_setfield(L, -2, CHANGES[i].name);
        lua_pop(L, 1);
    }
}

/* Gives each function of the table on top an allocation, and so a place in the order of keys. */
static void make_closures(lua_State *L)
{
    int library = lua_gettop(L);
    for (const char *const *name = rg_lua_push_names(L, library); *name; name++) {
        if (lua_getfield(L, library, *name) == LUA_TFUNCTION && !lua_getupvalue(L, -1, 1)) {
            lua_pushcclosure(L, lua_tocfunction(L, -1), 1);
            lua_setfield(L, library, *name);
        }
        lua_settop(L, library + 1);
    }
    lua_settop(L, library);
}

static const char *push_joined_arguments(lua_State *L, const char *separator, size_t *size)
{
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? separator : "");
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    return lua_tolstring(L, -1, size);
}

static int print(lua_State *L)
{
    size_t size, *printed = &rg_lua_sandbox(L)->printed;
    const char *line = push_joined_arguments(L, "\t", &size);
    if (*printed > RG_SCENE_PRINT_BYTES)
        return 0;
    *printed += size + 1;
    if (*printed > RG_SCENE_PRINT_BYTES)
        rg_lua_warn(L, "the scene prints more than the limit of %d bytes; the rest is left out",
                    RG_SCENE_PRINT_BYTES);
    else
        fprintf(stderr, "%s\n", line);
    return 0;
}

static int warn(lua_State *L)
{
    rg_lua_warn(L, "%s", push_joined_arguments(L, "", NULL));
    return 0;
}

void rg_lua_open_library(lua_State *L)
{
    static const luaL_Reg libraries[] = {{"_G", luaopen_base},     {"coroutine", luaopen_coroutine},
                                         {"math", luaopen_math},   {"string", luaopen_string},
                                         {"table", luaopen_table}, {"utf8", luaopen_utf8}};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
        make_closures(L);
        lua_pop(L, 1);
    }
    apply_changes(L);
    rg_lua_add_functions(L, NULL, (const luaL_Reg[]){{"print", print}, {"warn", warn}, {NULL, NULL}});

    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}
