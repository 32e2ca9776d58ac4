/* How far back the frames of a dump reach: for what lies in memory, the first frame whose drawing it needs.
   It may name a frame that is too early, but never one that is too late. */
#ifndef RG_RDP_LINEAGE_H
#define RG_RDP_LINEAGE_H

#include "rdp/engine.h"

typedef struct rg_rdp_lineage rg_rdp_lineage;

/* Once it has looked at `budget` cells, it names frame 0 for everything. Free it with free(). */
rg_rdp_lineage *rg_rdp_lineage_create(uint64_t budget);

void rg_rdp_note_commit(rg_rdp_lineage *lineage, bool is_hidden);
void rg_rdp_note_load(rg_rdp_lineage *lineage, const rg_rdp_load *load, const rg_rdp_sources *sources);
void rg_rdp_note_draw(rg_rdp_lineage *lineage, const rg_rdp_state *state, const rg_rdp_primitive *primitive,
                      const rg_rdp_cover *cover, uint32_t frame);
/* For the data of some cells. If only the host wrote them, it is above any frame's number. */
uint32_t rg_rdp_lineage_of(rg_rdp_lineage *lineage, rg_console_range cells);

#endif
