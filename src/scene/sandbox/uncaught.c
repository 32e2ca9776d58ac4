#include "scene/sandbox/uncaught.h"

#include "os/text.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/spelling.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* If `message` starts with "file:line: ", sets the line and returns the rest. */
static const char *skip_place(const char *message, const char *file, uint32_t *line)
{
    size_t length = strlen(file);
    if (strncmp(message, file, length) != 0 || message[length] != ':')
        return NULL;
    char *end;
    *line = (uint32_t)strtoul(message + length + 1, &end, 10);
    return *line && rg_starts_with(end, ": ") ? end + 2 : NULL;
}

/* Takes a leading place off `message` into the sandbox's `failure`. Lua shortens long file names in its own
   messages; the cache "sources" maps what it shows to the whole name. */
static const char *take_place(lua_State *L, const char *message)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    uint32_t line = 0;
    const char *file = sandbox->raised.file, *rest = skip_place(message, file, &line);
    rg_lua_push_cache(L, "sources");
    for (lua_pushnil(L); !rest && lua_next(L, -2); lua_pop(L, 1)) {
        file = lua_tostring(L, -1);
        rest = skip_place(message, lua_tostring(L, -2), &line);
    }
    if (rest)
        rg_place_set(&sandbox->failure, file, line);
    return rest;
}

static const char *nearest_key(lua_State *L, const char *table, const char *name)
{
    lua_pushglobaltable(L);
    lua_pushstring(L, table);
    return lua_rawget(L, -2) == LUA_TTABLE ? rg_nearest_name(name, rg_lua_push_names(L, -1)) : NULL;
}

/* What to add to Lua's own complaint about a nil, which may come from a misspelt or withheld name. */
static const char *push_hint(lua_State *L, const char *message)
{
    static const char *const withheld[] = {"os", "io", "debug", "package", "dofile", "loadfile", NULL};
    static const char *const libraries[] = {"math", "string", "table", NULL};
    const char *complaint = strstr(message, "a nil value (");
    char kind[8], name[RG_NAME_SIZE];
    if (!complaint || sscanf(complaint, "a nil value (%7s '%63[^']", kind, name) != 2)
        return "";

    if (!strcmp(kind, "global")) {
        for (const char *const *each = withheld; *each; each++)
            if (!strcmp(name, *each))
                return lua_pushfstring(L, "; '%s' is not available in scenes", name);
        const char *nearest = nearest_key(L, "_G", name);
        return nearest ? lua_pushfstring(L, "; did you mean '%s'?", nearest) : "";
    }
    for (const char *const *library = libraries; *library && strstr(message, "to call"); library++) {
        const char *nearest = nearest_key(L, *library, name);
        if (nearest)
            return lua_pushfstring(L, "; did you mean '%s.%s'?", *library, nearest);
    }
    return "";
}

int rg_lua_record_failure(lua_State *L)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    sandbox->limits.interruptible = false;
    lua_getfield(L, LUA_REGISTRYINDEX, "raised");
    bool raised = lua_type(L, 1) == LUA_TSTRING && lua_rawequal(L, 1, -1);
    rg_error_code code = raised ? sandbox->raised_code : RG_ERROR_INPUT;
    const char *message = luaL_tolstring(L, 1, NULL);

    rg_lua_locate_failure(L);
    if (raised && !sandbox->raised.line) {
        sandbox->failure = sandbox->raised;
        rg_fail(sandbox->error, code, "%s", message);
    } else {
        /* coroutine.wrap puts its caller's place before the real one. */
        for (const char *rest = take_place(L, message); rest; rest = take_place(L, message)) {
            message = rest;
            lua_settop(L, 3);
        }
        rg_sandbox_fail(sandbox, code, lua_pushfstring(L, "%s%s", message, push_hint(L, message)));
    }
    rg_lua_name_caller(L);
    return 0;
}
