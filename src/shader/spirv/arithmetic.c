#include "shader/spirv/arithmetic.h"

#include <math.h>

enum { ONE_BITS = 0x3f800000, SIGNIFICAND_BITS = 0x007fffff };

static bool has_bits(const rg_builder *b, rg_value x, uint32_t wanted)
{
    uint32_t bits = 0;
    return rg_builder_is_constant(b, x, &bits) && bits == wanted;
}

rg_value rg_glsl_subtract(rg_builder *b, rg_value x, rg_value y)
{
    return has_bits(b, y, 0) ? x : rg_op2(b, RG_OP_FSUB, x, y);
}

rg_value rg_glsl_multiply(rg_builder *b, rg_value x, rg_value y)
{
    return has_bits(b, y, ONE_BITS) ? x : has_bits(b, x, ONE_BITS) ? y : rg_op2(b, RG_OP_FMUL, x, y);
}

rg_value rg_glsl_reciprocal(rg_builder *b, rg_value x)
{
    return rg_op2(b, RG_OP_FDIV, rg_float(b, 1), x);
}

/* The reciprocal of a power of two is exact, as are those of zero and infinity. */
rg_value rg_glsl_divide(rg_builder *b, rg_value x, rg_value y)
{
    uint32_t bits = 0;
    if (rg_builder_is_constant(b, y, &bits) && (bits & SIGNIFICAND_BITS) == 0)
        return rg_glsl_multiply(b, x, rg_glsl_reciprocal(b, y));
    return rg_op2(b, RG_OP_FDIV, x, y);
}

/* n if `x` is the constant 2^n with n from 1 to 30, otherwise 0. */
static uint32_t power_of_two(const rg_builder *b, rg_value x)
{
    uint32_t bits = 0;
    if (!rg_builder_is_constant(b, x, &bits) || bits < 2 || bits > 1U << 30 || (bits & (bits - 1)))
        return 0;
    return (uint32_t)__builtin_ctz(bits);
}

rg_value rg_glsl_unsigned_divide(rg_builder *b, rg_value x, rg_value y)
{
    uint32_t shift = power_of_two(b, y);
    return shift ? rg_with_bits(b, RG_OP_SHR, x, shift) : rg_op2(b, RG_OP_UDIV, x, y);
}

rg_value rg_glsl_unsigned_remainder(rg_builder *b, rg_value x, rg_value y)
{
    uint32_t shift = power_of_two(b, y);
    return shift ? rg_with_bits(b, RG_OP_AND, x, (1U << shift) - 1) : rg_op2(b, RG_OP_UREM, x, y);
}

/* Adds 2^shift - 1 to a negative number, so that shifting it rounds toward zero. */
static rg_value biased(rg_builder *b, rg_value x, uint32_t shift)
{
    rg_value sign = shift == 1 ? x : rg_with_bits(b, RG_OP_SAR, x, 31);
    return rg_op2(b, RG_OP_ADD, x, rg_with_bits(b, RG_OP_SHR, sign, 32 - shift));
}

rg_value rg_glsl_signed_divide(rg_builder *b, rg_value x, rg_value y)
{
    uint32_t shift = power_of_two(b, y);
    return shift ? rg_with_bits(b, RG_OP_SAR, biased(b, x, shift), shift) : rg_op2(b, RG_OP_SDIV, x, y);
}

rg_value rg_glsl_signed_remainder(rg_builder *b, rg_value x, rg_value y)
{
    uint32_t shift = power_of_two(b, y);
    if (!shift)
        return rg_op2(b, RG_OP_SREM, x, y);
    return rg_op2(b, RG_OP_SUB, x, rg_with_bits(b, RG_OP_AND, biased(b, x, shift), UINT32_MAX << shift));
}

rg_value rg_glsl_select(rg_builder *b, rg_value x, rg_value y, rg_value z)
{
    return y == z ? y : rg_select(b, x, y, z);
}

rg_value rg_glsl_choose(rg_builder *b, rg_value condition, float if_true, float if_false)
{
    rg_value yes = rg_float(b, if_true);
    return rg_glsl_select(b, condition, yes, rg_float(b, if_false));
}

rg_value rg_glsl_clamp(rg_builder *b, rg_value x, float low, float high)
{
    rg_value least = rg_float(b, low);
    return rg_op3(b, RG_OP_FCLAMP, x, least, rg_float(b, high));
}

rg_value rg_glsl_dot(rg_builder *b, const rg_value *x, const rg_value *y, uint32_t count)
{
    if (count < 2)
        return rg_glsl_multiply(b, x[0], y[0]);
    rg_value sum = rg_emit(b, (rg_instruction){.op = RG_OP_FDOT2, .operands = {x[0], y[0], x[1], y[1]}});
    for (uint32_t i = 2; i < count; i++)
        sum = rg_op2(b, RG_OP_FADD, rg_glsl_multiply(b, x[i], y[i]), sum);
    return sum;
}

rg_value rg_glsl_is_nan(rg_builder *b, rg_value x)
{
    return rg_op2(b, RG_OP_FNE, x, x);
}

rg_value rg_glsl_is_infinite(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FEQ, rg_op1(b, RG_OP_FABS, x), INFINITY);
}

rg_value rg_glsl_sign(rg_builder *b, rg_value x)
{
    rg_value zero = rg_float(b, 0), one = rg_float(b, 1);
    rg_value otherwise = rg_glsl_choose(b, rg_op2(b, RG_OP_FLT, x, zero), -1, 0);
    return rg_glsl_select(b, rg_op2(b, RG_OP_FLT, zero, x), one, otherwise);
}

rg_value rg_glsl_fract(rg_builder *b, rg_value x)
{
    return rg_op2(b, RG_OP_FSUB, x, rg_op1(b, RG_OP_FLOOR, x));
}

rg_value rg_glsl_radians(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FMUL, x, (float)(M_PI / 180));
}

rg_value rg_glsl_degrees(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FMUL, x, (float)(180 / M_PI));
}

rg_value rg_glsl_inverse_sqrt(rg_builder *b, rg_value x)
{
    return rg_glsl_reciprocal(b, rg_op1(b, RG_OP_FSQRT, x));
}

rg_value rg_glsl_fwidth(rg_builder *b, rg_value x)
{
    rg_value across = rg_op1(b, RG_OP_FABS, rg_op1(b, RG_OP_DDX, x));
    return rg_op2(b, RG_OP_FADD, across, rg_op1(b, RG_OP_FABS, rg_op1(b, RG_OP_DDY, x)));
}

rg_value rg_glsl_mod(rg_builder *b, rg_value x, rg_value y)
{
    return rg_op2(b, RG_OP_FSUB, x, rg_glsl_multiply(b, y, rg_op1(b, RG_OP_FLOOR, rg_glsl_divide(b, x, y))));
}

rg_value rg_glsl_step(rg_builder *b, rg_value x, rg_value y)
{
    return rg_glsl_choose(b, rg_op2(b, RG_OP_FLT, y, x), 0, 1);
}

/* The edges are mostly constant, so their reciprocal is free. At the upper edge d (1 / d) is 1 or the
   float just below, and FSMOOTH rounds to exactly 1 for both. */
rg_value rg_glsl_smoothstep(rg_builder *b, rg_value x, rg_value y, rg_value z)
{
    rg_value scale = rg_glsl_reciprocal(b, rg_glsl_subtract(b, y, x));
    return rg_op1(b, RG_OP_FSMOOTH, rg_glsl_multiply(b, rg_glsl_subtract(b, z, x), scale));
}
