/* Noticing the keys that a scene adds to a table. */
#ifndef RG_SCENE_SANDBOX_ADDITIONS_H
#define RG_SCENE_SANDBOX_ADDITIONS_H

#include "scene/sandbox/heap.h"

#include <lua.h>

typedef struct {
    rg_heap_note note;
    size_t count; /* of stores that may have added a key; once it passes `limit`, the log lacks some */
    size_t limit;
    const void *log, *mark;
} rg_additions;

/* From now on each key that `table` gains, and perhaps others, becomes a key of the table `log`. Keep
   `additions` and `log` alive for as long as `table`; a later call may change the log. */
void rg_lua_log_additions(lua_State *L, int table, int log, rg_additions *additions);

#endif
