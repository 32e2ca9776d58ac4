/* The pure operations, each as one loop over a batch. */
#include "raster/lanes/maths.h"
#include "raster/pipeline/pipeline.h"

/* Stores `expression` for every vector, with the operands' bits as a to e. The compiler drops the loads
   and pointers that the expression does not use. A group's stores come last, so that its vectors can be
   interleaved even though the result may be an operand. */
#define MAP(expression)                                                                                      \
    for (const uint32_t *end = result + lanes; result < end; result += GROUP, advance(&in, step)) {          \
        lanes_u values[RG_GROUP_VECTORS];                                                                    \
        _Pragma("GCC unroll 4") for (size_t i = 0; i < RG_GROUP_VECTORS; i++)                                \
        {                                                                                                    \
            __attribute__((unused)) lanes_u a = load(in.a + i * LANES), b = load(in.b + i * LANES),          \
                                            c = load(in.c + i * LANES), d = load(in.d + i * LANES),          \
                                            e = load(in.e + i * LANES);                                      \
            values[i] = (expression);                                                                        \
        }                                                                                                    \
        _Pragma("GCC unroll 4") for (size_t i = 0; i < RG_GROUP_VECTORS; i++)                                \
            store(result + i * LANES, values[i]);                                                            \
    }                                                                                                        \
    return

#define MAP_FLOAT(expression) MAP(as_u(expression))
#define MAP_INT(expression) MAP((lanes_u)(expression))
#define MAP_MASK(expression) MAP(comparison_to_lanes(expression))

typedef struct {
    const uint32_t *a, *b, *c, *d, *e;
} cursors;

typedef struct {
    size_t a, b, c, d, e;
} strides;

RG_INLINE void advance(cursors *in, strides step)
{
    in->a += step.a;
    in->b += step.b;
    in->c += step.c;
    in->d += step.d;
    in->e += step.e;
}

RG_INLINE lanes_f smooth(lanes_f x)
{
    lanes_f t = f_saturate(x);
    return t * t * (3.0f - 2.0f * t);
}

RG_INLINE lanes_u byte_pairs(lanes_u pairs)
{
    return pair_min(pair_max(pairs, splat(0)), splat(EVEN_BYTES));
}

RG_INLINE lanes_u in_both_halves(lanes_u byte)
{
    return byte | byte << 16;
}

RG_INLINE lanes_u modulate(lanes_u color, lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    return pack_bytes(byte_to_float(color, 0) * r, byte_to_float(color, 1) * g, byte_to_float(color, 2) * b,
                      byte_to_float(color, 3) * a);
}

static uint32_t divide_one(uint32_t op, uint32_t a, uint32_t b)
{
    if (b == 0)
        return 0;
    bool is_signed = op == RG_OP_SDIV || op == RG_OP_SREM;
    uint32_t quotient = !is_signed ? a / b : (b == UINT32_MAX ? 0 - a : (uint32_t)((int32_t)a / (int32_t)b));
    return op == RG_OP_SDIV || op == RG_OP_UDIV ? quotient : a - quotient * b;
}

/* None of the instruction sets divides integers in lanes. */
static void divide(const rg_step *step, uint32_t *memory, uint32_t lanes)
{
    for (uint32_t lane = 0; lane < lanes; lane++)
        memory[step->result + lane] = divide_one(step->op, rg_lane_of(memory, step->operands[0], lane),
                                                 rg_lane_of(memory, step->operands[1], lane));
}

RG_INLINE void shift_by_uniform(uint32_t op, uint32_t *result, cursors in, strides step, size_t lanes)
{
    uint32_t count = *in.b % 32;
    switch (op) {
    case RG_OP_SHL: MAP(a << count);
    case RG_OP_SHR: MAP(a >> count);
    default: MAP_INT((lanes_i)a >> count);
    }
}

/* Flat by nature: one line for each operation. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size) */
void RG_ISA(rg_compute)(const rg_step *operation, uint32_t *memory, uint32_t lanes)
{
    const rg_operand *operands = operation->operands;
    uint32_t *result = memory + operation->result;
    cursors in = {memory + operands[0].offset, memory + operands[1].offset, memory + operands[2].offset,
                  memory + operands[3].offset, memory + operands[4].offset};
    strides step = {operands[0].stride, operands[1].stride, operands[2].stride, operands[3].stride,
                    operands[4].stride};
    uint32_t op = operation->op, n = operation->immediate;
    if (op >= RG_OP_SHL && op <= RG_OP_SAR && step.b == 0) {
        shift_by_uniform(op, result, in, step, lanes);
        return;
    }
    switch (op) {
    case RG_OP_CONSTANT: MAP(splat(n));
    case RG_STEP_COPY: MAP(a);
    case RG_OP_GET: MAP(b);

    case RG_OP_FADD: MAP_FLOAT(as_f(a) + as_f(b));
    case RG_OP_FSUB: MAP_FLOAT(as_f(a) - as_f(b));
    case RG_OP_FMUL: MAP_FLOAT(as_f(a) * as_f(b));
    case RG_OP_FDIV: MAP_FLOAT(as_f(a) / as_f(b));
    case RG_OP_FMAD: MAP_FLOAT(as_f(a) * as_f(b) + as_f(c));
    case RG_OP_FMSUB: MAP_FLOAT(as_f(a) * as_f(b) - as_f(c));
    case RG_OP_FNMAD: MAP_FLOAT(as_f(c) - as_f(a) * as_f(b));
    case RG_OP_FDOT2: MAP_FLOAT(as_f(a) * as_f(b) + as_f(c) * as_f(d));
    case RG_OP_FMIN: MAP_FLOAT(f_min(as_f(a), as_f(b)));
    case RG_OP_FMAX: MAP_FLOAT(f_max(as_f(a), as_f(b)));
    case RG_OP_FCLAMP: MAP_FLOAT(f_min(f_max(as_f(a), as_f(b)), as_f(c)));
    case RG_OP_FMIX: MAP_FLOAT(as_f(a) * (1.0f - as_f(c)) + as_f(b) * as_f(c));
    case RG_OP_FSMOOTH: MAP_FLOAT(smooth(as_f(a)));
    case RG_OP_FNEG: MAP(a ^ SIGN_BIT);
    case RG_OP_FABS: MAP_FLOAT(f_abs(as_f(a)));
    case RG_OP_FSQRT: MAP_FLOAT(f_sqrt(as_f(a)));
    case RG_OP_FLOOR: MAP_FLOAT(f_floor(as_f(a)));
    case RG_OP_CEIL: MAP_FLOAT(f_ceil(as_f(a)));
    case RG_OP_TRUNC: MAP_FLOAT(f_trunc(as_f(a)));
    case RG_OP_ROUND: MAP_FLOAT(f_round(as_f(a)));
    case RG_OP_SIN: MAP_FLOAT(f_sin(as_f(a)));
    case RG_OP_COS: MAP_FLOAT(f_cos(as_f(a)));
    case RG_OP_EXP2: MAP_FLOAT(f_exp2(as_f(a)));
    case RG_OP_LOG2: MAP_FLOAT(f_log2(as_f(a)));
    case RG_OP_FEQ: MAP_MASK(f_equal(as_f(a), as_f(b)));
    case RG_OP_FNE: MAP_MASK(mask_not(f_equal(as_f(a), as_f(b))));
    case RG_OP_FLT: MAP_MASK(f_less(as_f(a), as_f(b)));
    case RG_OP_FLE: MAP_MASK(f_less_equal(as_f(a), as_f(b)));
    case RG_OP_FLOAT_TO_INT: MAP_INT(saturate_to_int(as_f(a)));
    case RG_OP_FLOAT_TO_UINT: MAP(saturate_to_uint(as_f(a)));
    case RG_OP_INT_TO_FLOAT: MAP_FLOAT(int_to_float((lanes_i)a));
    case RG_OP_UINT_TO_FLOAT: MAP_FLOAT(uint_to_float(a));

    case RG_OP_ADD: MAP(a + b);
    case RG_OP_SUB: MAP(a - b);
    case RG_OP_MUL: MAP(a * b);
    case RG_OP_SDIV:
    case RG_OP_UDIV:
    case RG_OP_SREM:
    case RG_OP_UREM: divide(operation, memory, lanes); return;
    case RG_OP_AND: MAP(a & b);
    case RG_OP_OR: MAP(a | b);
    case RG_OP_XOR: MAP(a ^ b);
    case RG_OP_NOT: MAP(~a);
    case RG_OP_SHL: MAP(a << (b & 31));
    case RG_OP_SHR: MAP(a >> (b & 31));
    case RG_OP_SAR: MAP_INT((lanes_i)a >> (lanes_i)(b & 31));
    case RG_OP_FIELD: MAP(a >> n & b);
    case RG_OP_SMIN: MAP_INT(i_min((lanes_i)a, (lanes_i)b));
    case RG_OP_SMAX: MAP_INT(i_max((lanes_i)a, (lanes_i)b));
    case RG_OP_UMIN: MAP(u_min(a, b));
    case RG_OP_UMAX: MAP(u_max(a, b));
    case RG_OP_SCLAMP: MAP_INT(i_min(i_max((lanes_i)a, (lanes_i)b), (lanes_i)c));
    case RG_OP_EQ: MAP_MASK(u_equal(a, b));
    case RG_OP_NE: MAP_MASK(mask_not(u_equal(a, b)));
    case RG_OP_SLT: MAP_MASK(i_less((lanes_i)a, (lanes_i)b));
    case RG_OP_SLE: MAP_MASK(mask_not(i_less((lanes_i)b, (lanes_i)a)));
    case RG_OP_ULT: MAP_MASK(mask_not(u_less_equal(b, a)));
    case RG_OP_ULE: MAP_MASK(u_less_equal(a, b));
    case RG_OP_SELECT: MAP(choose(mask_of_sign(a), b, c));

    case RG_OP_PAIR_ADD: MAP(pair_add(a, b));
    case RG_OP_PAIR_SUB: MAP(pair_sub(a, b));
    case RG_OP_PAIR_MUL: MAP(pair_mul(a, b));
    case RG_OP_PAIR_MUL_HIGH: MAP(pair_mul_high(a, b));
    case RG_OP_PAIR_MAD: MAP(pair_add(pair_mul(a, b), c));
    case RG_OP_PAIR_SHL: MAP(pair_shl(a, n));
    case RG_OP_PAIR_SHR: MAP(pair_shr(a, n));
    case RG_OP_PAIR_SAR: MAP(pair_sar(a, n));
    case RG_OP_PAIR_MIN: MAP(pair_min(a, b));
    case RG_OP_PAIR_MAX: MAP(pair_max(a, b));
    case RG_OP_PAIR_JOIN: MAP(byte_pairs(a) | byte_pairs(b) << 8);
    case RG_OP_PAIR_SPREAD: MAP(in_both_halves(a >> (8 * n) & 255));

    case RG_OP_PACK: MAP(pack_bytes(as_f(a) * 255.0f, as_f(b) * 255.0f, as_f(c) * 255.0f, as_f(d) * 255.0f));
    case RG_OP_UNPACK: MAP_FLOAT(byte_to_float(a, n) * (1.0f / 255.0f));
    case RG_OP_MODULATE: MAP(modulate(a, as_f(b), as_f(c), as_f(d), as_f(e)));
    default: return;
    }
}
