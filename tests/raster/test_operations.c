/* Every pure lane operation against plain C, and the approximate ones against libm. */
#include "raster/fixture.h"
#include "raster/model.h"

#include <math.h>

/* Each block of pixels tries one operation in one way. */
enum { SIDE = 40, AREA = SIDE * SIDE, BLOCKS_ACROSS = 32, MOST_BLOCKS = 768 };

/* Ways 0 to 4 make that operand uniform. */
enum { ALL_UNIFORM = RG_MAX_OPERANDS, NONE_UNIFORM, RANDOM_VALUES, WAYS };

static uint32_t extreme(bool floats, uint32_t which)
{
    static const uint32_t odd_floats[] = {0x7fc00000, 0xffc00001, 0x7f800001, 1, 0x80000001, 0x007fffff};
    static const float reals[SIDE - COUNT(odd_floats)] = {0,
                                                          -0.0f,
                                                          1,
                                                          -1,
                                                          0.5f,
                                                          -0.5f,
                                                          0x1.fffffep-2f,
                                                          1.5f,
                                                          2.5f,
                                                          -2.5f,
                                                          0.1f,
                                                          1.0f / 3,
                                                          0.999f,
                                                          3,
                                                          255,
                                                          1.5f / 255,
                                                          0x1p-126f,
                                                          0x1p-75f,
                                                          8388607.5f,
                                                          0x1p23f,
                                                          0x1p24f,
                                                          -0x1p31f,
                                                          0x1p31f,
                                                          0x1.fffffep30f,
                                                          0x1.fffffep31f,
                                                          0x1p32f,
                                                          -0x1.000002p31f,
                                                          INFINITY,
                                                          -3e38f,
                                                          3e38f,
                                                          -1e-3f,
                                                          -INFINITY,
                                                          0x1.000002p0f,
                                                          -8388607.5f};
    static const uint32_t wholes[SIDE] = {
        0,          1,          2,          3,          7,          8,          15,         16,
        31,         32,         33,         63,         64,         127,        255,        256,
        0x7fff,     0x8000,     0xffff,     0x10000,    0x01000001, 0x01000003, 0x00ff00ff, 0xff00ff00,
        0x7fff8000, 0x80007fff, 0x80008000, 0x010000ff, 0x7fffffc0, 0x7fffffff, 0x80000000, 0x80000001,
        0x80000080, 0x80000081, 0xffffff80, 0xffffffe0, 0xfffffffe, 0xffffffff, 0x7fc00001, 0x89abcdef};
    which %= SIDE;
    if (!floats)
        return wholes[which];
    return which < COUNT(reals) ? rg_bits_of(reals[which]) : odd_floats[which - COUNT(reals)];
}

/* A uniform operand depends on the row alone, and the first two operands meet in every pair. */
static uint32_t operand_at(bool floats, uint32_t way, uint32_t operand, uint32_t x, uint32_t y)
{
    dice d = {(operand * SIDE + y) * SIDE + (way == ALL_UNIFORM ? 0 : x)};
    if (way == RANDOM_VALUES)
        return floats && y % 2 ? rg_bits_of(roll_real(&d, -0.5f, 1.5f)) : roll(&d);
    uint32_t by_row = way < ALL_UNIFORM ? way : (way == NONE_UNIFORM), by_column = by_row == 0;
    if (operand == by_row)
        return extreme(floats, y);
    return extreme(floats, operand == by_column && way != ALL_UNIFORM ? x : roll(&d));
}

typedef struct {
    rg_op op;
    uint32_t immediate, way;
    bool floats;
} block;

static uint32_t operands[2][WAYS][RG_MAX_OPERANDS][AREA];

static void fill_operands(void)
{
    for (uint32_t floats = 0; floats < 2; floats++)
        for (uint32_t way = 0; way < WAYS; way++)
            for (uint32_t i = 0; i < RG_MAX_OPERANDS * AREA; i++)
                operands[floats][way][i / AREA][i % AREA] =
                    operand_at(floats, way, i / AREA, i % SIDE, i % AREA / SIDE);
}

/* A bit for each immediate to try. */
static uint32_t immediates_of(rg_op op)
{
    switch (op) {
    case RG_OP_FIELD: return 0x80000081;
    case RG_OP_PAIR_SHL:
    case RG_OP_PAIR_SHR:
    case RG_OP_PAIR_SAR: return 0x8103;
    case RG_OP_PAIR_SPREAD:
    case RG_OP_UNPACK: return 0xf;
    default: return 1;
    }
}

static uint32_t list_blocks(block *blocks)
{
    uint32_t count = 0;
    for (rg_op op = RG_OP_CONSTANT + 1; op < RG_OP_COUNT; op++) {
        const rg_op_info *info = rg_op_describe(op);
        for (uint32_t i = 0; info->kind == RG_OP_PURE && i < 32 * WAYS; i++) {
            uint32_t n = i / WAYS, way = i % WAYS;
            require(count < MOST_BLOCKS, "too many blocks");
            if (immediates_of(op) >> n & 1 && (way >= ALL_UNIFORM || way < info->operand_count))
                blocks[count++] = (block){op, n, way, info->float_operands || op == RG_OP_MODULATE};
        }
    }
    return count;
}

static rg_rect area_of(uint32_t number)
{
    return (rg_rect){(int32_t)(number % BLOCKS_ACROSS * SIDE), (int32_t)(number / BLOCKS_ACROSS * SIDE), SIDE,
                     SIDE};
}

static void draw_block(block tested, rg_rect area, rg_buffer buffer)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_instruction instruction = {.op = tested.op, .immediate = tested.immediate};
    for (uint32_t i = 0; i < rg_op_describe(tested.op)->operand_count; i++)
        instruction.operands[i] =
            tested.way == i || tested.way == ALL_UNIFORM
                ? rg_opn(builder, RG_OP_UNIFORM, i, 0)
                : read_word(builder, ((tested.floats * WAYS + tested.way) * RG_MAX_OPERANDS + i) * AREA,
                            index_within(builder, area));
    uint32_t uniforms[RG_MAX_OPERANDS];
    rg_draw_desc desc = {.mesh = add_rectangle(area, 0),
                         .fragment_program = add_program(builder, rg_emit(builder, instruction)),
                         .uniforms = uniforms,
                         .uniform_count = RG_MAX_OPERANDS,
                         .buffers = &buffer,
                         .buffer_count = 1,
                         .has_scissor = tested.way <= ALL_UNIFORM};
    for (int32_t y = 0; y < (desc.has_scissor ? SIDE : 1); y++) {
        for (size_t i = 0; i < RG_MAX_OPERANDS; i++)
            uniforms[i] = operands[tested.floats][tested.way][i][y * SIDE];
        desc.scissor = (rg_rect){area.x, area.y + y, SIDE, 1};
        draw(desc);
    }
}

static void check_result(block tested, uint32_t index, uint32_t actual)
{
    uint32_t in[RG_MAX_OPERANDS];
    for (size_t i = 0; i < RG_MAX_OPERANDS; i++)
        in[i] = operands[tested.floats][tested.way][i][index];
    uint32_t expected = model_operation(tested.op, in, tested.immediate);
    require(actual == expected, "%s %u of %08x %08x %08x %08x %08x in way %u is %08x, not %08x",
            rg_op_describe(tested.op)->name, tested.immediate, in[0], in[1], in[2], in[3], in[4], tested.way,
            actual, expected);
}

PipelineTest(operations, match_plain_c)
{
    static block blocks[MOST_BLOCKS];
    uint32_t count = list_blocks(blocks), width = BLOCKS_ACROSS * SIDE;
    fill_operands();
    begin_frame(width, (count / BLOCKS_ACROSS + 1) * SIDE);
    rg_buffer buffer = add_words((const uint32_t *)operands, sizeof operands / (sizeof(uint32_t)));
    for (uint32_t i = 0; i < count; i++)
        draw_block(blocks[i], area_of(i), buffer);
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corner = pixels + (uint32_t)area_of(i).y * width + area_of(i).x;
        for (uint32_t index = 0; index < AREA; index++)
            check_result(blocks[i], index, corner[index / SIDE * width + index % SIDE]);
    }
}

Test(operations, the_builder_folds_them_to_the_same_bits)
{
    static block blocks[MOST_BLOCKS];
    fill_operands();
    for (uint32_t i = 0, count = list_blocks(blocks); i < count; i++) {
        block tested = blocks[i];
        rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
        for (uint32_t index = 0; tested.way == NONE_UNIFORM && index < AREA; index++) {
            rg_instruction instruction = {.op = tested.op, .immediate = tested.immediate};
            for (uint32_t k = 0; k < rg_op_describe(tested.op)->operand_count; k++)
                instruction.operands[k] = rg_bits(builder, operands[tested.floats][tested.way][k][index]);
            uint32_t folded;
            require(rg_builder_is_constant(builder, rg_emit(builder, instruction), &folded), "not folded");
            check_result(tested, index, folded);
        }
        rg_builder_destroy(builder);
    }
}

typedef struct {
    rg_op op;
    double (*exact)(double);
    float low, high;       /* the arguments are spread evenly between these, or over their bits for LOG2 */
    double absolute, ulps; /* an error may reach the sum of these */
} error_bound;

static const error_bound bounds[] = {
    {RG_OP_SIN, sin, -6.3f, 6.3f, 2e-7, 0},       {RG_OP_SIN, sin, -1, 1, 0, 2},
    {RG_OP_SIN, sin, -25000, 25000, 2e-7, 0},     {RG_OP_SIN, sin, -2e5f, 2e5f, 3e-6, 0},
    {RG_OP_COS, cos, -6.3f, 6.3f, 2e-7, 0},       {RG_OP_COS, cos, -12000, 12000, 2e-7, 0},
    {RG_OP_COS, cos, -1e5f, 1e5f, 3e-6, 0},       {RG_OP_EXP2, exp2, -1, 1, 0, 2},
    {RG_OP_EXP2, exp2, -152, 127.99f, 0, 2},      {RG_OP_LOG2, log2, 0.5f, 2, 0, 3},
    {RG_OP_LOG2, log2, 0x1p-149f, 3.4e38f, 0, 3},
};

static float random_argument(dice *d, error_bound bound)
{
    if (bound.op != RG_OP_LOG2)
        return roll_real(d, bound.low, bound.high);
    return rg_float_of(rg_bits_of(bound.low) + roll_below(d, rg_bits_of(bound.high) - rg_bits_of(bound.low)));
}

static double ulp_at(double value)
{
    return ldexp(1, rg_max(value == 0 ? -126 : ilogb(value), -126) - 23);
}

PipelineTest(operations, approximations_stay_within_their_bounds)
{
    enum { WIDTH = 256, ROWS = 64, SAMPLES = WIDTH * ROWS };
    static uint32_t arguments[COUNT(bounds) * SAMPLES];
    dice d = {1};
    for (uint32_t i = 0; i < COUNT(arguments); i++)
        arguments[i] = rg_bits_of(random_argument(&d, bounds[i / SAMPLES]));
    begin_frame(WIDTH, COUNT(bounds) * ROWS);
    rg_buffer buffer = add_words(arguments, COUNT(arguments));
    for (uint32_t i = 0; i < COUNT(bounds); i++) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value argument = read_word(builder, 0, index_within(builder, (rg_rect){.width = WIDTH}));
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, (int32_t)i * ROWS, WIDTH, ROWS}, 0),
                            .fragment_program = add_program(builder, rg_op1(builder, bounds[i].op, argument)),
                            .buffers = &buffer,
                            .buffer_count = 1});
    }
    const uint32_t *results = render();
    for (uint32_t i = 0; i < COUNT(arguments); i++) {
        error_bound bound = bounds[i / SAMPLES];
        double argument = rg_float_of(arguments[i]), exact = bound.exact(argument);
        double off = fabs(rg_float_of(results[i]) - exact);
        require(off <= bound.absolute + bound.ulps * ulp_at(exact), "%s(%.9g) is off by %g, or %.2f ulps",
                rg_op_describe(bound.op)->name, argument, off, off / ulp_at(exact));
    }
}

static uint32_t evaluate(rg_op op, float argument)
{
    return rg_op_evaluate(op, (uint32_t[RG_MAX_OPERANDS]){rg_bits_of(argument)}, 0);
}

Test(operations, approximations_are_exact_where_users_rely_on_it)
{
    static const struct {
        rg_op op;
        float argument, result;
    } cases[] = {
        {RG_OP_SIN, 0, 0},           {RG_OP_SIN, INFINITY, NAN},       {RG_OP_SIN, NAN, NAN},
        {RG_OP_COS, 0, 1},           {RG_OP_COS, -INFINITY, NAN},      {RG_OP_COS, NAN, NAN},
        {RG_OP_EXP2, 128, INFINITY}, {RG_OP_EXP2, INFINITY, INFINITY}, {RG_OP_EXP2, -INFINITY, 0},
        {RG_OP_EXP2, NAN, NAN},      {RG_OP_LOG2, 0, -INFINITY},       {RG_OP_LOG2, -0.0f, -INFINITY},
        {RG_OP_LOG2, -1, NAN},       {RG_OP_LOG2, INFINITY, INFINITY}, {RG_OP_LOG2, NAN, NAN},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        cr_expect_eq(evaluate(cases[i].op, cases[i].argument), rg_bits_of(cases[i].result), "%s(%g)",
                     rg_op_describe(cases[i].op)->name, cases[i].argument);
    for (int power = -149; power < 128; power++) {
        cr_assert_eq(evaluate(RG_OP_EXP2, (float)power), rg_bits_of(ldexpf(1, power)));
        cr_assert_eq(evaluate(RG_OP_LOG2, ldexpf(1, power)), rg_bits_of((float)power));
    }
    dice d = {2};
    for (int i = 0; i < 20000; i++) {
        float argument = roll_finite(&d),
              result = rg_float_of(evaluate(i % 2 ? RG_OP_SIN : RG_OP_COS, argument));
        require(fabsf(result) <= 1, "a wave of %g is %g", argument, result);
    }
}
