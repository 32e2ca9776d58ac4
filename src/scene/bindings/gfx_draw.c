#include "scene/bindings/gfx_draw.h"

#include "raster/names.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_mesh.h"
#include "scene/bindings/gfx_target.h"
#include "scene/bindings/gfx_texture.h"
#include "scene/bindings/mat.h"
#include "scene/bindings/shader.h"

#include <ctype.h>
#include <string.h>

static const char MATERIAL[] = "material";

const char *const rg_lua_draw_keys[] = {
    "transform",           "color",    "texture",    "sampler",    "blend",      "depth",
    "depth_write",         "cull",     "scissor",    "alpha_test", "color_mask", "shading",
    "interpolation",       "shader",   "uniforms",   "material",   "point_size", "instances",
    "instance_attributes", "viewport", "depth_bias", "stencil",    NULL,
};

/* What a table leaves out stays as it is in `rule`. */
static rg_blend_rule read_blend_rule(lua_State *L, int table, const char *const *more_keys,
                                     rg_blend_rule rule)
{
    static const char *const keys[] = {"source", "destination", "equation", NULL};
    rg_lua_check_keys(L, table, "blend", keys, more_keys);
    rule.source = (rg_factor)rg_lua_enum_field(L, table, "source", rg_factor_names, (int)rule.source);
    rule.destination =
        (rg_factor)rg_lua_enum_field(L, table, "destination", rg_factor_names, (int)rule.destination);
    rule.equation =
        (rg_equation)rg_lua_enum_field(L, table, "equation", rg_equation_names, (int)rule.equation);
    return rule;
}

static rg_blend read_blend(lua_State *L, int value)
{
    /* A scene asks for RG_BLEND_FACTORS by giving a table, not by name. */
    const char *modes[RG_BLEND_FACTORS + 1] = {0};
    memcpy(modes, rg_blend_mode_names, RG_BLEND_FACTORS * sizeof *modes);
    if (!lua_istable(L, value))
        return (rg_blend){.mode = (rg_blend_mode)rg_lua_enum(L, value, "blend", modes)};
    const rg_blend_rule replace = {RG_FACTOR_ONE, RG_FACTOR_ZERO, RG_EQUATION_ADD};
    rg_blend blend = {.mode = RG_BLEND_FACTORS};
    blend.color = blend.alpha =
        read_blend_rule(L, value, (const char *const[]){"alpha", "constant", NULL}, replace);
    if (rg_lua_field(L, value, "constant"))
        rg_lua_color(L, -1, "constant", blend.constant);
    if (rg_lua_field(L, value, "alpha"))
        blend.alpha = read_blend_rule(L, lua_gettop(L), NULL, blend.color);
    return blend;
}

/* What a table leaves out stays as it is in `face`. */
static rg_stencil read_stencil_face(lua_State *L, int table, const char *what, const char *const *more_keys,
                                    rg_stencil face)
{
    static const char *const keys[] = {"compare", "reference",  "read_mask", "write_mask",
                                       "fail",    "depth_fail", "pass",      NULL};
    const char *const *actions = rg_stencil_action_names;
    rg_lua_check_keys(L, table, what, keys, more_keys);
    face.compare = (rg_compare)rg_lua_enum_field(L, table, "compare", rg_compare_names, (int)face.compare);
    face.reference = (uint8_t)rg_lua_integer_field(L, table, "reference", 0, 255, face.reference);
    face.ignore_bits =
        (uint8_t)(255 - rg_lua_integer_field(L, table, "read_mask", 0, 255, 255 - face.ignore_bits));
    face.keep_bits =
        (uint8_t)(255 - rg_lua_integer_field(L, table, "write_mask", 0, 255, 255 - face.keep_bits));
    face.fail = (rg_stencil_action)rg_lua_enum_field(L, table, "fail", actions, (int)face.fail);
    face.depth_fail =
        (rg_stencil_action)rg_lua_enum_field(L, table, "depth_fail", actions, (int)face.depth_fail);
    face.pass = (rg_stencil_action)rg_lua_enum_field(L, table, "pass", actions, (int)face.pass);
    return face;
}

static void read_stencil(lua_State *L, int value, rg_draw_desc *desc)
{
    desc->stencil = read_stencil_face(L, value, "stencil", (const char *const[]){"back", NULL},
                                      (rg_stencil){.compare = RG_COMPARE_ALWAYS});
    desc->has_back_stencil = rg_lua_field(L, value, "back");
    if (desc->has_back_stencil)
        desc->back_stencil = read_stencil_face(L, lua_gettop(L), "back", NULL, desc->stencil);
}

static void read_alpha_test(lua_State *L, int value, rg_draw_desc *desc)
{
    rg_lua_check_keys(L, value, "alpha_test", (const char *const[]){"compare", "reference", NULL}, NULL);
    desc->alpha_test =
        (rg_compare)rg_lua_enum_field(L, value, "compare", rg_compare_names, RG_COMPARE_GREATER);
    float reference = rg_lua_field(L, value, "reference") ? rg_lua_fraction(L, -1, "reference") : 0;
    desc->alpha_reference = (uint8_t)rg_pack_color((const float[4]){reference});
}

/* The bits to keep, given the letters of the channels to write. */
static uint32_t read_color_mask(lua_State *L, int value)
{
    static const char channels[] = "rgba";
    uint32_t keep = UINT32_MAX;
    for (const char *letter = rg_lua_string(L, value, "color_mask", NULL); *letter; letter++) {
        const char *channel = strchr(channels, tolower((unsigned char)*letter));
        if (!channel)
            rg_lua_fail_type(L, value, "color_mask", "some of the letters 'rgba'");
        keep &= ~(UINT32_C(0xff) << 8 * (channel - channels));
    }
    return keep;
}

/* Pushes a new table with the entries of `under` (0 for none) and then those of `over`. */
static int push_merged(lua_State *L, int under, int over)
{
    lua_newtable(L);
    int merged = lua_gettop(L), tables[] = {under, over};
    for (int i = under ? 0 : 1; i < 2; i++) {
        for (lua_pushnil(L); lua_next(L, tables[i]);) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, merged);
        }
    }
    return merged;
}

void rg_lua_set_transform(lua_State *L, rg_lua_draw *draw, const rg_matrix *transform)
{
    rg_lua_matrix_floats(L, transform, "transform", draw->desc.transform);
    draw->desc.has_transform = true;
    draw->transform = *transform;
}

static void read_switches(lua_State *L, int table, rg_draw_desc *desc)
{
    static const char *const shadings[] = {"smooth", "flat", NULL};
    static const char *const interpolations[] = {"perspective", "affine", NULL};
    desc->depth_test =
        (rg_compare)rg_lua_enum_field(L, table, "depth", rg_compare_names, (int)desc->depth_test);
    desc->keep_depth = !rg_lua_boolean_field(L, table, "depth_write", !desc->keep_depth);
    desc->cull = (rg_cull)rg_lua_enum_field(L, table, "cull", rg_cull_names, (int)desc->cull);
    desc->flat_color = rg_lua_enum_field(L, table, "shading", shadings, desc->flat_color);
    desc->affine = rg_lua_enum_field(L, table, "interpolation", interpolations, desc->affine);
}

static void read_geometry(lua_State *L, int table, rg_draw_desc *desc)
{
    if (rg_lua_field(L, table, "point_size")) {
        desc->point_size = rg_lua_float(L, -1, "point_size");
        if (!(desc->point_size > 0))
            rg_lua_fail_type(L, -1, "point_size", "a number above 0");
    }
    if (rg_lua_field(L, table, "instances")) {
        desc->instances = (uint32_t)rg_lua_integer(L, -1, "instances", 0, RG_MAX_INSTANCES);
        desc->has_instances = true;
    }
    if (rg_lua_field(L, table, "viewport")) {
        desc->viewport = rg_lua_rect(L, -1, "viewport");
        desc->has_viewport = true;
    }
    if (rg_lua_field(L, table, "depth_bias")) {
        int bias = lua_gettop(L);
        rg_lua_check_keys(L, bias, "depth_bias", (const char *const[]){"constant", "slope", NULL}, NULL);
        desc->depth_bias.constant = rg_lua_float_field(L, bias, "constant", 0);
        desc->depth_bias.slope = rg_lua_float_field(L, bias, "slope", 0);
    }
}

/* Lays every key but `material`, `texture` and `instance_attributes` over `draw`. */
static void read_state(lua_State *L, int table, rg_lua_draw *draw)
{
    rg_draw_desc *desc = &draw->desc;
    read_switches(L, table, desc);
    read_geometry(L, table, desc);
    if (rg_lua_field(L, table, "transform")) {
        rg_matrix transform = rg_lua_matrix(L, -1, "transform");
        rg_lua_set_transform(L, draw, &transform);
    }
    if (rg_lua_field(L, table, "color")) {
        rg_lua_color(L, -1, "color", desc->color);
        desc->has_color = true;
    }
    if (rg_lua_field(L, table, "sampler")) {
        draw->sampler = rg_lua_sampler(L, -1, "sampler");
        draw->has_sampler = true;
    }
    if (rg_lua_field(L, table, "blend"))
        desc->blend = read_blend(L, lua_gettop(L));
    if (rg_lua_field(L, table, "scissor")) {
        desc->scissor = rg_lua_rect(L, -1, "scissor");
        desc->has_scissor = true;
    }
    if (rg_lua_field(L, table, "alpha_test"))
        read_alpha_test(L, lua_gettop(L), desc);
    if (rg_lua_field(L, table, "stencil"))
        read_stencil(L, lua_gettop(L), desc);
    if (rg_lua_field(L, table, "color_mask"))
        desc->keep_color = read_color_mask(L, lua_gettop(L));
    if (rg_lua_field(L, table, "shader"))
        draw->shader = lua_gettop(L);
    if (rg_lua_field(L, table, "uniforms")) {
        if (!lua_istable(L, -1))
            rg_lua_fail_type(L, -1, "uniforms", "a table");
        draw->uniforms = draw->uniforms ? push_merged(L, draw->uniforms, lua_gettop(L)) : lua_gettop(L);
    }
}

/* Pushes the keys that a table's material holds and returns their index, or 0 if it has none. */
static int push_material_keys(lua_State *L, int table)
{
    if (!rg_lua_field(L, table, "material"))
        return 0;
    rg_lua_object(L, -1, "material", MATERIAL);
    lua_getiuservalue(L, -1, 1);
    return lua_gettop(L);
}

void rg_lua_read_draw(lua_State *L, int table, rg_lua_draw *draw)
{
    table = lua_absindex(L, table);
    if (!draw->desc.has_transform)
        draw->transform = rg_matrix_identity();
    int material = push_material_keys(L, table);
    if (material)
        read_state(L, material, draw);
    read_state(L, table, draw);

    if (rg_lua_field(L, table, "instance_attributes") ||
        (material && rg_lua_field(L, material, "instance_attributes")))
        rg_lua_read_instance_attributes(L, &draw->desc);
    if (rg_lua_field(L, table, "texture") || (material && rg_lua_field(L, material, "texture"))) {
        draw->textures[0] = rg_lua_texture_binding(L, -1, "texture", draw->sampler);
        draw->desc.texture_count = 1;
    } else if (draw->has_sampler) {
        draw->textures[0].sampler = draw->sampler;
    }
    draw->desc.textures = draw->textures;
}

void rg_lua_record_draw_on(lua_State *L, rg_target target, const rg_lua_draw *draw)
{
    int top = lua_gettop(L);
    rg_lua_draw bound = *draw;
    bound.target = target;
    bound.desc.textures = bound.textures;
    if (bound.shader)
        rg_lua_bind_shader(L, &bound);
    else if (bound.uniforms && rg_lua_push_sorted_keys(L, bound.uniforms) > 0)
        rg_lua_fail(L, "uniforms need a shader");
    rg_error error;
    if (!rg_frame_draw(rg_lua_frame(L), target, rg_lua_origin(L), &bound.desc, &error))
        rg_lua_raise(L, &error);
    lua_settop(L, top);
}

void rg_lua_record_draw(lua_State *L, const rg_lua_draw *draw)
{
    rg_lua_record_draw_on(L, rg_lua_begin_commands(L, NULL), draw);
}

static int gfx_draw(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"mesh", NULL}, rg_lua_draw_keys);
    rg_lua_draw draw = {.desc.mesh = rg_lua_mesh(L, rg_lua_required_field(L, 1, "mesh"), "mesh")};
    rg_lua_read_draw(L, 1, &draw);
    rg_lua_record_draw(L, &draw);
    return 0;
}

/* Replaces the table on top of the stack, and every table within it, by a copy. */
static void copy_deeply(lua_State *L, int depth)
{
    enum { MAX_DEPTH = 32 };
    if (depth > MAX_DEPTH)
        rg_lua_fail(L, "tables are nested deeper than the limit of %d", MAX_DEPTH);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int copy = push_merged(L, 0, lua_gettop(L));
    for (lua_pushnil(L); lua_next(L, copy);) {
        if (lua_istable(L, -1))
            copy_deeply(L, depth + 1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, copy);
    }
    lua_remove(L, -2);
}

/* A material holds a private copy of its keys, with those of the material it builds on merged in. */
static int gfx_material(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", rg_lua_draw_keys, NULL);
    int base = push_material_keys(L, 1);
    rg_lua_draw checked = {0};
    if (base)
        read_state(L, base, &checked);
    read_state(L, 1, &checked);

    rg_lua_new_object(L, MATERIAL, 0);
    int keys = push_merged(L, base, 1);
    if (checked.uniforms) {
        lua_pushvalue(L, checked.uniforms);
        lua_setfield(L, keys, "uniforms");
    }
    copy_deeply(L, 0);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

void rg_lua_open_draws(lua_State *L)
{
    rg_lua_add_type(L, MATERIAL, NULL);
    rg_lua_add_functions(L, "gfx",
                         (const luaL_Reg[]){{"draw", gfx_draw}, {"material", gfx_material}, {NULL, NULL}});
}
