#include "scene/sandbox/warnings.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/origin.h"
#include "scene/sandbox/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = sizeof((rg_error *)NULL)->message };

static bool has_warning(const rg_scene *scene, const char *file, uint32_t line, const char *text)
{
    for (uint32_t i = 0; i < scene->warning_count; i++) {
        const rg_scene_message *known = &scene->warnings[i];
        if (known->line == line && !strcmp(known->file, file) && !strcmp(known->text, text))
            return true;
    }
    return false;
}

static bool add_warning(rg_sandbox *sandbox, const char *file, uint32_t line, const char *text)
{
    rg_scene *scene = sandbox->scene;
    rg_scene_message warning = {.file = strdup(file), .line = line, .text = strdup(text)};
    if (!warning.file || !warning.text ||
        !rg_array_reserve(&scene->warnings, &sandbox->warning_capacity, scene->warning_count + 1,
                          sizeof warning)) {
        free(warning.file);
        free(warning.text);
        return false;
    }
    scene->warnings[scene->warning_count++] = warning;
    return true;
}

void rg_lua_warn_at(lua_State *L, rg_origin origin, const char *text)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    rg_scene *scene = sandbox->scene;
    const char *file =
        origin.file.id ? rg_frame_file_name(sandbox->frame, origin.file) : sandbox->path_rule.scene;
    if (scene->warning_count > RG_SCENE_WARNINGS || has_warning(scene, file, origin.line, text))
        return;
    if (scene->warning_count == RG_SCENE_WARNINGS)
        text = "too many warnings; this one and the rest are left out";
    if (!add_warning(sandbox, file, origin.line, text))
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
