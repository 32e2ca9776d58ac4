/* Textures as draws see them: snapshots of memory, with palette and wrapping already applied. */
#ifndef RG_PS2_TEXTURE_H
#define RG_PS2_TEXTURE_H

#include "ps2/primitive.h"

/* Colours for the indices in `window` and one more column, row after row. For filtering, each is followed
   by the one below it, so that a sample's four lie together. */
typedef struct {
    rg_gs_texture texture;
    uint32_t palette[RG_GS_PALETTE_SIZE];
    rg_gs_range window[2];
    rg_buffer buffer; /* id 0 in a free slot */
} rg_gs_snapshot;

enum { RG_GS_KEPT_SNAPSHOTS = 256, RG_GS_MAX_SNAPSHOT_TEXELS = 1 << 27 };

/* Starts zeroed. */
typedef struct {
    rg_gs_snapshot slots[RG_GS_KEPT_SNAPSHOTS];
    uint32_t taken;
    uint64_t texels;
} rg_gs_snapshots;

static inline bool rg_gs_range_contains(rg_gs_range outer, rg_gs_range inner)
{
    return outer.first <= inner.first && inner.last <= outer.last;
}

static inline uint32_t rg_gs_range_length(rg_gs_range range)
{
    return (uint32_t)(range.last - range.first + 1);
}

/* The indices that between them read every texel: a clamp's region, or one period of a repeat. */
rg_gs_range rg_gs_whole_range(rg_gs_wrap wrap);
/* Indices that read the same texels as `range`, and are no more than the whole range. */
rg_gs_range rg_gs_reduce_range(rg_gs_wrap wrap, rg_gs_range range);

/* Whether memory holds this texture at the indices in two reduced ranges. */
bool rg_gs_texture_check(const rg_gs_texture *texture, const rg_gs_range texels[2],
                         const rg_gs_memory *memory, rg_error *error);

/* Finds or takes a snapshot that serves two reduced ranges. NULL on failure. */
const rg_gs_snapshot *rg_gs_snapshots_get(rg_gs_snapshots *snapshots, const rg_gs_texture *texture,
                                          const rg_gs_range texels[2], const rg_gs_memory *memory,
                                          const uint32_t palette[RG_GS_PALETTE_SIZE], rg_frame *frame,
                                          rg_error *error);
/* Call when the buffer at `base` has changed. */
void rg_gs_snapshots_forget(rg_gs_snapshots *snapshots, uint32_t base);

#endif
