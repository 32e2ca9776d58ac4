/* What every Lua binding needs: the running scene, failures, and checked readers.

   Any function here that takes a lua_State may raise, and a limit of time or memory abandons the Lua
   state without running __gc. So never hold malloc'd memory across such a call: keep it in a front
   end's state, hand it to rg_lua_defer, or use rg_lua_scratch. */
#ifndef RG_SCENE_BINDING_H
#define RG_SCENE_BINDING_H

#include "raster/frame.h"
#include "scene/path_rule.h"

#include <lauxlib.h>
#include <lua.h>

/* ---- The running scene ---- */

/* It has its final size only once `draw` runs. */
rg_frame *rg_lua_frame(lua_State *L);
/* The innermost Lua line that is running. */
rg_origin rg_lua_origin(lua_State *L);
bool rg_lua_is_drawing(lua_State *L);
/* Fails unless it is. */
void rg_lua_require_drawing(lua_State *L);
/* Where commands go now. */
rg_target rg_lua_target(lua_State *L);
rg_path_rule *rg_lua_path_rule(lua_State *L);

/* A static description of some per-scene state. Its address is its identity; any hook may be NULL. */
typedef struct {
    size_t state_size;
    /* Records what is pending: before another front end records, the target changes or `draw` ends. */
    bool (*flush)(void *state, rg_error *error);
    /* After the last flush of a `draw` that succeeded. */
    bool (*finish)(void *state, rg_error *error);
    void (*destroy)(void *state);
} rg_front_end;

/* The state, zeroed at first use. It stays at one address until the scene ends. */
void *rg_lua_front_end(lua_State *L, const rg_front_end *front_end);
/* Call before recording or queueing commands; NULL stands for a caller that queues nothing. Fails outside
   `draw`, flushes whichever other front end came last, and returns the current target. */
rg_target rg_lua_begin_commands(lua_State *L, const rg_front_end *front_end);

/* Calls release(pointer) when the scene ends, or at once if this raises. */
void rg_lua_defer(lua_State *L, void (*release)(void *), void *pointer);
/* Pushes a userdata of count x size uninitialised bytes. */
void *rg_lua_scratch(lua_State *L, size_t count, size_t size);
/* Pushes a table, private to C and empty at first, for loading things once per scene. */
void rg_lua_push_cache(lua_State *L, const char *name);

/* ---- Failures and warnings ---- */

/* These raise "file:line: gfx.draw: text", with the calling line and the running function's name. */
_Noreturn void rg_lua_fail(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void rg_lua_raise(lua_State *L, const rg_error *error);
_Noreturn void rg_lua_fail_memory(lua_State *L);
/* Raises "file:line: text" for a place of the caller's choice, such as a line of a shader. */
_Noreturn void rg_lua_fail_at(lua_State *L, const char *file, uint32_t line, const char *text);
/* The same text from the same line is kept once. */
void rg_lua_warn(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rg_lua_warn_at(lua_State *L, rg_origin origin, const char *text);

/* ---- Registering ---- */

/* Adds functions to the global table `module`, creating it if need be, or to the globals if that is NULL.
   Reading a name that a module lacks is an error with the nearest name. They cannot have upvalues. */
void rg_lua_add_functions(lua_State *L, const char *module, const luaL_Reg *functions);

/* Declares a kind of userdata. `name` is what messages call it ("texture"). Of `methods`, which may be NULL,
   those that start with two underscores are metamethods. An __index among them is tried after the methods
   and returns nothing for an unknown key. */
void rg_lua_add_type(lua_State *L, const char *name, const luaL_Reg *methods);
/* Pushes a zeroed object, which has one user value. */
void *rg_lua_new_object(lua_State *L, const char *name, size_t size);
/* NULL if the value is something else. */
void *rg_lua_test_object(lua_State *L, int index, const char *name);

/* ---- Readers ----
   Each takes a stack index and `what`, the argument's or key's name for messages, and leaves the stack as it
   was. None converts between strings and numbers. Lists of names end with NULL. */

void *rg_lua_object(lua_State *L, int index, const char *what, const char *name);
double rg_lua_number(lua_State *L, int index, const char *what);  /* finite */
float rg_lua_float(lua_State *L, int index, const char *what);    /* finite as a float too */
float rg_lua_fraction(lua_State *L, int index, const char *what); /* from 0 to 1 */
int64_t rg_lua_integer(lua_State *L, int index, const char *what, int64_t min, int64_t max);
bool rg_lua_boolean(lua_State *L, int index, const char *what);
/* With `size` NULL, a zero byte inside the string is an error. */
const char *rg_lua_string(lua_State *L, int index, const char *what, size_t *size);
/* The position in `names` of a string, ignoring case. */
int rg_lua_enum(lua_State *L, int index, const char *what, const char *const *names);
/* The length of a table that must hold nothing but a list of min to max items. */
uint32_t rg_lua_list(lua_State *L, int index, const char *what, uint32_t min, uint32_t max);
/* These read a list of min to max numbers, return how many, and leave the rest of `values` alone. */
uint32_t rg_lua_floats(lua_State *L, int index, const char *what, uint32_t min, uint32_t max, float *values);
uint32_t rg_lua_numbers(lua_State *L, int index, const char *what, uint32_t min, uint32_t max,
                        double *values);
/* Exactly `count` integers, each from min to max. */
void rg_lua_integers(lua_State *L, int index, const char *what, uint32_t count, int64_t min, int64_t max,
                     int64_t *values);
/* Three or four numbers; alpha is 1 if absent. */
void rg_lua_color(lua_State *L, int index, const char *what, float color[4]);
/* Three or four integers from 0 to 255, packed with red in the low byte. */
uint32_t rg_lua_byte_color(lua_State *L, int index, const char *what, uint8_t absent_alpha);
/* Raises "`what` must be `wanted`, not" and a description of the value. */
_Noreturn void rg_lua_fail_type(lua_State *L, int index, const char *what, const char *wanted);

/* Fails unless the value is a table with no keys but those in `keys` and `more_keys` (which may be NULL). */
void rg_lua_check_keys(lua_State *L, int index, const char *what, const char *const *keys,
                       const char *const *more_keys);
/* Raises "unknown `kind` 'name'" with the nearest of `names`, or with all of them if none is near. */
_Noreturn void rg_lua_fail_unknown(lua_State *L, const char *kind, const char *name,
                                   const char *const *names);
/* NULL if none is near. */
const char *rg_nearest_name(const char *name, const char *const *names);

/* Pushes table[key] and returns true, or pushes nothing if it is nil. */
bool rg_lua_field(lua_State *L, int table, const char *key);
/* Pushes table[key], which must be there, and returns its absolute index. */
int rg_lua_required_field(lua_State *L, int table, const char *key);
/* The required key `size`. */
rg_size rg_lua_size_field(lua_State *L, int table);

/* Optional fields. */
float rg_lua_float_field(lua_State *L, int table, const char *key, float absent);
int64_t rg_lua_integer_field(lua_State *L, int table, const char *key, int64_t min, int64_t max,
                             int64_t absent);
bool rg_lua_boolean_field(lua_State *L, int table, const char *key, bool absent);
int rg_lua_enum_field(lua_State *L, int table, const char *key, const char *const *names, int absent);
/* NULL if absent; the text lives as long as the table holds it. */
const char *rg_lua_string_field(lua_State *L, int table, const char *key);

/* Pushes a list of a table's keys in the order of `pairs`, and returns how many. Use it wherever the order
   could show, if only in which error comes first: lua_next differs from run to run. */
uint32_t rg_lua_push_sorted_keys(lua_State *L, int table);

/* Reads a path relative to the scene, applies the path rule, and pushes and returns the file's path. */
const char *rg_lua_push_path(lua_State *L, int index, const char *what);
/* Pushes the bytes of a file that rg_lua_push_path named, as a string. */
const uint8_t *rg_lua_push_file(lua_State *L, const char *path, size_t *size);

#endif
