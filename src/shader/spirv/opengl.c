/* What changes in a shader that sees OpenGL's conventions. Without them each function changes nothing. */
#include "shader/spirv/lowering.h"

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

/* glslc gives every sampler a binding, so the source must tell which are the user's. */
void rg_spv_opengl_units(rg_lowering *low, const rg_spv_variable *variable, uint32_t first)
{
    rg_shader *shader = low->linker->shader;
    for (size_t i = 0; low->opengl && low->source && i < low->source->bound.count; i++) {
        rg_spv_spend(low, 1);
        if (strcmp(low->source->bound.items[i], variable->notes.name) != 0)
            continue;
        for (uint32_t k = first; k < shader->uniform_count; k++)
            shader->uniforms[k].unit = variable->notes.binding + k - first;
    }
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

void rg_spv_opengl_border(rg_lowering *low, uint32_t binding, const rg_value *at, uint32_t axes,
                          rg_value color[4])
{
    rg_builder *b = low->builder;
    for (uint32_t axis = 0; low->opengl && axis < axes; axis++) {
        const rg_opengl_texture *texture = &low->opengl->textures[binding];
        if (!texture->has_border[axis])
            continue;
        rg_value tile = rg_op1(b, RG_OP_FLOOR, at[axis]), is_outside = rg_with_float(b, RG_OP_FNE, tile, 0);
        for (uint32_t c = 0; c < 4; c++)
            color[c] = rg_select(b, is_outside, rg_float(b, texture->border[c]), color[c]);
    }
}
