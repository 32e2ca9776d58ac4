/* `rdpq`: the Nintendo 64 front end. The rules live in src/n64/. */
#include "scene/bindings/rdpq.h"

#include "scene/bindings/binding.h"

#include <math.h>

static const char sprite_type[] = "sprite";

static bool flush(void *state, rg_error *error)
{
    const rg_lua_n64 *n64 = state;
    return !n64->rdpq || rg_rdpq_flush(n64->rdpq, error);
}

static void destroy(void *state)
{
    rg_rdpq_destroy(((rg_lua_n64 *)state)->rdpq);
}

static const rg_front_end front_end = {.state_size = sizeof(rg_lua_n64), .flush = flush, .destroy = destroy};

static void keep_warning(void *state, rg_origin draw, const char *text)
{
    (void)draw;
    rg_error *warning = &((rg_lua_n64 *)state)->warning;
    if (warning->code == RG_OK)
        rg_fail(warning, RG_ERROR_INPUT, "%s", text);
}

rg_lua_n64 *rg_lua_n64_begin(lua_State *L)
{
    rg_target target = rg_lua_begin_commands(L, &front_end);
    rg_lua_n64 *n64 = rg_lua_front_end(L, &front_end);
    if (!n64->rdpq) {
        n64->rdpq = rg_rdpq_create(rg_lua_frame(L), &n64->error);
        if (!n64->rdpq)
            rg_lua_raise(L, &n64->error);
        rg_rdpq_on_warning(n64->rdpq, keep_warning, n64);
    }
    n64->warning.code = RG_OK;
    rg_rdpq_set_target(n64->rdpq, target);
    rg_rdpq_set_origin(n64->rdpq, rg_lua_origin(L));
    return n64;
}

int rg_lua_n64_finish(lua_State *L, const rg_lua_n64 *n64, bool succeeded)
{
    if (!succeeded)
        rg_lua_raise(L, &n64->error);
    if (n64->warning.code != RG_OK)
        rg_lua_warn(L, "%s (if that is intended, call rdpq.allow_stale(true) first)", n64->warning.message);
    return 0;
}

static int finish_with(lua_State *L, const rg_lua_n64 *n64, bool succeeded, int32_t result)
{
    rg_lua_n64_finish(L, n64, succeeded);
    lua_pushinteger(L, result);
    return 1;
}

/* ---- Arguments ---- */

static const rg_n64_sprite *read_sprite(lua_State *L, int index)
{
    return *(rg_n64_sprite **)rg_lua_object(L, index, "sprite", sprite_type);
}

static uint32_t read_tile(lua_State *L, int index)
{
    return (uint32_t)rg_lua_integer(L, index, "tile", 0, RG_RDPQ_TILES - 1);
}

static int32_t read_integer(lua_State *L, int index, const char *what)
{
    return (int32_t)rg_lua_integer(L, index, what, INT32_MIN, INT32_MAX);
}

static const char *const corner_names[] = {"x0", "y0", "x1", "y1"};
static const char *const texel_names[] = {"s0", "t0", "s1", "t1"};

static rg_rdpq_box read_box(lua_State *L, int first, const char *const *names)
{
    float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = rg_lua_float(L, first + i, names[i]);
    return (rg_rdpq_box){values[0], values[1], values[2], values[3]};
}

static int32_t integer_field(lua_State *L, int table, const char *key)
{
    return (int32_t)rg_lua_integer_field(L, table, key, INT32_MIN, INT32_MAX, 0);
}

static rg_rdpq_axis_parms read_axis(lua_State *L, int table, const char *name)
{
    static const char *const keys[] = {"translate", "scale_log", "repeats", "mirror", NULL};
    rg_rdpq_axis_parms axis = {0};
    if (!rg_lua_field(L, table, name))
        return axis;
    int index = lua_gettop(L);
    rg_lua_check_keys(L, index, name, keys, NULL);
    axis.translate = rg_lua_float_field(L, index, "translate", 0);
    axis.scale_log = integer_field(L, index, "scale_log");
    axis.mirror = rg_lua_boolean_field(L, index, "mirror", false);
    bool endless = rg_lua_field(L, index, "repeats") && lua_type(L, -1) == LUA_TNUMBER &&
                   lua_tonumber(L, -1) == INFINITY;
    axis.repeats = endless ? INFINITY : rg_lua_float_field(L, index, "repeats", 0);
    lua_settop(L, index - 1);
    return axis;
}

/* Returns `parms`, or NULL for nil. */
static const rg_rdpq_texparms *read_texparms(lua_State *L, int index, rg_rdpq_texparms *parms)
{
    static const char *const keys[] = {"tmem_addr", "palette", "s", "t", NULL};
    if (lua_isnoneornil(L, index))
        return NULL;
    rg_lua_check_keys(L, index, "parms", keys, NULL);
    parms->tmem_addr = integer_field(L, index, "tmem_addr");
    parms->palette = integer_field(L, index, "palette");
    parms->s = read_axis(L, index, "s");
    parms->t = read_axis(L, index, "t");
    return parms;
}

static rg_rdpq_blitparms read_blitparms(lua_State *L, int index)
{
    static const char *const keys[] = {"tile", "s0", "t0",      "width",   "height",    "flip_x", "flip_y",
                                       "cx",   "cy", "scale_x", "scale_y", "filtering", "theta",  NULL};
    rg_rdpq_blitparms parms = {0};
    if (lua_isnoneornil(L, index))
        return parms;
    rg_lua_check_keys(L, index, "parms", keys, NULL);
    parms.tile = (uint32_t)rg_lua_integer_field(L, index, "tile", 0, RG_RDPQ_TILES - 1, 0);
    parms.s0 = integer_field(L, index, "s0");
    parms.t0 = integer_field(L, index, "t0");
    parms.width = integer_field(L, index, "width");
    parms.height = integer_field(L, index, "height");
    parms.flip_x = rg_lua_boolean_field(L, index, "flip_x", false);
    parms.flip_y = rg_lua_boolean_field(L, index, "flip_y", false);
    parms.cx = rg_lua_float_field(L, index, "cx", 0);
    parms.cy = rg_lua_float_field(L, index, "cy", 0);
    parms.scale_x = rg_lua_float_field(L, index, "scale_x", 0);
    parms.scale_y = rg_lua_float_field(L, index, "scale_y", 0);
    parms.filtering = rg_lua_boolean_field(L, index, "filtering", false);
    parms.theta = rg_lua_float_field(L, index, "theta", 0);
    return parms;
}

/* As in libdragon, numbers past those that the format takes are ignored. */
static rg_rdpq_vertex read_vertex(lua_State *L, int index, const char *what, rg_rdpq_trifmt format)
{
    enum { MOST = 10 };
    float values[MOST] = {0};
    uint32_t color = format & RG_RDPQ_TRIFMT_ZBUF ? 3 : 2,
             texture = format & RG_RDPQ_TRIFMT_SHADE ? color + 4 : color;
    rg_lua_floats(L, index, what, format & RG_RDPQ_TRIFMT_TEX ? texture + 3 : texture, MOST, values);
    return (rg_rdpq_vertex){
        .x = values[0],
        .y = values[1],
        .z = values[2],
        .color = {values[color], values[color + 1], values[color + 2], values[color + 3]},
        .s = values[texture],
        .t = values[texture + 1],
        .inv_w = values[texture + 2],
    };
}

/* ---- Sprites ---- */

static void release_sprite(void *sprite)
{
    rg_n64_sprite_destroy(sprite);
}

static int sprite_load(lua_State *L)
{
    rg_n64_format format = (rg_n64_format)rg_lua_enum(L, 2, "format", rg_n64_format_names);
    static const char *const mipmaps[] = {"NONE", "BOX", NULL};
    int has_mipmaps = lua_isnoneornil(L, 3) ? 0 : rg_lua_enum(L, 3, "mipmaps", mipmaps);
    const char *path = rg_lua_push_path(L, 1, "path");
    rg_lua_push_cache(L, "sprites");
    int cache = lua_gettop(L);
    const char *key = lua_pushfstring(L, "%d %d %s", (int)format, has_mipmaps, path);
    if (lua_getfield(L, cache, key) != LUA_TNIL)
        return 1;

    rg_error error;
    rg_n64_sprite *sprite =
        (has_mipmaps ? rg_n64_sprite_load_mipmapped : rg_n64_sprite_load)(path, format, &error);
    if (!sprite)
        rg_lua_raise(L, &error);
    rg_lua_defer(L, release_sprite, sprite);
    rg_sandbox_charge(L, (size_t)sprite->row_bytes * (size_t)sprite->height);
    *(rg_n64_sprite **)rg_lua_new_object(L, sprite_type, sizeof(void *)) = sprite;
    lua_pushvalue(L, -1);
    lua_setfield(L, cache, key);
    return 1;
}

static int sprite_field(lua_State *L)
{
    const rg_n64_sprite *sprite = read_sprite(L, 1);
    static const char *const keys[] = {"width", "height", NULL};
    lua_pushinteger(L, rg_lua_enum(L, 2, "a sprite's field", keys) == 0 ? sprite->width : sprite->height);
    return 1;
}

/* ---- Surfaces ---- */

static int surface_alloc(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    rg_n64_format format = (rg_n64_format)rg_lua_enum(L, 1, "format", rg_n64_format_names);
    int32_t width = read_integer(L, 2, "width"), height = read_integer(L, 3, "height");
    const rg_n64_sprite *surface = rg_rdpq_surface_alloc(n64->rdpq, format, width, height, &n64->error);
    rg_lua_n64_finish(L, n64, surface);
    *(const rg_n64_sprite **)rg_lua_new_object(L, sprite_type, sizeof(void *)) = surface;
    return 1;
}

static int attach_by(lua_State *L, bool clears)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    const rg_n64_sprite *color = read_sprite(L, 1), *depth = lua_isnoneornil(L, 2) ? NULL : read_sprite(L, 2);
    return rg_lua_n64_finish(
        L, n64, (clears ? rg_rdpq_attach_clear : rg_rdpq_attach)(n64->rdpq, color, depth, &n64->error));
}

static int attach(lua_State *L)
{
    return attach_by(L, false);
}

static int attach_clear(lua_State *L)
{
    return attach_by(L, true);
}

static int detach(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64, rg_rdpq_detach(n64->rdpq, &n64->error));
}

static int detach_show(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64, rg_rdpq_detach_show(n64->rdpq, &n64->error));
}

static int clear(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_clear(n64->rdpq, rg_lua_byte_color(L, 1, "colour", 0), &n64->error));
}

static int clear_z(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    int64_t z = lua_isnoneornil(L, 1) ? RG_RDPQ_ZBUF_MAX : rg_lua_integer(L, 1, "z", 0, UINT16_MAX);
    return rg_lua_n64_finish(L, n64, rg_rdpq_clear_z(n64->rdpq, (uint16_t)z, &n64->error));
}

/* ---- Switches that are no modes ---- */

static int set_scissor(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_set_scissor(n64->rdpq, read_box(L, 1, corner_names), &n64->error));
}

static int allow_stale(lua_State *L)
{
    bool on = rg_lua_boolean(L, 1, "on");
    rg_rdpq_allow_stale(rg_lua_n64_begin(L)->rdpq, on);
    return 0;
}

/* ---- Uploads ---- */

static int upload(lua_State *L, bool whole)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    uint32_t tile = read_tile(L, 1);
    const rg_n64_sprite *sprite = read_sprite(L, 2);
    rg_rdpq_texparms storage;
    const rg_rdpq_texparms *parms = read_texparms(L, 3, &storage);
    int32_t bounds[] = {0, 0, sprite->width, sprite->height}, bytes = 0;
    for (int i = 0; i < 4 && !whole; i++)
        bounds[i] = read_integer(L, 4 + i, texel_names[i]);
    rg_rdpq_slice slice = {bounds[0], bounds[1], bounds[2], bounds[3]};
    bool uploaded = rg_rdpq_tex_upload_sub(n64->rdpq, tile, sprite, parms, slice, &bytes, &n64->error);
    return finish_with(L, n64, uploaded, bytes);
}

static int tex_upload(lua_State *L)
{
    return upload(L, true);
}

static int tex_upload_sub(lua_State *L)
{
    return upload(L, false);
}

static int tex_upload_tlut(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    const rg_n64_sprite *sprite = read_sprite(L, 1);
    int32_t first = read_integer(L, 2, "first"), count = read_integer(L, 3, "count");
    return rg_lua_n64_finish(L, n64, rg_rdpq_tex_upload_tlut(n64->rdpq, sprite, first, count, &n64->error));
}

static int tex_multi_begin(lua_State *L)
{
    rg_rdpq_tex_multi_begin(rg_lua_n64_begin(L)->rdpq);
    return 0;
}

/* This and sprite_upload return 0, as libdragon's do. */
static int tex_multi_end(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return finish_with(L, n64, rg_rdpq_tex_multi_end(n64->rdpq, &n64->error), 0);
}

static int sprite_upload(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    uint32_t tile = read_tile(L, 1);
    const rg_n64_sprite *sprite = read_sprite(L, 2);
    rg_rdpq_texparms storage;
    const rg_rdpq_texparms *parms = read_texparms(L, 3, &storage);
    return finish_with(L, n64, rg_rdpq_sprite_upload(n64->rdpq, tile, sprite, parms, &n64->error), 0);
}

/* ---- Drawing ---- */

static int fill_rectangle(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_fill_rectangle(n64->rdpq, read_box(L, 1, corner_names), &n64->error));
}

static int texture_rectangle(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    uint32_t tile = read_tile(L, 1);
    rg_rdpq_box box = read_box(L, 2, corner_names);
    float s = rg_lua_float(L, 6, "s"), t = rg_lua_float(L, 7, "t");
    return rg_lua_n64_finish(L, n64, rg_rdpq_texture_rectangle(n64->rdpq, tile, box, s, t, &n64->error));
}

static int texture_rectangle_scaled(lua_State *L)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    uint32_t tile = read_tile(L, 1);
    rg_rdpq_box box = read_box(L, 2, corner_names), texels = read_box(L, 6, texel_names);
    return rg_lua_n64_finish(L, n64,
                             rg_rdpq_texture_rectangle_scaled(n64->rdpq, tile, box, texels, &n64->error));
}

static int blit(lua_State *L, bool with_palette)
{
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    const rg_n64_sprite *sprite = read_sprite(L, 1);
    float x = rg_lua_float(L, 2, "x"), y = rg_lua_float(L, 3, "y");
    rg_rdpq_blitparms parms = read_blitparms(L, 4);
    return rg_lua_n64_finish(L, n64,
                             (with_palette ? rg_rdpq_sprite_blit : rg_rdpq_tex_blit)(n64->rdpq, sprite, x, y,
                                                                                     &parms, &n64->error));
}

static int tex_blit(lua_State *L)
{
    return blit(L, false);
}

static int sprite_blit(lua_State *L)
{
    return blit(L, true);
}

static int triangle(lua_State *L)
{
    static const char *const formats[] = {
        "FILL", "SHADE", "TEX", "SHADE_TEX", "ZBUF", "ZBUF_SHADE", "ZBUF_TEX", "ZBUF_SHADE_TEX", NULL};
    static const char *const names[] = {"v1", "v2", "v3"};
    rg_lua_n64 *n64 = rg_lua_n64_begin(L);
    rg_rdpq_trifmt format = (rg_rdpq_trifmt)rg_lua_enum(L, 1, "format", formats);
    rg_rdpq_vertex vertices[3];
    for (int i = 0; i < 3; i++)
        vertices[i] = read_vertex(L, 2 + i, names[i], format);
    return rg_lua_n64_finish(L, n64, rg_rdpq_triangle(n64->rdpq, format, vertices, &n64->error));
}

void rg_lua_open_rdpq(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"sprite_load", sprite_load},
        {"surface_alloc", surface_alloc},
        {"attach", attach},
        {"attach_clear", attach_clear},
        {"detach", detach},
        {"detach_show", detach_show},
        {"clear", clear},
        {"clear_z", clear_z},
        {"set_scissor", set_scissor},
        {"allow_stale", allow_stale},
        {"tex_upload", tex_upload},
        {"tex_upload_sub", tex_upload_sub},
        {"tex_upload_tlut", tex_upload_tlut},
        {"tex_multi_begin", tex_multi_begin},
        {"tex_multi_end", tex_multi_end},
        {"sprite_upload", sprite_upload},
        {"fill_rectangle", fill_rectangle},
        {"texture_rectangle", texture_rectangle},
        {"texture_rectangle_scaled", texture_rectangle_scaled},
        {"tex_blit", tex_blit},
        {"sprite_blit", sprite_blit},
        {"triangle", triangle},
        {NULL, NULL},
    };
    static const luaL_Reg sprite_methods[] = {{"__index", sprite_field}, {NULL, NULL}};
    rg_lua_add_type(L, sprite_type, sprite_methods);
    rg_lua_add_functions(L, "rdpq", functions);
}
