/* Following a console's texel, or a pixel that it loaded, back to the upload, copy or draw that wrote it. */
#include "console/sources.h"
#include "explain/writer.h"
#include "raster/planes.h"

#include <string.h>

enum { MOST_HOPS = 4, MOST_TEXELS = 8, MOST_REPLAYS = 128 };

typedef struct {
    rg_origin origin;
    rg_phrase text;
} hop;

/* Latest first. It starts zeroed, and is compared as bytes. */
typedef struct {
    hop hops[MOST_HOPS];
    uint32_t count;
} trail;

/* Some bits of a pixel, as they were before a command. */
typedef struct {
    rg_pixel pixel;
    uint32_t plane, bits, command;
} place;

static void add_hop(trail *found, rg_origin origin, const char *text)
{
    if (found->count == MOST_HOPS)
        return;
    found->hops[found->count].origin = origin;
    memcpy(found->hops[found->count++].text.text, text, strnlen(text, sizeof(rg_phrase) - 1));
}

static bool has_label(const rg_trace_step *step, const char *label)
{
    return strcmp(step->label, label) == 0;
}

bool rg_is_source_note(const rg_trace_step *step)
{
    return has_label(step, RG_CONSOLE_SOURCE) || has_label(step, RG_CONSOLE_BITS_READ) ||
           has_label(step, RG_CONSOLE_BITS_KEPT) || has_label(step, RG_CONSOLE_BITS_WRITTEN);
}

static bool is_named(const rg_frame *frame, const rg_trace_event *event, const char *name)
{
    return strcmp(rg_program_of(frame, event)->name, name) == 0;
}

bool rg_only_moves(const rg_frame *frame, const rg_trace_event *event)
{
    static const char *const names[] = {RG_CONSOLE_GATHERING, RG_CONSOLE_LOADING, RG_CONSOLE_STORING,
                                        RG_CONSOLE_DECODING,  RG_CONSOLE_COPYING, RG_CONSOLE_UPLOADING};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (is_named(frame, event, names[i]))
            return true;
    return false;
}

bool rg_reads_console_memory(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *steps)
{
    for (uint32_t i = 0; i < event->step_count; i++)
        if (has_label(&steps[i], RG_CONSOLE_SOURCE) && steps[i].op == RG_OP_READ)
            return true;
    return rg_only_moves(frame, event);
}

/* False if the texture is no snapshot. */
static bool go_to_snapshot(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *fetch,
                           place *at)
{
    const rg_command *snapshot = fetch && fetch->texel_count ? rg_snapshot_read(frame, event, fetch) : NULL;
    if (!snapshot || snapshot->snapshot_of.source != RG_SNAPSHOT_PLANE)
        return false;
    rg_rect box = snapshot->snapshot_of.has_rect ? snapshot->snapshot_of.rect : (rg_rect){0};
    at->pixel = (rg_pixel){snapshot->target, fetch->texels[0].x + (uint32_t)box.x,
                           fetch->texels[0].y + (uint32_t)box.y};
    at->plane = snapshot->snapshot_of.number;
    at->command = (uint32_t)(snapshot - frame->commands);
    return true;
}

/* The fetch that gave a move these bits, which become bits of what it fetched. */
static const rg_trace_step *fetch_behind(const rg_trace_event *event, const rg_trace_step *steps,
                                         uint32_t *bits)
{
    const rg_trace_step *fetch = NULL;
    bool stores = false;
    for (const rg_trace_step *step = steps; step < steps + event->step_count; step++) {
        uint32_t mask = step->operands[1];
        if (step->op == RG_OP_FETCH && !step->immediate)
            fetch = step;
        if (has_label(step, RG_CONSOLE_BITS_READ) && mask != UINT32_MAX)
            *bits = mask;
        if (has_label(step, RG_CONSOLE_BITS_KEPT))
            *bits &= mask;
        if (!has_label(step, RG_CONSOLE_BITS_WRITTEN))
            continue;
        stores = true;
        if (mask & *bits) {
            *bits = mask == UINT32_MAX ? *bits : UINT32_MAX;
            return fetch;
        }
    }
    return stores ? NULL : fetch;
}

static bool wrote(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *steps, place at)
{
    const rg_command *command = &frame->commands[event->command];
    if (event->command >= at.command || event->outcome > RG_OUTCOME_CLEARED)
        return false;
    if (command->kind == RG_COMMAND_CLEAR)
        return at.plane == RG_PLANE_DEPTH ? command->clear.has_depth
                                          : at.plane == RG_PLANE_COLOR && command->clear.has_color;
    if (is_named(frame, event, RG_CONSOLE_STORING))
        return fetch_behind(event, steps, &at.bits);
    uint32_t color_mask = 0;
    for (const rg_trace_step *step = steps; step < steps + event->step_count; step++) {
        if (step->op == RG_OP_OUTPUT && step->immediate == RG_OUTPUT_PLANE + at.plane)
            return true;
        if (step->op == RG_OP_OUTPUT && step->immediate == RG_OUTPUT_COLOR)
            color_mask = ~command->draw.keep_color;
    }
    for (const rg_trace_step *step = steps; step < steps + event->step_count; step++)
        if (step->op == RG_OP_OUTPUT && step->immediate == RG_OUTPUT_COLOR_MASK)
            color_mask &= step->operands[0];
    if (at.plane == RG_PLANE_DEPTH && command->draw.depth_test != RG_COMPARE_OFF && !command->draw.keep_depth)
        return event->depth_after == event->depth_incoming;
    return (at.plane == RG_PLANE_COLOR && color_mask & at.bits) ||
           (event->planes_before[at.plane] ^ event->planes_after[at.plane]) & at.bits;
}

/* Returns whether the trail goes on, from `*at`. */
static bool pass_event(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *steps,
                       place *at, trail *found)
{
    rg_origin origin = rg_frame_origin(frame, event->command, event->primitive);
    if (event->outcome == RG_OUTCOME_CLEARED) {
        if (event->planes_after[at->plane]) /* zeros only stand for fresh memory */
            add_hop(found, origin, "cleared here");
        return false;
    }
    if (!rg_only_moves(frame, event)) {
        add_hop(found, origin,
                rg_phrase_of("drawn here, as %s%s by %s", at->plane == RG_PLANE_DEPTH ? "the depth of " : "",
                             rg_pixel_phrase(at->pixel).text, rg_primitive_phrase(frame, event).text)
                    .text);
        return false;
    }
    if (is_named(frame, event, RG_CONSOLE_COPYING))
        add_hop(found, origin, "copied here");
    if (is_named(frame, event, RG_CONSOLE_UPLOADING))
        add_hop(found, origin, "uploaded here");
    return go_to_snapshot(frame, event, fetch_behind(event, steps, &at->bits), at) && at->bits;
}

static void follow(rg_writer *writer, place at, trail *found)
{
    const rg_replay_options options = {.pipeline = rg_pipeline_widest(), .engine = RG_ENGINE_INTERPRETER};
    for (bool goes_on = true; goes_on;) {
        rg_trace trace = {0};
        if (writer->replays++ >= MOST_REPLAYS ||
            !rg_inspect_pixel_with(writer->frame, &options, at.pixel.target, at.pixel.x, at.pixel.y, &trace,
                                   NULL)) {
            add_hop(found, (rg_origin){0}, "not followed any further");
            return;
        }
        goes_on = false;
        for (uint32_t i = trace.event_count; i-- > 0;) {
            const rg_trace_event *event = &trace.events[i];
            const rg_trace_step *steps =
                event->step_count ? &trace.steps[event->first_step] : &(rg_trace_step){0};
            if (wrote(writer->frame, event, steps, at)) {
                goes_on = pass_event(writer->frame, event, steps, &at, found);
                break;
            }
        }
        rg_trace_free(&trace);
    }
}

/* The nth source that a note leads to. A frame file may hold anything, so it is checked. */
static bool read_source(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *note,
                        uint32_t nth, rg_console_source *source)
{
    const rg_draw_desc *draw = &frame->commands[event->command].draw;
    if (note->op != RG_OP_READ || note->immediate >= draw->buffer_count)
        return false;
    const rg_buffer_desc *buffer = &frame->buffers[draw->buffers[note->immediate].id - 1];
    uint64_t first = note->operands[0] + (uint64_t)nth * RG_CONSOLE_SOURCE_WORDS;
    if (first + RG_CONSOLE_SOURCE_WORDS > buffer->word_count)
        return false;
    memcpy(source, buffer->words + first, sizeof *source);
    return source->origin.file.id <= frame->file_count;
}

static void add_source(rg_console_source source, trail *found)
{
    static const char *const texts[] = {[RG_CONSOLE_UNWRITTEN] = "never written",
                                        [RG_CONSOLE_UPLOADED] = "uploaded here",
                                        [RG_CONSOLE_COPIED] = "copied here",
                                        [RG_CONSOLE_DRAWN] = "drawn",
                                        [RG_CONSOLE_LOADED] = "loaded here"};
    uint32_t kind = source.kind % RG_CONSOLE_HAS_PALETTE;
    if (kind < sizeof texts / sizeof *texts)
        add_hop(found, source.origin, texts[kind]);
}

static trail palette_trail(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *note)
{
    trail found = {0};
    rg_console_source source;
    if (read_source(frame, event, note, 0, &source) && source.kind & RG_CONSOLE_HAS_PALETTE)
        for (uint32_t nth = 1; nth <= 2 && read_source(frame, event, note, nth, &source) && source.kind;
             nth++)
            add_source(source, &found);
    return found;
}

static void add_area(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *steps,
                     trail *found)
{
    const rg_draw_desc *draw = &frame->commands[event->command].draw;
    if (!is_named(frame, event, RG_CONSOLE_LOADING) || !draw->buffer_count)
        return;
    int64_t x = -1, y = -1;
    for (const rg_trace_step *step = steps; step < steps + event->step_count; step++) {
        x = step->op == RG_OP_PIXEL_X ? step->result : x;
        y = step->op == RG_OP_PIXEL_Y ? step->result : y;
    }
    const rg_buffer_desc *buffer = &frame->buffers[draw->buffers[0].id - 1];
    for (uint32_t at = 0; buffer->word_count - at >= RG_CONSOLE_AREA_WORDS; at += RG_CONSOLE_AREA_WORDS) {
        rg_console_area area;
        memcpy(&area, buffer->words + at, sizeof area);
        if (x >= area.box.x && x - area.box.x < area.box.width && y >= area.box.y &&
            y - area.box.y < area.box.height && area.source.origin.file.id <= frame->file_count)
            add_source(area.source, found);
    }
}

static void say_trail(rg_writer *writer, const char *subject, const char *verb, const trail *found)
{
    for (uint32_t i = 0; i < found->count; i++)
        rg_say_at(writer, found->hops[i].origin, "%s %s %s", i ? "before that, it" : subject,
                  i ? "was" : verb, found->hops[i].text.text);
}

static void say_move(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *steps)
{
    place at = {.bits = UINT32_MAX};
    trail found = {0};
    if (is_named(writer->frame, event, RG_CONSOLE_UPLOADING))
        return;
    if (go_to_snapshot(writer->frame, event, fetch_behind(event, steps, &at.bits), &at))
        follow(writer, at, &found);
    if (!found.count)
        add_area(writer->frame, event, steps, &found);
    if (!found.count)
        add_hop(&found, (rg_origin){0}, "not drawn: the host wrote it, or nothing did");
    say_trail(writer, "that value", "was", &found);
}

void rg_say_sources(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *steps)
{
    if (rg_only_moves(writer->frame, event)) {
        say_move(writer, event, steps);
        return;
    }
    trail trails[MOST_TEXELS] = {0}, palette = {0};
    const rg_trace_step *texels[MOST_TEXELS], *texel = NULL;
    uint32_t count = 0;
    bool all_alike = true;
    for (const rg_trace_step *step = steps; step < steps + event->step_count && count < MOST_TEXELS; step++) {
        if (!has_label(step, RG_CONSOLE_SOURCE) || !texel) {
            texel = step->label[0] ? step : texel;
            continue;
        }
        place at = {.bits = UINT32_MAX};
        if (go_to_snapshot(writer->frame, event, texel, &at))
            follow(writer, at, &trails[count]);
        rg_console_source source;
        if (!trails[count].count && read_source(writer->frame, event, step, 0, &source))
            add_source(source, &trails[count]);
        palette = palette_trail(writer->frame, event, step);
        all_alike &= memcmp(&trails[count], trails, sizeof *trails) == 0;
        texels[count++] = texel;
    }
    if (count > 1 && all_alike)
        say_trail(writer, "the texels", "were", trails);
    else
        for (uint32_t i = 0; i < count; i++)
            say_trail(writer, rg_phrase_of("the %s", texels[i]->label).text, "was", &trails[i]);
    say_trail(writer, "the palette", "was", &palette);
}
