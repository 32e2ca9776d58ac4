/* The GS's registers and the GIF's quadwords: addresses, names and bit fields. */
#ifndef RG_PS2_REGISTERS_H
#define RG_PS2_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A register's address. Those of the second context follow the first's, and share their fields. */
typedef enum {
    RG_GS_PRIM = 0x00,
    RG_GS_RGBAQ = 0x01,
    RG_GS_ST = 0x02,
    RG_GS_UV = 0x03,
    RG_GS_XYZF2 = 0x04,
    RG_GS_XYZ2 = 0x05,
    RG_GS_TEX0 = 0x06,
    RG_GS_CLAMP = 0x08,
    RG_GS_FOG = 0x0a,
    RG_GS_XYZF3 = 0x0c,
    RG_GS_XYZ3 = 0x0d,
    RG_GS_AD = 0x0e, /* A+D and NOP are descriptors: as addresses they do nothing */
    RG_GS_NOP = 0x0f,
    RG_GS_TEX1 = 0x14,
    RG_GS_TEX2 = 0x16,
    RG_GS_XYOFFSET = 0x18,
    RG_GS_PRMODECONT = 0x1a,
    RG_GS_PRMODE = 0x1b,
    RG_GS_TEXCLUT = 0x1c,
    RG_GS_SCANMSK = 0x22,
    RG_GS_MIPTBP1 = 0x34,
    RG_GS_MIPTBP2 = 0x36,
    RG_GS_TEXA = 0x3b,
    RG_GS_FOGCOL = 0x3d,
    RG_GS_TEXFLUSH = 0x3f,
    RG_GS_SCISSOR = 0x40,
    RG_GS_ALPHA = 0x42,
    RG_GS_DIMX = 0x44,
    RG_GS_DTHE = 0x45,
    RG_GS_COLCLAMP = 0x46,
    RG_GS_TEST = 0x47,
    RG_GS_PABE = 0x49,
    RG_GS_FBA = 0x4a,
    RG_GS_FRAME = 0x4c,
    RG_GS_ZBUF = 0x4e,
    RG_GS_BITBLTBUF = 0x50,
    RG_GS_TRXPOS = 0x51,
    RG_GS_TRXREG = 0x52,
    RG_GS_TRXDIR = 0x53,
    RG_GS_HWREG = 0x54,
    RG_GS_SIGNAL = 0x60,
    RG_GS_FINISH = 0x61,
    RG_GS_LABEL = 0x62,
    RG_GS_UNUSED = 0x7f, /* programs pad A+D lists with it */
    RG_GS_ADDRESS_COUNT,

    /* Not addresses: the layouts of whole quadwords. */
    RG_GS_TAG = 0x100,
    RG_GS_PACKED_RGBAQ,
    RG_GS_PACKED_ST,
    RG_GS_PACKED_UV,
    RG_GS_PACKED_XYZF2,
    RG_GS_PACKED_XYZ2,
    RG_GS_PACKED_FOG,
    RG_GS_PACKED_AD,
    RG_GS_DMA,
} rg_gs_register;

enum {
    RG_GS_POINTS,
    RG_GS_LINES,
    RG_GS_LINE_STRIP,
    RG_GS_TRIANGLES,
    RG_GS_STRIP,
    RG_GS_FAN,
    RG_GS_SPRITES,
    RG_GS_RESERVED_TYPE
};
enum {
    RG_GS_PSMCT32 = 0,
    RG_GS_PSMCT24 = 0x01,
    RG_GS_PSMCT16 = 0x02,
    RG_GS_PSMCT16S = 0x0a,
    RG_GS_PSMT8 = 0x13,
    RG_GS_PSMT4 = 0x14,
    RG_GS_PSMT8H = 0x1b,
    RG_GS_PSMT4HL = 0x24,
    RG_GS_PSMT4HH = 0x2c,
    RG_GS_PSMZ32 = 0x30,
    RG_GS_PSMZ24 = 0x31,
    RG_GS_PSMZ16 = 0x32,
    RG_GS_PSMZ16S = 0x3a,
};
enum { RG_GS_MODULATE, RG_GS_DECAL, RG_GS_HIGHLIGHT, RG_GS_HIGHLIGHT2 };
enum { RG_GS_WRAP_REPEAT, RG_GS_WRAP_CLAMP, RG_GS_WRAP_REGION_CLAMP, RG_GS_WRAP_REGION_REPEAT };
enum { RG_GS_FAIL_KEEP, RG_GS_FAIL_FB_ONLY, RG_GS_FAIL_ZB_ONLY, RG_GS_FAIL_RGB_ONLY };
enum { RG_GS_Z_NEVER, RG_GS_Z_ALWAYS, RG_GS_Z_GEQUAL, RG_GS_Z_GREATER };
enum { RG_GS_BLEND_SOURCE, RG_GS_BLEND_FRAME, RG_GS_BLEND_ZERO, RG_GS_BLEND_FIX = 2 };
enum { RG_GS_FLG_PACKED, RG_GS_FLG_REGLIST, RG_GS_FLG_IMAGE };
enum { RG_GS_REFE, RG_GS_CNT, RG_GS_NEXT, RG_GS_REF, RG_GS_REFS, RG_GS_CALL, RG_GS_RET, RG_GS_END };

typedef enum {
#define FIELD(layout, name, first, last, kind) RG_GS_##layout##_##name,
#include "ps2/fields.def"
#undef FIELD
    RG_GS_FIELD_COUNT
} rg_gs_field;

/* What a field's bits mean. The kinds after RG_GS_KIND_FLOAT have names for their values. */
typedef enum {
    RG_GS_KIND_NUMBER,
    RG_GS_KIND_SIXTEENTHS,
    RG_GS_KIND_FLOAT,
    RG_GS_KIND_TYPE,
    RG_GS_KIND_FORMAT,
    RG_GS_KIND_FUNCTION,
    RG_GS_KIND_WRAP,
    RG_GS_KIND_FILTER,
    RG_GS_KIND_ALPHA_TEST,
    RG_GS_KIND_ALPHA_FAIL,
    RG_GS_KIND_DEPTH_TEST,
    RG_GS_KIND_BLEND_COLOR,
    RG_GS_KIND_BLEND_ALPHA,
    RG_GS_KIND_MODE,
    RG_GS_KIND_LINK,
} rg_gs_kind;

typedef struct {
    rg_gs_register layout;
    const char *name;
    uint8_t first, last; /* bits, inclusive; at most 32 of them, within one half of a quadword */
    rg_gs_kind kind;
} rg_gs_field_info;

extern const rg_gs_field_info rg_gs_fields[RG_GS_FIELD_COUNT];

typedef struct {
    uint64_t half[2];
} rg_gs_quadword;

enum { RG_GS_QUADWORD_BYTES = 16 };

static inline uint32_t rg_gs_field_max(rg_gs_field field)
{
    return UINT32_MAX >> (31 - (rg_gs_fields[field].last - rg_gs_fields[field].first));
}

/* These two work on a register, or on the half of a quadword that holds the field. */
static inline uint32_t rg_gs_get(uint64_t value, rg_gs_field field)
{
    return (uint32_t)(value >> rg_gs_fields[field].first % 64) & rg_gs_field_max(field);
}

static inline uint64_t rg_gs_put(rg_gs_field field, uint32_t value)
{
    return (uint64_t)(value & rg_gs_field_max(field)) << rg_gs_fields[field].first % 64;
}

static inline uint32_t rg_gs_quadword_get(rg_gs_quadword quadword, rg_gs_field field)
{
    return rg_gs_get(quadword.half[rg_gs_fields[field].first / 64], field);
}

static inline void rg_gs_quadword_put(rg_gs_quadword *quadword, rg_gs_field field, uint32_t value)
{
    uint64_t *half = &quadword->half[rg_gs_fields[field].first / 64];
    *half = (*half & ~rg_gs_put(field, UINT32_MAX)) | rg_gs_put(field, value);
}

/* Scales pixels or texels by 16 and only then rounds, to the nearest. False if the field cannot hold that. */
bool rg_gs_to_sixteenths(rg_gs_field field, double value, uint32_t *sixteenths);

/* NULL if no register has that address. */
const char *rg_gs_register_name(uint32_t address);
/* The register whose fields this one has. */
rg_gs_register rg_gs_register_layout(uint32_t address);
/* The layout of a descriptor's quadword in PACKED mode. */
rg_gs_register rg_gs_packed_layout(uint32_t descriptor);

/* Values from here on have no name. */
enum { RG_GS_NAMED_VALUES = 64 };
/* NULL if the value has no name. */
const char *rg_gs_value_name(rg_gs_field field, uint32_t value);

typedef struct {
    char text[48];
} rg_gs_field_text;

/* Such as "PSM=PSMT8" or "X=2048.5". */
rg_gs_field_text rg_gs_describe_field(rg_gs_field field, uint32_t value);

#ifdef __cplusplus
}
#endif

#endif
