/* What the files of the `rdpq` binding share. */
#ifndef RG_SCENE_BINDINGS_RDPQ_H
#define RG_SCENE_BINDINGS_RDPQ_H

#include "n64/rdpq.h"

#include <lua.h>

typedef struct {
    rg_rdpq *rdpq;
    /* A warning waits here until the call has returned, because reporting it may raise. */
    rg_error warning;
    rg_error error;
} rg_lua_n64;

rg_lua_n64 *rg_lua_n64_begin(lua_State *L);
/* Raises `error` unless the call succeeded. Returns the number of Lua results, which is none. */
int rg_lua_n64_finish(lua_State *L, const rg_lua_n64 *n64, bool succeeded);

#endif
