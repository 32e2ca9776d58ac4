/* gfx.model and gfx.draw_model. */
#include "model/model.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_draw.h"
#include "scene/bindings/gfx_target.h"
#include "scene/bindings/gfx_texture.h"
#include "scene/bindings/mat.h"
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

static int gfx_model(lua_State *L)
{
    const char *path = rg_lua_push_path(L, 1, "the path");
    rg_lua_push_cache(L, "models");
    int cache = lua_gettop(L);
    const char *key = rg_lua_push_real_path(L, path);
    if (lua_getfield(L, cache, key) != LUA_TNIL)
        return 1;

    rg_error error;
    rg_model_files files = {rg_path_rule_resolve, rg_path_rule_read, rg_lua_path_rule(L)};
    rg_model *model = rg_model_load(path, &files, rg_lua_frame(L), &error);
    if (!model)
        rg_lua_raise(L, &error);
    rg_lua_defer(L, destroy_model, model);
    if (model->ignores_pose)
        rg_lua_warn(L, "%s: skins and morph weights are not applied; apply them before exporting", path);
    *(rg_model **)rg_lua_new_object(L, "model", sizeof(rg_model *)) = model;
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

static void push_point(lua_State *L, const double point[3])
{
    lua_createtable(L, 3, 0);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(L, point[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static int model_bounds(lua_State *L)
{
    const rg_model *model = read_model(L, 1);
    push_point(L, model->low);
    push_point(L, model->high);
    return 2;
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
        rg_lua_fail(L, "a model needs a camera or a transform");
    return camera ? camera_transform(L, model, camera) : draw.transform;
}

/* The shader reads the material's colour from the mesh, and always finds a texture. */
static void prepare_for_shader(lua_State *L, rg_model_part *part, rg_lua_draw *draw)
{
    rg_error error;
    draw->desc.mesh = rg_model_shader_mesh(part, rg_lua_frame(L), &error);
    if (!draw->desc.mesh.id)
        rg_lua_raise(L, &error);
    if (!draw->desc.texture_count) {
        draw->textures[0].texture = rg_lua_white_texture(L);
        draw->desc.texture_count = 1;
    }
    if (part->material.alpha_mode == RG_ALPHA_MASK && draw->desc.alpha_test == RG_COMPARE_OFF) {
        float least = ceilf(part->material.alpha_cutoff * 255);
        draw->desc.alpha_test = least > 255 ? RG_COMPARE_NEVER : RG_COMPARE_GREATER_EQUAL;
        draw->desc.alpha_reference = least > 0 && least <= 255 ? (uint8_t)least : 0;
    }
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
static void draw_part(lua_State *L, int table, rg_model_part *part, const rg_matrix *transform)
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
    if (draw.shader)
        prepare_for_shader(L, part, &draw);
    else
        prepare_unlit(L, part, &draw, &cutoff);
    rg_lua_record_draw(L, &draw);
    lua_settop(L, top);
}

static int gfx_draw_model(lua_State *L)
{
    static const char *const keys[] = {"model", "camera", NULL};
    rg_lua_check_keys(L, 1, "the argument", keys, rg_lua_draw_keys);
    rg_lua_begin_commands(L, NULL);
    rg_model *model = read_model(L, rg_lua_required_field(L, 1, "model"));
    rg_matrix transform = read_transform(L, 1, model);
    rg_model_turn *turns = rg_lua_scratch(L, model->parts.count, sizeof *turns);
    rg_model_order(model, &transform, turns);
    for (uint32_t i = 0; i < model->parts.count; i++)
        draw_part(L, 1, &model->parts.items[turns[i].part], &transform);
    return 0;
}

void rg_lua_open_model(lua_State *L)
{
    static const luaL_Reg methods[] = {{"camera", model_camera}, {"bounds", model_bounds}, {0}};
    static const luaL_Reg functions[] = {{"model", gfx_model}, {"draw_model", gfx_draw_model}, {0}};
    rg_lua_add_type(L, "model", methods);
    rg_lua_add_functions(L, "gfx", functions);
}
