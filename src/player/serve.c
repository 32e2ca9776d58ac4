/* The player's side of the protocol. */
#include "player/protocol.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const rg_backend *backend;
    uint64_t bytes_at_start;
    rg_frame *frame;
    rg_engine engine;
    rg_playback playback;
} player;

/* What was standard output, where a peer's renderer may print. */
static int replies;

static bool reply(const rg_message *request, const void *payload, size_t size, rg_error *error)
{
    return rg_message_send(replies, request->kind, payload, size, error);
}

static bool refuse(const rg_message *request, rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT,
                   "the player did not expect request %u of %zu bytes; is it of another release?",
                   request->kind, request->size);
}

static bool describe(const rg_message *request, rg_error *error)
{
    rg_machine machine;
    rg_machine_describe(&machine);
    return reply(request, &machine, sizeof machine, error);
}

static void unload(player *self)
{
    rg_playback_close(&self->playback);
    rg_frame_destroy(self->frame);
}

static bool load(player *self, const rg_message *request, rg_error *error)
{
    unload(self);
    self->frame = rg_frame_decode(request->payload, request->size, error);
    return self->frame && reply(request, NULL, 0, error);
}

static bool choose_engine(player *self, const rg_message *request, rg_error *error)
{
    const rg_engine_request *wanted = request->payload;
    if (self->backend != &rg_rasterizer_backend || request->size != sizeof *wanted ||
        wanted->pipeline >= RG_PIPELINE_COUNT || wanted->engine >= RG_ENGINE_COUNT)
        return refuse(request, error);
    rg_engine_choice choice;
    if (!rg_choose_engine(wanted->pipeline, wanted->engine, &choice, error))
        return false;
    self->engine = choice.engine;
    return reply(request, &choice, sizeof choice, error);
}

static bool prepare(player *self, const rg_message *request, rg_error *error)
{
    const rg_prepare_request *wanted = request->payload;
    if (!self->frame || request->size != sizeof *wanted || wanted->pipeline >= RG_PIPELINE_COUNT)
        return refuse(request, error);
    rg_playback_close(&self->playback);
    const rg_replay_options options = {wanted->pipeline, self->engine, wanted->threads};
    if (!rg_playback_open(&self->playback, self->backend, self->frame, &options, error))
        return false;
    rg_prepared prepared = {.size = self->frame->targets[0]};
    if (self->backend->name)
        snprintf(prepared.name, sizeof prepared.name, "%s", self->backend->name(self->playback.state));
    return reply(request, &prepared, sizeof prepared, error);
}

static bool send_compile_time(const player *self, const rg_message *request, rg_error *error)
{
    if (!self->playback.state)
        return refuse(request, error);
    return reply(request, &self->playback.compile_seconds, sizeof(double), error);
}

static bool time_replays(player *self, const rg_message *request, rg_error *error)
{
    const uint32_t *count = request->payload;
    if (!self->playback.state || request->size != sizeof *count)
        return refuse(request, error);
    rg_measurement measured;
    if (!rg_playback_time(&self->playback, *count, &measured, error))
        return false;
    uint64_t peak = rg_machine_peak_bytes();
    measured.peak_bytes = peak > self->bytes_at_start ? peak - self->bytes_at_start : 0;
    return reply(request, &measured, sizeof measured, error);
}

static bool count_instructions(player *self, const rg_message *request, rg_error *error)
{
    if (!self->playback.state)
        return refuse(request, error);
    rg_measurement measured;
    return rg_playback_count(&self->playback, &measured, error) &&
           reply(request, &measured, sizeof measured, error);
}

static bool send_pixels(player *self, const rg_message *request, rg_error *error)
{
    if (!self->playback.state)
        return refuse(request, error);
    const uint8_t *pixels = rg_playback_pixels(&self->playback, error);
    return pixels && reply(request, pixels, self->playback.pixel_bytes, error);
}

static bool trace_pixel(const player *self, const rg_message *request, rg_error *error)
{
    const rg_trace_request *wanted = request->payload;
    if (!self->frame || request->size != sizeof *wanted || wanted->pipeline >= RG_PIPELINE_COUNT)
        return refuse(request, error);
    rg_trace trace;
    const rg_replay_options options = {wanted->pipeline, self->engine, 1};
    if (!rg_inspect_pixel_with(self->frame, &options, (rg_target){wanted->target}, wanted->x, wanted->y,
                               &trace, error))
        return false;
    bool sent = reply(request, trace.events, trace.event_count * sizeof *trace.events, error) &&
                reply(request, trace.steps, trace.step_count * sizeof *trace.steps, error);
    rg_trace_free(&trace);
    return sent;
}

static bool answer(player *self, const rg_message *request, rg_error *error)
{
    switch (request->kind) {
    case RG_MESSAGE_DESCRIBE: return describe(request, error);
    case RG_MESSAGE_LOAD: return load(self, request, error);
    case RG_MESSAGE_PREPARE: return prepare(self, request, error);
    case RG_MESSAGE_TIME: return time_replays(self, request, error);
    case RG_MESSAGE_COUNT: return count_instructions(self, request, error);
    case RG_MESSAGE_PIXELS: return send_pixels(self, request, error);
    case RG_MESSAGE_TRACE: return trace_pixel(self, request, error);
    case RG_MESSAGE_ENGINE: return choose_engine(self, request, error);
    case RG_MESSAGE_COMPILE_TIME: return send_compile_time(self, request, error);
    default: return refuse(request, error);
    }
}

int rg_player_serve(const rg_backend *backend)
{
    replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    player self = {.backend = backend, .bytes_at_start = rg_machine_peak_bytes()};
    rg_error error = {0};
    rg_message request;
    while (rg_message_receive(STDIN_FILENO, &request, &error)) {
        if (!answer(&self, &request, &error))
            rg_message_send(replies, RG_MESSAGE_FAILED, &error, sizeof error, &error);
        free(request.payload);
    }
    unload(&self);
    if (error.code == RG_ERROR_SYSTEM)
        return 0;
    rg_message_send(replies, RG_MESSAGE_FAILED, &error, sizeof error, &error);
    return 2;
}
