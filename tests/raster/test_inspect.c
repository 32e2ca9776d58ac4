/* Maps and traces tell the truth about the picture, and the same on every pipeline. */
#include "random/frames.h"
#include "raster/fixture.h"

enum { X = 65, Y = 2, WIDTH = 70, HEIGHT = 4 };

static rg_trace trace;

static void trace_pixel(uint32_t x, uint32_t y)
{
    rg_trace_free(&trace);
    must(rg_runner_trace(&runner, frame, PICTURE, x, y, &trace, &failure));
}

static rg_program add_exit(rg_op op)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_op1(builder, op, rg_op2(builder, RG_OP_EQ, rg_op1(builder, RG_OP_PIXEL_X, 0), rg_int(builder, X)));
    return add_program(builder, rg_int(builder, 6));
}

/* One command for each fate of pixel X, Y. */
static void record_fates(void)
{
    const rg_rect all = {0, 0, WIDTH, HEIGHT};
    const float two_rectangles[] = {0, 0, 0.5f, 1, 1, 0.5f, 1, 1, 0.5f, WIDTH, HEIGHT, 0.5f};
    begin_frame(WIDTH, HEIGHT);
    clear_to(PICTURE, (rg_clear_desc){true, true, .color = 7, rg_depth_bits(0.75f)});
    draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_RECTANGLES, 4, 3, two_rectangles),
                        .depth_test = RG_COMPARE_LESS});
    draw_color(PICTURE, all, 0, 3, (rg_draw_desc){.has_scissor = true, .scissor = {2, 0, 1, 1}});
    draw_color(PICTURE, all, 0.875f, 4, (rg_draw_desc){.depth_test = RG_COMPARE_LESS});
    draw_color(PICTURE, all, 0, 5, (rg_draw_desc){.alpha_test = RG_COMPARE_GREATER});
    rg_mesh two_pixels = add_rectangle((rg_rect){X, Y, 2, 1}, 0);
    draw((rg_draw_desc){.mesh = two_pixels, .fragment_program = add_exit(RG_OP_DISCARD)});
    draw((rg_draw_desc){.mesh = two_pixels, .fragment_program = add_exit(RG_OP_TRIM)});
    draw((rg_draw_desc){.mesh = two_pixels, .keep_color = UINT32_MAX});
}

PipelineTest(inspect, a_trace_names_each_fate)
{
    const rg_outcome outcomes[] = {RG_OUTCOME_CLEARED, RG_OUTCOME_WRITTEN, RG_OUTCOME_SCISSOR,
                                   RG_OUTCOME_DEPTH,   RG_OUTCOME_ALPHA,   RG_OUTCOME_DISCARD,
                                   RG_OUTCOME_WRITTEN};
    record_fates();
    trace_pixel(X, Y);
    cr_assert_eq(trace.event_count, COUNT(outcomes));
    for (uint32_t i = 0; i < trace.event_count; i++) {
        cr_expect_eq(trace.events[i].outcome, outcomes[i], "event %u", i);
        cr_expect_eq(trace.events[i].command, i < 6 ? i : 7);
    }
    rg_trace_event drawn = trace.events[1];
    cr_expect(drawn.primitive == 1 && drawn.color_before == 7 && drawn.color_shaded == UINT32_MAX);
    cr_expect(drawn.depth_before == rg_bits_of(0.75f) && drawn.depth_after == rg_bits_of(0.5f));
    cr_expect_eq(trace.events[3].depth_incoming, rg_bits_of(0.875f));
    cr_expect_eq(trace.events[4].color_shaded, 5);
}

Test(inspect, maps_name_the_last_writer_and_count_shaded_fragments)
{
    static const struct {
        uint32_t x, y, owner, primitive, overdraw;
    } cases[] = {{0, 0, 2, 0, 2}, {1, 0, 1, 0, 1}, {2, 0, 3, 0, 2}, {X, Y, 2, 1, 4}, {X + 1, Y, 7, 0, 5}};
    uint32_t owners[HEIGHT][WIDTH], primitives[HEIGHT][WIDTH], overdraw[HEIGHT][WIDTH];
    record_fates();
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        if (!rg_pipeline_is_native(pipeline, NULL))
            continue;
        must(rg_inspect_maps(frame, pipeline, &(rg_pixel_maps){0}, &failure));
        rg_pixel_maps maps = {(uint32_t *)owners, (uint32_t *)primitives, (uint32_t *)overdraw};
        must(rg_inspect_maps(frame, pipeline, &maps, &failure));
        for (size_t i = 0; i < COUNT(cases); i++) {
            uint32_t x = cases[i].x, y = cases[i].y;
            cr_expect(owners[y][x] == cases[i].owner && primitives[y][x] == cases[i].primitive &&
                          overdraw[y][x] == cases[i].overdraw,
                      "%u,%u has %u, %u and %u", x, y, owners[y][x], primitives[y][x], overdraw[y][x]);
        }
    }
}

Test(inspect, maps_of_random_frames_agree_across_pipelines)
{
    static uint32_t words[2][3][1 << 14];
    for (uint32_t seed = 0; seed < 60; seed++) {
        use_frame(random_raster_frame(seed, &failure));
        for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
            if (!rg_pipeline_is_native(pipeline, NULL))
                continue;
            size_t which = pipeline != RG_PIPELINE_SCALAR;
            rg_pixel_maps maps = {words[which][0], words[which][1], words[which][2]};
            must(rg_inspect_maps(frame, pipeline, &maps, &failure));
            require(memcmp(words[0], words[which], sizeof *words) == 0, "seed %u on %s", seed,
                    rg_pipeline_name(pipeline));
        }
    }
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return size == 0 || memcmp(a, b, size) == 0;
}

static void require_like_scalar(uint32_t seed, uint32_t x, uint32_t y)
{
    rg_trace scalar;
    must(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, PICTURE, x, y, &scalar, &failure));
    require(scalar.event_count == trace.event_count && scalar.step_count == trace.step_count &&
                same_bytes(scalar.events, trace.events, trace.event_count * sizeof *trace.events) &&
                same_bytes(scalar.steps, trace.steps, trace.step_count * sizeof *trace.steps),
            "seed %u at %u,%u", seed, x, y);
    rg_trace_free(&scalar);
}

/* A trace draws its own pixel alone, so derivatives of the target's colour see neighbours that lag behind. */
static bool may_differentiate_the_target(void)
{
    for (uint32_t n = 0; n < frame->program_count; n++) {
        const rg_program_desc *program = &frame->programs[n];
        bool reads_target = false;
        for (uint32_t i = 0; i < program->instruction_count; i++) {
            reads_target |= program->instructions[i].op == RG_OP_TARGET_COLOR;
            if (reads_target && rg_op_describe(program->instructions[i].op)->kind == RG_OP_QUAD)
                return true;
        }
    }
    return false;
}

PipelineTest(inspect, traces_of_random_frames_agree_and_end_in_the_pixel)
{
    static uint32_t pixels[1 << 14];
    bool emulated = runner.status == RG_RUNNER_EMULATED;
    for (uint32_t seed = 0; seed < (emulated ? 6 : 120); seed++) {
        use_frame(random_raster_frame(seed, &failure));
        frame->opaque = false;
        must(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)pixels, &failure));
        dice d = {seed};
        for (int i = 0; i < (emulated ? 1 : 3); i++) {
            uint32_t x = roll_below(&d, frame->targets[0].width),
                     y = roll_below(&d, frame->targets[0].height);
            trace_pixel(x, y);
            require_like_scalar(seed, x, y);
            uint32_t color = BLACK;
            for (uint32_t k = 0; k < trace.event_count; k++) {
                require(trace.events[k].color_before == color, "seed %u at %u,%u: event %u", seed, x, y, k);
                color = trace.events[k].color_after;
            }
            require(color == pixels[y * frame->targets[0].width + x] || may_differentiate_the_target(),
                    "seed %u at %u,%u ends wrongly", seed, x, y);
        }
    }
}

PipelineTest(inspect, steps_show_labels_lines_and_texels)
{
    begin_frame(2, 2);
    const uint32_t texels[] = {0, 100, 200, 40};
    rg_texture_binding binding = {add_texels(4, 1, texels),
                                  {.min_filter = RG_FILTER_LINEAR, .mag_filter = RG_FILTER_LINEAR}};
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_builder_set_line(builder, 21);
    rg_value x = rg_op1(builder, RG_OP_PIXEL_X, 0);
    rg_label(builder, rg_op2(builder, RG_OP_ADD, x, rg_int(builder, 41)), "unused");
    rg_value texel = rg_op3(builder, RG_OP_SAMPLE_LEVEL, rg_op1(builder, RG_OP_INT_TO_FLOAT, x),
                            rg_float(builder, 0.5f), rg_float(builder, 0));
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(builder, texel),
                        .textures = &binding,
                        .texture_count = 1});
    trace_pixel(1, 1);
    cr_assert_eq(trace.step_count, 4);
    rg_trace_step sum = trace.steps[1], read = trace.steps[3];
    cr_expect_str_eq(sum.label, "unused");
    cr_expect(sum.op == RG_OP_ADD && sum.line == 21 && sum.operands[0] == 1 && sum.result == 42);
    cr_expect(read.result == 20 && read.texel_count == 2);
    cr_expect(read.texels[0].x == 3 && read.texels[0].color == 40 && read.texels[1].x == 0);
}

PipelineTest(inspect, a_long_trace_is_cut_but_ends_rightly)
{
    begin_frame(1, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value count = rg_op1(builder, RG_OP_PIXEL_X, 0);
    for (int i = 0; i < RG_MAX_TRACE_STEPS + 9; i++)
        count = rg_op2(builder, RG_OP_ADD, count, rg_int(builder, 1));
    draw((rg_draw_desc){.mesh = whole_picture(), .fragment_program = add_program(builder, count)});
    trace_pixel(0, 0);
    cr_assert(trace.events->steps_cut && trace.events->step_count == RG_MAX_TRACE_STEPS);
    cr_assert_eq(trace.events->color_after, RG_MAX_TRACE_STEPS + 9);
}

Test(inspect, a_pixel_that_does_not_exist_is_refused)
{
    begin_frame(3, 2);
    cr_assert_not(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, PICTURE, 1, 2, &trace, &failure));
    assert_contains(failure.message, "1,2 lies outside the 3x2");
    cr_assert_not(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, (rg_target){1}, 0, 0, &trace, &failure));
    assert_contains(failure.message, "no target 1");
}
