/* The GS's pixel pipeline as a lane program, specialised on what one draw needs. */
#ifndef RG_PS2_SHADING_H
#define RG_PS2_SHADING_H

#include "ps2/primitive.h"

typedef enum {
    RG_GS_VALUE_ABSENT, /* for depth: not used; for colour: 0x80 in every channel */
    RG_GS_VALUE_FLAT,
    RG_GS_VALUE_SLOPED,
} rg_gs_variation;

/* How a texel index gets into the snapshot's window. */
typedef enum { RG_GS_INDEX_INSIDE, RG_GS_INDEX_MASKED, RG_GS_INDEX_CLAMPED } rg_gs_indexing;

/* Compare as bytes. */
typedef struct {
    rg_gs_pixel_rules rules;
    uint8_t depth, color; /* each an rg_gs_variation */
    bool overbright;      /* some vertex channel is above 0x80 */
    bool perspective;
    bool shifted_window; /* it does not start at index 0, 0 */
    uint8_t indexing[2];
} rg_gs_shading;

enum {
    RG_GS_UNIFORM_ALPHA_REFERENCE,
    RG_GS_UNIFORM_FIXED_ALPHA,
    RG_GS_UNIFORM_FIRST, /* the window's indices, for u and then for v */
    RG_GS_UNIFORM_LAST = RG_GS_UNIFORM_FIRST + 2,
    RG_GS_UNIFORM_COUNT = RG_GS_UNIFORM_LAST + 2,
};

/* Where each value starts among a primitive's words: one word if it is flat, otherwise a plane a channel. */
typedef struct {
    uint32_t depth, color, texture, scale, count;
} rg_gs_word_layout;

rg_gs_word_layout rg_gs_lay_out_words(const rg_gs_shading *shading);

/* The program reads the snapshot as buffer 0. It leaves to the draw the depth test, and an alpha test whose
   failures write nothing. */
rg_program rg_gs_add_program(rg_frame *frame, const rg_gs_shading *shading, rg_error *error);

#endif
