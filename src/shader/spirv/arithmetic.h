/* GLSL's scalar functions, written in lane operations. These definitions decide pixels. */
#ifndef RG_SHADER_SPIRV_ARITHMETIC_H
#define RG_SHADER_SPIRV_ARITHMETIC_H

#include "raster/shorthand.h"

typedef rg_value rg_glsl_unary(rg_builder *b, rg_value x);
typedef rg_value rg_glsl_binary(rg_builder *b, rg_value x, rg_value y);
typedef rg_value rg_glsl_ternary(rg_builder *b, rg_value x, rg_value y, rg_value z);

/* arithmetic.c. Each takes a short cut where that gives the same bits. */
rg_glsl_binary rg_glsl_subtract, rg_glsl_multiply, rg_glsl_divide;
rg_glsl_binary rg_glsl_signed_divide, rg_glsl_unsigned_divide, rg_glsl_signed_remainder,
    rg_glsl_unsigned_remainder;
rg_glsl_ternary rg_glsl_select;
rg_value rg_glsl_choose(rg_builder *b, rg_value condition, float if_true, float if_false);
rg_value rg_glsl_clamp(rg_builder *b, rg_value x, float low, float high);
rg_value rg_glsl_dot(rg_builder *b, const rg_value *x, const rg_value *y, uint32_t count);
rg_glsl_unary rg_glsl_reciprocal, rg_glsl_is_nan, rg_glsl_is_infinite, rg_glsl_sign, rg_glsl_fract,
    rg_glsl_radians, rg_glsl_degrees, rg_glsl_inverse_sqrt, rg_glsl_fwidth;
rg_glsl_binary rg_glsl_mod, rg_glsl_step;
rg_glsl_ternary rg_glsl_smoothstep;

/* transcendental.c */
rg_glsl_unary rg_glsl_tan, rg_glsl_asin, rg_glsl_acos, rg_glsl_atan, rg_glsl_exp, rg_glsl_log, rg_glsl_sinh,
    rg_glsl_cosh, rg_glsl_tanh, rg_glsl_asinh, rg_glsl_acosh, rg_glsl_atanh;
rg_glsl_binary rg_glsl_atan2, rg_glsl_pow;

/* bitwise.c */
rg_glsl_unary rg_glsl_negate, rg_glsl_integer_abs, rg_glsl_integer_sign, rg_glsl_bit_count,
    rg_glsl_bit_reverse, rg_glsl_find_lsb, rg_glsl_find_msb, rg_glsl_find_signed_msb, rg_glsl_float_bits,
    rg_glsl_significand, rg_glsl_exponent;
rg_glsl_binary rg_glsl_ldexp, rg_glsl_carry, rg_glsl_borrow, rg_glsl_multiply_high,
    rg_glsl_signed_multiply_high;
rg_glsl_ternary rg_glsl_extract, rg_glsl_signed_extract;
rg_value rg_glsl_insert(rg_builder *b, rg_value base, rg_value insert, rg_value offset, rg_value count);

#endif
