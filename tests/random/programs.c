#include "random/programs.h"

#include <math.h>

enum { MOST_VALUES = 512, MOST_DEPTH = 4, VARIABLES = 6, VARYINGS = 8 };

/* Variables and SELECT must not mix the two. */
typedef enum { REAL, WHOLE } value_type;

typedef struct {
    dice *d;
    program_kind kind;
    rg_builder *builder;
    rg_value visible[2][MOST_VALUES];
    uint32_t counts[2], variables[2];
    uint32_t checksum; /* a variable that makes the output depend on most of the program */
    uint32_t depth, budget;
} generator;

static float random_constant(dice *d)
{
    static const float extremes[] = {0, -0.0f, 1, -1, 0.5f, 255, 0x1p-140f, 0x1p31f, 3e38f, INFINITY};
    return one_in(d, 4) ? ONE_OF(d, extremes) : roll_real(d, -3, 3);
}

static uint32_t random_word(dice *d)
{
    static const uint32_t extremes[] = {0, 1, 31, 32, 0xff, 0x00ff00ff, 0x7fffffff, 0x80000000, 0xffffffff};
    if (one_in(d, 3))
        return ONE_OF(d, extremes);
    return one_in(d, 2) ? roll(d) : roll_below(d, 12);
}

void random_uniforms(dice *d, uint32_t uniforms[PROGRAM_UNIFORMS])
{
    for (uint32_t i = 0; i < PROGRAM_UNIFORMS; i++)
        uniforms[i] = i < PROGRAM_UNIFORMS / 2 ? rg_bits_of(random_constant(d)) : random_word(d);
}

static rg_value offer(generator *g, value_type type, rg_value value)
{
    if (g->counts[type] < MOST_VALUES)
        g->visible[type][g->counts[type]++] = value;
    return value;
}

/* Recent values are likelier, which makes chains. */
static rg_value pick(generator *g, value_type type)
{
    uint32_t count = g->counts[type], reach = one_in(g->d, 2) ? rg_umin(count, 3) : count;
    return g->visible[type][count - 1 - roll_below(g->d, reach)];
}

static rg_value any_type(generator *g)
{
    return pick(g, roll_below(g->d, 2));
}

/* Holds in about half of the lanes, or in a quarter if `rare`. */
static rg_value condition(generator *g, bool rare)
{
    rg_value mixed = one_in(g->d, 2) ? any_type(g) : g->visible[WHOLE][0];
    mixed = rg_op2(g->builder, RG_OP_MUL, mixed, rg_bits(g->builder, roll(g->d) | 1));
    return rare ? rg_op2(g->builder, RG_OP_ULT, mixed, rg_bits(g->builder, 1u << 30)) : mixed;
}

static uint32_t immediates_of(rg_op op)
{
    switch (op) {
    case RG_OP_FIELD: return 32;
    case RG_OP_PAIR_SHL:
    case RG_OP_PAIR_SHR:
    case RG_OP_PAIR_SAR: return 16;
    case RG_OP_PAIR_SPREAD:
    case RG_OP_UNPACK: return 4;
    case RG_OP_READ_MIXED:
    case RG_OP_READ: return PROGRAM_BUFFERS;
    default: return op >= RG_OP_SAMPLE && op <= RG_OP_TEXTURE_LEVELS ? PROGRAM_TEXTURES : 1;
    }
}

static void add_operation(generator *g, rg_op op)
{
    const rg_op_info *info = rg_op_describe(op);
    value_type result = info->float_result ? REAL : WHOLE;
    if (op == RG_OP_SELECT)
        result = roll_below(g->d, 2);
    rg_instruction instruction = {.op = op, .immediate = roll_below(g->d, immediates_of(op))};
    for (uint32_t i = 0; i < info->operand_count; i++) {
        value_type type = info->float_operands || (op == RG_OP_MODULATE && i > 0) ? REAL : WHOLE;
        if (op == RG_OP_SELECT)
            instruction.operands[i] = i == 0 ? condition(g, false) : pick(g, result);
        else
            instruction.operands[i] = one_in(g->d, 10) ? any_type(g) : pick(g, type);
    }
    offer(g, result, rg_emit(g->builder, instruction));
}

static void add_arithmetic(generator *g)
{
    rg_op op = (rg_op)roll_between(g->d, RG_OP_FADD, RG_OP_MODULATE);
    bool allowed = g->kind == PROGRAM_FRAGMENT || rg_op_describe(op)->kind == RG_OP_PURE;
    add_operation(g, allowed ? op : RG_OP_SELECT);
}

/* Two operations that the renderer may run as one step. */
static void add_fusable(generator *g)
{
    static const rg_op pairs[][2] = {
        {RG_OP_FMUL, RG_OP_FADD}, {RG_OP_FMUL, RG_OP_FSUB},         {RG_OP_FMAX, RG_OP_FMIN},
        {RG_OP_SMAX, RG_OP_SMIN}, {RG_OP_PAIR_MUL, RG_OP_PAIR_ADD}, {RG_OP_SHR, RG_OP_AND},
    };
    const rg_op *pair = ONE_OF(g->d, pairs);
    value_type type = rg_op_describe(pair[0])->float_result ? REAL : WHOLE;
    rg_value sides[2];
    for (size_t i = 0; i < 2; i++) {
        sides[i] = pick(g, type);
        rg_value other = pair[0] == RG_OP_SHR ? rg_bits(g->builder, roll_below(g->d, 70)) : pick(g, type);
        if (!one_in(g->d, 3))
            sides[i] = rg_op2(g->builder, pair[0], sides[i], other);
    }
    offer(g, type, rg_op2(g->builder, pair[1], sides[0], sides[1]));
}

static void add_input(generator *g, value_type type, rg_op op, uint32_t choices)
{
    offer(g, type, rg_opn(g->builder, op, roll_below(g->d, choices), 0));
}

static void add_fragment_input(generator *g)
{
    switch (roll_below(g->d, 12)) {
    case 0: add_input(g, REAL, RG_OP_VARYING_AFFINE, VARYINGS); break;
    case 1: add_input(g, WHOLE, RG_OP_VARYING_FLAT, VARYINGS); break;
    case 2: add_input(g, REAL, one_in(g->d, 2) ? RG_OP_FRAGMENT_Z : RG_OP_FRAGMENT_Q, 1); break;
    case 3: add_input(g, WHOLE, RG_OP_FRONT_FACING, 1); break;
    case 4: add_input(g, WHOLE, RG_OP_PRIMITIVE, PROGRAM_PRIMITIVE_WORDS); break;
    case 5: add_input(g, WHOLE, RG_OP_PLANE, PROGRAM_PRIMITIVE_WORDS - 5); break;
    case 6:
    case 7:
        offer(
            g, REAL,
            rg_opn(g->builder, RG_OP_UNPACK, 1, offer(g, WHOLE, rg_op1(g->builder, RG_OP_TARGET_COLOR, 0))));
        break;
    case 8: add_operation(g, one_in(g->d, 2) ? RG_OP_DDX : RG_OP_DDY); break;
    case 9: add_operation(g, RG_OP_SAMPLE); break;
    default: add_input(g, REAL, RG_OP_VARYING, VARYINGS);
    }
}

static void add_source(generator *g)
{
    uint32_t half = PROGRAM_UNIFORMS / 2;
    switch (roll_below(g->d, g->kind == PROGRAM_PLAIN ? 5 : 14)) {
    case 0: offer(g, REAL, rg_float(g->builder, random_constant(g->d))); break;
    case 1: offer(g, WHOLE, rg_bits(g->builder, random_word(g->d))); break;
    case 2: add_input(g, REAL, RG_OP_UNIFORM, half); break;
    case 3: offer(g, WHOLE, rg_opn(g->builder, RG_OP_UNIFORM, half + roll_below(g->d, half), 0)); break;
    case 4: add_operation(g, RG_OP_UNIFORM_AT); break;
    case 5: add_operation(g, one_in(g->d, 2) ? RG_OP_READ : RG_OP_READ_MIXED); break;
    case 6: add_operation(g, (rg_op)roll_between(g->d, RG_OP_SAMPLE_LEVEL, RG_OP_TEXTURE_LEVELS)); break;
    default:
        if (g->kind == PROGRAM_VERTEX)
            add_input(g, REAL, RG_OP_ATTRIBUTE, 12);
        else
            add_fragment_input(g);
    }
}

static void access_variable(generator *g)
{
    value_type type = roll_below(g->d, 2);
    uint32_t first = roll_below(g->d, VARIABLES);
    bool stores = one_in(g->d, 2);
    rg_instruction access = {.op = stores ? RG_OP_SET : RG_OP_GET, .immediate = g->variables[type] + first};
    rg_value *operand = access.operands;
    if (one_in(g->d, 5)) {
        access.op = stores ? RG_OP_SET_AT : RG_OP_GET_AT;
        access.length = 1 + roll_below(g->d, VARIABLES - first);
        rg_value index = condition(g, false);
        *operand++ = rg_op2(g->builder, RG_OP_SAR, index, rg_int(g->builder, 29));
    }
    if (stores)
        *operand = pick(g, type);
    rg_value value = rg_emit(g->builder, access);
    if (!stores)
        offer(g, type, value);
}

static void add_to_checksum(generator *g, rg_value value)
{
    rg_value sum = rg_opn(g->builder, RG_OP_GET, g->checksum, 0);
    sum = rg_op2(g->builder, RG_OP_MUL, sum, rg_int(g->builder, 33));
    rg_opn(g->builder, RG_OP_SET, g->checksum, rg_op2(g->builder, RG_OP_ADD, sum, value));
}

/* Opens a loop of up to three turns. The count comes first, so no BREAK can make it endless. */
static void open_loop(generator *g)
{
    rg_builder *builder = g->builder;
    uint32_t counter = rg_builder_add_variables(builder, 1);
    rg_value turns = condition(g, false);
    rg_opn(builder, RG_OP_SET, counter, rg_op2(builder, RG_OP_SHR, turns, rg_int(builder, 30)));
    rg_op1(builder, RG_OP_LOOP, 0);
    rg_value left = offer(g, WHOLE, rg_opn(builder, RG_OP_GET, counter, 0));
    rg_opn(builder, RG_OP_BREAK, 1, rg_op2(builder, RG_OP_EQ, left, rg_int(builder, 0)));
    rg_opn(builder, RG_OP_SET, counter, rg_op2(builder, RG_OP_SUB, left, rg_int(builder, 1)));
}

static void add_statements(generator *g, uint32_t count);

static void add_construct(generator *g)
{
    uint32_t reals = g->counts[REAL], wholes = g->counts[WHOLE];
    switch (roll_below(g->d, 5)) {
    case 0: rg_op1(g->builder, RG_OP_BLOCK, 0); break;
    case 1:
    case 2: rg_op1(g->builder, RG_OP_IF, condition(g, false)); break;
    default: open_loop(g);
    }
    g->depth++;
    add_statements(g, 2 + roll_below(g->d, 10));
    add_to_checksum(g, any_type(g));
    g->depth--;
    rg_op1(g->builder, RG_OP_END, 0);
    g->counts[REAL] = reals;
    g->counts[WHOLE] = wholes;
}

static void add_exit(generator *g)
{
    rg_value leaving = condition(g, true);
    if (g->depth && !one_in(g->d, 5))
        rg_opn(g->builder, RG_OP_BREAK, 1 + roll_below(g->d, g->depth), leaving);
    else if (g->kind != PROGRAM_VERTEX && one_in(g->d, 2))
        rg_op1(g->builder, one_in(g->d, 3) ? RG_OP_TRIM : RG_OP_DISCARD, leaving);
}

static void add_statements(generator *g, uint32_t count)
{
    for (; count && g->budget; count--) {
        g->budget--;
        uint32_t choice = roll_below(g->d, 20);
        if (choice < 4)
            add_source(g);
        else if (choice < 6)
            add_fusable(g);
        else if (choice < 9)
            access_variable(g);
        else if (choice < 12)
            add_to_checksum(g, any_type(g));
        else if (choice < 14 && g->depth < MOST_DEPTH)
            add_construct(g);
        else if (choice == 14)
            add_exit(g);
        else
            add_arithmetic(g);
    }
}

/* The first whole value differs from lane to lane. */
static void begin(generator *g)
{
    rg_builder *builder = g->builder;
    g->variables[REAL] = rg_builder_add_variables(builder, VARIABLES);
    g->variables[WHOLE] = rg_builder_add_variables(builder, VARIABLES);
    g->checksum = rg_builder_add_variables(builder, 1);
    rg_value place;
    if (g->kind == PROGRAM_VERTEX) {
        rg_builder_add_input(builder, "position");
        rg_builder_add_input(builder, "uv");
        rg_builder_add_input(builder, "color");
        place = rg_op1(builder, RG_OP_VERTEX_INDEX, 0);
    } else {
        rg_value row = rg_op1(builder, RG_OP_PIXEL_Y, 0);
        row = rg_op2(builder, RG_OP_MUL, row, rg_int(builder, 37));
        place = rg_op2(builder, RG_OP_ADD, row, rg_op1(builder, RG_OP_PIXEL_X, 0));
    }
    /* Sometimes whole batches take the same branch. */
    place = rg_op2(builder, RG_OP_SHR, place, rg_int(builder, one_in(g->d, 4) ? 7 : 0));
    rg_value real = rg_op1(builder, RG_OP_INT_TO_FLOAT, offer(g, WHOLE, place));
    offer(g, REAL, rg_op2(builder, RG_OP_FMUL, real, rg_float(builder, 0.013f)));
    if (g->kind == PROGRAM_FRAGMENT)
        add_input(g, REAL, RG_OP_VARYING, VARYINGS);
}

static void end_vertex_program(generator *g)
{
    rg_builder *builder = g->builder;
    for (uint32_t i = 0; i < 4; i++) {
        rg_value coordinate = rg_opn(builder, RG_OP_ATTRIBUTE, i, 0);
        if (one_in(g->d, 8))
            coordinate = rg_op2(builder, RG_OP_FADD, coordinate, pick(g, REAL));
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_POSITION + i, coordinate);
    }
    offer(g, REAL, rg_opn(builder, RG_OP_UNPACK, 0, rg_opn(builder, RG_OP_GET, g->checksum, 0)));
    for (uint32_t i = 0; i < VARYINGS; i++)
        if (!one_in(g->d, 8))
            rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + i, pick(g, one_in(g->d, 8) ? WHOLE : REAL));
}

static void end_fragment_program(generator *g)
{
    add_to_checksum(g, pick(g, REAL));
    add_to_checksum(g, pick(g, WHOLE));
    rg_opn(g->builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_opn(g->builder, RG_OP_GET, g->checksum, 0));
    for (uint32_t i = RG_OUTPUT_DEPTH; i < RG_OUTPUT_FLOAT && g->kind != PROGRAM_PLAIN; i++)
        if (one_in(g->d, 6))
            rg_opn(g->builder, RG_OP_OUTPUT, i, any_type(g));
}

rg_program random_program(dice *d, program_kind kind, rg_frame *frame, rg_error *error)
{
    generator g = {.d = d, .kind = kind, .budget = 4 + roll_below(d, kind == PROGRAM_PLAIN ? 90 : 40)};
    g.builder = rg_builder_create(kind == PROGRAM_VERTEX ? RG_STAGE_VERTEX : RG_STAGE_FRAGMENT);
    begin(&g);
    add_statements(&g, g.budget);
    if (kind == PROGRAM_VERTEX)
        end_vertex_program(&g);
    else
        end_fragment_program(&g);
    rg_program_desc desc;
    rg_program program = {0};
    if (rg_builder_finish(g.builder, &desc, error))
        program = rg_frame_add_program(frame, &desc, error);
    rg_builder_destroy(g.builder);
    return program;
}
