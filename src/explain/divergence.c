/* Where two pipelines first compute something different. */
#include "explain/divergence.h"

#include "explain/writer.h"
#include "raster/planes.h"

#include <string.h>

/* Each pixel traced costs two replays, so the search back through snapshots is bounded. */
enum { MOST_PIXELS_TRACED = 64 };

typedef struct {
    rg_writer writer;
    const rg_trace_source *sources;
    uint32_t pixels_left;
    rg_error *error;
} search;

/* The same place in both histories of a pixel. An event is NULL where its history has ended. */
typedef struct {
    rg_pixel pixel;
    const rg_trace_event *events[2];
    const rg_trace *traces;
} event_pair;

typedef enum { AGREE, DIVERGED, FAILED } finding;

static finding compare_pixel(search *s, rg_pixel pixel, uint32_t command_end);

static void say_divergence(search *s, const event_pair *pair, const rg_trace_event *event, const char *where)
{
    const rg_frame *frame = s->writer.frame;
    rg_origin origin = rg_frame_origin(frame, event->command, event->primitive);
    rg_say_at(&s->writer, origin, "%s and %s part at %s, in %s: %s", s->sources[0].name, s->sources[1].name,
              rg_pixel_phrase(pair->pixel).text, rg_primitive_phrase(frame, event).text, where);
    rg_blame(&s->writer, origin);
}

static finding say_both(search *s, rg_phrase first, rg_phrase second)
{
    rg_say(&s->writer, "  %s: %s", s->sources[0].name, first.text);
    rg_say(&s->writer, "  %s: %s", s->sources[1].name, second.text);
    return DIVERGED;
}

static finding diverge(search *s, const event_pair *pair, const char *where, rg_phrase first,
                       rg_phrase second)
{
    say_divergence(s, pair, pair->events[0], where);
    return say_both(s, first, second);
}

static finding compare_coverage(search *s, const event_pair *pair)
{
    const rg_trace_event *a = pair->events[0];
    const rg_trace_event *b = pair->events[1];
    if (a && b && a->command == b->command && a->primitive == b->primitive)
        return AGREE;
    bool first_covers =
        !b || (a && (a->command != b->command ? a->command < b->command : a->primitive < b->primitive));
    rg_phrase answers[] = {{"does not cover the pixel"}, {"covers the pixel"}};
    say_divergence(s, pair, first_covers ? a : b, "coverage");
    return say_both(s, answers[first_covers], answers[!first_covers]);
}

/* A texel of a smaller level is made from a square of the snapshot's pixels. */
static finding follow_texel(search *s, const rg_command *snapshot, const rg_trace_texel *texel)
{
    const rg_frame *frame = s->writer.frame;
    rg_rect rect = rg_snapshot_rect(&frame->target_descs[snapshot->target.id], &snapshot->snapshot_of);
    uint32_t side = 1U << texel->level;
    for (uint32_t y = texel->y * side; y < (texel->y + 1) * side && y < (uint32_t)rect.height; y++) {
        for (uint32_t x = texel->x * side; x < (texel->x + 1) * side && x < (uint32_t)rect.width; x++) {
            if (!s->pixels_left)
                return AGREE;
            finding found =
                compare_pixel(s, (rg_pixel){snapshot->target, (uint32_t)rect.x + x, (uint32_t)rect.y + y},
                              (uint32_t)(snapshot - frame->commands));
            if (found != AGREE)
                return found;
        }
    }
    return AGREE;
}

static finding compare_texels(search *s, const event_pair *pair, const rg_trace_step *a,
                              const rg_trace_step *b)
{
    for (uint32_t i = 0; i < a->texel_count && i < b->texel_count; i++) {
        const rg_trace_texel *first = &a->texels[i];
        const rg_trace_texel *second = &b->texels[i];
        if (first->level != second->level || first->x != second->x || first->y != second->y ||
            first->layer != second->layer)
            return diverge(s, pair, rg_phrase_of("the texels chosen by %s", rg_operation_phrase(a).text).text,
                           rg_texel_phrase(s->writer.frame, pair->events[0], a, first),
                           rg_texel_phrase(s->writer.frame, pair->events[1], b, second));
        if (first->color == second->color &&
            memcmp(first->channels, second->channels, sizeof first->channels) == 0)
            continue;
        const rg_command *snapshot = rg_snapshot_read(s->writer.frame, pair->events[0], a);
        finding found = snapshot ? follow_texel(s, snapshot, first) : AGREE;
        rg_phrase texel = rg_phrase_of("texel %u,%u of level %u of %s", first->x, first->y, first->level,
                                       snapshot ? "a snapshot" : "a texture");
        if (found == AGREE)
            return diverge(s, pair, texel.text, rg_texel_value_phrase(a, first),
                           rg_texel_value_phrase(b, second));
        const rg_trace_event *event = pair->events[0];
        rg_say_at(&s->writer, rg_frame_origin(s->writer.frame, event->command, event->primitive),
                  "%s reads that as %s", rg_pixel_phrase(pair->pixel).text, texel.text);
        return found;
    }
    return AGREE;
}

static rg_phrase step_phrase(const rg_trace_step *step)
{
    return rg_phrase_of("%s = %s, bits 0x%08x", rg_operation_phrase(step).text, rg_result_phrase(step).text,
                        step->result);
}

static finding compare_step(search *s, const event_pair *pair, uint32_t index)
{
    const rg_trace_step *a = &pair->traces[0].steps[pair->events[0]->first_step + index];
    const rg_trace_step *b = &pair->traces[1].steps[pair->events[1]->first_step + index];
    if (a->op == b->op && a->result == b->result && memcmp(a->channels, b->channels, sizeof a->channels) == 0)
        return AGREE;
    finding found = a->op == b->op ? compare_texels(s, pair, a, b) : AGREE;
    if (found != AGREE)
        return found;
    rg_phrase where = rg_phrase_of("operation %u, %s%s", index, rg_op_describe(a->op)->name,
                                   a->label[0] ? rg_phrase_of(" (%s)", rg_label_phrase(a).text).text : "");
    const rg_program_desc *program = rg_program_of(s->writer.frame, pair->events[0]);
    diverge(s, pair, where.text, step_phrase(a), step_phrase(b));
    if (a->line)
        rg_say(&s->writer, "  it comes from %s:%u", program->name, a->line);
    if (a->op == RG_OP_DDX || a->op == RG_OP_DDY)
        rg_say(&s->writer, "  a derivative also depends on the other pixels of its 2x2 quad");
    return DIVERGED;
}

static finding compare_planes(search *s, const event_pair *pair)
{
    const rg_frame *frame = s->writer.frame;
    const rg_target_desc *target = &frame->target_descs[pair->pixel.target.id];
    const uint32_t *a = pair->events[0]->planes_after, *b = pair->events[1]->planes_after;
    for (uint32_t plane = 0; plane < RG_PLANE_COUNT; plane++) {
        if (a[plane] == b[plane])
            continue;
        rg_phrase where = rg_phrase_of("the %s stored", rg_plane_phrase(target, plane).text);
        uint32_t first = rg_color_plane(plane / 4);
        if (plane < RG_PLANE_DEPTH)
            return diverge(s, pair, where.text, rg_stored_color_phrase(target->format, a + first),
                           rg_stored_color_phrase(target->format, b + first));
        return diverge(s, pair, where.text, rg_phrase_of("%u", a[plane]), rg_phrase_of("%u", b[plane]));
    }
    return AGREE;
}

/* In the order in which a fragment meets them, so that a cause comes before its effects. */
static finding compare_results(search *s, const event_pair *pair)
{
    const rg_frame *frame = s->writer.frame;
    const rg_trace_event *a = pair->events[0];
    const rg_trace_event *b = pair->events[1];
    if (a->depth_incoming != b->depth_incoming)
        return diverge(s, pair, "the fragment's depth", rg_depth_phrase(frame, a, a->depth_incoming),
                       rg_depth_phrase(frame, b, b->depth_incoming));
    if (a->outcome != b->outcome)
        return diverge(s, pair, "the tests", rg_phrase_of("%s", rg_outcome_phrase(a->outcome)),
                       rg_phrase_of("%s", rg_outcome_phrase(b->outcome)));
    if (a->step_count != b->step_count)
        return diverge(s, pair, "the path through the program", rg_phrase_of("%u operations", a->step_count),
                       rg_phrase_of("%u operations", b->step_count));
    if (a->color_shaded != b->color_shaded)
        return diverge(s, pair,
                       a->steps_cut ? "the shaded color, after the operations that a trace keeps"
                                    : "the shaded color",
                       rg_color_phrase(a->color_shaded), rg_color_phrase(b->color_shaded));
    if (a->color_after != b->color_after &&
        frame->target_descs[pair->pixel.target.id].format == RG_FORMAT_RGBA8)
        return diverge(s, pair,
                       a->outcome == RG_OUTCOME_CLEARED
                           ? "the color written"
                           : rg_phrase_of("blending %s over %s", rg_color_phrase(a->color_shaded).text,
                                          rg_color_phrase(a->color_before).text)
                                 .text,
                       rg_color_phrase(a->color_after), rg_color_phrase(b->color_after));
    if (a->depth_after != b->depth_after)
        return diverge(s, pair, "the depth stored", rg_depth_phrase(frame, a, a->depth_after),
                       rg_depth_phrase(frame, b, b->depth_after));
    return compare_planes(s, pair);
}

static finding compare_event(search *s, const event_pair *pair)
{
    finding found = compare_coverage(s, pair);
    const rg_trace_event *a = pair->events[0];
    const rg_trace_event *b = pair->events[1];
    if (found != AGREE || !a || !b)
        return found;
    for (uint32_t i = 0; found == AGREE && i < a->step_count && i < b->step_count; i++)
        found = compare_step(s, pair, i);
    return found == AGREE ? compare_results(s, pair) : found;
}

static finding compare_traces(search *s, rg_pixel pixel, const rg_trace traces[2], uint32_t command_end)
{
    for (uint32_t i = 0;; i++) {
        event_pair pair = {.pixel = pixel, .traces = traces};
        for (int side = 0; side < 2; side++) {
            const rg_trace *trace = &traces[side];
            if (i < trace->event_count && trace->events[i].command < command_end)
                pair.events[side] = &trace->events[i];
        }
        if (!pair.events[0] && !pair.events[1])
            return AGREE;
        finding found = compare_event(s, &pair);
        if (found != AGREE)
            return found;
    }
}

/* Tracing runs the general path, so a fault in a shortcut leaves equal traces. */
static void say_traces_agree(search *s, rg_pixel pixel, const rg_trace *trace)
{
    rg_say(&s->writer,
           "%s and %s trace %s alike, so they part in something that tracing goes round: a fused path, "
           "compiled code that keeps no log of its values, the sharing of tiles among threads, or the "
           "storing of the picture",
           s->sources[0].name, s->sources[1].name, rg_pixel_phrase(pixel).text);
    rg_say_history(&s->writer, pixel, trace, RG_DETAIL_BRIEF);
}

/* Looks only at the commands before `command_end`. */
static finding compare_pixel(search *s, rg_pixel pixel, uint32_t command_end)
{
    s->pixels_left--;
    rg_trace traces[2] = {0};
    bool traced = true;
    for (int side = 0; traced && side < 2; side++)
        traced =
            s->sources[side].trace(s->sources[side].context, s->writer.frame, pixel, &traces[side], s->error);
    finding found = traced ? compare_traces(s, pixel, traces, command_end) : FAILED;
    if (found == AGREE && command_end == s->writer.frame->command_count)
        say_traces_agree(s, pixel, &traces[0]);
    rg_trace_free(&traces[0]);
    rg_trace_free(&traces[1]);
    return found;
}

bool rg_explain_divergence_of(const rg_frame *frame, const rg_trace_source sources[2], rg_pixel pixel,
                              rg_explanation *explanation, rg_error *error)
{
    search s = {
        .writer = {.frame = frame, .explanation = explanation},
        .sources = sources,
        .pixels_left = MOST_PIXELS_TRACED,
        .error = error,
    };
    return compare_pixel(&s, pixel, frame->command_count) != FAILED && rg_writer_finish(&s.writer, error);
}

static bool trace_on_runner(const void *runner, const rg_frame *frame, rg_pixel pixel, rg_trace *trace,
                            rg_error *error)
{
    return rg_runner_trace(runner, frame, pixel.target, pixel.x, pixel.y, trace, error);
}

bool rg_explain_divergence(const rg_frame *frame, const rg_runner *first, const rg_runner *second, uint32_t x,
                           uint32_t y, rg_explanation *explanation, rg_error *error)
{
    const rg_runner_name names[] = {rg_name_runner(first), rg_name_runner(second)};
    rg_trace_source sources[] = {
        {names[0].text, trace_on_runner, first},
        {names[1].text, trace_on_runner, second},
    };
    return rg_explain_divergence_of(frame, sources, (rg_pixel){.x = x, .y = y}, explanation, error);
}
