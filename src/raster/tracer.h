/* Collects the history of one pixel while a pipeline redraws it alone. */
#ifndef RG_RASTER_TRACER_H
#define RG_RASTER_TRACER_H

#include "raster/pass.h"

typedef struct rg_tracer {
    rg_target target;
    int32_t x, y;
    rg_trace *trace;
    size_t event_capacity, step_capacity;
    bool out_of_memory;

    rg_trace_event event; /* the one under way */
    rg_trace_step step;
    rg_trace_step noted; /* the rewritten texture read that notes are describing */
    uint32_t lane;       /* the pixel's, in the batch */
    bool trimmed;        /* the pixel turned out to lie outside the primitive */

    /* The results that compiled code got for the pixel, from the next step's on. */
    const uint32_t *log;
    uint32_t log_stride, log_length;
} rg_tracer;

/* Between these two, the pipeline fills in the event's planes and its outcome. */
void rg_tracer_begin_event(rg_tracer *tracer, uint32_t command, uint32_t primitive);
void rg_tracer_end_event(rg_tracer *tracer);

/* Before and after a step that defines a value. */
void rg_tracer_begin_step(rg_tracer *tracer, const rg_step *step, const uint32_t *memory);
void rg_tracer_end_step(rg_tracer *tracer, const rg_step *step, uint32_t *memory);

/* Takes in an RG_OP_TEXTURE_NOTE of `draw`. */
void rg_tracer_note(rg_tracer *tracer, const rg_step *step, const uint32_t *memory, const rg_pass *pass,
                    const rg_draw_desc *draw);

/* Notes a texel of the step under way. A coordinate just outside the level lies in its border. */
void rg_tracer_add_texel(rg_tracer *tracer, const rg_prepared_texture *texture, const rg_sampler *sampler,
                         uint32_t level, int32_t x, int32_t y);

static inline uint32_t rg_lane_of(const uint32_t *memory, rg_operand operand, uint32_t lane)
{
    return memory[operand.offset + (operand.stride ? lane : 0)];
}

#endif
