#include "scene/sandbox/spelling.h"

#include "os/text.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/order.h"
#include "scene/sandbox/storage.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. Both are shorter than RG_NAME_SIZE. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b), cost[RG_NAME_SIZE][RG_NAME_SIZE];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *rg_nearest_name(const char *name, const char *const *names)
{
    size_t length = strlen(name), too_far = (length > 2 ? length + 1 : 0) / 3 + 1;
    const char *nearest = NULL;
    for (; *names && length < RG_NAME_SIZE; names++) {
        size_t distance = strlen(*names) < RG_NAME_SIZE ? edit_distance(name, *names) : too_far;
        if (distance < too_far) {
            too_far = distance;
            nearest = *names;
        }
    }
    return nearest;
}

const char *const *rg_lua_push_names(lua_State *L, int table)
{
    uint32_t key_count = rg_lua_push_sorted_keys(L, table), count = 0;
    const char **names = rg_lua_scratch(L, key_count + (size_t)1, sizeof *names);
    for (uint32_t i = 1; i <= key_count; i++) {
        if (lua_rawgeti(L, -2, i) == LUA_TSTRING && !rg_starts_with(lua_tostring(L, -1), "__"))
            names[count++] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    names[count] = NULL;
    lua_remove(L, -2);
    return names;
}

void rg_lua_fail_unknown(lua_State *L, const char *kind, const char *name, const char *const *names)
{
    const char *nearest = rg_nearest_name(name, names);
    if (nearest)
        rg_lua_fail(L, "unknown %s '%.200s'; did you mean '%s'?", kind, name, nearest);
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (const char *const *each = names; *each; each++) {
        luaL_addstring(&list, each == names ? "; the choices are " : ", ");
        luaL_addstring(&list, *each);
    }
    luaL_pushresult(&list);
    rg_lua_fail(L, "unknown %s '%.200s'%s", kind, name, lua_tostring(L, -1));
}
