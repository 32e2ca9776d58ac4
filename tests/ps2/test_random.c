#include "ps2/model.h"
#include "random/ps2_draws.h"
#include "raster/replay.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { WIDTH = 75, HEIGHT = 37, PIXELS = WIDTH * HEIGHT };

/* Returns how many pixels the model could not vouch for. */
static int compare_with_model(uint64_t seed)
{
    static uint32_t pixels[PIXELS];
    rg_error error;
    rg_gs_packet stream = {0};
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, &error);
    cr_assert(frame && ps2_random_draws(frame, seed, &error) &&
                  ps2_random_stream(&stream, frame->targets[0], seed, &error),
              "seed %d: %s", (int)seed, error.message);
    cr_assert(frame->opaque);
    frame->opaque = false; /* to see the stored alpha */
    model_pixel *expected = model_draw(stream.bytes, stream.size, frame->targets[0]);

    int uncertain = 0;
    rg_pipeline pipeline = seed % 2 ? RG_PIPELINE_SCALAR : rg_pipeline_widest();
    cr_assert(rg_render(frame, pipeline, 1, (uint8_t *)pixels, &error), "%s", error.message);
    for (int i = 0; i < PIXELS; i++) {
        uncertain += expected[i].uncertain;
        if (pixels[i] != expected[i].color && !expected[i].uncertain)
            cr_assert_fail("seed %d, pixel %d,%d: %08x, not %08x", (int)seed, i % WIDTH, i / WIDTH, pixels[i],
                           expected[i].color);
    }
    free(expected);
    rg_gs_packet_free(&stream);
    rg_frame_destroy(frame);
    return uncertain;
}

Test(random, streams_draw_what_the_rules_say)
{
    enum { SEEDS = 300 };
    int uncertain = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        uncertain += compare_with_model(seed);
    cr_assert_lt(uncertain, SEEDS * PIXELS / 100, "%d pixels went unchecked", uncertain);
}
