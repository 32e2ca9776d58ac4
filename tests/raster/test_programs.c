/* Control flow, derivatives, loop limits and the inputs of both stages. */
#include "random/programs.h"
#include "raster/fixture.h"
#include "raster/model.h"

PipelineTest(programs, random_ones_match_a_simple_evaluator)
{
    enum { PROGRAMS = 200, WIDTH = 41, ROWS = 7 };
    begin_frame(WIDTH, PROGRAMS * ROWS);
    for (int32_t i = 0; i < PROGRAMS; i++) {
        dice d = {(uint64_t)i};
        uint32_t uniforms[PROGRAM_UNIFORMS];
        random_uniforms(&d, uniforms);
        rg_program program = random_program(&d, PROGRAM_PLAIN, frame, &failure);
        must(program.id);
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, i * ROWS, WIDTH, ROWS}, 0),
                            .fragment_program = program,
                            .uniforms = uniforms,
                            .uniform_count = PROGRAM_UNIFORMS});
    }
    const uint32_t *pixels = render();
    uint32_t fates[3] = {0};
    for (uint32_t i = 0; i < WIDTH * PROGRAMS * ROWS; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH, seed = y / ROWS;
        model_fragment expected =
            model_run(&frame->programs[seed], frame->commands[seed].draw.uniforms, PROGRAM_UNIFORMS, x, y);
        fates[expected.fate]++;
        require(pixels[i] == (expected.fate == MODEL_WRITTEN ? expected.color : BLACK), "seed %u at %u,%u",
                seed, x, y);
    }
    cr_assert(fates[MODEL_DISCARDED] && fates[MODEL_TRIMMED]);
    cr_assert_eq(stats.fragments, fates[MODEL_WRITTEN] + fates[MODEL_DISCARDED]);
}

static rg_value pixel(rg_builder *builder, rg_op axis)
{
    return rg_op1(builder, axis, 0);
}

static rg_value is_odd(rg_builder *builder, rg_value value)
{
    return rg_op2(builder, RG_OP_SHL, value, rg_int(builder, 31));
}

static rg_value draw_derivatives(rg_builder *builder, rg_value whole)
{
    rg_value real = rg_op1(builder, RG_OP_INT_TO_FLOAT, whole);
    rg_value across = rg_op1(builder, RG_OP_FLOAT_TO_INT, rg_op1(builder, RG_OP_DDX, real));
    rg_value down = rg_op1(builder, RG_OP_FLOAT_TO_INT, rg_op1(builder, RG_OP_DDY, real));
    return rg_op2(builder, RG_OP_ADD, across, rg_op2(builder, RG_OP_SHL, down, rg_int(builder, 16)));
}

PipelineTest(programs, derivatives_use_helper_and_discarded_lanes)
{
    enum { SIZE = 71 };
    begin_frame(SIZE, SIZE);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = pixel(builder, RG_OP_PIXEL_X), y = pixel(builder, RG_OP_PIXEL_Y);
    uint32_t variable = rg_builder_add_variables(builder, 1);
    rg_op1(builder, RG_OP_DISCARD, is_odd(builder, rg_op2(builder, RG_OP_AND, x, y)));
    rg_op1(builder, RG_OP_BLOCK, 0);
    rg_opn(builder, RG_OP_SET, variable, rg_op2(builder, RG_OP_MUL, rg_op2(builder, RG_OP_MUL, x, x), y));
    rg_op1(builder, RG_OP_END, 0);
    rg_value color = draw_derivatives(builder, rg_opn(builder, RG_OP_GET, variable, 0));
    const float corners[] = {1, 1, 141.5f, 1, 1, 71.25f};
    draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 3, 2, corners),
                        .fragment_program = add_program(builder, color),
                        .depth_test = RG_COMPARE_LESS,
                        .keep_depth = true});
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t column = i % SIZE, row = i / SIZE;
        bool written = column > 0 && row > 0 && column + 2 * row <= 141 && !(column & row & 1);
        uint32_t expected = (2 * (column & ~1u) + 1) * row + (column * column << 16);
        require(pixels[i] == (written ? expected : BLACK), "%u,%u is %08x", column, row, pixels[i]);
    }
}

PipelineTest(programs, helpers_beyond_the_target_do_not_see_other_tiles)
{
    /* The last column's helpers read beside the picture, where the first tile may have left its colours. */
    uint32_t last_pixel[2];
    for (uint32_t i = 0; i < 2; i++) {
        begin_frame(65, 2);
        draw_color(PICTURE, (rg_rect){0, 0, 64, 2}, 0, 50 + 50 * i, (rg_draw_desc){0});
        clear_to(rg_frame_add_target(frame, 1, 1, &failure), (rg_clear_desc){.has_color = true});
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value red = rg_op2(builder, RG_OP_AND, pixel(builder, RG_OP_TARGET_COLOR), rg_int(builder, 255));
        draw((rg_draw_desc){.mesh = whole_picture(),
                            .fragment_program = add_program(
                                builder, rg_op2(builder, RG_OP_ADD, red, draw_derivatives(builder, red)))});
        last_pixel[i] = render()[64];
    }
    cr_assert_eq(last_pixel[0], last_pixel[1]);
}

/* Goes round `turns` times and gives that number. */
static rg_value count_to(rg_builder *builder, rg_value turns)
{
    uint32_t counter = rg_builder_add_variables(builder, 1);
    rg_builder_set_line(builder, 12);
    rg_op1(builder, RG_OP_LOOP, 0);
    rg_builder_set_line(builder, 13);
    rg_value count = rg_opn(builder, RG_OP_GET, counter, 0);
    rg_opn(builder, RG_OP_BREAK, 1, rg_op2(builder, RG_OP_EQ, count, turns));
    rg_opn(builder, RG_OP_SET, counter, rg_op2(builder, RG_OP_ADD, count, rg_int(builder, 1)));
    rg_op1(builder, RG_OP_END, 0);
    return rg_opn(builder, RG_OP_GET, counter, 0);
}

static const uint32_t *render_loops(uint32_t first_turns, uint32_t second_turns)
{
    begin_frame(65, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value first = count_to(builder, rg_bits(builder, first_turns));
    rg_value sum = rg_op2(builder, RG_OP_ADD, first, count_to(builder, rg_bits(builder, second_turns)));
    rg_draw_desc desc = {.mesh = add_rectangle((rg_rect){64, 0, 1, 1}, 0),
                         .fragment_program = add_program(builder, sum)};
    rg_origin origin = {rg_frame_add_file(frame, "scene.lua", &failure), 7, 0};
    must(rg_frame_draw(frame, PICTURE, origin, &desc, &failure));
    return try_render(2);
}

PipelineTest(programs, all_loops_of_a_fragment_share_one_limit)
{
    const uint32_t *pixels = render_loops(RG_MAX_ITERATIONS - 5, 5);
    must(pixels);
    cr_assert_eq(pixels[64], RG_MAX_ITERATIONS);
    cr_assert_null(render_loops(RG_MAX_ITERATIONS - 5, 6));
    cr_assert_eq(failure.code, RG_ERROR_LIMIT);
    assert_contains(failure.message, "scene.lua:7: test.glsl:12: ");
    assert_contains(failure.message, "262144 iterations for one fragment");
}

PipelineTest(programs, an_endless_vertex_loop_is_an_error)
{
    begin_frame(4, 4);
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_op1(builder, RG_OP_LOOP, 0);
    rg_op1(builder, RG_OP_END, 0);
    draw((rg_draw_desc){.mesh = whole_picture(), .vertex_program = add_program(builder, 0)});
    cr_assert_null(try_render(1));
    cr_assert_eq(failure.code, RG_ERROR_LIMIT);
    assert_contains(failure.message, "for one vertex");
}

PipelineTest(programs, lanes_that_are_not_written_cannot_loop_for_ever)
{
    for (uint32_t with_quads = 0; with_quads < 2; with_quads++) {
        begin_frame(4, 4);
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value index = index_within(builder, (rg_rect){0, 0, 4, 4});
        rg_op1(builder, RG_OP_DISCARD, rg_op2(builder, RG_OP_EQ, index, rg_int(builder, 6)));
        rg_value is_written = rg_op2(builder, RG_OP_EQ, index, rg_int(builder, 5));
        rg_value color = count_to(
            builder, rg_op3(builder, RG_OP_SELECT, is_written, rg_int(builder, 3000), rg_int(builder, -1)));
        if (with_quads)
            color = rg_op2(builder, RG_OP_XOR, color, draw_derivatives(builder, index));
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){1, 1, 2, 1}, 0),
                            .fragment_program = add_program(builder, color)});
        cr_assert_eq(render()[5], with_quads ? 3000 ^ 0x40001 : 3000);
    }
}

PipelineTest(programs, planes_are_exact_in_64_bits)
{
    enum { WIDTH = 70, ROWS = 9, PLANES = 12, WORDS = 7 };
    uint32_t words[PLANES][WORDS];
    float corners[PLANES][4];
    dice d = {3};
    for (uint32_t i = 0; i < PLANES; i++) {
        for (uint32_t k = 0; k < WORDS; k++)
            words[i][k] = i % 3 == 0 && k % 2 ? -(i & 1) : roll(&d);
        memcpy(corners[i], (float[4]){0, (float)(i * ROWS), WIDTH, (float)((i + 1) * ROWS)}, sizeof *corners);
    }
    begin_frame(WIDTH, PLANES * ROWS);
    rg_attribute position = {{"position"}, 2, (const float *)corners};
    rg_mesh_desc mesh = {
        RG_TOPOLOGY_RECTANGLES,      2 * PLANES, &position, 1, .primitive_words = (uint32_t *)words,
        .words_per_primitive = WORDS};
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value color = rg_op2(builder, RG_OP_XOR, rg_opn(builder, RG_OP_PLANE, 1, 0),
                            rg_opn(builder, RG_OP_PRIMITIVE, 0, 0));
    draw((rg_draw_desc){.mesh = rg_frame_add_mesh(frame, &mesh, &failure),
                        .fragment_program = add_program(builder, color)});
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * PLANES * ROWS; i++) {
        uint64_t x = i % WIDTH, y = i / WIDTH, plane[3];
        memcpy(plane, &words[y / ROWS][1], sizeof plane);
        uint32_t expected = (uint32_t)((plane[0] + x * plane[1] + y * plane[2]) >> 32) ^ words[y / ROWS][0];
        require(pixels[i] == expected, "pixel %u", i);
    }
}

PipelineTest(programs, reads_stop_at_the_last_word)
{
    static const uint32_t indices[] = {0, 2, 3, 4, 0x7fffffff, 0x80000000, 0xffffffff};
    const uint32_t words[] = {10, 20, 30, 40}, uniforms[] = {100, 200, 300};
    begin_frame(COUNT(indices), 1);
    rg_buffer buffers[] = {add_words(indices, COUNT(indices)), add_words(words, COUNT(words))};
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value index = read_word(builder, 0, pixel(builder, RG_OP_PIXEL_X));
    rg_value sum = rg_op2(builder, RG_OP_ADD, rg_opn(builder, RG_OP_READ, 1, index),
                          rg_op1(builder, RG_OP_UNIFORM_AT, index));
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(builder, sum),
                        .uniforms = uniforms,
                        .uniform_count = COUNT(uniforms),
                        .buffers = buffers,
                        .buffer_count = COUNT(buffers)});
    const uint32_t expected[] = {110, 330, 340, 340, 340, 340, 340};
    cr_assert_arr_eq(render(), expected, sizeof expected);
}

enum { COLUMNS = 256, VERTEX_VALUES = 14 };

/* Rectangle i is column i. Varyings 0 to 11 are three attributes, 12 is the index, and 13 is left out. */
static rg_program add_column_stage(void)
{
    static const char *const inputs[] = {"pair", "missing", "color"};
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t input = rg_builder_add_input(builder, inputs[i / 4]);
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + i,
               rg_opn(builder, RG_OP_ATTRIBUTE, 4 * input + i % 4, 0));
    }
    rg_value index = rg_op1(builder, RG_OP_VERTEX_INDEX, 0);
    rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + 12, index);
    rg_value x = rg_op3(builder, RG_OP_FMAD, rg_op1(builder, RG_OP_INT_TO_FLOAT, index),
                        rg_float(builder, 2.0f / (float)COLUMNS), rg_float(builder, -1));
    rg_value one = rg_float(builder, 1);
    rg_opn(builder, RG_OP_OUTPUT, 0, x);
    rg_opn(builder, RG_OP_OUTPUT, 1,
           rg_op3(builder, RG_OP_SELECT, is_odd(builder, index), one, rg_float(builder, -1)));
    rg_opn(builder, RG_OP_OUTPUT, 3, one);
    return add_program(builder, 0);
}

PipelineTest(programs, vertex_inputs_have_their_defaults)
{
    float pairs[2 * (COLUMNS + 1)];
    uint32_t indices[2 * COLUMNS];
    for (uint32_t i = 0; i < COUNT(pairs); i++)
        pairs[i] = (float)i;
    for (uint32_t i = 0; i < COUNT(indices); i++)
        indices[i] = (i + 1) / 2;
    begin_frame(COLUMNS, VERTEX_VALUES);
    rg_attribute pair = {{"pair"}, 2, pairs};
    rg_mesh_desc mesh = {RG_TOPOLOGY_RECTANGLES,       COLUMNS + 1, &pair, 1, indices,
                         .index_count = COUNT(indices)};
    rg_draw_desc desc = {.mesh = rg_frame_add_mesh(frame, &mesh, &failure),
                         .vertex_program = add_column_stage(),
                         .has_scissor = true};
    for (uint32_t i = 0; i < VERTEX_VALUES; i++) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        desc.fragment_program = add_program(builder, rg_opn(builder, RG_OP_VARYING_FLAT, i, 0));
        desc.scissor = (rg_rect){0, (int32_t)i, COLUMNS, 1};
        draw(desc);
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < COLUMNS * VERTEX_VALUES; i++) {
        uint32_t last = i % COLUMNS + 1, row = i / COLUMNS;
        const float expected[VERTEX_VALUES] = {
            pairs[2 * last], pairs[2 * last + 1], 0, 1, 0, 0, 0, 1, 1, 1, 1, 1};
        require(pixels[i] == (row == 12 ? last : rg_bits_of(expected[row])), "value %u of vertex %u", row,
                last);
    }
}

static uint32_t mix_sixteenths(uint32_t a, uint32_t b, uint32_t weight)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++)
        result |= (byte_of(a, i) * (16 - weight % 16) + byte_of(b, i) * (weight % 16)) / 16 << 8 * i;
    return result;
}

PipelineTest(programs, mixed_reads_round_down_and_stay_in_the_buffer)
{
    enum { WIDTH = 2048, SQUARE_WORDS = 41 };
    static const uint32_t lengths[] = {SQUARE_WORDS, 4, 3};
    static uint32_t in[3][WIDTH];
    dice d = {14};
    for (uint32_t x = 0; x < WIDTH; x++)
        for (size_t i = 0; i < 3; i++)
            in[i][x] = i == 0 && !one_in(&d, 8) ? roll_below(&d, 22) : roll(&d);
    begin_frame(WIDTH, COUNT(lengths));
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_instruction read = {.op = RG_OP_READ_MIXED, .immediate = 1};
    for (uint32_t i = 0; i < 3; i++)
        read.operands[i] = read_word(builder, i * WIDTH, pixel(builder, RG_OP_PIXEL_X));
    rg_program program = add_program(builder, rg_emit(builder, read));
    for (uint32_t y = 0; y < COUNT(lengths); y++) {
        rg_buffer buffers[] = {add_words((const uint32_t *)in, 3 * WIDTH), add_words(in[1], lengths[y])};
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, (int32_t)y, WIDTH, 1}, 0),
                            .fragment_program = program,
                            .buffers = buffers,
                            .buffer_count = 2});
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * COUNT(lengths); i++) {
        uint32_t x = i % WIDTH, length = lengths[i / WIDTH], expected = 0;
        if (length >= 4) {
            const uint32_t *square = in[1] + 2 * rg_umin(in[0][x], length / 2 - 2);
            expected = mix_sixteenths(mix_sixteenths(square[0], square[2], in[1][x]),
                                      mix_sixteenths(square[1], square[3], in[1][x]), in[2][x]);
        }
        require(pixels[i] == expected, "column %u of a buffer of %u words", x, length);
    }
}
