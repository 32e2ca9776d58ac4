/* The texture functions. A sampler's value is the number of its binding. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

typedef struct {
    rg_lowering *low;
    rg_spv_instruction in;
    uint32_t binding;
    rg_value at[2];
    rg_value level; /* or the bias */
    rg_value offset[2];
    rg_value across[2], down[2]; /* explicit derivatives */
} lookup;

static rg_value ask(const lookup *how, rg_op op, rg_value x, rg_value y, rg_value z)
{
    return rg_emit(how->low->builder,
                   (rg_instruction){.op = op, .operands = {x, y, z}, .immediate = how->binding});
}

static rg_value side(const lookup *how, uint32_t axis, rg_value level)
{
    return ask(how, axis ? RG_OP_TEXTURE_HEIGHT : RG_OP_TEXTURE_WIDTH, level, 0, 0);
}

static rg_value full_side(const lookup *how, uint32_t axis)
{
    return rg_op1(how->low->builder, RG_OP_INT_TO_FLOAT, side(how, axis, rg_bits(how->low->builder, 0)));
}

static void read_pair(const lookup *how, uint32_t index, rg_value pair[2])
{
    for (uint32_t axis = 0; axis < 2; axis++)
        pair[axis] = rg_spv_component(how->low, rg_spv_value_in(how->low, how->in, index), axis);
}

/* Reads the coordinates, and the optional operands whose mask is word `index`. */
static void read_operands(lookup *how, uint32_t index)
{
    rg_lowering *low = how->low;
    uint32_t mask = index < how->in.count ? how->in.words[index++] : 0;
    read_pair(how, 4, how->at);
    how->level = mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)
                     ? rg_spv_scalar_in(low, how->in, index++)
                     : rg_bits(low->builder, 0);
    if (mask & SpvImageOperandsGradMask) {
        read_pair(how, index++, how->across);
        read_pair(how, index++, how->down);
    }
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        read_pair(how, index, how->offset);
    if (mask >= SpvImageOperandsConstOffsetsMask)
        rg_spv_unsupported(low, mask & SpvImageOperandsConstOffsetsMask ? "textureGatherOffsets"
                                                                        : "this texture function");
}

static void unpack(const lookup *how, rg_value texel, rg_value color[4])
{
    rg_label_color(how->low->builder, texel, "texel");
    for (uint32_t i = 0; i < 4; i++)
        color[i] = rg_opn(how->low->builder, RG_OP_UNPACK, i, texel);
}

static rg_value squared_footprint(const lookup *how, const rg_value derivative[2])
{
    rg_value texels[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        texels[axis] = rg_op2(how->low->builder, RG_OP_FMUL, derivative[axis], full_side(how, axis));
    return rg_glsl_dot(how->low->builder, texels, texels, 2);
}

static rg_value level_from_derivatives(const lookup *how)
{
    rg_builder *b = how->low->builder;
    rg_value across = squared_footprint(how, how->across), down = squared_footprint(how, how->down);
    return rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_LOG2, rg_op2(b, RG_OP_FMAX, across, down)), 0.5F);
}

static void sample(lookup *how, rg_op op, bool projects, rg_value color[4])
{
    rg_lowering *low = how->low;
    rg_builder *b = low->builder;
    read_operands(how, 5);
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (projects)
            how->at[axis] =
                rg_glsl_divide(b, how->at[axis], rg_spv_component(low, rg_spv_value_in(low, how->in, 4), 2));
        if (how->offset[axis]) {
            rg_value texels = rg_op1(b, RG_OP_INT_TO_FLOAT, how->offset[axis]);
            rg_value shift = rg_op2(b, RG_OP_FDIV, texels, full_side(how, axis));
            how->at[axis] = rg_op2(b, RG_OP_FADD, how->at[axis], shift);
        }
    }
    rg_value level = how->across[0] ? level_from_derivatives(how) : how->level;
    unpack(how, ask(how, op, how->at[0], how->at[1], level), color);
}

static void fetch(lookup *how, rg_value color[4])
{
    read_operands(how, 5);
    for (uint32_t axis = 0; axis < 2 && how->offset[axis]; axis++)
        how->at[axis] = rg_op2(how->low->builder, RG_OP_ADD, how->at[axis], how->offset[axis]);
    unpack(how, ask(how, RG_OP_FETCH, how->at[0], how->at[1], how->level), color);
}

/* Samples the four texels at their centres, so that the sampler wraps them and no filter mixes them. */
static void gather(lookup *how, rg_value results[4])
{
    static const uint8_t corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    rg_builder *b = how->low->builder;
    uint32_t channel = 0;
    RG_SPV_REQUIRE(how->low, rg_builder_is_constant(b, rg_spv_scalar_in(how->low, how->in, 5), &channel));
    read_operands(how, 6);
    rg_value centres[2][2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value size = full_side(how, axis);
        rg_value first =
            rg_op1(b, RG_OP_FLOOR, rg_op3(b, RG_OP_FMAD, how->at[axis], size, rg_float(b, -0.5F)));
        if (how->offset[axis])
            first = rg_op2(b, RG_OP_FADD, first, rg_op1(b, RG_OP_INT_TO_FLOAT, how->offset[axis]));
        for (uint32_t i = 0; i < 2; i++)
            centres[axis][i] =
                rg_op2(b, RG_OP_FDIV, rg_with_float(b, RG_OP_FADD, first, (float)i + 0.5F), size);
    }
    for (uint32_t i = 0; i < 4; i++) {
        rg_value texel =
            ask(how, RG_OP_SAMPLE_LEVEL, centres[0][corners[i][0]], centres[1][corners[i][1]], how->level);
        results[i] = rg_opn(b, RG_OP_UNPACK, channel % 4, texel);
    }
}

/* Returns how many results there are. */
static uint32_t look_up(rg_lowering *low, rg_spv_instruction in, uint32_t binding, rg_value results[4])
{
    lookup how = {.low = low, .in = in, .binding = binding};
    switch (in.op) {
    case SpvOpImageSampleImplicitLod: sample(&how, RG_OP_SAMPLE, false, results); return 4;
    case SpvOpImageSampleExplicitLod: sample(&how, RG_OP_SAMPLE_LEVEL, false, results); return 4;
    case SpvOpImageSampleProjImplicitLod: sample(&how, RG_OP_SAMPLE, true, results); return 4;
    case SpvOpImageSampleProjExplicitLod: sample(&how, RG_OP_SAMPLE_LEVEL, true, results); return 4;
    case SpvOpImageFetch: fetch(&how, results); return 4;
    case SpvOpImageGather: gather(&how, results); return 4;
    case SpvOpImageQuerySizeLod:
        for (uint32_t axis = 0; axis < 2; axis++)
            results[axis] = side(&how, axis, rg_spv_scalar_in(low, in, 4));
        return 2;
    case SpvOpImageQueryLevels: results[0] = ask(&how, RG_OP_TEXTURE_LEVELS, 0, 0, 0); return 1;
    default:
        rg_spv_unsupported(low, in.op == SpvOpImageQueryLod ? "textureQueryLod" : "this texture function");
    }
}

bool rg_spv_lower_texture(rg_lowering *low, rg_spv_instruction in)
{
    if (in.op < SpvOpImageSampleImplicitLod || in.op > SpvOpImageQuerySamples)
        return false;
    rg_builder *b = low->builder;
    rg_value sampler = rg_spv_scalar_in(low, in, 3), results[4], others[4];
    uint32_t binding = 0, binding_count = low->linker->shader->binding_count;
    bool is_known = rg_builder_is_constant(b, sampler, &binding);
    RG_SPV_REQUIRE(low, binding < binding_count);
    uint32_t count = look_up(low, in, binding, results);
    /* A sampler chosen at run time: read them all, and select. */
    for (binding = 1; !is_known && binding < binding_count; binding++) {
        look_up(low, in, binding, others);
        for (uint32_t i = 0; i < count; i++)
            results[i] =
                rg_glsl_select(b, rg_with_bits(b, RG_OP_EQ, sampler, binding), others[i], results[i]);
    }
    rg_spv_set_result(low, in, results, count);
    return true;
}
