#include "ps2/gs.h"

#include "ps2/copy.h"
#include "ps2/draw.h"
#include "ps2/gif.h"
#include "ps2/stale.h"
#include "ps2/transfer.h"

#include <stdlib.h>

struct rg_gs {
    rg_gs_state state;
    rg_gs_vertex queue[3];
    uint32_t queued;
    rg_gs_transfer transfer;
    size_t last_size; /* of a stream */

    rg_gs_local local;
    rg_gs_picture picture;
    rg_gs_buffer shown; /* as things stand */
    bool has_shown, shown_was_chosen;
    rg_gs_buffer expected; /* to be shown in the end */

    bool knows_mode; /* until a register changes */
    rg_gs_mode mode;
    rg_gs_last_draw last_draw;

    rg_gs_warning_handler *warn;
    void *warning_context;
    bool allows_stale, warned_of_aa1;
    rg_gs_stale_check stale;
};

static rg_console *console_of(rg_gs *gs)
{
    return &gs->local.storage.console;
}

rg_gs *rg_gs_create(rg_frame *frame, rg_target target, rg_error *error)
{
    if (target.id >= frame->target_count) {
        rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", target.id);
        return NULL;
    }
    rg_gs *gs = calloc(1, sizeof *gs);
    if (!(gs ? rg_gs_local_init(&gs->local, frame, error) : rg_fail_memory(error))) {
        rg_gs_destroy(gs);
        return NULL;
    }
    rg_gs_state_init(&gs->state);
    gs->picture.target = target;
    frame->opaque |= target.id == 0;
    return gs;
}

void rg_gs_destroy(rg_gs *gs)
{
    if (gs)
        rg_gs_local_free(&gs->local);
    free(gs);
}

/* ---- Warnings ---- */

void rg_gs_on_warning(rg_gs *gs, rg_gs_warning_handler *handler, void *context)
{
    gs->warn = handler;
    gs->warning_context = context;
}

void rg_gs_allow_stale(rg_gs *gs, bool on)
{
    gs->allows_stale = on;
}

static void warn(rg_gs *gs, rg_gs_warning kind, rg_error *finding)
{
    rg_origin origin = console_of(gs)->origin;
    rg_fail_in(finding, "byte %u", origin.stream_offset - 1);
    if (gs->warn)
        gs->warn(gs->warning_context, origin, kind, finding->message);
}

static void warn_of_aa1(rg_gs *gs)
{
    uint32_t type = rg_gs_state_get(&gs->state, RG_GS_PRIM_TYPE);
    if (gs->warned_of_aa1 || !rg_gs_state_get(&gs->state, RG_GS_PRIM_AA1) || type == RG_GS_POINTS ||
        type == RG_GS_SPRITES)
        return;
    gs->warned_of_aa1 = true;
    rg_error finding;
    rg_fail(&finding, RG_ERROR_INPUT,
            "PRIM AA1=1: antialiasing is not implemented, so lines and triangles are drawn without blending "
            "their edges");
    warn(gs, RG_GS_WARNING_AA1, &finding);
}

static void warn_of_stale_texels(rg_gs *gs, const rg_gs_primitive *primitive, const rg_gs_taps *taps)
{
    for (uint32_t i = 0; gs->warn && !gs->allows_stale && i < taps->count; i++) {
        rg_gs_tap tap = taps->items[i];
        rg_gs_texture texture = rg_gs_texture_of(&gs->mode.sampler, tap.level, tap.bilinear);
        const rg_gs_range indices[2] = {rg_gs_tap_indices(tap, primitive->sixteenths[0]),
                                        rg_gs_tap_indices(tap, primitive->sixteenths[1])};
        rg_error finding;
        if (!rg_gs_texels_are_fresh(&gs->stale, &gs->local.storage, &texture, indices, &finding))
            warn(gs, RG_GS_WARNING_STALE, &finding);
    }
}

/* ---- Drawing ---- */

static bool update_mode(rg_gs *gs, rg_error *error)
{
    rg_gs_mode mode;
    const rg_error *palette_fault = &gs->local.storage.palette.fault;
    if (!rg_gs_mode_of(&gs->state, &mode, error))
        return false;
    if (rg_gs_is_indexed(mode.sampler.levels[0].format) && palette_fault->code != RG_OK)
        return rg_fail_with(error, palette_fault);
    if (memcmp(&mode, &gs->mode, sizeof mode) != 0)
        gs->last_draw = (rg_gs_last_draw){0};
    gs->mode = mode;
    gs->knows_mode = gs->has_shown = true;
    gs->shown = gs->shown_was_chosen ? gs->shown : mode.frame;
    warn_of_aa1(gs);
    return rg_gs_picture_open(&gs->picture, &gs->local, gs->expected, error);
}

static bool draw_queue(rg_gs *gs, rg_error *error)
{
    rg_gs_primitive parts[RG_GS_MOST_PARTS];
    uint32_t count;
    if ((!gs->knows_mode && !update_mode(gs, error)) ||
        !rg_gs_primitive_set_up(parts, &count, gs->queue, &gs->state, &gs->mode, error))
        return false;
    const rg_gs_drawing drawing = {&gs->local, &gs->picture, &gs->last_draw, &gs->mode};
    for (uint32_t i = 0; i < count && !gs->mode.drops_all; i++) {
        rg_gs_taps taps =
            gs->mode.rules.textured ? rg_gs_choose_taps(&gs->mode.sampler, &parts[i]) : (rg_gs_taps){0};
        warn_of_stale_texels(gs, &parts[i], &taps);
        if (!rg_gs_draw(&drawing, &parts[i], &taps, error))
            return false;
    }
    return true;
}

static bool kick(rg_gs *gs, uint64_t xyz, bool draws, rg_error *error)
{
    static const struct {
        uint32_t full, kept;
    } queues[] = {[RG_GS_POINTS] = {1, 0},    [RG_GS_LINES] = {2, 0}, [RG_GS_LINE_STRIP] = {2, 1},
                  [RG_GS_TRIANGLES] = {3, 0}, [RG_GS_STRIP] = {3, 2}, [RG_GS_FAN] = {3, 2},
                  [RG_GS_SPRITES] = {2, 0}};
    uint32_t type = rg_gs_state_get(&gs->state, RG_GS_PRIM_TYPE);
    if (type == RG_GS_RESERVED_TYPE)
        return rg_fail(error, RG_ERROR_INPUT,
                       "PRIM TYPE=7: a vertex is sent under the reserved primitive type 7");
    const uint64_t *values = gs->state.values;
    gs->queue[gs->queued++] = (rg_gs_vertex){xyz, values[RG_GS_RGBAQ], values[RG_GS_ST], values[RG_GS_UV],
                                             rg_gs_get(values[RG_GS_FOG], RG_GS_FOG_F)};
    if (gs->queued < queues[type].full)
        return true;
    if (draws && !draw_queue(gs, error))
        return false;
    if (type != RG_GS_FAN)
        gs->queue[0] = gs->queue[1];
    gs->queue[1] = gs->queue[2];
    gs->queued = queues[type].kept;
    return true;
}

/* ---- Memory and registers ---- */

static bool upload(rg_gs *gs, const uint8_t *pixels, uint32_t size, rg_error *error)
{
    return rg_gs_transfer_write(&gs->transfer, &gs->local, &gs->picture, pixels, size, error) &&
           rg_frame_add_to_counter(console_of(gs)->queue.frame, "GS bytes uploaded", size, error);
}

static bool start_transfer(rg_gs *gs, rg_error *error)
{
    uint32_t direction = rg_gs_state_get(&gs->state, RG_GS_TRXDIR_XDIR);
    rg_error finding;
    if (direction != RG_GS_NO_TRANSFER && !rg_gs_transfer_check_finished(&gs->transfer, &finding) &&
        !gs->allows_stale)
        warn(gs, RG_GS_WARNING_STALE, &finding);
    if (gs->transfer.done) /* its whole box was noted, and the stream has not paid for that with data */
        gs->local.work += (uint64_t)(gs->transfer.total - gs->transfer.done) * RG_GS_WORK_OF_A_HOST_PIXEL;
    gs->transfer.total = gs->transfer.done;
    switch (direction) {
    case RG_GS_FROM_HOST:
        return rg_gs_transfer_open(&gs->transfer, &gs->state, console_of(gs)->origin, error);
    case RG_GS_TO_HOST: return rg_gs_refuse(RG_GS_TRXDIR_XDIR, direction, "reading memory back", error);
    case RG_GS_LOCAL_COPY: return rg_gs_copy(&gs->local, &gs->picture, &gs->state, error);
    default: return true;
    }
}

static bool write_register(rg_gs *gs, uint32_t address, uint64_t value, rg_error *error)
{
    rg_gs_storage *storage = &gs->local.storage;
    const uint64_t *values = gs->state.values;
    if (address == RG_GS_PRIM)
        gs->queued = 0;
    address = rg_gs_state_write(&gs->state, address, value);
    switch (address) {
    case RG_GS_RGBAQ:
    case RG_GS_ST:
    case RG_GS_UV:
    case RG_GS_FOG: return true;
    case RG_GS_XYZ2:
    case RG_GS_XYZ3: return kick(gs, value, address == RG_GS_XYZ2, error);
    case RG_GS_XYZF2:
    case RG_GS_XYZF3:
        return kick(gs, value & ~rg_gs_put(RG_GS_XYZF2_F, UINT32_MAX), address == RG_GS_XYZF2, error);
    case RG_GS_TRXDIR: return start_transfer(gs, error);
    case RG_GS_HWREG: return upload(gs, (const uint8_t *)&value, sizeof value, error);
    default: break;
    }
    gs->knows_mode = false;
    return (address != RG_GS_TEX0 && address != RG_GS_TEX0 + 1) ||
           rg_gs_palette_load(&storage->palette, &storage->console, &storage->writers, values[address],
                              values[RG_GS_TEXCLUT], error);
}

/* ---- Streams ---- */

static bool handle(void *context, const rg_gif_event *event, rg_error *error)
{
    rg_gs *gs = context;
    console_of(gs)->origin.stream_offset = event->offset + 1;
    switch (event->kind) {
    case RG_GIF_WRITE:
        return write_register(gs, event->address, event->value, error) && rg_gs_check_work(&gs->local, error);
    case RG_GIF_PIXELS:
        return upload(gs, event->pixels, event->pixel_bytes, error) && rg_gs_check_work(&gs->local, error);
    case RG_GIF_DMA_TAG:
        return rg_frame_add_to_counter(
            console_of(gs)->queue.frame, "GIF bytes sent",
            (uint64_t)rg_gs_quadword_get(event->sent, RG_GS_DMA_QWC) * RG_GS_QUADWORD_BYTES, error);
    default: return true;
    }
}

typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool is_chain;
    uint32_t address;
} stream;

static bool read_stream(const stream *from, rg_gif_visitor *visit, void *context, rg_error *error)
{
    return from->is_chain ? rg_gif_read_chain(from->bytes, from->size, from->address, visit, context, error)
                          : rg_gif_read(from->bytes, from->size, visit, context, error);
}

typedef struct {
    rg_gs_state state;
    rg_gs_buffer *frame;
} preview;

static bool note_frame(void *context, const rg_gif_event *event, rg_error *error)
{
    (void)error;
    preview *ahead = context;
    if (event->kind != RG_GIF_WRITE)
        return true;
    rg_gs_state_write(&ahead->state, event->address, event->value);
    if ((event->address == RG_GS_XYZ2 || event->address == RG_GS_XYZF2) &&
        rg_gs_is_frame_format(rg_gs_state_frame(&ahead->state).format))
        *ahead->frame = rg_gs_state_frame(&ahead->state);
    return true;
}

static bool send(rg_gs *gs, const stream *from, rg_origin origin, rg_error *error)
{
    console_of(gs)->origin = origin;
    gs->last_size = from->size;
    /* The frame of the stream's last vertex is the best guess at what will be shown. Faults can wait. */
    if (!gs->picture.is_open && !gs->shown_was_chosen)
        read_stream(from, note_frame, &(preview){gs->state, &gs->expected}, NULL);
    return rg_gs_picture_resume(&gs->picture, &gs->local, error) && read_stream(from, handle, gs, error);
}

bool rg_gs_send(rg_gs *gs, const void *bytes, size_t size, rg_origin origin, rg_error *error)
{
    return send(gs, &(stream){bytes, .size = size}, origin, error) &&
           rg_frame_add_to_counter(console_of(gs)->queue.frame, "GIF bytes sent", size, error);
}

bool rg_gs_send_chain(rg_gs *gs, const void *memory, size_t size, uint32_t address, rg_origin origin,
                      rg_error *error)
{
    return send(gs, &(stream){memory, size, true, address}, origin, error);
}

/* ---- The picture ---- */

bool rg_gs_show(rg_gs *gs, rg_gs_buffer buffer, rg_origin origin, rg_error *error)
{
    if (buffer.base >= RG_GS_MEMORY_BLOCKS || buffer.width > rg_gs_field_max(RG_GS_FRAME_FBW) ||
        !rg_gs_is_frame_format(buffer.format))
        return rg_fail(error, RG_ERROR_INPUT,
                       "a buffer to show needs a base below %d, a width of at most %u times 64, and a PSMCT "
                       "or PSMZ format",
                       RG_GS_MEMORY_BLOCKS, rg_gs_field_max(RG_GS_FRAME_FBW));
    console_of(gs)->origin = origin;
    gs->shown = gs->expected = buffer;
    gs->has_shown = gs->shown_was_chosen = true;
    return rg_gs_picture_resume(&gs->picture, &gs->local, error);
}

bool rg_gs_flush(rg_gs *gs, rg_error *error)
{
    if (gs->picture.is_paused)
        return true;
    return gs->has_shown ? rg_gs_picture_show(&gs->picture, &gs->local, gs->shown, error)
                         : rg_console_flush(console_of(gs), error);
}

bool rg_gs_finish(rg_gs *gs, rg_error *error)
{
    if (!rg_gs_transfer_check_finished(&gs->transfer, error))
        return rg_fail_in(error, "byte %zu (the end of the last stream)", gs->last_size);
    /* With no primitive at all, the picture may have been uploaded. */
    rg_gs_buffer frame = rg_gs_state_frame(&gs->state);
    if (!gs->has_shown && gs->state.written[rg_gs_state_address(&gs->state, RG_GS_FRAME)] &&
        rg_gs_is_frame_format(frame.format)) {
        gs->shown = frame;
        gs->has_shown = true;
    }
    return rg_gs_flush(gs, error);
}
