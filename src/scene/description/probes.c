#include "scene/description/probes.h"

#include "scene/description/frames.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/state.h"

#include <math.h>

static void add_probe(lua_State *L, rg_probe probe)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    rg_scene *scene = sandbox->scene;
    uint32_t count = scene->probe_count;
    if (count == RG_SCENE_PROBES)
        rg_lua_fail(L, "probes cover more pixels than the limit of %d", RG_SCENE_PROBES);
    if (!rg_array_reserve(&scene->probes, &sandbox->probe_capacity, count + 1, sizeof probe))
        rg_lua_fail_memory(L);
    scene->probes[scene->probe_count++] = probe;
}

static rg_rect read_area(lua_State *L, int table, const char *what, bool may_be_absent)
{
    const rg_scene *scene = rg_lua_sandbox(L)->scene;
    bool has_point = rg_lua_field(L, table, "at"), has_area = rg_lua_field(L, table, "area");
    if (!has_point && !has_area && may_be_absent)
        return (rg_rect){0, 0, (int32_t)scene->width, (int32_t)scene->height};
    if (has_point == has_area)
        rg_lua_fail(L, "%s needs either at or area", what);

    const char *name = lua_pushfstring(L, "%s.%s", what, has_area ? "area" : "at");
    rg_rect area;
    if (has_area) {
        area = rg_lua_rect(L, -2, name);
    } else {
        int64_t at[2];
        rg_lua_integers(L, -2, name, 2, INT32_MIN, INT32_MAX, at);
        area = (rg_rect){(int32_t)at[0], (int32_t)at[1], 1, 1};
    }
    if (area.x < 0 || area.y < 0 || (int64_t)area.x + area.width > scene->width ||
        (int64_t)area.y + area.height > scene->height)
        rg_lua_fail(L, "%s %s (%d, %d), %s the %ux%u picture", name, has_area ? "starts at" : "is", area.x,
                    area.y, has_area ? "and reaches outside" : "outside", scene->width, scene->height);
    return area;
}

/* False if the function returns nothing for this pixel. */
static bool compute_color(lua_State *L, int function, const char *what, rg_probe *probe)
{
    lua_pushvalue(L, function);
    lua_pushinteger(L, probe->x);
    lua_pushinteger(L, probe->y);
    rg_sandbox_call(L, 2, 4);
    bool wanted = !lua_isnil(L, -4);
    for (int i = 0; i < 4 && wanted; i++) {
        double value = lua_type(L, i - 4) == LUA_TNUMBER ? rint(lua_tonumber(L, i - 4)) : NAN;
        if (i == 3 && lua_isnil(L, -1))
            value = 255;
        if (!(value >= 0 && value <= 255))
            rg_lua_fail_type(L, i - 5,
                             lua_pushfstring(L, "%s at (%d, %d)", what, (int)probe->x, (int)probe->y),
                             "numbers from 0 to 255");
        probe->color[i] = (uint8_t)value;
    }
    lua_pop(L, 4);
    return wanted;
}

static void read_color(lua_State *L, int list, const char *what, rg_probe *probe)
{
    uint32_t color = rg_lua_byte_color(L, list, what, 255);
    for (int i = 0; i < 4; i++)
        probe->color[i] = (uint8_t)(color >> 8 * i);
}

static rg_probe read_conditions(lua_State *L, int table, const char *what, rg_frame_numbers frames)
{
    int32_t frame = (int32_t)rg_lua_integer_field(L, table, "frame", 0, INT32_MAX, -1);
    if (frame >= 0 && !rg_frame_numbers_have(frames, frame))
        rg_lua_fail(L, "%s is for frame %d, which is not in frames", what, frame);
    return (rg_probe){.within = (uint8_t)rg_lua_integer_field(L, table, "within", 0, 254, 0),
                      .has_frame = frame >= 0,
                      .frame = frame >= 0 ? frame : 0};
}

static void read_entry(lua_State *L, int table, const char *what, rg_frame_numbers frames)
{
    static const char *const keys[] = {"at", "area", "color", "within", "frame", NULL};
    rg_lua_check_keys(L, table, what, keys, NULL);
    rg_probe probe = read_conditions(L, table, what, frames);
    const char *color_name = lua_pushfstring(L, "%s.color", what);
    bool computed = lua_getfield(L, table, "color") == LUA_TFUNCTION;
    int color = lua_gettop(L);
    if (!computed)
        read_color(L, color, color_name, &probe);
    rg_rect area = read_area(L, table, what, computed);

    const rg_scene *scene = rg_lua_sandbox(L)->scene;
    uint32_t count_before = scene->probe_count;
    for (probe.y = (uint32_t)area.y; probe.y < (uint32_t)(area.y + area.height); probe.y++)
        for (probe.x = (uint32_t)area.x; probe.x < (uint32_t)(area.x + area.width); probe.x++)
            if (!computed || compute_color(L, color, color_name, &probe))
                add_probe(L, probe);
    if (scene->probe_count == count_before)
        rg_lua_fail(L, "%s checks no pixel", what);
}

void rg_lua_read_probes(lua_State *L, int list, rg_frame_numbers frames)
{
    uint32_t count = rg_lua_list(L, list, "probes", 0, RG_SCENE_PROBES);
    for (uint32_t i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        read_entry(L, list + 1, lua_pushfstring(L, "probes[%d]", (int)i), frames);
        lua_settop(L, list);
    }
}
