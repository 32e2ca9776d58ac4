/* The RDP as a program drives it: memory, command words, and the picture. */
#include "rdp/engine.h"

#include <stdlib.h>

rg_rdp *rg_rdp_create(rg_frame *frame, rg_target target, rg_error *error)
{
    if (target.id >= frame->target_count) {
        rg_fail(error, RG_ERROR_INPUT, "the frame has no target %u", target.id);
        return NULL;
    }
    rg_rdp *rdp = calloc(1, sizeof *rdp);
    if (!rdp) {
        rg_fail_memory(error);
        return NULL;
    }
    if (!rg_console_init(&rdp->console, frame, RG_RDP_MEMORY_SIZE / 2, &rg_rdp_layout, error)) {
        rg_rdp_destroy(rdp);
        return NULL;
    }
    rdp->console.picture = target;
    rdp->memory_size = RG_RDP_MEMORY_SIZE;
    rdp->bytes_before = frame->bytes;
    return rdp;
}

void rg_rdp_destroy(rg_rdp *rdp)
{
    if (!rdp)
        return;
    rg_console_free(&rdp->console);
    free(rdp->lists.items);
    free(rdp);
}

void rg_rdp_set_origin(rg_rdp *rdp, rg_origin origin)
{
    rdp->console.origin = origin;
}

void rg_rdp_on_warning(rg_rdp *rdp, rg_rdp_warning_handler *handler, void *context)
{
    rdp->warn = handler;
    rdp->warn_context = context;
}

bool rg_rdp_check_limits(const rg_rdp *rdp, rg_error *error)
{
    const rg_console_queue *queue = &rdp->console.queue;
    if (rdp->work + queue->pixels_ahead > RG_RDP_MOST_WORK)
        return rg_fail(error, RG_ERROR_LIMIT, "one picture needs more work than %d pixels take",
                       RG_RDP_MOST_WORK);
    return rg_within_limit(queue->frame->bytes - rdp->bytes_before, RG_RDP_MOST_BYTES,
                           "bytes recorded for one picture", error);
}

bool rg_rdp_write(rg_rdp *rdp, uint32_t address, const void *bytes, size_t size, rg_rdp_byte_order order,
                  rg_error *error)
{
    const uint8_t *from = bytes;
    bool is_hidden = order == RG_RDP_HIDDEN_BITS;
    uint32_t unit = order == RG_RDP_HOST_WORDS ? 4 : 1 + is_hidden;
    if (address > RG_RDP_MEMORY_SIZE || size > (RG_RDP_MEMORY_SIZE - address) >> is_hidden)
        return rg_fail(error, RG_ERROR_INPUT, "a write of %zu bytes at 0x%06x passes the end of memory", size,
                       address);
    uint32_t end = address + ((uint32_t)size << is_hidden), swap = order == RG_RDP_HOST_WORDS ? 3 : 0;
    if (address % unit || end % unit)
        return rg_fail(error, RG_ERROR_INPUT,
                       "a write from 0x%06x to 0x%06x does not keep to units of %u bytes", address, end,
                       unit);
    if (!rg_console_begin_write(&rdp->console, (rg_console_range){address / 2, (end + 1) / 2 - address / 2},
                                error))
        return false;
    rg_console_pages *pages = &rdp->console.pages;
    for (uint32_t i = 0; is_hidden && i < size; i++)
        rg_console_put(pages, address / 2 + i, (uint32_t)from[i] << 16, 3 << 16);
    for (uint32_t i = 0; !is_hidden && i < size; i++)
        rg_console_put(pages, (address + i) / 2, from[i ^ swap] * 0x101u, (address + i) % 2 ? 0xff : 0xff00);
    return true;
}

bool rg_rdp_fail_at(rg_error *error, uint64_t offset, uint64_t first_word)
{
    const char *name = rg_rdp_command_name(rg_rdp_id_of(first_word));
    return rg_fail_in(error, "offset %llu: %s", (unsigned long long)offset, name ? name : "a command");
}

bool rg_rdp_run(rg_rdp *rdp, const uint64_t *words, uint64_t offset, rg_error *error)
{
    rg_rdp_action action;
    rg_rdp_sources sources;
    rdp->console.origin.stream_offset = (uint32_t)(offset + 1);
    rdp->command_name = rg_rdp_command_name(rg_rdp_id_of(*words));
    bool ok = rg_rdp_decode_command(words, &rdp->state, &action, error);
    if (ok && action.kind == RG_RDP_DO_LOAD)
        ok = rg_rdp_load_tmem(rdp, &action.load, NULL, 0, &sources, error);
    if (ok && action.kind == RG_RDP_DO_DRAW)
        ok = rg_rdp_draw(rdp, &action.primitive, error);
    return (ok && rg_rdp_check_limits(rdp, error)) || rg_rdp_fail_at(error, offset, *words);
}

static uint64_t pending_offset(const rg_rdp *rdp)
{
    return (rdp->words_sent - rdp->pending_count) * sizeof(uint64_t);
}

bool rg_rdp_send(rg_rdp *rdp, const uint64_t *words, size_t count, rg_error *error)
{
    for (size_t i = 0; i < count; i++) {
        rdp->pending[rdp->pending_count++] = words[i];
        rdp->words_sent++;
        if (rdp->pending_count < rg_rdp_command_length(rg_rdp_id_of(rdp->pending[0])))
            continue;
        uint64_t offset = pending_offset(rdp);
        rdp->pending_count = 0;
        if (!rg_rdp_run(rdp, rdp->pending, offset, error))
            return false;
    }
    return true;
}

bool rg_rdp_show(rg_rdp *rdp, rg_error *error)
{
    rg_rdp_image image = rdp->state.color_image;
    rg_target target = rdp->console.picture;
    if (rdp->pending_count) {
        rg_fail(error, RG_ERROR_INPUT, "only %u of its %u words were sent", rdp->pending_count,
                rg_rdp_command_length(rg_rdp_id_of(rdp->pending[0])));
        return rg_rdp_fail_at(error, pending_offset(rdp), rdp->pending[0]);
    }
    if (image.size == RG_RDP_4_BITS)
        return rg_fail(error, RG_ERROR_INPUT, "there is no picture: %s",
                       image.width ? "the last colour image has 4 bits" : "no colour image was set");
    rdp->console.origin.stream_offset = 0;
    return rg_rdp_show_image(rdp, image, target, rdp->console.queue.frame->targets[target.id], error) &&
           rg_console_flush(&rdp->console, error);
}
