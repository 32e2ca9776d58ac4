/* Properties of dithering over every input byte. cases/palette/ checks single pixels. */
#include "palette/palette.h"
#include "raster/replay.h"
#include "support/support.h"

#include <stdlib.h>

enum { SIDE = 8, WIDTH = 256 * SIDE };

static uint8_t pixels[SIDE][WIDTH][4];
static rg_error error;

/* Each grey fills one whole pattern. */
static rg_recolor greys(void)
{
    rg_frame *frame = rg_frame_create(WIDTH, SIDE, &error);
    cr_assert_not_null(frame);
    for (int grey = 0; grey < 256; grey++) {
        float corners[] = {(float)(grey * SIDE), 0, (float)(grey * SIDE + SIDE), SIDE};
        rg_mesh_desc mesh = {.topology = RG_TOPOLOGY_RECTANGLES,
                             .vertex_count = 2,
                             .attributes = &(rg_attribute){{"position"}, 2, corners},
                             .attribute_count = 1};
        float level = (float)grey / 255;
        rg_draw_desc draw = {.mesh = rg_frame_add_mesh(frame, &mesh, &error),
                             .has_color = true,
                             .color = {level, level, level, 0.4F}};
        cr_assert(rg_frame_draw(frame, (rg_target){0}, (rg_origin){0}, &draw, &error), "%s", error.message);
    }
    return (rg_recolor){.frame = frame, .pattern = SIDE};
}

static void render(const rg_recolor *recolor)
{
    cr_assert(rg_render(recolor->frame, rg_pipeline_widest(), 1, &pixels[0][0][0], &error), "%s",
              error.message);
    rg_frame_destroy(recolor->frame);
}

/* The mean of a pattern can miss its input by half a cell of the widest gap between levels. */
static void expect_means_kept(int widest_gap, bool (*is_level)(int channel, int byte))
{
    for (int grey = 0; grey < 256; grey++) {
        for (int channel = 0; channel < 3; channel++) {
            int sum = 0;
            bool sound = true;
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                const uint8_t *pixel = pixels[cell / SIDE][grey * SIDE + cell % SIDE];
                sum += pixel[channel];
                sound = sound && is_level(channel, pixel[channel]) && pixel[3] == 102 &&
                        (pixel[channel] == grey || !is_level(channel, grey));
            }
            if (!sound || 2 * abs(sum - grey * SIDE * SIDE) > widest_gap)
                cr_assert_fail("grey %d, channel %d: the mean is %g", grey, channel, sum / 64.0);
        }
    }
}

static bool is_rgb565_level(int channel, int byte)
{
    return channel == 1 ? (byte & 3) == byte >> 6 : (byte & 7) == byte >> 5;
}

static bool is_uneven_level(int channel, int byte)
{
    (void)channel;
    return byte == 0 || byte == 0x20 || byte == 0xa0 || byte == 0xff;
}

Test(dither, rgb565_keeps_the_mean_and_its_own_colors)
{
    rg_recolor recolor = greys();
    cr_assert(rg_dither_to_rgb565(&recolor, &error), "%s", error.message);
    render(&recolor);
    expect_means_kept(9, is_rgb565_level);
}

Test(dither, an_uneven_palette_with_a_repeat_keeps_the_mean_and_its_own_colors)
{
    rg_recolor recolor = greys();
    const uint32_t colors[] = {0xa0a0a0, 0xffffff, 0, 0x202020, 0xa0a0a0};
    cr_assert(rg_dither_to_palette(&recolor, colors, 5, &error), "%s", error.message);
    render(&recolor);
    expect_means_kept(0x80, is_uneven_level);
}

Test(dither, a_gradient_keeps_the_mean_and_its_own_colors)
{
    rg_recolor recolor = greys();
    const rg_gradient_stop stops[] = {
        {0, 0}, {0x20 / 255.0, 0x202020}, {0xa0 / 255.0, 0xa0a0a0}, {1, 0xffffff}};
    cr_assert(rg_gradient_map(&recolor, RG_GRADIENT_LUMINANCE, stops, 4, &error), "%s", error.message);
    render(&recolor);
    expect_means_kept(0x80, is_uneven_level);
}

static bool is_any_byte(int channel, int byte)
{
    return channel >= 0 && byte >= 0;
}

Test(dither, the_longest_palette_works)
{
    rg_recolor recolor = greys();
    recolor.pattern = 2;
    uint32_t colors[RG_MAX_PALETTE_COLORS];
    for (uint32_t i = 0; i < RG_MAX_PALETTE_COLORS; i++)
        colors[i] = (255 - i) * 0x010101;
    cr_assert(rg_dither_to_palette(&recolor, colors, RG_MAX_PALETTE_COLORS, &error), "%s", error.message);
    render(&recolor);
    expect_means_kept(0, is_any_byte);
}

Test(scene, mistakes_are_named)
{
    const char *const mistakes[][2] = {
        {"gfx.dither { palette = 'rgb556' }", "rgb565"},
        {"gfx.dither { palette = {} }", "palette"},
        {"gfx.dither { palette = { '#000000', '#12345' } }", "palette[2]"},
        {"gfx.dither { palette = { {255, 0, 0} } }", "from 0 to 1"},
        {"gfx.dither { palette = 'rgb565', pattern = 3 }", "1, 2, 4 or 8"},
        {"gfx.gradient_map { stop = {} }", "stops"},
        {"gfx.gradient_map { stops = { { at = 2, color = '#000000' } } }", "stops[1] is at 2"},
        {"gfx.gradient_map { stops = { { at = 1 } } }", "color"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        scratch_write("a.lua",
                      formatted("return { size = {2, 2}, draw = function()\n%s\nend }", mistakes[i][0]));
        command_result result = run_rastergate("render", "a.lua", "-o", "a.png");
        assert_status(result, 2);
        assert_contains(result.err, "a.lua:2:");
        assert_contains(result.err, mistakes[i][1]);
    }
}
