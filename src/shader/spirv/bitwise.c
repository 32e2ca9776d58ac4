/* The functions of integers, and of the bits of floats. */
#include "shader/spirv/arithmetic.h"

#include "raster/bits.h"

#include <float.h>

enum {

    INFINITY_BITS = 0x7f800000,
    HALF_BITS = 0x3f000000, /* 0.5 */
    EXPONENT_SHIFT = 23,
    EXPONENT_BIAS = 127,
};

rg_value rg_glsl_negate(rg_builder *b, rg_value x)
{
    return rg_bits_minus(b, 0, x);
}

rg_value rg_glsl_integer_abs(rg_builder *b, rg_value x)
{
    return rg_op2(b, RG_OP_SMAX, x, rg_glsl_negate(b, x));
}

rg_value rg_glsl_integer_sign(rg_builder *b, rg_value x)
{
    rg_value least = rg_int(b, -1);
    return rg_op3(b, RG_OP_SCLAMP, x, least, rg_int(b, 1));
}

/* Neighbouring groups of 1, 2, 4, 8 and 16 bits, the lower of each pair. */
static const uint32_t lower_groups[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

rg_value rg_glsl_bit_count(rg_builder *b, rg_value x)
{
    for (uint32_t i = 0; i < 5; i++) {
        rg_value upper = rg_field(b, x, 1U << i, lower_groups[i]);
        x = rg_op2(b, RG_OP_ADD, upper, rg_with_bits(b, RG_OP_AND, x, lower_groups[i]));
    }
    return x;
}

rg_value rg_glsl_bit_reverse(rg_builder *b, rg_value x)
{
    for (uint32_t i = 0; i < 5; i++) {
        rg_value upper = rg_field(b, x, 1U << i, lower_groups[i]);
        rg_value lower = rg_with_bits(b, RG_OP_AND, x, lower_groups[i]);
        x = rg_op2(b, RG_OP_OR, upper, rg_with_bits(b, RG_OP_SHL, lower, 1U << i));
    }
    return x;
}

/* With the bit below the highest cleared, converting cannot round up, so the exponent is the answer. */
rg_value rg_glsl_find_msb(rg_builder *b, rg_value x)
{
    x = rg_op2(b, RG_OP_AND, x, rg_op1(b, RG_OP_NOT, rg_with_bits(b, RG_OP_SHR, x, 1)));
    rg_value exponent = rg_with_bits(b, RG_OP_SHR, rg_op1(b, RG_OP_UINT_TO_FLOAT, x), EXPONENT_SHIFT);
    return rg_with_bits(b, RG_OP_SMAX, rg_with_bits(b, RG_OP_SUB, exponent, EXPONENT_BIAS), UINT32_MAX);
}

rg_value rg_glsl_find_signed_msb(rg_builder *b, rg_value x)
{
    return rg_glsl_find_msb(b, rg_op2(b, RG_OP_XOR, x, rg_with_bits(b, RG_OP_SAR, x, 31)));
}

rg_value rg_glsl_find_lsb(rg_builder *b, rg_value x)
{
    return rg_glsl_find_msb(b, rg_op2(b, RG_OP_AND, x, rg_glsl_negate(b, x)));
}

/* The low `count` bits; all of them from 32 on. */
static rg_value low_bits(rg_builder *b, rg_value count)
{
    rg_value above = rg_op2(b, RG_OP_SHL, rg_bits(b, UINT32_MAX), count);
    return rg_op1(b, RG_OP_NOT, rg_op2(b, RG_OP_AND, above, rg_with_bits(b, RG_OP_ULT, count, 32)));
}

rg_value rg_glsl_extract(rg_builder *b, rg_value x, rg_value y, rg_value z)
{
    rg_value mask = low_bits(b, z);
    return rg_op2(b, RG_OP_AND, rg_op2(b, RG_OP_SHR, x, y), mask);
}

rg_value rg_glsl_signed_extract(rg_builder *b, rg_value x, rg_value y, rg_value z)
{
    rg_value mask = low_bits(b, z), sign = rg_op2(b, RG_OP_XOR, mask, rg_with_bits(b, RG_OP_SHR, mask, 1));
    return rg_op2(b, RG_OP_SUB, rg_op2(b, RG_OP_XOR, rg_glsl_extract(b, x, y, z), sign), sign);
}

rg_value rg_glsl_insert(rg_builder *b, rg_value base, rg_value insert, rg_value offset, rg_value count)
{
    rg_value mask = rg_op2(b, RG_OP_SHL, low_bits(b, count), offset);
    rg_value difference = rg_op2(b, RG_OP_XOR, base, rg_op2(b, RG_OP_SHL, insert, offset));
    return rg_op2(b, RG_OP_XOR, base, rg_op2(b, RG_OP_AND, difference, mask));
}

rg_value rg_glsl_borrow(rg_builder *b, rg_value x, rg_value y)
{
    return rg_with_bits(b, RG_OP_AND, rg_op2(b, RG_OP_ULT, x, y), 1);
}

rg_value rg_glsl_carry(rg_builder *b, rg_value x, rg_value y)
{
    return rg_glsl_borrow(b, rg_op2(b, RG_OP_ADD, x, y), x);
}

/* Long multiplication in 16-bit digits. No partial sum passes (2^16 - 1)^2 + 2^16 - 1. */
rg_value rg_glsl_multiply_high(rg_builder *b, rg_value x, rg_value y)
{
    rg_value x0 = rg_field(b, x, 0, 0xffff), x1 = rg_field(b, x, 16, 0xffff);
    rg_value y0 = rg_field(b, y, 0, 0xffff), y1 = rg_field(b, y, 16, 0xffff);
    rg_value sum = rg_field(b, rg_op2(b, RG_OP_MUL, x0, y0), 16, 0xffff);
    sum = rg_op2(b, RG_OP_ADD, sum, rg_op2(b, RG_OP_MUL, x1, y0));
    rg_value high = rg_field(b, sum, 16, 0xffff), middle = rg_field(b, sum, 0, 0xffff);
    middle = rg_op2(b, RG_OP_ADD, middle, rg_op2(b, RG_OP_MUL, x0, y1));
    high = rg_op2(b, RG_OP_ADD, high, rg_field(b, middle, 16, 0xffff));
    return rg_op2(b, RG_OP_ADD, high, rg_op2(b, RG_OP_MUL, x1, y1));
}

/* Read as unsigned, a negative factor is 2^32 too large, which adds the other factor to the high word. */
rg_value rg_glsl_signed_multiply_high(rg_builder *b, rg_value x, rg_value y)
{
    rg_value high = rg_glsl_multiply_high(b, x, y);
    high = rg_op2(b, RG_OP_SUB, high, rg_op2(b, RG_OP_AND, rg_with_bits(b, RG_OP_SAR, x, 31), y));
    return rg_op2(b, RG_OP_SUB, high, rg_op2(b, RG_OP_AND, rg_with_bits(b, RG_OP_SAR, y, 31), x));
}

/* Every NaN gives the same bits, whether or not arithmetic has touched it. The last operation marks the
   result as an integer, so that it cannot make other integers beside it in a variable look like floats. */
rg_value rg_glsl_float_bits(rg_builder *b, rg_value x)
{
    rg_value is_nan = rg_glsl_is_nan(b, x);
    return rg_with_bits(b, RG_OP_OR, rg_glsl_select(b, is_nan, rg_bits(b, RG_CANONICAL_NAN), x), 0);
}

static rg_value is_denormal(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FLT, rg_op1(b, RG_OP_FABS, x), FLT_MIN);
}

static rg_value normalised(rg_builder *b, rg_value x)
{
    return rg_op2(b, RG_OP_FMUL, x, rg_glsl_choose(b, is_denormal(b, x), 0x1p24F, 1));
}

/* Neither zero, infinite nor NaN. */
static rg_value has_exponent(rg_builder *b, rg_value x)
{
    rg_value below = rg_with_bits(b, RG_OP_SUB, rg_op1(b, RG_OP_FABS, x), 1);
    return rg_with_bits(b, RG_OP_ULT, below, INFINITY_BITS - 1);
}

rg_value rg_glsl_significand(rg_builder *b, rg_value x)
{
    rg_value bits = rg_with_bits(b, RG_OP_AND, normalised(b, x), ~(uint32_t)INFINITY_BITS);
    bits = rg_with_bits(b, RG_OP_OR, bits, HALF_BITS);
    return rg_glsl_select(b, has_exponent(b, x), bits, x);
}

rg_value rg_glsl_exponent(rg_builder *b, rg_value x)
{
    rg_value exponent = rg_field(b, normalised(b, x), EXPONENT_SHIFT, 0xff);
    exponent = rg_op2(b, RG_OP_SUB, exponent, rg_with_bits(b, RG_OP_AND, is_denormal(b, x), 24));
    exponent = rg_with_bits(b, RG_OP_SUB, exponent, EXPONENT_BIAS - 1);
    return rg_op2(b, RG_OP_AND, exponent, has_exponent(b, x));
}

static rg_value scaled(rg_builder *b, rg_value x, rg_value exponent)
{
    rg_value biased = rg_with_bits(b, RG_OP_ADD, exponent, EXPONENT_BIAS);
    return rg_op2(b, RG_OP_FMUL, x, rg_with_bits(b, RG_OP_SHL, biased, EXPONENT_SHIFT));
}

/* In two steps, since one power of two spans only half of what a float does. */
rg_value rg_glsl_ldexp(rg_builder *b, rg_value x, rg_value y)
{
    rg_value least = rg_int(b, -252), exponent = rg_op3(b, RG_OP_SCLAMP, y, least, rg_int(b, 254));
    rg_value half = rg_with_bits(b, RG_OP_SAR, exponent, 1), rest = rg_op2(b, RG_OP_SUB, exponent, half);
    return scaled(b, scaled(b, x, half), rest);
}
