/* What a clear or a fragment did to the colours, the stencil and the other planes of its pixel. */
#include "raster/planes.h"
#include "explain/writer.h"
#include "raster/names.h"
#include "raster/texel_values.h"

static const rg_target_desc *target_of(const rg_frame *frame, const rg_trace_event *event)
{
    return &frame->target_descs[frame->commands[event->command].target.id];
}

rg_phrase rg_stored_color_phrase(rg_pixel_format format, const uint32_t *words)
{
    if (format == RG_FORMAT_RGBA8)
        return rg_color_phrase(words[0]);
    if (format == RG_FORMAT_SRGB8)
        return rg_phrase_of("sRGB %s", rg_color_phrase(words[0]).text);
    uint32_t floats[4];
    for (uint32_t i = 0; i < 4; i++)
        floats[i] = format == RG_FORMAT_RGBA32F
                        ? words[i]
                        : rg_bits_of(rg_float_of_half(words[i / 2] >> 16 * (i % 2) & 0xffff));
    return rg_floats_phrase(floats);
}

rg_phrase rg_plane_phrase(const rg_target_desc *target, uint32_t plane)
{
    if (plane >= RG_PLANE_EXTRA)
        return rg_phrase_of("extra plane %u", plane - RG_PLANE_EXTRA);
    if (plane >= RG_PLANE_DEPTH)
        return rg_phrase_of("%s", plane == RG_PLANE_DEPTH ? "depth" : "stencil");
    return rg_target_colors(target) > 1 ? rg_phrase_of("color %u", plane / 4) : (rg_phrase){"color"};
}

static bool outputs_plane(const rg_program_desc *program, uint32_t plane)
{
    for (uint32_t i = 0; i < program->instruction_count; i++)
        if (program->instructions[i].op == RG_OP_OUTPUT &&
            program->instructions[i].immediate == RG_OUTPUT_PLANE + plane)
            return true;
    return false;
}

/* Empty if the fragment was stored as it was shaded. */
static rg_phrase shaded_phrase(const rg_frame *frame, const rg_trace_event *event, uint32_t color)
{
    if (event->outcome != RG_OUTCOME_WRITTEN ||
        outputs_plane(rg_program_of(frame, event), rg_color_plane(color)))
        return (rg_phrase){""};
    rg_pixel_format format = target_of(frame, event)->format;
    const uint32_t *after = event->planes_after + rg_color_plane(color),
                   *floats = event->floats_shaded[color];
    if (format != RG_FORMAT_RGBA8) {
        rg_phrase shaded = rg_floats_phrase(floats);
        bool same = strcmp(shaded.text, rg_stored_color_phrase(format, after).text) == 0;
        return same || !event->colors_shaded ? (rg_phrase){""} : shaded;
    }
    uint32_t operands[RG_MAX_OPERANDS] = {floats[0], floats[1], floats[2], floats[3]};
    uint32_t packed = color ? rg_op_evaluate(RG_OP_PACK, operands, 0) : event->color_shaded;
    return (packed ^ *after) & ~frame->commands[event->command].draw.keep_color ? rg_color_phrase(packed)
                                                                                : (rg_phrase){""};
}

static bool is_written(const rg_frame *frame, const rg_trace_event *event, uint32_t color)
{
    uint32_t first = rg_color_plane(color);
    if (event->outcome == RG_OUTCOME_CLEARED)
        return frame->commands[event->command].clear.has_color;
    if (memcmp(event->planes_before + first, event->planes_after + first, 4 * sizeof(uint32_t)) != 0)
        return true;
    return event->outcome == RG_OUTCOME_WRITTEN &&
           (event->colors_shaded ? event->colors_shaded : 1) >> color & 1;
}

static bool writes_only_extra_planes(const rg_frame *frame, const rg_trace_event *event)
{
    if (event->outcome == RG_OUTCOME_CLEARED)
        return false;
    const rg_program_desc *program = rg_program_of(frame, event);
    bool writes_any = false;
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        const rg_instruction *each = &program->instructions[i];
        if (each->op == RG_OP_OUTPUT && each->immediate < RG_OUTPUT_PLANE + RG_PLANE_EXTRA)
            return false;
        writes_any |= each->op == RG_OP_OUTPUT;
    }
    return writes_any;
}

static rg_phrase extra_plane_phrase(const rg_frame *frame, const rg_trace_event *event, uint32_t plane)
{
    if (!rg_rdp_primitive_name(frame, event))
        return rg_plane_phrase(target_of(frame, event), plane);
    const rg_instruction *first = rg_program_of(frame, event)->instructions;
    const rg_instruction *last = first + rg_program_of(frame, event)->instruction_count - 1;
    while (first < last && first->op != RG_OP_OUTPUT)
        first++;
    return rg_phrase_of("%s image", first->immediate == RG_OUTPUT_PLANE + plane ? "color" : "depth");
}

void rg_say_colors(rg_writer *writer, const rg_trace_event *event)
{
    const rg_target_desc *target = target_of(writer->frame, event);
    uint32_t colors = writes_only_extra_planes(writer->frame, event) ? 0 : rg_target_colors(target);
    for (uint32_t color = 0; color < colors; color++) {
        uint32_t plane = rg_color_plane(color);
        rg_phrase name = rg_plane_phrase(target, plane), shaded = shaded_phrase(writer->frame, event, color);
        rg_phrase before = rg_stored_color_phrase(target->format, event->planes_before + plane);
        if (is_written(writer->frame, event, color))
            rg_say(writer, "%s: %s before, %s%s%s after", name.text, before.text, shaded.text,
                   shaded.text[0] ? " shaded, " : "",
                   rg_stored_color_phrase(target->format, event->planes_after + plane).text);
        else
            rg_say(writer, "%s: stays %s", name.text, before.text);
    }
    for (uint32_t plane = RG_PLANE_EXTRA; plane < RG_PLANE_COUNT; plane++)
        if (event->planes_before[plane] != event->planes_after[plane])
            rg_say(writer, "%s: 0x%08x before, 0x%08x after",
                   extra_plane_phrase(writer->frame, event, plane).text, event->planes_before[plane],
                   event->planes_after[plane]);
}

void rg_say_stencil(rg_writer *writer, const rg_trace_event *event, const rg_draw_desc *draw)
{
    rg_outcome outcome = event->outcome;
    if (!rg_uses_stencil(draw) ||
        (outcome != RG_OUTCOME_WRITTEN && outcome != RG_OUTCOME_DEPTH && outcome != RG_OUTCOME_STENCIL))
        return;
    const rg_stencil *face = event->faces_back ? &draw->back_stencil : &draw->stencil;
    rg_stencil_action action = outcome == RG_OUTCOME_STENCIL ? face->fail
                               : outcome == RG_OUTCOME_DEPTH ? face->depth_fail
                                                             : face->pass;
    rg_say(writer, "stencil%s: the reference %u against the stored %u%s %s \"%s\"; \"%s\"%s leaves %u",
           !draw->has_back_stencil ? ""
           : event->faces_back     ? " of a back face"
                                   : " of a front face",
           face->reference, event->planes_before[RG_PLANE_STENCIL] & 255,
           face->ignore_bits ? rg_phrase_of(", in the bits 0x%02x,", face->ignore_bits ^ 255U).text : "",
           outcome == RG_OUTCOME_STENCIL ? "fails" : "passes", rg_compare_names[face->compare],
           rg_stencil_action_names[action],
           face->keep_bits ? rg_phrase_of(" on the bits 0x%02x", face->keep_bits ^ 255U).text : "",
           event->planes_after[RG_PLANE_STENCIL] & 255);
}

rg_phrase rg_snapshot_phrase(const rg_frame *frame, const rg_command *command)
{
    const rg_snapshot_desc *snapshot = &command->snapshot_of;
    const rg_target_desc *target = &frame->target_descs[command->target.id];
    rg_phrase whole =
        command->target.id ? rg_phrase_of("target %u", command->target.id) : (rg_phrase){"the picture"};
    if (snapshot->has_rect)
        whole = rg_phrase_of("%s, from %d,%d", whole.text, snapshot->rect.x, snapshot->rect.y);
    if (snapshot->source == RG_SNAPSHOT_DEPTH)
        return rg_phrase_of("the depth of %s", whole.text);
    if (snapshot->source == RG_SNAPSHOT_PLANE)
        return rg_phrase_of("plane %u of %s", snapshot->number, whole.text);
    return rg_target_colors(target) > 1 ? rg_phrase_of("color %u of %s", snapshot->number, whole.text)
                                        : whole;
}
