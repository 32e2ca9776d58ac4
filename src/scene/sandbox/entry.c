#include "scene/sandbox/entry.h"

#include "scene/sandbox/limits.h"
#include "scene/sandbox/state.h"

enum { UPVALUE_FUNCTION = 1, UPVALUE_NAME };

static int call_binding(lua_State *L)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    sig_atomic_t interruptible = limits->interruptible;
    limits->interruptible = false;
    int results = lua_tocfunction(L, lua_upvalueindex(UPVALUE_FUNCTION))(L);
    rg_sandbox_check(L);
    limits->interruptible = interruptible;
    return results;
}

void rg_lua_push_binding(lua_State *L, lua_CFunction function)
{
    lua_pushcfunction(L, function);
    lua_insert(L, -2);
    lua_pushcclosure(L, call_binding, 2);
}

const char *rg_lua_function_name(lua_State *L)
{
    lua_Debug running;
    if (!lua_getstack(L, 0, &running) || !lua_checkstack(L, 2))
        return NULL;
    int top = lua_gettop(L);
    lua_getinfo(L, "f", &running);
    bool is_binding = lua_tocfunction(L, -1) == call_binding && lua_getupvalue(L, -1, UPVALUE_NAME);
    const char *name = is_binding ? lua_tostring(L, -1) : NULL;
    lua_settop(L, top);
    return name;
}
