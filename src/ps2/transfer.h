/* Transfers from the host into local memory. */
#ifndef RG_PS2_TRANSFER_H
#define RG_PS2_TRANSFER_H

#include "ps2/picture.h"

enum { RG_GS_FROM_HOST, RG_GS_TO_HOST, RG_GS_LOCAL_COPY, RG_GS_NO_TRANSFER }; /* TRXDIR */

/* Zeroed, none was ever opened. */
typedef struct {
    bool was_opened;
    rg_origin origin;
    rg_gs_map map;
    rg_rect box;
    uint32_t done, total; /* pixels */
    uint64_t waiting;     /* the start of a pixel that is split between two tags */
    uint32_t waiting_bits;
} rg_gs_transfer;

/* The buffer and the box that the registers have a transfer or a copy write. */
bool rg_gs_destination_of(const rg_gs_state *state, rg_gs_buffer *buffer, rg_rect *box, rg_error *error);

bool rg_gs_transfer_open(rg_gs_transfer *transfer, const rg_gs_state *state, rg_origin origin,
                         rg_error *error);
/* `size` is a multiple of 4. What comes after the last pixel is dropped. */
bool rg_gs_transfer_write(rg_gs_transfer *transfer, rg_gs_local *local, rg_gs_picture *picture,
                          const uint8_t *pixels, uint32_t size, rg_error *error);
bool rg_gs_transfer_check_finished(const rg_gs_transfer *transfer, rg_error *error);

#endif
