/* A dump's staging copy of RDRAM, or of the hidden memory. Replacing all of that costs only the pages that
   differ: those that were staged or drawn since the last time. */
#ifndef RG_RDP_STAGING_H
#define RG_RDP_STAGING_H

#include "rdp/engine.h"

/* `bytes` is NULL for a commit. */
typedef struct {
    const uint8_t *bytes;
    uint32_t address, size;
} rg_rdp_staged;

enum { RG_RDP_PAGES = RG_CONSOLE_MOST_CELLS / RG_CONSOLE_PAGE };

/* Start zeroed but for `is_hidden`, and free `bytes`. */
typedef struct {
    bool is_hidden;
    uint8_t *bytes;
    bool is_used[RG_RDP_PAGES]; /* other pages of `bytes` are not cleared yet */
    bool changed[RG_RDP_PAGES];
} rg_rdp_staging;

bool rg_rdp_stage(rg_rdp_staging *staging, rg_rdp *rdp, rg_rdp_staged step, rg_error *error);
/* The same as all the steps in turn, without the writes that later ones hide. */
bool rg_rdp_stage_all(rg_rdp_staging *staging, rg_rdp *rdp, const rg_rdp_staged *steps, size_t count,
                      rg_error *error);

#endif
