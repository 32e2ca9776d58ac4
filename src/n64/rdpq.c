/* The context, and how a primitive reaches the RDP. */
#include "console/rects.h"
#include "n64/state.h"

#include <math.h>
#include <stdlib.h>

rg_rdpq *rg_rdpq_create(rg_frame *frame, rg_error *error)
{
    rg_rdpq *rdpq = calloc(1, sizeof *rdpq);
    if (!rdpq)
        rg_fail_memory(error);
    if (!rdpq || !(rdpq->rdp = rg_rdp_create(frame, (rg_target){0}, error))) {
        free(rdpq);
        return NULL;
    }
    rdpq->tmem.bytes = rdpq->rdp->tmem.bytes;
    rdpq->rdp->state.wide = rdpq->rdp->state.has_clip = true;
    for (int tile = 0; tile < RG_RDPQ_TILES; tile++)
        rdpq->rdp->state.tiles[tile] = rg_n64_tile_for(RG_N64_RGBA16);
    rg_rdpq_set_mode_standard(rdpq);
    return rdpq;
}

void rg_rdpq_destroy(rg_rdpq *rdpq)
{
    if (!rdpq)
        return;
    for (size_t i = 0; i < rdpq->surfaces.count; i++)
        rg_n64_sprite_destroy(rdpq->surfaces.items[i]);
    free(rdpq->surfaces.items);
    rg_rdp_destroy(rdpq->rdp);
    free(rdpq);
}

bool rg_rdpq_flush(rg_rdpq *rdpq, rg_error *error)
{
    return rg_console_flush(&rdpq->rdp->console, error);
}

void rg_rdpq_set_origin(rg_rdpq *rdpq, rg_origin origin)
{
    rg_rdp_set_origin(rdpq->rdp, origin);
}

void rg_rdpq_set_target(rg_rdpq *rdpq, rg_target target)
{
    rdpq->target = target;
}

void rg_rdpq_on_warning(rg_rdpq *rdpq, rg_rdpq_warning_handler *handler, void *context)
{
    rdpq->warn = handler;
    rdpq->warn_context = context;
}

void rg_rdpq_allow_stale(rg_rdpq *rdpq, bool on)
{
    rdpq->allows_stale = on;
}

bool rg_rdpq_set_scissor(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error)
{
    if (!rg_n64_check_box(box, NULL, error))
        return false;
    bool reversed = box.x1 < box.x0 || box.y1 < box.y0;
    if (reversed || box.x0 < 0 || box.y0 < 0)
        return rg_fail(error, RG_ERROR_INPUT, "the scissor from (%g, %g) to (%g, %g) %s", box.x0, box.y0,
                       box.x1, box.y1, reversed ? "is reversed" : "starts below 0");
    rdpq->scissor = rg_rect_between((int32_t)(4 * box.x0), (int32_t)(4 * box.y0), (int32_t)(4 * box.x1),
                                    (int32_t)(4 * box.y1));
    rdpq->has_scissor = true;
    return true;
}

bool rg_n64_check_tile(uint32_t tile, rg_error *error)
{
    return tile < RG_RDPQ_TILES || rg_fail(error, RG_ERROR_INPUT, "tile must be from 0 to 7, not %u", tile);
}

bool rg_n64_check_coordinate(float value, const char *name, rg_error *error)
{
    return fabsf(value) <= (float)RG_RDPQ_MAX_COORDINATE ||
           rg_fail(error, RG_ERROR_LIMIT, "%s is %g; the limit is %d either side of 0", name, value,
                   RG_RDPQ_MAX_COORDINATE);
}

bool rg_n64_check_box(rg_rdpq_box box, const char *const *names, rg_error *error)
{
    static const char *const corners[] = {"x0", "y0", "x1", "y1"};
    const float values[] = {box.x0, box.y0, box.x1, box.y1};
    for (int i = 0; i < 4; i++)
        if (!rg_n64_check_coordinate(values[i], (names ? names : corners)[i], error))
            return false;
    return true;
}

rg_size rg_n64_drawing_size(const rg_rdpq *rdpq)
{
    const rg_n64_sprite *surface = rdpq->attached[rdpq->attach_depth].color;
    return surface ? (rg_size){(uint32_t)surface->width, (uint32_t)surface->height}
                   : rg_n64_frame(rdpq)->targets[rdpq->target.id];
}

/* Where the hardware writes whole spans, its own scissor would leave stray pixels, so only the clip is used.
 */
static void set_scissor(const rg_rdpq *rdpq, rg_rdp_state *state)
{
    rg_size size = rg_n64_drawing_size(rdpq);
    rg_rect all = {0, 0, 4 * (int32_t)size.width, 4 * (int32_t)size.height};
    rg_rect kept = rdpq->has_scissor ? rg_rect_within(rdpq->scissor, all) : all;
    int32_t right = kept.x + kept.width, bottom = kept.y + kept.height, rounding = state->modes.aa ? 0 : 3;
    state->clip =
        rg_rect_between((kept.x + rounding) / 4, (kept.y + rounding) / 4, (right + 3) / 4, (bottom + 3) / 4);
    state->scissor =
        rg_rdp_writes_spans(&state->modes)
            ? (rg_rdp_scissor){.x0 = -8 * RG_RDPQ_MAX_VERTEX, .x1 = all.width + 4, .y1 = all.height}
            : (rg_rdp_scissor){.x0 = kept.x, .y0 = kept.y, .x1 = right, .y1 = bottom};
}

bool rg_n64_check_target(rg_rdpq *rdpq, rg_error *error)
{
    rg_frame *frame = rg_n64_frame(rdpq);
    if (rdpq->target.id >= frame->target_count)
        return rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", rdpq->target.id);
    frame->opaque |= rdpq->target.id == 0;
    return true;
}

bool rg_n64_begin_primitive(rg_rdpq *rdpq, rg_error *error)
{
    rg_rdp_state *state = &rdpq->rdp->state;
    if (!rg_n64_check_target(rdpq, error) || !rg_n64_set_images(rdpq, error) ||
        !rg_n64_set_modes(rdpq, error))
        return false;
    set_scissor(rdpq, state);
    return true;
}

static void warn_if_stale(rg_rdpq *rdpq, uint32_t tile)
{
    const rg_rdp *rdp = rdpq->rdp;
    rg_n64_check *last = &rdpq->checks[tile];
    rg_origin origin = rg_n64_origin(rdpq);
    if (last->done && last->loads == rdp->tmem.version && last->tlut == rdpq->mode.tlut &&
        last->blitting == rdpq->blitting && last->origin.file.id == origin.file.id &&
        last->origin.line == origin.line)
        return;
    *last = (rg_n64_check){true, rdpq->blitting, rdp->tmem.version, rdpq->mode.tlut, origin};
    rg_n64_tile_use use = {
        .frame = rg_n64_frame(rdpq),
        .tmem = &rdpq->tmem,
        .reading = rg_rdp_reading_of(&rdp->state.tiles[tile], &rdp->state.modes),
        .history = &rdpq->histories[tile],
        .tile_number = tile,
        .blitting = rdpq->blitting,
    };
    rg_error warning;
    if (!rg_n64_is_fresh(&use, &warning))
        rdpq->warn(rdpq->warn_context, origin, warning.message);
}

bool rg_n64_draw(rg_rdpq *rdpq, const rg_rdp_primitive *primitive, rg_error *error)
{
    uint32_t tiles = rdpq->warn && !rdpq->allows_stale ? rg_rdp_tiles_read(&rdpq->rdp->state, primitive) : 0;
    for (uint32_t tile = 0; tile < RG_RDPQ_TILES; tile++)
        if (tiles >> tile & 1)
            warn_if_stale(rdpq, tile);
    return rg_rdp_draw(rdpq->rdp, primitive, error);
}
