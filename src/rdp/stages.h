/* The stages of the pixel pipeline, as formulas. Their names follow docs/rdp.md. */
#ifndef RG_RDP_STAGES_H
#define RG_RDP_STAGES_H

#include "rdp/program.h"

typedef struct {
    rg_terms *terms;
    const rg_rdp_key *key;
    const rg_rdp_modes *modes;
    term x, y;
    term direction; /* in which the hardware visits a row: 1 or -1 */
} rg_rdp_stages;

static inline term word_of(const rg_rdp_stages *self, uint32_t number)
{
    uint32_t first_uniform = self->key->is_rectangle ? RG_RDP_WORD_SCISSOR_LEFT : RG_RDP_WORD_TILES;
    return input(self->terms, number < first_uniform ? RG_OP_PRIMITIVE : RG_OP_UNIFORM, number);
}

/* Channels count modulo 512. */
typedef struct {
    term channels[4];
    term packed; /* if it has terms, the same colour as bytes */
} rg_rdp_color;

static inline rg_rdp_color unpacked(term packed)
{
    return (rg_rdp_color){
        {bits_at(packed, 0, 8), bits_at(packed, 8, 8), bits_at(packed, 16, 8), bits_at(packed, 24, 8)},
        packed};
}

static inline rg_rdp_color grey_of(term value)
{
    return (rg_rdp_color){.channels = {value, value, value, value}};
}

/* As the combiner reads A, B and D: 384 and up are negative. */
static inline term nine_bits(term x)
{
    return lies_in(x, -128, 383) ? x : plus(masked(plus(x, 128), 511), -128);
}

static inline term clamp9(term x)
{
    return clamped(nine_bits(x), K(0), K(255));
}

/* Of channels that are bytes. */
static inline term packed_rgb(const rg_rdp_color *color)
{
    if (color->packed.terms)
        return masked(color->packed, 0xffffff);
    return either(either(color->channels[0], up(color->channels[1], 8)), up(color->channels[2], 16));
}

static inline term packed_rgba(const rg_rdp_color *color)
{
    return color->packed.terms ? color->packed : either(packed_rgb(color), up(color->channels[3], 24));
}

static inline void note_color(rg_rdp_color color, const char *label)
{
    for (int i = 0; i < 4; i++)
        color.channels[i] = clamp9(color.channels[i]);
    rg_term_note(packed_rgba(&color), RG_TYPE_COLOR, label);
}

static inline term with_hidden_bits(term bits)
{
    return either(bits, masked(down(up(bits, 31), 15), 3 << 16));
}

static inline term widen5(term texel, int32_t lowest)
{
    return either(up(bits_at(texel, lowest, 5), 3), bits_at(texel, lowest + 2, 3));
}

/* ---- edges.c ---- */

typedef struct {
    term y;
    term left[4], right[4], in_height[4]; /* for each quarter row */
    term long_edge;                       /* where attributes are taken */
} rg_rdp_row;

typedef struct {
    term first, last, is_drawn;
} rg_rdp_span;

typedef struct {
    term count;
    term has_corner;
    term x, y; /* the first sample that is covered */
} rg_rdp_coverage;

rg_rdp_row rg_rdp_row_at(const rg_rdp_stages *self, term y);
rg_rdp_span rg_rdp_span_of(const rg_rdp_stages *self, const rg_rdp_row *row);
term rg_rdp_is_in_field(const rg_rdp_stages *self, term y);
rg_rdp_coverage rg_rdp_coverage_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x);
/* With 16 bits of fraction. */
term rg_rdp_attribute_at(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute, term x);
term rg_rdp_attribute_for_copy(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute,
                               term group);
term rg_rdp_attribute_word(const rg_rdp_stages *self, uint32_t attribute, uint32_t word);
rg_rdp_color rg_rdp_shade_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x,
                             const rg_rdp_coverage *coverage);
term rg_rdp_depth_at(const rg_rdp_stages *self, const rg_rdp_row *row, const rg_rdp_coverage *coverage);

/* ---- coordinates.c ---- */

/* In 1/32 texels, after perspective. */
typedef struct {
    term axes[RG_RDP_AXES];
    term is_bad;
} rg_rdp_point;

typedef struct {
    term fraction;
    term tiles[RG_RDP_CYCLES]; /* if the program picks them */
} rg_rdp_detail;

rg_rdp_point rg_rdp_point_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x);
rg_rdp_point rg_rdp_point_for_copy(const rg_rdp_stages *self, const rg_rdp_row *row, term group);
/* Where one-cycle mode samples for TEXEL1. */
rg_rdp_point rg_rdp_point_after(const rg_rdp_stages *self, const rg_rdp_row *row);
rg_rdp_detail rg_rdp_detail_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x);

/* ---- sampler.c ---- */

/* Sample 0 or 1. The second may convert the first. */
rg_rdp_color rg_rdp_sample(const rg_rdp_stages *stages, uint32_t number, const rg_rdp_point *point,
                           const rg_rdp_detail *detail, const rg_rdp_color *first, bool is_noted);
/* The 16 bits that copy mode takes for the pixel at `place` in its group. */
term rg_rdp_copied_texel(const rg_rdp_stages *stages, const rg_rdp_point *point, term place);

/* ---- combiner.c ---- */

typedef struct {
    rg_rdp_color combined, texels[2], shade;
    term lod_fraction;
} rg_rdp_inputs;

/* `sums` gets each channel before its last shift. */
rg_rdp_color rg_rdp_combine(const rg_rdp_stages *self, uint32_t cycle, const rg_rdp_inputs *inputs,
                            term sums[4]);
/* Replaces the colour, and gives the key alpha. */
term rg_rdp_apply_key(const rg_rdp_stages *self, const rg_rdp_inputs *inputs, const term sums[4],
                      rg_rdp_color *color);
void rg_rdp_note_combiner(const rg_rdp_stages *self, uint32_t cycle, const rg_rdp_inputs *inputs);
/* Random bits that depend on the pixel's position alone. */
term rg_rdp_noise(const rg_rdp_stages *self);
term rg_rdp_alpha_dither(const rg_rdp_stages *self);
rg_rdp_color rg_rdp_dither(const rg_rdp_stages *self, rg_rdp_color color);

typedef struct {
    term alpha, coverage;
} rg_rdp_opacity;

/* `key_alpha` may be NULL. */
rg_rdp_opacity rg_rdp_opacity_of(const rg_rdp_stages *self, term alpha, term coverage, const term *key_alpha);

/* ---- depth.c ---- */

typedef struct {
    term passes, is_behind, coverage, stored_code;
} rg_rdp_depth_test;

rg_rdp_depth_test rg_rdp_test_depth(const rg_rdp_stages *self, term z, term coverage, term wraps);
term rg_rdp_depth_cell(const rg_rdp_stages *self, term z);

/* ---- blender.c ---- */

typedef struct {
    rg_rdp_color pixel; /* with the alpha that the blender sees */
    rg_rdp_color memory;
    term memory_coverage, stored_code, blends, wraps;
    term shade_alphas[RG_RDP_CYCLES];
} rg_rdp_blending;

rg_rdp_color rg_rdp_blend(const rg_rdp_stages *self, const rg_rdp_blending *inputs);

#endif
