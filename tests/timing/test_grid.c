#include "raster/replay.h"
#include "timing/grid.h"

#include <criterion/criterion.h>

static rg_replay_stats stats_of(rg_grid grid)
{
    static uint8_t pixels[64 * 64 * 4];
    rg_error error;
    rg_replay_stats stats;
    rg_frame *frame = rg_grid_frame(&grid, &error);
    cr_assert_not_null(frame, "%s", error.message);
    rg_renderer *renderer = rg_renderer_create(frame, RG_PIPELINE_SCALAR, 1, &error);
    cr_assert(renderer && rg_renderer_replay(renderer, pixels, &stats, &error), "%s", error.message);
    rg_renderer_destroy(renderer);
    rg_frame_destroy(frame);
    return stats;
}

Test(grid, every_size_of_triangle_covers_the_picture_once)
{
    for (uint32_t side = 1; side <= 64; side *= 2) {
        uint32_t cells = (64 / side) * (64 / side);
        rg_replay_stats stats = stats_of((rg_grid){{64, 64}, side, cells, 1});
        cr_assert_eq(stats.fragments, 64 * 64);
        cr_assert_eq(stats.triangles, 2 * cells);
    }
}

Test(grid, later_layers_are_shaded_too)
{
    rg_replay_stats stats = stats_of((rg_grid){{64, 64}, 16, 160, 40});
    cr_assert_eq(stats.fragments, 10 * 64 * 64);
    cr_assert_eq(stats.draws, 40);
}
