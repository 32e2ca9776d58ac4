/* What changes in a shader that sees OpenGL's conventions. Without them each function changes nothing. */
#include "shader/spirv/lowering.h"

#include "os/text.h"
#include "shader/spirv/arithmetic.h"

#include <string.h>

rg_value rg_spv_opengl_row(rg_lowering *low, rg_value row)
{
    return low->opengl && !low->has_upper_origin ? rg_bits_minus(low->builder, low->opengl->height - 1, row)
                                                 : row;
}

rg_value rg_spv_opengl_step_down(rg_lowering *low, rg_value difference)
{
    return low->opengl ? rg_float_minus(low->builder, 0, difference) : difference;
}

static void clip_position(rg_lowering *low, rg_spv_cell position[4])
{
    rg_builder *b = low->builder;
    for (uint32_t i = 0; i < RG_MAX_CLIP_DISTANCES; i++) {
        if (!(low->opengl->clip_planes >> i & 1))
            continue;
        rg_value point[4], plane[4];
        for (uint32_t c = 0; c < 4; c++) {
            point[c] = rg_spv_read(low, &position[c]);
            plane[c] = rg_float(b, low->opengl->planes[i][c]);
        }
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_CLIP_DISTANCE + i, rg_glsl_dot(b, point, plane, 4));
    }
}

void rg_spv_opengl_position(rg_lowering *low, rg_spv_cell position[4])
{
    if (!low->opengl)
        return;
    if (!(low->built_ins_used >> SpvBuiltInClipDistance & 1))
        clip_position(low, position);
    rg_builder *b = low->builder;
    rg_value z = rg_with_float(b, RG_OP_FMUL, rg_spv_read(low, &position[2]), 0.5F);
    rg_value w = rg_with_float(b, RG_OP_FMUL, rg_spv_read(low, &position[3]), 0.5F);
    rg_spv_write(low, &position[2], rg_op2(b, RG_OP_FADD, z, w));
}

rg_value rg_spv_opengl_integer(rg_lowering *low, const char *name, uint32_t component, rg_value low_half)
{
    rg_builder *b = low->builder;
    if (!low->opengl)
        return low_half;
    uint32_t input = rg_builder_add_input(b, rg_spv_format(low, "%s" RG_OPENGL_HIGH_HALF, name));
    low->linker->shader->input_locations[input] = UINT32_MAX;
    rg_value high_half = rg_op1(b, RG_OP_FLOAT_TO_UINT, rg_op0(b, RG_OP_ATTRIBUTE, 4 * input + component));
    return rg_op2(b, RG_OP_OR, low_half, rg_with_bits(b, RG_OP_SHL, high_half, 16));
}

/* glslc gives every sampler and block a binding, so the source must tell which are the user's. */
static bool is_bound(rg_lowering *low, const char *name)
{
    return low->source && rg_spv_lists(low, &low->source->bound, name);
}

/* Their types are known to be the same. */
static void match_uniform_blocks(rg_lowering *low, const char *name, const rg_spv_variable *first,
                                 const rg_spv_variable *second)
{
    const rg_spv_type *block = rg_spv_block_of(first->type), *other = rg_spv_block_of(second->type);
    if (!block || !other)
        return;
    if (!*first->notes.name != !*second->notes.name)
        rg_spv_fail_link(low, "the block ", name, " has an instance name in only one stage");
    for (uint32_t i = 0; i < block->length; i++)
        if (block->members[i].notes.row_major != other->members[i].notes.row_major)
            rg_spv_fail_link(low, "", block->members[i].notes.name, " is row_major in only one stage");
}

void rg_spv_opengl_bind(rg_lowering *low, const char *name, const rg_spv_variable *variable,
                        const rg_spv_variable *twin)
{
    if (!low->opengl)
        return;
    if (twin)
        match_uniform_blocks(low, name, variable, twin);
    if (!is_bound(low, name))
        return;
    if (twin && is_bound(&low->linker->stages[RG_STAGE_FRAGMENT], name) &&
        twin->notes.binding != variable->notes.binding)
        rg_spv_fail_link(low, "", name, " has different bindings in the vertex and fragment shaders");
    rg_shader *shader = low->linker->shader;
    rg_spv_spend(low, shader->uniform_count);
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        if (shader->uniforms[i].word - variable->word < variable->type->size)
            shader->uniforms[i].unit = variable->notes.binding + shader->uniforms[i].word - variable->word;
}

static const char *block_name(const rg_spv_variable *variable, SpvStorageClass storage)
{
    const rg_spv_type *block = variable->storage == storage ? rg_spv_block_of(variable->type) : NULL;
    return block && !rg_starts_with(block->notes.name, "gl_") ? block->notes.name : NULL;
}

void rg_spv_opengl_match_blocks(rg_lowering *low)
{
    const rg_spv_variable *inputs = low->opengl ? low->linker->stages[RG_STAGE_FRAGMENT].globals : NULL;
    for (const rg_spv_variable *input = inputs; input; input = input->next) {
        const char *name = block_name(input, SpvStorageClassInput);
        for (const rg_spv_variable *output = low->globals; name && output; output = output->next) {
            const char *other = block_name(output, SpvStorageClassOutput);
            rg_spv_spend(low, 1);
            if (other && strcmp(name, other) == 0 && !rg_spv_same_type(low, input->type, output->type))
                rg_spv_fail_link(low, "the block ", name, " differs between the vertex and fragment shaders");
        }
    }
}

rg_value rg_spv_opengl_primitive(rg_lowering *low, rg_value index)
{
    return low->opengl ? rg_with_bits(low->builder, RG_OP_SHR, index, low->opengl->primitive_shift) : index;
}

rg_value rg_spv_opengl_level(rg_lowering *low, uint32_t binding, rg_value level)
{
    float bias = low->opengl ? low->opengl->textures[binding].lod_bias : 0;
    return bias != 0 ? rg_with_float(low->builder, RG_OP_FADD, level, bias) : level;
}

rg_value rg_spv_opengl_reference(rg_lowering *low, rg_value depth)
{
    return low->opengl ? rg_glsl_clamp(low->builder, depth, 0, 1) : depth;
}

rg_value rg_spv_opengl_border(rg_lowering *low, uint32_t binding, const rg_value *at, uint32_t axes,
                              uint32_t channel, rg_value value)
{
    rg_builder *b = low->builder;
    for (uint32_t axis = 0; low->opengl && axis < axes; axis++) {
        const rg_opengl_texture *texture = &low->opengl->textures[binding];
        if (!texture->has_border[axis])
            continue;
        rg_value tile = rg_op1(b, RG_OP_FLOOR, at[axis]), is_outside = rg_with_float(b, RG_OP_FNE, tile, 0);
        value = rg_select(b, is_outside, rg_float(b, texture->border[channel]), value);
    }
    return value;
}
