/* The GS's own store of palettes: 512 halfwords. It is kept as a memory of its own, a halfword in each cell,
   because a load may take pixels that were drawn. */
#ifndef RG_PS2_PALETTE_H
#define RG_PS2_PALETTE_H

#include "console/memory.h"
#include "ps2/mode.h"
#include "ps2/writers.h"

enum {
    RG_GS_PALETTE_CELLS = RG_CONSOLE_PAGE,
    RG_GS_PALETTE_GROUP = 16, /* the entries that CSA counts in */
    RG_GS_HIGH_HALVES = 256,  /* from the low half of a 32-bit entry to its high half */
    RG_GS_PALETTE_GROUPS = 32,
};

/* The last load of sixteen halfwords, for warnings and for `explain`. */
typedef struct {
    bool loaded;
    bool from_nothing; /* what it was loaded from had never been written */
    bool was_overwritten, has_one_writer;
    rg_origin origin;
    rg_gs_buffer from;
    rg_gs_writer writer; /* that overwrote it, or else of its first entry */
} rg_gs_palette_group;

typedef struct {
    rg_console_pages store;
    uint64_t version;       /* changes when the store may have */
    uint32_t remembered[2]; /* CBP0 and CBP1 */
    rg_gs_palette_group groups[RG_GS_PALETTE_GROUPS];
    rg_error fault; /* of the last load, which is harmless until a draw needs the colours */
} rg_gs_palette;

/* Sets the bits and the first entry of the colours that an indexed texture uses. */
bool rg_gs_palette_entries(uint64_t tex0, rg_gs_coloring *coloring, rg_error *error);

/* Does what writing this value to TEX0 does. */
bool rg_gs_palette_load(rg_gs_palette *palette, rg_console *console, const rg_gs_writers *writers,
                        uint64_t tex0, uint64_t texclut, rg_error *error);

/* The load of the first `count` colours and what wrote them before; RG_CONSOLE_UNWRITTEN unless there is one.
 */
void rg_gs_palette_sources(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t count,
                           rg_console_source sources[2]);

/* Whether the first `count` colours can be read while recording. */
bool rg_gs_palette_is_known(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t count);
/* The 16 or 32 bits of one of those. */
uint32_t rg_gs_palette_entry(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t index);

#endif
