/* The part of a pixel's program that samples decoded windows. Tap n reads buffer n, and if its window was
   drawn, the next texture. */
#ifndef RG_PS2_SAMPLING_H
#define RG_PS2_SAMPLING_H

#include "ps2/decode.h"
#include "ps2/levels.h"

/* How a texel index gets into the window. */
typedef enum { RG_GS_INDEX_INSIDE, RG_GS_INDEX_MASKED, RG_GS_INDEX_CLAMPED } rg_gs_indexing;

/* Compare these two as bytes. */
typedef struct {
    bool bilinear, is_drawn;
    bool is_shifted; /* its window does not start at index 0, 0 */
    uint8_t indexing[2];
} rg_gs_tap_rules;

typedef struct {
    bool perspective;
    bool has_levels; /* otherwise there is one tap, of level 0 */
    bool varies, has_magnifier, mixes;
    uint8_t tap_count;
    rg_gs_tap_rules taps[RG_GS_MOST_TAPS];
} rg_gs_sampling;

enum {
    RG_GS_MOST_SAMPLING_WORDS = 3 * RG_GS_PLANE_WORDS + 4,
    RG_GS_MOST_SAMPLING_UNIFORMS = 4 + 7 * RG_GS_MOST_TAPS
};

uint32_t rg_gs_sampling_words(const rg_gs_sampling *sampling);
/* `planes` are the primitive's, as they lie where it is drawn. */
void rg_gs_write_sampling_words(const rg_gs_sampling *sampling, const rg_gs_taps *taps,
                                const rg_gs_primitive *primitive, const rg_gs_plane planes[3],
                                uint32_t *words);
/* Returns how many there are. */
uint32_t rg_gs_write_sampling_uniforms(const rg_gs_sampler *sampler, const rg_gs_taps *taps,
                                       const rg_gs_window *windows, uint32_t *uniforms);

/* The packed colour. */
rg_value rg_gs_emit_sample(rg_builder *b, const rg_gs_sampling *sampling, uint32_t first_word,
                           uint32_t first_uniform);

#endif
