/* Long kernels on small triangles, whose lanes are packed before compiled code runs. */
#include "compile/engines.h"
#include "raster/builtin.h"
#include "raster/shorthand.h"

enum { SIDE = 70, CELL = 5, TRIANGLES = SIDE / CELL * (SIDE / CELL) };

/* A triangle of a few pixels in each cell. Their corners move through every place in a stamp. */
static rg_mesh add_small_triangles(void)
{
    static float positions[TRIANGLES][3][2];
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        uint32_t row = i / (SIDE / CELL);
        float x = (float)(i * CELL % SIDE), y = (float)(row * CELL), size = 1.6f + (float)(i % 3);
        memcpy(positions[i], (float[3][2]){{x, y}, {x + size, y}, {x, y + size}}, sizeof *positions);
    }
    rg_attribute attributes[] = {{{"position"}, 2, positions[0][0]}, {{"uv"}, 2, positions[0][0]}};
    rg_mesh_desc desc = {RG_TOPOLOGY_TRIANGLES, 3 * TRIANGLES, attributes, .attribute_count = 2};
    rg_mesh mesh = rg_frame_add_mesh(frame, &desc, &failure);
    must(mesh.id);
    return mesh;
}

/* Much work on a varying and on two other inputs, each of whose bits counts. */
static rg_value long_hash(rg_builder *b, rg_value seed)
{
    rg_value hash = rg_op2(b, RG_OP_XOR, seed, rg_op0(b, RG_OP_PIXEL_X, 0));
    hash = rg_op2(b, RG_OP_ADD, rg_with_bits(b, RG_OP_MUL, hash, 257), rg_op0(b, RG_OP_PIXEL_Y, 0));
    for (uint32_t i = 0; i < 400; i++) {
        hash = rg_with_bits(b, RG_OP_MUL, hash, 0x9e3779b1);
        hash = rg_op2(b, RG_OP_XOR, hash, rg_with_bits(b, RG_OP_SHR, hash, 15));
    }
    return hash;
}

static rg_value product_of_varyings(rg_builder *b)
{
    rg_value u = rg_op0(b, RG_OP_VARYING, RG_VARYING_UV);
    return rg_op2(b, RG_OP_FMUL, u, rg_op0(b, RG_OP_VARYING, RG_VARYING_UV + 1));
}

static void draw_and_compare(rg_builder *b, rg_value color, division_of_work work)
{
    draw((rg_draw_desc){
        .mesh = add_small_triangles(), .fragment_program = add_program(b, color), .color = {1, 1, 1, 1}});
    cr_assert_not_null(assert_engines_agree("packing", work));
    cr_assert_gt(stats.fragments, TRIANGLES);
}

CompiledTest(packing, idle_lanes_are_not_run)
{
    begin_frame(SIDE, SIDE);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value hash = long_hash(b, product_of_varyings(b));
    rg_op1(b, RG_OP_DISCARD, hash);
    draw_and_compare(b, hash, COMPILED_ALONE);
    cr_expect_lt(stats.lanes, stats.fragments * 3 / 2);
}

CompiledTest(packing, quads_stay_whole_for_derivatives)
{
    begin_frame(SIDE, SIDE);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value product = product_of_varyings(b), across = rg_op1(b, RG_OP_DDX, product);
    rg_value slopes = rg_op3(b, RG_OP_FMAD, across, product, rg_op1(b, RG_OP_DDY, product));
    draw_and_compare(b, long_hash(b, slopes), COMPILED_ALONE);
    /* No triangle touches more than four quads, and most touch two or three. */
    cr_expect_lt(stats.lanes, TRIANGLES * 3 * 4);
}

/* The first two pixels take all their turns in different loops, which is more than compiled code can judge.
 */
CompiledTest(packing, the_interpreter_takes_over_with_the_lanes_in_place)
{
    begin_frame(SIDE, SIDE);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value hash = long_hash(b, product_of_varyings(b));
    rg_value place = rg_op2(b, RG_OP_ADD, rg_op0(b, RG_OP_PIXEL_X, 0),
                            rg_with_bits(b, RG_OP_MUL, rg_op0(b, RG_OP_PIXEL_Y, 0), SIDE));
    for (uint32_t pixel = 0; pixel <= CELL; pixel += CELL) {
        uint32_t counter = rg_builder_add_variables(b, 1);
        rg_value turns =
            rg_with_bits(b, RG_OP_AND, rg_with_bits(b, RG_OP_EQ, place, pixel), RG_MAX_ITERATIONS - 9);
        rg_op1(b, RG_OP_LOOP, 0);
        rg_value done = rg_op0(b, RG_OP_GET, counter);
        rg_opn(b, RG_OP_BREAK, 1, rg_op2(b, RG_OP_EQ, done, turns));
        rg_opn(b, RG_OP_SET, counter, rg_with_bits(b, RG_OP_ADD, done, 1));
        rg_op1(b, RG_OP_END, 0);
        hash = rg_op2(b, RG_OP_ADD, hash, rg_op0(b, RG_OP_GET, counter));
    }
    draw_and_compare(b, hash, INTERPRETER_MAY_HELP);
}
