#include "scene/sandbox/readers.h"

#include "scene/sandbox/errors.h"
#include "scene/sandbox/objects.h"
#include "scene/sandbox/order.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/spelling.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"

#include <float.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *article(const char *noun)
{
    return strchr("aeio", noun[0]) ? "an" : "a";
}

static const char *push_description(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TNUMBER:
    case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
    case LUA_TSTRING:
        return lua_rawlen(L, index) > 40 ? "a string" : lua_pushfstring(L, "'%s'", lua_tostring(L, index));
    default: break;
    }
    const char *type = luaL_typename(L, index);
    if (lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name") == LUA_TSTRING)
        type = lua_tostring(L, -1);
    return lua_pushfstring(L, "%s %s", article(type), type);
}

void rg_lua_fail_type(lua_State *L, int index, const char *what, const char *wanted)
{
    rg_lua_fail(L, "%s must be %s, not %s", what, wanted, push_description(L, lua_absindex(L, index)));
}

void *rg_lua_object(lua_State *L, int index, const char *what, const char *name)
{
    void *object = rg_lua_test_object(L, index, name);
    if (!object) {
        char wanted[RG_NAME_SIZE];
        snprintf(wanted, sizeof wanted, "%s %s", article(name), name);
        rg_lua_fail_type(L, index, what, wanted);
    }
    return object;
}

static bool to_number(lua_State *L, int index, double largest, double *value)
{
    *value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    return fabs(*value) <= largest;
}

static double read_number(lua_State *L, int index, const char *what, double largest)
{
    double value;
    if (!to_number(L, index, largest, &value))
        rg_lua_fail_type(L, index, what, isfinite(value) ? "finite as a 32-bit float" : "a finite number");
    return value;
}

double rg_lua_number(lua_State *L, int index, const char *what)
{
    return read_number(L, index, what, DBL_MAX);
}

float rg_lua_float(lua_State *L, int index, const char *what)
{
    return (float)read_number(L, index, what, RG_LARGEST_AS_FLOAT);
}

float rg_lua_fraction(lua_State *L, int index, const char *what)
{
    double value;
    if (!to_number(L, index, 1, &value) || value < 0)
        rg_lua_fail_type(L, index, what, "a number from 0 to 1");
    return (float)value;
}

static bool to_integer(lua_State *L, int index, int64_t min, int64_t max, int64_t *value)
{
    int is_integer;
    *value = lua_tointegerx(L, index, &is_integer);
    return is_integer && lua_type(L, index) == LUA_TNUMBER && *value >= min && *value <= max;
}

int64_t rg_lua_integer(lua_State *L, int index, const char *what, int64_t min, int64_t max)
{
    int64_t value;
    if (!to_integer(L, index, min, max, &value)) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "an integer from %" PRId64 " to %" PRId64, min, max);
        rg_lua_fail_type(L, index, what, wanted);
    }
    return value;
}

bool rg_lua_boolean(lua_State *L, int index, const char *what)
{
    if (!lua_isboolean(L, index))
        rg_lua_fail_type(L, index, what, "true or false");
    return lua_toboolean(L, index);
}

const char *rg_lua_string(lua_State *L, int index, const char *what, size_t *size)
{
    if (lua_type(L, index) != LUA_TSTRING)
        rg_lua_fail_type(L, index, what, "a string");
    const char *text = lua_tolstring(L, index, size);
    if (!size && strlen(text) != lua_rawlen(L, index))
        rg_lua_fail(L, "%s must not contain a zero byte", what);
    return text;
}

int rg_lua_enum(lua_State *L, int index, const char *what, const char *const *names)
{
    const char *name = rg_lua_string(L, index, what, NULL);
    for (int i = 0; names[i]; i++)
        if (strcasecmp(name, names[i]) == 0)
            return i;
    rg_lua_fail_unknown(L, what, name, names);
}

/* `allowed` finds each key on top of the stack. */
static void push_first_stray_key(lua_State *L, int table, bool (*allowed)(lua_State *, const void *),
                                 const void *rule)
{
    uint32_t count = rg_lua_push_sorted_keys(L, table);
    for (uint32_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        if (!allowed(L, rule))
            return;
        lua_pop(L, 1);
    }
}

/* Whether `allowed` accepts every key. If not, the first that it turns down is left on the stack. */
static bool keys_are_allowed(lua_State *L, int table, bool (*allowed)(lua_State *, const void *),
                             const void *rule)
{
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (!allowed(L, rule)) {
            push_first_stray_key(L, table, allowed, rule);
            return false;
        }
    }
    return true;
}

static bool is_list_key(lua_State *L, const void *length)
{
    return lua_isinteger(L, -1) && (lua_Unsigned)lua_tointeger(L, -1) - 1 < *(const lua_Unsigned *)length;
}

uint32_t rg_lua_list(lua_State *L, int index, const char *what, uint32_t min, uint32_t max)
{
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        rg_lua_fail_type(L, index, what, "a list");
    lua_Unsigned length = lua_rawlen(L, index);
    if (!keys_are_allowed(L, index, is_list_key, &length))
        rg_lua_fail(L, "%s must be a list from 1 with no gaps, but has the key %s", what,
                    push_description(L, lua_gettop(L)));
    if (length != min && min == max)
        rg_lua_fail(L, "%s must have %u items, not %llu", what, min, length);
    if (length < min || length > max)
        rg_lua_fail(L, "%s must have %u to %u items, not %llu", what, min, max, length);
    return (uint32_t)length;
}

/* Pushes the name of an item, and returns it. The item, which was on top, is then at -2. */
static const char *push_item_name(lua_State *L, const char *what, uint32_t item)
{
    return lua_pushfstring(L, "%s[%I]", what, (lua_Integer)item + 1);
}

static double read_item(lua_State *L, int list, const char *what, uint32_t item, double largest)
{
    double value;
    lua_rawgeti(L, list, (lua_Integer)item + 1);
    if (!to_number(L, -1, largest, &value))
        read_number(L, -2, push_item_name(L, what, item), largest);
    lua_pop(L, 1);
    return value;
}

uint32_t rg_lua_floats(lua_State *L, int index, const char *what, uint32_t min, uint32_t max, float *values)
{
    uint32_t count = rg_lua_list(L, index, what, min, max);
    for (uint32_t i = 0; i < count; i++)
        values[i] = (float)read_item(L, index, what, i, RG_LARGEST_AS_FLOAT);
    return count;
}

uint32_t rg_lua_numbers(lua_State *L, int index, const char *what, uint32_t min, uint32_t max, double *values)
{
    uint32_t count = rg_lua_list(L, index, what, min, max);
    for (uint32_t i = 0; i < count; i++)
        values[i] = read_item(L, index, what, i, DBL_MAX);
    return count;
}

int64_t rg_lua_integer_item(lua_State *L, int list, const char *what, uint32_t item, int64_t min, int64_t max)
{
    int64_t value;
    lua_rawgeti(L, list, (lua_Integer)item + 1);
    if (!to_integer(L, -1, min, max, &value))
        rg_lua_integer(L, -2, push_item_name(L, what, item), min, max);
    lua_pop(L, 1);
    return value;
}

void rg_lua_integers(lua_State *L, int index, const char *what, uint32_t count, int64_t min, int64_t max,
                     int64_t *values)
{
    rg_lua_list(L, index, what, count, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = rg_lua_integer_item(L, index, what, i, min, max);
}

void rg_lua_color(lua_State *L, int index, const char *what, float color[4])
{
    color[3] = 1;
    rg_lua_floats(L, index, what, 3, 4, color);
}

uint32_t rg_lua_byte_color(lua_State *L, int index, const char *what, uint8_t absent_alpha)
{
    int64_t bytes[4] = {[3] = absent_alpha};
    rg_lua_integers(L, index, what, rg_lua_list(L, index, what, 3, 4), 0, 255, bytes);
    return (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24);
}

rg_rect rg_lua_rect(lua_State *L, int index, const char *what)
{
    int64_t box[4];
    rg_lua_integers(L, index, what, 4, INT32_MIN, INT32_MAX, box);
    if (box[2] < 0 || box[3] < 0)
        rg_lua_fail(L, "%s is {x, y, width, height}, and its width and height must not be negative", what);
    return (rg_rect){(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
}

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

static bool is_named_key(lua_State *L, const void *two_lists)
{
    if (lua_type(L, -1) != LUA_TSTRING)
        return false;
    const char *key = lua_tostring(L, -1);
    for (int list = 0; list < 2; list++)
        for (const char *const *name = ((const char *const *const *)two_lists)[list]; name && *name; name++)
            if (key[0] == **name && strcmp(key, *name) == 0)
                return true;
    return false;
}

void rg_lua_check_keys(lua_State *L, int index, const char *what, const char *const *keys,
                       const char *const *more_keys)
{
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        rg_lua_fail_type(L, index, what, "a table");
    const char *const *lists[] = {keys, more_keys};
    if (keys_are_allowed(L, index, is_named_key, (const void *)lists))
        return;
    if (lua_type(L, -1) != LUA_TSTRING)
        rg_lua_fail(L, "%s takes only named keys, such as '%s', but has the key %s", what, keys[0],
                    push_description(L, lua_gettop(L)));

    const char *key = lua_tostring(L, -1);
    size_t count = count_names(keys), total = count + count_names(more_keys);
    const char **names = rg_lua_scratch(L, total + 1, sizeof *names);
    for (size_t i = 0; i < total; i++)
        names[i] = i < count ? keys[i] : more_keys[i - count];
    names[total] = NULL;
    if (!rg_lua_sandbox(L)->scene->described)
        rg_lua_blame_key(L, key);
    rg_lua_fail_unknown(L, "key", key, names);
}

bool rg_lua_field(lua_State *L, int table, const char *key)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_getfield(L, table, key) != LUA_TNIL)
        return true;
    lua_pop(L, 1);
    return false;
}

int rg_lua_required_field(lua_State *L, int table, const char *key)
{
    if (!rg_lua_field(L, table, key))
        rg_lua_fail(L, "the key '%s' is missing", key);
    return lua_gettop(L);
}

float rg_lua_float_field(lua_State *L, int table, const char *key, float absent)
{
    if (!rg_lua_field(L, table, key))
        return absent;
    float value = rg_lua_float(L, -1, key);
    lua_pop(L, 1);
    return value;
}

int64_t rg_lua_integer_field(lua_State *L, int table, const char *key, int64_t min, int64_t max,
                             int64_t absent)
{
    if (!rg_lua_field(L, table, key))
        return absent;
    int64_t value = rg_lua_integer(L, -1, key, min, max);
    lua_pop(L, 1);
    return value;
}

bool rg_lua_boolean_field(lua_State *L, int table, const char *key, bool absent)
{
    if (!rg_lua_field(L, table, key))
        return absent;
    bool value = rg_lua_boolean(L, -1, key);
    lua_pop(L, 1);
    return value;
}

int rg_lua_enum_field(lua_State *L, int table, const char *key, const char *const *names, int absent)
{
    if (!rg_lua_field(L, table, key))
        return absent;
    int value = rg_lua_enum(L, -1, key, names);
    lua_pop(L, 1);
    return value;
}

const char *rg_lua_string_field(lua_State *L, int table, const char *key)
{
    if (!rg_lua_field(L, table, key))
        return NULL;
    const char *value = rg_lua_string(L, -1, key, NULL);
    lua_pop(L, 1);
    return value;
}

rg_size rg_lua_size_field(lua_State *L, int table)
{
    int64_t sides[2];
    rg_lua_integers(L, rg_lua_required_field(L, table, "size"), "size", 2, 1, RG_MAX_SIZE, sides);
    lua_pop(L, 1);
    return (rg_size){(uint32_t)sides[0], (uint32_t)sides[1]};
}
