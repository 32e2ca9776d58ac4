/* An order of a table's keys that is the same in every run. */
#ifndef RG_SCENE_SANDBOX_ORDER_H
#define RG_SCENE_SANDBOX_ORDER_H

#include <lua.h>
#include <stdint.h>

/* Numbers ascend; strings follow, byte by byte; then false, true, and objects from the oldest. */
typedef struct {
    enum { RG_KEY_NUMBER, RG_KEY_STRING, RG_KEY_BOOLEAN, RG_KEY_OBJECT } kind;
    uint32_t position; /* in the unsorted list */
    union {
        double number;
        const char *text;
    };
    int64_t rank; /* a string's length; otherwise what decides between equal `number`s */
} rg_key;

/* It holds while the value lives. */
rg_key rg_lua_key(lua_State *L, int index);
/* Compares two rg_key, as qsort wants. */
int rg_compare_keys(const void *first, const void *second);

/* Pushes a list of a table's keys in the order of `pairs`, and returns how many. Use it wherever the order
   could show, if only in which error comes first: lua_next differs from run to run. */
uint32_t rg_lua_push_sorted_keys(lua_State *L, int table);

#endif
