#include "random/geometry.h"

#include "random/programs.h"

#include <stdlib.h>

enum { MOST_INSTANCES = 5, MOST_ADDED = 48 };

/* A program's copy, with room for more instructions. */
typedef struct {
    rg_program_desc desc;
    rg_instruction *instructions;
} extension;

static rg_value add(extension *program, rg_op op, uint32_t immediate, rg_value a, rg_value b)
{
    program->instructions[program->desc.instruction_count] =
        (rg_instruction){.op = op, .operands = {a, b}, .immediate = immediate};
    return ++program->desc.instruction_count;
}

/* Takes an output away, and returns the value that it had, or 0. */
static rg_value take_output(extension *program, uint32_t output)
{
    for (uint32_t i = 0; i < program->desc.instruction_count; i++) {
        rg_instruction found = program->instructions[i];
        if (found.op == RG_OP_OUTPUT && found.immediate == output) {
            program->instructions[i] = (rg_instruction){.op = RG_OP_CONSTANT};
            return found.operands[0];
        }
    }
    return 0;
}

static rg_value add_real(extension *program, float value)
{
    return add(program, RG_OP_CONSTANT, rg_bits_of(value), 0, 0);
}

/* Sizes and distances come from the position, which may be anything, NaN included. */
static void extend_vertices(dice *d, extension *program)
{
    rg_value x = take_output(program, RG_OUTPUT_POSITION);
    rg_value instance = add(program, RG_OP_INT_TO_FLOAT, 0, add(program, RG_OP_INSTANCE_INDEX, 0, 0, 0), 0);
    x = add(program, RG_OP_FADD, 0, x, add(program, RG_OP_FMUL, 0, instance, add_real(program, 0.125f)));
    add(program, RG_OP_OUTPUT, RG_OUTPUT_POSITION, x, 0);
    if (one_in(d, 2))
        add(program, RG_OP_OUTPUT, RG_OUTPUT_POINT_SIZE, add(program, RG_OP_FMUL, 0, x, add_real(program, 9)),
            0);
    for (uint32_t i = 0; i < RG_MAX_CLIP_DISTANCES; i++) {
        if (!one_in(d, 5))
            continue;
        rg_value from = one_in(d, 2) ? x : add(program, RG_OP_ATTRIBUTE, roll_below(d, 8), 0, 0);
        rg_value distance = add(program, RG_OP_FSUB, 0, add_real(program, roll_real(d, 0, 1)), from);
        add(program, RG_OP_OUTPUT, RG_OUTPUT_CLIP_DISTANCE + i, distance, 0);
    }
}

static void extend_fragments(dice *d, extension *program)
{
    rg_value color = take_output(program, RG_OUTPUT_COLOR);
    color = add(program, RG_OP_ADD, 0, color, add(program, RG_OP_PRIMITIVE_INDEX, 0, 0, 0));
    color = add(program, RG_OP_XOR, 0, color, add(program, RG_OP_POINT_COORD, roll_below(d, 2), 0, 0));
    add(program, RG_OP_OUTPUT, RG_OUTPUT_COLOR, color, 0);
}

/* GLSL stays as it is, so that its source still says what it does. */
static void extend(dice *d, rg_frame *frame, rg_program *program, rg_error *error)
{
    if (!program->id || *frame->programs[program->id - 1].source)
        return;
    extension copy = {frame->programs[program->id - 1], NULL};
    copy.instructions = calloc(copy.desc.instruction_count + MOST_ADDED, sizeof *copy.instructions);
    if (!copy.instructions) {
        rg_fail_memory(error);
        return;
    }
    memcpy(copy.instructions, copy.desc.instructions,
           copy.desc.instruction_count * sizeof *copy.instructions);
    copy.desc.instructions = copy.instructions;
    (copy.desc.stage == RG_STAGE_VERTEX ? extend_vertices : extend_fragments)(d, &copy);
    *program = rg_frame_add_program(frame, &copy.desc, error);
    free(copy.instructions);
}

static rg_mesh as_lines_or_points(dice *d, rg_frame *frame, rg_mesh_desc mesh, rg_error *error)
{
    mesh.topology = (rg_topology)roll_between(d, RG_TOPOLOGY_POINTS, RG_TOPOLOGY_LINE_LOOP);
    size_t count = (size_t)rg_mesh_primitive_count(&mesh) * PROGRAM_PRIMITIVE_WORDS;
    uint32_t *words = calloc(count, sizeof *words);
    for (size_t i = 0; words && i < count; i++)
        words[i] = roll(d);
    mesh.primitive_words = words;
    rg_mesh added = rg_frame_add_mesh(frame, &mesh, error);
    free(words);
    return added;
}

/* The instances bring whichever of colour and uv the mesh lacks. */
static void add_instances(dice *d, rg_frame *frame, rg_draw_desc *draw, rg_error *error)
{
    float values[MOST_INSTANCES * 4];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = roll_real(d, 0, 1);
    draw->has_instances = true;
    draw->instances = roll_below(d, MOST_INSTANCES + 1);
    rg_attribute attribute = {{"color"}, 1 + roll_below(d, 4), values};
    if (rg_draw_attribute(frame, draw, "color"))
        attribute.name = (rg_name){"uv"};
    rg_mesh_desc instances = {RG_TOPOLOGY_POINTS, MOST_INSTANCES, &attribute, .attribute_count = 1};
    if (!rg_draw_attribute(frame, draw, attribute.name.text))
        draw->instance_attributes = rg_frame_add_mesh(frame, &instances, error);
}

void random_geometry(dice *d, rg_size size, rg_frame *frame, rg_draw_desc *draw, rg_error *error)
{
    static const float sizes[] = {0, 1, 2, 2.3f, 7, 63.5f, 200};
    draw->point_size = ONE_OF(d, sizes);
    draw->has_viewport = one_in(d, 4);
    draw->viewport.x = roll_between(d, -20, (int32_t)size.width / 2);
    draw->viewport.y = roll_between(d, -20, (int32_t)size.height / 2);
    draw->viewport.width = roll_between(d, 0, 2 * (int32_t)size.width);
    draw->viewport.height = roll_between(d, 0, 2 * (int32_t)size.height);
    if (one_in(d, 4)) {
        draw->depth_bias.constant = one_in(d, 8) ? roll_finite(d) : roll_real(d, -4e6f, 4e6f);
        draw->depth_bias.slope = one_in(d, 8) ? roll_finite(d) : roll_real(d, -4, 4);
    }
    if (one_in(d, 3))
        add_instances(d, frame, draw, error);
    if (one_in(d, 2))
        draw->mesh = as_lines_or_points(d, frame, frame->meshes[draw->mesh.id - 1], error);
    extend(d, frame, &draw->vertex_program, error);
    extend(d, frame, &draw->fragment_program, error);
}
