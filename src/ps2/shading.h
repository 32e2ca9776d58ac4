/* The GS's pixel pipeline as a lane program, specialised on what one draw needs. */
#ifndef RG_PS2_SHADING_H
#define RG_PS2_SHADING_H

#include "ps2/sampling.h"

typedef enum {
    RG_GS_VALUE_ABSENT, /* for depth: not used; for colour: 0x80 in every channel */
    RG_GS_VALUE_FLAT,
    RG_GS_VALUE_SLOPED,
} rg_gs_variation;

/* Compare as bytes. */
typedef struct {
    rg_gs_pixel_rules rules;
    uint8_t depth, color, fog; /* each an rg_gs_variation */
    bool overbright;           /* some vertex channel is above 0x80 */
    rg_gs_sampling sampling;
} rg_gs_shading;

enum {
    RG_GS_UNIFORM_ALPHA_REFERENCE,
    RG_GS_UNIFORM_FIXED_ALPHA,
    RG_GS_UNIFORM_FOG_COLOR,
    RG_GS_UNIFORM_DITHER,
    RG_GS_UNIFORM_SAMPLING = RG_GS_UNIFORM_DITHER + 2,
};

/* Where each value starts among a primitive's words: one word if it is flat, otherwise a plane a channel. */
typedef struct {
    uint32_t depth, color, fog, off_line, texture, count;
} rg_gs_word_layout;

enum { RG_GS_MOST_WORDS = 7 * RG_GS_PLANE_WORDS + RG_GS_MOST_SAMPLING_WORDS };

rg_gs_word_layout rg_gs_lay_out_words(const rg_gs_shading *shading);

/* The program leaves the depth test to the draw, and an alpha test that the draw can do. */
bool rg_gs_draw_tests_alpha(const rg_gs_pixel_rules *rules);
/* An rg_console_emitter, whose key is an rg_gs_shading. */
void rg_gs_emit_pixel(rg_builder *b, const void *key);

#endif
