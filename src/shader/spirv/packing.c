/* packUnorm4x8 and its relatives. */
#include "shader/spirv/lowering.h"

#include "raster/color_words.h"
#include "shader/spirv/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

typedef struct {
    uint32_t pack, unpack;
    uint32_t bits;
    enum { UNSIGNED, SIGNED, HALF } encoding;
} layout;

static const layout layouts[] = {
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 8, UNSIGNED},
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 8, SIGNED},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 16, UNSIGNED},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 16, SIGNED},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, 16, HALF},
};

static float full_scale(const layout *format)
{
    return (float)((1U << (format->bits - (format->encoding == SIGNED))) - 1);
}

static rg_value encode(rg_builder *b, const layout *format, rg_value x)
{
    x = rg_with_float(b, RG_OP_FMUL, rg_glsl_clamp(b, x, format->encoding == SIGNED ? -1 : 0, 1),
                      full_scale(format));
    x = rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op1(b, RG_OP_ROUND, x));
    return rg_with_bits(b, RG_OP_AND, x, (1U << format->bits) - 1);
}

static rg_value decode(rg_builder *b, const layout *format, rg_value packed, uint32_t component)
{
    if (format->encoding == HALF)
        return rg_from_half(b, packed, component);
    rg_value x = rg_with_bits(b, RG_OP_SHL, packed, 32 - format->bits * (component + 1));
    x = rg_with_bits(b, format->encoding == SIGNED ? RG_OP_SAR : RG_OP_SHR, x, 32 - format->bits);
    x = rg_with_float(b, RG_OP_FDIV, rg_op1(b, RG_OP_INT_TO_FLOAT, x), full_scale(format));
    return format->encoding == SIGNED ? rg_with_float(b, RG_OP_FMAX, x, -1) : x;
}

static void lower_pack(rg_lowering *low, rg_spv_instruction in, const layout *format)
{
    rg_builder *b = low->builder;
    rg_spv_value vector = rg_spv_value_in(low, in, RG_SPV_ARGUMENTS);
    rg_value first = rg_spv_component(low, vector, 0);
    bool halves = format->encoding == HALF;
    rg_value packed =
        halves ? rg_to_halves(b, first, rg_spv_component(low, vector, 1)) : encode(b, format, first);
    for (uint32_t i = 1; !halves && i < 32 / format->bits; i++) {
        rg_value part = encode(b, format, rg_spv_component(low, vector, i));
        packed = rg_op2(b, RG_OP_OR, packed, rg_with_bits(b, RG_OP_SHL, part, i * format->bits));
    }
    rg_spv_set_result(low, in, &packed, 1);
}

static void lower_unpack(rg_lowering *low, rg_spv_instruction in, const layout *format)
{
    rg_value packed = rg_spv_scalar_in(low, in, RG_SPV_ARGUMENTS), parts[4];
    for (uint32_t i = 0; i < 32 / format->bits; i++)
        parts[i] = decode(low->builder, format, packed, i);
    rg_spv_set_result(low, in, parts, 32 / format->bits);
}

bool rg_spv_lower_packing(rg_lowering *low, rg_spv_instruction in, uint32_t function)
{
    for (const layout *format = layouts; format < layouts + sizeof layouts / sizeof *layouts; format++) {
        if (function == format->pack)
            lower_pack(low, in, format);
        else if (function == format->unpack)
            lower_unpack(low, in, format);
        else
            continue;
        return true;
    }
    return false;
}
