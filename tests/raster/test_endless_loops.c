/* Of several loops that never end, every pipeline and number of threads reports the same one. */
#include "raster/fixture.h"

/* A loop on `line` that the lanes of `condition` never leave. */
static void loop_for_ever(rg_builder *builder, uint32_t line, rg_value condition)
{
    rg_value leaves = rg_op1(builder, RG_OP_NOT, condition);
    rg_builder_set_line(builder, line);
    rg_op1(builder, RG_OP_LOOP, 0);
    rg_opn(builder, RG_OP_BREAK, 1, leaves);
    rg_op1(builder, RG_OP_END, 0);
}

static rg_value is_pixel(rg_builder *builder, int32_t x, int32_t y)
{
    rg_value index = index_within(builder, (rg_rect){0, 0, RG_MAX_SIZE, RG_MAX_SIZE});
    return rg_op2(builder, RG_OP_EQ, index, rg_int(builder, y * RG_MAX_SIZE + x));
}

static void draw_on_line(uint32_t line, rg_draw_desc desc)
{
    rg_origin origin = {rg_frame_add_file(frame, "scene.lua", &failure), line, 0};
    must(rg_frame_draw(frame, PICTURE, origin, &desc, &failure));
}

static void assert_reported(const char *place, uint32_t most_threads)
{
    for (uint32_t threads = 1; threads <= most_threads; threads++) {
        cr_assert_null(try_render(threads));
        assert_contains(failure.message, formatted("%s: this loop never ends", place));
    }
}

PipelineTest(endless_loops, the_first_tile_is_reported)
{
    /* The first tile keeps the calling thread busy, so that another takes the second and it the third. */
    begin_frame(4 * 64, 64);
    for (int i = 0; i < 200; i++)
        draw_color(PICTURE, (rg_rect){0, 0, 64, 64}, 0, BLACK, (rg_draw_desc){.blend.mode = RG_BLEND_ALPHA});
    for (int32_t tile = 3; tile >= 1; tile--) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        loop_for_ever(builder, 9, rg_int(builder, -1));
        draw_on_line((uint32_t)tile, (rg_draw_desc){.mesh = add_rectangle((rg_rect){64 * tile, 0, 1, 1}, 0),
                                                    .fragment_program = add_program(builder, 0)});
    }
    assert_reported("scene.lua:1: test.glsl:9", 3);
}

PipelineTest(endless_loops, the_first_quad_is_reported_whatever_shares_its_batch)
{
    for (int with_derivatives = 0; with_derivatives < 2; with_derivatives++) {
        begin_frame(12, 4);
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        loop_for_ever(builder, 10, is_pixel(builder, 0, 2));
        loop_for_ever(builder, 20, is_pixel(builder, 10, 0));
        loop_for_ever(builder, 30, is_pixel(builder, 9, 1));
        rg_value color =
            with_derivatives ? rg_op1(builder, RG_OP_DDX, rg_op1(builder, RG_OP_FRAGMENT_Z, 0)) : 0;
        draw_on_line(
            1, (rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(builder, color)});
        assert_reported("scene.lua:1: test.glsl:30", 1);
    }
}

PipelineTest(endless_loops, the_first_primitive_is_reported_with_what_earlier_draws_left)
{
    begin_frame(8, 1);
    draw_color(PICTURE, (rg_rect){4, 0, 1, 1}, 0.25F, BLACK, (rg_draw_desc){.depth_test = RG_COMPARE_LESS});
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    loop_for_ever(builder, 10, is_pixel(builder, 0, 0));
    loop_for_ever(builder, 20, is_pixel(builder, 4, 0));
    loop_for_ever(builder, 30, is_pixel(builder, 6, 0));
    const float right_then_left[] = {4, 0, 0.5F, 8, 1, 0.5F, 0, 0, 0.5F, 4, 1, 0.5F};
    draw_on_line(1, (rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_RECTANGLES, 4, 3, right_then_left),
                                   .fragment_program = add_program(builder, 0),
                                   .depth_test = RG_COMPARE_LESS});
    assert_reported("scene.lua:1: test.glsl:30", 1);
}

PipelineTest(endless_loops, vertices_come_before_the_fragments_of_their_pass)
{
    begin_frame(65, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    loop_for_ever(builder, 9, rg_int(builder, -1));
    draw_on_line(1, (rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(builder, 0)});

    builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_value index = rg_op1(builder, RG_OP_VERTEX_INDEX, 0);
    loop_for_ever(builder, 10, rg_op2(builder, RG_OP_EQ, index, rg_int(builder, 17)));
    loop_for_ever(builder, 20, rg_op2(builder, RG_OP_EQ, index, rg_int(builder, 0)));
    draw_on_line(2, (rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 18, 1, (const float[18]){0}),
                                   .vertex_program = add_program(builder, 0)});
    assert_reported("scene.lua:2: test.glsl:10", 2);
}

Test(endless_loops, the_first_batch_of_vertices_is_reported_whichever_thread_fails_first)
{
    use_pipeline(rg_pipeline_widest());
    enum { VERTICES = 9000 };
    static const float positions[VERTICES];
    begin_frame(1, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_value index = rg_op1(builder, RG_OP_VERTEX_INDEX, 0);
    loop_for_ever(builder, 10, rg_op2(builder, RG_OP_EQ, index, rg_int(builder, VERTICES - 1)));
    loop_for_ever(builder, 20, rg_op2(builder, RG_OP_EQ, index, rg_int(builder, 4000)));
    draw_on_line(1, (rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, VERTICES, 1, positions),
                                   .vertex_program = add_program(builder, 0)});
    assert_reported("scene.lua:1: test.glsl:20", 3);
}
