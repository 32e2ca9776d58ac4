/* What scene.mk links into Lua in place of the C library's functions and lua_topointer. */
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <lauxlib.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The sign of a computed NaN differs between x86 and Arm. Lua formats one value at a time. */
static int format_one(char *text, size_t size, const char *format, va_list value)
{
    if (!strchr("aAeEfFgG", format[strlen(format) - 1]))
        return vsnprintf(text, size, format, value);
    double number = va_arg(value, double);
    return snprintf(text, size, format, isnan(number) ? NAN : number);
}

int rg_lua_snprintf(char *text, size_t size, const char *format, ...)
{
    va_list value;
    va_start(value, format);
    int length = format_one(text, size, format, value);
    va_end(value);
    return length;
}

int rg_lua_snprintf_checked(char *text, size_t size, int level, size_t capacity, const char *format, ...)
{
    (void)level;
    va_list value;
    va_start(value, format);
    int length = format_one(text, size < capacity ? size : capacity, format, value);
    va_end(value);
    return length;
}

/* The address that `tostring` and "%p" show: objects count from 1 in the order they are first shown. */
uintptr_t rg_lua_label(lua_State *L, int index)
{
    if (!lua_topointer(L, index))
        return 0;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    rg_lua_push_cache(L, "labels");
    lua_pushvalue(L, index);
    lua_Integer label = lua_rawget(L, -2) == LUA_TNIL ? ++rg_lua_sandbox(L)->labels : lua_tointeger(L, -1);
    lua_pushvalue(L, index);
    lua_pushinteger(L, label);
    lua_rawset(L, -4);
    lua_pop(L, 2);
    return (uintptr_t)label;
}
