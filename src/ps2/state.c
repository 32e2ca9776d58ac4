#include "ps2/state.h"

#include "ps2/layout.h"

enum { FIRST_AUTOMATIC_TW = 5, AUTOMATIC_LEVELS = 3 };

void rg_gs_state_init(rg_gs_state *state)
{
    *state = (rg_gs_state){0};
    state->values[RG_GS_PRMODECONT] = 1;
    state->values[RG_GS_RGBAQ] = rg_gs_put(RG_GS_RGBAQ_Q, rg_bits_of(1));
}

static uint64_t with_bits_of(uint64_t old, uint64_t value, uint64_t mask)
{
    return (old & ~mask) | (value & mask);
}

/* With MTBA, square levels follow one another. */
static void place_levels(uint64_t tex0, uint64_t *miptbp1)
{
    if (rg_gs_get(tex0, RG_GS_TEX0_TW) < FIRST_AUTOMATIC_TW)
        return;
    uint32_t bits = 32u >> rg_gs_format_of(rg_gs_get(tex0, RG_GS_TEX0_PSM))->layout->parts_log2;
    uint32_t base = rg_gs_get(tex0, RG_GS_TEX0_TBP0), width = 1u << rg_gs_get(tex0, RG_GS_TEX0_TW);
    *miptbp1 = 0;
    for (uint32_t level = 0; level < AUTOMATIC_LEVELS; level++) {
        base += rg_umax((uint32_t)((uint64_t)width * width * bits / 8 / RG_GS_BLOCK_BYTES), 1);
        width /= 2;
        *miptbp1 |= rg_gs_put(RG_GS_MIPTBP1_TBP1 + 2 * level, base) |
                    rg_gs_put(RG_GS_MIPTBP1_TBW1 + 2 * level, rg_umax(width / 64, 1));
    }
}

uint32_t rg_gs_state_write(rg_gs_state *state, uint32_t address, uint64_t value)
{
    uint64_t *values = state->values, type = rg_gs_put(RG_GS_PRIM_TYPE, UINT32_MAX);
    bool prim_has_attributes = rg_gs_get(values[RG_GS_PRMODECONT], RG_GS_PRMODECONT_AC);
    state->written[address] = true;
    switch (address) {
    case RG_GS_PRIM: value = prim_has_attributes ? value : with_bits_of(values[address], value, type); break;
    case RG_GS_PRMODE:
        address = RG_GS_PRIM;
        value = with_bits_of(values[address], value, prim_has_attributes ? 0 : ~type);
        break;
    case RG_GS_XYZF2:
    case RG_GS_XYZF3: values[RG_GS_FOG] = value; break;
    case RG_GS_TEX0:
    case RG_GS_TEX0 + 1:
        if (rg_gs_get(values[RG_GS_TEX1 + address - RG_GS_TEX0], RG_GS_TEX1_MTBA))
            place_levels(value, &values[RG_GS_MIPTBP1 + address - RG_GS_TEX0]);
        break;
    case RG_GS_TEX2:
    case RG_GS_TEX2 + 1:
        address -= RG_GS_TEX2 - RG_GS_TEX0;
        state->written[address] = true;
        value = with_bits_of(values[address], value,
                             rg_gs_put(RG_GS_TEX0_PSM, UINT32_MAX) |
                                 UINT64_MAX << rg_gs_fields[RG_GS_TEX0_CBP].first);
        break;
    default: break;
    }
    values[address] = value;
    return address;
}

uint32_t rg_gs_state_address(const rg_gs_state *state, rg_gs_register name)
{
    bool second = rg_gs_get(state->values[RG_GS_PRIM], RG_GS_PRIM_CTXT);
    return name + (second && rg_gs_register_layout(name + 1) == name);
}

rg_gs_buffer rg_gs_state_frame(const rg_gs_state *state)
{
    uint64_t frame = rg_gs_state_value(state, RG_GS_FRAME);
    return (rg_gs_buffer){rg_gs_get(frame, RG_GS_FRAME_FBP) * RG_GS_PAGE_BLOCKS,
                          rg_gs_get(frame, RG_GS_FRAME_FBW), rg_gs_get(frame, RG_GS_FRAME_PSM)};
}

static bool refuse_in(uint32_t address, rg_gs_field field, uint32_t value, const char *feature,
                      rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT, "%s %s: %s is not implemented", rg_gs_register_name(address),
                   rg_gs_describe_field(field, value).text, feature);
}

bool rg_gs_refuse(rg_gs_field field, uint32_t value, const char *feature, rg_error *error)
{
    return refuse_in(rg_gs_fields[field].layout, field, value, feature, error);
}

bool rg_gs_state_refuse(const rg_gs_state *state, rg_gs_field field, const char *feature, rg_error *error)
{
    return refuse_in(rg_gs_state_address(state, rg_gs_fields[field].layout), field,
                     rg_gs_state_get(state, field), feature, error);
}
