#include "scene/bindings/gfx_target.h"

#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_texture.h"

static const char TARGET[] = "target";

typedef struct {
    rg_target target;
    rg_texture snapshot;    /* the last one taken */
    uint32_t commands_seen; /* none of these changed the target after that snapshot */
} target_object;

/* Targets and snapshots take their memory only in a replay, but the limit is there to bound that too. */
static void charge_pixels(lua_State *L, rg_target target, size_t bytes_each)
{
    rg_size size = rg_lua_frame(L)->targets[target.id];
    rg_sandbox_charge(L, (size_t)size.width * size.height * bytes_each);
}

static int gfx_target(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"size", NULL}, NULL);
    rg_size size = rg_lua_size_field(L, 1);
    rg_error error;
    rg_target target = rg_frame_add_target(rg_lua_frame(L), size.width, size.height, &error);
    if (!target.id)
        rg_lua_raise(L, &error);
    charge_pixels(L, target, 8);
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

static rg_texture take_snapshot(lua_State *L, rg_target target)
{
    rg_error error;
    rg_texture texture = rg_frame_snapshot(rg_lua_frame(L), target, rg_lua_origin(L), &error);
    if (!texture.id)
        rg_lua_raise(L, &error);
    charge_pixels(L, target, 4);
    return texture;
}

/* What the value holds now, if it is a target; otherwise id 0. */
static rg_texture target_texture(lua_State *L, int index)
{
    target_object *object = rg_lua_test_object(L, index, TARGET);
    if (!object)
        return (rg_texture){0};
    rg_lua_begin_commands(L, NULL);
    const rg_frame *frame = rg_lua_frame(L);
    for (uint32_t i = object->commands_seen; i < frame->command_count && object->snapshot.id; i++)
        if (frame->commands[i].target.id == object->target.id)
            object->snapshot.id = 0;
    if (!object->snapshot.id)
        object->snapshot = take_snapshot(L, object->target);
    object->commands_seen = frame->command_count;
    return object->snapshot;
}

static rg_texture read_texture_or_target(lua_State *L, int index, const char *what)
{
    rg_texture snapshot = target_texture(L, index);
    return snapshot.id ? snapshot : rg_lua_texture(L, index, what);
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

static int gfx_snapshot(lua_State *L)
{
    rg_target current = rg_lua_begin_commands(L, NULL);
    if (lua_isnone(L, 1)) {
        rg_lua_push_texture(L, take_snapshot(L, current));
    } else {
        rg_lua_object(L, 1, "the argument", TARGET);
        rg_lua_push_texture(L, target_texture(L, 1));
    }
    return 1;
}

static int gfx_clear(lua_State *L)
{
    rg_target target = rg_lua_begin_commands(L, NULL);
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"color", "depth", NULL}, NULL);
    rg_clear_desc desc = {.has_color = rg_lua_field(L, 1, "color")};
    if (desc.has_color) {
        float color[4];
        rg_lua_color(L, -1, "color", color);
        desc.color = rg_pack_color(color);
    }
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
