/* What each pure operation computes, for both engines. Integer division and shifts by an operand are left
   out: each engine has a way of its own. */
#ifndef RG_RASTER_LANES_OPERATIONS_H
#define RG_RASTER_LANES_OPERATIONS_H

#include "raster/lanes/maths.h"

RG_INLINE lanes_f smooth(lanes_f x)
{
    lanes_f t = f_saturate(x);
    return f_mul(f_mul(t, t), f_sub(splat_f(3), f_times(t, 2)));
}

RG_INLINE lanes_u byte_pairs(lanes_u pairs)
{
    return pair_min(pair_max(pairs, splat(0)), splat(EVEN_BYTES));
}

RG_INLINE lanes_u in_both_halves(lanes_u byte)
{
    return u_or(byte, u_shl(byte, 16));
}

RG_INLINE lanes_u pack(lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    return pack_bytes(f_times(r, 255), f_times(g, 255), f_times(b, 255), f_times(a, 255));
}

RG_INLINE lanes_u modulate(lanes_u color, lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    return pack_bytes(f_mul(byte_to_float(color, 0), r), f_mul(byte_to_float(color, 1), g),
                      f_mul(byte_to_float(color, 2), b), f_mul(byte_to_float(color, 3), a));
}

/* Calls X(operation, result) for each. The operands are the lanes_u a to e, and the immediate is n. */
/* clang-format off */
#define RG_FORMULAS(X) \
    X(RG_OP_FADD, as_u(f_add(as_f(a), as_f(b)))) \
    X(RG_OP_FSUB, as_u(f_sub(as_f(a), as_f(b)))) \
    X(RG_OP_FMUL, as_u(f_mul(as_f(a), as_f(b)))) \
    X(RG_OP_FDIV, as_u(f_div(as_f(a), as_f(b)))) \
    X(RG_OP_FMAD, as_u(f_mad(as_f(a), as_f(b), as_f(c)))) \
    X(RG_OP_FMSUB, as_u(f_sub(f_mul(as_f(a), as_f(b)), as_f(c)))) \
    X(RG_OP_FNMAD, as_u(f_sub(as_f(c), f_mul(as_f(a), as_f(b))))) \
    X(RG_OP_FDOT2, as_u(f_mad(as_f(a), as_f(b), f_mul(as_f(c), as_f(d))))) \
    X(RG_OP_FMIN, as_u(f_min(as_f(a), as_f(b)))) \
    X(RG_OP_FMAX, as_u(f_max(as_f(a), as_f(b)))) \
    X(RG_OP_FCLAMP, as_u(f_min(f_max(as_f(a), as_f(b)), as_f(c)))) \
    X(RG_OP_FMIX, as_u(f_mad(as_f(a), f_sub(splat_f(1), as_f(c)), f_mul(as_f(b), as_f(c))))) \
    X(RG_OP_FSMOOTH, as_u(smooth(as_f(a)))) \
    X(RG_OP_FNEG, u_xor(a, splat(SIGN_BIT))) \
    X(RG_OP_FABS, as_u(f_abs(as_f(a)))) \
    X(RG_OP_FSQRT, as_u(f_sqrt(as_f(a)))) \
    X(RG_OP_FLOOR, as_u(f_floor(as_f(a)))) \
    X(RG_OP_CEIL, as_u(f_ceil(as_f(a)))) \
    X(RG_OP_TRUNC, as_u(f_trunc(as_f(a)))) \
    X(RG_OP_ROUND, as_u(f_round(as_f(a)))) \
    X(RG_OP_SIN, as_u(f_sin(as_f(a)))) \
    X(RG_OP_COS, as_u(f_cos(as_f(a)))) \
    X(RG_OP_EXP2, as_u(f_exp2(as_f(a)))) \
    X(RG_OP_LOG2, as_u(f_log2(as_f(a)))) \
    X(RG_OP_FEQ, comparison_to_lanes(f_equal(as_f(a), as_f(b)))) \
    X(RG_OP_FNE, comparison_to_lanes(mask_not(f_equal(as_f(a), as_f(b))))) \
    X(RG_OP_FLT, comparison_to_lanes(f_less(as_f(a), as_f(b)))) \
    X(RG_OP_FLE, comparison_to_lanes(f_less_equal(as_f(a), as_f(b)))) \
    X(RG_OP_FLOAT_TO_INT, (lanes_u)saturate_to_int(as_f(a))) \
    X(RG_OP_FLOAT_TO_UINT, saturate_to_uint(as_f(a))) \
    X(RG_OP_INT_TO_FLOAT, as_u(int_to_float((lanes_i)a))) \
    X(RG_OP_UINT_TO_FLOAT, as_u(uint_to_float(a))) \
    X(RG_OP_ADD, u_add(a, b)) \
    X(RG_OP_SUB, u_sub(a, b)) \
    X(RG_OP_MUL, u_mul(a, b)) \
    X(RG_OP_AND, u_and(a, b)) \
    X(RG_OP_OR, u_or(a, b)) \
    X(RG_OP_XOR, u_xor(a, b)) \
    X(RG_OP_NOT, u_xor(a, splat(UINT32_MAX))) \
    X(RG_OP_FIELD, u_and(u_shr(a, n), b)) \
    X(RG_OP_SMIN, (lanes_u)i_min((lanes_i)a, (lanes_i)b)) \
    X(RG_OP_SMAX, (lanes_u)i_max((lanes_i)a, (lanes_i)b)) \
    X(RG_OP_UMIN, u_min(a, b)) \
    X(RG_OP_UMAX, u_max(a, b)) \
    X(RG_OP_SCLAMP, (lanes_u)i_min(i_max((lanes_i)a, (lanes_i)b), (lanes_i)c)) \
    X(RG_OP_EQ, comparison_to_lanes(u_equal(a, b))) \
    X(RG_OP_NE, comparison_to_lanes(mask_not(u_equal(a, b)))) \
    X(RG_OP_SLT, comparison_to_lanes(i_less((lanes_i)a, (lanes_i)b))) \
    X(RG_OP_SLE, comparison_to_lanes(mask_not(i_less((lanes_i)b, (lanes_i)a)))) \
    X(RG_OP_ULT, comparison_to_lanes(u_less(a, b))) \
    X(RG_OP_ULE, comparison_to_lanes(u_less_equal(a, b))) \
    X(RG_OP_SELECT, choose(mask_of_sign(a), b, c)) \
    X(RG_OP_PAIR_ADD, pair_add(a, b)) \
    X(RG_OP_PAIR_SUB, pair_sub(a, b)) \
    X(RG_OP_PAIR_MUL, pair_mul(a, b)) \
    X(RG_OP_PAIR_MUL_HIGH, pair_mul_high(a, b)) \
    X(RG_OP_PAIR_MAD, pair_add(pair_mul(a, b), c)) \
    X(RG_OP_PAIR_SHL, pair_shl(a, n)) \
    X(RG_OP_PAIR_SHR, pair_shr(a, n)) \
    X(RG_OP_PAIR_SAR, pair_sar(a, n)) \
    X(RG_OP_PAIR_MIN, pair_min(a, b)) \
    X(RG_OP_PAIR_MAX, pair_max(a, b)) \
    X(RG_OP_PAIR_JOIN, u_or(byte_pairs(a), u_shl(byte_pairs(b), 8))) \
    X(RG_OP_PAIR_SPREAD, in_both_halves(u_masked(u_shr(a, 8 * n), 255))) \
    X(RG_OP_PACK, pack(as_f(a), as_f(b), as_f(c), as_f(d))) \
    X(RG_OP_UNPACK, as_u(f_times(byte_to_float(a, n), 1.0f / 255.0f))) \
    X(RG_OP_MODULATE, modulate(a, as_f(b), as_f(c), as_f(d), as_f(e)))
/* clang-format on */

#endif
