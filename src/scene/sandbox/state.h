/* One run of a scene, as the files of the sandbox share it. Bindings have no need of it. */
#ifndef RG_SCENE_SANDBOX_STATE_H
#define RG_SCENE_SANDBOX_STATE_H

#include "scene/sandbox/heap.h"
#include "scene/sandbox/path_rule.h"

#include <limits.h>
#include <lua.h>
#include <setjmp.h>
#include <signal.h>

typedef struct {
    char file[PATH_MAX];
    uint32_t line; /* 0 if it is not known */
} rg_place;

typedef struct {
    rg_heap heap;
    double seconds;
    sigjmp_buf escape;
    volatile sig_atomic_t ticks;         /* of the timer, which starts at the time limit */
    volatile sig_atomic_t interruptible; /* only Lua's own code is running, so it may be left at any point */
    size_t refused_size;                 /* of an allocation that Lua may yet retry after collecting */
    bool exhausted;                      /* memory has run out for good */
    size_t frame_bytes;                  /* as charged to the heap so far */
} rg_limits;

typedef struct {
    lua_State *main;
    rg_limits limits;
    rg_path_rule path_rule;
    rg_scene *scene;
    size_t probe_capacity, warning_capacity; /* of the scene's lists */
    rg_frame *frame;
    struct rg_recording *recording; /* the bindings' own */
    struct rg_deferred *deferred;
    char *in_transit; /* bytes on their way into a Lua string */
    rg_file last_file;
    size_t printed;
    lua_Integer labels; /* how many objects have had their address asked for */

    const char *source; /* the scene file; NULL for a built-in script */
    size_t source_size;
    const char *blamed_key;
    rg_error_code raised_code;
    rg_place raised;  /* where the last failure of a binding points */
    rg_place failure; /* where the scene's failure points */
    rg_error *error;
} rg_sandbox;

static inline rg_sandbox *rg_lua_sandbox(lua_State *L)
{
    return *(rg_sandbox **)lua_getextraspace(L);
}

#endif
