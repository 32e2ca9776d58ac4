#include "ps2/gs.h"

#include "ps2/batch.h"
#include "ps2/gif.h"
#include "ps2/palette.h"
#include "ps2/surface.h"
#include "ps2/transfer.h"
#include "raster/bits.h"

#include <stdlib.h>

struct rg_gs {
    rg_frame *frame;
    rg_target target;
    rg_origin origin; /* of the write in hand */
    size_t last_size; /* of a stream */

    rg_gs_state state;
    rg_gs_vertex queue[3];
    uint32_t queued;
    rg_gs_transfer transfer;
    rg_gs_palette palette;
    rg_gs_surface color, depth;
    rg_gs_memory memory;

    /* Checks that hold until a register or memory changes. */
    bool knows_mode, knows_readable;
    rg_gs_mode mode;
    rg_gs_texture readable_texture;
    rg_gs_range readable[2];

    rg_gs_batch batch;
    rg_gs_snapshots snapshots;
};

rg_gs *rg_gs_create(rg_frame *frame, rg_target target, rg_error *error)
{
    if (target.id >= frame->target_count) {
        rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", target.id);
        return NULL;
    }
    rg_gs *gs = calloc(1, sizeof *gs);
    if (!gs) {
        rg_fail_memory(error);
        return NULL;
    }
    gs->frame = frame;
    gs->target = target;
    gs->state.values[RG_GS_PRMODECONT] = 1;
    gs->state.values[RG_GS_RGBAQ] = rg_gs_put(RG_GS_RGBAQ_Q, rg_bits_of(1));
    frame->opaque |= target.id == 0;
    return gs;
}

void rg_gs_destroy(rg_gs *gs)
{
    if (gs)
        rg_gs_batch_free(&gs->batch);
    free(gs);
}

bool rg_gs_flush(rg_gs *gs, rg_error *error)
{
    if (!gs->batch.count)
        return true;
    const rg_gs_snapshot *snapshot = NULL;
    if (gs->batch.mode.rules.textured) {
        const rg_gs_texture *texture = &gs->batch.mode.texture;
        rg_gs_range texels[2];
        for (int axis = 0; axis < 2; axis++)
            texels[axis] = rg_gs_reduce_range(texture->wrap[axis], rg_gs_batch_texels(&gs->batch, axis));
        snapshot = rg_gs_snapshots_get(&gs->snapshots, texture, texels, &gs->memory, gs->palette.colors,
                                       gs->frame, error);
        if (!snapshot)
            return false;
    }
    return rg_gs_batch_record(&gs->batch, snapshot, gs->frame, gs->target, error);
}

/* ---- Drawing ---- */

static bool mark_drawn(rg_gs *gs, rg_gs_surface *surface, rg_rect box, rg_error *error)
{
    rg_size picture = gs->frame->targets[gs->target.id];
    /* Texels that held-back primitives read may lie in the way, but only outside the picture. */
    bool outside =
        (uint32_t)(box.x + box.width) > picture.width || (uint32_t)(box.y + box.height) > picture.height;
    if (outside && !rg_gs_surface_has(surface, box) && gs->batch.mode.rules.textured &&
        !rg_gs_flush(gs, error))
        return false;
    bool overwrote = false;
    bool marked = rg_gs_surface_mark_drawn(surface, box, picture, &gs->memory, &overwrote, error);
    gs->knows_readable &= !overwrote;
    return marked;
}

static bool is_drawn_on(const rg_frame *frame, rg_target target)
{
    for (uint32_t i = 0; i < frame->command_count; i++)
        if (frame->commands[i].target.id == target.id)
            return true;
    return false;
}

/* Memory starts as zeros, which a target does not; but a background that the caller drew stays. */
static bool bind_frame_buffer(rg_gs *gs, rg_error *error)
{
    bool was_bound = gs->color.bound;
    if (!rg_gs_surface_bind(&gs->color, &gs->state, false, error))
        return false;
    if (was_bound)
        return true;
    rg_clear_desc zeros = {.has_color = !is_drawn_on(gs->frame, gs->target), .has_depth = true};
    return mark_drawn(gs, &gs->color, rg_gs_surface_shown(&gs->color, gs->frame->targets[gs->target.id]),
                      error) &&
           rg_frame_clear(gs->frame, gs->target, gs->origin, &zeros, error);
}

static bool update_mode(rg_gs *gs, rg_error *error)
{
    const rg_gs_mode *mode = &gs->mode;
    gs->knows_mode =
        gs->knows_mode ||
        (rg_gs_state_mode(&gs->state, &gs->mode, error) && bind_frame_buffer(gs, error) &&
         (mode->depth_test == RG_COMPARE_OFF || rg_gs_surface_bind(&gs->depth, &gs->state, true, error)) &&
         (mode->texture.buffer.format != RG_GS_PSMT8 ||
          rg_gs_palette_check(&gs->palette, gs->state.values[RG_GS_TEX0], error)));
    return gs->knows_mode;
}

static bool check_texels(rg_gs *gs, const rg_gs_primitive *primitive, rg_error *error)
{
    const rg_gs_texture *texture = &gs->mode.texture;
    rg_gs_range texels[2];
    bool known = gs->knows_readable && memcmp(&gs->readable_texture, texture, sizeof *texture) == 0;
    for (int axis = 0; axis < 2; axis++) {
        texels[axis] = rg_gs_reduce_range(texture->wrap[axis], primitive->texels[axis]);
        known = known && rg_gs_range_contains(gs->readable[axis], texels[axis]);
    }
    if (known)
        return true;
    gs->knows_readable = rg_gs_texture_check(texture, texels, &gs->memory, error);
    gs->readable_texture = *texture;
    memcpy(gs->readable, texels, sizeof texels);
    return gs->knows_readable;
}

static bool draw_queue(rg_gs *gs, rg_error *error)
{
    const rg_gs_mode *mode = &gs->mode;
    rg_gs_primitive primitive;
    if (!update_mode(gs, error) || !rg_gs_primitive_set_up(&primitive, gs->queue, &gs->state, mode, error))
        return false;
    if (!primitive.box.width)
        return true;
    primitive.origin = gs->origin;
    return mark_drawn(gs, &gs->color, primitive.box, error) &&
           (mode->depth_test == RG_COMPARE_OFF || mark_drawn(gs, &gs->depth, primitive.box, error)) &&
           (!mode->rules.textured || check_texels(gs, &primitive, error)) &&
           (rg_gs_batch_accepts(&gs->batch, mode, &primitive) || rg_gs_flush(gs, error)) &&
           rg_gs_batch_add(&gs->batch, mode, &primitive, error);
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
    gs->queue[gs->queued++] = (rg_gs_vertex){xyz, values[RG_GS_RGBAQ], values[RG_GS_ST], values[RG_GS_UV]};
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
    bool changed = false;
    if ((gs->batch.mode.rules.textured && !rg_gs_flush(gs, error)) ||
        !rg_gs_transfer_write(&gs->transfer, &gs->memory, pixels, size, &changed, error))
        return false;
    if (changed) {
        rg_gs_snapshots_forget(&gs->snapshots, gs->transfer.buffer.base);
        gs->knows_readable = false;
        gs->color.drawn = gs->depth.drawn = (rg_rect){0};
    }
    return rg_frame_add_to_counter(gs->frame, "GS bytes uploaded", size, error);
}

/* Both contexts share the one palette. */
static bool load_palette(rg_gs *gs, uint64_t tex0, rg_error *error)
{
    if (!rg_gs_loads_palette(tex0))
        return true;
    rg_gs_palette palette = gs->palette;
    rg_gs_palette_load(&palette, &gs->memory, tex0);
    bool recolors = memcmp(palette.colors, gs->palette.colors, sizeof palette.colors) != 0;
    if (recolors && gs->batch.mode.texture.buffer.format == RG_GS_PSMT8 && !rg_gs_flush(gs, error))
        return false;
    gs->palette = palette;
    return true;
}

/* TEX2 writes TEX0's format and palette fields. */
static uint64_t apply_tex2(uint64_t tex0, uint64_t tex2)
{
    uint64_t mask = rg_gs_put(RG_GS_TEX0_PSM, UINT32_MAX) | UINT64_MAX << rg_gs_fields[RG_GS_TEX0_CBP].first;
    return (tex0 & ~mask) | (tex2 & mask);
}

static bool write_register(rg_gs *gs, uint32_t address, uint64_t value, rg_error *error)
{
    uint64_t *values = gs->state.values;
    if (address == RG_GS_TEX2 || address == RG_GS_TEX2 + 1) {
        address -= RG_GS_TEX2 - RG_GS_TEX0;
        value = apply_tex2(values[address], value);
    }
    values[address] = value;
    gs->state.written[address] = true;
    switch (address) {
    case RG_GS_RGBAQ:
    case RG_GS_ST:
    case RG_GS_UV: return true;
    case RG_GS_XYZ2:
    case RG_GS_XYZ3: return kick(gs, value, address == RG_GS_XYZ2, error);
    case RG_GS_XYZF2:
    case RG_GS_XYZF3:
        return kick(gs, value & ~rg_gs_put(RG_GS_XYZF2_F, UINT32_MAX), address == RG_GS_XYZF2, error);
    case RG_GS_TRXDIR: return rg_gs_transfer_open(&gs->transfer, &gs->state, error);
    case RG_GS_HWREG: return upload(gs, (const uint8_t *)&value, sizeof value, error);
    case RG_GS_PRIM: gs->queued = 0; break;
    default: break;
    }
    gs->knows_mode = false;
    return (address != RG_GS_TEX0 && address != RG_GS_TEX0 + 1) || load_palette(gs, value, error);
}

static bool handle(void *context, const rg_gif_event *event, rg_error *error)
{
    rg_gs *gs = context;
    gs->origin.stream_offset = event->offset + 1;
    switch (event->kind) {
    case RG_GIF_WRITE: return write_register(gs, event->address, event->value, error);
    case RG_GIF_PIXELS: return upload(gs, event->pixels, event->pixel_bytes, error);
    default: return true;
    }
}

bool rg_gs_send(rg_gs *gs, const void *bytes, size_t size, rg_origin origin, rg_error *error)
{
    gs->origin = origin;
    gs->last_size = size;
    return rg_gif_read(bytes, size, handle, gs, error) &&
           rg_frame_add_to_counter(gs->frame, "GIF bytes sent", size, error);
}

bool rg_gs_finish(rg_gs *gs, rg_error *error)
{
    /* A picture that was uploaded and never drawn on must be refused too. */
    bool needs_binding = !gs->color.bound && gs->state.written[RG_GS_FRAME];
    if (!rg_gs_transfer_check_finished(&gs->transfer, error) ||
        (needs_binding && !bind_frame_buffer(gs, error)))
        return rg_fail_in(error, "byte %zu (the end of the last stream)", gs->last_size);
    return rg_gs_flush(gs, error);
}
