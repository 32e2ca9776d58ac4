/* Failures and warnings, each with the file and line that it belongs to. */
#include "os/text.h"
#include "scene/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = sizeof((rg_error *)NULL)->message };

static void set_place(rg_place *place, const char *file, uint32_t line)
{
    snprintf(place->file, sizeof place->file, "%s", file);
    place->line = line;
}

static void find_place(lua_State *L, rg_place *place)
{
    lua_Debug found;
    if (rg_lua_find_line(L, NULL, &found))
        set_place(place, found.source + 1, (uint32_t)found.currentline);
    else
        set_place(place, rg_lua_path_rule(L)->scene, rg_context_blamed_line(rg_lua_context(L)));
}

void rg_lua_locate_failure(lua_State *L)
{
    find_place(L, &rg_lua_context(L)->failure);
}

bool rg_context_fail(rg_context *context, rg_error_code code, const char *text)
{
    rg_place *place = &context->failure;
    if (place->line)
        return rg_fail(context->error, code, "%s:%u: %s", place->file, place->line, text);
    return rg_fail(context->error, code, "%s: %s", context->path_rule.scene, text);
}

static _Noreturn void raise_at_place(lua_State *L, rg_error_code code, const char *text)
{
    rg_context *context = rg_lua_context(L);
    context->raised_code = code;
    luaL_checkstack(L, 2, NULL);
    if (context->raised.line)
        lua_pushfstring(L, "%s:%I: %s", context->raised.file, (lua_Integer)context->raised.line, text);
    else
        lua_pushfstring(L, "%s: %s", context->raised.file, text);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, "raised");
    context->sandbox.interruptible = true;
    lua_error(L);
    abort();
}

void rg_lua_fail_at(lua_State *L, const char *file, uint32_t line, const char *text)
{
    set_place(&rg_lua_context(L)->raised, file, line);
    raise_at_place(L, RG_ERROR_INPUT, text);
}

void rg_lua_raise(lua_State *L, const rg_error *error)
{
    rg_error named = *error;
    const char *function = rg_lua_function_name(L);
    if (function)
        rg_fail(&named, error->code, "%s: %s", function, error->message);
    find_place(L, &rg_lua_context(L)->raised);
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

/* Takes a leading place off `message` into the context's `failure`. Lua shortens long file names in its own
   messages; the cache "sources" maps what it shows to the whole name. */
static const char *take_place(lua_State *L, const char *message)
{
    rg_context *context = rg_lua_context(L);
    uint32_t line = 0;
    const char *file = context->raised.file, *rest = skip_place(message, file, &line);
    rg_lua_push_cache(L, "sources");
    for (lua_pushnil(L); !rest && lua_next(L, -2); lua_pop(L, 1)) {
        file = lua_tostring(L, -1);
        rest = skip_place(message, lua_tostring(L, -2), &line);
    }
    if (rest)
        set_place(&context->failure, file, line);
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
    rg_context *context = rg_lua_context(L);
    context->sandbox.interruptible = false;
    lua_getfield(L, LUA_REGISTRYINDEX, "raised");
    bool raised = lua_type(L, 1) == LUA_TSTRING && lua_rawequal(L, 1, -1);
    rg_error_code code = raised ? context->raised_code : RG_ERROR_INPUT;
    const char *message = luaL_tolstring(L, 1, NULL);

    rg_lua_locate_failure(L);
    if (raised && !context->raised.line) {
        context->failure = context->raised;
        rg_fail(context->error, code, "%s", message);
    } else {
        /* coroutine.wrap puts its caller's place before the real one. */
        for (const char *rest = take_place(L, message); rest; rest = take_place(L, message)) {
            message = rest;
            lua_settop(L, 3);
        }
        rg_context_fail(context, code, lua_pushfstring(L, "%s%s", message, push_hint(L, message)));
    }

    const char *scene = context->path_rule.scene;
    lua_Debug caller;
    if (strcmp(context->failure.file, scene) == 0)
        return 0;
    if (rg_lua_find_line(L, scene, &caller))
        rg_fail(context->error, code, "%s (from %s:%d)", context->error->message, scene, caller.currentline);
    else
        rg_fail(context->error, code, "%s (from %s)", context->error->message, scene);
    return 0;
}

static bool has_warning(const rg_scene *scene, const char *file, uint32_t line, const char *text)
{
    for (uint32_t i = 0; i < scene->warning_count; i++) {
        const rg_scene_message *known = &scene->warnings[i];
        if (known->line == line && !strcmp(known->file, file) && !strcmp(known->text, text))
            return true;
    }
    return false;
}

static bool add_warning(rg_scene *scene, const char *file, uint32_t line, const char *text)
{
    if (!scene->warnings)
        scene->warnings = calloc(RG_SCENE_WARNINGS + 1, sizeof *scene->warnings);
    rg_scene_message warning = {.file = strdup(file), .line = line, .text = strdup(text)};
    if (!scene->warnings || !warning.file || !warning.text) {
        free(warning.file);
        free(warning.text);
        return false;
    }
    scene->warnings[scene->warning_count++] = warning;
    return true;
}

void rg_lua_warn_at(lua_State *L, rg_origin origin, const char *text)
{
    rg_context *context = rg_lua_context(L);
    rg_scene *scene = context->scene;
    const char *file =
        origin.file.id ? rg_frame_file_name(context->frame, origin.file) : context->path_rule.scene;
    if (scene->warning_count > RG_SCENE_WARNINGS || has_warning(scene, file, origin.line, text))
        return;
    if (scene->warning_count == RG_SCENE_WARNINGS)
        text = "too many warnings; this one and the rest are left out";
    if (!add_warning(scene, file, origin.line, text))
        rg_lua_fail_memory(L);
}

void rg_lua_warn(lua_State *L, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rg_lua_warn_at(L, rg_lua_origin(L), text);
}

void rg_lua_fail_memory(lua_State *L)
{
    rg_error error;
    rg_fail_memory(&error);
    rg_lua_raise(L, &error);
}
