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

/* A player from before the compiler refuses the request, and interprets. */
static bool ask_for_engine(rg_link *link, rg_pipeline pipeline, rg_engine wanted, rg_engine_choice *choice,
                           rg_error *error)
{
    static const char too_old[] = "the player is of a release that has no compiler";
    rg_engine_request request = {.pipeline = pipeline, .engine = wanted};
    if (rg_link_ask(link, RG_MESSAGE_ENGINE, &request, sizeof request, choice, sizeof *choice, error)) {
        choice->why[sizeof choice->why - 1] = '\0';
        return choice->engine == RG_ENGINE_INTERPRETER || choice->engine == RG_ENGINE_COMPILER ||
               rg_fail(error, RG_ERROR_SYSTEM, "%s chose an unknown engine", link->program);
    }
    if (error->code != RG_ERROR_INPUT)
        return false;
    *choice = (rg_engine_choice){.engine = RG_ENGINE_INTERPRETER};
    if (pipeline == RG_PIPELINE_SCALAR || wanted == RG_ENGINE_INTERPRETER)
        return true;
    memcpy(choice->why, too_old, sizeof too_old);
    return wanted == RG_ENGINE_AUTO || rg_fail_to_compile(pipeline, too_old, error);
}

bool rg_runner_choose_engine(rg_runner *runner, rg_engine wanted, rg_error *error)
{
    rg_engine_choice choice;
    rg_link link = {0};
    bool chosen =
        is_available(runner, error) &&
        (runner->word_count == 0 ? rg_choose_engine(runner->pipeline, wanted, &choice, error)
                                 : rg_link_open(&link, runner, error) &&
                                       ask_for_engine(&link, runner->pipeline, wanted, &choice, error));
    rg_link_close(&link);
    if (!chosen)
        return false;
    runner->engine = choice.engine;
    runner->wanted_engine = wanted;
    memcpy(runner->why_interpreted, choice.why, sizeof choice.why);
    return true;
}

static rg_replay_options options_of(const rg_runner *runner, uint32_t threads)
{
    return (rg_replay_options){.pipeline = runner->pipeline, .engine = runner->engine, .threads = threads};
}

/* No engine is ever chosen for a peer, so it never hears of them. */
static bool start_with_file(rg_link *link, const rg_runner *runner, const void *bytes, size_t size,
                            rg_error *error)
{
    rg_engine_choice choice;
    return rg_link_open(link, runner, error) &&
           (runner->engine == RG_ENGINE_AUTO ||
            ask_for_engine(link, runner->pipeline, runner->engine, &choice, error)) &&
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

static bool prepare_player(rg_session *session, const rg_runner *runner, uint32_t threads, rg_error *error)
{
    rg_prepare_request request = {.pipeline = runner->pipeline, .threads = threads};
    rg_prepared *prepared = &session->prepared;
    bool ready = rg_link_ask(&session->link, RG_MESSAGE_PREPARE, &request, sizeof request, prepared,
                             sizeof *prepared, error);
    prepared->name[sizeof prepared->name - 1] = '\0';
    return ready && (runner->engine != RG_ENGINE_COMPILER ||
                     rg_link_ask(&session->link, RG_MESSAGE_COMPILE_TIME, NULL, 0, &session->compile_seconds,
                                 sizeof session->compile_seconds, error));
}

bool rg_session_open(rg_session *session, const rg_runner *runner, const rg_frame *frame, uint32_t threads,
                     rg_error *error)
{
    *session = (rg_session){.prepared.size = frame->targets[0]};
    if (!is_available(runner, error))
        return false;
    if (runner->word_count == 0) {
        rg_replay_options options = options_of(runner, threads);
        bool opened = rg_playback_open(&session->playback, &rg_rasterizer_backend, frame, &options, error);
        session->compile_seconds = session->playback.compile_seconds;
        return opened;
    }
    bool ready = start_with_frame(&session->link, runner, frame, error) &&
                 prepare_player(session, runner, threads, error);
    /* Callers size their buffers by the frame, whatever the player says. */
    session->prepared.size = frame->targets[0];
    return ready;
}

bool rg_session_open_file(rg_session *session, const rg_runner *runner, const void *bytes, size_t size,
                          uint32_t threads, rg_error *error)
{
    *session = (rg_session){0};
    return start_with_file(&session->link, runner, bytes, size, error) &&
           prepare_player(session, runner, threads, error);
}

bool rg_session_open_backend(rg_session *session, const rg_backend *backend, const rg_frame *frame,
                             rg_error *error)
{
    *session = (rg_session){.prepared.size = frame->targets[0]};
    return rg_playback_open(&session->playback, backend, frame, &(rg_replay_options){.threads = 1}, error);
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

static bool render_here(const rg_frame *frame, rg_replay_options options, uint8_t *pixels, rg_error *error)
{
    rg_renderer *renderer = rg_renderer_create_with(frame, &options, error);
    bool drawn = renderer && rg_renderer_replay(renderer, pixels, NULL, error);
    rg_renderer_destroy(renderer);
    return drawn;
}

bool rg_runner_render(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                      rg_error *error)
{
    if (runner->word_count == 0)
        return is_available(runner, error) && render_here(frame, options_of(runner, threads), pixels, error);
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
    rg_replay_options options = options_of(runner, 1);
    if (runner->word_count == 0)
        return rg_inspect_pixel_with(frame, &options, target, x, y, trace, error);
    rg_link link = {0};
    rg_trace_request request = {.pipeline = runner->pipeline, .target = target.id, .x = x, .y = y};
    bool traced = start_with_frame(&link, runner, frame, error) &&
                  rg_link_send(&link, RG_MESSAGE_TRACE, &request, sizeof request, error) &&
                  receive_trace(&link, trace, error);
    rg_link_close(&link);
    return traced;
}
