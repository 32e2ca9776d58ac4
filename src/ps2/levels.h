/* Which mipmap levels a primitive samples, and with which filters. */
#ifndef RG_PS2_LEVELS_H
#define RG_PS2_LEVELS_H

#include "ps2/primitive.h"

/* A tap is one level with one filter. Those of a primitive are level 0 with MMAG, if that differs from MMIN
   and may be needed, and then a run of levels. */
enum { RG_GS_MOST_TAPS = 1 + RG_GS_LEVELS, RG_GS_TAP_FRACTION = 22 };

typedef struct {
    uint32_t level;
    bool bilinear;
} rg_gs_tap;

typedef struct {
    rg_gs_tap items[RG_GS_MOST_TAPS];
    uint32_t count;
    bool has_magnifier;
    bool varies;       /* each pixel chooses by its Q */
    uint32_t fraction; /* otherwise, of the second tap if there is one, in RG_GS_TAP_FRACTION bits */
} rg_gs_taps;

rg_gs_taps rg_gs_choose_taps(const rg_gs_sampler *sampler, const rg_gs_primitive *primitive);

/* The indices that a tap reads between these sixteenths of level 0, before wrapping. */
rg_gs_range rg_gs_tap_indices(rg_gs_tap tap, rg_gs_range sixteenths);

#endif
