/* The planted slowdown of the speed gate's experiment. The linker's --wrap puts it round every replay. */
#include "os/clock.h"
#include "raster/replay.h"

static const double SLOWDOWN = 0.15;

typedef bool replay_function(rg_renderer *renderer, uint8_t *pixels, rg_replay_stats *stats, rg_error *error);
replay_function real_replay __asm__("__real_rg_renderer_replay");
replay_function slowed_replay __asm__("__wrap_rg_renderer_replay");

bool slowed_replay(rg_renderer *renderer, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    double start = rg_now();
    bool replayed = real_replay(renderer, pixels, stats, error);
    double end = start + (rg_now() - start) * (1 + SLOWDOWN);
    while (rg_now() < end)
        continue;
    return replayed;
}
