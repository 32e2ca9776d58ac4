#include "ps2/transfer.h"

#include "ps2/paste.h"

#include <stdlib.h>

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

typedef struct {
    const uint8_t *next, *end;
} data;

/* False if the data or the box has ended. The pixel is in the low bits. */
static inline bool take_pixel(rg_gs_transfer *transfer, data *from, uint32_t *pixel)
{
    uint32_t bits = transfer->map.format->bits, word;
    if (transfer->done == transfer->total || (transfer->waiting_bits < bits && from->next == from->end))
        return false;
    if (transfer->waiting_bits < bits) {
        memcpy(&word, from->next, sizeof word);
        from->next += sizeof word;
        transfer->waiting |= (uint64_t)word << transfer->waiting_bits;
        transfer->waiting_bits += 32;
    }
    *pixel = (uint32_t)transfer->waiting;
    transfer->waiting >>= bits;
    transfer->waiting_bits -= bits;
    transfer->done++;
    return true;
}

static bool put_pixels(rg_gs_transfer *transfer, rg_gs_local *local, data from, rg_rect rows, rg_error *error)
{
    rg_console *console = &local->storage.console;
    rg_gs_buffer buffer = transfer->map.buffer;
    rg_console_range cells = rg_gs_cells_of(buffer, rows);
    bool changed = !rg_console_is_known(console, cells, rg_gs_word_mask(buffer.format));
    if (!rg_console_begin_write(console, cells, error))
        return false;
    uint32_t width = (uint32_t)rows.width, x = transfer->done % width, y = (uint32_t)rows.y;
    for (uint32_t pixel; take_pixel(transfer, &from, &pixel);) {
        changed |= rg_gs_put_pixel(&console->pages, &transfer->map, (uint32_t)rows.x + x, y, pixel);
        x = x + 1 < width ? x + 1 : 0;
        y += x == 0;
    }
    /* Programs often upload a texture again before each use. */
    if (changed)
        rg_gs_note_change(local, buffer, rows);
    return true;
}

static bool paste_pixels(rg_gs_transfer *transfer, rg_gs_local *local, rg_gs_picture *picture, data from,
                         rg_rect rows, rg_error *error)
{
    rg_gs_buffer buffer = transfer->map.buffer;
    uint32_t *words = calloc((size_t)rows.width * (size_t)rows.height, sizeof *words);
    if (!words)
        return rg_fail_memory(error);
    local->work += (uint64_t)rows.width * (uint64_t)rows.height * RG_GS_WORK_OF_A_HOST_PIXEL;
    int32_t first = (int32_t)transfer->done % rows.width, end = first;
    for (uint32_t pixel; take_pixel(transfer, &from, &pixel);)
        words[end++] = transfer->map.format->bits == 16 ? rg_gs_unpacked(pixel) : pixel;
    const rg_texture_desc desc = {
        .width = (uint32_t)rows.width, .height = (uint32_t)rows.height, .texels = (const uint8_t *)words};
    const rg_gs_pasting pasting = {
        RG_CONSOLE_UPLOADING,
        transfer->origin,
        {{buffer.format, true}, rg_frame_add_texture(local->storage.console.queue.frame, &desc, error), {0}},
        {-rows.x, -rows.y},
        buffer};
    free(words);
    rg_gs_note_change(local, buffer, rows);
    bool ok = pasting.reader.texture.id;
    while (ok && first < end) { /* the rest of a row, whole rows, and the start of one */
        int32_t x = first % rows.width, width = rg_min(rows.width - x, end - first);
        rg_rect box = {rows.x + x, rows.y + first / rows.width, width,
                       width == rows.width ? (end - first) / width : 1};
        ok = rg_gs_paste(local, picture, &pasting, box, error);
        first += box.width * box.height;
    }
    return ok;
}

bool rg_gs_transfer_write(rg_gs_transfer *transfer, rg_gs_local *local, rg_gs_picture *picture,
                          const uint8_t *pixels, uint32_t size, rg_error *error)
{
    if (!transfer->was_opened)
        return rg_fail(error, RG_ERROR_INPUT, "IMAGE data is out of bounds: TRXDIR has opened no transfer");
    if (transfer->done == transfer->total)
        return true;
    rg_gs_buffer buffer = transfer->map.buffer;
    rg_gs_writer writer = {{RG_CONSOLE_UPLOADED, transfer->origin}, buffer, transfer->box};
    if (!transfer->done && !rg_gs_writers_add_transfer(&local->storage.writers, writer, error))
        return false;

    rg_rect rows = transfer->box; /* that this data can reach */
    int32_t rows_done = (int32_t)transfer->done / rows.width;
    uint32_t most_rows = size * 8 / transfer->map.format->bits / (uint32_t)rows.width + 2;
    rows.y += rows_done;
    rows.height = rg_min(rows.height - rows_done, (int32_t)most_rows);
    const data from = {pixels, pixels + size};
    return rg_gs_is_patch(local, buffer, transfer->box)
               ? paste_pixels(transfer, local, picture, from, rows, error)
               : put_pixels(transfer, local, from, rows, error);
}
