#include "ps2/registers.h"

#include "raster/bits.h"

#include <stdio.h>

const rg_gs_field_info rg_gs_fields[RG_GS_FIELD_COUNT] = {
#define FIELD(layout, name, first, last, kind) {RG_GS_##layout, #name, first, last, RG_GS_KIND_##kind},
#include "ps2/fields.def"
#undef FIELD
};

#define LIKE(name, layout) [RG_GS_##name] = {#name, RG_GS_##layout}
#define ONE(name) LIKE(name, name)
#define TWO(name, layout) LIKE(name, layout), [RG_GS_##name + 1] = {#name "_2", RG_GS_##layout}

static const struct {
    const char *name;
    rg_gs_register layout;
} registers[RG_GS_ADDRESS_COUNT] = {
    ONE(PRIM),
    ONE(RGBAQ),
    ONE(ST),
    ONE(UV),
    ONE(XYZF2),
    ONE(XYZ2),
    TWO(TEX0, TEX0),
    TWO(CLAMP, CLAMP),
    ONE(FOG),
    LIKE(XYZF3, XYZF2),
    LIKE(XYZ3, XYZ2),
    ONE(NOP),
    TWO(TEX1, TEX1),
    TWO(TEX2, TEX0),
    TWO(XYOFFSET, XYOFFSET),
    ONE(PRMODECONT),
    LIKE(PRMODE, PRIM),
    ONE(TEXCLUT),
    ONE(SCANMSK),
    TWO(MIPTBP1, MIPTBP1),
    TWO(MIPTBP2, MIPTBP2),
    ONE(TEXA),
    ONE(FOGCOL),
    ONE(TEXFLUSH),
    TWO(SCISSOR, SCISSOR),
    TWO(ALPHA, ALPHA),
    ONE(DIMX),
    ONE(DTHE),
    ONE(COLCLAMP),
    TWO(TEST, TEST),
    ONE(PABE),
    TWO(FBA, FBA),
    TWO(FRAME, FRAME),
    TWO(ZBUF, ZBUF),
    ONE(BITBLTBUF),
    ONE(TRXPOS),
    ONE(TRXREG),
    ONE(TRXDIR),
    ONE(HWREG),
    ONE(SIGNAL),
    ONE(FINISH),
    ONE(LABEL),
    ONE(UNUSED),
    [RG_GS_AD] = {"A+D", RG_GS_AD},
};

bool rg_gs_to_sixteenths(rg_gs_field field, double value, uint32_t *sixteenths)
{
    double scaled = value * 16 + 0.5;
    bool fits = scaled >= 0 && scaled < rg_gs_field_max(field) + 1.0;
    *sixteenths = fits ? (uint32_t)scaled : 0;
    return fits;
}

const char *rg_gs_register_name(uint32_t address)
{
    return address < RG_GS_ADDRESS_COUNT ? registers[address].name : NULL;
}

rg_gs_register rg_gs_register_layout(uint32_t address)
{
    return rg_gs_register_name(address) ? registers[address].layout : RG_GS_NOP;
}

rg_gs_register rg_gs_packed_layout(uint32_t descriptor)
{
    switch (descriptor) {
    case RG_GS_RGBAQ: return RG_GS_PACKED_RGBAQ;
    case RG_GS_ST: return RG_GS_PACKED_ST;
    case RG_GS_UV: return RG_GS_PACKED_UV;
    case RG_GS_XYZF2: return RG_GS_PACKED_XYZF2;
    case RG_GS_XYZ2: return RG_GS_PACKED_XYZ2;
    case RG_GS_FOG: return RG_GS_PACKED_FOG;
    case RG_GS_AD: return RG_GS_PACKED_AD;
    default: return rg_gs_register_layout(descriptor);
    }
}

static const char *const value_names[][RG_GS_NAMED_VALUES] = {
    [RG_GS_KIND_TYPE] = {"POINT", "LINE", "LINE_STRIP", "TRIANGLE", "TRIANGLE_STRIP", "TRIANGLE_FAN",
                         "SPRITE"},
    [RG_GS_KIND_FORMAT] =
        {"PSMCT32", "PSMCT24", "PSMCT16", [0x0a] = "PSMCT16S", [0x13] = "PSMT8",
         "PSMT4", [0x1b] = "PSMT8H", [0x24] = "PSMT4HL", [0x2c] = "PSMT4HH", [0x30] = "PSMZ32", "PSMZ24",
         "PSMZ16", [0x3a] = "PSMZ16S"},
    [RG_GS_KIND_FUNCTION] = {"MODULATE", "DECAL", "HIGHLIGHT", "HIGHLIGHT2"},
    [RG_GS_KIND_WRAP] = {"REPEAT", "CLAMP", "REGION_CLAMP", "REGION_REPEAT"},
    [RG_GS_KIND_FILTER] = {"NEAREST", "LINEAR", "NEAREST_MIPMAP_NEAREST", "NEAREST_MIPMAP_LINEAR",
                           "LINEAR_MIPMAP_NEAREST", "LINEAR_MIPMAP_LINEAR"},
    [RG_GS_KIND_ALPHA_TEST] = {"NEVER", "ALWAYS", "LESS", "LEQUAL", "EQUAL", "GEQUAL", "GREATER", "NOTEQUAL"},
    [RG_GS_KIND_ALPHA_FAIL] = {"KEEP", "FB_ONLY", "ZB_ONLY", "RGB_ONLY"},
    [RG_GS_KIND_DEPTH_TEST] = {"NEVER", "ALWAYS", "GEQUAL", "GREATER"},
    [RG_GS_KIND_BLEND_COLOR] = {"SOURCE", "FRAME", "ZERO"},
    [RG_GS_KIND_BLEND_ALPHA] = {"SOURCE", "FRAME", "FIX"},
    [RG_GS_KIND_MODE] = {"PACKED", "REGLIST", "IMAGE"},
    [RG_GS_KIND_LINK] = {"REFE", "CNT", "NEXT", "REF", "REFS", "CALL", "RET", "END"},
};

const char *rg_gs_value_name(rg_gs_field field, uint32_t value)
{
    bool may_have_name = value < RG_GS_NAMED_VALUES && value <= rg_gs_field_max(field);
    return may_have_name ? value_names[rg_gs_fields[field].kind][value] : NULL;
}

rg_gs_field_text rg_gs_describe_field(rg_gs_field field, uint32_t value)
{
    const rg_gs_field_info *info = &rg_gs_fields[field];
    const char *value_name = rg_gs_value_name(field, value);
    rg_gs_field_text out;
    if (value_name)
        snprintf(out.text, sizeof out.text, "%s=%s", info->name, value_name);
    else if (info->kind == RG_GS_KIND_FLOAT)
        snprintf(out.text, sizeof out.text, "%s=%.9g", info->name, (double)rg_float_of(value));
    else if (info->kind == RG_GS_KIND_SIXTEENTHS)
        snprintf(out.text, sizeof out.text, "%s=%.9g", info->name, value / 16.0);
    else
        snprintf(out.text, sizeof out.text, "%s=%u", info->name, value);
    return out;
}
