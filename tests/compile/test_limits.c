/* Compiled code at the limits of loops, nesting and size. */
#include "compile/engines.h"
#include "raster/compile/graph.h"
#include "raster/renderer.h"
#include "raster/shorthand.h"

/* Reaches its END `turns` times, unless it is stopped, and returns how often it did. */
static rg_value count_to(rg_builder *b, uint32_t line, rg_value turns)
{
    uint32_t counter = rg_builder_add_variables(b, 1);
    rg_builder_set_line(b, line);
    rg_op1(b, RG_OP_LOOP, 0);
    rg_value done = rg_op0(b, RG_OP_GET, counter);
    rg_opn(b, RG_OP_BREAK, 1, rg_op2(b, RG_OP_EQ, done, turns));
    rg_opn(b, RG_OP_SET, counter, rg_with_bits(b, RG_OP_ADD, done, 1));
    rg_op1(b, RG_OP_END, 0);
    return rg_op0(b, RG_OP_GET, counter);
}

static rg_value by_column(rg_builder *b, uint32_t first, uint32_t others)
{
    rg_value is_first = rg_with_bits(b, RG_OP_EQ, rg_op0(b, RG_OP_PIXEL_X, 0), 0), yes = rg_bits(b, first);
    return rg_select(b, is_first, yes, rg_bits(b, others));
}

/* Two pixels each run two loops, and give the sum of their turns. */
static const uint32_t *run_two_loops(const uint32_t left[2], const uint32_t right[2], division_of_work work)
{
    begin_frame(2, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value first = count_to(b, 10, by_column(b, left[0], right[0]));
    rg_value sum = rg_op2(b, RG_OP_ADD, first, count_to(b, 20, by_column(b, left[1], right[1])));
    draw((rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(b, sum)});
    return assert_engines_agree("two loops", work);
}

CompiledTest(limits, a_lane_may_take_the_most_turns_and_no_more)
{
    enum { MOST = RG_MAX_ITERATIONS };
    const uint32_t *pixels = run_two_loops((uint32_t[]){1, 2}, (uint32_t[]){MOST - 9, 8}, COMPILED_ALONE);
    cr_assert(pixels && pixels[0] == 3 && pixels[1] == MOST - 1);
    pixels = run_two_loops((uint32_t[]){1, 2}, (uint32_t[]){MOST - 9, 9}, INTERPRETER_MAY_HELP);
    cr_assert(pixels && pixels[0] == 3 && pixels[1] == MOST);
    cr_assert_null(run_two_loops((uint32_t[]){1, 2}, (uint32_t[]){MOST - 9, 10}, INTERPRETER_MAY_HELP));
    assert_contains(failure.message, "test.glsl:20: this loop never ends");
}

CompiledTest(limits, the_turns_of_neighbours_do_not_add_up)
{
    enum { MOST = RG_MAX_ITERATIONS };
    const uint32_t *pixels =
        run_two_loops((uint32_t[]){MOST, 0}, (uint32_t[]){0, MOST - 1}, INTERPRETER_MAY_HELP);
    cr_assert(pixels && pixels[0] == MOST && pixels[1] == MOST - 1);
}

/* The turns that the helper lane right of a lone pixel took, when it wanted 5,000. */
static uint32_t turns_of_helper(uint32_t turns_of_pixel)
{
    begin_frame(2, 2);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value turns = rg_op1(b, RG_OP_INT_TO_FLOAT, count_to(b, 1, by_column(b, turns_of_pixel, 5000)));
    rg_value beside = rg_op2(b, RG_OP_FADD, turns, rg_op1(b, RG_OP_DDX, turns));
    draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, 0, 1, 1}, 0),
                        .fragment_program = add_program(b, rg_op1(b, RG_OP_FLOAT_TO_INT, beside))});
    const uint32_t *pixels = assert_engines_agree("helpers", COMPILED_ALONE);
    must(pixels);
    return pixels[0];
}

CompiledTest(limits, a_helper_lane_outlasts_its_limit_only_beside_a_pixel)
{
    cr_assert_eq(turns_of_helper(3), RG_HELPER_ITERATIONS + 1);
    cr_assert_eq(turns_of_helper(RG_HELPER_ITERATIONS), RG_HELPER_ITERATIONS + 1);
    cr_assert_eq(turns_of_helper(RG_HELPER_ITERATIONS + 1), RG_HELPER_ITERATIONS + 2);
    cr_assert_eq(turns_of_helper(6000), 5000);
}

/* Column x leaves them all at depth 8 x, and the last columns at the innermost. */
CompiledTest(limits, loops_may_nest_as_deep_as_a_program_may)
{
    enum { WIDTH = RG_MAX_NESTING / 8 + 2 };
    begin_frame(WIDTH, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    uint32_t reached = rg_builder_add_variables(b, 1);
    rg_value last = rg_with_bits(b, RG_OP_MUL, rg_op0(b, RG_OP_PIXEL_X, 0), 8);
    last = rg_with_bits(b, RG_OP_UMIN, last, RG_MAX_NESTING - 1);
    for (uint32_t depth = 0; depth < RG_MAX_NESTING; depth++) {
        rg_op1(b, RG_OP_LOOP, 0);
        rg_opn(b, RG_OP_SET, reached, rg_bits(b, depth));
        rg_opn(b, RG_OP_BREAK, depth + 1, rg_with_bits(b, RG_OP_EQ, last, depth));
    }
    for (uint32_t depth = 0; depth < RG_MAX_NESTING; depth++)
        rg_op1(b, RG_OP_END, 0);
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(b, rg_op0(b, RG_OP_GET, reached))});
    const uint32_t *pixels = assert_engines_agree("nesting", COMPILED_ALONE);
    must(pixels);
    for (uint32_t x = 0; x < WIDTH; x++)
        cr_assert_eq(pixels[x], rg_umin(8 * x, RG_MAX_NESTING - 1));
}

/* A value reaches one more variable in each turn, so the analysis must go round once for each, or give up. */
CompiledTest(limits, variation_is_followed_down_a_long_chain_of_variables)
{
    enum { LINKS = 40 };
    begin_frame(20, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    uint32_t chain = rg_builder_add_variables(b, LINKS + 1), counter = chain + LINKS;
    rg_op1(b, RG_OP_LOOP, 0);
    for (uint32_t i = 0; i < LINKS; i++)
        rg_opn(b, RG_OP_SET, chain + i,
               i + 1 < LINKS ? rg_op0(b, RG_OP_GET, chain + i + 1) : rg_op0(b, RG_OP_PIXEL_X, 0));
    rg_value done = rg_with_bits(b, RG_OP_ADD, rg_op0(b, RG_OP_GET, counter), 1);
    rg_opn(b, RG_OP_SET, counter, done);
    rg_opn(b, RG_OP_BREAK, 1, rg_with_bits(b, RG_OP_EQ, done, LINKS));
    rg_op1(b, RG_OP_END, 0);
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(b, rg_op0(b, RG_OP_GET, chain))});
    const uint32_t *pixels = assert_engines_agree("chain", COMPILED_ALONE);
    must(pixels);
    for (uint32_t x = 0; x < 20; x++)
        cr_assert_eq(pixels[x], x);
}

Test(limits, a_kernel_that_is_too_large_is_interpreted_beside_compiled_ones)
{
    const char *why;
    if (!rg_pipeline_compiles(rg_pipeline_widest(), &why))
        cr_skip_test("%s", why);
    use_pipeline(rg_pipeline_widest());
    begin_frame(4, 2);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    /* A signed division is more than 32 primitives. Each here takes 1 off, from 2^20 + x. */
    enum { DIVISIONS = RG_MOST_NODES / 32 };
    rg_value left = rg_with_bits(b, RG_OP_ADD, rg_op0(b, RG_OP_PIXEL_X, 0), 1 << 20);
    for (uint32_t i = 0; i < DIVISIONS; i++)
        left = rg_op2(b, RG_OP_SUB, left, rg_op2(b, RG_OP_SDIV, rg_with_bits(b, RG_OP_ADD, left, 1), left));
    draw((rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(b, left)});
    draw_color(PICTURE, (rg_rect){0, 1, 4, 1}, 0, 0x11223344, (rg_draw_desc){0});

    rg_replay_options options = {runner.pipeline, RG_ENGINE_COMPILER, 1};
    rg_renderer *renderer = rg_renderer_create_with(frame, &options, &failure);
    must(renderer);
    cr_assert(!renderer->jobs[0].fragment.compiled->runs && renderer->jobs[1].fragment.compiled->runs);
    uint32_t pixels[2][4];
    must(rg_renderer_replay(renderer, (uint8_t *)pixels, NULL, &failure));
    rg_renderer_destroy(renderer);
    for (uint32_t x = 0; x < 4; x++)
        cr_assert(pixels[0][x] == (1 << 20) + x - DIVISIONS && pixels[1][x] == 0x11223344);
}

/* Whether the kernel gets code when earlier ones have left `room` bytes. */
static bool fits_in(const rg_kernel *kernel, rg_pipeline pipeline, size_t room)
{
    rg_compiler compiler = {rg_compile_target_of(pipeline), .bucket_count = 1};
    size_t taken = RG_MOST_CODE_BYTES - room;
    must(rg_array_reserve(&compiler.code.bytes.items, &compiler.code.bytes.capacity,
                          RG_MOST_CODE_BYTES + (size_t)(1 << 16), 1));
    compiler.code.bytes.count = taken;
    const rg_compiled *compiled = rg_compile(&compiler, kernel, &(rg_compile_state){0});
    must(compiled);
    bool fits = compiled->phase_count;
    cr_assert_leq(compiler.code.bytes.count, fits ? RG_MOST_CODE_BYTES : taken);
    rg_compiler_release(&compiler);
    return fits;
}

static rg_renderer *renderer_of_a_loop(void)
{
    use_pipeline(rg_pipeline_widest());
    begin_frame(2, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value turns = count_to(b, 1, by_column(b, 1, 2));
    draw((rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(b, turns)});
    rg_renderer *renderer = rg_renderer_create(frame, runner.pipeline, 1, &failure);
    must(renderer);
    return renderer;
}

Test(limits, code_never_grows_past_the_reach_of_a_branch)
{
    rg_renderer *renderer = renderer_of_a_loop();
    for (rg_pipeline pipeline = RG_PIPELINE_SSE; pipeline <= RG_PIPELINE_NEON; pipeline++) {
        cr_assert(fits_in(renderer->jobs[0].fragment.kernel, pipeline, 1 << 14));
        cr_assert_not(fits_in(renderer->jobs[0].fragment.kernel, pipeline, 100));
    }
    rg_renderer_destroy(renderer);
}

Test(limits, a_renderer_keeps_its_code_only_once)
{
    rg_renderer *renderer = renderer_of_a_loop();
    if (rg_renderer_engine(renderer) != RG_ENGINE_COMPILER)
        cr_skip_test("nothing is compiled here");
    cr_assert(renderer->compiler.executable && !renderer->compiler.code.bytes.items);
    rg_renderer_destroy(renderer);
}

/* The first index takes much work and the second little, so their phases run groups of different sizes. */
CompiledTest(limits, a_gather_finds_an_index_in_every_lane_of_its_group)
{
    static const uint32_t words[] = {3, 0, 1, 2};
    begin_frame(1, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value index = rg_op0(b, RG_OP_PIXEL_X, 0);
    for (uint32_t i = 0; i < 4000; i++)
        index = rg_with_bits(b, RG_OP_MUL, index, 3);
    for (uint32_t i = 0; i < 3; i++)
        index = read_word(b, 0, index);
    rg_buffer buffer = add_words(words, COUNT(words));
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(b, index),
                        .buffers = &buffer,
                        .buffer_count = 1});
    const uint32_t *pixels = assert_engines_agree("phases", COMPILED_ALONE);
    cr_assert(pixels && pixels[0] == 1);
}
