#include "ps2/transfer.h"

bool rg_gs_transfer_check_finished(const rg_gs_transfer *transfer, rg_error *error)
{
    return transfer->done == transfer->total ||
           rg_fail(error, RG_ERROR_INPUT,
                   "the transfer to BITBLTBUF DBP=%u is truncated: TRXREG promises %u pixels, and %u came",
                   transfer->map.buffer.base, transfer->total, transfer->done);
}

bool rg_gs_destination_of(const rg_gs_state *state, rg_gs_buffer *buffer, rg_rect *box, rg_error *error)
{
    *buffer = (rg_gs_buffer){rg_gs_state_get(state, RG_GS_BITBLTBUF_DBP),
                             rg_gs_state_get(state, RG_GS_BITBLTBUF_DBW),
                             rg_gs_state_get(state, RG_GS_BITBLTBUF_DPSM)};
    *box = (rg_rect){(int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_DSAX),
                     (int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_DSAY),
                     (int32_t)rg_gs_state_get(state, RG_GS_TRXREG_RRW),
                     (int32_t)rg_gs_state_get(state, RG_GS_TRXREG_RRH)};
    return rg_gs_pixel_bits(buffer->format) ||
           rg_gs_state_refuse(state, RG_GS_BITBLTBUF_DPSM, "this reserved format", error);
}

bool rg_gs_transfer_open(rg_gs_transfer *transfer, const rg_gs_state *state, rg_origin origin,
                         rg_error *error)
{
    rg_gs_buffer buffer;
    *transfer = (rg_gs_transfer){.was_opened = true, .origin = origin};
    if (!rg_gs_destination_of(state, &buffer, &transfer->box, error))
        return false;
    rg_gs_map_init(&transfer->map, buffer);
    transfer->total = (uint32_t)(transfer->box.width * transfer->box.height);
    return true;
}

/* Returns whether any pixel changed. */
static bool put_pixels(rg_gs_transfer *transfer, rg_console_pages *pages, const uint8_t *data, uint32_t size)
{
    uint32_t bits = transfer->map.format->bits, width = (uint32_t)transfer->box.width;
    uint32_t x = transfer->done % width, y = transfer->done / width;
    bool changed = false;
    for (uint32_t at = 0, word; at < size && transfer->done < transfer->total; at += sizeof word) {
        memcpy(&word, data + at, sizeof word);
        transfer->waiting |= (uint64_t)word << transfer->waiting_bits;
        transfer->waiting_bits += 32;
        for (; transfer->waiting_bits >= bits && transfer->done < transfer->total; transfer->done++) {
            changed |= rg_gs_put_pixel(pages, &transfer->map, (uint32_t)transfer->box.x + x,
                                       (uint32_t)transfer->box.y + y, (uint32_t)transfer->waiting);
            transfer->waiting >>= bits;
            transfer->waiting_bits -= bits;
            x = x + 1 < width ? x + 1 : 0;
            y += x == 0;
        }
    }
    return changed;
}

bool rg_gs_transfer_write(rg_gs_transfer *transfer, rg_gs_local *local, const uint8_t *pixels, uint32_t size,
                          rg_error *error)
{
    if (!transfer->was_opened)
        return rg_fail(error, RG_ERROR_INPUT, "IMAGE data is out of bounds: TRXDIR has opened no transfer");
    if (transfer->done == transfer->total)
        return true;
    rg_console *console = &local->storage.console;
    rg_gs_buffer buffer = transfer->map.buffer;
    rg_gs_writer writer = {{RG_CONSOLE_UPLOADED, transfer->origin}, buffer, transfer->box};
    if (!transfer->done && !rg_gs_writers_add_transfer(&local->storage.writers, writer, error))
        return false;

    rg_rect rows = transfer->box; /* that this data can reach */
    int32_t rows_done = (int32_t)transfer->done / rows.width;
    uint32_t most_rows = size * 8 / transfer->map.format->bits / (uint32_t)rows.width + 2;
    rows.y += rows_done;
    rows.height = rg_min(rows.height - rows_done, (int32_t)most_rows);
    rg_console_range cells = rg_gs_cells_of(buffer, rows);
    bool was_known = rg_console_is_known(console, cells, rg_gs_word_mask(buffer.format));
    if (!rg_console_begin_write(console, cells, error))
        return false;
    /* Programs often upload a texture again before each use. */
    if (put_pixels(transfer, &console->pages, pixels, size) || !was_known)
        rg_gs_note_change(local, buffer, rows);
    return true;
}
