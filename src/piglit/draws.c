/* The commands that draw. */
#include "piglit/recorder.h"

#include "raster/bits.h"

#include <stdlib.h>
#include <string.h>

enum { ORTHO = 1, TEXTURED = 2, INSTANCED = 4 };
enum { FIRST = 255 }; /* as a corner: the draw's first vertex */

/* How one of OpenGL's modes is drawn. Where we lack it, every `step` vertices give the listed corners, for as
   long as `span` are left. The corner that flat shading takes stays last. */
typedef struct {
    const char *name;
    rg_topology topology;
    uint8_t step, span, corner_count;
    uint8_t corners[6];
} mode;

static const mode modes[] = {
    {"GL_TRIANGLE_STRIP", RG_TOPOLOGY_STRIP, 1, 1, 1, {0}},
    {"GL_TRIANGLE_FAN", RG_TOPOLOGY_FAN, 1, 1, 1, {0}},
    {"GL_TRIANGLES", RG_TOPOLOGY_TRIANGLES, 3, 3, 3, {0, 1, 2}},
    {"GL_POINTS", RG_TOPOLOGY_POINTS, 1, 1, 1, {0}},
    {"GL_LINES", RG_TOPOLOGY_LINES, 2, 2, 2, {0, 1}},
    {"GL_LINE_STRIP", RG_TOPOLOGY_LINE_STRIP, 1, 1, 1, {0}},
    {"GL_LINE_LOOP", RG_TOPOLOGY_LINE_LOOP, 1, 1, 1, {0}},
    {"GL_QUADS", RG_TOPOLOGY_TRIANGLES, 4, 4, 6, {0, 1, 3, 1, 2, 3}},
    {"GL_QUAD_STRIP", RG_TOPOLOGY_TRIANGLES, 2, 4, 6, {0, 1, 3, 2, 0, 3}},
    {"GL_POLYGON", RG_TOPOLOGY_TRIANGLES, 1, 3, 3, {1, 2, FIRST}},
    {"GL_LINES_ADJACENCY", RG_TOPOLOGY_LINES, 4, 4, 2, {1, 2}},
    {"GL_LINE_STRIP_ADJACENCY", RG_TOPOLOGY_LINES, 1, 4, 2, {1, 2}},
    {"GL_TRIANGLES_ADJACENCY", RG_TOPOLOGY_TRIANGLES, 6, 6, 3, {0, 2, 4}},
    {"GL_TRIANGLE_STRIP_ADJACENCY", RG_TOPOLOGY_STRIP, 2, 2, 1, {0}},
};

typedef struct {
    const mode *mode;
    uint32_t first, count, instances;
    const double *corners[2]; /* of a rectangle: its positions and, if it has them, texture coordinates */
} batch;

/* Where an attribute's values lie. A stride of 0 gives every vertex the same. */
typedef struct {
    const double *values;
    uint32_t components, stride;
    double current[4];
} source;

static bool is_named(const char *input, const char *name)
{
    size_t length = strlen(name);
    return strncmp(input, name, length) == 0 &&
           (!input[length] || strcmp(input + length, RG_OPENGL_HIGH_HALF) == 0);
}

static bool has_input(const rg_program_desc *program, const char *name)
{
    for (uint32_t i = 0; i < program->input_count; i++)
        if (strcmp(program->inputs[i].text, name) == 0)
            return true;
    return false;
}

/* Which of a rectangle's two arrays an input reads, or -1. Without the usual names they go by location. */
static int rectangle_array(const rg_shader *shader, uint32_t input)
{
    static const char *const names[2][3] = {{"gl_Vertex", "piglit_vertex"},
                                            {"gl_MultiTexCoord0", "piglit_texcoord"}};
    const rg_program_desc *program = &shader->programs[RG_STAGE_VERTEX];
    const char *name = program->inputs[input].text;
    for (int array = 0; array < 2; array++)
        if (rg_piglit_choice(name, names[array]) >= 0)
            return array;
    uint32_t location = shader->input_locations[input];
    return location < 2 && !rg_starts_with(name, "gl_") && !has_input(program, names[location][0]) &&
                   !has_input(program, names[location][1])
               ? (int)location
               : -1;
}

static const float *current_value(const rg_piglit_state *state, const char *name)
{
    static const float absent[4] = {0, 0, 0, 1}, normal[4] = {0, 0, 1, 1};
    static const char coordinates[] = "gl_MultiTexCoord";
    if (strcmp(name, "gl_Color") == 0)
        return state->color;
    if (rg_starts_with(name, coordinates))
        return state
            ->texture_coordinates[(uint8_t)(name[strlen(coordinates)] - '0') % RG_PIGLIT_TEXTURE_COORDINATES];
    return strcmp(name, "gl_Normal") == 0 ? normal : absent;
}

static void find_source(const rg_piglit_recorder *recorder, const batch *draw, uint32_t input, source *found)
{
    const rg_shader *shader = rg_piglit_linked(recorder);
    const rg_piglit_vertex_data *data = &recorder->vertex_data;
    const char *name = shader->programs[RG_STAGE_VERTEX].inputs[input].text;
    int array = rectangle_array(shader, input);
    if (array >= 0 && draw->corners[array]) {
        *found = (source){.values = draw->corners[array], .components = 2, .stride = 2};
        return;
    }
    for (size_t i = 0; data->row_count >= draw->first + draw->count && i < data->columns.count; i++) {
        const rg_piglit_column *column = &data->columns.items[i];
        if (is_named(name, column->name.text)) {
            *found = (source){.values = data->values.items + column->first,
                              .components = column->components,
                              .stride = data->row_length};
            return;
        }
    }
    *found = (source){.values = found->current, .components = 4};
    for (int c = 0; c < 4; c++)
        found->current[c] = current_value(&recorder->state, name)[c];
}

/* The bits that an integer input takes from a value. */
static uint32_t whole(double value)
{
    return value >= INT32_MIN && value <= UINT32_MAX ? (uint32_t)(int64_t)value : 0;
}

static float *gather_input(const rg_piglit_recorder *recorder, const batch *draw, uint32_t skipped,
                           uint32_t input)
{
    const rg_program_desc *program = &rg_piglit_linked(recorder)->programs[RG_STAGE_VERTEX];
    bool is_high = strstr(program->inputs[input].text, RG_OPENGL_HIGH_HALF);
    bool is_low = input + 1 < program->input_count &&
                  is_named(program->inputs[input + 1].text, program->inputs[input].text);
    source from;
    find_source(recorder, draw, input, &from);
    size_t count = 4 * (size_t)(draw->first + draw->count - skipped);
    float *values = rg_need(calloc(count, sizeof *values));
    for (size_t i = 0; i < count; i++) {
        double value =
            i % 4 < from.components ? from.values[(skipped + i / 4) * from.stride + i % 4] : i % 4 == 3;
        values[i] = is_high  ? (float)(whole(value) >> 16)
                    : is_low ? (float)(whole(value) & 0xffff)
                             : (float)value;
    }
    return values;
}

static uint32_t *list_corners(const batch *draw, uint32_t skipped, uint32_t *count)
{
    const mode *how = draw->mode;
    uint32_t *indices =
        rg_need(calloc((size_t)draw->count * how->corner_count / how->step + 1, sizeof *indices));
    *count = 0;
    for (uint32_t start = 0; start + how->span <= draw->count; start += how->step)
        for (uint32_t i = 0; i < how->corner_count; i++)
            indices[(*count)++] =
                draw->first - skipped + (how->corners[i] == FIRST ? 0 : start + how->corners[i]);
    return indices;
}

static bool reads_vertex_index(const rg_program_desc *program)
{
    for (uint32_t i = 0; i < program->instruction_count; i++)
        if (program->instructions[i].op == RG_OP_VERTEX_INDEX)
            return true;
    return false;
}

/* Too few vertices for one primitive give no mesh, and no failure. */
static bool add_mesh(rg_piglit_recorder *recorder, const batch *draw, rg_mesh *mesh)
{
    const rg_program_desc *program = &rg_piglit_linked(recorder)->programs[RG_STAGE_VERTEX];
    /* The rows before the first are there only to give gl_VertexID its value. */
    uint32_t skipped = draw->first && !reads_vertex_index(program) ? draw->first : 0;
    rg_attribute attributes[RG_MAX_ATTRIBUTES];
    rg_mesh_desc desc = {.topology = draw->mode->topology,
                         .vertex_count = draw->first + draw->count - skipped,
                         .attributes = attributes};
    desc.indices = list_corners(draw, skipped, &desc.index_count);
    bool is_empty = rg_mesh_primitive_count(&desc) == 0;
    for (uint32_t i = 0; !is_empty && i < program->input_count; i++)
        attributes[desc.attribute_count++] =
            (rg_attribute){program->inputs[i], 4, gather_input(recorder, draw, skipped, i)};
    *mesh =
        is_empty ? (rg_mesh){0} : rg_frame_add_mesh(recorder->state.frame, &desc, rg_piglit_error(recorder));
    for (uint32_t i = 0; i < desc.attribute_count; i++)
        free((void *)attributes[i].values);
    free((void *)desc.indices);
    return is_empty || mesh->id;
}

static bool record_draw(rg_piglit_recorder *recorder, const batch *draw)
{
    rg_piglit_state *state = &recorder->state;
    if (recorder->checks->link_error.text)
        return rg_piglit_fail_here(recorder, "a program that did not link cannot draw");
    const rg_shader *shader = rg_piglit_linked(recorder);
    rg_texture_binding textures[RG_MAX_BINDINGS];
    rg_opengl_state opengl = state->opengl;
    opengl.primitive_shift = draw->mode->corners[2] == FIRST ? 31 : draw->mode->corner_count == 6;
    rg_draw_desc desc = {.uniforms = state->uniforms,
                         .uniform_count = shader->word_count,
                         .textures = textures,
                         .texture_count = shader->binding_count,
                         .depth_test = state->tests_depth ? RG_COMPARE_LESS : RG_COMPARE_OFF,
                         .has_instances = draw->instances != 1,
                         .instances = draw->instances == 1 ? 0 : draw->instances};
    if (!add_mesh(recorder, draw, &desc.mesh))
        return false;
    return !desc.mesh.id ||
           (rg_piglit_cut_out_probes(recorder) && rg_piglit_bind_textures(recorder, textures, &opengl) &&
            rg_piglit_use_program(recorder, &opengl, &desc) &&
            rg_frame_draw(state->frame, state->window, rg_piglit_origin(recorder), &desc,
                          rg_piglit_error(recorder)));
}

/* From x, y, width and height, in the order of a strip. */
static void list_rectangle(const float box[4], double corners[8])
{
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t axis = i % 2, is_far = i >> (1 + axis) & 1;
        corners[i] = is_far ? box[axis] + box[2 + axis] : box[axis];
    }
}

static bool draw_rectangle(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    const float *numbers = arguments->numbers + (how & INSTANCED ? 1 : 0);
    rg_size size = recorder->request->context.size;
    float box[4];
    for (int i = 0; i < 4; i++)
        box[i] = how & ORTHO
                     ? (i < 2 ? -1.0F : 0.0F) + 2 * (numbers[i] / (float)(i % 2 ? size.height : size.width))
                     : numbers[i];
    double positions[8], coordinates[8];
    list_rectangle(box, positions);
    list_rectangle(numbers + 4, coordinates);
    return record_draw(recorder, &(batch){.mode = modes,
                                          .count = 4,
                                          .instances = how & INSTANCED ? (uint32_t)arguments->numbers[0] : 1,
                                          .corners = {positions, how & TEXTURED ? coordinates : NULL}});
}

static bool draw_arrays(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    batch draw = {.first = (uint32_t)arguments->numbers[0],
                  .count = (uint32_t)arguments->numbers[1],
                  .instances = how & INSTANCED ? (uint32_t)arguments->numbers[2] : 1};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        draw.mode = strcmp(modes[i].name, arguments->names[0]) == 0 ? &modes[i] : draw.mode;
    if (!draw.mode)
        return rg_piglit_lack_here(recorder, "it draws %.60s", arguments->names[0]);
    const rg_piglit_vertex_data *data = &recorder->vertex_data;
    if (data->columns.count && draw.first + draw.count > data->row_count)
        return rg_piglit_fail_here(recorder, "the draw needs %u rows of [vertex data], but there are %u",
                                   draw.first + draw.count, data->row_count);
    return rg_within_limit(draw.first + draw.count, RG_PIGLIT_VERTICES, "vertices",
                           rg_piglit_error(recorder)) &&
           record_draw(recorder, &draw);
}

/* As in piglit, only what has been given a value is cleared. */
static bool clear(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)arguments, (void)how;
    const rg_piglit_state *state = &recorder->state;
    return (!state->clear.has_color && !state->clear.has_depth) ||
           (rg_piglit_cut_out_probes(recorder) &&
            rg_frame_clear(state->frame, state->window, rg_piglit_origin(recorder), &state->clear,
                           rg_piglit_error(recorder)));
}

const rg_piglit_command rg_piglit_draw_commands[] = {
    {"draw rect % % % %", draw_rectangle, 0},
    {"draw rect ortho % % % %", draw_rectangle, ORTHO},
    {"draw rect tex % % % % % % % %", draw_rectangle, TEXTURED},
    {"draw instanced rect # % % % %", draw_rectangle, INSTANCED},
    {"draw instanced rect ortho # % % % %", draw_rectangle, INSTANCED | ORTHO},
    {"draw arrays instanced $ # # #", draw_arrays, INSTANCED},
    {"draw arrays $ # #", draw_arrays, 0},
    {"clear", clear, 0},
    {0},
};
