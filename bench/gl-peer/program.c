/* Linked programs, shared by the draws that can, and their uniforms. */
#include "peer.h"

#include "os/text.h"
#include "shader/source.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static rg_gl_recipe recipe_of(const rg_frame *frame, const rg_command *command)
{
    const rg_draw_desc *draw = &command->draw;
    const rg_target_desc *target = &frame->target_descs[command->target.id];
    bool builtin = !draw->fragment_program.id;
    return (rg_gl_recipe){
        .vertex = draw->vertex_program,
        .fragment = draw->fragment_program,
        .alpha_test = draw->alpha_test,
        .plain_target = builtin || (target->format == RG_FORMAT_RGBA8 && rg_target_colors(target) == 1),
        .textured = builtin && draw->texture_count > 0,
        .vertex_color = builtin && rg_draw_attribute(frame, draw, "color"),
        .tinted = draw->has_color,
        .flat_color = builtin && draw->flat_color,
        .affine = draw->affine,
        .biased = draw->depth_bias.constant != 0,
    };
}

static bool same_recipe(const rg_gl_recipe *a, const rg_gl_recipe *b)
{
    return a->vertex.id == b->vertex.id && a->fragment.id == b->fragment.id &&
           a->alpha_test == b->alpha_test && a->textured == b->textured &&
           a->vertex_color == b->vertex_color && a->tinted == b->tinted && a->flat_color == b->flat_color &&
           a->plain_target == b->plain_target && a->affine == b->affine && a->biased == b->biased;
}

/* Takes `source`. */
static bool attach(GLuint program, GLenum stage, char *source, rg_error *error)
{
    if (!source)
        return rg_fail_memory(error);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const *)&source, NULL);
    free(source);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || rg_fail(error, RG_ERROR_UNAVAILABLE, "GL does not compile the shader: %s", log);
}

static bool link_stages(GLuint program, rg_error *error)
{
    GLint linked = 0;
    char log[1024] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || rg_fail(error, RG_ERROR_UNAVAILABLE, "GL does not link the shaders: %s", log);
}

/* The interface has the user's names, of which the source may hide any part. */
static GLint find_uniform(GLuint program, const char *name)
{
    GLint location = glGetUniformLocation(program, name), count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; location < 0 && i < count; i++) {
        char active[256] = "";
        glGetActiveUniformName(program, (GLuint)i, sizeof active, NULL, active);
        GLint found = glGetUniformLocation(program, active);
        rg_source_restore_names(active);
        const char *rest = active;
        if (rg_take_prefix(&rest, name) && (!*rest || strcmp(rest, "[0]") == 0))
            location = found;
    }
    return location;
}

static bool add_uniform(rg_gl_program *program, json_t *entry, rg_error *error)
{
    const char *name = NULL;
    const char *type = NULL;
    int rows = 0, columns = 0, count = 0, word = 0;
    if (json_unpack(entry, "{s:s, s:s, s:i, s:i, s:i, s:i}", "name", &name, "type", &type, "rows", &rows,
                    "columns", &columns, "count", &count, "word", &word) != 0 ||
        rows < 1 || rows > 4 || columns < 1 || columns > 4 || (columns > 1 && rows == 1) || count < 1 ||
        count > RG_MAX_UNIFORM_WORDS || word < 0 || word > RG_MAX_UNIFORM_WORDS)
        return rg_fail(error, RG_ERROR_INPUT, "a program's interface has a malformed uniform");
    rg_gl_uniform uniform = {.name = strdup(name),
                             .location = find_uniform(program->name, name),
                             .type = type[0],
                             .rows = (uint32_t)rows,
                             .columns = (uint32_t)columns,
                             .count = (uint32_t)count,
                             .word = (uint32_t)word};
    if (uniform.name && rg_array_push(&program->uniforms, uniform))
        return true;
    free(uniform.name);
    return rg_fail_memory(error);
}

static bool read_interface(rg_gl_program *program, const rg_frame *frame, rg_program stage, rg_error *error)
{
    if (!stage.id)
        return true;
    json_error_t problem;
    json_t *interface = json_loads(frame->programs[stage.id - 1].interface, 0, &problem);
    if (!interface)
        return rg_fail(error, RG_ERROR_INPUT, "a program's interface is not JSON: %s", problem.text);
    bool read = true;
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(interface, "uniforms"), i, entry)
        read = read && add_uniform(program, entry, error);
    json_array_foreach (json_object_get(interface, "samplers"), i, entry) {
        const char *name = "";
        int binding = 0;
        json_unpack(entry, "{s:s, s:i}", "name", &name, "binding", &binding);
        glProgramUniform1i(program->name, find_uniform(program->name, name), binding);
    }
    json_decref(interface);
    return read;
}

static void note_vertex_outputs(rg_gl_program *program, const rg_program_desc *vertex)
{
    for (uint32_t i = 0; i < vertex->instruction_count; i++) {
        const rg_instruction *output = &vertex->instructions[i];
        if (output->op != RG_OP_OUTPUT)
            continue;
        program->sets_point_size |= output->immediate == RG_OUTPUT_POINT_SIZE;
        program->clip_distances += output->immediate >= RG_OUTPUT_CLIP_DISTANCE;
    }
}

static bool build(rg_gl_program *program, const rg_frame *frame, rg_error *error)
{
    const rg_gl_recipe *recipe = &program->recipe;
    GLuint name = program->name = glCreateProgram();
    rg_gl_output outputs[RG_MAX_COLORS] = {0};
    if (!recipe->fragment.id)
        outputs[0] = (rg_gl_output){"result", 4};
    else if (!rg_gl_find_outputs(frame, recipe, outputs))
        return rg_fail_memory(error);
    for (uint32_t i = 0; i < RG_MAX_COLORS; i++)
        program->written_colors |= (uint32_t)(outputs[i].components > 0) << i;
    if (!attach(name, GL_VERTEX_SHADER, rg_gl_source(frame, recipe, RG_STAGE_VERTEX, NULL), error) ||
        !attach(name, GL_FRAGMENT_SHADER, rg_gl_source(frame, recipe, RG_STAGE_FRAGMENT, outputs), error) ||
        !link_stages(name, error))
        return false;
    program->transform = glGetUniformLocation(name, "rg_transform");
    program->tint = glGetUniformLocation(name, "rg_tint");
    program->alpha_reference = glGetUniformLocation(name, "rg_alpha_reference");
    program->depth_bias = glGetUniformLocation(name, "rg_depth_bias");
    if (recipe->vertex.id)
        note_vertex_outputs(program, &frame->programs[recipe->vertex.id - 1]);
    return read_interface(program, frame, recipe->vertex, error) &&
           read_interface(program, frame, recipe->fragment, error) &&
           rg_gl_place_blocks(program, frame, error);
}

static bool has_uniform_words(const rg_gl_program *program, const rg_draw_desc *draw, rg_error *error)
{
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const rg_gl_uniform *uniform = &program->uniforms.items[i];
        if (uniform->word + uniform->rows * uniform->columns * uniform->count > draw->uniform_count)
            return rg_fail(error, RG_ERROR_INPUT, "a program's interface names words that its draw lacks");
    }
    return true;
}

const rg_gl_program *rg_gl_program_for(rg_gl_program **programs, const rg_frame *frame,
                                       const rg_command *command, rg_error *error)
{
    rg_gl_recipe recipe = recipe_of(frame, command);
    rg_gl_program *program = *programs;
    while (program && !same_recipe(&program->recipe, &recipe))
        program = program->next;
    if (!program) {
        program = malloc(sizeof *program);
        if (!program) {
            rg_fail_memory(error);
            return NULL;
        }
        *program = (rg_gl_program){.recipe = recipe, .next = *programs};
        *programs = program;
        if (!build(program, frame, error))
            return NULL;
    }
    return has_uniform_words(program, &command->draw, error) ? program : NULL;
}

void rg_gl_programs_destroy(rg_gl_program *programs)
{
    while (programs) {
        rg_gl_program *next = programs->next;
        for (size_t i = 0; i < programs->uniforms.count; i++)
            free(programs->uniforms.items[i].name);
        free(programs->uniforms.items);
        free(programs->members.items);
        free(programs->blocks.items);
        free(programs);
        programs = next;
    }
}

static void set_uniform(const rg_gl_uniform *uniform, const uint32_t *words)
{
    static const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    static const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    static const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    static const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
    };
    const void *values = words + uniform->word;
    GLsizei count = (GLsizei)uniform->count;
    if (uniform->columns > 1)
        matrices[uniform->columns - 2][uniform->rows - 2](uniform->location, count, GL_FALSE, values);
    else if (uniform->type == 'f')
        floats[uniform->rows - 1](uniform->location, count, values);
    else if (uniform->type == 'i')
        ints[uniform->rows - 1](uniform->location, count, values);
    else
        uints[uniform->rows - 1](uniform->location, count, values);
}

static void set_transform(GLint location, const rg_draw_desc *draw, rg_rect viewport)
{
    float matrix[16] = {[0] = 2 / (float)viewport.width,
                        [5] = 2 / (float)viewport.height,
                        [10] = 1,
                        [12] = -1,
                        [13] = -1,
                        [15] = 1};
    if (draw->has_transform)
        for (int i = 0; i < 16; i++)
            matrix[i] = i % 4 == 1 ? -draw->transform[i] : draw->transform[i];
    glUniformMatrix4fv(location, 1, GL_FALSE, matrix);
}

void rg_gl_program_use(const rg_gl_program *program, const rg_draw_desc *draw, rg_size target)
{
    glUseProgram(program->name);
    if (program->transform >= 0)
        set_transform(program->transform, draw, rg_gl_viewport(draw, target));
    if (program->depth_bias >= 0)
        glUniform1f(program->depth_bias, draw->depth_bias.constant * 0x1p-24f);
    if (program->tint >= 0)
        glUniform4fv(program->tint, 1, draw->color);
    if (program->alpha_reference >= 0)
        glUniform1f(program->alpha_reference, draw->alpha_reference);
    for (size_t i = 0; i < program->uniforms.count; i++)
        if (program->uniforms.items[i].location >= 0)
            set_uniform(&program->uniforms.items[i], draw->uniforms);
}
