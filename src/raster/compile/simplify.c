/* Cheaper primitives for the same bits. */
#include "raster/bits.h"
#include "raster/compile/graph.h"

static bool is_power_of_two(uint32_t bits)
{
    return bits && !(bits & (bits - 1));
}

static bool is_bits(const rg_graph *graph, rg_ref ref, uint32_t wanted)
{
    uint32_t bits;
    return rg_graph_is_constant(graph, ref, &bits) && bits == wanted;
}

/* The value that `ref` inverts, or 0. */
static rg_ref inverted(const rg_graph *graph, rg_ref ref)
{
    const rg_graph_node *node = rg_node_at(graph, ref);
    return node->primitive == RG_DO_XOR && is_bits(graph, node->operands[1], UINT32_MAX) ? node->operands[0]
                                                                                         : 0;
}

static rg_ref as_it_is(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b)
{
    return rg_graph_add(graph, (rg_graph_node){(uint8_t)primitive, .operands = {a, b}});
}

rg_ref rg_graph_shift(rg_graph *graph, rg_primitive primitive, rg_ref a, uint32_t count)
{
    if (count == 0 || (primitive == RG_DO_SAR_BY && rg_node_at(graph, a)->is_mask))
        return a;
    return rg_graph_add(graph, (rg_graph_node){(uint8_t)primitive, .operands = {a}, .immediate = count});
}

/* A float that is a power of two has an exact reciprocal, if both are normal. */
static bool has_exact_reciprocal(uint32_t bits)
{
    uint32_t exponent = bits >> 23 & 255;
    return (bits & 0x7fffff) == 0 && exponent >= 1 && exponent <= 253;
}

/* 0 if there is nothing simpler. */
static rg_ref with_constant(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b, uint32_t bits)
{
    uint32_t most = rg_node_at(graph, a)->most;
    switch (primitive) {
    case RG_DO_ADD:
    case RG_DO_SUB:
    case RG_DO_OR: return bits == 0 ? a : 0;
    case RG_DO_XOR: return bits == 0 ? a : (bits == UINT32_MAX ? inverted(graph, a) : 0);
    case RG_DO_AND: return bits == 0 ? b : (!(bits & (bits + 1)) && most <= bits ? a : 0);
    case RG_DO_UMIN: return most <= bits ? a : 0;
    case RG_DO_SMIN: return most <= bits && bits <= INT32_MAX ? a : 0;
    case RG_DO_SMAX: return bits == 0 && most <= INT32_MAX ? a : 0;
    case RG_DO_MUL:
        return is_power_of_two(bits) ? rg_graph_shift(graph, RG_DO_SHL_BY, a, (uint32_t)__builtin_ctz(bits))
                                     : 0;
    case RG_DO_FMUL: return bits == rg_bits_of(1) ? a : 0;
    case RG_DO_FDIV:
        if (!has_exact_reciprocal(bits))
            return 0;
        return as_it_is(graph, RG_DO_FMUL, a, rg_graph_constant(graph, rg_bits_of(1 / rg_float_of(bits))));
    default: return 0;
    }
}

rg_ref rg_graph_do(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b)
{
    uint32_t bits;
    if (rg_commutes(primitive) && !rg_graph_is_constant(graph, b, &bits) &&
        (rg_graph_is_constant(graph, a, &bits) || a > b))
        return rg_graph_do(graph, primitive, b, a);
    rg_ref simpler = rg_graph_is_constant(graph, b, &bits) ? with_constant(graph, primitive, a, b, bits) : 0;
    if (simpler)
        return simpler;
    if (primitive == RG_DO_AND && (inverted(graph, a) || inverted(graph, b)))
        return inverted(graph, a) ? as_it_is(graph, RG_DO_AND_NOT, inverted(graph, a), b)
                                  : as_it_is(graph, RG_DO_AND_NOT, inverted(graph, b), a);
    if (primitive == RG_DO_AND_NOT && inverted(graph, a))
        return rg_graph_do(graph, RG_DO_AND, inverted(graph, a), b);
    /* A minimum is a comparison and a choice, and some instruction sets must be told so. */
    if ((primitive == RG_DO_FMIN || primitive == RG_DO_FMAX) &&
        !graph->target->has(graph->target, primitive)) {
        rg_ref first =
            primitive == RG_DO_FMIN ? as_it_is(graph, RG_DO_FGT, b, a) : as_it_is(graph, RG_DO_FGT, a, b);
        return rg_graph_select(graph, first, a, b);
    }
    return as_it_is(graph, primitive, a, b);
}

rg_ref rg_graph_select(rg_graph *graph, rg_ref condition, rg_ref yes, rg_ref no)
{
    uint32_t bits;
    if (rg_graph_is_constant(graph, condition, &bits) || yes == no)
        return bits >> 31 ? yes : no;
    if (inverted(graph, condition))
        return rg_graph_select(graph, inverted(graph, condition), no, yes);
    if (!graph->target->selects_by_sign)
        condition = rg_graph_shift(graph, RG_DO_SAR_BY, condition, 31);
    if (rg_node_at(graph, condition)->is_mask) {
        if (no == condition || is_bits(graph, no, 0))
            return rg_graph_do(graph, RG_DO_AND, condition, yes);
        if (yes == condition || is_bits(graph, yes, UINT32_MAX))
            return rg_graph_do(graph, RG_DO_OR, condition, no);
        if (is_bits(graph, yes, 0))
            return rg_graph_do(graph, RG_DO_AND_NOT, condition, no);
    }
    return rg_graph_add(graph, (rg_graph_node){RG_DO_SELECT, .operands = {condition, yes, no}});
}
