#include "scene/bindings/gfx_target.h"

#include "raster/names.h"
#include "raster/texture_shape.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_texture.h"

#include <string.h>
#include <strings.h>

static const char TARGET[] = "target";

enum { DEPTH = RG_MAX_COLORS }; /* after the numbers of the colours */

typedef struct {
    rg_target target;
    rg_texture snapshots[DEPTH + 1]; /* the last ones taken */
    uint32_t commands_seen;          /* none of these changed the target after those snapshots */
} target_object;

/* Targets and snapshots take their memory only in a replay, but the limit is there to bound that too. */
static int gfx_target(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"size", "format", "colors", NULL}, NULL);
    const char *formats[RG_FORMAT_DEPTH + 1] = {0};
    memcpy(formats, rg_format_names, RG_FORMAT_DEPTH * sizeof *formats);
    rg_size size = rg_lua_size_field(L, 1);
    rg_target_desc desc = {.width = size.width, .height = size.height};
    desc.format = (rg_pixel_format)rg_lua_enum_field(L, 1, "format", formats, RG_FORMAT_RGBA8);
    desc.colors = (uint32_t)rg_lua_integer_field(L, 1, "colors", 1, RG_MAX_COLORS, 1);
    rg_error error;
    rg_target target = rg_frame_add_target_as(rg_lua_frame(L), &desc, &error);
    if (!target.id)
        rg_lua_raise(L, &error);
    rg_sandbox_charge(L, rg_color_bytes(&desc) + (size_t)size.width * size.height * sizeof(float));
    ((target_object *)rg_lua_new_object(L, TARGET, sizeof(target_object)))->target = target;
    return 1;
}

static int gfx_draw_to(lua_State *L)
{
    const target_object *object = rg_lua_object(L, 1, "the first argument", TARGET);
    if (!lua_isfunction(L, 2))
        rg_lua_fail_type(L, 2, "the second argument", "a function");
    rg_target outer = rg_lua_begin_commands(L, NULL);
    rg_lua_set_target(L, object->target);
    bool succeeded = rg_sandbox_try(L, lua_gettop(L) - 2, 0);
    rg_lua_begin_commands(L, NULL);
    rg_lua_set_target(L, outer);
    return succeeded ? 0 : lua_error(L);
}

/* `part` is a colour's number, or DEPTH. */
static rg_texture take_snapshot(lua_State *L, rg_target target, uint32_t part)
{
    rg_frame *frame = rg_lua_frame(L);
    rg_snapshot_desc desc =
        part == DEPTH ? (rg_snapshot_desc){.source = RG_SNAPSHOT_DEPTH} : (rg_snapshot_desc){.number = part};
    rg_error error;
    rg_texture texture = rg_frame_snapshot_of(frame, target, rg_lua_origin(L), &desc, &error);
    if (!texture.id)
        rg_lua_raise(L, &error);
    rg_sandbox_charge(L, rg_texture_bytes(&frame->textures[texture.id - 1]));
    return texture;
}

/* What the target holds now. */
static rg_texture target_texture(lua_State *L, target_object *object, uint32_t part)
{
    rg_lua_begin_commands(L, NULL);
    const rg_frame *frame = rg_lua_frame(L);
    bool changed = !object->commands_seen;
    for (uint32_t i = object->commands_seen; i < frame->command_count && !changed; i++)
        changed = frame->commands[i].target.id == object->target.id;
    if (changed)
        memset(object->snapshots, 0, sizeof object->snapshots);
    if (!object->snapshots[part].id)
        object->snapshots[part] = take_snapshot(L, object->target, part);
    object->commands_seen = frame->command_count;
    return object->snapshots[part];
}

static rg_texture read_texture_or_target(lua_State *L, int index, const char *what)
{
    target_object *object = rg_lua_test_object(L, index, TARGET);
    return object ? target_texture(L, object, 0) : rg_lua_texture(L, index, what);
}

rg_texture_binding rg_lua_texture_binding(lua_State *L, int index, const char *what, rg_sampler sampler)
{
    static const char *const keys[] = {"texture", "sampler", NULL};
    if (!lua_istable(L, index))
        return (rg_texture_binding){read_texture_or_target(L, index, what), sampler};
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    rg_lua_check_keys(L, index, what, keys, NULL);
    rg_texture texture = read_texture_or_target(L, rg_lua_required_field(L, index, "texture"), what);
    if (rg_lua_field(L, index, "sampler"))
        sampler = rg_lua_sampler(L, -1, "sampler");
    lua_settop(L, top);
    return (rg_texture_binding){texture, sampler};
}

static uint32_t read_part(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index))
        return 0;
    if (lua_type(L, index) == LUA_TNUMBER)
        return (uint32_t)rg_lua_integer(L, index, "the colour's number", 0, RG_MAX_COLORS - 1);
    if (lua_type(L, index) != LUA_TSTRING || strcasecmp(lua_tostring(L, index), "depth") != 0)
        rg_lua_fail_type(L, index, "the second argument", "a colour's number or \"depth\"");
    return DEPTH;
}

/* A lone nil is more likely a misspelt variable than a wish for the current target. */
static int gfx_snapshot(lua_State *L)
{
    bool is_current = lua_isnone(L, 1) || (lua_isnil(L, 1) && !lua_isnoneornil(L, 2));
    uint32_t part = read_part(L, 2);
    rg_target current = rg_lua_begin_commands(L, NULL);
    rg_lua_push_texture(L, is_current ? take_snapshot(L, current, part)
                                      : target_texture(L, rg_lua_object(L, 1, "the argument", TARGET), part));
    return 1;
}

static int gfx_clear(lua_State *L)
{
    rg_target target = rg_lua_begin_commands(L, NULL);
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"color", "depth", "stencil", NULL}, NULL);
    rg_clear_desc desc = {.has_float_color = rg_lua_field(L, 1, "color")};
    if (desc.has_float_color)
        rg_lua_color(L, -1, "color", desc.float_color);
    desc.has_stencil = rg_lua_field(L, 1, "stencil");
    if (desc.has_stencil)
        desc.stencil = (uint8_t)rg_lua_integer(L, -1, "stencil", 0, 255);
    desc.has_depth = rg_lua_field(L, 1, "depth");
    if (desc.has_depth)
        desc.depth = rg_depth_bits(rg_lua_fraction(L, -1, "depth"));
    rg_error error;
    if (!rg_frame_clear(rg_lua_frame(L), target, rg_lua_origin(L), &desc, &error))
        rg_lua_raise(L, &error);
    return 0;
}

static int gfx_size(lua_State *L)
{
    rg_lua_require_drawing(L);
    rg_size size = rg_lua_frame(L)->targets[rg_lua_target(L).id];
    lua_pushinteger(L, size.width);
    lua_pushinteger(L, size.height);
    return 2;
}

double rg_lua_aspect(lua_State *L)
{
    rg_lua_require_drawing(L);
    const rg_frame *frame = rg_lua_frame(L);
    return ((double)frame->targets[0].width * frame->pixel_aspect.width) /
           ((double)frame->targets[0].height * frame->pixel_aspect.height);
}

static int gfx_aspect(lua_State *L)
{
    lua_pushnumber(L, rg_lua_aspect(L));
    return 1;
}

static int index_target(lua_State *L)
{
    const target_object *object = rg_lua_object(L, 1, TARGET, TARGET);
    return rg_lua_index_size(L, rg_lua_frame(L)->targets[object->target.id]);
}

void rg_lua_open_targets(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"target", gfx_target}, {"draw_to", gfx_draw_to}, {"snapshot", gfx_snapshot},
        {"clear", gfx_clear},   {"size", gfx_size},       {"aspect", gfx_aspect},
        {NULL, NULL},
    };
    rg_lua_add_type(L, TARGET, (const luaL_Reg[]){{"__index", index_target}, {NULL, NULL}});
    rg_lua_add_functions(L, "gfx", functions);
}
