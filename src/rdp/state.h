/* What the RDP's commands set and draw, decoded. Every field is wider than the hardware's, for `rdpq`.
   Coordinates count quarter pixels or quarter texels, and colours are packed with red in the low byte. */
#ifndef RG_RDP_STATE_H
#define RG_RDP_STATE_H

#include "raster/frame.h"
#include "rdp/formulas.h"

enum { RG_RDP_TILES = 8, RG_RDP_AXES = 2, RG_RDP_CYCLES = 2 };

enum { RG_RDP_RGBA, RG_RDP_YUV, RG_RDP_CI, RG_RDP_IA, RG_RDP_I };
enum { RG_RDP_4_BITS, RG_RDP_8_BITS, RG_RDP_16_BITS, RG_RDP_32_BITS };

enum { RG_RDP_ONE_CYCLE, RG_RDP_TWO_CYCLES, RG_RDP_COPY, RG_RDP_FILL };
enum { RG_RDP_DITHER_SQUARE, RG_RDP_DITHER_BAYER, RG_RDP_DITHER_NOISE, RG_RDP_DITHER_NONE };
enum { RG_RDP_DITHER_PATTERN, RG_RDP_DITHER_INVERSE }; /* for alpha, with the last two above */
enum { RG_RDP_Z_OPAQUE, RG_RDP_Z_INTERPENETRATING, RG_RDP_Z_TRANSPARENT, RG_RDP_Z_DECAL };
enum { RG_RDP_COVERAGE_CLAMP, RG_RDP_COVERAGE_WRAP, RG_RDP_COVERAGE_FULL, RG_RDP_COVERAGE_SAVE };

/* These structs have the order of their command's fields in commands.c. */
typedef struct {
    int32_t cycle_type, persp, detail, sharpen, lod, tlut, tlut_ia, filter, mid_texel;
    int32_t lerp[RG_RDP_CYCLES], convert_one, key, color_dither, alpha_dither;
    rg_rdp_blender blender[RG_RDP_CYCLES];
    int32_t force_blend, alpha_from_cvg, cvg_times_alpha, z_mode, coverage, color_on_cvg, image_read;
    int32_t z_write, z_test, aa, z_prim, random_threshold, alpha_test;
} rg_rdp_modes;

typedef struct {
    int32_t x0, y0, x1, y1, field, odd;
} rg_rdp_scissor;

typedef struct {
    int32_t format, size, width, address;
} rg_rdp_image;

typedef struct {
    int32_t lo, hi, clamp, mirror, mask, shift;
} rg_rdp_axis;

typedef struct {
    int32_t format, size, line, address, palette; /* the line and the address count 8 bytes */
    rg_rdp_axis axes[RG_RDP_AXES];
} rg_rdp_tile;

typedef struct {
    rg_rdp_modes modes;
    rg_rdp_combiner combiner[RG_RDP_CYCLES];
    rg_rdp_scissor scissor;
    rg_rdp_image color_image, texture_image;
    int32_t depth_address;
    rg_rdp_tile tiles[RG_RDP_TILES];
    uint32_t prim, env, fog, blend, key_center, key_scale;
    uint32_t fill; /* as it lies in memory, with the first byte highest */
    int32_t key_width[3], convert[6], min_lod, prim_lod_fraction, prim_z, prim_dz;

    /* Edges, tile bounds and rows of texels do not wrap at the hardware's widths, and a palette has one copy.
     */
    bool wide;
    bool unclamped; /* tiles do not clamp, as in copy mode */
    bool has_clip;  /* a second scissor, of whole pixels, that has no effect on spans */
    rg_rect clip;
    /* In place of the two images, the colour and RG_RDP_TARGET_DEPTH of a target. */
    bool has_target;
    rg_target target;
    bool fills_depth; /* that plane stands for the colour image */
} rg_rdp_state;

enum { RG_RDP_TARGET_DEPTH = RG_PLANE_EXTRA };

/* All with 16 bits of fraction. */
typedef struct {
    int32_t x, slope;
} rg_rdp_edge;

typedef struct {
    int32_t start, dx, de, dy;
} rg_rdp_attribute;

enum { RG_RDP_LOWER, RG_RDP_LONG, RG_RDP_UPPER, RG_RDP_EDGES };
enum {
    RG_RDP_RED,
    RG_RDP_GREEN,
    RG_RDP_BLUE,
    RG_RDP_ALPHA,
    RG_RDP_S,
    RG_RDP_T,
    RG_RDP_W,
    RG_RDP_Z,
    RG_RDP_ATTRIBUTES
};
enum { RG_RDP_SHADED = 0x0f, RG_RDP_TEXTURED = 0x70, RG_RDP_HAS_DEPTH = 0x80 };

typedef struct {
    int32_t left, levels, tile, yl, ym, yh;
    rg_rdp_edge edges[RG_RDP_EDGES];
    rg_rdp_attribute attributes[RG_RDP_ATTRIBUTES];
    uint32_t given; /* a bit for each attribute that may not be zero */
    bool is_rectangle;
    bool leans_left; /* the long edge's sign bit, which is not among the bits of its slope */
} rg_rdp_primitive;

/* s and t count 1/32 texels, and their steps 1/1024. */
typedef struct {
    int32_t x0, y0, x1, y1, tile, s, t, ds, dt;
} rg_rdp_rectangle;

static inline bool rg_rdp_writes_spans(const rg_rdp_modes *modes)
{
    return modes->cycle_type >= RG_RDP_COPY;
}

#endif
