/* The colour combiner, chroma key, dither, and the steps between alpha and coverage. */
#include "rdp/commands.h"
#include "rdp/stages.h"

#include <stdio.h>

enum { A, B, C, D };

term rg_rdp_noise(const rg_rdp_stages *self)
{
    term bits = mul(plus(add(self->x, up(self->y, 16)), 1), K(0x2c1b3c6d));
    bits = mul(flipped(bits, bits_at(bits, 15, 17)), K(0x297a2d39));
    return flipped(bits, bits_at(bits, 15, 17));
}

static rg_rdp_color input_color(const rg_rdp_stages *self, const rg_rdp_inputs *inputs, uint32_t input)
{
    if (input >= RG_RDP_COMBINED_ALPHA && input <= RG_RDP_ENV_ALPHA)
        return grey_of(
            input_color(self, inputs, input - RG_RDP_COMBINED_ALPHA + RG_RDP_COMBINED).channels[3]);
    switch (input) {
    case RG_RDP_COMBINED: return inputs->combined;
    case RG_RDP_TEXEL0: return inputs->texels[0];
    case RG_RDP_TEXEL1: return inputs->texels[1];
    case RG_RDP_PRIM: return unpacked(word_of(self, RG_RDP_WORD_PRIM));
    case RG_RDP_SHADE: return inputs->shade;
    case RG_RDP_ENV: return unpacked(word_of(self, RG_RDP_WORD_ENV));
    case RG_RDP_ONE: return grey_of(K(256));
    case RG_RDP_NOISE: return grey_of(plus(up(bits_at(rg_rdp_noise(self), 20, 3), 6), 32));
    case RG_RDP_KEY_CENTER: return unpacked(word_of(self, RG_RDP_WORD_KEY_CENTER));
    case RG_RDP_KEY_SCALE: return unpacked(word_of(self, RG_RDP_WORD_KEY_SCALE));
    case RG_RDP_K4: return grey_of(word_of(self, RG_RDP_WORD_CONVERT + 4));
    case RG_RDP_K5: return grey_of(word_of(self, RG_RDP_WORD_CONVERT + 5));
    case RG_RDP_LOD_FRACTION: return grey_of(inputs->lod_fraction);
    case RG_RDP_PRIM_LOD_FRACTION:
        return grey_of(within(word_of(self, RG_RDP_WORD_PRIM_LOD_FRACTION), 0, 255));
    default: return grey_of(K(0));
    }
}

rg_rdp_color rg_rdp_combine(const rg_rdp_stages *self, uint32_t cycle, const rg_rdp_inputs *inputs,
                            term sums[4])
{
    const rg_rdp_combiner *combiner = &self->key->combiner[cycle];
    rg_rdp_color result = {0};
    for (int channel = 0; channel < 4; channel++) {
        const uint8_t *selectors = channel == 3 ? combiner->alpha : combiner->color;
        term values[4];
        for (int place = A; place <= D; place++) {
            term value = input_color(self, inputs, selectors[place]).channels[channel];
            values[place] = place == C ? signed_bits(value, 9) : nine_bits(value);
        }
        term product = plus(mul(sub(values[A], values[B]), values[C]), 128);
        sums[channel] = add(product, up(values[D], 8));
        result.channels[channel] = add(down(product, 8), values[D]);
        /* A mix of two bytes lies between them. */
        if (selectors[B] == selectors[D] && lies_in(values[A], 0, 255) && lies_in(values[B], 0, 255) &&
            lies_in(values[C], 0, 255))
            result.channels[channel] = within(result.channels[channel], 0, 255);
    }
    if (!combiner->color[C] && !combiner->alpha[C] && combiner->color[D] == combiner->alpha[D])
        result.packed = input_color(self, inputs, combiner->color[D]).packed;
    return result;
}

/* A term that only hands on an input is left out, since that has a name already. */
void rg_rdp_note_combiner(const rg_rdp_stages *self, uint32_t cycle, const rg_rdp_inputs *inputs)
{
    const rg_rdp_combiner *combiner = &self->key->combiner[cycle];
    for (int place = A; place <= D && (combiner->color[C] || combiner->alpha[C]); place++) {
        if (!combiner->color[place] && !combiner->alpha[place])
            continue;
        rg_rdp_color color = input_color(self, inputs, combiner->color[place]);
        color.channels[3] = input_color(self, inputs, combiner->alpha[place]).channels[3];
        color.packed = K(0);
        char label[2 * RG_LABEL_SIZE];
        snprintf(label, sizeof label, "color %c: %s", 'A' + place,
                 rg_rdp_input_names[combiner->color[place]]);
        note_color(color, label);
    }
}

term rg_rdp_apply_key(const rg_rdp_stages *self, const rg_rdp_inputs *inputs, const term sums[4],
                      rg_rdp_color *color)
{
    term alpha = K(255);
    for (uint32_t i = 0; i < 3; i++) {
        term n = signed_bits(sums[i], 17);
        n = choose(below(K(0), n), sub(masked(equal(masked(n, 15), K(8)), 16), n), n);
        alpha = lesser(alpha, add(n, up(word_of(self, RG_RDP_WORD_KEY_WIDTH + i), 4)));
        color->channels[i] = input_color(self, inputs, self->key->combiner[1].color[A]).channels[i];
    }
    color->packed = K(0);
    return greater(alpha, K(0));
}

/* Each row of a pattern is four nibbles, with the first column lowest. */
static term pattern(const rg_rdp_stages *self)
{
    bool is_bayer = self->modes->color_dither & 1;
    term row = self->key->field ? down(self->y, 1) : self->y;
    term rows = choose(equal(masked(row, 2), K(0)), K(is_bayer ? 0x15045140 : 0x35247160),
                       K(is_bayer ? 0x26376273 : 0x06174253));
    term place = add(up(masked(row, 1), 4), up(masked(self->x, 3), 2));
    return masked(down_by(rows, place), 7);
}

term rg_rdp_alpha_dither(const rg_rdp_stages *self)
{
    switch (self->modes->alpha_dither) {
    case RG_RDP_DITHER_PATTERN: return pattern(self);
    case RG_RDP_DITHER_INVERSE: return sub(K(7), pattern(self));
    case RG_RDP_DITHER_NOISE: return bits_at(rg_rdp_noise(self), 9, 3);
    default: return K(0);
    }
}

rg_rdp_color rg_rdp_dither(const rg_rdp_stages *self, rg_rdp_color color)
{
    if (self->modes->color_dither == RG_RDP_DITHER_NONE)
        return color;
    bool is_noise = self->modes->color_dither == RG_RDP_DITHER_NOISE;
    term level = is_noise ? K(0) : note(pattern(self), "dither level");
    for (int32_t i = 0; i < 3; i++) {
        term value = color.channels[i], threshold = is_noise ? bits_at(rg_rdp_noise(self), 3 * i, 3) : level;
        color.channels[i] =
            choose(below(threshold, masked(value, 7)), lesser(plus(masked(value, 0xf8), 8), K(255)), value);
    }
    color.packed = K(0);
    return color;
}

rg_rdp_opacity rg_rdp_opacity_of(const rg_rdp_stages *self, term alpha, term coverage, const term *key_alpha)
{
    const rg_rdp_modes *modes = self->modes;
    term scaled = down(plus(mul(sub(alpha, equal(alpha, K(255))), coverage), 4), 3);
    if (modes->alpha_from_cvg)
        alpha = modes->cvg_times_alpha ? scaled : up(coverage, 5);
    else
        alpha = key_alpha ? *key_alpha : add(alpha, rg_rdp_alpha_dither(self));
    return (rg_rdp_opacity){lesser(alpha, K(255)), modes->cvg_times_alpha ? down(scaled, 5) : coverage};
}
