#include "ps2/palette.h"

#include "ps2/state.h"

bool rg_gs_loads_palette(uint64_t tex0)
{
    /* The low bits of every indexed format are 3 (256 colours) or 4 (16). */
    return rg_gs_get(tex0, RG_GS_TEX0_CLD) && (rg_gs_get(tex0, RG_GS_TEX0_PSM) & 7) >= 3;
}

static bool field_is(uint64_t tex0, rg_gs_field field, uint32_t wanted, const char *feature, rg_error *error)
{
    return rg_gs_get(tex0, field) == wanted || rg_gs_refuse(field, rg_gs_get(tex0, field), feature, error);
}

static bool check_format(uint64_t tex0, rg_error *error)
{
    return field_is(tex0, RG_GS_TEX0_CPSM, RG_GS_PSMCT32, "a palette format other than PSMCT32", error) &&
           field_is(tex0, RG_GS_TEX0_CSA, 0, "a palette offset", error);
}

void rg_gs_palette_load(rg_gs_palette *palette, const rg_gs_memory *memory, uint64_t tex0)
{
    rg_error *fault = &palette->fault;
    palette->loaded = false;
    if (!field_is(tex0, RG_GS_TEX0_CLD, 1, "loading a palette other than by CLD=1", fault) ||
        !field_is(tex0, RG_GS_TEX0_PSM, RG_GS_PSMT8, "loading a palette for this format", fault) ||
        !field_is(tex0, RG_GS_TEX0_CSM, 0, "the CSM2 palette order", fault) || !check_format(tex0, fault))
        return;

    rg_gs_buffer buffer = {rg_gs_get(tex0, RG_GS_TEX0_CBP), 1, RG_GS_PSMCT32};
    const rg_gs_lines sixteen = {{UINT16_MAX}};
    if (!rg_gs_memory_check_read(memory, buffer, &sixteen, &sixteen, fault)) {
        rg_fail_in(fault, "the palette at TEX0 CBP=%u", buffer.base);
        return;
    }
    for (uint32_t i = 0; i < RG_GS_PALETTE_SIZE; i++)
        palette->colors[rg_gs_palette_place(i)] = rg_gs_memory_read(memory, buffer, i % 16, i / 16);
    palette->loaded = true;
}

bool rg_gs_palette_check(const rg_gs_palette *palette, uint64_t tex0, rg_error *error)
{
    if (palette->loaded)
        return check_format(tex0, error);
    if (palette->fault.code == RG_OK)
        return rg_fail(error, RG_ERROR_INPUT,
                       "TEX0 PSM=PSMT8 needs a palette, and none was loaded with CLD=1");
    return rg_fail_with(error, &palette->fault);
}
