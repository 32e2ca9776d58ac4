/* Which scene lines drew a set of pixels. */
#include "explain/reach.h"
#include "explain/writer.h"
#include "raster/array.h"

#include <stdlib.h>

enum { OWNERS_SHOWN = 5 };

/* Consecutive marked pixels of one scene line, and after merging, all of that line's. */
typedef struct {
    bool drawn; /* false for pixels that nothing wrote */
    bool cleared;
    rg_origin origin;
    rg_origin neighbour; /* if no draw wrote them: one that wrote a pixel beside them, or no file */
    uint32_t pixel_count;
    uint32_t first_pixel;
} share;

typedef RG_ARRAY(share) share_list;

static int order(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int by_line(const void *first, const void *second)
{
    const share *a = first;
    const share *b = second;
    return a->drawn != b->drawn ? a->drawn - b->drawn : rg_compare_lines(a->origin, b->origin);
}

static int by_most_pixels(const void *first, const void *second)
{
    const share *a = first;
    const share *b = second;
    return a->pixel_count != b->pixel_count ? order(b->pixel_count, a->pixel_count) : by_line(a, b);
}

static void absorb(share *into, const share *other)
{
    into->pixel_count += other->pixel_count;
    into->cleared = into->cleared && other->cleared;
    if (!into->neighbour.file.id)
        into->neighbour = other->neighbour;
    if (other->first_pixel < into->first_pixel)
        into->first_pixel = other->first_pixel;
}

static void merge_equal_lines(share_list *list)
{
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof *list->items, by_line);
    size_t last = 0;
    for (size_t i = 1; i < list->count; i++) {
        if (by_line(&list->items[last], &list->items[i]) == 0)
            absorb(&list->items[last], &list->items[i]);
        else
            list->items[++last] = list->items[i];
    }
    list->count = last + 1;
}

/* Merging before growing keeps the list as long as the lines are many, not the pixels. */
static bool add_share(share_list *list, const share *item)
{
    if (list->count && by_line(&list->items[list->count - 1], item) == 0) {
        absorb(&list->items[list->count - 1], item);
        return true;
    }
    if (list->count == list->capacity) {
        merge_equal_lines(list);
        /* With half of it free, merges stay rare. */
        if (!rg_array_reserve(&list->items, &list->capacity, 2 * list->count, sizeof *item))
            return false;
    }
    return rg_array_push(list, *item);
}

/* A shape that has shrunk or moved no longer owns the pixels that it left, but it often still borders them.
 */
static rg_origin draw_beside(const rg_frame *frame, const rg_pixel_maps *maps, uint32_t pixel)
{
    uint32_t width = frame->targets[0].width, x = pixel % width, y = pixel / width;
    const uint32_t neighbours[] = {pixel - (x > 0), pixel + (x + 1 < width), pixel - (y > 0 ? width : 0),
                                   pixel + (y + 1 < frame->targets[0].height ? width : 0)};
    for (size_t i = 0; i < sizeof neighbours / sizeof *neighbours; i++) {
        uint32_t owner = maps->owners[neighbours[i]];
        if (owner && frame->commands[owner - 1].kind == RG_COMMAND_DRAW)
            return rg_frame_origin(frame, owner - 1, maps->primitives[neighbours[i]]);
    }
    return (rg_origin){0};
}

static share share_of_pixel(const rg_frame *frame, const rg_pixel_maps *maps, uint32_t pixel)
{
    share item = {.pixel_count = 1, .first_pixel = pixel};
    uint32_t owner = maps->owners[pixel];
    if (owner) {
        item.drawn = true;
        item.cleared = frame->commands[owner - 1].kind == RG_COMMAND_CLEAR;
        item.origin = rg_frame_origin(frame, owner - 1, maps->primitives[pixel]);
        item.origin.stream_offset = 0;
    }
    if (!item.drawn || item.cleared)
        item.neighbour = draw_beside(frame, maps, pixel);
    return item;
}

static uint32_t pixel_count_of(const rg_frame *frame)
{
    return frame->targets[0].width * frame->targets[0].height;
}

static bool gather_shares(const rg_frame *frame, const rg_pixel_maps *maps, const uint8_t *marks,
                          share_list *list, rg_error *error)
{
    for (uint32_t pixel = 0; pixel < pixel_count_of(frame); pixel++) {
        if (!marks[pixel])
            continue;
        share item = share_of_pixel(frame, maps, pixel);
        if (!add_share(list, &item))
            return rg_fail_memory(error);
    }
    merge_equal_lines(list);
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_most_pixels);
    return true;
}

/* A pass makes its colours from what was drawn before: it reads a snapshot or the target, or is blended over
   most of the picture. If `item` is one, describes it in `pass`. */
static bool is_pass(const rg_frame *frame, const rg_pixel_maps *maps, const share *item, rg_reach *pass)
{
    const rg_command *command = item->drawn ? &frame->commands[maps->owners[item->first_pixel] - 1] : NULL;
    if (!command || command->kind != RG_COMMAND_DRAW)
        return false;
    *pass = (rg_reach){.origin = item->origin, .marked_count = item->pixel_count};
    for (uint32_t pixel = 0; pixel < pixel_count_of(frame); pixel++) {
        uint32_t owner = maps->owners[pixel];
        pass->pixel_count +=
            owner &&
            !rg_compare_lines(rg_frame_origin(frame, owner - 1, maps->primitives[pixel]), item->origin);
    }
    return rg_draw_reads_picture(frame, &command->draw) ||
           (command->draw.blend.mode != RG_BLEND_NONE && pass->pixel_count > pixel_count_of(frame) / 2);
}

static rg_pixel pixel_at(const rg_frame *frame, uint32_t index)
{
    uint32_t width = frame->targets[0].width;
    return (rg_pixel){.x = index % width, .y = index / width};
}

static void say_shares(rg_writer *writer, const share_list *list)
{
    uint32_t unlisted = 0;
    for (size_t i = 0; i < list->count; i++) {
        const share *item = &list->items[i];
        if (i >= OWNERS_SHOWN) {
            unlisted += item->pixel_count;
            continue;
        }
        rg_pixel first = pixel_at(writer->frame, item->first_pixel);
        const char *verb = item->cleared ? "this clear owns" : "this draw owns";
        rg_say_at(writer, item->origin, "%s %u of the differing pixels, the first at %u,%u",
                  item->drawn ? verb : "nothing wrote", item->pixel_count, first.x, first.y);
        if (item->neighbour.file.id && list->count == 1) { /* only a hint, for want of an owner */
            rg_say_at(writer, item->neighbour,
                      "this draw ends beside them, and may have covered them before");
            rg_blame(writer, item->neighbour);
        }
        rg_blame(writer, item->origin);
    }
    if (unlisted)
        rg_say(writer, "%zu more lines own the other %u", list->count - OWNERS_SHOWN, unlisted);
}

static void say_reach(rg_writer *writer, const rg_reach *reach)
{
    rg_pixel first = pixel_at(writer->frame, reach->first_marked);
    rg_say_at(writer, reach->origin,
              "this %s shows in %u of the differing pixels, the first at %u,%u; in %u pixels in all",
              reach->cleared ? "clear" : "draw", reach->marked_count, first.x, first.y, reach->pixel_count);
    rg_blame(writer, reach->origin);
}

/* The frame that drew the golden is gone, so the pass is never cleared outright. */
static void say_suspects(rg_writer *writer, const share_list *list, const rg_suspects *suspects)
{
    uint32_t said = 0;
    if (suspects->first_beats_pass) {
        say_reach(writer, &suspects->lines[said++]);
        rg_say(writer, "that line fits the difference best, but the cause may also be one of these:");
        writer->indent++;
    }
    say_shares(writer, list);
    if (!suspects->first_beats_pass && suspects->line_count) {
        rg_say(writer, "the first of those works on earlier drawing, so the cause may also be one of these:");
        writer->indent++;
    }
    while (said < suspects->line_count)
        say_reach(writer, &suspects->lines[said++]);
}

static bool explain_shares(const rg_frame *frame, const rg_runner *runner, const share_list *list,
                           const rg_suspects *suspects, rg_explanation *explanation, rg_error *error)
{
    rg_writer writer = {.frame = frame, .explanation = explanation};
    say_suspects(&writer, list, suspects);
    uint32_t pixel =
        suspects->first_beats_pass ? suspects->lines[0].first_marked : list->items[0].first_pixel;
    return rg_writer_finish(&writer, error) &&
           rg_explain_pixel(frame, runner, pixel_at(frame, pixel), RG_DETAIL_BRIEF, explanation, error);
}

bool rg_explain_owners(const rg_frame *frame, const rg_runner *runner, const uint8_t *marks,
                       rg_explanation *explanation, rg_error *error)
{
    /* A player gives no maps. Where pipelines differ in who drew what, rg_explain_divergence says so. */
    rg_pipeline pipeline =
        rg_pipeline_is_native(runner->pipeline, NULL) ? runner->pipeline : rg_pipeline_widest();
    const rg_runner quickest = {
        .pipeline = rg_pipeline_widest(),
        .engine = runner->wanted_engine == RG_ENGINE_INTERPRETER ? RG_ENGINE_INTERPRETER : RG_ENGINE_AUTO};
    uint32_t *storage = calloc(pixel_count_of(frame), 2 * sizeof *storage);
    if (!storage)
        return rg_fail_memory(error);
    rg_pixel_maps maps = {.owners = storage, .primitives = storage + pixel_count_of(frame)};
    share_list list = {0};
    bool ok =
        rg_inspect_maps(frame, pipeline, &maps, error) && gather_shares(frame, &maps, marks, &list, error);
    if (ok && list.count) {
        rg_reach pass;
        rg_suspects suspects = {0};
        if (is_pass(frame, &maps, list.items, &pass))
            ok = rg_find_suspects(frame, &quickest, marks, &pass, &suspects, error);
        ok &= explain_shares(frame, runner, &list, &suspects, explanation, error);
    }
    free(storage);
    free(list.items);
    return ok;
}
