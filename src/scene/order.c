/* `pairs`, `next` and `table.sort` with an order that is the same in every run. */
#include "scene/context.h"

#include <stdlib.h>
#include <string.h>

/* Numbers ascend; strings follow, byte by byte; then false, true, and objects from the oldest. */
typedef struct {
    enum { NUMBER, STRING, BOOLEAN, OBJECT } kind;
    uint32_t position; /* in the unsorted list */
    union {
        double number;
        const char *text;
    };
    int64_t rank; /* a string's length; otherwise what decides between equal `number`s */
} sort_key;

static sort_key key_at(lua_State *L, int index)
{
    size_t length;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        /* Large integers can round to one double, and the largest round to the float key 2^63. */
        int is_integer;
        int64_t integer = lua_tointegerx(L, index, &is_integer);
        return (sort_key){.kind = NUMBER,
                          .number = lua_tonumber(L, index),
                          .rank = is_integer ? integer - (integer > 0) : INT64_MAX};
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        return (sort_key){.kind = STRING, .text = text, .rank = (int64_t)length};
    }
    case LUA_TBOOLEAN: return (sort_key){.kind = BOOLEAN, .rank = lua_toboolean(L, index)};
    default: return (sort_key){.kind = OBJECT, .rank = (int64_t)rg_lua_serial(L, index)};
    }
}

static int compare_keys(const void *first, const void *second)
{
    const sort_key *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == NUMBER && a->number != b->number)
        return a->number < b->number ? -1 : 1;
    int order =
        a->kind == STRING ? memcmp(a->text, b->text, (size_t)(a->rank < b->rank ? a->rank : b->rank)) : 0;
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

/* Replaces the list on top of the stack with a sorted one. */
static void sort_list(lua_State *L, uint32_t count)
{
    int list = lua_gettop(L);
    sort_key *keys = rg_lua_scratch(L, count, sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
    }

    rg_sandbox *sandbox = &rg_lua_context(L)->sandbox;
    sig_atomic_t interruptible = sandbox->interruptible;
    sandbox->interruptible = false; /* qsort may call malloc */
    qsort(keys, count, sizeof *keys, compare_keys);
    sandbox->interruptible = interruptible;

    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, list);
    lua_settop(L, list);
}

uint32_t rg_lua_push_sorted_keys(lua_State *L, int table)
{
    table = lua_absindex(L, table);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    uint32_t count = 0;
    bool in_order = true;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        count++;
        in_order = in_order && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, count);
    }
    if (!in_order)
        sort_list(L, count);
    return count;
}

/* Returns the first key after position `*done` of `keys` that `table` still has, and its value. */
static int push_entry_after(lua_State *L, int table, int keys, lua_Integer *done)
{
    while (lua_rawgeti(L, keys, *done + 1) != LUA_TNIL) {
        ++*done;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

/* How many of the sorted `keys` do not come after the value at `index`. */
static lua_Integer count_up_to(lua_State *L, int keys, int index)
{
    sort_key wanted = key_at(L, index);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = (low + high) / 2;
        lua_rawgeti(L, keys, middle + 1);
        sort_key key = key_at(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int push_first_entry(lua_State *L, int table)
{
    sort_key least = {0};
    lua_pushnil(L);
    int best = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        sort_key key = key_at(L, -2);
        if (lua_isnil(L, best) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, best);
        }
    }
    if (lua_isnil(L, best))
        return 1;
    lua_pushvalue(L, best);
    lua_rawget(L, table);
    return 2;
}

/* Pushes the weak table that holds the sorted keys of each table that `next` is going through. */
static void push_traversals(lua_State *L)
{
    if (luaL_getsubtable(L, LUA_REGISTRYINDEX, "traversals"))
        return;
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

int rg_lua_next(lua_State *L)
{
    enum { TABLE = 1, KEY, TRAVERSALS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    push_traversals(L);
    bool starting = lua_isnil(L, KEY);
    lua_pushvalue(L, TABLE);
    if (lua_rawget(L, TRAVERSALS) == LUA_TNIL || starting) {
        lua_pushvalue(L, TABLE);
        if (starting)
            lua_pushnil(L);
        else
            rg_lua_push_sorted_keys(L, TABLE);
        lua_copy(L, -1, KEYS);
        lua_rawset(L, TRAVERSALS);
    }
    if (starting)
        return push_first_entry(L, TABLE);
    lua_Integer done = count_up_to(L, KEYS, KEY);
    return push_entry_after(L, TABLE, KEYS, &done);
}

static int iterate(lua_State *L)
{
    enum { TABLE = 1, KEYS, DONE };
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(DONE));
    int results = push_entry_after(L, lua_upvalueindex(TABLE), lua_upvalueindex(KEYS), &done);
    lua_pushinteger(L, done);
    lua_replace(L, lua_upvalueindex(DONE));
    return results;
}

int rg_lua_pairs(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    rg_lua_push_sorted_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, iterate, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

enum { SORT_LIST = 1, SORT_COMPARE, SORT_FROM, SORT_TO };

static bool comes_before(lua_State *L, lua_Integer a, lua_Integer b)
{
    lua_pushvalue(L, SORT_COMPARE);
    lua_rawgeti(L, SORT_FROM, a + 1);
    lua_rawgeti(L, SORT_FROM, b + 1);
    bool before;
    if (lua_isnil(L, SORT_COMPARE)) {
        before = lua_compare(L, -2, -1, LUA_OPLT);
    } else {
        lua_call(L, 2, 1);
        before = lua_toboolean(L, -1);
    }
    lua_settop(L, SORT_TO);
    return before;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    for (lua_Integer left = start, right = middle, out = start; out < end; out++) {
        bool take_right = left == middle || (right < end && comes_before(L, right, left));
        lua_rawgeti(L, SORT_FROM, take_right ? ++right : ++left);
        lua_rawseti(L, SORT_TO, out + 1);
    }
}

int rg_lua_sort(lua_State *L)
{
    luaL_checktype(L, SORT_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, SORT_COMPARE))
        luaL_checktype(L, SORT_COMPARE, LUA_TFUNCTION);
    lua_settop(L, SORT_COMPARE);
    lua_Integer count = luaL_len(L, SORT_LIST);
    luaL_argcheck(L, count >= 0 && count < INT_MAX, SORT_LIST, "array too big");
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, SORT_LIST, i);
        lua_rawseti(L, SORT_FROM, i);
    }
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer start = 0; start < count; start += 2 * run)
            merge(L, start, start + run < count ? start + run : count,
                  start + 2 * run < count ? start + 2 * run : count);
        lua_insert(L, SORT_FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, SORT_FROM, i);
        lua_seti(L, SORT_LIST, i);
    }
    return 0;
}
