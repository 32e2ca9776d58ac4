#include "ps2/levels.h"

enum { ONE = 1 << RG_GS_TAP_FRACTION };

/* With the logarithm that the pixels use. */
static float level_of_detail(const rg_gs_sampler *sampler, float q)
{
    float log = rg_float_of(rg_op_evaluate(RG_OP_LOG2, (uint32_t[RG_MAX_OPERANDS]){rg_bits_of(q)}, 0));
    return (float)sampler->bias / 16 - (sampler->q_weight ? (float)sampler->q_weight * log : 0);
}

static uint32_t in_fixed_point(const rg_gs_sampler *sampler, float detail)
{
    float last = (float)sampler->last_level;
    uint32_t fixed = (uint32_t)((detail > last ? last : detail > 0 ? detail : 0) * (float)ONE);
    return sampler->mipmapping == RG_GS_MIXED_LEVELS ? fixed : (fixed + ONE / 2) / ONE * ONE;
}

rg_gs_taps rg_gs_choose_taps(const rg_gs_sampler *sampler, const rg_gs_primitive *primitive)
{
    rg_gs_taps taps = {.items = {{0, sampler->magnifies_bilinear}}, .count = 1};
    bool filters_differ = sampler->magnifies_bilinear != sampler->minifies_bilinear;
    if (!sampler->last_level && !filters_differ)
        return taps;
    float least = level_of_detail(sampler, primitive->most_q),
          most = level_of_detail(sampler, primitive->least_q);
    if (most <= 0)
        return taps;
    taps.has_magnifier = filters_differ && least <= 0;
    taps.count = taps.has_magnifier;
    uint32_t first = in_fixed_point(sampler, least), last = in_fixed_point(sampler, most);
    for (uint32_t level = first / ONE; level <= (last + ONE - 1) / ONE; level++)
        taps.items[taps.count++] = (rg_gs_tap){level, sampler->minifies_bilinear};
    taps.varies = taps.count > 1 && least != most;
    taps.fraction = first % ONE;
    return taps;
}

/* A neighbour with weight 0 does not count as read. */
rg_gs_range rg_gs_tap_indices(rg_gs_tap tap, rg_gs_range sixteenths)
{
    int32_t first = sixteenths.first >> tap.level, last = sixteenths.last >> tap.level;
    return tap.bilinear ? (rg_gs_range){(first - 8) >> 4, (last + 7) >> 4}
                        : (rg_gs_range){first >> 4, last >> 4};
}
