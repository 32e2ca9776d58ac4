/* Dithering to any palette: each pixel mixes its nearest colour with the best partner for it. So a colour
   of the palette stays as it is, and there is no strength to tune. */
#include "palette/recolor.h"

#include <float.h>
#include <stdlib.h>

/* Whole numbers from -255 to 255, held as floats: sums of their products are exact. */
typedef struct {
    rg_value channels[3];
} vector;

static vector emit_vector(rg_builder *builder, rg_value color)
{
    vector result;
    for (uint32_t i = 0; i < 3; i++)
        result.channels[i] = rg_op1(builder, RG_OP_INT_TO_FLOAT, rg_emit_byte(builder, color, i));
    return result;
}

static vector emit_difference(rg_builder *builder, vector a, vector b)
{
    for (uint32_t i = 0; i < 3; i++)
        a.channels[i] = rg_op2(builder, RG_OP_FSUB, a.channels[i], b.channels[i]);
    return a;
}

static rg_value emit_dot(rg_builder *builder, vector a, vector b)
{
    rg_value sum = rg_op2(builder, RG_OP_FMUL, a.channels[0], b.channels[0]);
    for (uint32_t i = 1; i < 3; i++)
        sum = rg_op3(builder, RG_OP_FMAD, a.channels[i], b.channels[i], sum);
    return sum;
}

static rg_value emit_nearest(rg_builder *builder, vector wanted, const uint32_t *colors, uint32_t count)
{
    rg_value nearest = rg_bits(builder, colors[0]);
    rg_value least = rg_float(builder, FLT_MAX);
    for (uint32_t i = 0; i < count; i++) {
        rg_value color = rg_bits(builder, colors[i]);
        vector miss = emit_difference(builder, wanted, emit_vector(builder, color));
        rg_value distance = emit_dot(builder, miss, miss);
        nearest = rg_op3(builder, RG_OP_SELECT, rg_op2(builder, RG_OP_FLT, distance, least), color, nearest);
        least = rg_op2(builder, RG_OP_FMIN, distance, least);
    }
    return nearest;
}

typedef struct {
    rg_value color, share;
} partner;

/* With e from the nearest colour to the wanted one, and d from the nearest to a candidate, a share
   t = e.d / d.d of the candidate cuts the squared error by t e.d and adds a variance of (1 - t) e.d.
   The best partner has the largest cut less a sixteenth of the variance, which is e.d (17 t - 1) / 16. */
static partner emit_partner(rg_builder *builder, vector wanted, rg_value nearest, const uint32_t *colors,
                            uint32_t count)
{
    vector start = emit_vector(builder, nearest);
    vector miss = emit_difference(builder, wanted, start);
    rg_value zero = rg_float(builder, 0);
    rg_value seventeen = rg_float(builder, 17);
    rg_value minus_one = rg_float(builder, -1);
    rg_value best_gain = rg_float(builder, -FLT_MAX);
    partner best = {nearest, zero};
    for (uint32_t i = 0; i < count; i++) {
        rg_value color = rg_bits(builder, colors[i]);
        vector step = emit_difference(builder, emit_vector(builder, color), start);
        rg_value along = emit_dot(builder, miss, step);
        rg_value share = rg_op2(builder, RG_OP_FDIV, along, emit_dot(builder, step, step));
        rg_value gain =
            rg_op2(builder, RG_OP_FMUL, along, rg_op3(builder, RG_OP_FMAD, share, seventeen, minus_one));
        rg_value helps = rg_op2(builder, RG_OP_FLT, zero, along);
        rg_value better = rg_op2(builder, RG_OP_AND, helps, rg_op2(builder, RG_OP_FLT, best_gain, gain));
        best_gain = rg_op3(builder, RG_OP_SELECT, better, gain, best_gain);
        best.color = rg_op3(builder, RG_OP_SELECT, better, color, best.color);
        best.share = rg_op3(builder, RG_OP_SELECT, better, share, best.share);
    }
    return best;
}

/* The lighter of the two always takes the lowest ranks, so the pattern does not flip halfway between them. */
static rg_value emit_choice(rg_builder *builder, rg_value nearest, partner other, uint32_t pattern)
{
    uint32_t cells = pattern * pattern;
    rg_value rank = rg_emit_pattern_rank(builder, pattern);
    rg_value reversed = rg_op2(builder, RG_OP_XOR, rank, rg_bits(builder, cells - 1));
    rank = rg_op3(builder, RG_OP_SELECT, rg_op2(builder, RG_OP_ULT, nearest, other.color), rank, reversed);
    rg_value threshold = rg_op1(builder, RG_OP_INT_TO_FLOAT, rank);
    threshold = rg_op2(builder, RG_OP_FADD, threshold, rg_float(builder, 0.5F));
    rg_value taken = rg_op2(builder, RG_OP_FMUL, other.share, rg_float(builder, (float)cells));
    rg_label(builder, taken, "the partner's ranks");
    return rg_op3(builder, RG_OP_SELECT, rg_op2(builder, RG_OP_FLT, threshold, taken), other.color, nearest);
}

static uint64_t lightness_key(uint32_t color)
{
    uint64_t luminance = 0;
    for (uint32_t channel = 0; channel < 3; channel++)
        luminance += (uint64_t)rg_luminance_weights[channel] * (color >> 8 * channel & 255);
    return luminance << 32 | color;
}

static int by_lightness(const void *first, const void *second)
{
    uint64_t a = lightness_key(*(const uint32_t *)first);
    uint64_t b = lightness_key(*(const uint32_t *)second);
    return (a > b) - (a < b);
}

bool rg_dither_to_palette(const rg_recolor *recolor, const uint32_t *colors, uint32_t color_count,
                          rg_error *error)
{
    if (!color_count || color_count > RG_MAX_PALETTE_COLORS)
        return rg_fail(error, color_count ? RG_ERROR_LIMIT : RG_ERROR_INPUT,
                       "a palette has 1 to %d colors, not %u", RG_MAX_PALETTE_COLORS, color_count);
    /* The top byte is never written, and holds each colour's place from dark to light. */
    uint32_t sorted[RG_MAX_PALETTE_COLORS];
    for (uint32_t i = 0; i < color_count; i++)
        sorted[i] = colors[i] & 0xffffffU;
    qsort(sorted, color_count, sizeof *sorted, by_lightness);
    for (uint32_t i = 0; i < color_count; i++)
        sorted[i] |= i << 24;

    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    vector wanted = emit_vector(builder, rg_opn(builder, RG_OP_TARGET_COLOR, 0, 0));
    rg_value color = rg_label(builder, emit_nearest(builder, wanted, sorted, color_count), "nearest color");
    if (recolor->pattern > 1) {
        partner other = emit_partner(builder, wanted, color, sorted, color_count);
        rg_label(builder, other.color, "partner color");
        color = emit_choice(builder, color, other, recolor->pattern);
    }
    return rg_recolor_draw(recolor, "dithering to a palette", builder, color, NULL, error);
}
