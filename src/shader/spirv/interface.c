/* A stage's inputs and outputs, but for the varyings. */
#include "shader/spirv/lowering.h"

#include "shader/fixed_state.h"
#include "shader/spirv/arithmetic.h"

#include <string.h>

static void give_fragment_position(rg_lowering *low, rg_spv_port input)
{
    rg_builder *b = low->builder;
    if (low->source && low->source->replaces_frag_coord)
        input.notes.name = "";
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value pixel = rg_op1(b, axis ? RG_OP_PIXEL_Y : RG_OP_PIXEL_X, 0);
        rg_value corner = rg_op1(b, RG_OP_INT_TO_FLOAT, axis ? rg_spv_opengl_row(low, pixel) : pixel);
        rg_spv_give(low, input, axis,
                    low->integer_pixel_centres ? corner : rg_with_float(b, RG_OP_FADD, corner, 0.5F));
    }
    rg_spv_give(low, input, 2, rg_op1(b, RG_OP_FRAGMENT_Z, 0));
    rg_spv_give(low, input, 3, rg_op1(b, RG_OP_FRAGMENT_Q, 0));
}

static void give_built_in(rg_lowering *low, rg_spv_port input)
{
    switch (input.notes.built_in) {
    case SpvBuiltInFragCoord: give_fragment_position(low, input); break;
    case SpvBuiltInFrontFacing:
        rg_spv_give(low, input, 0, rg_op1(low->builder, RG_OP_FRONT_FACING, 0));
        break;
    case SpvBuiltInVertexId: rg_spv_give(low, input, 0, rg_op1(low->builder, RG_OP_VERTEX_INDEX, 0)); break;
    case SpvBuiltInInstanceId:
        rg_spv_give(low, input, 0, rg_op1(low->builder, RG_OP_INSTANCE_INDEX, 0));
        break;
    case SpvBuiltInPrimitiveId:
        rg_spv_give(low, input, 0,
                    rg_spv_opengl_primitive(low, rg_op1(low->builder, RG_OP_PRIMITIVE_INDEX, 0)));
        break;
    case SpvBuiltInPointCoord:
        for (uint32_t axis = 0; axis < 2; axis++)
            rg_spv_give(low, input, axis, rg_op0(low->builder, RG_OP_POINT_COORD, axis));
        break;
    default: rg_spv_unsupported(low, input.notes.name);
    }
}

/* Each column of a matrix is an attribute of its own, and so is each element of an array. */
static void give_attribute_part(rg_lowering *low, rg_spv_port input, const rg_spv_type *type,
                                const char *name, uint32_t first, uint32_t *location)
{
    rg_builder *b = low->builder;
    if (type->kind > (low->opengl ? RG_SPV_ARRAY : RG_SPV_MATRIX))
        rg_spv_unsupported(low, rg_spv_format(low, "an array as an attribute ('%s')", name));
    if (type->kind >= RG_SPV_MATRIX) {
        for (uint32_t i = 0; i < type->length; i++)
            give_attribute_part(low, input, type->element, rg_spv_format(low, "%s[%u]", name, i),
                                first + i * type->element->size, location);
        return;
    }
    uint32_t number = rg_builder_add_input(b, name);
    low->linker->shader->input_locations[number] = (*location)++;
    for (uint32_t i = 0; i < type->size; i++) {
        rg_value value = rg_op0(b, RG_OP_ATTRIBUTE, 4 * number + i);
        if (type->scalar != RG_SCALAR_FLOAT) {
            value =
                rg_op1(b, type->scalar == RG_SCALAR_INT ? RG_OP_FLOAT_TO_INT : RG_OP_FLOAT_TO_UINT, value);
            value = rg_spv_opengl_integer(low, name, i, value);
        }
        rg_spv_give(low, input, first + i, value);
    }
    rg_spv_check_builder(low);
}

static void give_attribute(rg_lowering *low, rg_spv_port input)
{
    const char *name = low->opengl ? input.notes.name : rg_fixed_attribute(input.notes.name);
    give_attribute_part(low, input, input.type, name, 0, &input.notes.location);
}

static void begin_input(rg_lowering *low, rg_spv_port input)
{
    bool is_handed_on = low->stage == RG_STAGE_FRAGMENT && input.notes.built_in == SpvBuiltInClipDistance;
    if (input.notes.is_built_in && !is_handed_on)
        give_built_in(low, input);
    else if (low->stage == RG_STAGE_VERTEX)
        give_attribute(low, input);
    else
        rg_spv_give_varying(low, input);
}

static void begin_output(rg_lowering *low, rg_spv_port output)
{
    if (!output.notes.is_built_in || low->stage == RG_STAGE_VERTEX)
        return;
    if (output.notes.built_in != SpvBuiltInFragDepth)
        rg_spv_unsupported(low, output.notes.name);
    rg_spv_write(low, output.cells, rg_op1(low->builder, RG_OP_FRAGMENT_Z, 0));
}

static void begin_global(rg_lowering *low, rg_spv_variable *variable)
{
    SpvStorageClass storage = variable->storage;
    low->line = variable->line;
    if (!variable->cells) {
        if (!variable->type->unsupported)
            rg_spv_declare_uniform(low, variable);
    } else if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
               storage == SpvStorageClassPrivate) {
        rg_spv_initialise(low, variable, true);
    } else if (variable->is_used) {
        rg_spv_unsupported(low,
                           storage == SpvStorageClassAtomicCounter ? "atomic counters" : "storage buffers");
    }
    if (variable->is_used && variable->type->unsupported)
        rg_spv_unsupported(low, variable->type->unsupported);
}

void rg_spv_begin_stage(rg_lowering *low)
{
    rg_spv_begin_varyings(low);
    for (rg_spv_variable *variable = low->globals; variable; variable = variable->next)
        begin_global(low, variable);
    rg_spv_for_each_port(low, SpvStorageClassInput, begin_input);
    rg_spv_for_each_port(low, SpvStorageClassOutput, begin_output);
}

static void output_scalars(rg_lowering *low, rg_spv_port output, uint32_t first)
{
    for (uint32_t i = 0; i < output.type->size; i++)
        rg_opn(low->builder, RG_OP_OUTPUT, first + i, rg_spv_read(low, &output.cells[i]));
}

static void end_built_in_output(rg_lowering *low, rg_spv_port output)
{
    SpvBuiltIn which = output.notes.built_in;
    if (!output.notes.is_built_in)
        return;
    if (which == SpvBuiltInPosition) {
        RG_SPV_REQUIRE(low, output.type->size == 4);
        rg_spv_opengl_position(low, output.cells);
        output_scalars(low, output, RG_OUTPUT_POSITION);
        low->has_main_output = true;
    } else if (which == SpvBuiltInPointSize && low->built_ins_used >> which & 1) {
        RG_SPV_REQUIRE(low, output.type->size == 1);
        if (!low->opengl || low->opengl->sizes_points)
            output_scalars(low, output, RG_OUTPUT_POINT_SIZE);
    } else if (which == SpvBuiltInClipDistance && low->built_ins_used >> which & 1) {
        if (output.type->size > RG_MAX_CLIP_DISTANCES)
            rg_spv_fail(low, RG_ERROR_LIMIT, "gl_ClipDistance has more than the limit of %d elements",
                        RG_MAX_CLIP_DISTANCES);
        for (uint32_t i = 0; i < output.type->size; i++)
            if (!low->opengl || low->opengl->clip_planes >> i & 1)
                rg_opn(low->builder, RG_OP_OUTPUT, RG_OUTPUT_CLIP_DISTANCE + i,
                       rg_spv_read(low, &output.cells[i]));
    }
}

static void end_vertex_stage(rg_lowering *low)
{
    rg_spv_for_each_port(low, SpvStorageClassOutput, end_built_in_output);
    if (!low->has_main_output && !low->opengl)
        rg_spv_fail(low, RG_ERROR_INPUT, "the vertex shader never writes gl_Position");
    for (uint32_t i = 0; !low->has_main_output && i < 4; i++)
        rg_opn(low->builder, RG_OP_OUTPUT, RG_OUTPUT_POSITION + i, rg_float(low->builder, 0));
    rg_spv_opengl_match_blocks(low);
    rg_spv_output_varyings(low);
}

static void output_packed_color(rg_lowering *low, const rg_value channels[4])
{
    rg_instruction pack = {.op = RG_OP_PACK, .label = "output color", .type = RG_TYPE_COLOR};
    memcpy(pack.operands, channels, 4 * sizeof *channels);
    rg_opn(low->builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_emit(low->builder, pack));
}

static void read_color(rg_lowering *low, rg_spv_port output, uint64_t location)
{
    if (location >= RG_MAX_COLORS)
        rg_spv_fail(low, RG_ERROR_LIMIT, "the output '%s' lies past the limit of %d colours",
                    output.notes.name, RG_MAX_COLORS);
    if (low->colors[location][0])
        rg_spv_unsupported(low, rg_spv_format(low, "two outputs at one location ('%s')", output.notes.name));
    if (output.type->kind > RG_SPV_VECTOR)
        rg_spv_unsupported(low,
                           rg_spv_format(low, "a colour output that is no vector ('%s')", output.notes.name));
    if (output.type->scalar != RG_SCALAR_FLOAT)
        rg_spv_unsupported(low, rg_spv_format(low, "an integer colour output ('%s')", output.notes.name));
    for (uint32_t i = 0; i < 4; i++)
        low->colors[location][i] = i < output.type->size ? rg_spv_read(low, &output.cells[i])
                                                         : rg_float(low->builder, i == 3 ? 1 : 0);
    low->color_count++;
    if (low->color_count == 1)
        output_packed_color(low, low->colors[location]);
    for (uint32_t i = 1; i < RG_MAX_COLORS && location == 0 && strcmp(output.notes.name, "gl_FragColor") == 0;
         i++)
        memcpy(low->colors[i], low->colors[0], sizeof low->colors[0]);
}

static void end_fragment_output(rg_lowering *low, rg_spv_port output)
{
    rg_builder *b = low->builder;
    const rg_spv_type *type = output.type;
    if (output.notes.is_built_in)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_DEPTH, rg_glsl_clamp(b, rg_spv_read(low, output.cells), 0, 1));
    else if (type->kind != RG_SPV_ARRAY)
        read_color(low, output, output.notes.location);
    for (uint32_t i = 0; !output.notes.is_built_in && type->kind == RG_SPV_ARRAY && i < type->length; i++)
        read_color(
            low,
            (rg_spv_port){output.notes, type->element, output.cells + (size_t)i * type->element->size, 0},
            (uint64_t)output.notes.location + i);
}

void rg_spv_end_stage(rg_lowering *low)
{
    rg_builder *b = low->builder;
    if (low->stage == RG_STAGE_VERTEX) {
        end_vertex_stage(low);
        return;
    }
    rg_spv_for_each_port(low, SpvStorageClassOutput, end_fragment_output);
    if (!low->color_count)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR_MASK, rg_bits(b, 0));
    if (low->color_count == 1)
        low->packed_length = rg_builder_instruction_count(b);
    for (uint32_t i = 0; i < 4 * RG_MAX_COLORS; i++)
        if (low->colors[i / 4][i % 4])
            rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_FLOAT + i, low->colors[i / 4][i % 4]);
}
