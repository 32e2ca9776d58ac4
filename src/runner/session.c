/* Everything that a runner does with a frame. */
#include "runner/session.h"

#include <stdlib.h>
#include <string.h>

static bool is_available(const rg_runner *runner, rg_error *error)
{
    return runner->status != RG_RUNNER_UNAVAILABLE ||
           rg_fail(error, RG_ERROR_UNAVAILABLE, "%s is unavailable: %s", rg_pipeline_name(runner->pipeline),
                   runner->why);
}

static bool start_with_file(rg_link *link, const rg_runner *runner, const void *bytes, size_t size,
                            rg_error *error)
{
    return rg_link_open(link, runner, error) &&
           rg_link_ask(link, RG_MESSAGE_LOAD, bytes, size, NULL, 0, error);
}

static bool start_with_frame(rg_link *link, const rg_runner *runner, const rg_frame *frame, rg_error *error)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    bool started =
        rg_frame_encode(frame, &bytes, &size, error) && start_with_file(link, runner, bytes, size, error);
    free(bytes);
    return started;
}

static bool prepare_player(rg_session *session, rg_pipeline pipeline, uint32_t threads, rg_error *error)
{
    rg_prepare_request request = {.pipeline = pipeline, .threads = threads};
    rg_prepared *prepared = &session->prepared;
    bool ready = rg_link_ask(&session->link, RG_MESSAGE_PREPARE, &request, sizeof request, prepared,
                             sizeof *prepared, error);
    prepared->name[sizeof prepared->name - 1] = '\0';
    return ready;
}

bool rg_session_open(rg_session *session, const rg_runner *runner, const rg_frame *frame, uint32_t threads,
                     rg_error *error)
{
    *session = (rg_session){.prepared.size = frame->targets[0]};
    if (!is_available(runner, error))
        return false;
    if (runner->word_count == 0)
        return rg_playback_open(&session->playback, &rg_rasterizer_backend, frame, runner->pipeline, threads,
                                error);
    bool ready = start_with_frame(&session->link, runner, frame, error) &&
                 prepare_player(session, runner->pipeline, threads, error);
    /* Callers size their buffers by the frame, whatever the player says. */
    session->prepared.size = frame->targets[0];
    return ready;
}

bool rg_session_open_file(rg_session *session, const rg_runner *runner, const void *bytes, size_t size,
                          uint32_t threads, rg_error *error)
{
    *session = (rg_session){0};
    return start_with_file(&session->link, runner, bytes, size, error) &&
           prepare_player(session, runner->pipeline, threads, error);
}

bool rg_session_open_backend(rg_session *session, const rg_backend *backend, const rg_frame *frame,
                             rg_error *error)
{
    *session = (rg_session){.prepared.size = frame->targets[0]};
    return rg_playback_open(&session->playback, backend, frame, RG_PIPELINE_SCALAR, 1, error);
}

void rg_session_close(rg_session *session)
{
    rg_link_close(&session->link);
    rg_playback_close(&session->playback);
}

bool rg_session_time(rg_session *session, uint32_t count, rg_measurement *measured, rg_error *error)
{
    if (session->playback.state)
        return rg_playback_time(&session->playback, count, measured, error);
    return rg_link_ask(&session->link, RG_MESSAGE_TIME, &count, sizeof count, measured, sizeof *measured,
                       error);
}

bool rg_session_count(rg_session *session, rg_measurement *measured, rg_error *error)
{
    if (session->playback.state)
        return rg_playback_count(&session->playback, measured, error);
    return rg_link_ask(&session->link, RG_MESSAGE_COUNT, NULL, 0, measured, sizeof *measured, error);
}

bool rg_session_pixels(rg_session *session, uint8_t *pixels, rg_error *error)
{
    size_t size = (size_t)session->prepared.size.width * session->prepared.size.height * 4;
    if (!session->playback.state)
        return rg_link_ask(&session->link, RG_MESSAGE_PIXELS, NULL, 0, pixels, size, error);
    const uint8_t *drawn = rg_playback_pixels(&session->playback, error);
    if (drawn)
        memcpy(pixels, drawn, size);
    return drawn != NULL;
}

bool rg_runner_render(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                      rg_error *error)
{
    if (runner->word_count == 0)
        return is_available(runner, error) && rg_render(frame, runner->pipeline, threads, pixels, error);
    rg_session session;
    rg_measurement measured;
    bool drawn = rg_session_open(&session, runner, frame, threads, error) &&
                 rg_session_time(&session, 1, &measured, error) && rg_session_pixels(&session, pixels, error);
    rg_session_close(&session);
    return drawn;
}

static bool steps_are_whole(rg_trace *trace)
{
    for (uint32_t i = 0; i < trace->event_count; i++)
        if ((uint64_t)trace->events[i].first_step + trace->events[i].step_count > trace->step_count)
            return false;
    return true;
}

static bool receive_trace(rg_link *link, rg_trace *trace, rg_error *error)
{
    rg_message events = {0};
    rg_message steps = {0};
    bool received = rg_link_receive(link, RG_MESSAGE_TRACE, sizeof *trace->events, &events, error) &&
                    rg_link_receive(link, RG_MESSAGE_TRACE, sizeof *trace->steps, &steps, error);
    *trace = (rg_trace){.events = events.payload,
                        .steps = steps.payload,
                        .event_count = (uint32_t)(events.size / sizeof *trace->events),
                        .step_count = (uint32_t)(steps.size / sizeof *trace->steps)};
    if (received && !steps_are_whole(trace))
        received = rg_fail(error, RG_ERROR_SYSTEM, "%s sent a trace with steps missing", link->program);
    if (!received)
        rg_trace_free(trace);
    return received;
}

bool rg_runner_trace(const rg_runner *runner, const rg_frame *frame, rg_target target, uint32_t x, uint32_t y,
                     rg_trace *trace, rg_error *error)
{
    *trace = (rg_trace){0};
    if (!is_available(runner, error))
        return false;
    if (runner->word_count == 0)
        return rg_inspect_pixel(frame, runner->pipeline, target, x, y, trace, error);
    rg_link link = {0};
    rg_trace_request request = {.pipeline = runner->pipeline, .target = target.id, .x = x, .y = y};
    bool traced = start_with_frame(&link, runner, frame, error) &&
                  rg_link_send(&link, RG_MESSAGE_TRACE, &request, sizeof request, error) &&
                  receive_trace(&link, trace, error);
    rg_link_close(&link);
    return traced;
}
