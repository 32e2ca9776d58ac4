/* The history of one pixel. */
#include "explain/writer.h"
#include "raster/names.h"
#include "raster/planes.h"

#include <string.h>

enum { BRIEF_EVENTS = 4, BRIEF_STEPS = 16, LINE_WIDTH = 96 };

/* Short "name = value" phrases, gathered into lines. */
typedef struct {
    rg_writer *writer;
    rg_phrase line;
} value_list;

static void end_line(value_list *list)
{
    if (list->line.text[0])
        rg_say(list->writer, "%s", list->line.text);
    list->line.text[0] = '\0';
}

static void add_value(value_list *list, rg_phrase value)
{
    if (strlen(list->line.text) + strlen(value.text) > LINE_WIDTH)
        end_line(list);
    list->line = rg_phrase_of("%s%s%s", list->line.text, list->line.text[0] ? ", " : "", value.text);
}

static bool is_varying(rg_op op)
{
    return op == RG_OP_VARYING || op == RG_OP_VARYING_AFFINE || op == RG_OP_VARYING_FLAT;
}

static bool is_notable(const rg_trace_step *step)
{
    return (step->label[0] && !rg_is_source_note(step)) || step->texel_count || is_varying(step->op);
}

/* At a clamped edge, a filter reads the same texel twice. */
static bool repeats_texel(const rg_trace_step *step, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++)
        if (memcmp(&step->texels[i], &step->texels[index], sizeof *step->texels) == 0)
            return true;
    return false;
}

static void say_comparison(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *step)
{
    if (step->op < RG_OP_LOOKUP || step->op > RG_OP_GATHER)
        return;
    const rg_draw_desc *draw = &writer->frame->commands[event->command].draw;
    rg_compare compare = draw->textures[step->immediate % RG_MAX_BINDINGS].sampler.compare;
    if (compare != RG_COMPARE_OFF)
        rg_say(writer, "each counts as 1 where %s against its depth passes \"%s\"",
               rg_float_phrase(step->operands[2]).text, rg_compare_names[compare]);
}

static void say_texels(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *step)
{
    writer->indent++;
    for (uint32_t i = 0; i < step->texel_count; i++) {
        const rg_trace_texel *texel = &step->texels[i];
        if (repeats_texel(step, i))
            continue;
        rg_say(writer, "%s = %s", rg_texel_phrase(writer->frame, event, step, texel).text,
               rg_texel_value_phrase(step, texel).text);
    }
    if (step->texels_left_out)
        rg_say(writer, "and %u more texels", step->texels_left_out);
    say_comparison(writer, event, step);
    const rg_command *snapshot = rg_snapshot_read(writer->frame, event, step);
    if (snapshot)
        rg_say_at(writer, snapshot->origin, "the texture is a snapshot of %s",
                  rg_snapshot_phrase(writer->frame, snapshot).text);
    writer->indent--;
}

static bool is_component(const char *label, const char *first_label, size_t stem, char letter)
{
    return strncmp(label, first_label, stem) == 0 && strcmp(label + stem, (char[]){'.', letter, 0}) == 0;
}

/* Adds the value of steps[0], and returns how many steps that used up: "a.x" is joined by the notable steps
   that follow it, for as long as they are "a.y", "a.z" and "a.w". */
static uint32_t add_vector_or_value(value_list *list, const rg_trace_step *steps, uint32_t count)
{
    rg_phrase first = rg_label_phrase(&steps[0]);
    const char *label = first.text;
    size_t stem = strlen(label) > 2 ? strlen(label) - 2 : 0;
    rg_phrase values = rg_result_phrase(&steps[0]);
    uint32_t used = 1;
    const char *letter = is_component(label, label, stem, 'x') ? "yzw" : "";
    for (uint32_t i = 1; i < count && *letter; i++) {
        if (!is_notable(&steps[i]))
            continue;
        if (!is_component(rg_label_phrase(&steps[i]).text, label, stem, *letter++))
            break;
        values = rg_phrase_of("%s, %s", values.text, rg_result_phrase(&steps[i]).text);
        used = i + 1;
    }
    if (used > 1)
        add_value(list, rg_phrase_of("%.*s = (%s)", (int)stem, label, values.text));
    else if (label[0])
        add_value(list, rg_phrase_of("%s = %s", label, values.text));
    else
        add_value(list, rg_phrase_of("varying %u = %s", steps[0].immediate, values.text));
    return used;
}

static void say_texture_read(value_list *list, const rg_trace_event *event, const rg_trace_step *step)
{
    end_line(list);
    rg_say(list->writer,
           "%s = %s, read from texture %u:", step->label[0] ? rg_label_phrase(step).text : "sample",
           rg_result_phrase(step).text, step->immediate);
    say_texels(list->writer, event, step);
}

static void say_values(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *steps,
                       uint32_t most)
{
    value_list list = {.writer = writer};
    uint32_t count = 0;
    bool hides_textures = rg_reads_console_memory(writer->frame, event, steps);
    for (uint32_t i = 0; i < event->step_count; i++) {
        if (!is_notable(&steps[i]) || (hides_textures && !steps[i].label[0]) || count++ >= most)
            continue;
        if (steps[i].texel_count && !hides_textures)
            say_texture_read(&list, event, &steps[i]);
        else
            i += add_vector_or_value(&list, &steps[i], event->step_count - i) - 1;
    }
    end_line(&list);
    if (count > most)
        rg_say(writer, "and %u more values", count - most);
}

static void say_operations(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *steps)
{
    for (uint32_t i = 0; i < event->step_count; i++) {
        const rg_trace_step *step = &steps[i];
        bool has_result = rg_op_describe(step->op)->kind != RG_OP_EFFECT;
        rg_say(writer, "%s%s%s%s%s%s", step->line ? rg_phrase_of("line %u: ", step->line).text : "",
               rg_label_phrase(step).text, step->label[0] ? " = " : "", rg_operation_phrase(step).text,
               has_result ? " = " : "", has_result ? rg_result_phrase(step).text : "");
        say_texels(writer, event, step);
    }
}

/* The last event before `event` that stored a depth, or NULL. */
static const rg_trace_event *depth_writer(const rg_frame *frame, const rg_trace *trace,
                                          const rg_trace_event *event)
{
    while (event != trace->events) {
        event--;
        const rg_command *command = &frame->commands[event->command];
        bool stores = command->kind == RG_COMMAND_CLEAR
                          ? command->clear.has_depth
                          : command->draw.depth_test != RG_COMPARE_OFF && !command->draw.keep_depth &&
                                event->outcome == RG_OUTCOME_WRITTEN;
        if (stores && event->depth_after == event->depth_incoming)
            return event;
    }
    return NULL;
}

/* As the test reads it, and also as it was written where floats meet integers. */
static rg_phrase stored_depth_phrase(const rg_frame *frame, const rg_trace *trace,
                                     const rg_trace_event *event)
{
    rg_phrase read = rg_depth_phrase(frame, event, event->depth_before);
    rg_phrase written = rg_depth_phrase(frame, depth_writer(frame, trace, event), event->depth_before);
    return strcmp(read.text, written.text) == 0 ? read
                                                : rg_phrase_of("%s (written as %s)", read.text, written.text);
}

static void say_tests(rg_writer *writer, const rg_trace *trace, const rg_trace_event *event,
                      const rg_draw_desc *draw)
{
    if (event->outcome == RG_OUTCOME_SCISSOR)
        rg_say(writer, "scissor: %d x %d pixels from %d,%d", draw->scissor.width, draw->scissor.height,
               draw->scissor.x, draw->scissor.y);
    if (event->outcome == RG_OUTCOME_VIEWPORT)
        rg_say(writer, "viewport: %d x %d pixels from %d,%d", draw->viewport.width, draw->viewport.height,
               draw->viewport.x, draw->viewport.y);
    if (event->outcome == RG_OUTCOME_ALPHA)
        rg_say(writer, "alpha: %u against the reference %u fails \"%s\"", event->color_shaded >> 24,
               draw->alpha_reference, rg_compare_names[draw->alpha_test]);
    rg_say_stencil(writer, event, draw);
    bool passed = event->outcome == RG_OUTCOME_WRITTEN;
    bool tested = draw->depth_test != RG_COMPARE_OFF && (passed || event->outcome == RG_OUTCOME_DEPTH);
    if (tested && (draw->depth_bias.constant != 0 || draw->depth_bias.slope != 0))
        rg_say(writer, "depth bias: constant %.9g and slope %.9g, included below",
               (double)draw->depth_bias.constant, (double)draw->depth_bias.slope);
    if (tested)
        rg_say(writer, "depth: %s against the stored %s %s \"%s\"%s",
               rg_depth_phrase(writer->frame, event, event->depth_incoming).text,
               stored_depth_phrase(writer->frame, trace, event).text, passed ? "passes" : "fails",
               rg_compare_names[draw->depth_test],
               passed && event->depth_after != event->depth_incoming ? ", and is not stored" : "");
}

static void say_clear(rg_writer *writer, const rg_trace_event *event, const rg_command *command)
{
    rg_say_at(writer, command->origin, "clear");
    writer->indent++;
    if (command->clear.has_depth)
        rg_say(writer, "depth: set to %s", rg_depth_phrase(writer->frame, event, event->depth_after).text);
    if (command->clear.has_stencil)
        rg_say(writer, "stencil: set to %u", command->clear.stencil);
    rg_say_colors(writer, event);
    writer->indent--;
}

static void say_draw(rg_writer *writer, const rg_trace *trace, const rg_trace_event *event, rg_detail detail)
{
    const rg_frame *frame = writer->frame;
    const rg_draw_desc *draw = &frame->commands[event->command].draw;
    rg_say_at(writer, rg_frame_origin(frame, event->command, event->primitive), "%s, %s",
              rg_primitive_phrase(frame, event).text, rg_outcome_phrase(event->outcome));
    writer->indent++;
    if (frame->meshes[draw->mesh.id - 1].name)
        rg_say(writer, "of %s", frame->meshes[draw->mesh.id - 1].name);
    if (event->step_count) {
        const char *program = rg_program_of(frame, event)->name;
        if (program[0] && !rg_rdp_primitive_name(frame, event))
            rg_say(writer, "shaded by %s", program);
        const rg_trace_step *steps = &trace->steps[event->first_step];
        if (detail == RG_DETAIL_OPERATIONS)
            say_operations(writer, event, steps);
        else
            say_values(writer, event, steps, detail == RG_DETAIL_BRIEF ? BRIEF_STEPS : UINT32_MAX);
        rg_say_sources(writer, event, steps);
    }
    if (event->steps_cut)
        rg_say(writer, "the program ran on past the %d operations that a trace keeps", RG_MAX_TRACE_STEPS);
    say_tests(writer, trace, event, draw);
    rg_say_colors(writer, event);
    writer->indent--;
}

/* Where a brief history starts: it always shows the last write, however much was rejected later. */
static uint32_t first_brief_event(const rg_trace *trace)
{
    uint32_t end = trace->event_count;
    while (end > 0 && trace->events[end - 1].outcome > RG_OUTCOME_CLEARED)
        end--;
    uint32_t first = trace->event_count > BRIEF_EVENTS ? trace->event_count - BRIEF_EVENTS : 0;
    return end > 0 && end - 1 < first ? end - 1 : first;
}

static void say_heading(rg_writer *writer, rg_pixel pixel, const rg_trace *trace)
{
    const rg_target_desc *target = &writer->frame->target_descs[pixel.target.id];
    uint32_t words[4];
    for (uint32_t i = 0; i < 4; i++)
        words[i] = trace->event_count ? trace->events[trace->event_count - 1].planes_after[i]
                                      : rg_initial_word(target->format, i);
    bool made_opaque = writer->frame->opaque && !pixel.target.id && words[0] >> 24 != 255;
    words[0] |= made_opaque ? RG_OPAQUE_BLACK : 0;
    rg_say(writer, "%s is %s%s%s:%s", rg_pixel_phrase(pixel).text,
           rg_stored_color_phrase(target->format, words).text,
           rg_target_colors(target) > 1 ? " in color 0" : "", made_opaque ? ", saved opaque" : "",
           trace->event_count ? "" : " nothing touched it");
}

static void say_events(rg_writer *writer, const rg_trace *trace, rg_detail detail)
{
    writer->indent++;
    uint32_t first = detail == RG_DETAIL_BRIEF ? first_brief_event(trace) : 0;
    uint32_t end = trace->event_count;
    if (detail == RG_DETAIL_BRIEF && end > first + BRIEF_EVENTS)
        end = first + BRIEF_EVENTS;
    if (first)
        rg_say(writer, "(%u earlier left out)", first);
    for (uint32_t i = first; i < end; i++) {
        const rg_trace_event *event = &trace->events[i];
        const rg_command *command = &writer->frame->commands[event->command];
        if (command->kind == RG_COMMAND_CLEAR)
            say_clear(writer, event, command);
        else
            say_draw(writer, trace, event, detail);
    }
    if (end < trace->event_count)
        rg_say(writer, "(%u more rejected)", trace->event_count - end);
    writer->indent--;
}

void rg_say_history(rg_writer *writer, rg_pixel pixel, const rg_trace *trace, rg_detail detail)
{
    say_heading(writer, pixel, trace);
    say_events(writer, trace, detail);
}

/* If the last write did nothing but show a word of an extra plane: the snapshot, and the pixel in its target.
 */
static const rg_command *plane_shown(const rg_frame *frame, const rg_trace *trace, rg_pixel *pixel)
{
    const rg_trace_event *last = trace->event_count ? &trace->events[trace->event_count - 1] : NULL;
    const rg_trace_step *read = NULL;
    for (uint32_t i = 0; last && last->outcome == RG_OUTCOME_WRITTEN && i < last->step_count; i++) {
        const rg_trace_step *step = &trace->steps[last->first_step + i];
        if (is_notable(step) && (read || step->texel_count != 1))
            return NULL;
        read = is_notable(step) ? step : read;
    }
    const rg_command *snapshot = read ? rg_snapshot_read(frame, last, read) : NULL;
    if (!snapshot || rg_only_moves(frame, last) || snapshot->snapshot_of.source != RG_SNAPSHOT_PLANE ||
        snapshot->snapshot_of.number < RG_PLANE_EXTRA)
        return NULL;
    rg_rect rect = rg_snapshot_rect(&frame->target_descs[snapshot->target.id], &snapshot->snapshot_of);
    *pixel =
        (rg_pixel){snapshot->target, (uint32_t)rect.x + read->texels->x, (uint32_t)rect.y + read->texels->y};
    return snapshot;
}

/* A console may draw its picture elsewhere, and only show it here. */
static bool say_what_is_shown(rg_writer *writer, const rg_runner *runner, const rg_trace *shown,
                              rg_detail detail, rg_error *error)
{
    rg_pixel pixel;
    rg_trace trace = {0};
    const rg_command *snapshot = plane_shown(writer->frame, shown, &pixel);
    if (!snapshot)
        return true;
    if (!rg_runner_trace(runner, writer->frame, pixel.target, pixel.x, pixel.y, &trace, error))
        return false;
    while (trace.event_count &&
           &writer->frame->commands[trace.events[trace.event_count - 1].command] > snapshot)
        trace.event_count--;
    rg_say(writer, "that shows %s of %s:",
           rg_plane_phrase(&writer->frame->target_descs[pixel.target.id], snapshot->snapshot_of.number).text,
           rg_pixel_phrase(pixel).text);
    say_events(writer, &trace, detail);
    rg_trace_free(&trace);
    return true;
}

static bool check_pixel(const rg_frame *frame, rg_pixel pixel, rg_error *error)
{
    if (pixel.target.id >= frame->target_count)
        return rg_fail(error, RG_ERROR_INPUT, "there is no target %u: the frame has %u off-screen targets",
                       pixel.target.id, frame->target_count - 1);
    rg_size size = frame->targets[pixel.target.id];
    if (pixel.x >= size.width || pixel.y >= size.height)
        return rg_fail(error, RG_ERROR_INPUT, "%s is outside the %ux%u picture", rg_pixel_phrase(pixel).text,
                       size.width, size.height);
    return true;
}

bool rg_explain_pixel(const rg_frame *frame, const rg_runner *runner, rg_pixel pixel, rg_detail detail,
                      rg_explanation *explanation, rg_error *error)
{
    rg_trace trace = {0};
    if (!check_pixel(frame, pixel, error) ||
        !rg_runner_trace(runner, frame, pixel.target, pixel.x, pixel.y, &trace, error))
        return false;
    rg_writer writer = {.frame = frame, .explanation = explanation};
    rg_say_history(&writer, pixel, &trace, detail);
    bool ok = say_what_is_shown(&writer, runner, &trace, detail, error);
    rg_trace_free(&trace);
    return ok && rg_writer_finish(&writer, error);
}
