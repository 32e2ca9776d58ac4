#include "scene/sandbox/loader.h"

#include "os/file.h"
#include "os/path.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/files.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/registry.h"
#include "scene/sandbox/storage.h"

#include <lauxlib.h>
#include <string.h>

/* Records how Lua will shorten the file's name in messages. An empty chunk cannot fail to compile. */
static void note_source(lua_State *L, const char *chunk_name)
{
    lua_Debug chunk;
    if (luaL_loadbufferx(L, "", 0, chunk_name, "t") != LUA_OK)
        lua_error(L);
    lua_getinfo(L, ">S", &chunk);
    rg_lua_push_cache(L, "sources");
    lua_pushstring(L, chunk_name + 1);
    lua_setfield(L, -2, chunk.short_src);
    lua_pop(L, 1);
}

void rg_lua_load(lua_State *L, const char *path, const char *text, size_t size)
{
    if (rg_has_utf16_bom(text, size))
        rg_lua_fail_at(L, path, 1, "the file is UTF-16; save it as UTF-8");
    size_t start = rg_bom_length(text, size);
    if (text[start] == LUA_SIGNATURE[0])
        rg_lua_fail_at(L, path, 1, "the file is Lua bytecode; only source text is accepted");
    if (text[start] == '#')
        start += strcspn(text + start, "\r\n");

    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    note_source(L, chunk_name);
    if (luaL_loadbufferx(L, text + start, size - start, chunk_name, "t") != LUA_OK)
        lua_error(L);
    lua_remove(L, -2);
}

static int read_file(lua_State *L)
{
    size_t size;
    rg_lua_push_file(L, rg_lua_push_path(L, 1, "the path"), &size);
    return 1;
}

/* "_lib.shapes", "_lib/shapes" and "_lib/shapes.lua" name the same file. */
static const char *push_module_file(lua_State *L, const char *name)
{
    if (rg_path_has_extension(name, ".lua"))
        return lua_pushstring(L, name);
    return lua_pushfstring(L, "%s.lua", strchr(name, '/') ? name : luaL_gsub(L, name, ".", "/"));
}

/* How many folders lie between the cases folder and the scene. */
static int depth_in_cases(const rg_path_rule *rule)
{
    if (!rule->roots[1] || !rg_path_is_inside(rule->roots[0], rule->roots[1]))
        return 0;
    int depth = 0;
    for (const char *rest = rule->roots[0] + strlen(rule->roots[1]); *rest; rest++)
        depth += *rest == '/';
    return depth;
}

/* Looks beside the scene, then in each folder above it up to the cases folder. */
static const char *push_module_path(lua_State *L, const char *name)
{
    const rg_path_rule *rule = rg_lua_path_rule(L);
    const char *file = push_module_file(L, name), *above = file;
    rg_error error, later_error;
    const char *path = rg_lua_find_file(L, file, &error);
    if (!path && error.code != RG_ERROR_SYSTEM)
        rg_lua_raise(L, &error);
    for (int depth = depth_in_cases(rule); !path && depth > 0; depth--) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        above = lua_pushfstring(L, "../%s", above);
        path = rg_lua_find_file(L, above, &later_error);
    }
    if (!path && rule->roots[1])
        path = rg_lua_find_file(L, lua_pushfstring(L, "%s/%s", rule->roots[1], file), &later_error);
    if (!path)
        rg_lua_fail(L, "cannot find '%s' beside the scene, or above it in the cases folder (see --cases)",
                    file);
    return path;
}

static int require(lua_State *L)
{
    const char *name = rg_lua_string(L, 1, "the name", NULL);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (rg_lua_field(L, -1, name)) /* one of the standard libraries that a scene has */
        return 1;
    const char *path = push_module_path(L, name), *key = rg_lua_push_real_path(L, path);
    rg_lua_push_cache(L, "modules");
    int modules = lua_gettop(L);
    if (lua_getfield(L, modules, key) == LUA_TLIGHTUSERDATA)
        rg_lua_fail(L, "'%s' requires itself, or failed when it was first required", name);
    if (!lua_isnil(L, -1))
        return 1;

    size_t size;
    const char *text = (const char *)rg_lua_push_file(L, path, &size);
    rg_lua_load(L, path, text, size);
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, modules, key);
    lua_pushvalue(L, 1);
    rg_sandbox_call(L, 1, 1);
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, key);
    return 1;
}

void rg_lua_open_loader(lua_State *L)
{
    rg_lua_add_functions(L, NULL,
                         (const luaL_Reg[]){{"require", require}, {"read_file", read_file}, {NULL, NULL}});
}
