#include "raster/inspect.h"

#include "raster/renderer.h"

#include <stdlib.h>

static size_t pixel_count(const rg_frame *frame)
{
    return (size_t)frame->targets[0].width * frame->targets[0].height;
}

static bool replay_watched(const rg_frame *frame, rg_replay_options options, const rg_pixel_maps *maps,
                           rg_tracer *tracer, rg_error *error)
{
    options.threads = 1;
    rg_renderer *renderer = rg_renderer_create_traced(frame, &options, tracer, error);
    if (!renderer)
        return false;
    renderer->maps = maps;
    uint8_t *pixels = malloc(pixel_count(frame) * 4);
    bool ok = pixels ? rg_renderer_replay(renderer, pixels, NULL, error) : rg_fail_memory(error);
    free(pixels);
    rg_renderer_destroy(renderer);
    return ok;
}

bool rg_inspect_maps(const rg_frame *frame, rg_pipeline pipeline, const rg_pixel_maps *maps, rg_error *error)
{
    uint32_t *const arrays[] = {maps->owners, maps->primitives, maps->overdraw};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        if (arrays[i])
            memset(arrays[i], 0, pixel_count(frame) * sizeof(uint32_t));
    return replay_watched(frame, (rg_replay_options){.pipeline = pipeline}, maps, NULL, error);
}

bool rg_inspect_pixel(const rg_frame *frame, rg_pipeline pipeline, rg_target target, uint32_t x, uint32_t y,
                      rg_trace *trace, rg_error *error)
{
    return rg_inspect_pixel_with(frame, &(rg_replay_options){.pipeline = pipeline}, target, x, y, trace,
                                 error);
}

bool rg_inspect_pixel_with(const rg_frame *frame, const rg_replay_options *options, rg_target target,
                           uint32_t x, uint32_t y, rg_trace *trace, rg_error *error)
{
    *trace = (rg_trace){0};
    if (target.id >= frame->target_count)
        return rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", target.id);
    rg_size size = frame->targets[target.id];
    if (x >= size.width || y >= size.height)
        return rg_fail(error, RG_ERROR_INPUT, "pixel %u,%u lies outside the %ux%u picture", x, y, size.width,
                       size.height);
    rg_tracer tracer = {.target = target, .x = (int32_t)x, .y = (int32_t)y, .trace = trace};
    if (replay_watched(frame, *options, NULL, &tracer, error) &&
        (!tracer.out_of_memory || rg_fail_memory(error)))
        return true;
    rg_trace_free(trace);
    return false;
}

void rg_trace_free(rg_trace *trace)
{
    free(trace->events);
    free(trace->steps);
    *trace = (rg_trace){0};
}
