#include "player/playback.h"

#include "os/clock.h"
#include "player/counter.h"
#include "raster/renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, STALE_BYTE = 0xa5 };

bool rg_fail_to_compile(rg_pipeline pipeline, const char *why, rg_error *error)
{
    return rg_fail(error, RG_ERROR_UNAVAILABLE, "the %s pipeline cannot run compiled code: %s",
                   rg_pipeline_name(pipeline), why);
}

bool rg_choose_engine(rg_pipeline pipeline, rg_engine wanted, rg_engine_choice *choice, rg_error *error)
{
    *choice = (rg_engine_choice){.engine = RG_ENGINE_INTERPRETER};
    if (pipeline == RG_PIPELINE_SCALAR || wanted == RG_ENGINE_INTERPRETER)
        return true;
    const char *why;
    if (rg_pipeline_compiles(pipeline, &why))
        choice->engine = RG_ENGINE_COMPILER;
    else if (wanted == RG_ENGINE_COMPILER)
        return rg_fail_to_compile(pipeline, why, error);
    else
        snprintf(choice->why, sizeof choice->why, "%s", why);
    return true;
}

static void destroy_renderer(void *renderer)
{
    rg_renderer_destroy(renderer);
}

static bool replay_renderer(void *renderer, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    return rg_renderer_replay(renderer, pixels, stats, error);
}

/* A backend's `create` is told no engine, so rg_playback_open makes the renderer itself. */
const rg_backend rg_rasterizer_backend = {.destroy = destroy_renderer, .replay = replay_renderer};

bool rg_playback_open(rg_playback *playback, const rg_backend *backend, const rg_frame *frame,
                      const rg_replay_options *options, rg_error *error)
{
    size_t bytes = (size_t)frame->targets[0].width * frame->targets[0].height * 4;
    *playback = (rg_playback){.backend = backend, .pixel_bytes = bytes};
    playback->pixels = aligned_alloc(CACHE_LINE, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    if (!playback->pixels)
        return rg_fail_memory(error);
    if (backend != &rg_rasterizer_backend) {
        playback->state = backend->create(frame, options->pipeline, options->threads, error);
    } else {
        playback->state = rg_renderer_create_with(frame, options, error);
        playback->compile_seconds = playback->state ? rg_renderer_compile_seconds(playback->state) : 0;
    }
    return playback->state != NULL;
}

void rg_playback_close(rg_playback *playback)
{
    if (playback->state)
        playback->backend->destroy(playback->state);
    free(playback->pixels);
    *playback = (rg_playback){0};
}

/* Spoils the last picture, so that a replay which drew nothing cannot pass for right. */
static void begin_measurement(rg_playback *playback, rg_measurement *measured)
{
    *measured = (rg_measurement){0};
    if (!playback->backend->read_back)
        memset(playback->pixels, STALE_BYTE, playback->pixel_bytes);
}

bool rg_playback_time(rg_playback *playback, uint32_t count, rg_measurement *measured, rg_error *error)
{
    if (count < 1 || count > RG_MAX_REPLAYS)
        return rg_fail(error, RG_ERROR_LIMIT, "a batch has 1 to %d replays, not %u", RG_MAX_REPLAYS, count);
    begin_measurement(playback, measured);
    for (uint32_t i = 0; i < count; i++) {
        double start = rg_now();
        if (!playback->backend->replay(playback->state, playback->pixels, &measured->stats, error))
            return false;
        measured->seconds[i] = rg_now() - start;
    }
    return true;
}

static bool install_counter(rg_playback *playback, rg_error *error)
{
    if (playback->backend != &rg_rasterizer_backend)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "a peer's instructions are not counted");
    const rg_compiler *compiler = &((const rg_renderer *)playback->state)->compiler;
    if (!playback->is_counted)
        playback->is_counted = rg_counter_install(compiler->executable, compiler->executable_size, error);
    return playback->is_counted;
}

bool rg_playback_count(rg_playback *playback, rg_measurement *measured, rg_error *error)
{
    if (!install_counter(playback, error))
        return false;
    begin_measurement(playback, measured);
    uint64_t start = rg_counter_read();
    bool replayed = playback->backend->replay(playback->state, playback->pixels, &measured->stats, error);
    measured->instructions = rg_counter_since(start);
    return replayed;
}

const uint8_t *rg_playback_pixels(rg_playback *playback, rg_error *error)
{
    const rg_backend *backend = playback->backend;
    if (backend->read_back && !backend->read_back(playback->state, playback->pixels, error))
        return NULL;
    return playback->pixels;
}
