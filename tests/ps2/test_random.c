/* Random streams against the model. PS2_SEEDS=N in the environment tries more of them. */
#include "ps2/gs.h"
#include "ps2/layout.h"
#include "ps2/model.h"
#include "random/dice.h"
#include "random/ps2_draws.h"
#include "raster/replay.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { WIDTH = 75, HEIGHT = 37, PIXELS = WIDTH * HEIGHT };

/* Free the result. With `shown`, the picture is that buffer, alpha included. */
static uint32_t *draw(const rg_gs_packet *stream, rg_size size, const rg_gs_buffer *shown, uint64_t seed)
{
    rg_error error;
    uint32_t *pixels = calloc((size_t)size.width * size.height, sizeof *pixels);
    rg_frame *frame = rg_frame_create(size.width, size.height, &error);
    rg_gs *gs = rg_gs_create(frame, (rg_target){0}, &error);
    cr_assert(pixels && gs && rg_gs_send(gs, stream->bytes, stream->size, (rg_origin){0}, &error) &&
                  (!shown || rg_gs_show(gs, *shown, (rg_origin){0}, &error)) && rg_gs_finish(gs, &error),
              "seed %d: %s", (int)seed, error.message);
    cr_assert(frame->opaque);
    frame->opaque = !shown;
    rg_pipeline pipeline = seed % 3 ? rg_pipeline_widest() : RG_PIPELINE_SCALAR;
    cr_assert(rg_render(frame, pipeline, 1, (uint8_t *)pixels, &error), "%s", error.message);
    rg_gs_destroy(gs);
    rg_frame_destroy(frame);
    return pixels;
}

/* Returns how many pixels the model could not vouch for. */
static int compare_picture(const rg_gs_packet *stream, model_memory *memory, rg_gs_buffer shown,
                           uint64_t seed)
{
    uint32_t *pixels = draw(stream, (rg_size){WIDTH, HEIGHT}, NULL, seed);
    int uncertain = 0;
    for (int i = 0; i < PIXELS; i++) {
        uint32_t expected = model_shown_pixel(memory, shown, i % WIDTH, i / WIDTH);
        uncertain += memory->uncertain;
        if (pixels[i] != expected && !memory->uncertain)
            cr_assert_fail("seed %d, pixel %d,%d: %08x, not %08x", (int)seed, i % WIDTH, i / WIDTH, pixels[i],
                           expected);
    }
    free(pixels);
    return uncertain;
}

static void compare_memory(const rg_gs_packet *stream, model_memory *memory, uint64_t seed)
{
    const rg_gs_buffer all = {ps2_random_first_page(seed) * RG_GS_PAGE_BLOCKS, 4, RG_GS_PSMCT32};
    const int width = 256, height = PS2_RANDOM_PAGES / 4 * 32;
    uint32_t *pixels = draw(stream, (rg_size){width, height}, &all, seed);
    for (int i = 0; i < width * height; i++) {
        uint32_t index = model_first_bit(all, i % width, i / width) / 32;
        if (pixels[i] != memory->words[index].value && !memory->words[index].uncertain)
            cr_assert_fail("seed %d, word %u of block %u: %08x, not %08x", (int)seed, index % 64, index / 64,
                           pixels[i], memory->words[index].value);
    }
    free(pixels);
}

Test(random, streams_draw_what_the_rules_say)
{
    const char *wanted = getenv("PS2_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 120, uncertain = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        rg_gs_packet stream = {0};
        rg_gs_buffer shown;
        cr_assert(ps2_random_stream(&stream, (rg_size){WIDTH, HEIGHT}, seed, NULL));
        model_memory *memory = model_draw(stream.bytes, stream.size, &shown);
        uncertain += compare_picture(&stream, memory, shown, seed);
        compare_memory(&stream, memory, seed);
        free(memory);
        rg_gs_packet_free(&stream);
    }
    cr_assert_lt(uncertain, seeds * PIXELS / 20, "%d pixels went unchecked", (int)uncertain);
}

Test(random, the_model_has_the_published_layouts)
{
    static const uint32_t bits[][2] = {{0x00, 982240}, {0x02, 691440}, {0x0a, 716016},
                                       {0x30, 933088}, {0x32, 675056}, {0x3a, 666864},
                                       {0x13, 448496}, {0x14, 327656}, {0x2c, 982268}};
    for (size_t i = 0; i < sizeof bits / sizeof *bits; i++)
        cr_expect_eq(model_first_bit((rg_gs_buffer){100, 4, bits[i][0]}, 235, 93), bits[i][1]);
}

/* Hazards are found from these ranges. */
Test(random, the_cells_of_a_box_hold_all_its_pixels)
{
    dice d = {1};
    for (int i = 0; i < 10000; i++) {
        rg_gs_buffer buffer = {roll_below(&d, RG_GS_MEMORY_BLOCKS), roll_below(&d, 5), roll_below(&d, 64)};
        rg_rect box = {roll_between(&d, 0, 200), roll_between(&d, 0, 200), roll_between(&d, 1, 200),
                       roll_between(&d, 1, 200)};
        if (!rg_gs_pixel_bits(buffer.format))
            continue;
        rg_console_range cells = rg_gs_cells_of(buffer, box);
        bool held = true;
        for (int y = box.y; y < box.y + box.height; y += 3)
            for (int x = box.x; x < box.x + box.width; x += 3)
                held &= (model_first_bit(buffer, x, y) / 32 - cells.first) % RG_GS_CELLS < cells.count;
        if (!held)
            cr_assert_fail("box %d, in format %u", i, buffer.format);
    }
}
