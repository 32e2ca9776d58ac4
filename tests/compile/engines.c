#include "compile/engines.h"

#include "raster/inspect.h"
#include "raster/renderer.h"

#include <stdlib.h>

static const rg_replay_options reference = {RG_PIPELINE_SCALAR, RG_ENGINE_INTERPRETER, 1};

static rg_replay_options compiled(void)
{
    return (rg_replay_options){runner.pipeline, RG_ENGINE_COMPILER, 1};
}

static void take_steps_away(const rg_job_stage *stage)
{
    require(stage->compiled && stage->compiled->runs, "a kernel was not compiled");
    ((rg_kernel *)stage->kernel)->step_count = 0;
}

/* Free the pixels. NULL with the reason in `failure`. */
static uint32_t *replay(rg_replay_options options, division_of_work work)
{
    rg_renderer *renderer = rg_renderer_create_with(frame, &options, &failure);
    must(renderer);
    for (uint32_t i = 0; work == COMPILED_ALONE && i < frame->command_count; i++) {
        if (frame->commands[i].kind == RG_COMMAND_DRAW) {
            take_steps_away(&renderer->jobs[i].vertex);
            take_steps_away(&renderer->jobs[i].fragment);
        }
    }
    /* As other kernels may leave it: far too large for an index, and no mask. */
    memset(renderer->workers[0]->memory, 0x7b, renderer->compiler.memory_words * sizeof(uint32_t));
    uint32_t *pixels = calloc((size_t)frame->targets[0].width * frame->targets[0].height, sizeof *pixels);
    require(pixels, "out of memory");
    bool drawn = rg_renderer_replay(renderer, (uint8_t *)pixels, &stats, &failure);
    rg_renderer_destroy(renderer);
    if (drawn)
        return pixels;
    free(pixels);
    return NULL;
}

const uint32_t *assert_engines_agree(const char *what, division_of_work work)
{
    static uint32_t *expected, *own;
    free(expected);
    free(own);
    expected = replay(reference, INTERPRETER_MAY_HELP);
    rg_error expected_failure = failure;
    uint64_t fragments = stats.fragments;
    bool is_native = runner.status == RG_RUNNER_NATIVE;
    own = is_native ? replay(compiled(), work) : NULL;
    const uint32_t *pixels = is_native ? own : try_render(1);
    if (!expected) {
        require(!pixels && strstr(failure.message, expected_failure.message), "%s: %s, not: %s", what,
                pixels ? "a picture" : failure.message, expected_failure.message);
        return NULL;
    }
    require(pixels, "%s: %s", what, failure.message);
    rg_size size = frame->targets[0];
    for (uint32_t i = 0; i < size.width * size.height; i++)
        require(pixels[i] == expected[i], "%s: pixel %u,%u is %08x, not %08x", what, i % size.width,
                i / size.width, pixels[i], expected[i]);
    require(stats.fragments == fragments, "%s: %ju fragments, not %ju", what, (uintmax_t)stats.fragments,
            (uintmax_t)fragments);
    return pixels;
}

void assert_traces_agree(const char *what, uint32_t x, uint32_t y)
{
    if (runner.status != RG_RUNNER_NATIVE)
        return;
    rg_replay_options options = compiled();
    rg_trace expected, found;
    must(rg_inspect_pixel_with(frame, &reference, PICTURE, x, y, &expected, &failure));
    must(rg_inspect_pixel_with(frame, &options, PICTURE, x, y, &found, &failure));
    for (uint32_t i = 0; i < expected.step_count && i < found.step_count; i++)
        require(memcmp(&found.steps[i], &expected.steps[i], sizeof *found.steps) == 0,
                "%s: step %u at %u,%u is %s giving %08x, not %s giving %08x", what, i, x, y,
                rg_op_describe(found.steps[i].op)->name, found.steps[i].result,
                rg_op_describe(expected.steps[i].op)->name, expected.steps[i].result);
    require(found.step_count == expected.step_count && found.event_count == expected.event_count,
            "%s: the traces at %u,%u differ in length", what, x, y);
    for (uint32_t i = 0; i < expected.event_count; i++)
        require(memcmp(&found.events[i], &expected.events[i], sizeof *found.events) == 0,
                "%s: event %u at %u,%u differs", what, i, x, y);
    rg_trace_free(&expected);
    rg_trace_free(&found);
}
