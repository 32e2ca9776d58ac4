/* gfx.model and gfx.draw_model. */
#include "model/model.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_draw.h"
#include "scene/bindings/gfx_target.h"
#include "scene/bindings/gfx_texture.h"
#include "scene/bindings/mat.h"
#include "scene/bindings/shader.h"
#include "scene/sandbox/path_rule.h"

#include <math.h>
#include <string.h>

/* What all models of a scene share, each added to the frame when it is first needed. */
typedef struct {
    rg_program mask_programs[2]; /* without a texture, and with one */
} shared_objects;

static const rg_front_end front_end = {.state_size = sizeof(shared_objects)};

static void destroy_model(void *model)
{
    rg_model_destroy(model);
}

/* Where the model is itself the scene, messages begin with its path anyway. */
static const char *without_scene(lua_State *L, const char *text)
{
    const char *scene = rg_lua_path_rule(L)->scene;
    size_t length = strlen(scene);
    return strncmp(text, scene, length) == 0 && strncmp(text + length, ": ", 2) == 0 ? text + length + 2
                                                                                     : text;
}

static int push_model(lua_State *L, rg_model *model, rg_error *error)
{
    if (!model) {
        rg_fail(error, error->code, "%s", without_scene(L, error->message));
        rg_lua_raise(L, error);
    }
    rg_lua_defer(L, destroy_model, model);
    *(rg_model **)rg_lua_new_object(L, "model", sizeof(rg_model *)) = model;
    return 1;
}

/* Warnings are kept until the model's code has returned, since giving one may raise an error. */
static void give_warnings(lua_State *L, rg_model *model)
{
    for (const char *text; (text = rg_model_next_warning(model));)
        rg_lua_warn(L, "%s", without_scene(L, text));
}

static rg_model_options read_options(lua_State *L, int table)
{
    rg_model_options options = {.files = {rg_path_rule_resolve, rg_path_rule_read, rg_lua_path_rule(L)}};
    /* A number is what string.gsub returns after the path. */
    if (lua_isnoneornil(L, table) || lua_type(L, table) == LUA_TNUMBER)
        return options;
    rg_lua_check_keys(L, table, "the options", (const char *const[]){"points_and_lines", "recenter", NULL},
                      NULL);
    options.recenter = rg_lua_boolean_field(L, table, "recenter", false);
    if (rg_lua_field(L, table, "points_and_lines"))
        options.lines = rg_lua_boolean(L, -1, "points_and_lines") ? RG_LINES_DRAWN : RG_LINES_LEFT_OUT;
    return options;
}

static int gfx_model(lua_State *L)
{
    lua_settop(L, 2);
    const char *path = rg_lua_push_path(L, 1, "the path");
    rg_model_options options = read_options(L, 2);
    rg_lua_push_cache(L, "models");
    int cache = lua_gettop(L);
    const char *key = lua_pushfstring(L, "%d %d %s", (int)options.lines, (int)options.recenter,
                                      rg_lua_push_real_path(L, path));
    if (lua_getfield(L, cache, key) != LUA_TNIL)
        return 1;

    rg_error error;
    rg_model *model = rg_model_load(path, &options, rg_lua_frame(L), &error);
    push_model(L, model, &error);
    give_warnings(L, model);
    lua_pushvalue(L, -1);
    lua_setfield(L, cache, key);
    return 1;
}

static rg_model *read_model(lua_State *L, int index)
{
    return *(rg_model **)rg_lua_object(L, index, "model", "model");
}

static _Noreturn void fail_unknown_camera(lua_State *L, const rg_model *model, const char *name)
{
    if (!model->cameras.count)
        rg_lua_fail(L, "the model has no cameras (Blender exports them only if Include > Cameras is ticked)");
    const char **names = rg_lua_scratch(L, model->cameras.count + 1, sizeof *names);
    for (uint32_t i = 0; i < model->cameras.count; i++)
        names[i] = model->cameras.items[i].node_name[0] ? model->cameras.items[i].node_name
                                                        : model->cameras.items[i].name;
    names[model->cameras.count] = NULL;
    rg_lua_fail_unknown(L, "camera", name, names);
}

static rg_matrix camera_transform(lua_State *L, const rg_model *model, const char *name)
{
    const rg_model_camera *camera = rg_model_find_camera(model, name);
    if (!camera)
        fail_unknown_camera(L, model, name);
    bool needs_aspect = !camera->orthographic && camera->aspect == 0;
    if (needs_aspect && !rg_lua_is_drawing(L))
        rg_lua_fail(L, "camera '%s' takes its aspect from the picture, so ask for it inside draw", name);
    return rg_model_camera_transform(camera, needs_aspect ? rg_lua_aspect(L) : 1);
}

static int model_camera(lua_State *L)
{
    rg_matrix transform =
        camera_transform(L, read_model(L, 1), rg_lua_string(L, 2, "the camera's name", NULL));
    rg_lua_push_matrix(L, &transform);
    return 1;
}

static void push_numbers(lua_State *L, const double *values, int count)
{
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static int model_bounds(lua_State *L)
{
    const rg_model *model = read_model(L, 1);
    push_numbers(L, model->low, 3);
    push_numbers(L, model->high, 3);
    return 2;
}

static int model_fit(lua_State *L)
{
    const rg_model *model = read_model(L, 1);
    bool has_aspect = !lua_isnoneornil(L, 2);
    if (!has_aspect && !rg_lua_is_drawing(L))
        rg_lua_fail(L, "it takes its aspect from the picture, so ask for it inside draw, or give the aspect");
    double aspect = has_aspect ? rg_lua_number(L, 2, "the aspect") : rg_lua_aspect(L);
    if (!(aspect > 0))
        rg_lua_fail_type(L, 2, "the aspect", "a number above 0");
    rg_matrix transform;
    rg_error error;
    if (!rg_model_fit(model, rg_lua_frame(L), aspect, &transform, &error))
        rg_lua_raise(L, &error);
    rg_lua_push_matrix(L, &transform);
    return 1;
}

static int model_animations(lua_State *L)
{
    const rg_model *model = read_model(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < rg_model_animation_count(model); i++) {
        double end;
        rg_error error;
        if (!rg_model_animation_end(model, i, &end, &error))
            rg_lua_raise(L, &error);
        lua_newtable(L);
        lua_pushstring(L, rg_model_animation_name(model, i));
        lua_setfield(L, -2, "name");
        lua_pushnumber(L, end);
        lua_setfield(L, -2, "duration");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static uint32_t read_animation(lua_State *L, int value, const rg_model *model)
{
    uint32_t count = rg_model_animation_count(model);
    if (!count)
        rg_lua_fail(L, "the model has no animations");
    if (lua_type(L, value) != LUA_TSTRING)
        return (uint32_t)rg_lua_integer(L, value, "animation", 1, count) - 1;
    const char *name = rg_lua_string(L, value, "animation", NULL);
    const char **names = rg_lua_scratch(L, count + 1, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = rg_model_animation_name(model, i);
        if (strcmp(names[i], name) == 0)
            return i;
    }
    names[count] = NULL;
    rg_lua_fail_unknown(L, "animation", name, names);
}

static int model_pose(lua_State *L)
{
    const rg_model *model = read_model(L, 1);
    rg_lua_check_keys(L, 2, "the argument", (const char *const[]){"animation", "time", NULL}, NULL);
    double time = rg_lua_field(L, 2, "time") ? rg_lua_number(L, -1, "time") : 0;
    uint32_t animation =
        rg_lua_field(L, 2, "animation") ? read_animation(L, lua_gettop(L), model) : RG_USUAL_ANIMATIONS;
    if (!rg_model_animation_count(model)) {
        lua_pushvalue(L, 1);
        return 1;
    }
    rg_error error;
    return push_model(L, rg_model_pose(model, animation, time, rg_lua_frame(L), &error), &error);
}

static rg_matrix read_transform(lua_State *L, int table, const rg_model *model)
{
    int top = lua_gettop(L);
    rg_lua_draw draw = {0};
    rg_lua_read_draw(L, table, &draw);
    lua_settop(L, top);
    const char *camera = rg_lua_string_field(L, table, "camera");
    if (camera && draw.desc.has_transform)
        rg_lua_fail(L, "give camera or transform, not both; model:camera(name) * matrix combines them");
    if (!camera && !draw.desc.has_transform)
        rg_lua_fail(L, "a model needs a camera or a transform, such as model:fit()");
    return camera ? camera_transform(L, model, camera) : draw.transform;
}

/* The shader reads the material's colour from the mesh, and always finds a texture. */
static void prepare_for_shader(lua_State *L, rg_model_part *part, bool lighting, rg_lua_draw *draw)
{
    rg_error error;
    draw->desc.mesh = rg_model_shader_mesh(part, lighting, rg_lua_frame(L), &error);
    if (!draw->desc.mesh.id)
        rg_lua_raise(L, &error);
    if (!draw->desc.texture_count) {
        draw->textures[0].texture = rg_lua_white_texture(L);
        draw->desc.texture_count = 1;
    }
    if (!lighting && part->material.alpha_mode == RG_ALPHA_MASK && draw->desc.alpha_test == RG_COMPARE_OFF) {
        float least = ceilf(part->material.alpha_cutoff * 255);
        draw->desc.alpha_test = least > 255 ? RG_COMPARE_NEVER : RG_COMPARE_GREATER_EQUAL;
        draw->desc.alpha_reference = least > 0 && least <= 255 ? (uint8_t)least : 0;
    }
}

static void set_numbers(lua_State *L, const char *key, const double *values, int count)
{
    push_numbers(L, values, count);
    lua_setfield(L, -2, key);
}

static void set_boolean(lua_State *L, const char *key, bool value)
{
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static void prepare_lit(lua_State *L, rg_model_part *part, int shader, rg_lua_draw *draw)
{
    if (draw->shader || draw->uniforms)
        rg_lua_fail(L, "give lit, or a shader and its uniforms, but not both");
    const rg_model_material *material = &part->material;
    const rg_mesh_desc *mesh = &rg_lua_frame(L)->meshes[part->mesh.id - 1];
    bool has_surface = mesh->topology == RG_TOPOLOGY_TRIANGLES || rg_mesh_attribute(mesh, "normal");
    double to_view[9], tint[4];
    rg_model_view_axes(&draw->transform, to_view);
    for (int i = 0; i < 4; i++)
        tint[i] = draw->desc.has_color ? draw->desc.color[i] : 1;
    lua_newtable(L);
    set_numbers(L, "to_view", to_view, 9);
    set_numbers(L, "tint", tint, 4);
    set_numbers(L, "emission",
                (double[]){material->emission[0], material->emission[1], material->emission[2]}, 3);
    set_boolean(L, "linear_color", material->linear);
    set_boolean(L, "blended",
                material->alpha_mode == RG_ALPHA_BLEND || draw->desc.blend.mode != RG_BLEND_NONE);
    set_boolean(L, "shaded", has_surface && !material->unlit);
    lua_pushnumber(L, material->alpha_mode == RG_ALPHA_MASK ? material->alpha_cutoff : 0);
    lua_setfield(L, -2, "cutoff");
    draw->uniforms = lua_gettop(L);
    draw->shader = shader;
    prepare_for_shader(L, part, true, draw);
}

static void prepare_unlit(lua_State *L, const rg_model_part *part, rg_lua_draw *draw, uint32_t *cutoff)
{
    draw->desc.mesh = part->mesh;
    for (int i = 0; i < 4; i++)
        draw->desc.color[i] = (draw->desc.has_color ? draw->desc.color[i] : 1) * part->material.color[i];
    draw->desc.has_color = true;
    if (part->material.alpha_mode != RG_ALPHA_MASK)
        return;

    rg_error error;
    bool textured = draw->desc.texture_count > 0;
    rg_program *program = &((shared_objects *)rg_lua_front_end(L, &front_end))->mask_programs[textured];
    if (!program->id)
        *program = rg_model_add_mask_program(rg_lua_frame(L), textured, &error);
    if (!program->id)
        rg_lua_raise(L, &error);
    memcpy(cutoff, &part->material.alpha_cutoff, sizeof *cutoff);
    draw->desc.fragment_program = *program;
    draw->desc.uniforms = cutoff;
    draw->desc.uniform_count = 1;
}

/* The material gives the defaults, and the scene's keys go over them. */
static void draw_part(lua_State *L, int table, rg_model_part *part, const rg_matrix *transform,
                      int lit_shader)
{
    int top = lua_gettop(L);
    const rg_model_material *material = &part->material;
    bool blended = material->alpha_mode == RG_ALPHA_BLEND;
    rg_lua_draw draw = {
        .desc.cull = material->double_sided ? RG_CULL_NONE : RG_CULL_BACK,
        .desc.depth_test = RG_COMPARE_LESS,
        .desc.keep_depth = blended,
        .desc.blend.mode = blended ? RG_BLEND_ALPHA : RG_BLEND_NONE,
        .desc.texture_count = material->texture.texture.id != 0,
        .textures = {material->texture},
    };
    rg_lua_read_draw(L, table, &draw);
    rg_lua_set_transform(L, &draw, transform);

    uint32_t cutoff = 0;
    if (lit_shader)
        prepare_lit(L, part, lit_shader, &draw);
    else if (draw.shader)
        prepare_for_shader(L, part, false, &draw);
    else
        prepare_unlit(L, part, &draw, &cutoff);
    rg_lua_record_draw(L, &draw);
    lua_settop(L, top);
}

static int gfx_draw_model(lua_State *L)
{
    static const char *const keys[] = {"model", "camera", "lit", NULL};
    rg_lua_check_keys(L, 1, "the argument", keys, rg_lua_draw_keys);
    rg_lua_begin_commands(L, NULL);
    rg_model *model = read_model(L, rg_lua_required_field(L, 1, "model"));
    rg_matrix transform = read_transform(L, 1, model);
    int lit_shader = 0;
    if (rg_lua_boolean_field(L, 1, "lit", false)) {
        rg_glsl stages[RG_STAGE_COUNT];
        rg_model_lit_shader(stages);
        luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
        rg_lua_push_shader(L, stages);
        lit_shader = lua_gettop(L);
        rg_model_warn_of_lighting(model);
    }
    give_warnings(L, model);
    rg_model_turn *turns = rg_lua_scratch(L, model->parts.count, sizeof *turns);
    rg_model_order(model, &transform, turns);
    for (uint32_t i = 0; i < model->parts.count; i++)
        draw_part(L, 1, &model->parts.items[turns[i].part], &transform, lit_shader);
    return 0;
}

void rg_lua_open_model(lua_State *L)
{
    static const luaL_Reg methods[] = {{"camera", model_camera}, {"bounds", model_bounds},
                                       {"fit", model_fit},       {"animations", model_animations},
                                       {"pose", model_pose},     {0}};
    static const luaL_Reg functions[] = {{"model", gfx_model}, {"draw_model", gfx_draw_model}, {0}};
    rg_lua_add_type(L, "model", methods);
    rg_lua_add_functions(L, "gfx", functions);
}
