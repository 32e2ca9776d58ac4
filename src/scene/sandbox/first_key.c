/* A table that has been asked once keeps a binary heap of every key that it may have. Keys that were added
   join the heap at the next call, and those that were removed leave it when they reach the top. */
#include "scene/sandbox/first_key.h"

#include "scene/sandbox/additions.h"
#include "scene/sandbox/order.h"
#include "scene/sandbox/storage.h"

/* After this many more additions than the table has ever had keys, the heap is built afresh. That keeps
   removed keys from piling up, and those additions pay for the walk. */
enum { SPARE_ADDITIONS = 1024 };

typedef struct {
    rg_additions additions;
    size_t additions_seen;
    lua_Integer count; /* of the keys in the heap */
} key_heap;

enum { USER_KEYS = 1, USER_LOG };

static rg_key key_at(lua_State *L, int keys, lua_Integer position)
{
    lua_rawgeti(L, keys, position);
    rg_key key = rg_lua_key(L, -1);
    lua_pop(L, 1);
    return key;
}

static void move_key(lua_State *L, int keys, lua_Integer from, lua_Integer to)
{
    lua_rawgeti(L, keys, from);
    lua_rawseti(L, keys, to);
}

/* Pops a key into the free `position`, or as far above it as the key belongs. */
static void sift_up(lua_State *L, int keys, lua_Integer position)
{
    for (rg_key key = rg_lua_key(L, -1); position > 1; position /= 2) {
        rg_key parent = key_at(L, keys, position / 2);
        if (rg_compare_keys(&parent, &key) <= 0)
            break;
        move_key(L, keys, position / 2, position);
    }
    lua_rawseti(L, keys, position);
}

static void add_keys_of(lua_State *L, int table, key_heap *heap, int keys)
{
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_copy(L, -2, -1);
        sift_up(L, keys, ++heap->count);
    }
}

/* The gap sinks to the bottom, and the last key fills it. */
static void remove_top(lua_State *L, key_heap *heap, int keys)
{
    lua_Integer gap = 1, last = heap->count--;
    for (lua_Integer child = 2; child < last; child = 2 * gap) {
        rg_key left = key_at(L, keys, child), right = key_at(L, keys, child + 1);
        if (child + 1 < last && rg_compare_keys(&right, &left) < 0)
            child++;
        move_key(L, keys, child, gap);
        gap = child;
    }
    lua_rawgeti(L, keys, last);
    sift_up(L, keys, gap);
    lua_pushnil(L);
    lua_rawseti(L, keys, last);
}

/* A new one is out of date. */
static key_heap *push_heap(lua_State *L, int table)
{
    rg_lua_push_weak_cache(L, "first keys");
    lua_pushvalue(L, table);
    if (lua_rawget(L, -2) != LUA_TNIL)
        return lua_touserdata(L, -1);
    key_heap *heap = lua_newuserdatauv(L, sizeof *heap, USER_LOG);
    *heap = (key_heap){.additions.count = 1};
    lua_pushvalue(L, table);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
    return heap;
}

/* Pushes the keys of the heap on top of the stack, with all that the table has gained among them. */
static int push_current_keys(lua_State *L, int table, key_heap *heap)
{
    int owner = lua_gettop(L), keys = owner + 1, log = owner + 2;
    rg_additions *additions = &heap->additions;
    if (additions->count > additions->limit) {
        lua_newtable(L);
        lua_pushvalue(L, keys);
        lua_setiuservalue(L, owner, USER_KEYS);
        heap->count = 0;
        add_keys_of(L, table, heap, keys);
        additions->count = 0;
        if (additions->limit < (size_t)heap->count + SPARE_ADDITIONS)
            additions->limit = (size_t)heap->count + SPARE_ADDITIONS;
    } else {
        lua_getiuservalue(L, owner, USER_KEYS);
        if (additions->count == heap->additions_seen)
            return keys;
        lua_getiuservalue(L, owner, USER_LOG);
        add_keys_of(L, log, heap, keys);
        lua_pop(L, 1);
    }
    heap->additions_seen = additions->count;
    lua_newtable(L);
    rg_lua_log_additions(L, table, log, additions);
    lua_setiuservalue(L, owner, USER_LOG);
    return keys;
}

int rg_lua_push_first_entry(lua_State *L, int table)
{
    key_heap *heap = push_heap(L, table);
    int keys = push_current_keys(L, table, heap);
    while (lua_rawgeti(L, keys, 1) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
        remove_top(L, heap, keys);
    }
    return 1;
}
