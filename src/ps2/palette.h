/* The GS's own copy of a palette. */
#ifndef RG_PS2_PALETTE_H
#define RG_PS2_PALETTE_H

#include "ps2/memory.h"

/* Starts zeroed. A load that goes wrong is harmless until a draw needs the colours. */
typedef struct {
    bool loaded;
    uint32_t colors[RG_GS_PALETTE_SIZE];
    rg_error fault;
} rg_gs_palette;

/* Whether writing this value to TEX0 replaces the palette. */
bool rg_gs_loads_palette(uint64_t tex0);
void rg_gs_palette_load(rg_gs_palette *palette, const rg_gs_memory *memory, uint64_t tex0);
/* Whether a PSMT8 draw with this TEX0 can use the palette. */
bool rg_gs_palette_check(const rg_gs_palette *palette, uint64_t tex0, rg_error *error);

#endif
