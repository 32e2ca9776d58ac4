#include "scene/sandbox/origin.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/state.h"

#include <string.h>

rg_origin rg_lua_origin(lua_State *L)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    lua_Debug place;
    bool has_line = rg_lua_find_line(L, NULL, &place);
    if (!has_line && sandbox->source)
        return (rg_origin){0};
    const char *file = has_line ? place.source + 1 : sandbox->path_rule.scene;
    if (strcmp(rg_frame_file_name(sandbox->frame, sandbox->last_file), file) != 0) {
        rg_error error;
        sandbox->last_file = rg_frame_add_file(sandbox->frame, file, &error);
        if (!sandbox->last_file.id)
            rg_lua_raise(L, &error);
    }
    return (rg_origin){.file = sandbox->last_file, .line = has_line ? (uint32_t)place.currentline : 0};
}
