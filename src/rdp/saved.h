/* What commands left in memory and TMEM, drawn and read back, so that a later frame can start from there. */
#ifndef RG_RDP_SAVED_H
#define RG_RDP_SAVED_H

#include "rdp/staging.h"

/* Free `words`. */
typedef struct {
    bool has_page[RG_RDP_PAGES];
    uint32_t *words; /* one for each byte of TMEM, and then for each cell of those pages */
} rg_rdp_saved;

/* Adds the pages that were drawn to `has_page`, and renders the RDP's frame, whose picture it takes over. */
bool rg_rdp_save(rg_rdp *rdp, rg_rdp_saved *saved, rg_error *error);
/* For an RDP that has drawn nothing. */
void rg_rdp_restore(rg_rdp *rdp, const rg_rdp_saved *saved);

#endif
