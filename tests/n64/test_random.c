#include "n64/model.h"
#include "raster/replay.h"
#include "support/support.h"

#include <stdlib.h>

enum { WIDTH = 75, HEIGHT = 50 };

static void compare_with_model(uint64_t seed)
{
    rg_error error;
    n64_step steps[N64_STEPS];
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, &error);
    cr_assert(frame && n64_random_steps(steps, frame->targets[0], seed, &error) &&
                  n64_record_steps(steps, frame, &error),
              "seed %d: %s", (int)seed, error.message);

    static uint8_t expected[WIDTH * HEIGHT * 4], actual[WIDTH * HEIGHT * 4];
    uint64_t fragments = model_draw(steps, frame->targets[0], expected);
    rg_replay_stats stats = {0};
    rg_renderer *renderer = rg_renderer_create(frame, rg_pipeline_widest(), 1, &error);
    cr_assert(renderer && rg_renderer_replay(renderer, actual, &stats, &error), "%s", error.message);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        if (actual[i] != expected[i])
            cr_assert_fail("seed %d: channel %d of pixel (%d, %d) is %d, not %d", (int)seed, i % 4,
                           i / 4 % WIDTH, i / 4 / WIDTH, actual[i], expected[i]);
    cr_assert_eq(stats.fragments, fragments, "seed %d: %d fragments, not %d", (int)seed, (int)stats.fragments,
                 (int)fragments);
    rg_renderer_destroy(renderer);
    rg_frame_destroy(frame);
    n64_free_steps(steps);
}

/* N64_SEEDS=100000 gives a longer run. */
Test(random, draws_match_the_rules_followed_pixel_by_pixel)
{
    const char *setting = getenv("N64_SEEDS");
    uint64_t seeds = setting ? strtoull(setting, NULL, 10) : 500;
    for (uint64_t seed = 0; seed < seeds; seed++)
        compare_with_model(seed);
}
