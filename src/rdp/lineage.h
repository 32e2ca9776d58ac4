/* How far back the frames of a dump reach: for what lies in memory, the first frame whose drawing it needs.
   It may name a frame that is too early, but never one that is too late. */
#ifndef RG_RDP_LINEAGE_H
#define RG_RDP_LINEAGE_H

#include "rdp/engine.h"

#define RG_RDP_NO_FRAME UINT32_MAX

/* Pixels that were drawn. */
typedef struct {
    rg_console_image image;
    rg_rect box;
    uint32_t since;
    bool only_hidden; /* the host has replaced all but their hidden bits */
} rg_rdp_region;

enum { RG_RDP_REGIONS = 64 };

typedef struct {
    rg_rdp_region regions[RG_RDP_REGIONS];
    uint32_t count;
    uint32_t untracked; /* for whatever found no room there */
    uint32_t tmem[RG_RDP_TMEM_SIZE], all_of_tmem;
} rg_rdp_lineage;

void rg_rdp_begin_lineage(rg_rdp_lineage *lineage);
void rg_rdp_note_commit(rg_rdp_lineage *lineage, bool is_hidden);
void rg_rdp_note_load(rg_rdp_lineage *lineage, const rg_rdp_load *load, const rg_rdp_sources *sources);
void rg_rdp_note_draw(rg_rdp_lineage *lineage, const rg_rdp_state *state, const rg_rdp_primitive *primitive,
                      const rg_rdp_cover *cover, uint32_t frame);
/* For the data of some cells, and their hidden bits if asked; or RG_RDP_NO_FRAME. */
uint32_t rg_rdp_lineage_of(const rg_rdp_lineage *lineage, rg_console_range cells, bool with_hidden);

#endif
