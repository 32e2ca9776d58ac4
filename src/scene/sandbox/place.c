#include "scene/sandbox/place.h"

#include "scene/sandbox/blame.h"

#include <stdio.h>
#include <string.h>

void rg_place_set(rg_place *place, const char *file, uint32_t line)
{
    snprintf(place->file, sizeof place->file, "%s", file);
    place->line = line;
}

bool rg_lua_find_line(lua_State *L, const char *file, lua_Debug *found)
{
    /* Finding a level takes time in proportion to its depth, and a stack that overflowed is very deep. */
    enum { LEVELS = 1000 };
    for (int level = 0; level < LEVELS && lua_getstack(L, level, found); level++) {
        lua_getinfo(L, "Sl", found);
        if (found->currentline > 0 && found->source[0] == '@' && (!file || !strcmp(found->source + 1, file)))
            return true;
    }
    lua_State *main = rg_lua_sandbox(L)->main;
    return L != main && rg_lua_find_line(main, file, found);
}

void rg_lua_blame_key(lua_State *L, const char *key)
{
    rg_lua_sandbox(L)->blamed_key = key;
}

void rg_lua_find_place(lua_State *L, rg_place *place)
{
    const rg_sandbox *sandbox = rg_lua_sandbox(L);
    lua_Debug found;
    if (rg_lua_find_line(L, NULL, &found))
        rg_place_set(place, found.source + 1, (uint32_t)found.currentline);
    else
        rg_place_set(place, sandbox->path_rule.scene, rg_line_of_key(sandbox->source, sandbox->blamed_key));
}

void rg_lua_locate_failure(lua_State *L)
{
    rg_lua_find_place(L, &rg_lua_sandbox(L)->failure);
}

bool rg_sandbox_fail(rg_sandbox *sandbox, rg_error_code code, const char *text)
{
    rg_place *place = &sandbox->failure;
    if (place->line)
        return rg_fail(sandbox->error, code, "%s:%u: %s", place->file, place->line, text);
    return rg_fail(sandbox->error, code, "%s: %s", sandbox->path_rule.scene, text);
}

void rg_lua_name_caller(lua_State *L)
{
    const rg_sandbox *sandbox = rg_lua_sandbox(L);
    const char *scene = sandbox->path_rule.scene;
    rg_error *error = sandbox->error;
    lua_Debug caller;
    if (strcmp(sandbox->failure.file, scene) == 0)
        return;
    if (rg_lua_find_line(L, scene, &caller))
        rg_fail(error, error->code, "%s (from %s:%d)", error->message, scene, caller.currentline);
    else
        rg_fail(error, error->code, "%s (from %s)", error->message, scene);
}
