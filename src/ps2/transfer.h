/* Transfers from the host into local memory. */
#ifndef RG_PS2_TRANSFER_H
#define RG_PS2_TRANSFER_H

#include "ps2/state.h"

/* Zeroed, none is open. */
typedef struct {
    rg_gs_buffer buffer;
    rg_rect box;
    uint32_t done, total; /* pixels */
} rg_gs_transfer;

/* Acts on a write to TRXDIR. */
bool rg_gs_transfer_open(rg_gs_transfer *transfer, const rg_gs_state *state, rg_error *error);
/* `size` is a multiple of 8. Sets `*changed` if the buffer now reads differently. */
bool rg_gs_transfer_write(rg_gs_transfer *transfer, rg_gs_memory *memory, const uint8_t *pixels,
                          uint32_t size, bool *changed, rg_error *error);
bool rg_gs_transfer_check_finished(const rg_gs_transfer *transfer, rg_error *error);

#endif
