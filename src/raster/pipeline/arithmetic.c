/* The pure operations, each as one loop over a batch. */
#include "raster/lanes/operations.h"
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

#define MAP_INT(expression) MAP((lanes_u)(expression))
#define FORMULA_CASE(operation, result)                                                                      \
    case operation: MAP(result);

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
    case RG_OP_SDIV:
    case RG_OP_UDIV:
    case RG_OP_SREM:
    case RG_OP_UREM: divide(step, memory, lanes); break;
    case RG_OP_SHL:
    case RG_OP_SHR:
    case RG_OP_SAR:
        shift(step, memory, lanes);
        break;
        RG_FORMULAS(FORMULA_CASE)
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
