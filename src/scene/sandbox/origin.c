#include "scene/sandbox/origin.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/state.h"

#include <string.h>

rg_origin rg_lua_origin(lua_State *L)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    lua_Debug place;
    if (!rg_lua_find_line(L, NULL, &place))
        return (rg_origin){0};
    if (strcmp(rg_frame_file_name(sandbox->frame, sandbox->last_file), place.source + 1) != 0) {
        rg_error error;
        sandbox->last_file = rg_frame_add_file(sandbox->frame, place.source + 1, &error);
        if (!sandbox->last_file.id)
            rg_lua_raise(L, &error);
    }
    return (rg_origin){.file = sandbox->last_file, .line = (uint32_t)place.currentline};
}
