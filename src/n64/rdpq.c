/* The context and its modes. */
#include "n64/state.h"

#include <math.h>
#include <stdlib.h>

rg_rdpq *rg_rdpq_create(rg_frame *frame, rg_error *error)
{
    rg_rdpq *rdpq = calloc(1, sizeof *rdpq);
    if (!rdpq) {
        rg_fail_memory(error);
        return NULL;
    }
    rdpq->queue.frame = frame;
    for (int tile = 0; tile < RG_RDPQ_TILES; tile++)
        rdpq->tiles[tile].axes[RG_N64_S].clamp = rdpq->tiles[tile].axes[RG_N64_T].clamp = true;
    return rdpq;
}

void rg_rdpq_destroy(rg_rdpq *rdpq)
{
    if (rdpq)
        rg_n64_queue_free(&rdpq->queue);
    free(rdpq);
}

bool rg_rdpq_flush(rg_rdpq *rdpq, rg_error *error)
{
    return rg_n64_queue_flush(&rdpq->queue, error);
}

void rg_rdpq_set_origin(rg_rdpq *rdpq, rg_origin origin)
{
    rdpq->origin = origin;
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

void rg_rdpq_set_mode_standard(rg_rdpq *rdpq)
{
    rdpq->mode = (rg_n64_mode){.kind = RG_N64_STANDARD_MODE};
}

void rg_rdpq_set_mode_fill(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->mode = (rg_n64_mode){.kind = RG_N64_FILL_MODE, .fill_color = color};
}

void rg_rdpq_set_mode_copy(rg_rdpq *rdpq, bool transparency)
{
    rdpq->mode = (rg_n64_mode){.kind = RG_N64_COPY_MODE, .alpha_threshold = transparency};
}

void rg_rdpq_mode_tlut(rg_rdpq *rdpq, rg_rdpq_tlut tlut)
{
    rdpq->mode.tlut = tlut;
}

void rg_rdpq_mode_filter(rg_rdpq *rdpq, rg_rdpq_filter filter)
{
    rdpq->mode.filter = filter;
}

void rg_rdpq_mode_combiner(rg_rdpq *rdpq, rg_rdpq_combiner combiner)
{
    rdpq->mode.combiner = combiner;
}

void rg_rdpq_mode_alphacompare(rg_rdpq *rdpq, uint8_t threshold)
{
    rdpq->mode.alpha_threshold = threshold;
}

void rg_rdpq_mode_blender(rg_rdpq *rdpq, rg_rdpq_blender blender)
{
    rdpq->mode.blender = blender;
}

void rg_rdpq_mode_persp(rg_rdpq *rdpq, bool on)
{
    rdpq->mode.persp = on;
}

void rg_rdpq_set_prim_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->prim_color = color;
}

/* The first pixel whose top-left corner is not before the quarter pixel of `edge`. */
static int32_t first_pixel(float edge)
{
    return ((int32_t)(4 * edge) + 3) >> 2;
}

bool rg_rdpq_set_scissor(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error)
{
    if (!rg_n64_check_box(box, NULL, error))
        return false;
    bool reversed = box.x1 < box.x0 || box.y1 < box.y0;
    if (reversed || box.x0 < 0 || box.y0 < 0)
        return rg_fail(error, RG_ERROR_INPUT, "the scissor from (%g, %g) to (%g, %g) %s", box.x0, box.y0,
                       box.x1, box.y1, reversed ? "is reversed" : "starts below 0");
    int32_t x = first_pixel(box.x0), y = first_pixel(box.y0);
    rdpq->scissor = (rg_rect){x, y, first_pixel(box.x1) - x, first_pixel(box.y1) - y};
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

bool rg_n64_begin_primitive(rg_rdpq *rdpq, rg_n64_shape shape, rg_n64_primitive *primitive, rg_error *error)
{
    const rg_n64_mode *mode = &rdpq->mode;
    *primitive = (rg_n64_primitive){
        .settings = {.program.shape = (uint8_t)shape,
                     .target = rdpq->target,
                     .has_scissor = rdpq->has_scissor,
                     .scissor = rdpq->scissor,
                     .alpha_threshold = mode->kind == RG_N64_FILL_MODE ? 0 : mode->alpha_threshold},
        .origin = rdpq->origin,
    };
    rg_n64_program_key *key = &primitive->settings.program;
    if (mode->kind == RG_N64_FILL_MODE) {
        key->combiner = RG_RDPQ_COMBINER_FLAT;
        primitive->state[RG_N64_STATE_COLOR] = mode->fill_color;
    } else if (mode->kind == RG_N64_STANDARD_MODE) {
        key->combiner = (uint8_t)mode->combiner;
        key->blends = mode->blender == RG_RDPQ_BLENDER_MULTIPLY;
        key->filters = mode->filter == RG_RDPQ_FILTER_BILINEAR && rg_n64_reads_texture(key);
        if (mode->combiner == RG_RDPQ_COMBINER_FLAT || mode->combiner == RG_RDPQ_COMBINER_TEX_FLAT)
            primitive->state[RG_N64_STATE_COLOR] = rdpq->prim_color;
    }

    rg_frame *frame = rdpq->queue.frame;
    if (rdpq->target.id >= frame->target_count)
        return rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", rdpq->target.id);
    frame->opaque |= rdpq->target.id == 0;
    return rg_n64_queue_make_room(&rdpq->queue, error);
}
