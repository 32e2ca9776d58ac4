#include "raster/tracer.h"

#include "raster/array.h"
#include "raster/specialise.h"
#include "raster/texture_words.h"

enum { MOST_STEPS = 1 << 20 }; /* in a whole trace */

void rg_tracer_begin_event(rg_tracer *tracer, uint32_t command, uint32_t primitive)
{
    memset(&tracer->event, 0, sizeof tracer->event);
    tracer->event.command = command;
    tracer->event.primitive = primitive;
    tracer->event.first_step = tracer->trace->step_count;
    tracer->trimmed = false;
}

void rg_tracer_end_event(rg_tracer *tracer)
{
    rg_trace *trace = tracer->trace;
    if (tracer->trimmed) {
        trace->step_count = tracer->event.first_step;
        return;
    }
    rg_trace_event *event = &tracer->event;
    event->color_before = event->planes_before[RG_PLANE_COLOR];
    event->color_after = event->planes_after[RG_PLANE_COLOR];
    event->depth_before = event->planes_before[RG_PLANE_DEPTH];
    event->depth_after = event->planes_after[RG_PLANE_DEPTH];
    if (event->outcome == RG_OUTCOME_CLEARED) {
        event->color_shaded = event->color_after;
        event->depth_incoming = event->depth_after;
    }
    if (rg_array_reserve(&trace->events, &tracer->event_capacity, trace->event_count + (size_t)1,
                         sizeof *trace->events))
        memcpy(&trace->events[trace->event_count++], &tracer->event, sizeof tracer->event);
    else
        tracer->out_of_memory = true;
}

static uint32_t traced_value(const rg_tracer *tracer, const uint32_t *memory, rg_operand operand,
                             bool is_float)
{
    uint32_t bits = rg_lane_of(memory, operand, tracer->lane);
    return is_float ? rg_canonical(bits) : bits;
}

void rg_tracer_begin_step(rg_tracer *tracer, const rg_step *step, const uint32_t *memory)
{
    const rg_instruction *source = step->source;
    tracer->step = (rg_trace_step){.op = source->op,
                                   .immediate = source->immediate,
                                   .line = source->line == RG_INNER_LINE ? 0 : source->line,
                                   .type = source->type};
    memcpy(tracer->step.label, source->label, strlen(source->label));
    for (uint32_t i = 0; i < rg_op_describe(source->op)->operand_count; i++)
        tracer->step.operands[i] = traced_value(tracer, memory, step->operands[i], step->floats >> i & 1);
}

/* Keeps the tracer's step, if the pixel runs `step`. */
static void keep_step(rg_tracer *tracer, const rg_step *step, const uint32_t *memory)
{
    rg_trace *trace = tracer->trace;
    if (step->mask && !(memory[step->mask + tracer->lane] >> 31))
        return;
    if (tracer->event.step_count == RG_MAX_TRACE_STEPS || trace->step_count == MOST_STEPS) {
        tracer->event.steps_cut = true;
    } else if (rg_array_reserve(&trace->steps, &tracer->step_capacity, trace->step_count + (size_t)1,
                                sizeof *trace->steps)) {
        trace->steps[trace->step_count++] = tracer->step;
        tracer->event.step_count++;
    } else {
        tracer->out_of_memory = true;
    }
}

void rg_tracer_end_step(rg_tracer *tracer, const rg_step *step, uint32_t *memory)
{
    if (tracer->log_length && (!step->mask || memory[step->mask + tracer->lane] >> 31)) {
        memory[step->result + tracer->lane] = *tracer->log;
        tracer->log += tracer->log_stride;
        tracer->log_length--;
    }
    tracer->step.result =
        traced_value(tracer, memory, (rg_operand){step->result, 1}, step->floats >> RG_MAX_OPERANDS);
    if (step->source->line != RG_INNER_LINE || step->source->label[0])
        keep_step(tracer, step, memory);
}

static void note_texel(rg_trace_step *read, const rg_prepared_texture *texture, uint32_t index)
{
    if (read->texel_count == sizeof read->texels / sizeof *read->texels)
        read->texels_left_out++;
    else
        read->texels[read->texel_count++] = rg_texture_words_describe(texture, index);
}

void rg_tracer_note(rg_tracer *tracer, const rg_step *step, const uint32_t *memory, const rg_pass *pass,
                    const rg_draw_desc *draw)
{
    rg_tracer_begin_step(tracer, step, memory);
    const uint32_t *operands = tracer->step.operands;
    rg_trace_step *read = &tracer->noted;
    uint32_t kind = step->immediate % RG_NOTE_KINDS, about = step->immediate / RG_NOTE_KINDS;
    if (kind == RG_NOTE_READ) {
        *read = (rg_trace_step){.op = (rg_op)(about / RG_MAX_BINDINGS),
                                .immediate = about % RG_MAX_BINDINGS,
                                .has_channels = true};
        memcpy(read->operands, operands, sizeof read->operands);
    } else if (kind == RG_NOTE_RESULT) {
        memcpy(read->channels, operands, sizeof read->channels);
        memcpy(read->label, tracer->step.label, sizeof read->label);
        read->result = operands[4];
        read->line = tracer->step.line;
        tracer->step = *read;
        keep_step(tracer, step, memory);
    } else if (operands[1] >> 31) {
        note_texel(read, pass->textures[draw->textures[read->immediate].texture.id - 1], operands[0]);
    }
}

static uint32_t inside(int32_t position, uint32_t size, rg_wrap wrap)
{
    if (wrap == RG_WRAP_REPEAT)
        return ((uint32_t)position + size) % size;
    return rg_umin((uint32_t)rg_max(position, 0), size - 1);
}

void rg_tracer_add_texel(rg_tracer *tracer, const rg_prepared_texture *texture, const rg_sampler *sampler,
                         uint32_t level, int32_t x, int32_t y)
{
    uint32_t width = texture->widths[level];
    rg_trace_texel texel = {.level = level,
                            .x = inside(x, width, sampler->wrap_u),
                            .y = inside(y, texture->heights[level], sampler->wrap_v)};
    texel.color = texture->texels[texture->texel_starts[level] + texel.y * (width + RG_ROW_GAP) + texel.x];
    tracer->step.texels[tracer->step.texel_count++] = texel;
}
