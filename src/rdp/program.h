/* The RDP's pixel pipeline as lane programs: what selects a program, and the words that it may read. */
#ifndef RG_RDP_PROGRAM_H
#define RG_RDP_PROGRAM_H

#include "rdp/state.h"
#include "rdp/terms.h"

/* How a plane's word holds a pixel. A cell is 16 bits with the two hidden ones above them. */
typedef enum {
    RG_RDP_PIXEL_BYTE,
    RG_RDP_PIXEL_CELL,
    RG_RDP_PIXEL_PACKED, /* red is the low byte */
    RG_RDP_PIXEL_GREY_CELL,
    RG_RDP_PIXEL_TARGET, /* packed, and unless anti-aliased it keeps alpha in place of coverage */
} rg_rdp_pixel_format;

/* What some tile of a sample needs. Texels are read from views: see views.h. */
typedef struct {
    struct {
        uint8_t shifts, clamps, masks, mirrors;
    } axes[RG_RDP_AXES];
    uint8_t by_address, tall, yuv;
    uint8_t is_linear; /* each pixel's texel lies a fixed step from its neighbour's */
} rg_rdp_sampling;

typedef struct {
    rg_rdp_word_list uniforms, primitive_words;
} rg_rdp_word_lists;

/* It has no padding. What a program does not use should be zero, so that fewer are made. */
typedef struct {
    rg_rdp_word_lists *lists; /* filled in when the program is emitted */
    rg_rdp_modes modes;
    rg_rdp_combiner combiner[RG_RDP_CYCLES];
    rg_rdp_sampling sampling[RG_RDP_CYCLES];
    uint8_t format, color_plane, depth_plane;
    uint8_t is_rectangle;
    uint8_t is_whole;            /* every sample of its box is covered */
    uint8_t wraps;               /* an edge leaves its 28 bits */
    uint8_t overhangs;           /* it passes the image's width, and is drawn in shifted parts */
    uint8_t field;               /* only every other row is drawn */
    uint8_t given, across, down; /* a bit for each attribute that is not zero, or that changes that way */
    uint8_t samples;             /* a bit for each of the two that is used */
    uint8_t measures_lod, picks_tiles;
    uint8_t palette_copies; /* they differ, so a view is there four times */
    uint8_t drawn_views;    /* the views are texture 0, and not in the pool */
    uint8_t unused[8];
} rg_rdp_key;

/* The draw's own alpha test is quicker than a program's, but sees only the alpha that a target is given. */
static inline bool rg_rdp_leaves_alpha_test(const rg_rdp_key *key)
{
    const rg_rdp_modes *modes = &key->modes;
    return modes->alpha_test && key->format == RG_RDP_PIXEL_TARGET && modes->cycle_type == RG_RDP_ONE_CYCLE &&
           !modes->aa && !modes->random_threshold;
}

enum { RG_RDP_EDGE_START, RG_RDP_EDGE_STEP, RG_RDP_EDGE_WORDS }; /* at quarter row 0, and for each one */

/* The start is at row 0. That of a rectangle is at column 0 too, and needs no correction. */
enum { RG_RDP_START, RG_RDP_DX, RG_RDP_DE, RG_RDP_DY, RG_RDP_LATE, RG_RDP_ATTRIBUTE_WORDS };

enum {
    RG_RDP_AXIS_SHIFT, /* down, once it has gone up by RG_RDP_AXIS_RAISE */
    RG_RDP_AXIS_RAISE,
    RG_RDP_AXIS_ORIGIN, /* these four count 1/32 texels */
    RG_RDP_AXIS_FLOOR,
    RG_RDP_AXIS_LIMIT, /* from this coordinate on, it reads at END */
    RG_RDP_AXIS_END,
    RG_RDP_AXIS_MASK,
    RG_RDP_AXIS_MIRROR, /* the bit that reverses, or 0 */
    RG_RDP_AXIS_WORDS
};

enum {
    RG_RDP_TILE_AXES = 0,
    RG_RDP_TILE_VIEW = RG_RDP_AXES * RG_RDP_AXIS_WORDS,
    RG_RDP_TILE_LINE,
    RG_RDP_TILE_SWAP, /* what odd rows flip in an index */
    RG_RDP_TILE_LAST, /* the mask of an index */
    RG_RDP_TILE_COPY, /* from one copy of a view to the next */
    RG_RDP_TILE_YUV,
    RG_RDP_TILE_WORDS = 24
};

/* A program that picks tiles by their level of detail has the words of all eight as its first uniforms. */
enum { RG_RDP_TILE_TABLE = RG_RDP_TILES * RG_RDP_TILE_WORDS };

enum {
    /* Those of each primitive. */
    RG_RDP_WORD_EDGES = 0,
    RG_RDP_WORD_TOP = RG_RDP_EDGES * RG_RDP_EDGE_WORDS, /* these three count quarter rows */
    RG_RDP_WORD_MIDDLE,
    RG_RDP_WORD_BOTTOM,
    RG_RDP_WORD_LEFT,
    RG_RDP_WORD_LATE, /* how far the long edge moves before attributes are taken on it */
    RG_RDP_WORD_SHIFT_X,
    RG_RDP_WORD_SHIFT_Y,
    RG_RDP_WORD_FIRST_COLUMN,
    RG_RDP_WORD_DZ_LOG,
    RG_RDP_WORD_DZ_CODE,
    RG_RDP_WORD_PRIM,
    RG_RDP_WORD_PRIM_Z,
    RG_RDP_WORD_FILL,
    RG_RDP_WORD_TEXEL_PLANE, /* for RG_OP_PLANE: the index of a linear sample */
    RG_RDP_WORD_ATTRIBUTES = RG_RDP_WORD_TEXEL_PLANE + RG_RDP_PLANE_WORDS,

    /* Those of each rectangle, but uniforms for triangles. */
    RG_RDP_WORD_TILES = RG_RDP_WORD_ATTRIBUTES + RG_RDP_ATTRIBUTES * RG_RDP_ATTRIBUTE_WORDS,

    /* Uniforms. */
    RG_RDP_WORD_SCISSOR_LEFT = RG_RDP_WORD_TILES + RG_RDP_CYCLES * RG_RDP_TILE_WORDS,
    RG_RDP_WORD_SCISSOR_RIGHT,
    RG_RDP_WORD_ODD,
    RG_RDP_WORD_FIRST_PIXEL, /* the colour image's address, in pixels */
    RG_RDP_WORD_WIDTH,
    RG_RDP_WORD_ENV,
    RG_RDP_WORD_FOG,
    RG_RDP_WORD_BLEND,
    RG_RDP_WORD_KEY_CENTER,
    RG_RDP_WORD_KEY_SCALE,
    RG_RDP_WORD_TILE,
    RG_RDP_WORD_LEVELS,
    RG_RDP_WORD_MIN_LOD,
    RG_RDP_WORD_PRIM_LOD_FRACTION,
    RG_RDP_WORD_KEY_WIDTH,
    RG_RDP_WORD_CONVERT = RG_RDP_WORD_KEY_WIDTH + 3,
    RG_RDP_WORDS = RG_RDP_WORD_CONVERT + 6
};

/* Views that are decoded at replay lie in a texture with rows this long. */
enum { RG_RDP_VIEW_ROW_BITS = 6, RG_RDP_VIEW_ROW = 1 << RG_RDP_VIEW_ROW_BITS };

/* An rg_console_emitter for an rg_rdp_key. */
void rg_rdp_emit_program(rg_builder *builder, const void *data);

#endif
