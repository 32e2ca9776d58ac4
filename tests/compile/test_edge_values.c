/* Operations on the values where the simplifier's rules and the division's estimates could fail. */
#include "compile/edge_values.h"
#include "compile/engines.h"
#include "raster/program_check.h"
#include "raster/shorthand.h"

enum { EDGES = COUNT(edge_wholes) };

static rg_value mixed(rg_builder *b, rg_value sum, rg_value value)
{
    sum = rg_with_bits(b, RG_OP_MUL, sum, 0x01000193);
    return rg_op2(b, RG_OP_ADD, rg_op2(b, RG_OP_XOR, sum, rg_with_bits(b, RG_OP_SHR, sum, 15)), value);
}

/* Column x gives edge x + `turn`. */
static rg_value varying_edge(rg_builder *b, uint32_t turn)
{
    rg_value column = rg_with_bits(b, RG_OP_ADD, rg_op0(b, RG_OP_PIXEL_X, 0), turn);
    return read_word(b, 0, rg_with_bits(b, RG_OP_AND, column, EDGES - 1));
}

static void draw_row(uint32_t row, const uint32_t *edges, rg_program program)
{
    rg_buffer buffer = add_words(edges, EDGES);
    draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, (int32_t)row, EDGES, 1}, 0),
                        .fragment_program = program,
                        .uniforms = edges,
                        .uniform_count = EDGES,
                        .buffers = &buffer,
                        .buffer_count = 1});
}

typedef enum { AS_CONSTANT, AS_VARIABLE /* which a whole group shares */, WAYS } way;

static rg_program with_each_edge(rg_op op, uint32_t operand, way given, const uint32_t *edges)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    uint32_t variable = rg_builder_add_variables(b, 1);
    rg_value sum = rg_bits(b, 0);
    for (uint32_t edge = 0; edge < EDGES; edge++) {
        rg_instruction instruction = {.op = op, .immediate = rg_op_takes_immediate(op, edge) ? edge : 0};
        for (uint32_t i = 0; i < rg_op_describe(op)->operand_count; i++)
            instruction.operands[i] = i == operand ? rg_bits(b, edges[edge]) : varying_edge(b, edge % 2 * i);
        if (given == AS_VARIABLE) {
            rg_opn(b, RG_OP_SET, variable, rg_uniform_word(b, edge));
            instruction.operands[operand] = rg_op0(b, RG_OP_GET, variable);
        }
        sum = mixed(b, sum, rg_emit(b, instruction));
    }
    return add_program(b, sum);
}

/* Row y is operation y / 10, with operand y / 2 % 5 given in way y % 2. */
CompiledTest(edge_values, any_operand_of_any_operation_may_be_constant_or_shared)
{
    begin_frame(EDGES, RG_OP_COUNT * RG_MAX_OPERANDS * WAYS);
    for (uint32_t row = 0; row < frame->targets[0].height; row++) {
        rg_op op = row / WAYS / RG_MAX_OPERANDS;
        const rg_op_info *info = rg_op_describe(op);
        const uint32_t *edges = info->float_operands || op == RG_OP_MODULATE ? edge_reals : edge_wholes;
        uint32_t operand = row / WAYS % RG_MAX_OPERANDS;
        if (info->kind == RG_OP_PURE && operand < info->operand_count)
            draw_row(row, edges, with_each_edge(op, operand, row % WAYS, edges));
    }
    must(assert_engines_agree("operations", COMPILED_ALONE));
}

static const rg_op bounded[] = {RG_OP_AND, RG_OP_UMIN, RG_OP_ADD,  RG_OP_MUL,
                                RG_OP_SHL, RG_OP_SHR,  RG_OP_SMIN, RG_OP_SMAX};

/* Each is dropped or shortened where a bound allows it, so each shows a bound that is too low. */
static rg_value rely_on_bound(rg_builder *b, rg_value sum, rg_value value, uint32_t near)
{
    static const rg_op relying[] = {RG_OP_UMIN, RG_OP_SMIN, RG_OP_AND};
    for (uint32_t i = 0; i < COUNT(relying); i++)
        sum = mixed(b, sum, rg_with_bits(b, relying[i], value, near - i % 2));
    sum = mixed(b, sum, rg_with_bits(b, RG_OP_UMIN, value, near - 1));
    sum = mixed(b, sum, rg_with_bits(b, RG_OP_SMAX, value, 0));
    sum = mixed(b, sum, rg_with_bits(b, RG_OP_SREM, value, 4));
    return mixed(b, sum, rg_op1(b, RG_OP_UNIFORM_AT, value));
}

/* Row y is operation y / 32 of the list, with edge y % 32 bounding its first operand. */
CompiledTest(edge_values, bounds_hold_through_every_operation_that_keeps_them)
{
    begin_frame(EDGES, COUNT(bounded) * EDGES);
    for (uint32_t row = 0; row < frame->targets[0].height; row++) {
        rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_op op = bounded[row / EDGES];
        uint32_t most = edge_wholes[row % EDGES];
        rg_value sum = rg_bits(b, 0), first = rg_with_bits(b, RG_OP_UMIN, varying_edge(b, 0), most);
        for (uint32_t edge = row % 3; edge < EDGES; edge += 3) {
            rg_value second = rg_bits(b, edge_wholes[edge]);
            if (edge % 2)
                second = rg_op2(b, RG_OP_UMIN, varying_edge(b, edge % 4 - 1), second);
            uint32_t near = rg_op_evaluate(op, (uint32_t[RG_MAX_OPERANDS]){most, edge_wholes[edge]}, 0);
            sum = rely_on_bound(b, sum, rg_op2(b, op, first, second), near);
        }
        draw_row(row, edge_wholes, add_program(b, sum));
    }
    must(assert_engines_agree("bounds", COMPILED_ALONE));
}

/* Row y adds y % 16 - 2 to an index that is at most y / 16, of 13 uniforms. */
CompiledTest(edge_values, indices_stop_at_the_last_uniform)
{
    enum { UNIFORMS = 13, OFFSETS = 16 };
    begin_frame(UNIFORMS + 2, (UNIFORMS + 2) * OFFSETS);
    for (uint32_t row = 0; row < frame->targets[0].height; row++) {
        rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value index = rg_with_bits(b, RG_OP_UMIN, rg_op0(b, RG_OP_PIXEL_X, 0), row / OFFSETS);
        index = rg_with_bits(b, RG_OP_ADD, index, row % OFFSETS - 2);
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, (int32_t)row, UNIFORMS + 2, 1}, 0),
                            .fragment_program = add_program(b, rg_op1(b, RG_OP_UNIFORM_AT, index)),
                            .uniforms = edge_wholes,
                            .uniform_count = UNIFORMS});
    }
    const uint32_t *pixels = assert_engines_agree("uniforms", COMPILED_ALONE);
    must(pixels);
    for (uint32_t y = 0; y < frame->targets[0].height; y++)
        for (uint32_t x = 0; x < UNIFORMS + 2; x++)
            require(*pixels++ ==
                        edge_wholes[rg_umin(rg_umin(x, y / OFFSETS) + y % OFFSETS - 2, UNIFORMS - 1)],
                    "pixel %u,%u", x, y);
}

/* Small, near a power of two, or of any size. */
static uint32_t hard_divisor(dice *d)
{
    uint32_t shift = roll_below(d, 32), way = roll_below(d, 3);
    if (way == 0)
        return roll_below(d, 6000);
    return way == 1 ? (1u << shift) + (uint32_t)roll_between(d, -130, 130) : roll(d) >> shift;
}

/* An estimate errs first where the quotient is large, and the dividend is next to a multiple. */
CompiledTest(edge_values, division_is_exact_next_to_multiples)
{
    enum { SIDE = 256, AREA = SIDE * SIDE };
    static const rg_op ops[] = {RG_OP_UDIV, RG_OP_UREM, RG_OP_SDIV, RG_OP_SREM};
    static uint32_t words[2][AREA];
    dice d = {1};
    for (uint32_t i = 0; i < AREA; i++) {
        uint32_t divisor = hard_divisor(&d),
                 near = i % 4 ? (UINT32_MAX >> i % 2) - roll_below(&d, 1 << 20) : roll(&d);
        words[0][i] = near - (divisor ? near % divisor : 0) + (uint32_t)roll_between(&d, -1, 1);
        words[1][i] = one_in(&d, 8) ? 0 - divisor : divisor;
    }
    begin_frame(SIDE, SIDE);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value index = index_within(b, (rg_rect){0, 0, SIDE, SIDE}), sum = rg_bits(b, 0);
    rg_value dividend = read_word(b, 0, index), divisor = read_word(b, AREA, index);
    for (uint32_t i = 0; i < COUNT(ops); i++)
        sum = mixed(b, sum, rg_op2(b, ops[i], dividend, divisor));
    rg_buffer buffer = add_words(*words, 2 * AREA);
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(b, sum),
                        .buffers = &buffer,
                        .buffer_count = 1});
    must(assert_engines_agree("division", COMPILED_ALONE));
}
