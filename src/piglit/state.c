/* The commands that set OpenGL's state, other than uniforms and textures. */
#include "piglit/recorder.h"

#include "shader/fixed_state.h"

#include <stdlib.h>
#include <string.h>

void rg_piglit_reset_state(rg_piglit_recorder *recorder)
{
    const rg_piglit_context *context = &recorder->request->context;
    rg_piglit_state *state = &recorder->state;
    *state = (rg_piglit_state){.opengl = {.height = context->size.height, .sizes_points = context->is_es},
                               .color = {1, 1, 1, 1},
                               .tolerance = {0.01F, 0.01F, 0.01F, 0.01F}};
    for (int i = 0; i < RG_PIGLIT_TEXTURE_COORDINATES; i++)
        state->texture_coordinates[i][3] = 1;
    if (recorder->variants.count == 0 || recorder->checks->link_error.text)
        return;
    const rg_shader *shader = rg_piglit_linked(recorder);
    state->uniforms = rg_need(calloc(shader->word_count + 1, sizeof *state->uniforms));
    memcpy(state->uniforms, shader->words, shader->word_count * sizeof *state->uniforms);
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        if (shader->uniforms[i].scalar == RG_SCALAR_SAMPLER && shader->uniforms[i].is_read)
            state->units[shader->uniforms[i].binding] = shader->uniforms[i].unit;
}

static bool set_clear(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t is_depth)
{
    rg_clear_desc *clear = &recorder->state.clear;
    if (is_depth) {
        clear->has_depth = true;
        clear->depth = rg_depth_bits(arguments->numbers[0]);
    } else {
        clear->has_color = true;
        clear->color = rg_pack_color(arguments->numbers);
    }
    return true;
}

static bool set_enabled(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t on)
{
    rg_piglit_state *state = &recorder->state;
    const char *name = arguments->names[0];
    size_t stem = strcspn(name, "01234567");
    if (name[stem] && !name[stem + 1] &&
        (strncmp(name, "GL_CLIP_PLANE0", stem) == 0 || strncmp(name, "GL_CLIP_DISTANCE0", stem) == 0) &&
        stem >= strlen("GL_CLIP_PLANE")) {
        uint32_t bit = 1U << (name[stem] - '0');
        state->opengl.clip_planes =
            (uint8_t)(on ? state->opengl.clip_planes | bit : state->opengl.clip_planes & ~bit);
    } else if (strcmp(name, "GL_DEPTH_TEST") == 0) {
        state->tests_depth = on;
    } else if (strcmp(name, "GL_VERTEX_PROGRAM_TWO_SIDE") == 0) {
        state->opengl.is_two_sided = on;
    } else if (strcmp(name, "GL_PROGRAM_POINT_SIZE") == 0 ||
               strcmp(name, "GL_VERTEX_PROGRAM_POINT_SIZE") == 0) {
        state->opengl.sizes_points = on;
    } else {
        return rg_piglit_lack_here(recorder, "it %s %.60s", on ? "enables" : "disables", name);
    }
    return true;
}

static bool set_shade_model(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments,
                            uint32_t is_flat)
{
    (void)arguments;
    recorder->state.opengl.has_flat_colors = is_flat;
    return true;
}

enum { COLOR, CLIP_PLANE, TEXTURE_COORDINATES };

static bool set_vector(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t which)
{
    rg_piglit_state *state = &recorder->state;
    uint32_t index = which == COLOR ? 0 : (uint32_t)arguments->numbers[0];
    uint32_t count = which == CLIP_PLANE ? RG_MAX_CLIP_DISTANCES : RG_PIGLIT_TEXTURE_COORDINATES;
    if (index >= count)
        return rg_piglit_lack_here(recorder, "number %u is past the limit of %u", index, count);
    memcpy(which == COLOR        ? state->color
           : which == CLIP_PLANE ? state->opengl.planes[index]
                                 : state->texture_coordinates[index],
           arguments->numbers + (which != COLOR), sizeof state->color);
    if (which == CLIP_PLANE)
        rg_piglit_set_built_in(recorder, "gl_ClipPlane", (const float *)state->opengl.planes,
                               4 * RG_MAX_CLIP_DISTANCES);
    return true;
}

static bool set_light(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)how;
    static const char *const names[] = {"GL_AMBIENT", "GL_DIFFUSE", "GL_SPECULAR", "GL_POSITION", NULL};
    static const char *const members[] = {"ambient", "diffuse", "specular", "position"};
    int which = rg_piglit_choice(arguments->names[0], names);
    if (which < 0)
        return rg_piglit_lack_here(recorder, "it sets a light's %.60s", arguments->names[0]);
    char *name = rg_need_text("gl_LightSource[%u].%s", (uint32_t)arguments->numbers[0], members[which]);
    rg_piglit_set_built_in(recorder, name, arguments->numbers + 1, 4);
    free(name);
    return true;
}

/* No command changes the model-view or texture matrices. */
static void show_projection(rg_piglit_recorder *recorder, const rg_matrix *projection)
{
    static const char *const stems[] = {"gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix"};
    static const char *const forms[] = {"", "Inverse", "Transpose", "InverseTranspose"};
    rg_fixed_matrices matrices = rg_fixed_matrices_default();
    matrices.projection = matrices.both = *projection;
    for (int i = 0; i < 8; i++) {
        char *name = rg_need_text("%s%s", stems[i / 4], forms[i % 4]);
        rg_matrix matrix;
        float values[16];
        rg_fixed_matrix(&matrices, name, 0, &matrix);
        for (int k = 0; k < 16; k++)
            values[k] = (float)matrix.at[k];
        rg_piglit_set_built_in(recorder, name, values, 16);
        free(name);
    }
}

enum { WINDOW, ORTHO, FRUSTUM };

static bool set_projection(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    rg_size size = recorder->request->context.size;
    double box[6] = {0, size.width, 0, size.height, -1, 1}; /* left, right, bottom, top, near, far */
    for (uint32_t i = 0; i < arguments->number_count; i++)
        box[i] = arguments->numbers[i];
    if (box[0] == box[1] || box[2] == box[3] || box[4] == box[5] ||
        (how == FRUSTUM && (box[4] <= 0 || box[5] <= 0)))
        return rg_piglit_fail_here(recorder, "that is no volume to project");
    rg_matrix matrix = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        double extent = box[2 * axis + 1] - box[2 * axis],
               middle = (box[2 * axis + 1] + box[2 * axis]) / extent;
        if (how != FRUSTUM) {
            matrix.at[5 * axis] = (axis < 2 ? 2 : -2) / extent;
            matrix.at[12 + axis] = -middle;
        } else if (axis < 2) {
            matrix.at[5 * axis] = 2 * box[4] / extent;
            matrix.at[8 + axis] = middle;
        } else {
            matrix.at[10] = -middle;
            matrix.at[14] = -2 * box[4] * box[5] / extent;
        }
    }
    matrix.at[how == FRUSTUM ? 11 : 15] = how == FRUSTUM ? -1 : 1;
    show_projection(recorder, &matrix);
    return true;
}

static bool change_nothing(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)recorder, (void)arguments, (void)how;
    return true;
}

const rg_piglit_command rg_piglit_state_commands[] = {
    {"clear color % % % %", set_clear, false},
    {"clear depth %", set_clear, true},
    {"enable $", set_enabled, true},
    {"disable $", set_enabled, false},
    {"shade model flat", set_shade_model, true},
    {"shade model smooth", set_shade_model, false},
    {"color % % % %", set_vector, COLOR},
    {"clip plane # % % % %", set_vector, CLIP_PLANE},
    {"texcoord # % % % %", set_vector, TEXTURE_COORDINATES},
    {"light # $ float % % % %", set_light, 0},
    {"ortho", set_projection, WINDOW},
    {"ortho % % % %", set_projection, ORTHO},
    {"frustum % % % % % %", set_projection, FRUSTUM},
    {"hint $ $", change_nothing, 0},
    {"provoking vertex last", change_nothing, 0},
    {0},
};
