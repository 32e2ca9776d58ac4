#include "ps2/local.h"

#include "ps2/swizzle.h"

#include <stdlib.h>

static bool list_areas(void *context, rg_console_image image, rg_rect box, rg_buffer *buffer, rg_error *error)
{
    const rg_gs_storage *storage = context;
    rg_gs_areas areas = {0};
    bool ok =
        rg_gs_list_transfers(&storage->writers, rg_gs_buffer_of(image), box, &areas) || rg_fail_memory(error);
    if (ok && areas.count) {
        const rg_buffer_desc desc = {(const uint32_t *)areas.items,
                                     (uint32_t)areas.count * RG_CONSOLE_AREA_WORDS};
        *buffer = rg_frame_add_buffer(storage->console.queue.frame, &desc, error);
        ok = buffer->id;
    }
    free(areas.items);
    return ok;
}

bool rg_gs_local_init(rg_gs_local *local, rg_frame *frame, rg_error *error)
{
    rg_gs_storage *storage = &local->storage;
    local->targets_before = frame->target_count;
    if (!rg_console_init(&storage->console, frame, RG_GS_CELLS, &rg_gs_console_layout, error))
        return false;
    storage->console.list_areas = list_areas;
    storage->console.list_context = storage;
    return rg_console_pages_init(&storage->palette.store, RG_GS_PALETTE_CELLS, error);
}

void rg_gs_local_free(rg_gs_local *local)
{
    rg_console_free(&local->storage.console);
    rg_console_pages_free(&local->storage.palette.store);
    rg_gs_writers_free(&local->storage.writers);
}

bool rg_gs_check_work(const rg_gs_local *local, rg_error *error)
{
    const rg_console_queue *queue = &local->storage.console.queue;
    uint64_t moves = queue->frame->target_count - local->targets_before;
    return local->work + queue->pixels_ahead + moves * RG_GS_WORK_OF_A_MOVE <= (uint64_t)1 << 33 ||
           rg_fail(error, RG_ERROR_LIMIT,
                   "copies, unfinished uploads and buffers that overlap need more work than the limit, that "
                   "of moving 2^33 pixels");
}

bool rg_gs_note_draw(rg_gs_local *local, bool is_depth, rg_gs_buffer buffer, rg_rect box, uint32_t mask,
                     rg_error *error)
{
    rg_gs_noted_draw *noted = &local->noted[is_depth];
    rg_gs_writers *writers = &local->storage.writers;
    bool holds = rg_gs_same_buffer(noted->buffer, buffer) && noted->mask == mask &&
                 noted->windows_taken == local->windows.taken && noted->writer_count == writers->list.count;
    if (holds && rg_rect_holds(noted->box, box))
        return true;
    rg_gs_windows_forget(&local->windows, &local->storage.console.pages, rg_gs_cells_of(buffer, box), mask);
    if (!rg_gs_writers_add_draw(writers, buffer, box, mask, error))
        return false;
    if (!holds || box.width * box.height > noted->box.width * noted->box.height)
        *noted = (rg_gs_noted_draw){buffer, box, mask, local->windows.taken, writers->list.count};
    return true;
}

void rg_gs_note_change(rg_gs_local *local, rg_gs_buffer buffer, rg_rect box)
{
    rg_gs_windows_forget(&local->windows, &local->storage.console.pages, rg_gs_cells_of(buffer, box),
                         rg_gs_word_mask(buffer.format));
}
