/* Leaving a line out and replaying sees through any pass, or chain of them, with no need to know how it
   moves or mixes its input. */
#include "explain/reach.h"

#include "raster/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Many lines are left out in batches, and only a batch that reaches enough marks is divided further. */
enum { BATCHES = 16, MOST_REPLAYS = 96, LEAST_SHARE = 4 };

typedef struct {
    const rg_frame *frame;
    const rg_runner *runner;
    const uint8_t *marks;
    uint32_t pixel_count, marked_count;
    RG_ARRAY(rg_reach) lines;  /* sorted */
    uint32_t *whole, *partial; /* the picture, with every line and without some */
    uint8_t *reached;          /* by any line so far */
    uint32_t replays_left;
    rg_error *error;
} search;

int rg_compare_lines(rg_origin first, rg_origin second)
{
    if (first.file.id != second.file.id)
        return first.file.id < second.file.id ? -1 : 1;
    return (first.line > second.line) - (first.line < second.line);
}

bool rg_draw_reads_picture(const rg_frame *frame, const rg_draw_desc *draw)
{
    for (uint32_t i = 0; i < draw->texture_count; i++)
        if (!frame->textures[draw->textures[i].texture.id - 1].texels)
            return true;
    const rg_program_desc *program =
        draw->fragment_program.id ? &frame->programs[draw->fragment_program.id - 1] : NULL;
    for (uint32_t i = 0; program && i < program->instruction_count; i++)
        if (program->instructions[i].op == RG_OP_TARGET_COLOR ||
            program->instructions[i].op == RG_OP_TARGET_PLANE)
            return true;
    return false;
}

/* The mesh of a draw that gathers several calls, if its primitives can be left out one by one. */
static const rg_mesh_desc *gathered_mesh(const rg_frame *frame, const rg_command *command)
{
    const rg_mesh_desc *mesh =
        command->kind == RG_COMMAND_DRAW ? &frame->meshes[command->draw.mesh.id - 1] : NULL;
    bool is_list =
        mesh && (mesh->topology == RG_TOPOLOGY_TRIANGLES || mesh->topology == RG_TOPOLOGY_RECTANGLES);
    return is_list && mesh->primitive_origins ? mesh : NULL;
}

static int by_line(const void *first, const void *second)
{
    return rg_compare_lines(((const rg_reach *)first)->origin, ((const rg_reach *)second)->origin);
}

static bool add_line(search *s, rg_origin origin, bool cleared)
{
    origin.stream_offset = 0;
    rg_reach line = {.origin = origin, .cleared = cleared};
    const rg_reach *last = s->lines.count ? &s->lines.items[s->lines.count - 1] : NULL;
    return (last && by_line(last, &line) == 0 && last->cleared == cleared) || rg_array_push(&s->lines, line);
}

static bool list_lines(search *s, rg_origin pass)
{
    for (uint32_t i = 0; i < s->frame->command_count; i++) {
        const rg_command *command = &s->frame->commands[i];
        const rg_mesh_desc *mesh = gathered_mesh(s->frame, command);
        uint32_t count = mesh ? rg_mesh_primitive_count(mesh) : command->kind != RG_COMMAND_SNAPSHOT;
        for (uint32_t k = 0; k < count; k++) {
            rg_origin origin = mesh ? mesh->primitive_origins[k] : command->origin;
            if (rg_compare_lines(origin, pass) != 0 &&
                !add_line(s, origin, command->kind == RG_COMMAND_CLEAR))
                return false;
        }
    }
    if (!s->lines.count)
        return true;
    rg_reach *lines = s->lines.items;
    qsort(lines, s->lines.count, sizeof *lines, by_line);
    size_t last = 0;
    for (size_t i = 1; i < s->lines.count; i++) {
        if (by_line(&lines[last], &lines[i]) == 0)
            lines[last].cleared &= lines[i].cleared;
        else
            lines[++last] = lines[i];
    }
    s->lines.count = last + 1;
    return true;
}

static bool is_among(rg_origin origin, const rg_reach *lines, size_t count)
{
    return bsearch(&(rg_reach){.origin = origin}, lines, count, sizeof *lines, by_line) != NULL;
}

/* A primitive whose corners are one vertex covers nothing, and the others keep their numbers. */
static bool collapse_primitives(rg_mesh_desc *mesh, const rg_reach *lines, size_t count)
{
    uint32_t corners = mesh->topology == RG_TOPOLOGY_RECTANGLES ? 2 : 3;
    uint32_t index_count = corners * rg_mesh_primitive_count(mesh);
    uint32_t *indices = calloc(index_count + (size_t)1, sizeof *indices);
    for (uint32_t i = 0; indices && i < index_count; i++)
        if (!is_among(mesh->primitive_origins[i / corners], lines, count))
            indices[i] = mesh->indices ? mesh->indices[i] : i;
    mesh->indices = indices;
    mesh->index_count = index_count;
    return indices != NULL;
}

static bool leave_out(const rg_frame *frame, rg_frame *copy, const rg_reach *lines, size_t count)
{
    for (uint32_t i = 0; i < frame->command_count; i++) {
        rg_command *command = &copy->commands[i];
        const rg_mesh_desc *gathered = gathered_mesh(frame, command);
        if (gathered) {
            rg_mesh_desc *mesh = &copy->meshes[gathered - frame->meshes];
            if (mesh->indices == gathered->indices && !collapse_primitives(mesh, lines, count))
                return false;
        } else if (command->kind == RG_COMMAND_CLEAR) {
            command->clear.has_color &= !is_among(command->origin, lines, count);
        } else if (command->kind == RG_COMMAND_DRAW && is_among(command->origin, lines, count)) {
            command->draw.has_scissor = true;
            command->draw.scissor = (rg_rect){0};
        }
    }
    return true;
}

static void *copy_of(const void *items, size_t count, size_t size)
{
    void *copy = calloc(count + 1, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static bool draw_without(search *s, const rg_reach *lines, size_t count)
{
    const rg_frame *frame = s->frame;
    rg_frame copy = *frame;
    copy.commands = copy_of(frame->commands, frame->command_count, sizeof *frame->commands);
    copy.meshes = copy_of(frame->meshes, frame->mesh_count, sizeof *frame->meshes);
    bool ok = copy.commands && copy.meshes && leave_out(frame, &copy, lines, count)
                  ? rg_runner_render(s->runner, &copy, 1, (uint8_t *)s->partial, s->error)
                  : rg_fail_memory(s->error);
    for (uint32_t i = 0; copy.meshes && i < frame->mesh_count; i++)
        if (copy.meshes[i].indices != frame->meshes[i].indices)
            free((void *)copy.meshes[i].indices);
    free(copy.commands);
    free(copy.meshes);
    return ok;
}

static rg_reach count_reached(search *s, rg_reach reach)
{
    for (uint32_t pixel = 0; pixel < s->pixel_count; pixel++) {
        if (s->partial[pixel] == s->whole[pixel])
            continue;
        s->reached[pixel] = 1;
        reach.pixel_count++;
        if (s->marks[pixel] && reach.marked_count++ == 0)
            reach.first_marked = pixel;
    }
    return reach;
}

static bool reaches_enough(const search *s, const rg_reach *reach)
{
    return (uint64_t)reach->marked_count * LEAST_SHARE >= s->marked_count;
}

static bool measure(search *s, rg_reach *lines, size_t count)
{
    size_t batch = (count + BATCHES - 1) / BATCHES;
    for (size_t first = 0; first < count && s->replays_left; first += batch) {
        size_t size = count - first < batch ? count - first : batch;
        s->replays_left--;
        if (!draw_without(s, lines + first, size))
            return false;
        rg_reach reach = count_reached(s, lines[first]);
        if (size == 1)
            lines[first] = reach;
        else if (reaches_enough(s, &reach) && !measure(s, lines + first, size))
            return false;
    }
    return true;
}

static double log_likelihood(uint32_t marked, uint32_t among)
{
    return marked ? marked * log((double)marked / among) : 0;
}

/* How likely the marks are, if they fall at one rate on what the line reaches and at another elsewhere: the
   mean logarithm for a mark. A line scores by reaching many marks and little else. */
static double fit_of(const search *s, const rg_reach *reach)
{
    return (log_likelihood(reach->marked_count, reach->pixel_count) +
            log_likelihood(s->marked_count - reach->marked_count, s->pixel_count - reach->pixel_count)) /
           s->marked_count;
}

/* A change to the pass shows on all that lies beneath it. So a line stands out only if marks are several
   times as dense on it as on what the other lines reach. To explain many marks outside it, it must have
   moved, and the evidence must be stronger. */
static bool stands_out(const search *s, const rg_reach *reach)
{
    uint64_t times = 3 * (uint64_t)reach->marked_count >= 2 * (uint64_t)s->marked_count ? 3 : 10;
    uint64_t others = 0, marked = 0;
    for (uint32_t pixel = 0; pixel < s->pixel_count; pixel++) {
        others += s->reached[pixel];
        marked += s->reached[pixel] && s->marks[pixel];
    }
    others -= reach->pixel_count;
    marked -= reach->marked_count;
    return reach->marked_count * others >= times * marked * reach->pixel_count;
}

static bool is_suspect(const search *s, const rg_reach *reach)
{
    bool denser_within =
        (uint64_t)reach->marked_count * s->pixel_count >= (uint64_t)s->marked_count * reach->pixel_count;
    return denser_within && reaches_enough(s, reach);
}

static void rank(search *s, const rg_reach *pass, rg_suspects *suspects)
{
    while (suspects->line_count < RG_REACHES_KEPT) {
        rg_reach *best = NULL;
        for (size_t i = 0; i < s->lines.count; i++) {
            rg_reach *line = &s->lines.items[i];
            if (is_suspect(s, line) && (!best || fit_of(s, line) > fit_of(s, best)))
                best = line;
        }
        if (!best)
            break;
        suspects->lines[suspects->line_count++] = *best;
        best->marked_count = 0;
    }
    /* As much as holding the same marks in three quarters of the area. */
    const double margin = log(4.0 / 3);
    suspects->first_beats_pass = suspects->line_count && stands_out(s, suspects->lines) &&
                                 fit_of(s, suspects->lines) >= fit_of(s, pass) + margin;
}

bool rg_find_suspects(const rg_frame *frame, const rg_runner *runner, const uint8_t *marks,
                      const rg_reach *pass, rg_suspects *suspects, rg_error *error)
{
    *suspects = (rg_suspects){0};
    search s = {.frame = frame,
                .runner = runner,
                .marks = marks,
                .pixel_count = frame->targets[0].width * frame->targets[0].height,
                .replays_left = MOST_REPLAYS,
                .error = error};
    s.whole = calloc(s.pixel_count, sizeof *s.whole);
    s.partial = calloc(s.pixel_count, sizeof *s.partial);
    s.reached = calloc(s.pixel_count, 1);
    for (uint32_t pixel = 0; pixel < s.pixel_count; pixel++)
        s.marked_count += marks[pixel] != 0;
    bool ok = s.whole && s.partial && s.reached && list_lines(&s, pass->origin);
    if (!ok)
        rg_fail_memory(error);
    ok = ok && rg_runner_render(runner, frame, 1, (uint8_t *)s.whole, error) &&
         measure(&s, s.lines.items, s.lines.count);
    if (ok)
        rank(&s, pass, suspects);
    free(s.whole);
    free(s.partial);
    free(s.reached);
    free(s.lines.items);
    return ok;
}
