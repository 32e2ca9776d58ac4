/* Integer division and shifts, which no instruction set has whole. */
#include "raster/compile/lowering.h"
#include "raster/lanes/maths.h"

typedef struct {
    rg_ref quotient, remainder;
} division;

static division take_away(division from, rg_ref times, rg_ref divisor)
{
    rg_ref remainder = u_sub(from.remainder, u_mul(times, divisor));
    return (division){u_add(from.quotient, times), remainder};
}

/* Four roundings add at most 2^-22, so with a reciprocal that is 2^-20 short no estimate is too large. The
   first is at most 5,200 too small, and the second then at most 1. */
static division divide_unsigned(rg_ref a, rg_ref b)
{
    uint32_t bits;
    if (rg_graph_is_constant(rg_recording, b, &bits) && bits && !(bits & (bits - 1))) {
        rg_ref remainder = u_masked(a, bits - 1);
        return (division){u_shr(a, (uint32_t)__builtin_ctz(bits)), remainder};
    }
    rg_ref reciprocal = f_div(splat_f(1 - 0x1p-20f), uint_to_float(b));
    rg_ref half = trunc_to_int(f_mul(int_to_float(u_shr(a, 1)), reciprocal));
    division result = take_away((division){splat(0), a}, u_shl(half, 1), b);
    result = take_away(result, trunc_to_int(f_mul(uint_to_float(result.remainder), reciprocal)), b);
    rg_ref once_more = u_less_equal(b, result.remainder),
           remainder = u_sub(result.remainder, u_and(once_more, b));
    return (division){u_sub(result.quotient, once_more), remainder};
}

static rg_ref sign_of(rg_ref x)
{
    return rg_node_at(rg_recording, x)->most <= INT32_MAX ? splat(0) : u_sar(x, 31);
}

static rg_ref negated_where(rg_ref x, rg_ref mask)
{
    return u_sub(u_xor(x, mask), mask);
}

rg_ref rg_lower_division(rg_op op, rg_ref a, rg_ref b)
{
    bool is_signed = op == RG_OP_SDIV || op == RG_OP_SREM;
    rg_ref a_sign = is_signed ? sign_of(a) : splat(0), b_sign = is_signed ? sign_of(b) : splat(0);
    rg_ref dividend = negated_where(a, a_sign);
    division result = divide_unsigned(dividend, negated_where(b, b_sign));
    rg_ref value = op == RG_OP_SDIV || op == RG_OP_UDIV
                       ? negated_where(result.quotient, u_xor(a_sign, b_sign))
                       : negated_where(result.remainder, a_sign);
    uint32_t bits;
    return rg_graph_is_constant(rg_recording, b, &bits) && bits
               ? value
               : choose(u_equal(b, splat(0)), splat(0), value);
}

/* The three shifts are in the same order wherever they are listed. */
rg_ref rg_lower_shift(rg_op op, rg_ref a, rg_ref count)
{
    rg_graph *graph = rg_recording;
    uint32_t which = op - RG_OP_SHL, bits;
    if (rg_graph_is_constant(graph, count, &bits))
        return rg_graph_shift(graph, RG_DO_SHL_BY + which, a, bits % 32);
    if (target_has(RG_DO_SHL))
        return rg_graph_do(graph, RG_DO_SHL + which, a, u_masked(count, 31));
    if (!rg_node_at(graph, count)->varies)
        return rg_graph_do(graph, RG_DO_SHL_ALL + which, a,
                           u_and(count, rg_graph_pattern(graph, (uint32_t[2]){31, 0}, 2)));
    for (uint32_t bit = 0; bit < 5; bit++) {
        rg_ref shifted = rg_graph_shift(graph, RG_DO_SHL_BY + which, a, 1u << bit);
        a = choose(u_shl(count, 31 - bit), shifted, a);
    }
    return a;
}
