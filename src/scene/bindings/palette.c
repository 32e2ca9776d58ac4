/* gfx.gradient_map and gfx.dither. */
#include "palette/palette.h"
#include "scene/bindings/binding.h"

#include <stdlib.h>
#include <string.h>

/* Palettes are published in hexadecimal, so "#rrggbb" is allowed beside the usual numbers. */
static uint32_t read_color(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) != LUA_TSTRING) {
        float color[4] = {0};
        rg_lua_floats(L, index, what, 3, 3, color);
        for (int i = 0; i < 3; i++)
            if (color[i] < 0 || color[i] > 1)
                rg_lua_fail(L, "%s holds %g, but a color runs from 0 to 1", what, (double)color[i]);
        return rg_pack_color(color);
    }
    const char *text = rg_lua_string(L, index, what, NULL);
    if (strlen(text) != 7 || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        rg_lua_fail_type(L, index, what, "three numbers or \"#rrggbb\"");
    return __builtin_bswap32((uint32_t)strtoul(text + 1, NULL, 16)) >> 8;
}

static rg_recolor begin_recolor(lua_State *L, uint32_t default_pattern)
{
    rg_recolor recolor = {.frame = rg_lua_frame(L), .pattern = default_pattern};
    if (rg_lua_field(L, 1, "pattern")) {
        int64_t side = rg_lua_integer(L, -1, "pattern", INT64_MIN, INT64_MAX);
        if (side != 1 && side != 2 && side != 4 && side != 8)
            rg_lua_fail_type(L, -1, "pattern", "1, 2, 4 or 8");
        recolor.pattern = (uint32_t)side;
    }
    recolor.has_scissor = rg_lua_field(L, 1, "scissor");
    if (recolor.has_scissor)
        recolor.scissor = rg_lua_rect(L, -1, "scissor");
    recolor.target = rg_lua_begin_commands(L, NULL);
    recolor.origin = rg_lua_origin(L);
    return recolor;
}

/* {at = ..., color = ...}, or a bare colour, which sits where even spacing puts it. */
static rg_gradient_stop read_stop(lua_State *L, int list, uint32_t position, uint32_t count)
{
    static const char *const keys[] = {"at", "color", NULL};
    int top = lua_gettop(L);
    const char *what = lua_pushfstring(L, "stops[%d]", (int)position + 1);
    bool is_table = lua_rawgeti(L, list, position + 1) == LUA_TTABLE;
    int item = lua_gettop(L);
    rg_gradient_stop stop = {.at = count > 1 ? position / (count - 1.0) : 0};
    if (is_table && lua_rawlen(L, item) == 0) {
        rg_lua_check_keys(L, item, what, keys, NULL);
        stop.at = rg_lua_number(L, rg_lua_required_field(L, item, "at"), "at");
        if (stop.at < 0 || stop.at > 1)
            rg_lua_fail(L, "%s is at %g, outside 0 to 1", what, stop.at);
        item = rg_lua_required_field(L, item, "color");
    }
    stop.color = read_color(L, item, what);
    lua_settop(L, top);
    return stop;
}

static int gfx_gradient_map(lua_State *L)
{
    static const char *const keys[] = {"stops", "input", "pattern", "scissor", NULL};
    static const char *const inputs[] = {"red", "green", "blue", "alpha", "luminance", NULL};
    rg_lua_check_keys(L, 1, "the argument", keys, NULL);
    int list = rg_lua_required_field(L, 1, "stops");
    uint32_t count = rg_lua_list(L, list, "stops", 1, INT32_MAX);
    rg_gradient_stop *stops = rg_lua_scratch(L, count, sizeof *stops);
    for (uint32_t i = 0; i < count; i++)
        stops[i] = read_stop(L, list, i, count);
    int input = rg_lua_enum_field(L, 1, "input", inputs, RG_GRADIENT_LUMINANCE);
    rg_recolor recolor = begin_recolor(L, 0);
    rg_error error;
    if (!rg_gradient_map(&recolor, (rg_gradient_input)input, stops, count, &error))
        rg_lua_raise(L, &error);
    return 0;
}

static uint32_t read_palette(lua_State *L, int list, uint32_t colors[RG_MAX_PALETTE_COLORS])
{
    uint32_t count = rg_lua_list(L, list, "palette", 1, RG_MAX_PALETTE_COLORS);
    for (uint32_t i = 0; i < count; i++) {
        const char *what = lua_pushfstring(L, "palette[%d]", (int)i + 1);
        lua_rawgeti(L, list, i + 1);
        colors[i] = read_color(L, -1, what);
        lua_pop(L, 2);
    }
    return count;
}

static int gfx_dither(lua_State *L)
{
    static const char *const keys[] = {"palette", "pattern", "scissor", NULL};
    static const char *const formats[] = {"rgb565", NULL};
    rg_lua_check_keys(L, 1, "the argument", keys, NULL);
    int palette = rg_lua_required_field(L, 1, "palette");
    uint32_t colors[RG_MAX_PALETTE_COLORS];
    uint32_t count = 0;
    if (lua_type(L, palette) == LUA_TSTRING)
        rg_lua_enum(L, palette, "palette", formats);
    else
        count = read_palette(L, palette, colors);
    rg_recolor recolor = begin_recolor(L, 4);
    rg_error error;
    if (!(count ? rg_dither_to_palette(&recolor, colors, count, &error)
                : rg_dither_to_rgb565(&recolor, &error)))
        rg_lua_raise(L, &error);
    return 0;
}

void rg_lua_open_palette(lua_State *L)
{
    static const luaL_Reg functions[] = {{"gradient_map", gfx_gradient_map}, {"dither", gfx_dither}, {0}};
    rg_lua_add_functions(L, "gfx", functions);
}
