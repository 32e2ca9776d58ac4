/* The pure operations, each as one loop over a batch. */
#include "raster/lanes/maths.h"
#include "raster/pipeline/pipeline.h"

/* Stores `expression` for every vector, with the operands' bits as a to e. The compiler drops the loads
   and pointers that the expression does not use. */
#define MAP(expression)                                                                                      \
    for (cursors at = cursors_of(step, memory, lanes); at.result != at.end; advance(&at)) {                  \
        _Pragma("GCC unroll 4") for (size_t lane = 0; lane < GROUP; lane += LANES)                           \
        {                                                                                                    \
            __attribute__((unused)) lanes_u a = load(at.a + lane), b = load(at.b + lane),                    \
                                            c = load(at.c + lane), d = load(at.d + lane),                    \
                                            e = load(at.e + lane);                                           \
            store(at.result + lane, expression);                                                             \
        }                                                                                                    \
    }                                                                                                        \
    break

#define MAP_FLOAT(expression) MAP(as_u(expression))
#define MAP_INT(expression) MAP((lanes_u)(expression))
#define MAP_MASK(expression) MAP(comparison_to_lanes(expression))

typedef struct {
    uint32_t *result;
    const uint32_t *end, *a, *b, *c, *d, *e;
    size_t strides[RG_MAX_OPERANDS];
} cursors;

RG_INLINE cursors cursors_of(const rg_step *step, uint32_t *memory, size_t lanes)
{
    const rg_operand *in = step->operands;
    return (cursors){
        .result = memory + step->result,
        .end = memory + step->result + lanes,
        .a = memory + in[0].offset,
        .b = memory + in[1].offset,
        .c = memory + in[2].offset,
        .d = memory + in[3].offset,
        .e = memory + in[4].offset,
        .strides = {in[0].stride, in[1].stride, in[2].stride, in[3].stride, in[4].stride},
    };
}

RG_INLINE void advance(cursors *at)
{
    at->result += GROUP;
    at->a += at->strides[0];
    at->b += at->strides[1];
    at->c += at->strides[2];
    at->d += at->strides[3];
    at->e += at->strides[4];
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

static void shift(const rg_step *step, uint32_t *memory, size_t lanes)
{
    uint32_t count = memory[step->operands[1].offset] % 32;
    if (step->operands[1].stride == 0) {
        switch (step->op) {
        case RG_OP_SHL: MAP(a << count);
        case RG_OP_SHR: MAP(a >> count);
        default: MAP_INT((lanes_i)a >> count);
        }
    } else {
        switch (step->op) {
        case RG_OP_SHL: MAP(a << (b & 31));
        case RG_OP_SHR: MAP(a >> (b & 31));
        default: MAP_INT((lanes_i)a >> (lanes_i)(b & 31));
        }
    }
}

/* False if the step is not pure. Flat by nature: one line for each operation. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size) */
RG_INLINE bool compute(const rg_step *step, uint32_t *memory, uint32_t lanes)
{
    uint32_t n = step->immediate;
    switch (step->op) {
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
    case RG_OP_UREM: divide(step, memory, lanes); break;
    case RG_OP_AND: MAP(a & b);
    case RG_OP_OR: MAP(a | b);
    case RG_OP_XOR: MAP(a ^ b);
    case RG_OP_NOT: MAP(~a);
    case RG_OP_SHL:
    case RG_OP_SHR:
    case RG_OP_SAR: shift(step, memory, lanes); break;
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
    case RG_OP_ULT: MAP_MASK(u_less(a, b));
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
    default: return false;
    }
    return true;
}

const rg_step *RG_ISA(rg_compute)(const rg_step *step, const rg_step *end, uint32_t *memory, uint32_t lanes)
{
    while (step < end && compute(step, memory, lanes))
        step++;
    return step;
}
