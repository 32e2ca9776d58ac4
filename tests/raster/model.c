#include "raster/model.h"

#include "raster/fixture.h"

#include <math.h>

static float least(float a, float b)
{
    return a < b ? a : b;
}

static float greatest(float a, float b)
{
    return a > b ? a : b;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

static uint32_t truth(bool holds)
{
    return holds ? UINT32_MAX : 0;
}

static uint32_t saturate(double value, double low, double high)
{
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, low), high);
}

static uint32_t nearest_byte(float value)
{
    return saturate(nearbyintf(value), 0, 255);
}

static float float_operation(rg_op op, const uint32_t *in, uint32_t n)
{
    float a = rg_float_of(in[0]), b = rg_float_of(in[1]), c = rg_float_of(in[2]), d = rg_float_of(in[3]);
    float t = least(greatest(a, 0), 1);
    switch (op) {
    case RG_OP_FADD: return a + b;
    case RG_OP_FSUB: return a - b;
    case RG_OP_FMUL: return a * b;
    case RG_OP_FDIV: return a / b;
    case RG_OP_FMAD: return a * b + c;
    case RG_OP_FMIN: return least(a, b);
    case RG_OP_FMAX: return greatest(a, b);
    case RG_OP_FCLAMP: return least(greatest(a, b), c);
    case RG_OP_FMIX: return a * (1 - c) + b * c;
    case RG_OP_FSMOOTH: return t * t * (3 - 2 * t);
    case RG_OP_FDOT2: return a * b + c * d;
    case RG_OP_FMSUB: return a * b - c;
    case RG_OP_FNMAD: return c - a * b;
    case RG_OP_FNEG: return -a;
    case RG_OP_FABS: return fabsf(a);
    case RG_OP_FSQRT: return sqrtf(a);
    case RG_OP_FLOOR: return floorf(a);
    case RG_OP_CEIL: return ceilf(a);
    case RG_OP_TRUNC: return truncf(a);
    case RG_OP_ROUND: return nearbyintf(a);
    case RG_OP_INT_TO_FLOAT: return (float)(int32_t)in[0];
    case RG_OP_UINT_TO_FLOAT: return (float)in[0];
    case RG_OP_UNPACK: return (float)byte_of(in[0], n) * (1.0f / 255);
    case RG_OP_SIN:
    case RG_OP_COS:
    case RG_OP_EXP2:
    case RG_OP_LOG2: return rg_float_of(rg_op_evaluate(op, in, n));
    default: cr_assert_fail("the model lacks %s", rg_op_describe(op)->name); return 0;
    }
}

static int64_t half_operation(rg_op op, int64_t a, int64_t b, int64_t c, uint32_t n)
{
    switch (op) {
    case RG_OP_PAIR_ADD: return a + b;
    case RG_OP_PAIR_SUB: return a - b;
    case RG_OP_PAIR_MUL: return a * b;
    case RG_OP_PAIR_MUL_HIGH: return a * b >> 16;
    case RG_OP_PAIR_MAD: return a * b + c;
    case RG_OP_PAIR_SHL: return a * (1 << n);
    case RG_OP_PAIR_SHR: return (a & 0xffff) >> n;
    case RG_OP_PAIR_SAR: return a >> n;
    case RG_OP_PAIR_MIN: return a < b ? a : b;
    case RG_OP_PAIR_MAX: return a > b ? a : b;
    default: return clamp(a, 0, 255) + 256 * clamp(b, 0, 255);
    }
}

static uint32_t pair_operation(rg_op op, const uint32_t *in, uint32_t n)
{
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += 16)
        result |= (uint32_t)(uint16_t)half_operation(op, (int16_t)(in[0] >> shift), (int16_t)(in[1] >> shift),
                                                     (int16_t)(in[2] >> shift), n)
                  << shift;
    return result;
}

static uint32_t color_operation(rg_op op, const uint32_t *in)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++)
        result |= nearest_byte(op == RG_OP_PACK ? rg_float_of(in[i]) * 255
                                                : (float)byte_of(in[0], i) * rg_float_of(in[i + 1]))
                  << 8 * i;
    return result;
}

uint32_t model_operation(rg_op op, const uint32_t operands[RG_MAX_OPERANDS], uint32_t n)
{
    uint32_t a = operands[0], b = operands[1], c = operands[2];
    int64_t signed_a = (int32_t)a, signed_b = (int32_t)b;
    float real_a = rg_float_of(a), real_b = rg_float_of(b);
    if (op >= RG_OP_PAIR_ADD && op <= RG_OP_PAIR_JOIN)
        return pair_operation(op, operands, n);
    switch (op) {
    case RG_OP_CONSTANT: return n;
    case RG_OP_FEQ: return truth(real_a == real_b);
    case RG_OP_FNE: return truth(real_a != real_b);
    case RG_OP_FLT: return truth(real_a < real_b);
    case RG_OP_FLE: return truth(real_a <= real_b);
    case RG_OP_FLOAT_TO_INT: return saturate(real_a, INT32_MIN, INT32_MAX);
    case RG_OP_FLOAT_TO_UINT: return saturate(real_a, 0, UINT32_MAX);
    case RG_OP_ADD: return a + b;
    case RG_OP_SUB: return a - b;
    case RG_OP_MUL: return a * b;
    case RG_OP_SDIV: return b ? (uint32_t)(signed_a / signed_b) : 0;
    case RG_OP_UDIV: return b ? a / b : 0;
    case RG_OP_SREM: return b ? (uint32_t)(signed_a % signed_b) : 0;
    case RG_OP_UREM: return b ? a % b : 0;
    case RG_OP_AND: return a & b;
    case RG_OP_OR: return a | b;
    case RG_OP_XOR: return a ^ b;
    case RG_OP_NOT: return ~a;
    case RG_OP_SHL: return a << b % 32;
    case RG_OP_SHR: return a >> b % 32;
    case RG_OP_SAR: return (uint32_t)(signed_a >> b % 32);
    case RG_OP_FIELD: return a >> n & b;
    case RG_OP_SMIN: return signed_a < signed_b ? a : b;
    case RG_OP_SMAX: return signed_a > signed_b ? a : b;
    case RG_OP_UMIN: return a < b ? a : b;
    case RG_OP_UMAX: return a > b ? a : b;
    case RG_OP_SCLAMP: return (uint32_t)clamp(signed_a, signed_b, (int32_t)c);
    case RG_OP_EQ: return truth(a == b);
    case RG_OP_NE: return truth(a != b);
    case RG_OP_SLT: return truth(signed_a < signed_b);
    case RG_OP_SLE: return truth(signed_a <= signed_b);
    case RG_OP_ULT: return truth(a < b);
    case RG_OP_ULE: return truth(a <= b);
    case RG_OP_SELECT: return signed_a < 0 ? b : c;
    case RG_OP_PAIR_SPREAD: return byte_of(a, n) * 0x10001;
    case RG_OP_PACK:
    case RG_OP_MODULATE: return color_operation(op, operands);
    default: {
        float result = float_operation(op, operands, n);
        return isnan(result) ? 0x7fc00000 : rg_bits_of(result);
    }
    }
}

enum { MOST_VALUES = 2048, MOST_VARIABLES = 128 };

typedef struct {
    const rg_program_desc *program;
    uint32_t values[MOST_VALUES], variables[MOST_VARIABLES];
    uint32_t next, depth, open[RG_MAX_NESTING];
} machine;

static bool opens(rg_op op)
{
    return op == RG_OP_BLOCK || op == RG_OP_IF || op == RG_OP_LOOP;
}

static void leave(machine *m, uint32_t levels)
{
    m->depth -= levels;
    while (levels) {
        rg_op op = m->program->instructions[m->next++].op;
        levels += (uint32_t)opens(op) - (op == RG_OP_END);
    }
}

static void run_control(machine *m, const rg_instruction *instruction, bool condition)
{
    if (opens(instruction->op))
        m->open[m->depth++] = m->next - 1;
    if (instruction->op == RG_OP_IF && !condition)
        leave(m, 1);
    if (instruction->op == RG_OP_BREAK && condition)
        leave(m, instruction->immediate);
    if (instruction->op == RG_OP_END && m->program->instructions[m->open[--m->depth]].op == RG_OP_LOOP)
        m->next = m->open[m->depth];
}

model_fragment model_run(const rg_program_desc *program, const uint32_t *uniforms, uint32_t uniform_count,
                         uint32_t x, uint32_t y)
{
    static machine m;
    require(program->instruction_count < MOST_VALUES && program->variable_count <= MOST_VARIABLES,
            "too long");
    memset(m.variables, 0, sizeof m.variables);
    m.program = program;
    m.next = m.depth = 0;
    model_fragment result = {MODEL_WRITTEN, 0};
    while (m.next < program->instruction_count && result.fate == MODEL_WRITTEN) {
        const rg_instruction *instruction = &program->instructions[m.next++];
        uint32_t in[RG_MAX_OPERANDS], n = instruction->immediate, *value = &m.values[m.next];
        for (size_t i = 0; i < RG_MAX_OPERANDS; i++)
            in[i] = m.values[instruction->operands[i]];
        int64_t element = n + clamp((int32_t)in[0], 0, (int64_t)instruction->length - 1);
        switch (instruction->op) {
        case RG_OP_UNIFORM: *value = uniforms[n]; break;
        case RG_OP_UNIFORM_AT: *value = uniforms[rg_umin(in[0], uniform_count - 1)]; break;
        case RG_OP_PIXEL_X: *value = x; break;
        case RG_OP_PIXEL_Y: *value = y; break;
        case RG_OP_GET: *value = m.variables[n]; break;
        case RG_OP_SET: m.variables[n] = in[0]; break;
        case RG_OP_GET_AT: *value = m.variables[element]; break;
        case RG_OP_SET_AT: m.variables[element] = in[1]; break;
        case RG_OP_DISCARD: result.fate = in[0] >> 31 ? MODEL_DISCARDED : MODEL_WRITTEN; break;
        case RG_OP_TRIM: result.fate = in[0] >> 31 ? MODEL_TRIMMED : MODEL_WRITTEN; break;
        case RG_OP_OUTPUT: result.color = in[0]; break;
        case RG_OP_BLOCK:
        case RG_OP_IF:
        case RG_OP_LOOP:
        case RG_OP_BREAK:
        case RG_OP_END: run_control(&m, instruction, in[0] >> 31); break;
        default: *value = model_operation(instruction->op, in, n);
        }
    }
    return result;
}
