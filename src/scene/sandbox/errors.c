#include "scene/sandbox/errors.h"

#include "scene/sandbox/entry.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/state.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void raise_at_place(lua_State *L, rg_error_code code, const char *text)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    sandbox->raised_code = code;
    luaL_checkstack(L, 2, NULL);
    if (sandbox->raised.line)
        lua_pushfstring(L, "%s:%I: %s", sandbox->raised.file, (lua_Integer)sandbox->raised.line, text);
    else
        lua_pushfstring(L, "%s: %s", sandbox->raised.file, text);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, "raised");
    sandbox->limits.interruptible = true;
    lua_error(L);
    abort();
}

void rg_lua_fail_at(lua_State *L, const char *file, uint32_t line, const char *text)
{
    rg_place_set(&rg_lua_sandbox(L)->raised, file, line);
    raise_at_place(L, RG_ERROR_INPUT, text);
}

bool rg_is_machine_fault(const rg_error *error)
{
    return error->code == RG_ERROR_UNAVAILABLE || error->code == RG_ERROR_MEMORY;
}

static _Noreturn void end_scene(lua_State *L, const rg_error *error)
{
    rg_lua_locate_failure(L);
    rg_sandbox_fail(rg_lua_sandbox(L), error->code, error->message);
    rg_lua_name_caller(L);
    rg_sandbox_abandon(L);
}

void rg_lua_raise(lua_State *L, const rg_error *error)
{
    rg_error named = *error;
    const char *function = rg_lua_function_name(L);
    if (function && rg_lua_sandbox(L)->source)
        rg_fail(&named, error->code, "%s: %s", function, error->message);
    if (rg_is_machine_fault(&named))
        end_scene(L, &named);
    rg_lua_find_place(L, &rg_lua_sandbox(L)->raised);
    raise_at_place(L, named.code, named.message);
}

void rg_lua_fail(lua_State *L, const char *format, ...)
{
    rg_error error = {.code = RG_ERROR_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    rg_lua_raise(L, &error);
}

void rg_lua_fail_memory(lua_State *L)
{
    rg_error error;
    rg_fail_memory(&error);
    rg_lua_raise(L, &error);
}
