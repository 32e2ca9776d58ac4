/* The texture functions. A sampler's value is the number of its binding. */
#include "shader/spirv/lowering.h"

#include "raster/texture_detail.h"
#include "shader/spirv/arithmetic.h"

typedef struct {
    rg_lowering *low;
    rg_spv_instruction in;
    uint32_t binding;
    rg_sampler_type type;
    bool is_1d, is_rectangle;
    rg_footprint footprint; /* the steps are 0 without explicit derivatives */
    rg_value level;         /* or the bias */
    rg_value offset[3];
} lookup;

static rg_value ask(const lookup *how, rg_op op, rg_value x, rg_value y, rg_value z)
{
    rg_sampler_type type = op == RG_OP_TEXTURE_LAYERS ? how->type : RG_SAMPLER_2D;
    return rg_emit(how->low->builder,
                   (rg_instruction){.op = op,
                                    .operands = {x, y, z},
                                    .immediate = rg_lookup_immediate(how->binding, type, 0)});
}

/* The operations for offsets, and for all samplers but sampler2D. */
static rg_value ask_typed(const lookup *how, rg_op op, uint32_t channel, rg_value d, rg_value e)
{
    const rg_value *at = how->footprint.at;
    return rg_emit(
        how->low->builder,
        (rg_instruction){.op = op,
                         .operands = {at[0], at[1], at[2] ? at[2] : rg_bits(how->low->builder, 0), d, e},
                         .immediate = rg_lookup_immediate(how->binding, how->type, channel)});
}

static rg_value side(const lookup *how, uint32_t axis, rg_value level)
{
    static const rg_op ops[3] = {RG_OP_TEXTURE_WIDTH, RG_OP_TEXTURE_HEIGHT, RG_OP_TEXTURE_LAYERS};
    return ask(how, ops[axis], level, 0, 0);
}

static rg_value full_side(const void *context, uint32_t axis)
{
    const lookup *how = context;
    return rg_op1(how->low->builder, RG_OP_INT_TO_FLOAT, side(how, axis, rg_bits(how->low->builder, 0)));
}

static void read_vector(const lookup *how, uint32_t index, uint32_t count, rg_value *vector)
{
    rg_spv_value value = rg_spv_value_in(how->low, how->in, index);
    for (uint32_t axis = 0; axis < count; axis++) /* a 1D texture is the first row */
        vector[axis] = how->is_1d && axis == 1
                           ? rg_bits(how->low->builder, 0)
                           : rg_spv_component(how->low, value, axis - (how->is_1d && axis));
}

/* Without the depth to compare, which is an operand of its own. */
static uint32_t coordinate_count(const lookup *how)
{
    return how->type == RG_SAMPLER_2D || how->type == RG_SAMPLER_SHADOW ? 2 : 3;
}

/* Reads the coordinates, and the optional operands whose mask is word `index`. */
static void read_operands(lookup *how, uint32_t index)
{
    rg_lowering *low = how->low;
    uint32_t mask = index < how->in.count ? how->in.words[index++] : 0, axes = rg_stepped_axes(how->type);
    read_vector(how, 4, coordinate_count(how), how->footprint.at);
    if (how->type == RG_SAMPLER_SHADOW)
        how->footprint.at[2] = rg_spv_scalar_in(low, how->in, 5);
    how->level = mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)
                     ? rg_spv_scalar_in(low, how->in, index++)
                     : rg_bits(low->builder, 0);
    for (uint32_t i = 0; i < 2 && mask & SpvImageOperandsGradMask; i++)
        read_vector(how, index++, axes, how->footprint.steps[i]);
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        read_vector(how, index, axes, how->offset);
    if (mask >= SpvImageOperandsConstOffsetsMask)
        rg_spv_unsupported(low, mask & SpvImageOperandsConstOffsetsMask ? "textureGatherOffsets"
                                                                        : "this texture function");
}

static rg_value packed_offsets(const lookup *how)
{
    rg_builder *b = how->low->builder;
    rg_value packed = rg_bits(b, 0);
    for (uint32_t axis = 0; axis < 3 && how->offset[axis]; axis++) {
        rg_value byte = rg_with_bits(b, RG_OP_AND, how->offset[axis], 255);
        packed = rg_op2(b, RG_OP_OR, packed, rg_with_bits(b, RG_OP_SHL, byte, 8 * axis));
    }
    return packed;
}

static void unpack(const lookup *how, rg_value texel, rg_value color[4])
{
    rg_label_color(how->low->builder, texel, "texel");
    for (uint32_t i = 0; i < 4; i++)
        color[i] = rg_opn(how->low->builder, RG_OP_UNPACK, i, texel);
}

static rg_value level_from_derivatives(lookup *how)
{
    how->footprint.type = how->type;
    how->footprint.side = full_side;
    how->footprint.context = how;
    return rg_emit_detail(how->low->builder, &how->footprint);
}

/* A rectangle's coordinates count texels, and a 1D texture is read half way down. */
static void normalise(lookup *how)
{
    rg_builder *b = how->low->builder;
    rg_footprint *footprint = &how->footprint;
    if (how->is_1d)
        footprint->at[1] = rg_float(b, 0.5F);
    for (uint32_t axis = 0; how->is_rectangle && axis < 2; axis++) {
        footprint->at[axis] = rg_op2(b, RG_OP_FDIV, footprint->at[axis], full_side(how, axis));
        for (uint32_t i = 0; i < 2 && footprint->steps[i][axis]; i++)
            footprint->steps[i][axis] =
                rg_op2(b, RG_OP_FDIV, footprint->steps[i][axis], full_side(how, axis));
    }
}

static void sample(lookup *how, bool implicit, bool projects, rg_value color[4])
{
    rg_lowering *low = how->low;
    rg_builder *b = low->builder;
    rg_value *at = how->footprint.at;
    read_operands(how, how->type == RG_SAMPLER_SHADOW ? 6 : 5);
    for (uint32_t axis = 0; projects && axis < 3 && at[axis]; axis++)
        at[axis] = rg_glsl_divide(
            b, at[axis],
            rg_spv_component(low, rg_spv_value_in(low, how->in, 4), coordinate_count(how) - how->is_1d));
    normalise(how);
    rg_value level = how->footprint.steps[0][0] ? level_from_derivatives(how) : how->level;
    level = rg_spv_opengl_level(low, how->binding, level);
    if (how->type == RG_SAMPLER_SHADOW)
        at[2] = rg_spv_opengl_reference(low, at[2]);
    unpack(how,
           how->type == RG_SAMPLER_2D && !how->offset[0]
               ? ask(how, implicit ? RG_OP_SAMPLE : RG_OP_SAMPLE_LEVEL, at[0], at[1], level)
               : ask_typed(how, implicit ? RG_OP_LOOKUP : RG_OP_LOOKUP_LEVEL, 0, level, packed_offsets(how)),
           color);
    for (uint32_t c = 0; c < 4; c++)
        color[c] = rg_spv_opengl_border(low, how->binding, at, rg_stepped_axes(how->type), c, color[c]);
}

static void fetch(lookup *how, rg_value color[4])
{
    rg_value *at = how->footprint.at;
    read_operands(how, 5);
    for (uint32_t axis = 0; axis < 3 && how->offset[axis]; axis++)
        at[axis] = rg_op2(how->low->builder, RG_OP_ADD, at[axis], how->offset[axis]);
    unpack(how,
           how->type == RG_SAMPLER_2D ? ask(how, RG_OP_FETCH, at[0], at[1], how->level)
                                      : ask_typed(how, RG_OP_FETCH_LAYER, 0, how->level, 0),
           color);
}

/* Samples the four texels at their centres, so that the sampler wraps them and no filter mixes them. */
static void gather_2d(const lookup *how, uint32_t channel, rg_value results[4])
{
    static const uint8_t corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    rg_builder *b = how->low->builder;
    rg_value centres[2][2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value size = full_side(how, axis);
        rg_value first =
            rg_op1(b, RG_OP_FLOOR, rg_op3(b, RG_OP_FMAD, how->footprint.at[axis], size, rg_float(b, -0.5F)));
        if (how->offset[axis])
            first = rg_op2(b, RG_OP_FADD, first, rg_op1(b, RG_OP_INT_TO_FLOAT, how->offset[axis]));
        for (uint32_t i = 0; i < 2; i++)
            centres[axis][i] =
                rg_op2(b, RG_OP_FDIV, rg_with_float(b, RG_OP_FADD, first, (float)i + 0.5F), size);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const rg_value at[2] = {centres[0][corners[i][0]], centres[1][corners[i][1]]};
        rg_value texel = ask(how, RG_OP_SAMPLE_LEVEL, at[0], at[1], how->level);
        results[i] = rg_spv_opengl_border(how->low, how->binding, at, 2, channel,
                                          rg_opn(b, RG_OP_UNPACK, channel, texel));
    }
}

static void gather(lookup *how, rg_value results[4])
{
    uint32_t channel = 0;
    if (how->type != RG_SAMPLER_SHADOW)
        RG_SPV_REQUIRE(how->low, rg_builder_is_constant(how->low->builder,
                                                        rg_spv_scalar_in(how->low, how->in, 5), &channel));
    read_operands(how, 6);
    normalise(how);
    if (how->type == RG_SAMPLER_2D)
        gather_2d(how, channel % 4, results);
    else
        unpack(how, ask_typed(how, RG_OP_GATHER, channel % 4, packed_offsets(how), 0), results);
}

static uint32_t measure(const lookup *how, rg_value results[4])
{
    uint32_t count = how->type == RG_SAMPLER_ARRAY || how->type == RG_SAMPLER_3D ? 3 : 2;
    rg_value level = how->in.op == SpvOpImageQuerySize ? rg_bits(how->low->builder, 0)
                                                       : rg_spv_scalar_in(how->low, how->in, 4);
    for (uint32_t axis = 0; axis < count - how->is_1d; axis++)
        results[axis] = side(how, axis + (how->is_1d && axis), level);
    return count - how->is_1d;
}

/* Returns how many results there are. */
static uint32_t look_up(rg_lowering *low, rg_spv_instruction in, uint32_t binding, rg_value results[4])
{
    const rg_spv_type *sampler = rg_spv_value_in(low, in, 3).type;
    lookup how = {.low = low,
                  .in = in,
                  .binding = binding,
                  .type = low->linker->binding_types[binding],
                  .is_1d = sampler->is_1d,
                  .is_rectangle = sampler->is_rectangle};
    switch (in.op) {
    case SpvOpImageSampleImplicitLod: sample(&how, true, false, results); return 4;
    case SpvOpImageSampleExplicitLod: sample(&how, false, false, results); return 4;
    case SpvOpImageSampleProjImplicitLod: sample(&how, true, true, results); return 4;
    case SpvOpImageSampleProjExplicitLod: sample(&how, false, true, results); return 4;
    case SpvOpImageSampleDrefImplicitLod: sample(&how, true, false, results); return 1;
    case SpvOpImageSampleDrefExplicitLod: sample(&how, false, false, results); return 1;
    case SpvOpImageSampleProjDrefImplicitLod: sample(&how, true, true, results); return 1;
    case SpvOpImageSampleProjDrefExplicitLod: sample(&how, false, true, results); return 1;
    case SpvOpImageFetch: fetch(&how, results); return 4;
    case SpvOpImageGather:
    case SpvOpImageDrefGather: gather(&how, results); return 4;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: return measure(&how, results);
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
    /* A sampler chosen at run time: read all of its type, and select. */
    const rg_sampler_type *types = low->linker->binding_types;
    rg_sampler_type type = rg_spv_value_in(low, in, 3).type->sampler_type;
    while (!is_known && binding + 1 < binding_count && types[binding] != type)
        binding++;
    RG_SPV_REQUIRE(low, types[binding] == type);
    uint32_t count = look_up(low, in, binding, results);
    while (!is_known && ++binding < binding_count) {
        if (types[binding] != type)
            continue;
        look_up(low, in, binding, others);
        for (uint32_t i = 0; i < count; i++)
            results[i] =
                rg_glsl_select(b, rg_with_bits(b, RG_OP_EQ, sampler, binding), others[i], results[i]);
    }
    rg_spv_set_result(low, in, results, count);
    return true;
}
