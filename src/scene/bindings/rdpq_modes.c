/* The render modes and colours of `rdpq`. */
#include "rdp/commands.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/rdpq.h"

#include <strings.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static rg_rdpq *rdpq_of(lua_State *L)
{
    return rg_lua_n64_begin(L)->rdpq;
}

static bool read_switch(lua_State *L, int index, const char *what)
{
    return !lua_isnoneornil(L, index) && rg_lua_boolean(L, index, what);
}

static int with_color(lua_State *L, void (*set)(rg_rdpq *rdpq, uint32_t color))
{
    uint32_t color = rg_lua_byte_color(L, 1, "colour", 0);
    set(rdpq_of(L), color);
    return 0;
}

/* ---- Formulas ---- */

/* 0 and 1 may be numbers, or ZERO and ONE. */
static int read_input(lua_State *L, int formula, int place, const char *what, const char *const *names)
{
    if (lua_geti(L, formula, place + 1) == LUA_TNUMBER)
        lua_pushstring(L, rg_lua_integer(L, -1, what, 0, 1) ? "1" : "0");
    const char *text = rg_lua_string(L, -1, what, NULL);
    lua_pushstring(L, strcasecmp(text, "ZERO") == 0 ? "0" : strcasecmp(text, "ONE") == 0 ? "1" : text);
    return rg_lua_enum(L, -1, what, names);
}

static void read_combiner_formula(lua_State *L, int index, const char *what, uint8_t inputs[4])
{
    int top = lua_gettop(L);
    rg_lua_list(L, index, what, 4, 4);
    for (int place = 0; place < 4; place++)
        inputs[place] = (uint8_t)read_input(L, index, place, "a combiner's input", rg_rdp_input_names);
    lua_settop(L, top);
}

static rg_rdp_blender read_blender_formula(lua_State *L, int index, bool is_second)
{
    const char *const *colors =
        NAMES(is_second ? "CYCLE1_RGB" : "IN_RGB", "MEMORY_RGB", "BLEND_RGB", "FOG_RGB");
    int top = lua_gettop(L);
    rg_lua_list(L, index, "a blender's formula", 4, 4);
    rg_rdp_blender pass;
    pass.p = read_input(L, index, 0, "P", colors);
    pass.a = read_input(L, index, 1, "A", NAMES("IN_ALPHA", "FOG_ALPHA", "SHADE_ALPHA", "0"));
    pass.m = read_input(L, index, 2, "Q", colors);
    pass.b = read_input(L, index, 3, "B", NAMES("INV_MUX_ALPHA", "MEMORY_CVG", "1", "0"));
    lua_settop(L, top);
    return pass;
}

static int mode_combiner(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    if (!lua_istable(L, 1)) {
        int name = rg_lua_enum(L, 1, "combiner", NAMES("TEX", "FLAT", "SHADE", "TEX_FLAT", "TEX_SHADE"));
        rg_rdpq_mode_combiner(n64->rdpq, (rg_rdpq_combiner)name);
        return 0;
    }
    rg_rdp_combiner passes[2];
    int count = lua_isnoneornil(L, 3) ? 1 : 2;
    for (int i = 0; i < count; i++) {
        read_combiner_formula(L, 2 * i + 1, "the colour's formula", passes[i].color);
        read_combiner_formula(L, 2 * i + 2, "alpha's formula", passes[i].alpha);
    }
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_mode_combiner_formula(n64->rdpq, passes, (uint32_t)count, &n64->error));
}

static int mode_blender(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    if (!lua_istable(L, 1)) {
        int name = lua_toboolean(L, 1)
                       ? 1 + rg_lua_enum(L, 1, "blender", NAMES("MULTIPLY", "MULTIPLY_CONST", "ADDITIVE"))
                       : 0;
        rg_rdpq_mode_blender(n64->rdpq, (rg_rdpq_blender)name);
        return 0;
    }
    rg_rdp_blender passes[2];
    int count = lua_isnoneornil(L, 2) ? 1 : 2;
    for (int i = 0; i < count; i++)
        passes[i] = read_blender_formula(L, i + 1, i);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_mode_blender_formula(n64->rdpq, passes, (uint32_t)count, &n64->error));
}

static int mode_fog(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    rg_rdp_blender formula = rg_rdpq_fog_standard;
    if (lua_istable(L, 1))
        formula = read_blender_formula(L, 1, false);
    else if (lua_toboolean(L, 1))
        rg_lua_enum(L, 1, "fog", NAMES("STANDARD"));
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_mode_fog(n64->rdpq, lua_toboolean(L, 1) ? &formula : NULL, &n64->error));
}

/* ---- Modes ---- */

static int set_mode_standard(lua_State *L)
{
    rg_rdpq_set_mode_standard(rdpq_of(L));
    return 0;
}

static int set_mode_fill(lua_State *L)
{
    return with_color(L, rg_rdpq_set_mode_fill);
}

static int set_mode_copy(lua_State *L)
{
    bool transparency = read_switch(L, 1, "transparency");
    rg_rdpq_set_mode_copy(rdpq_of(L), transparency);
    return 0;
}

static int mode_push(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64, rg_rdpq_mode_push(n64->rdpq, &n64->error));
}

static int mode_pop(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64, rg_rdpq_mode_pop(n64->rdpq, &n64->error));
}

static int mode_tlut(lua_State *L)
{
    int tlut = rg_lua_enum(L, 1, "TLUT mode", NAMES("NONE", "RGBA16", "IA16"));
    rg_rdpq_mode_tlut(rdpq_of(L), (rg_rdpq_tlut)tlut);
    return 0;
}

static int mode_filter(lua_State *L)
{
    int filter = rg_lua_enum(L, 1, "filter", NAMES("POINT", "BILINEAR", "MEDIAN"));
    rg_rdpq_mode_filter(rdpq_of(L), (rg_rdpq_filter)filter);
    return 0;
}

static int mode_alphacompare(lua_State *L)
{
    int64_t threshold = rg_lua_integer(L, 1, "threshold", -1, 255);
    if (threshold < 0)
        rg_rdpq_mode_alphacompare_noise(rdpq_of(L));
    else
        rg_rdpq_mode_alphacompare(rdpq_of(L), (uint8_t)threshold);
    return 0;
}

static int mode_persp(lua_State *L)
{
    bool on = read_switch(L, 1, "on");
    rg_rdpq_mode_persp(rdpq_of(L), on);
    return 0;
}

static int mode_antialias(lua_State *L)
{
    int antialias = rg_lua_enum(L, 1, "anti-aliasing", NAMES("NONE", "STANDARD", "REDUCED"));
    rg_rdpq_mode_antialias(rdpq_of(L), (rg_rdpq_antialias)antialias);
    return 0;
}

static int mode_dithering(lua_State *L)
{
    static const char *const names[] = {"SQUARE_SQUARE",
                                        "SQUARE_INVSQUARE",
                                        "SQUARE_NOISE",
                                        "SQUARE_NONE",
                                        "BAYER_BAYER",
                                        "BAYER_INVBAYER",
                                        "BAYER_NOISE",
                                        "BAYER_NONE",
                                        "NOISE_SQUARE",
                                        "NOISE_INVSQUARE",
                                        "NOISE_NOISE",
                                        "NOISE_NONE",
                                        "NONE_BAYER",
                                        "NONE_INVBAYER",
                                        "NONE_NOISE",
                                        "NONE_NONE",
                                        NULL};
    int dither = rg_lua_enum(L, 1, "dithering", names);
    rg_rdpq_mode_dithering(rdpq_of(L), (rg_rdpq_dither)dither);
    return 0;
}

static int mode_zbuf(lua_State *L)
{
    bool compare = rg_lua_boolean(L, 1, "compare"), update = rg_lua_boolean(L, 2, "update");
    rg_rdpq_mode_zbuf(rdpq_of(L), compare, update);
    return 0;
}

static int mode_zmode(lua_State *L)
{
    int zmode = rg_lua_enum(L, 1, "depth mode", NAMES("STANDARD", "INTERPENETRATING", "DECAL"));
    rg_rdpq_mode_zmode(rdpq_of(L), (rg_rdpq_zmode)zmode);
    return 0;
}

static int mode_zoverride(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    bool on = rg_lua_boolean(L, 1, "on");
    float z = on ? rg_lua_float(L, 2, "z") : 0;
    int64_t delta_z = lua_isnoneornil(L, 3) ? 0 : rg_lua_integer(L, 3, "delta_z", INT16_MIN, UINT16_MAX);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_mode_zoverride(n64->rdpq, on, z, (uint16_t)delta_z, &n64->error));
}

static int mode_mipmap(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    int mipmap =
        rg_lua_enum(L, 1, "mipmap mode",
                    NAMES("NONE", "NEAREST", "INTERPOLATE", "INTERPOLATE_SHARPEN", "INTERPOLATE_DETAIL"));
    int64_t levels = mipmap ? rg_lua_integer(L, 2, "levels", 0, RG_RDPQ_TILES) : 0;
    return rg_lua_n64_finish(
        L, n64, rg_rdpq_mode_mipmap(n64->rdpq, (rg_rdpq_mipmap)mipmap, (int32_t)levels, &n64->error));
}

/* ---- Colours ---- */

static int set_prim_color(lua_State *L)
{
    return with_color(L, rg_rdpq_set_prim_color);
}

static int set_env_color(lua_State *L)
{
    return with_color(L, rg_rdpq_set_env_color);
}

static int set_fog_color(lua_State *L)
{
    return with_color(L, rg_rdpq_set_fog_color);
}

static int set_blend_color(lua_State *L)
{
    return with_color(L, rg_rdpq_set_blend_color);
}

static int set_fill_color(lua_State *L)
{
    return with_color(L, rg_rdpq_set_fill_color);
}

static int set_prim_lod_frac(lua_State *L)
{
    uint8_t fraction = (uint8_t)rg_lua_integer(L, 1, "fraction", 0, 255);
    rg_rdpq_set_prim_lod_frac(rdpq_of(L), fraction);
    return 0;
}

void rg_lua_open_rdpq_modes(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"set_mode_standard", set_mode_standard},
        {"set_mode_fill", set_mode_fill},
        {"set_mode_copy", set_mode_copy},
        {"mode_push", mode_push},
        {"mode_pop", mode_pop},
        {"mode_tlut", mode_tlut},
        {"mode_filter", mode_filter},
        {"mode_combiner", mode_combiner},
        {"mode_alphacompare", mode_alphacompare},
        {"mode_blender", mode_blender},
        {"mode_fog", mode_fog},
        {"mode_persp", mode_persp},
        {"mode_antialias", mode_antialias},
        {"mode_dithering", mode_dithering},
        {"mode_zbuf", mode_zbuf},
        {"mode_zmode", mode_zmode},
        {"mode_zoverride", mode_zoverride},
        {"mode_mipmap", mode_mipmap},
        {"set_prim_color", set_prim_color},
        {"set_env_color", set_env_color},
        {"set_fog_color", set_fog_color},
        {"set_blend_color", set_blend_color},
        {"set_fill_color", set_fill_color},
        {"set_prim_lod_frac", set_prim_lod_frac},
        {NULL, NULL},
    };
    rg_lua_add_functions(L, "rdpq", functions);
}
