/* What the registers ask of a draw. These structures have no padding, and what plays no part in the draw is
   zero: compare them as bytes. */
#ifndef RG_PS2_MODE_H
#define RG_PS2_MODE_H

#include "ps2/state.h"

enum { RG_GS_LEVELS = 7 };

/* How texel indices wrap along u or v: clamped to min..max, or (i & min) | max. */
typedef struct {
    uint32_t repeats, min, max;
} rg_gs_wrap;

/* How stored texels become colours. */
typedef struct {
    uint32_t bits;                      /* of a colour: the texel's, or its palette entry's */
    uint32_t first_entry;               /* in the palette store */
    uint32_t alphas[2], black_is_clear; /* TEXA */
} rg_gs_coloring;

typedef enum { RG_GS_LEVEL_0, RG_GS_NEAREST_LEVEL, RG_GS_MIXED_LEVELS } rg_gs_mipmapping;

typedef struct {
    rg_gs_buffer levels[RG_GS_LEVELS];
    rg_gs_wrap wrap[2]; /* of level 0 */
    rg_gs_coloring coloring;
    uint32_t magnifies_bilinear, minifies_bilinear;
    rg_gs_mipmapping mipmapping;
    uint32_t last_level;
    int32_t bias;      /* K, in sixteenths */
    uint32_t q_weight; /* 2^L, or 0 where Q plays no part */
} rg_gs_sampler;

typedef enum { RG_GS_ANY_ALPHA, RG_GS_ALPHA_BIT_CLEAR, RG_GS_ALPHA_BIT_SET } rg_gs_frame_test;

/* What selects a pixel's operations. */
typedef struct {
    bool textured, texture_alpha;
    uint8_t function;
    bool fogged;
    uint8_t alpha_test; /* an rg_compare */
    uint8_t alpha_fail;
    uint8_t frame_test; /* an rg_gs_frame_test */
    uint8_t row_mask;   /* SCANMSK, if it drops rows */
    bool blended, blends_by_alpha_bit;
    uint8_t blend_a, blend_b, blend_c, blend_d;
    bool dithered, wraps_color, sets_alpha_bit, has_16_bits;
    uint8_t depth_bits;
    bool is_line;
} rg_gs_pixel_rules;

typedef struct {
    rg_gs_pixel_rules rules;
    rg_gs_buffer frame, depth;
    rg_gs_sampler sampler;
    uint32_t alpha_reference, fixed_alpha, fog_color, dither[2];
    rg_compare depth_test;
    uint32_t keep_depth, keep_color;
    uint32_t drops_all; /* no pixel can pass */
    rg_rect scissor;
} rg_gs_mode;

/* Fails, naming register and field, if drawing now needs anything that is not implemented. */
bool rg_gs_mode_of(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error);

/* Whether a frame or a picture can have this format. */
bool rg_gs_is_frame_format(uint32_t psm);

#endif
