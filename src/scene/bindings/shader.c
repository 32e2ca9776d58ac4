#include "scene/bindings/shader.h"

#include "os/hash.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/shader_uniforms.h"
#include "scene/sandbox/path_rule.h"
#include "shader/fixed_state.h"
#include "shader/toy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SHADER[] = "shader";

typedef struct {
    const rg_shader *compiled; /* lives until the scene ends */
    rg_program programs[RG_STAGE_COUNT];
    rg_program float_program, raylib_program; /* added when a draw first needs them */
} shader_object;

static size_t longest_line(const char *text, const char **line)
{
    size_t longest = 0;
    *line = text;
    for (; *text; text += strspn(text, "\r\n")) {
        size_t length = strcspn(text, "\r\n");
        if (length > longest) {
            longest = length;
            *line = text;
        }
        text += length;
    }
    return longest;
}

static void push_host(lua_State *L, const char *path, uint32_t line, rg_glsl *glsl)
{
    glsl->name = lua_pushstring(L, path);
    glsl->host = (const char *)rg_lua_push_file(L, glsl->name, &glsl->host_size);
    glsl->host_line = line;
}

/* Code stands in the file that calls gfx.shader, or else in the scene, which handed it to a helper. */
static void find_host(lua_State *L, rg_glsl *glsl)
{
    const char *line = NULL;
    size_t length = longest_line(glsl->text, &line);
    rg_origin origin = rg_lua_origin(L);
    rg_glsl in_scene = *glsl;
    push_host(L, rg_lua_path_rule(L)->scene, 1, &in_scene);
    push_host(L, origin.file.id ? rg_frame_file_name(rg_lua_frame(L), origin.file) : in_scene.name,
              origin.line, glsl);
    if (!memmem(glsl->host, glsl->host_size, line, length) &&
        memmem(in_scene.host, in_scene.host_size, line, length))
        *glsl = in_scene;
}

rg_glsl rg_lua_read_glsl(lua_State *L, int table, const char *path_key, const char *code_key)
{
    rg_glsl glsl = {0};
    if (rg_lua_field(L, table, path_key))
        glsl.name = rg_lua_push_path(L, -1, path_key);
    if (rg_lua_field(L, table, code_key)) {
        glsl.text = rg_lua_string(L, -1, code_key, NULL);
        glsl.size = strlen(glsl.text);
    }
    if (glsl.name && glsl.text)
        rg_lua_fail(L, "give %s or %s, not both", path_key, code_key);
    return glsl;
}

void rg_lua_load_glsl(lua_State *L, rg_glsl *glsl)
{
    if (glsl->text && !glsl->name)
        find_host(L, glsl);
    else if (glsl->name && !glsl->text)
        glsl->text = (const char *)rg_lua_push_file(L, glsl->name, &glsl->size);
}

static void add_text(rg_hash *key, const char *text)
{
    rg_hash_add(key, text ? text : "", text ? strlen(text) + 1 : 0);
}

/* The path or the code is all that tells one shader of a scene from another. */
static rg_hash identify(const rg_glsl stages[RG_STAGE_COUNT])
{
    rg_hash key = {0};
    for (const rg_glsl *stage = stages; stage < stages + RG_STAGE_COUNT; stage++) {
        if (stage->toy)
            rg_hash_add(&key, stage->toy, sizeof *stage->toy);
        for (const rg_glsl *glsl = stage; glsl; glsl = glsl->common) {
            add_text(&key, glsl->name);
            add_text(&key, glsl->text);
        }
    }
    return key;
}

static void release(void *compiled)
{
    rg_shader_free(compiled);
    free(compiled);
}

static const rg_shader *compile(lua_State *L, rg_glsl stages[RG_STAGE_COUNT])
{
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++)
        rg_lua_load_glsl(L, &stages[stage]);
    rg_shader *compiled = calloc(1, sizeof *compiled);
    if (!compiled)
        rg_lua_fail_memory(L);
    rg_lua_defer(L, release, compiled);

    rg_shader_files files = {rg_path_rule_resolve, rg_path_rule_read, rg_lua_path_rule(L)};
    rg_shader_place place;
    rg_error error;
    if (rg_shader_compile(stages, &files, compiled, &place, &error))
        return compiled;
    if (place.file[0] && !rg_is_machine_fault(&error))
        rg_lua_fail_at(L, place.file, place.line, error.message);
    rg_lua_raise(L, &error);
}

void rg_lua_push_shader(lua_State *L, rg_glsl stages[RG_STAGE_COUNT])
{
    rg_hash key = identify(stages);
    rg_lua_push_cache(L, "shaders");
    int cache = lua_gettop(L);
    if (rg_lua_field(L, cache, key.hex))
        return;

    const rg_shader *compiled = compile(L, stages);
    shader_object *shader = rg_lua_new_object(L, SHADER, sizeof *shader);
    shader->compiled = compiled;
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        if (!stages[stage].name)
            continue;
        rg_error error;
        shader->programs[stage] = rg_frame_add_program(rg_lua_frame(L), &compiled->programs[stage], &error);
        if (!shader->programs[stage].id)
            rg_lua_raise(L, &error);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, cache, key.hex);
}

const rg_shader *rg_lua_compiled_shader(lua_State *L, int index)
{
    return ((const shader_object *)rg_lua_object(L, index, "shader", SHADER))->compiled;
}

static int gfx_shader(lua_State *L)
{
    static const char *const keys[] = {"vertex", "vertex_code", "fragment", "fragment_code", NULL};
    rg_lua_check_keys(L, 1, "the argument", keys, NULL);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    rg_glsl stages[RG_STAGE_COUNT];
    stages[RG_STAGE_VERTEX] = rg_lua_read_glsl(L, 1, "vertex", "vertex_code");
    stages[RG_STAGE_FRAGMENT] = rg_lua_read_glsl(L, 1, "fragment", "fragment_code");
    rg_lua_push_shader(L, stages);
    return 1;
}

void rg_lua_open_shader(lua_State *L)
{
    rg_lua_add_type(L, SHADER, NULL);
    rg_lua_add_functions(L, "gfx", (const luaL_Reg[]){{"shader", gfx_shader}, {NULL, NULL}});
}

static bool has_default(const char *attribute)
{
    return strcmp(attribute, "position") == 0 || strcmp(attribute, "uv") == 0 ||
           strcmp(attribute, "color") == 0 || strcmp(attribute, "normal") == 0;
}

static _Noreturn void fail_attribute(lua_State *L, const rg_draw_desc *draw, const char *name)
{
    const char *names[2 * RG_MAX_ATTRIBUTES + 1] = {0}, **next = names;
    const rg_mesh meshes[] = {draw->mesh, draw->instance_attributes};
    for (size_t i = 0; i < 2 && meshes[i].id; i++) {
        const rg_mesh_desc *mesh = &rg_lua_frame(L)->meshes[meshes[i].id - 1];
        for (uint32_t k = 0; k < mesh->attribute_count; k++)
            *next++ = mesh->attributes[k].name.text;
    }
    const char *owner = draw->instance_attributes.id ? "the mesh and the instances have" : "the mesh has";
    const char *column = strchr(name, '[');
    if (column)
        rg_lua_fail(L, "%s no matrices named '%.*s', which the shader reads", owner, (int)(column - name),
                    name);
    if (rg_draw_attribute(rg_lua_frame(L), draw, lua_pushfstring(L, "%s[0]", name)))
        rg_lua_fail(L, "the attribute '%s' holds matrices, but the shader does not read it as one", name);
    const char *nearest = rg_nearest_name(name, names);
    if (nearest)
        rg_lua_fail(L, "%s no attribute '%s', which the shader reads; did you mean '%s'?", owner, name,
                    nearest);
    rg_lua_fail(L, "%s no attribute '%s', which the shader reads", owner, name);
}

static rg_program add_once(lua_State *L, rg_program *kept, const rg_program_desc *desc)
{
    rg_error error;
    if (!kept->id)
        *kept = rg_frame_add_program(rg_lua_frame(L), desc, &error);
    if (!kept->id)
        rg_lua_raise(L, &error);
    return *kept;
}

static rg_program vertex_program(lua_State *L, shader_object *shader, const rg_draw_desc *draw)
{
    const rg_frame *frame = rg_lua_frame(L);
    rg_program_desc program = shader->compiled->programs[RG_STAGE_VERTEX];
    bool is_renamed = false;
    for (uint32_t i = 0; i < program.input_count; i++) {
        const char *name = rg_raylib_attribute(frame, draw, program.inputs[i].text);
        if (!has_default(name) && !rg_draw_attribute(frame, draw, name))
            fail_attribute(L, draw, name);
        is_renamed |= name != program.inputs[i].text;
    }
    if (!is_renamed)
        return shader->programs[RG_STAGE_VERTEX];
    rg_name inputs[RG_MAX_ATTRIBUTES] = {0};
    for (uint32_t i = 0; i < program.input_count; i++)
        snprintf(inputs[i].text, sizeof inputs[i].text, "%s",
                 rg_raylib_attribute(frame, draw, program.inputs[i].text));
    program.inputs = inputs;
    return add_once(L, &shader->raylib_program, &program);
}

static rg_program fragment_program(lua_State *L, shader_object *shader, rg_target drawn_to)
{
    rg_frame *frame = rg_lua_frame(L);
    const rg_target_desc *target = &frame->target_descs[drawn_to.id];
    rg_program_desc floats = shader->compiled->programs[RG_STAGE_FRAGMENT];
    floats.instruction_count = shader->compiled->length_with_floats;
    if (!floats.instruction_count || (target->format == RG_FORMAT_RGBA8 && rg_target_colors(target) == 1))
        return shader->programs[RG_STAGE_FRAGMENT];
    return add_once(L, &shader->float_program, &floats);
}

void rg_lua_bind_shader(lua_State *L, rg_lua_draw *draw)
{
    shader_object *shader = rg_lua_object(L, draw->shader, "shader", SHADER);
    draw->desc.vertex_program = vertex_program(L, shader, &draw->desc);
    draw->desc.fragment_program = fragment_program(L, shader, draw->target);
    draw->desc.flat_color |= shader->compiled->flat_color;
    rg_lua_bind_uniforms(L, shader->compiled, draw);
}
