#include "compile/dense_programs.h"

#include "compile/edge_values.h"
#include "raster/kernel.h"
#include "raster/program_check.h"
#include "raster/shorthand.h"

enum { MOST_KEPT = 256, MOST_CROWD = 48, MOST_LOOPS_DEEP = 4 };

/* A kind is a set of these. Values that do not vary are the same in every lane, but not always in every turn.
 */
enum { REAL = 1, VARYING = 2, KINDS = 4 };

typedef struct {
    uint32_t items[MOST_KEPT], count;
} pool;

typedef struct {
    dice *d;
    dense_request request;
    rg_builder *b;
    pool values[KINDS], variables[KINDS];
    uint32_t array, array_length, checksum;
    uint32_t depth, most_depth, loops, long_loops_left, budget;
    uint32_t shared_share; /* of eight choices, those that fall on a kind that does not vary */
    bool derives, discards;
} generator;

static uint32_t keep(pool *kept, uint32_t item)
{
    if (kept->count < MOST_KEPT)
        kept->items[kept->count++] = item;
    return item;
}

/* Recent items are likelier, which makes chains and short lives. */
static uint32_t take(generator *g, const pool *kept)
{
    uint32_t reach = one_in(g->d, 3) ? kept->count : rg_umin(kept->count, 3);
    return kept->items[kept->count - 1 - roll_below(g->d, reach)];
}

static uint32_t any_spread(generator *g)
{
    return roll_below(g->d, 8) < g->shared_share ? 0 : VARYING;
}

static uint32_t any_kind(generator *g)
{
    uint32_t spread = any_spread(g);
    return spread | one_in(g->d, 4);
}

static rg_value pick(generator *g, uint32_t kind)
{
    if (one_in(g->d, 8))
        return rg_bits(g->b, kind & REAL ? ONE_OF(g->d, edge_reals) : ONE_OF(g->d, edge_wholes));
    return take(g, &g->values[one_in(g->d, 6) ? kind & REAL : kind]);
}

static rg_value scrambled(generator *g, uint32_t spread)
{
    rg_value value = take(g, &g->values[spread]);
    if (one_in(g->d, 2))
        value = rg_op2(g->b, RG_OP_ADD, value, g->values[spread].items[0]);
    return rg_with_bits(g->b, RG_OP_MUL, value, roll(g->d) | 1);
}

/* Holds about `eighths` times in eight. Only the top bit may count. */
static rg_value condition(generator *g, uint32_t eighths)
{
    if (one_in(g->d, 12))
        return pick(g, any_kind(g));
    rg_value chance = scrambled(g, any_spread(g));
    if (one_in(g->d, 3))
        return rg_with_bits(g->b, RG_OP_SUB, rg_with_bits(g->b, RG_OP_SHR, chance, 26), 8 * eighths);
    return rg_with_bits(g->b, RG_OP_ULT, chance, eighths << 29);
}

static void add_to_checksum(generator *g, rg_value value)
{
    rg_value sum = rg_with_bits(g->b, RG_OP_MUL, rg_op0(g->b, RG_OP_GET, g->checksum), 0x01000193);
    sum = rg_op2(g->b, RG_OP_XOR, sum, rg_with_bits(g->b, RG_OP_SHR, sum, 15));
    rg_opn(g->b, RG_OP_SET, g->checksum, rg_op2(g->b, RG_OP_ADD, sum, value));
}

static void offer(generator *g, uint32_t kind, rg_value value)
{
    keep(&g->values[kind], value);
    if (one_in(g->d, 3))
        add_to_checksum(g, value);
}

static void add_operation(generator *g, rg_op op, uint32_t immediate, uint32_t spread)
{
    const rg_op_info *info = rg_op_describe(op);
    rg_instruction instruction = {.op = op, .immediate = immediate};
    for (uint32_t i = 0; i < info->operand_count; i++)
        instruction.operands[i] = pick(g, spread | (info->float_operands || (op == RG_OP_MODULATE && i)));
    offer(g, spread | info->float_result, rg_emit(g->b, instruction));
}

static void add_arithmetic(generator *g)
{
    rg_op op = (rg_op)roll_between(g->d, RG_OP_FADD, RG_OP_MODULATE);
    uint32_t immediate = roll_below(g->d, 32);
    while (!rg_op_takes_immediate(op, immediate))
        immediate /= 2;
    if (rg_op_describe(op)->kind == RG_OP_PURE)
        add_operation(g, op, immediate, any_spread(g));
}

/* What the simplifier knows bounds and identities of. */
static void add_simplifiable(generator *g)
{
    static const rg_op ops[] = {RG_OP_AND, RG_OP_AND, RG_OP_UMIN, RG_OP_ADD,  RG_OP_MUL,    RG_OP_SHL,
                                RG_OP_SHR, RG_OP_SAR, RG_OP_SMIN, RG_OP_SMAX, RG_OP_SDIV,   RG_OP_SREM,
                                RG_OP_NOT, RG_OP_NOT, RG_OP_OR,   RG_OP_XOR,  RG_OP_SELECT, RG_OP_SELECT,
                                RG_OP_SLT, RG_OP_NE,  RG_OP_ULE};
    uint32_t spread = any_spread(g);
    for (uint32_t count = 2 + roll_below(g->d, 4); count > 0; count--)
        add_operation(g, ONE_OF(g->d, ops), 0, spread);
}

/* With a bound and a constant that together lie near the last uniform. */
static void read_uniform(generator *g)
{
    uint32_t spread = any_spread(g), most = roll_below(g->d, g->request.uniform_count);
    rg_value index = rg_with_bits(g->b, RG_OP_SHR, scrambled(g, spread), 27);
    index = rg_with_bits(g->b, one_in(g->d, 2) ? RG_OP_UMIN : RG_OP_AND, index, most);
    uint32_t offset = one_in(g->d, 3) ? 0 : g->request.uniform_count - most + 1 - roll_below(g->d, 8);
    offer(g, spread, rg_op1(g->b, RG_OP_UNIFORM_AT, rg_with_bits(g->b, RG_OP_ADD, index, offset)));
}

/* A float from about -2 to 2 that neighbours agree on more or less. */
static rg_value coordinate(generator *g)
{
    rg_value whole = rg_with_bits(g->b, RG_OP_SAR, scrambled(g, VARYING), 12 + roll_below(g->d, 8));
    return rg_with_float(g->b, RG_OP_FMUL, rg_op1(g->b, RG_OP_INT_TO_FLOAT, whole), 0x1p-18f);
}

static void add_derivative(generator *g)
{
    rg_value across = coordinate(g);
    if (one_in(g->d, 2)) {
        add_to_checksum(g, rg_op1(g->b, one_in(g->d, 2) ? RG_OP_DDX : RG_OP_DDY, across));
        return;
    }
    rg_value down = coordinate(g), bias = rg_float(g->b, roll_real(g->d, -3, 1));
    rg_instruction read = {RG_OP_SAMPLE, {across, down, bias}, .immediate = roll_below(g->d, DENSE_TEXTURES)};
    add_to_checksum(g, keep(&g->values[VARYING], rg_emit(g->b, read)));
}

static void add_read(generator *g)
{
    uint32_t choice = roll_below(g->d, 6), texture = roll_below(g->d, DENSE_TEXTURES);
    if (choice < 2)
        read_uniform(g);
    else if (choice == 2)
        add_operation(g, RG_OP_READ, 0, any_spread(g));
    else if (choice == 3)
        add_operation(g, RG_OP_READ_MIXED, 0, VARYING);
    else
        add_operation(g, (rg_op)roll_between(g->d, RG_OP_SAMPLE_LEVEL, RG_OP_TEXTURE_HEIGHT), texture,
                      VARYING);
}

/* New variables appear anywhere, so first uses and last uses fall in every kind of place. */
static uint32_t choose_variable(generator *g, uint32_t kind)
{
    if (!g->variables[kind].count || one_in(g->d, 5))
        return keep(&g->variables[kind], rg_builder_add_variables(g->b, 1));
    return take(g, &g->variables[kind]);
}

static void access_variable(generator *g)
{
    uint32_t kind = any_kind(g), variable = choose_variable(g, kind), way = roll_below(g->d, 4);
    rg_value stored = pick(g, kind);
    if (way < 2)
        offer(g, kind, rg_op0(g->b, RG_OP_GET, variable));
    if (way == 1)
        stored =
            rg_op2(g->b, kind & REAL ? RG_OP_FADD : RG_OP_ADD, rg_op0(g->b, RG_OP_GET, variable), stored);
    if (way > 0)
        rg_opn(g->b, RG_OP_SET, variable, stored);
}

/* Each of some variables takes the next one's value. */
static void rotate_variables(generator *g)
{
    uint32_t kind = any_spread(g), count = 2 + roll_below(g->d, one_in(g->d, 4) ? 20 : 3);
    pool *variables = &g->variables[kind];
    while (variables->count < count)
        rg_opn(g->b, RG_OP_SET, keep(variables, rg_builder_add_variables(g->b, 1)), scrambled(g, kind));
    const uint32_t *rotated = variables->items + variables->count - count;
    rg_value values[MOST_CROWD] = {0};
    for (uint32_t i = 0; i < count; i++)
        values[i] = rg_op0(g->b, RG_OP_GET, rotated[i]);
    for (uint32_t i = 0; i < count; i++)
        rg_opn(g->b, RG_OP_SET, rotated[i], values[(i + 1) % count]);
    add_to_checksum(g, values[0]);
}

static void access_array(generator *g)
{
    if (!g->array_length || one_in(g->d, 10)) {
        g->array_length = 1 + roll_below(g->d, 6);
        g->array = rg_builder_add_variables(g->b, g->array_length);
    }
    uint32_t first = one_in(g->d, 3) ? roll_below(g->d, g->array_length) : 0;
    bool stores = one_in(g->d, 2);
    rg_instruction access = {.op = stores ? RG_OP_SET : RG_OP_GET, .immediate = g->array + first};
    rg_value *operand = access.operands;
    if (!one_in(g->d, 4)) {
        access.op = stores ? RG_OP_SET_AT : RG_OP_GET_AT;
        access.length = g->array_length - first;
        uint32_t spread = one_in(g->d, 2) ? VARYING : 0;
        *operand++ =
            one_in(g->d, 4) ? pick(g, spread) : rg_with_bits(g->b, RG_OP_SHR, scrambled(g, spread), 30);
    }
    if (stores)
        *operand = pick(g, any_spread(g));
    rg_value value = rg_emit(g->b, access);
    if (!stores)
        add_to_checksum(g, keep(&g->values[VARYING], value));
}

static void add_exit(generator *g)
{
    rg_value leaving = condition(g, 1 + roll_below(g->d, 2));
    if (g->discards && one_in(g->d, 3))
        rg_op1(g->b, one_in(g->d, 3) ? RG_OP_TRIM : RG_OP_DISCARD, leaving);
    else if (g->depth)
        rg_opn(g->b, RG_OP_BREAK, 1 + roll_below(g->d, rg_umin(g->depth, one_in(g->d, 4) ? 99 : 3)), leaving);
}

static void add_statements(generator *g, uint32_t count);

/* The values that a construct defines are lost at its END. */
static void add_body(generator *g, uint32_t statements)
{
    uint32_t counts[KINDS];
    for (uint32_t kind = 0; kind < KINDS; kind++)
        counts[kind] = g->values[kind].count;
    g->depth++;
    add_statements(g, statements);
    g->depth--;
    for (uint32_t kind = 0; kind < KINDS; kind++)
        g->values[kind].count = counts[kind];
}

static void leave_after(generator *g, uint32_t counter, rg_value turns)
{
    rg_value done = rg_op0(g->b, RG_OP_GET, counter);
    rg_opn(g->b, RG_OP_BREAK, 1, rg_op2(g->b, RG_OP_ULE, turns, done));
    rg_opn(g->b, RG_OP_SET, counter, rg_with_bits(g->b, RG_OP_ADD, done, 1));
}

/* A few turns; or about as many as a helper lane may take, or half that. */
static void add_loop(generator *g)
{
    bool is_long = g->long_loops_left && g->loops < 2 && one_in(g->d, 2), tests_first = one_in(g->d, 2);
    uint32_t spread = any_spread(g), counter = rg_builder_add_variables(g->b, 1);
    rg_value turns = rg_with_bits(g->b, RG_OP_SHR, scrambled(g, spread), is_long ? 29 : 30);
    if (is_long)
        turns = rg_with_bits(g->b, RG_OP_ADD, turns, (RG_HELPER_ITERATIONS >> roll_below(g->d, 2)) - 5);
    g->long_loops_left -= is_long;
    if (!one_in(g->d, 5))
        rg_opn(g->b, RG_OP_SET, counter, rg_bits(g->b, 0));
    rg_op1(g->b, RG_OP_LOOP, 0);
    uint32_t shared_count = g->values[0].count;
    keep(&g->values[0], rg_op0(g->b, RG_OP_GET, counter));
    if (tests_first)
        leave_after(g, counter, turns);
    g->loops += is_long ? MOST_LOOPS_DEEP : 1;
    add_body(g, is_long ? roll_below(g->d, 2) : 1 + roll_below(g->d, 10));
    g->loops -= is_long ? MOST_LOOPS_DEEP : 1;
    if (!tests_first)
        leave_after(g, counter, turns);
    g->values[0].count = shared_count;
    rg_op1(g->b, RG_OP_END, 0);
    if (is_long || one_in(g->d, 3))
        keep(&g->values[VARYING], rg_op0(g->b, RG_OP_GET, counter));
    if (is_long && g->derives)
        add_to_checksum(g, rg_op1(g->b, one_in(g->d, 2) ? RG_OP_DDX : RG_OP_DDY,
                                  rg_op1(g->b, RG_OP_INT_TO_FLOAT, rg_op0(g->b, RG_OP_GET, counter))));
}

static void add_endless_loop(generator *g)
{
    rg_value leaving = condition(g, 7);
    rg_builder_set_line(g->b, rg_builder_instruction_count(g->b));
    rg_op1(g->b, RG_OP_LOOP, 0);
    rg_opn(g->b, RG_OP_BREAK, 1, leaving);
    rg_op1(g->b, RG_OP_END, 0);
}

static void add_construct(generator *g)
{
    uint32_t choice = roll_below(g->d, 6);
    if (g->depth == g->most_depth)
        return;
    if (choice < 2 && g->loops < MOST_LOOPS_DEEP) {
        add_loop(g);
        return;
    }
    if (choice == 2)
        rg_op1(g->b, RG_OP_BLOCK, 0);
    else
        rg_op1(g->b, RG_OP_IF, condition(g, g->depth > 2 ? 7 : 5));
    add_body(g, 1 + roll_below(g->d, one_in(g->d, 2) ? 2 : 10));
    rg_op1(g->b, RG_OP_END, 0);
}

/* Values that all stay alive across a construct, which may use some of them. */
static void add_crowd(generator *g)
{
    rg_value crowd[MOST_CROWD] = {0};
    uint32_t count = 4 + roll_below(g->d, one_in(g->d, 3) ? MOST_CROWD - 4 : 8);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t spread = any_spread(g);
        crowd[i] = keep(&g->values[spread], scrambled(g, spread));
    }
    add_construct(g);
    rg_value sum = crowd[0];
    for (uint32_t i = 1; i < count; i++)
        sum = rg_op2(g->b, i % 2 ? RG_OP_XOR : RG_OP_ADD, sum, crowd[i]);
    add_to_checksum(g, sum);
}

static void add_rarity(generator *g)
{
    if (g->request.may_never_end && g->loops < MOST_LOOPS_DEEP)
        add_endless_loop(g);
    else if (g->derives)
        add_derivative(g);
}

static void add_statements(generator *g, uint32_t count)
{
    static void (*const statements[])(generator *) = {
        add_arithmetic,   add_arithmetic,  add_simplifiable, add_read,        access_variable,
        access_variable,  access_variable, access_variable,  access_variable, access_variable,
        rotate_variables, access_array,    access_array,     add_exit,        add_exit,
        add_construct,    add_construct,   add_construct,    add_construct,   add_crowd,
        add_rarity,       add_rarity};
    for (; count && g->budget; count--) {
        g->budget--;
        bool dives = g->most_depth > 8 && one_in(g->d, 3);
        (dives ? add_construct : ONE_OF(g->d, statements))(g);
    }
}

/* The first whole values are one from the draw, and one that differs from lane to lane. */
static void begin(generator *g)
{
    rg_builder *b = g->b;
    g->checksum = rg_builder_add_variables(b, 1);
    rg_value place;
    if (g->request.stage == RG_STAGE_VERTEX) {
        place = rg_op0(b, RG_OP_VERTEX_INDEX, 0);
    } else {
        place = index_within(b, (rg_rect){0, 0, 37, 37});
        keep(&g->values[VARYING | REAL], rg_op0(b, RG_OP_VARYING, RG_VARYING_UV));
    }
    /* Sometimes whole groups take the same branch. */
    place = rg_with_bits(b, RG_OP_SHR, rg_with_bits(b, RG_OP_ADD, place, 64), one_in(g->d, 6) ? 6 : 0);
    keep(&g->values[VARYING | REAL], rg_op1(b, RG_OP_INT_TO_FLOAT, keep(&g->values[VARYING], place)));
    rg_value word = keep(&g->values[0], rg_uniform_word(b, g->request.uniform_count - 1));
    keep(&g->values[REAL], rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_INT_TO_FLOAT, word), 1e-9f));
}

/* Some variables are left out, so that their last use lies inside a construct. */
static rg_value finish(generator *g)
{
    uint32_t share = roll_below(g->d, 4);
    for (uint32_t kind = 0; kind < KINDS; kind++)
        for (uint32_t i = 0; i < g->variables[kind].count; i++)
            if (roll_below(g->d, 4) < share)
                add_to_checksum(g, rg_op0(g->b, RG_OP_GET, g->variables[kind].items[i]));
    return rg_op0(g->b, RG_OP_GET, g->checksum);
}

rg_program dense_program(dice *d, dense_request request)
{
    static const uint32_t depths[] = {1, 2, 3, 4, 6, 24};
    bool is_fragment = request.stage == RG_STAGE_FRAGMENT;
    generator g = {.d = d, .request = request, .b = rg_builder_create(request.stage)};
    g.most_depth = ONE_OF(d, depths);
    g.budget = 3 + roll_below(d, one_in(d, 3) ? 20 : 120);
    g.shared_share = 1 + roll_below(d, 7);
    g.derives = is_fragment && one_in(d, 2);
    g.discards = is_fragment && one_in(d, 3);
    g.long_loops_left = g.derives && one_in(d, 8) ? 2 : 0;
    begin(&g);
    add_statements(&g, g.budget);
    rg_value sum = finish(&g);
    if (is_fragment)
        return add_program(g.b, sum);
    uint32_t position = rg_builder_add_input(g.b, "position");
    for (uint32_t i = 0; i < 4; i++)
        rg_opn(g.b, RG_OP_OUTPUT, RG_OUTPUT_POSITION + i, rg_op0(g.b, RG_OP_ATTRIBUTE, 4 * position + i));
    for (uint32_t i = 0; i < DENSE_VERTEX_OUTPUTS; i++)
        rg_opn(g.b, RG_OP_OUTPUT, RG_OUTPUT_VARYING + i, i ? pick(&g, any_kind(&g)) : sum);
    return add_program(g.b, 0);
}
