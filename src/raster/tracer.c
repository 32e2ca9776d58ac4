#include "raster/tracer.h"

#include "raster/array.h"

enum { MOST_STEPS = 1 << 20 }; /* in a whole trace */

void rg_tracer_begin_event(rg_tracer *tracer, uint32_t command, uint32_t primitive, uint32_t color,
                           uint32_t depth)
{
    memset(&tracer->event, 0, sizeof tracer->event);
    tracer->event.command = command;
    tracer->event.primitive = primitive;
    tracer->event.color_before = color;
    tracer->event.depth_before = depth;
    tracer->event.first_step = tracer->trace->step_count;
    tracer->trimmed = false;
}

void rg_tracer_end_event(rg_tracer *tracer, uint32_t color, uint32_t depth)
{
    rg_trace *trace = tracer->trace;
    if (tracer->trimmed) {
        trace->step_count = tracer->event.first_step;
        return;
    }
    tracer->event.color_after = color;
    tracer->event.depth_after = depth;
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
    tracer->step = (rg_trace_step){
        .op = source->op, .immediate = source->immediate, .line = source->line, .type = source->type};
    memcpy(tracer->step.label, source->label, strlen(source->label));
    for (uint32_t i = 0; i < rg_op_describe(source->op)->operand_count; i++)
        tracer->step.operands[i] = traced_value(tracer, memory, step->operands[i], step->floats >> i & 1);
}

void rg_tracer_end_step(rg_tracer *tracer, const rg_step *step, const uint32_t *memory)
{
    rg_trace *trace = tracer->trace;
    if (step->mask && !(memory[step->mask + tracer->lane] >> 31))
        return;
    tracer->step.result =
        traced_value(tracer, memory, (rg_operand){step->result, 1}, step->floats >> RG_MAX_OPERANDS);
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
    rg_trace_texel texel = {level, inside(x, width, sampler->wrap_u),
                            inside(y, texture->heights[level], sampler->wrap_v), 0};
    texel.color = texture->texels[texture->texel_starts[level] + texel.y * (width + RG_ROW_GAP) + texel.x];
    tracer->step.texels[tracer->step.texel_count++] = texel;
}
