/* Finding texels and palettes that a program is unlikely to have meant. A console draws them all the same. */
#ifndef RG_PS2_STALE_H
#define RG_PS2_STALE_H

#include "ps2/decode.h"

/* Starts zeroed. */
typedef struct {
    bool reported[RG_GS_MEMORY_BLOCKS]; /* by a texture's base */

    /* What was last found to be in order. */
    rg_gs_texture texture;
    rg_gs_range indices[2];
    size_t writer_count;
    uint64_t texels_checked; /* since any of those but the indices changed */
    bool tried_whole;
    rg_gs_map map;
} rg_gs_stale_check;

/* Whether reading these indices, before wrapping, is in order. If not, and for the first time with this
   texture, `finding` says why. */
bool rg_gs_texels_are_fresh(rg_gs_stale_check *check, const rg_gs_storage *storage,
                            const rg_gs_texture *texture, const rg_gs_range indices[2], rg_error *finding);

#endif
