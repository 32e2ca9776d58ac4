/* Planes, the stencil test, target formats and snapshots, against answers worked out here. */
#include "random/planes.h"
#include "raster/fixture.h"
#include "raster/shorthand.h"

#include <math.h>
#include <stdlib.h>

static rg_target add_target(rg_target_desc desc)
{
    rg_target target = rg_frame_add_target_as(frame, &desc, &failure);
    must(target.id);
    return target;
}

static rg_texture snapshot(rg_target target, rg_snapshot_desc desc)
{
    rg_texture texture = rg_frame_snapshot_of(frame, target, NOWHERE, &desc, &failure);
    must(texture.id);
    return texture;
}

/* Puts the texels, or the bits of one of their channels, on the picture. */
enum { WHOLE_TEXEL = 4 };
static void show(rg_texture texture, uint32_t channel, rg_rect area)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_with_int(b, RG_OP_SUB, rg_op0(b, RG_OP_PIXEL_X, 0), area.x);
    rg_value y = rg_with_int(b, RG_OP_SUB, rg_op0(b, RG_OP_PIXEL_Y, 0), area.y);
    rg_value texel = rg_op3(b, RG_OP_FETCH, x, y, rg_bits(b, 0));
    draw((rg_draw_desc){.mesh = add_rectangle(area, 0),
                        .fragment_program = add_program(
                            b, channel == WHOLE_TEXEL ? texel : rg_opn(b, RG_OP_UNPACK, channel, texel)),
                        .textures = &(rg_texture_binding){.texture = texture},
                        .texture_count = 1});
}

static void show_plane(rg_target target, uint32_t plane, rg_rect area)
{
    show(snapshot(target, (rg_snapshot_desc){.source = RG_SNAPSHOT_PLANE, .number = plane}), WHOLE_TEXEL,
         area);
}

/* Gives `count` outputs from `first` on one word for each pixel of `area`. */
static void draw_outputs(rg_target target, rg_rect area, uint32_t first, uint32_t count,
                         const uint32_t *words)
{
    uint32_t pixels = (uint32_t)(area.width * area.height);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    for (uint32_t i = 0; i < count; i++)
        rg_opn(b, RG_OP_OUTPUT, first + i, read_word(b, i * pixels, index_within(b, area)));
    rg_buffer buffer = add_words(words, count * pixels);
    draw_to(target, (rg_draw_desc){.mesh = add_rectangle(area, 0),
                                   .fragment_program = add_program(b, 0),
                                   .buffers = &buffer,
                                   .buffer_count = 1});
}

static bool holds(rg_compare compare, uint32_t a, uint32_t b)
{
    const bool results[] = {true, (a < b), a <= b, a == b, (a > b), a >= b, true, a != b, false};
    return results[compare];
}

static uint32_t after_stencil(const rg_stencil *face, uint32_t stored, bool depth_passes, bool *written)
{
    bool passes =
        holds(face->compare, face->reference & ~face->ignore_bits & 255u, stored & ~face->ignore_bits & 255u);
    const uint32_t results[] = {
        stored,     0,          face->reference, stored + (stored < 255), stored - (stored > 0),
        stored + 1, stored - 1, ~stored};
    *written = passes && depth_passes;
    uint32_t result = results[!passes ? face->fail : depth_passes ? face->pass : face->depth_fail];
    return (stored & face->keep_bits) | (result & ~face->keep_bits & 255u);
}

/* Each row has a random state, over all 256 stored values. An alpha test that passes makes the test late. */
PipelineTest(planes, stencil_follows_its_rule)
{
    enum { ROWS = 96 };
    static uint32_t values[ROWS * 256], expected[2][ROWS * 256];
    dice d = {5};
    begin_frame(256, 2 * ROWS);
    for (uint32_t i = 0; i < ROWS * 256; i++)
        values[i] = i % 256;
    draw_outputs(PICTURE, (rg_rect){0, 0, 256, ROWS}, RG_OUTPUT_PLANE + RG_PLANE_STENCIL, 1, values);
    clear_to(PICTURE, (rg_clear_desc){.has_depth = true, .depth = rg_depth_bits(0.5f)});
    for (uint32_t row = 0; row < ROWS; row++) {
        rg_stencil faces[2];
        for (size_t i = 0; i < 2; i++)
            faces[i] = (rg_stencil){roll_below(&d, 9),
                                    (uint8_t)roll(&d),
                                    one_in(&d, 3) ? (uint8_t)roll(&d) : 0,
                                    one_in(&d, 3) ? (uint8_t)roll(&d) : 0,
                                    roll_below(&d, 8),
                                    roll_below(&d, 8),
                                    roll_below(&d, 8)};
        bool back = row & 1, near = row & 2;
        float y = (float)row, z = near ? 0.25f : 0.75f, right = back ? 600 : 0, down = back ? 0 : 600;
        const float corners[] = {0, y, z, right, y + down, z, down, y + right, z};
        draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 3, 3, corners),
                            .has_scissor = true,
                            .scissor = {0, (int32_t)row, 256, 1},
                            .alpha_test = row & 4 ? RG_COMPARE_ALWAYS : RG_COMPARE_OFF,
                            .depth_test = RG_COMPARE_LESS,
                            .stencil = faces[0],
                            .has_back_stencil = true,
                            .back_stencil = faces[1]});
        for (uint32_t x = 0; x < 256; x++) {
            bool written;
            expected[1][row * 256 + x] = after_stencil(&faces[back], x, near, &written);
            expected[0][row * 256 + x] = written ? UINT32_MAX : BLACK;
        }
    }
    show_plane(PICTURE, RG_PLANE_STENCIL, (rg_rect){0, ROWS, 256, ROWS});
    cr_assert_arr_eq(render(), expected, sizeof expected);
}

static float value_of_half(uint32_t half)
{
    return ldexpf((float)(half < 1024 ? half : half % 1024 + 1024), (int)rg_umax(half / 1024, 1) - 25);
}

/* Every finite half, the tie after it, and the floats on both sides of that tie. */
PipelineTest(planes, halves_round_to_the_nearest)
{
    enum { HALVES = 0x7c00 };
    static uint32_t floats[4][HALVES];
    begin_frame(256, 2 * HALVES / 256);
    rg_rect area = {0, 0, 256, HALVES / 256};
    rg_target target = add_target((rg_target_desc){256, HALVES / 256, RG_FORMAT_RGBA16F, 1});
    for (uint32_t half = 0; half < HALVES; half++) {
        uint32_t tie = rg_bits_of((value_of_half(half) + value_of_half(half + 1)) / 2);
        floats[0][half] = rg_bits_of(-value_of_half(half));
        for (uint32_t i = 1; i < 4; i++)
            floats[i][half] = tie + i - 2;
    }
    draw_outputs(target, area, RG_OUTPUT_FLOAT, 4, floats[0]);
    /* Adding nothing takes every half through a float and back; only -0 + 0 would change. */
    rg_blend_rule unchanged = {RG_FACTOR_ZERO, RG_FACTOR_ONE, RG_EQUATION_ADD};
    draw_to(target, (rg_draw_desc){.mesh = add_rectangle(area, 0),
                                   .blend = {RG_BLEND_FACTORS, .color = unchanged, .alpha = unchanged}});
    show_plane(target, 0, area);
    area.y = area.height;
    show_plane(target, 1, area);
    const uint32_t *pixels = render();
    for (uint32_t half = 0; half < HALVES; half++)
        require(pixels[half] == (0x8000 | half | half << 16) &&
                    pixels[HALVES + half] == ((half + half % 2) | (half + 1) << 16),
                "half %04x gave %08x %08x", half, pixels[half], pixels[HALVES + half]);
}

PipelineTest(planes, srgb_is_within_a_thousandth_of_the_nearest_byte)
{
    static uint32_t floats[3][256];
    static const double offsets[3] = {-0.499, 0.499, 0.501};
    begin_frame(256, 1);
    rg_rect area = {0, 0, 256, 1};
    rg_target target = add_target((rg_target_desc){256, 1, RG_FORMAT_SRGB8, 1});
    for (uint32_t i = 0; i < 3 * 256; i++) {
        double e = (i % 256 + offsets[i / 256]) / 255;
        floats[i / 256][i % 256] =
            rg_bits_of((float)(e <= 0.04045 ? e / 12.92 : pow((e + 0.055) / 1.055, 2.4)));
    }
    draw_outputs(target, area, RG_OUTPUT_FLOAT, 3, floats[0]);
    show_plane(target, 0, area);
    const uint32_t *pixels = render();
    for (uint32_t x = 0; x < 256; x++)
        require(pixels[x] == (x | x << 8 | rg_umin(x + 1, 255) << 16), "byte %u gave %08x", x, pixels[x]);
}

/* More than one pass can take, at every alignment to tiles and stamps. */
PipelineTest(planes, partial_snapshots_hold_their_rectangles)
{
    enum { WIDTH = 150, HEIGHT = 70, SNAPSHOTS = 20 };
    static uint32_t floats[4][WIDTH * HEIGHT];
    for (uint32_t i = 0; i < 4 * WIDTH * HEIGHT; i++)
        floats[i / (WIDTH * HEIGHT)][i % (WIDTH * HEIGHT)] = rg_bits_of((float)(i % 2039));
    for (rg_pixel_format format = RG_FORMAT_RGBA16F; format <= RG_FORMAT_RGBA32F; format++) {
        dice d = {format};
        rg_rect rects[SNAPSHOTS];
        begin_frame(WIDTH, HEIGHT * SNAPSHOTS);
        rg_target target = add_target((rg_target_desc){WIDTH, HEIGHT, format, 2});
        draw_outputs(target, (rg_rect){0, 0, WIDTH, HEIGHT}, RG_OUTPUT_FLOAT + 4, 4, floats[0]);
        for (int32_t i = 0; i < SNAPSHOTS; i++) {
            rg_rect *rect = &rects[i];
            *rect = (rg_rect){roll_between(&d, 0, 70), roll_between(&d, 0, 66), 0, 0};
            rect->width = i % 3 ? roll_between(&d, 1, WIDTH - rect->x) : WIDTH - rect->x;
            rect->height = roll_between(&d, 1, HEIGHT - rect->y);
            show(snapshot(target, (rg_snapshot_desc){.number = 1, .has_rect = true, .rect = *rect}),
                 (uint32_t)i % 4, (rg_rect){0, i * HEIGHT, rect->width, rect->height});
        }
        const uint32_t *pixels = try_render(3);
        must(pixels);
        for (int32_t i = 0; i < SNAPSHOTS; i++)
            for (int32_t y = 0; y < rects[i].height; y++)
                cr_assert_arr_eq(pixels + (i * HEIGHT + y) * WIDTH,
                                 &floats[i % 4][(rects[i].y + y) * WIDTH + rects[i].x],
                                 (size_t)rects[i].width * 4);
    }
}

PipelineTest(planes, an_extra_plane_counts_overlaps_across_passes)
{
    begin_frame(70, 2);
    rg_target aside = add_target((rg_target_desc){.width = 1, .height = 1});
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value count = rg_with_int(b, RG_OP_ADD, rg_op0(b, RG_OP_TARGET_PLANE, RG_PLANE_EXTRA + 3), 1);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_PLANE_EXTRA + 3, count);
    const float corners[] = {0, 0, 70, 1, 0, 0, 66, 1, 0, 0, 2, 1};
    rg_draw_desc counting = {.mesh = add_positions(RG_TOPOLOGY_RECTANGLES, 6, 2, corners),
                             .fragment_program = add_program(b, 0)};
    clear_to(PICTURE, (rg_clear_desc){.has_extra = true, .extra = {1, 2, 3, 100}});
    draw(counting);
    draw_to(aside, counting);
    draw(counting);
    show_plane(PICTURE, RG_PLANE_EXTRA + 3, (rg_rect){0, 1, 70, 1});
    const uint32_t *pixels = render();
    for (uint32_t x = 0; x < 70; x++)
        require(pixels[x] == BLACK && pixels[70 + x] == (x < 2    ? 106u
                                                         : x < 66 ? 104u
                                                                  : 102u),
                "column %u", x);
}

PipelineTest(planes, hidden_fragments_are_counted_though_not_shaded)
{
    begin_frame(64, 64);
    draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, 0, 64, 60}, 0.25f),
                        .depth_test = RG_COMPARE_LESS,
                        .keep_color = UINT32_MAX});
    draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, 0, 64, 64}, 0.5f),
                        .depth_test = RG_COMPARE_LESS,
                        .alpha_test = RG_COMPARE_GREATER});
    const uint32_t *pixels = render();
    cr_expect(pixels[64 * 60 - 1] == BLACK && pixels[64 * 60] == UINT32_MAX);
    cr_expect(stats.fragments == 64 * 60 + 64 * 64 && stats.lanes >= stats.fragments);
}

static void expect_refusal(bool accepted, const char *reason)
{
    cr_expect(!accepted && strstr(failure.message, reason), "wanted '%s', got '%s'", reason, failure.message);
}

Test(planes, misuse_is_refused)
{
    begin_frame(8, 8);
    static const struct {
        rg_target_desc desc;
        const char *reason;
    } targets[] = {{{1, 1, RG_FORMAT_DEPTH, 1}, "every target has depth"},
                   {{1, 1, 9, 1}, "unknown format 9"},
                   {{1, 1, RG_FORMAT_RGBA8, 9}, "colours in a target"},
                   {{8192, 8192, RG_FORMAT_RGBA32F, 2}, "bytes of colour"}};
    for (size_t i = 0; i < COUNT(targets); i++)
        expect_refusal(rg_frame_add_target_as(frame, &targets[i].desc, &failure).id, targets[i].reason);
    static const struct {
        rg_snapshot_desc desc;
        const char *reason;
    } snapshots[] = {{{.number = 1}, "no colour 1"},
                     {{RG_SNAPSHOT_PLANE, .number = 1}, "no plane 1"},
                     {{RG_SNAPSHOT_PLANE, .number = 64}, "no plane 64"},
                     {{.source = 3}, "unknown source"},
                     {{.has_rect = true, .rect = {1, 0, 8, 8}}, "not within"},
                     {{.has_rect = true, .rect = {0, INT32_MAX, 1, 1}}, "not within"},
                     {{.has_rect = true, .rect = {0, 0, 8, 0}}, "empty"}};
    for (size_t i = 0; i < COUNT(snapshots); i++)
        expect_refusal(rg_frame_snapshot_of(frame, PICTURE, NOWHERE, &snapshots[i].desc, &failure).id,
                       snapshots[i].reason);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_draw_desc draws[] = {{.fragment_program = add_program(b, rg_op0(b, RG_OP_TARGET_PLANE, 4))},
                            {.stencil.pass = 8},
                            {.blend.constant[2] = NAN}};
    const char *reasons[] = {"plane 4, which the target lacks", "unknown stencil.pass",
                             "blend.constant is not finite"};
    for (size_t i = 0; i < COUNT(draws); i++) {
        draws[i].mesh = whole_picture();
        expect_refusal(rg_frame_draw(frame, PICTURE, NOWHERE, &draws[i], &failure), reasons[i]);
    }
    b = rg_builder_create(RG_STAGE_FRAGMENT);
    draws[0].fragment_program = add_program(b, rg_op0(b, RG_OP_TARGET_COLOR, 0));
    rg_target floats = add_target((rg_target_desc){1, 1, RG_FORMAT_RGBA32F, 1});
    expect_refusal(rg_frame_draw(frame, floats, NOWHERE, draws, &failure), "needs an rgba8 target");
    cr_expect(frame->target_count == 2 && frame->command_count == 0 && frame->texture_count == 0);
}

/* A renderer reuses planes and snapshots, so what one replay leaves in them must not show in the next. */
Test(planes, random_frames_survive_a_file_and_a_second_replay)
{
    enum { WIDTH = 70, HEIGHT = 66 };
    static uint8_t pixels[3][WIDTH * HEIGHT * 4];
    for (uint64_t seed = 0; seed < 40; seed++) {
        begin_frame(WIDTH, HEIGHT);
        failure.code = RG_OK;
        random_plane_draws(frame, seed, &failure);
        must(failure.code == RG_OK && rg_frame_version(frame) == 2);
        rg_renderer *renderer = rg_renderer_create(frame, rg_pipeline_widest(), 2, &failure);
        must(renderer && rg_renderer_replay(renderer, pixels[0], NULL, &failure) &&
             rg_renderer_replay(renderer, pixels[1], NULL, &failure));
        rg_renderer_destroy(renderer);
        uint8_t *bytes;
        size_t size;
        must(rg_frame_encode(frame, &bytes, &size, &failure));
        use_frame(rg_frame_decode(bytes, size, &failure));
        free(bytes);
        must(rg_render(frame, rg_pipeline_widest(), 1, pixels[2], &failure));
        require(memcmp(pixels[0], pixels[1], sizeof *pixels) == 0 &&
                    memcmp(pixels[0], pixels[2], sizeof *pixels) == 0,
                "seed %u", (unsigned)seed);
    }
}
