#include "scene/sandbox/files.h"

#include "os/file.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/path_rule.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <stdlib.h>
#include <string.h>

rg_path_rule *rg_lua_path_rule(lua_State *L)
{
    return &rg_lua_sandbox(L)->path_rule;
}

const char *rg_lua_find_file(lua_State *L, const char *name, rg_error *error)
{
    char *path;
    if (rg_path_rule_resolve(rg_lua_path_rule(L), NULL, name, &path, error))
        return rg_lua_push_and_free(L, path, strlen(path));
    if (rg_is_machine_fault(error))
        rg_lua_raise(L, error);
    return NULL;
}

const char *rg_lua_push_path(lua_State *L, int index, const char *what)
{
    rg_error error;
    const char *path = rg_lua_find_file(L, rg_lua_string(L, index, what, NULL), &error);
    if (!path)
        rg_lua_raise(L, &error);
    return path;
}

const char *rg_lua_push_real_path(lua_State *L, const char *path)
{
    char real[PATH_MAX];
    return lua_pushstring(L, realpath(path, real) ? real : path);
}

const uint8_t *rg_lua_push_file(lua_State *L, const char *path, size_t *size)
{
    rg_bytes bytes;
    rg_error error;
    if (!rg_read_file(path, RG_SCENE_FILE_BYTES, &bytes, &error))
        rg_lua_raise(L, &error);
    *size = bytes.size;
    return (const uint8_t *)rg_lua_push_and_free(L, bytes.data, bytes.size);
}
