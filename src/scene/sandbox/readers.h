/* Checked conversions from Lua values. Each takes a stack index and `what`, the argument's or key's name for
   messages, and leaves the stack as it was. None converts between strings and numbers. Lists of names end
   with NULL. */
#ifndef RG_SCENE_SANDBOX_READERS_H
#define RG_SCENE_SANDBOX_READERS_H

#include "raster/frame.h"

#include <lua.h>

/* The last double that rounds to FLT_MAX, whose usual spelling is a little more than it. */
#define RG_LARGEST_AS_FLOAT 0x1.fffffefffffffp127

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
/* One item, counted from 0, of a list that rg_lua_list has checked. */
int64_t rg_lua_integer_item(lua_State *L, int list, const char *what, uint32_t item, int64_t min,
                            int64_t max);
/* Exactly `count` integers, each from min to max. */
void rg_lua_integers(lua_State *L, int index, const char *what, uint32_t count, int64_t min, int64_t max,
                     int64_t *values);
/* Three or four numbers; alpha is 1 if absent. */
void rg_lua_color(lua_State *L, int index, const char *what, float color[4]);
/* Three or four integers from 0 to 255, packed with red in the low byte. */
uint32_t rg_lua_byte_color(lua_State *L, int index, const char *what, uint8_t absent_alpha);
/* {x, y, width, height} in whole pixels. */
rg_rect rg_lua_rect(lua_State *L, int index, const char *what);
/* Raises "`what` must be `wanted`, not" and a description of the value. */
_Noreturn void rg_lua_fail_type(lua_State *L, int index, const char *what, const char *wanted);

/* Fails unless the value is a table with no keys but those in `keys` and `more_keys` (which may be NULL). */
void rg_lua_check_keys(lua_State *L, int index, const char *what, const char *const *keys,
                       const char *const *more_keys);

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

#endif
