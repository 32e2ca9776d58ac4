/* Which scene lines drew a set of pixels. */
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
    if (a->drawn != b->drawn)
        return a->drawn - b->drawn;
    if (a->origin.file.id != b->origin.file.id)
        return order(a->origin.file.id, b->origin.file.id);
    return order(a->origin.line, b->origin.line);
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

static bool gather_shares(const rg_frame *frame, rg_pipeline pipeline, const uint8_t *marks, share_list *list,
                          rg_error *error)
{
    uint32_t pixel_count = frame->targets[0].width * frame->targets[0].height;
    uint32_t *storage = calloc(pixel_count, 2 * sizeof *storage);
    if (!storage)
        return rg_fail_memory(error);
    rg_pixel_maps maps = {.owners = storage, .primitives = storage + pixel_count};
    bool ok = rg_inspect_maps(frame, pipeline, &maps, error);
    for (uint32_t pixel = 0; ok && pixel < pixel_count; pixel++) {
        if (marks[pixel]) {
            share item = share_of_pixel(frame, &maps, pixel);
            ok = add_share(list, &item) || rg_fail_memory(error);
        }
    }
    free(storage);
    merge_equal_lines(list);
    return ok;
}

static rg_pixel first_pixel_of(const rg_frame *frame, const share *item)
{
    uint32_t width = frame->targets[0].width;
    return (rg_pixel){.x = item->first_pixel % width, .y = item->first_pixel / width};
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
        rg_pixel first = first_pixel_of(writer->frame, item);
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

bool rg_explain_owners(const rg_frame *frame, const rg_runner *runner, const uint8_t *marks,
                       rg_explanation *explanation, rg_error *error)
{
    /* A player gives no maps. Where pipelines differ in who drew what, rg_explain_divergence says so. */
    rg_pipeline pipeline =
        rg_pipeline_is_native(runner->pipeline, NULL) ? runner->pipeline : rg_pipeline_widest();
    share_list list = {0};
    bool ok = gather_shares(frame, pipeline, marks, &list, error);
    if (ok && list.count) {
        qsort(list.items, list.count, sizeof *list.items, by_most_pixels);
        rg_writer writer = {.frame = frame, .explanation = explanation};
        say_shares(&writer, &list);
        ok = rg_writer_finish(&writer, error) &&
             rg_explain_pixel(frame, runner, first_pixel_of(frame, list.items), RG_DETAIL_BRIEF, explanation,
                              error);
    }
    free(list.items);
    return ok;
}
