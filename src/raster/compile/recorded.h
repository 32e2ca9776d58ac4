/* The lane primitives of lanes/scalar.h, as nodes of the graph being recorded. Include lanes.h instead. */
#ifndef RG_RASTER_COMPILE_RECORDED_H
#define RG_RASTER_COMPILE_RECORDED_H

#include "raster/compile/graph.h"

/* The formulas have no argument to carry it in. */
extern _Thread_local rg_graph *rg_recording;

typedef rg_ref lanes_f, lanes_i, lanes_u, lanes_mask;

/* Each is one primitive. */
#define RECORD_ONE(name, primitive)                                                                          \
    RG_INLINE rg_ref name(rg_ref a)                                                                          \
    {                                                                                                        \
        return rg_graph_do(rg_recording, primitive, a, 0);                                                   \
    }
#define RECORD_TWO(name, primitive)                                                                          \
    RG_INLINE rg_ref name(rg_ref a, rg_ref b)                                                                \
    {                                                                                                        \
        return rg_graph_do(rg_recording, primitive, a, b);                                                   \
    }
#define RECORD_SHIFT(name, primitive)                                                                        \
    RG_INLINE rg_ref name(rg_ref a, uint32_t count)                                                          \
    {                                                                                                        \
        return rg_graph_shift(rg_recording, primitive, a, count);                                            \
    }

RECORD_ONE(f_sqrt, RG_DO_FSQRT)
RECORD_ONE(f_floor, RG_DO_FLOOR)
RECORD_ONE(f_ceil, RG_DO_CEIL)
RECORD_ONE(f_trunc, RG_DO_TRUNC)
RECORD_ONE(f_round, RG_DO_ROUND)
RECORD_ONE(int_to_float, RG_DO_INT_TO_FLOAT)
RECORD_ONE(trunc_to_int, RG_DO_TRUNC_TO_INT)
RECORD_ONE(round_to_int, RG_DO_ROUND_TO_INT)
RECORD_TWO(f_add, RG_DO_FADD)
RECORD_TWO(f_sub, RG_DO_FSUB)
RECORD_TWO(f_mul, RG_DO_FMUL)
RECORD_TWO(f_div, RG_DO_FDIV)
RECORD_TWO(f_min, RG_DO_FMIN)
RECORD_TWO(f_max, RG_DO_FMAX)
RECORD_TWO(f_equal, RG_DO_FEQ)
RECORD_TWO(u_add, RG_DO_ADD)
RECORD_TWO(u_sub, RG_DO_SUB)
RECORD_TWO(u_mul, RG_DO_MUL)
RECORD_TWO(u_and, RG_DO_AND)
RECORD_TWO(u_or, RG_DO_OR)
RECORD_TWO(u_xor, RG_DO_XOR)
RECORD_TWO(u_min, RG_DO_UMIN)
RECORD_TWO(u_max, RG_DO_UMAX)
RECORD_TWO(i_min, RG_DO_SMIN)
RECORD_TWO(i_max, RG_DO_SMAX)
RECORD_TWO(u_equal, RG_DO_EQ)
RECORD_TWO(pair_add, RG_DO_PAIR_ADD)
RECORD_TWO(pair_sub, RG_DO_PAIR_SUB)
RECORD_TWO(pair_mul, RG_DO_PAIR_MUL)
RECORD_TWO(pair_scale, RG_DO_PAIR_MUL)
RECORD_TWO(pair_mul_high, RG_DO_PAIR_MUL_HIGH)
RECORD_TWO(pair_min, RG_DO_PAIR_MIN)
RECORD_TWO(pair_max, RG_DO_PAIR_MAX)
RECORD_SHIFT(u_shl, RG_DO_SHL_BY)
RECORD_SHIFT(u_shr, RG_DO_SHR_BY)
RECORD_SHIFT(u_sar, RG_DO_SAR_BY)
RECORD_SHIFT(pair_shl, RG_DO_PAIR_SHL_BY)
RECORD_SHIFT(pair_shr, RG_DO_PAIR_SHR_BY)
RECORD_SHIFT(pair_sar, RG_DO_PAIR_SAR_BY)

RG_INLINE bool target_has(rg_primitive primitive)
{
    return rg_recording->target->has(rg_recording->target, primitive);
}

RG_INLINE lanes_f as_f(lanes_u bits)
{
    return bits;
}
RG_INLINE lanes_u as_u(lanes_f value)
{
    return value;
}
RG_INLINE lanes_u splat(uint32_t bits)
{
    return rg_graph_constant(rg_recording, bits);
}

RG_INLINE lanes_mask mask_not(lanes_mask mask)
{
    return u_xor(mask, splat(UINT32_MAX));
}
RG_INLINE lanes_mask f_less(lanes_f a, lanes_f b)
{
    return rg_graph_do(rg_recording, RG_DO_FGT, b, a);
}
RG_INLINE lanes_mask f_less_equal(lanes_f a, lanes_f b)
{
    return rg_graph_do(rg_recording, RG_DO_FGE, b, a);
}
RG_INLINE lanes_mask i_less(lanes_i a, lanes_i b)
{
    return rg_graph_do(rg_recording, RG_DO_SGT, b, a);
}
RG_INLINE lanes_mask u_less_equal(lanes_u a, lanes_u b)
{
    return u_equal(u_min(a, b), a);
}
RG_INLINE lanes_mask u_less(lanes_u a, lanes_u b)
{
    return mask_not(u_less_equal(b, a));
}
/* Only for `choose`, which looks at top bits alone. */
RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return value;
}
RG_INLINE lanes_u comparison_to_lanes(lanes_mask mask)
{
    return mask;
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return rg_graph_select(rg_recording, mask, yes, no);
}

/* The same 16 bytes number those of each 128 bits. */
RG_INLINE lanes_u shuffle_bytes(lanes_u value, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    rg_ref pattern = rg_graph_pattern(rg_recording, (uint32_t[4]){a, b, c, d}, 4);
    return rg_graph_do(rg_recording, RG_DO_SHUFFLE, value, pattern);
}

RG_INLINE lanes_u spread_byte(lanes_u value, uint32_t n)
{
    uint32_t first = 0x80008000 + n * 0x10001, step = 0x40004;
    return shuffle_bytes(value, first, first + step, first + 2 * step, first + 3 * step);
}
RG_INLINE lanes_u alpha_weight(lanes_u color)
{
    return spread_byte(color, 3);
}
RG_INLINE lanes_u mix_weight(lanes_u fixed)
{
    return u_shl(spread_byte(fixed, 0), 7);
}
RG_INLINE lanes_u pair_mix(lanes_u a, lanes_u b, lanes_u weight)
{
    return pair_add(a, rg_graph_do(rg_recording, RG_DO_PAIR_MUL_ROUNDED, pair_sub(b, a), weight));
}

/* As lanes/neon.h and lanes/x86.h do it. */
RG_INLINE lanes_u pack_bytes(lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    rg_ref channels[4] = {r, g, b, a};
    if (target_has(RG_DO_ROUND_TO_UINT)) {
        lanes_u color = splat(0);
        for (uint32_t i = 0; i < 4; i++) {
            lanes_u whole = rg_graph_do(rg_recording, RG_DO_ROUND_TO_UINT, channels[i], 0);
            color = u_or(u_shl(u_min(whole, splat(255)), 8 * i), color);
        }
        return color;
    }
    for (size_t i = 0; i < 4; i++)
        channels[i] = round_to_int(f_min(splat(rg_bits_of(255)), channels[i]));
    rg_ref low = rg_graph_do(rg_recording, RG_DO_NARROW_WORDS, channels[0], channels[1]);
    rg_ref high = rg_graph_do(rg_recording, RG_DO_NARROW_WORDS, channels[2], channels[3]);
    return shuffle_bytes(rg_graph_do(rg_recording, RG_DO_NARROW_HALVES, low, high), 0x0c080400, 0x0d090501,
                         0x0e0a0602, 0x0f0b0703);
}

#endif
