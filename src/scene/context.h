/* One run of a scene, as the parts of the sandbox share it. Bindings use binding.h. */
#ifndef RG_SCENE_CONTEXT_H
#define RG_SCENE_CONTEXT_H

#include "scene/binding.h"
#include "scene/heap.h"
#include "scene/scene.h"

#include <limits.h>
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
} rg_sandbox;

/* Something to release when the scene ends: a front end's state, or what was deferred. */
typedef struct rg_resource {
    struct rg_resource *next;
    const rg_front_end *front_end;
    void (*release)(void *);
    void *pointer;
} rg_resource;

typedef struct {
    lua_State *main;
    rg_sandbox sandbox;
    rg_path_rule path_rule;
    rg_scene *scene;
    rg_frame *frame;
    rg_target target;
    bool drawing;
    rg_resource *front_ends, *deferred;
    const rg_front_end *recording; /* the last to begin commands */
    char *in_transit;              /* bytes on their way into a Lua string */
    rg_file last_file;
    size_t printed;
    lua_Integer labels; /* how many objects have had their address asked for */

    const char *source; /* the scene file */
    size_t source_size;
    const char *blamed_key;
    rg_error_code raised_code;
    rg_place raised;  /* where the last failure of a binding points */
    rg_place failure; /* where the scene's failure points */
    rg_error *error;
} rg_context;

static inline rg_context *rg_lua_context(lua_State *L)
{
    return *(rg_context **)lua_getextraspace(L);
}

/* context.c */
/* Fills in the source and line of the innermost running line of `file`, or of any file if that is NULL. */
bool rg_lua_find_line(lua_State *L, const char *file, lua_Debug *found);
/* Flushes and finishes every front end. */
void rg_lua_end_commands(lua_State *L);
void rg_context_release(rg_context *context);

/* sandbox.c */
/* Runs `body` in a new Lua state under the limits; `argument` is its one light userdata. */
bool rg_sandbox_run(rg_context *context, lua_CFunction body, void *argument);
/* Ends the run if a limit has been passed. */
void rg_sandbox_check(lua_State *L);
/* Counts memory that replaying the frame will need. */
void rg_sandbox_charge(lua_State *L, size_t bytes);
/* As lua_call and lua_pcall, for the scene's own code. */
void rg_sandbox_call(lua_State *L, int arguments, int results);
bool rg_sandbox_try(lua_State *L, int arguments, int results);

/* messages.c */
/* The message handler that turns an uncaught Lua error into the context's `error` and `failure`. */
int rg_lua_record_failure(lua_State *L);
/* Sets the context's `failure` to the running line, without allocating. */
void rg_lua_locate_failure(lua_State *L);
/* Puts the context's `failure` before its error's message, and returns false. */
bool rg_context_fail(rg_context *context, rg_error_code code, const char *text);

/* blame.c */
void rg_lua_blame_key(lua_State *L, const char *key);
uint32_t rg_context_blamed_line(const rg_context *context);

/* registry.c */
/* The registered name of the running function, or NULL. */
const char *rg_lua_function_name(lua_State *L);
/* Orders objects by when they were made. */
uint64_t rg_lua_serial(lua_State *L, int index);

/* names.c */
/* Pushes scratch memory that lists a table's string keys, but for metamethods. */
const char *const *rg_lua_push_names(lua_State *L, int table);

/* loader.c */
/* Pushes the compiled text of a Lua file. */
void rg_lua_load(lua_State *L, const char *path, const char *text, size_t size);
/* Pushes a name that every path to one file shares. */
const char *rg_lua_push_real_path(lua_State *L, const char *path);
void rg_lua_open_loader(lua_State *L);

/* library.c and order.c */
void rg_lua_open_library(lua_State *L);
int rg_lua_next(lua_State *L);
int rg_lua_pairs(lua_State *L);
int rg_lua_sort(lua_State *L);

/* description.c and probes.c */
/* Reads the table that the scene returned into the context's scene. */
void rg_lua_describe(lua_State *L, int table);
void rg_lua_read_probes(lua_State *L, int list);
bool rg_scene_lists_frame(const rg_scene *scene, int32_t frame);

/* mat.c and gfx_*.c */
void rg_lua_open_mat(lua_State *L);
void rg_lua_open_meshes(lua_State *L);
void rg_lua_open_textures(lua_State *L);
void rg_lua_open_targets(lua_State *L);
void rg_lua_open_draws(lua_State *L);
/* A texture of what the value holds now, if it is a target; otherwise id 0. */
rg_texture rg_lua_target_texture(lua_State *L, int index);
/* For the __index of something with a width and a height. */
int rg_lua_index_size(lua_State *L, rg_size size);

#endif
