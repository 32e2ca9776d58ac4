/* Passes, targets, statistics, threads and the caller's floating-point mode. */
#include "os/hash.h"
#include "random/frames.h"
#include "raster/fixture.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

static rg_texture snapshot(rg_target target)
{
    rg_texture texture = rg_frame_snapshot(frame, target, NOWHERE, &failure);
    must(texture.id);
    return texture;
}

/* Copies `texture` texel for pixel, with its corner at the corner of `area`. */
static void copy_to(rg_target target, rg_rect area, rg_texture texture)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_op2(builder, RG_OP_SUB, rg_op1(builder, RG_OP_PIXEL_X, 0), rg_int(builder, area.x));
    rg_value y = rg_op2(builder, RG_OP_SUB, rg_op1(builder, RG_OP_PIXEL_Y, 0), rg_int(builder, area.y));
    rg_value texel = rg_op3(builder, RG_OP_FETCH, x, y, rg_int(builder, 0));
    draw_to(target, (rg_draw_desc){.mesh = add_rectangle(area, 0),
                                   .fragment_program = add_program(builder, texel),
                                   .textures = &(rg_texture_binding){.texture = texture},
                                   .texture_count = 1});
}

PipelineTest(replay, snapshots_keep_what_a_target_held)
{
    begin_frame(6, 1);
    rg_target side = rg_frame_add_target(frame, 67, 3, &failure);
    rg_texture untouched = snapshot(side);
    clear_to(side, (rg_clear_desc){.has_color = true, .color = 1});
    rg_texture first = snapshot(side);
    snapshot(side);
    draw_color(side, (rg_rect){1, 0, 66, 3}, 0, 2, (rg_draw_desc){0});
    rg_texture second = snapshot(side);
    clear_to(PICTURE, (rg_clear_desc){.has_color = true, .color = 9});
    copy_to(PICTURE, (rg_rect){0, 0, 2, 1}, second);
    copy_to(PICTURE, (rg_rect){2, 0, 1, 1}, untouched);
    copy_to(PICTURE, (rg_rect){3, 0, 3, 1}, snapshot(PICTURE));
    copy_to(PICTURE, (rg_rect){1, 0, 1, 1}, first);
    const uint32_t expected[] = {1, 1, BLACK, 1, 2, BLACK};
    cr_assert_arr_eq(render(), expected, sizeof expected);
}

PipelineTest(replay, colour_and_depth_outlast_a_pass)
{
    enum { WIDTH = 131, HEIGHT = 67 };
    begin_frame(WIDTH, HEIGHT);
    rg_target side = rg_frame_add_target(frame, 200, 9, &failure);
    rg_draw_desc tested = {.depth_test = RG_COMPARE_LESS};
    draw_color(PICTURE, (rg_rect){0, 0, 70, HEIGHT}, 0.25f, 1, tested);
    clear_to(side, (rg_clear_desc){.has_depth = true, .depth = 0});
    draw_color(PICTURE, (rg_rect){0, 0, WIDTH, 1}, 0, 2, (rg_draw_desc){0});
    draw_color(side, (rg_rect){0, 0, 200, 9}, 0.1f, 5, tested);
    draw_color(PICTURE, (rg_rect){0, 0, WIDTH, HEIGHT - 1}, 0.5f, 3, tested);
    copy_to(PICTURE, (rg_rect){5, 5, 1, 1}, snapshot(side));
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH,
                 expected = x < 70 ? 1 + (y == 0) : (y < HEIGHT - 1 ? 3 : BLACK);
        require(pixels[i] == (x == 5 && y == 5 ? BLACK : expected), "pixel %u,%u is %08x", x, y, pixels[i]);
    }
}

PipelineTest(replay, a_pass_with_millions_of_vertices_keeps_its_order_and_depth)
{
    enum { VERTICES = 100000, DRAWS = 12 };
    static float positions[3 * VERTICES] = {0, 0, 0.5f, 2, 1, 0.5f};
    begin_frame(2, 1);
    draw_color(PICTURE, (rg_rect){0, 0, 1, 1}, 0.25f, 77, (rg_draw_desc){.depth_test = RG_COMPARE_LESS});
    rg_mesh mesh = add_positions(RG_TOPOLOGY_RECTANGLES, VERTICES, 3, positions);
    for (int i = 0; i < DRAWS; i++)
        draw((rg_draw_desc){.mesh = mesh,
                            .has_color = true,
                            .color = {1.0f / 255, 0, 0, 1},
                            .blend = {.mode = RG_BLEND_ADD},
                            .depth_test = RG_COMPARE_LESS_EQUAL});
    cr_assert_arr_eq(render(), ((uint32_t[]){77, BLACK + DRAWS}), 8);
}

PipelineTest(replay, an_opaque_frame_hides_alpha_only_at_the_end)
{
    begin_frame(2, 1);
    frame->opaque = true;
    clear_to(PICTURE, (rg_clear_desc){.has_color = true, .color = 0x40000001});
    rg_blend_rule by_alpha = {RG_FACTOR_DST_ALPHA, RG_FACTOR_ZERO, RG_EQUATION_ADD};
    draw_color(PICTURE, (rg_rect){1, 0, 1, 1}, 0, 255,
               (rg_draw_desc){.blend = {RG_BLEND_FACTORS, by_alpha, by_alpha}});
    cr_assert_arr_eq(render(), ((uint32_t[]){BLACK + 1, BLACK + 0x40}), 8);
}

PipelineTest(replay, statistics_count_what_their_names_say)
{
    /* Drawn; culled; off the picture; behind the near plane. */
    const float positions[] = {0,   0, 0, 0,   8.25f, 0, 8.25f, 0, 0, 0, 0, 0,  9, 0, 0,  0, 9, 0,
                               -50, 0, 0, -50, 9,     0, -40,   0, 0, 0, 0, -1, 0, 9, -1, 9, 0, -1};
    begin_frame(20, 10);
    draw(
        (rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 12, 3, positions), .cull = RG_CULL_BACK});
    draw_color(rg_frame_add_target(frame, 5, 5, &failure), (rg_rect){1, 1, 9, 2}, 0, 1, (rg_draw_desc){0});
    render();
    cr_expect_eq(stats.fragments, 36 + 8);
    cr_expect_geq(stats.lanes, stats.fragments);
    cr_expect_eq(stats.triangles, 6);
    cr_expect_eq(stats.triangles_drawn, 3);
    cr_expect_eq(stats.vertices, 14);
    cr_expect_eq(stats.draws, 2);
    cr_expect_eq(stats.passes, 2);
}

static size_t picture_bytes(void)
{
    return (size_t)frame->targets[0].width * frame->targets[0].height * 4;
}

/* Of the files and then the pixels of the first seeded frames, so that a change points at one or the other.
 */
static void hash_seeded_frames(uint32_t count, uint32_t threads, rg_hash *files, rg_hash *pictures)
{
    *files = *pictures = (rg_hash){0};
    for (uint32_t seed = 0; seed < count; seed++) {
        uint8_t *bytes;
        size_t size;
        use_frame(random_raster_frame(seed, &failure));
        must(rg_frame_encode(frame, &bytes, &size, &failure));
        rg_hash_add(files, bytes, size);
        free(bytes);
        const uint32_t *pixels = try_render(threads);
        must(pixels);
        rg_hash_add(pictures, pixels, picture_bytes());
    }
}

PipelineTest(replay, seeded_frames_give_the_same_bits_as_ever)
{
    bool emulated = runner.status == RG_RUNNER_EMULATED;
    rg_hash files, pictures;
    hash_seeded_frames(emulated ? 8 : 200, 2, &files, &pictures);
    cr_assert_str_eq(files.hex,
                     emulated ? "73eeb2a20ea2ac9fa680b173834a0a02" : "5ec8ebd02af55e9e0d14634189c25c61",
                     "the generator or the file format changed: %s", files.hex);
    cr_assert_str_eq(pictures.hex,
                     emulated ? "89af6858afadaab7a4149fc4a1b2c873" : "d90bed70ac745295972c1c9d937f7965",
                     "the pixels changed: %s", pictures.hex);
}

static uint64_t control_bits(void)
{
#if defined(__x86_64__)
    return _mm_getcsr();
#else
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
#endif
}

static void upset_the_float_mode(void)
{
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040); /* flush denormal results and operands */
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(control_bits() | 1 << 24));
#endif
}

static void require_float_mode_is_ignored(rg_pipeline pipeline, uint32_t threads)
{
    static uint8_t expected[1 << 16], actual[1 << 16], *bytes;
    size_t size;
    require(picture_bytes() <= sizeof actual, "the picture is too large");
    must(rg_render(frame, pipeline, 1, expected, &failure) &&
         rg_frame_encode(frame, &bytes, &size, &failure));
    upset_the_float_mode();
    uint64_t before = control_bits();
    rg_frame *copy = rg_frame_decode(bytes, size, &failure);
    bool drawn = copy && rg_render(copy, pipeline, threads, actual, &failure);
    uint64_t after = control_bits();
    fesetenv(FE_DFL_ENV);
    must(drawn);
    require(after == before, "the mode was not restored");
    require(memcmp(actual, expected, picture_bytes()) == 0, "%s differs", rg_pipeline_name(pipeline));
    rg_frame_destroy(copy);
    free(bytes);
}

Test(replay, the_callers_float_mode_neither_matters_nor_changes)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        use_frame(random_raster_frame(seed, &failure));
        for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++)
            if (rg_pipeline_is_native(pipeline, NULL))
                require_float_mode_is_ignored(pipeline, 1 + seed % 2);
    }
}

Test(replay, folding_and_packing_ignore_the_float_mode_too)
{
    upset_the_float_mode();
    uint64_t before = control_bits();
    uint32_t sum = rg_op_evaluate(RG_OP_FADD, (uint32_t[RG_MAX_OPERANDS]){0x3f800000, 0x30000000}, 0);
    uint32_t denormal = rg_op_evaluate(RG_OP_FADD, (uint32_t[RG_MAX_OPERANDS]){1, 2}, 0);
    uint32_t invalid = rg_op_evaluate(RG_OP_FDIV, (uint32_t[RG_MAX_OPERANDS]){0, 0}, 0);
    uint32_t color = rg_pack_color((float[4]){0.001f, 0.5f, -3, 3e38f});
    uint32_t depths[] = {rg_depth_bits(-0.0f), rg_depth_bits(0x1p-149f), rg_depth_bits(7)};
    uint64_t after = control_bits();
    fesetenv(FE_DFL_ENV);
    cr_expect_eq(after, before);
    cr_expect_eq(sum, 0x3f800000);
    cr_expect_eq(denormal, 3);
    cr_expect_eq(invalid, 0x7fc00000);
    cr_expect_eq(color, 0xff008000);
    cr_expect_arr_eq(depths, ((uint32_t[]){0, 1, 0x3f800000}), sizeof depths);
}

Test(replay, a_renderer_repeats_itself_whatever_the_buffer_held)
{
    static uint8_t pictures[2][1 << 16];
    for (uint32_t seed = 0; seed < 40; seed++) {
        use_frame(random_raster_frame(seed, &failure));
        rg_renderer *renderer = rg_renderer_create(frame, rg_pipeline_widest(), 1 + seed % 3, &failure);
        rg_replay_stats each[2];
        for (int i = 0; i < 2; i++) {
            memset(pictures[i], 0x55 * i, sizeof *pictures);
            must(renderer && rg_renderer_replay(renderer, pictures[i], &each[i], &failure));
        }
        cr_assert_arr_eq(pictures[0], pictures[1], picture_bytes(), "seed %u", seed);
        cr_assert_arr_eq(&each[0], &each[1], sizeof *each, "seed %u", seed);
        cr_assert_str_eq(rg_activity_name(rg_renderer_activity(renderer)), "idle");
        rg_renderer_destroy(renderer);
    }
}

Test(replay, pipelines_have_names_and_refuse_with_a_reason)
{
    uint8_t pixel[4];
    rg_pipeline found;
    begin_frame(1, 1);
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        const char *why;
        bool native = rg_pipeline_is_native(pipeline, &why);
        cr_assert(rg_pipeline_from_name(rg_pipeline_name(pipeline), &found) && found == pipeline);
        cr_assert(!native || pipeline <= rg_pipeline_widest());
        cr_assert_eq(rg_render(frame, pipeline, 1, pixel, &failure), native);
        cr_assert(native ? memcmp(pixel, "\0\0\0\xff", 4) == 0
                         : failure.code == RG_ERROR_UNAVAILABLE && strstr(failure.message, why));
    }
    cr_assert(rg_pipeline_from_name("AVX2", &found) && found == RG_PIPELINE_AVX2);
    cr_assert_not(rg_pipeline_from_name("mmx", &found));
    cr_assert(!rg_render(frame, RG_PIPELINE_SCALAR, 0, pixel, &failure) && failure.code == RG_ERROR_INPUT);
    cr_assert(!rg_render(frame, RG_PIPELINE_SCALAR, RG_MAX_THREADS + 1, pixel, &failure) &&
              failure.code == RG_ERROR_LIMIT);
}

/* Criterion leaves skipped tests out of its summary. */
Test(replay, each_pipeline_can_run_or_is_reported_as_skipped)
{
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        if (find_pipeline(pipeline))
            continue;
        cr_assert(pipeline != RG_PIPELINE_SCALAR && runner.why[0]);
        /* Not cr_log_warn: any warning makes Criterion exit with a failure. */
        fprintf(stderr, "skipped the tests on %s: %s\n", rg_pipeline_name(pipeline), runner.why);
    }
}
