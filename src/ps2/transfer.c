#include "ps2/transfer.h"

#include "raster/bits.h"

enum { FROM_HOST, TO_HOST, LOCAL_COPY, CANCEL };

bool rg_gs_transfer_check_finished(const rg_gs_transfer *transfer, rg_error *error)
{
    return transfer->done == transfer->total ||
           rg_fail(error, RG_ERROR_INPUT,
                   "the transfer to BITBLTBUF DBP=%u is truncated: TRXREG promises %u pixels, and %u came",
                   transfer->buffer.base, transfer->total, transfer->done);
}

static bool fail_in(const rg_gs_transfer *transfer, rg_error *error)
{
    return rg_fail_in(error, "the transfer of TRXPOS and TRXREG to BITBLTBUF DBP=%u DBW=%u",
                      transfer->buffer.base, transfer->buffer.width);
}

bool rg_gs_transfer_open(rg_gs_transfer *transfer, const rg_gs_state *state, rg_error *error)
{
    uint32_t direction = rg_gs_state_get(state, RG_GS_TRXDIR_XDIR);
    if (direction == CANCEL) {
        *transfer = (rg_gs_transfer){0};
        return true;
    }
    if (direction != FROM_HOST)
        return rg_gs_refuse(RG_GS_TRXDIR_XDIR, direction,
                            direction == TO_HOST ? "reading memory back" : "copying within memory", error);
    if (!rg_gs_transfer_check_finished(transfer, error))
        return false;
    uint32_t format = rg_gs_state_get(state, RG_GS_BITBLTBUF_DPSM);
    if (format != RG_GS_PSMCT32 && format != RG_GS_PSMT8)
        return rg_gs_refuse(RG_GS_BITBLTBUF_DPSM, format,
                            "a format other than PSMCT32 and PSMT8, here or in TEX0,", error);

    uint32_t width = rg_gs_state_get(state, RG_GS_TRXREG_RRW),
             height = rg_gs_state_get(state, RG_GS_TRXREG_RRH);
    *transfer = (rg_gs_transfer){
        .buffer = {rg_gs_state_get(state, RG_GS_BITBLTBUF_DBP), rg_gs_state_get(state, RG_GS_BITBLTBUF_DBW),
                   format},
        .box = {(int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_DSAX),
                (int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_DSAY), (int32_t)width, (int32_t)height},
        .total = width * height,
    };
    return !transfer->total || rg_gs_check_box(transfer->buffer, transfer->box, error) ||
           fail_in(transfer, error);
}

bool rg_gs_transfer_write(rg_gs_transfer *transfer, rg_gs_memory *memory, const uint8_t *pixels,
                          uint32_t size, bool *changed, rg_error *error)
{
    if (transfer->done == transfer->total)
        return rg_fail(
            error, RG_ERROR_INPUT,
            "IMAGE data is out of bounds: TRXDIR has opened no transfer, or its TRXREG box is full");
    uint32_t pixel_bytes = rg_gs_pixel_bytes(transfer->buffer.format), width = (uint32_t)transfer->box.width;
    uint32_t wanted = (transfer->total - transfer->done) * pixel_bytes;
    if (size >= wanted + RG_GS_QUADWORD_BYTES) /* the last quadword may end in padding */
        return rg_fail(
            error, RG_ERROR_INPUT,
            "IMAGE data is out of bounds: %u bytes come, and the %ux%d box of TRXREG has room for %u", size,
            width, transfer->box.height, wanted);

    for (uint32_t end = transfer->done + rg_umin(size, wanted) / pixel_bytes; transfer->done < end;) {
        uint32_t x = transfer->done % width, y = transfer->done / width;
        uint32_t count = rg_umin(width - x, end - transfer->done);
        if (!rg_gs_memory_write(memory, transfer->buffer, (uint32_t)transfer->box.x + x,
                                (uint32_t)transfer->box.y + y, pixels, count, changed, error))
            return fail_in(transfer, error);
        pixels += count * pixel_bytes;
        transfer->done += count;
    }
    return true;
}
