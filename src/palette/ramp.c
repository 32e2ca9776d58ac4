/* Gradient maps and RGB565. Both look up a byte in a ramp, so the number of stops costs nothing per pixel. */
#include "palette/recolor.h"

/* For each byte a ramp has the colour below it, with a count in the top byte, and in its second half the
   colour above. The count is how many cells of the pattern take the colour above. */
enum { RAMP_STEPS = 256, RAMP_WORDS = 2 * RAMP_STEPS, RGB = 0xffffff };

static uint32_t mix(uint32_t below, uint32_t above, double share)
{
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        double from = below >> shift & 255;
        double to = above >> shift & 255;
        color |= (uint32_t)(from + (to - from) * share + 0.5) << shift;
    }
    return color;
}

static void fill_ramp(const rg_gradient_stop *stops, uint32_t stop_count, uint32_t pattern, uint32_t *ramp)
{
    uint32_t passed = 0; /* the stops at or below the input */
    for (uint32_t byte = 0; byte < RAMP_STEPS; byte++) {
        double input = byte / 255.0;
        while (passed < stop_count && stops[passed].at <= input)
            passed++;
        const rg_gradient_stop *below = &stops[passed ? passed - 1 : 0];
        const rg_gradient_stop *above = &stops[passed < stop_count ? passed : stop_count - 1];
        double share = below == above ? 0 : (input - below->at) / (above->at - below->at);
        uint32_t cells = (uint32_t)(share * pattern * pattern + 0.5);
        ramp[byte] = pattern ? (below->color & RGB) | cells << 24 : mix(below->color, above->color, share);
        ramp[RAMP_STEPS + byte] = above->color & RGB;
    }
}

static rg_value emit_lookup(rg_builder *builder, uint32_t ramp_start, rg_value byte, uint32_t pattern)
{
    rg_value place = rg_with_bits(builder, RG_OP_ADD, byte, ramp_start);
    rg_value below = rg_opn(builder, RG_OP_READ, 0, place);
    if (!pattern)
        return below;
    rg_value above = rg_opn(builder, RG_OP_READ, 0, rg_with_bits(builder, RG_OP_ADD, place, RAMP_STEPS));
    rg_value cells = rg_label(builder, rg_color_byte(builder, below, 3), "ranks that round up");
    rg_value rounds_up = rg_op2(builder, RG_OP_SLT, rg_emit_pattern_rank(builder, pattern), cells);
    return rg_select(builder, rounds_up, above, below);
}

static rg_value emit_luminance(rg_builder *builder, rg_value color)
{
    rg_value sum = rg_bits(builder, 128);
    for (uint32_t channel = 0; channel < 3; channel++) {
        rg_value byte = rg_color_byte(builder, color, channel);
        rg_value weighted = rg_with_bits(builder, RG_OP_MUL, byte, rg_luminance_weights[channel]);
        sum = rg_op2(builder, RG_OP_ADD, sum, weighted);
    }
    return rg_with_bits(builder, RG_OP_SHR, sum, 8);
}

bool rg_gradient_map(const rg_recolor *recolor, rg_gradient_input input, const rg_gradient_stop *stops,
                     uint32_t stop_count, rg_error *error)
{
    if (!stop_count)
        return rg_fail(error, RG_ERROR_INPUT, "a gradient needs at least one stop");
    for (uint32_t i = 1; i < stop_count; i++)
        if (stops[i].at < stops[i - 1].at)
            return rg_fail(error, RG_ERROR_INPUT,
                           "stops must be in order, but stop %u is at %g, after one at %g", i + 1,
                           stops[i].at, stops[i - 1].at);
    uint32_t ramp[RAMP_WORDS];
    fill_ramp(stops, stop_count, recolor->pattern, ramp);

    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value before = rg_op0(builder, RG_OP_TARGET_COLOR, 0);
    rg_value byte = input == RG_GRADIENT_LUMINANCE ? emit_luminance(builder, before)
                                                   : rg_color_byte(builder, before, input);
    rg_value after = emit_lookup(builder, 0, rg_label(builder, byte, "input"), recolor->pattern);
    return rg_recolor_draw(recolor, "a gradient map", builder, after, &(rg_buffer_desc){ramp, RAMP_WORDS},
                           error);
}

/* A stop at each byte that the channel can hold, widened by repeating its top bits. */
static void fill_channel_ramp(uint32_t channel, uint32_t bits, uint32_t pattern, uint32_t *ramp)
{
    rg_gradient_stop stops[64];
    for (uint32_t level = 0; level < 1U << bits; level++) {
        uint32_t byte = level << (8 - bits) | level >> (2 * bits - 8);
        stops[level] = (rg_gradient_stop){byte / 255.0, byte << 8 * channel};
    }
    fill_ramp(stops, 1U << bits, pattern, ramp);
}

bool rg_dither_to_rgb565(const rg_recolor *recolor, rg_error *error)
{
    uint32_t ramps[3 * RAMP_WORDS];
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value before = rg_op0(builder, RG_OP_TARGET_COLOR, 0);
    rg_value after = rg_bits(builder, 0);
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t start = channel * RAMP_WORDS;
        fill_channel_ramp(channel, channel == 1 ? 6 : 5, recolor->pattern, &ramps[start]);
        rg_value level =
            emit_lookup(builder, start, rg_color_byte(builder, before, channel), recolor->pattern);
        after = rg_op2(builder, RG_OP_OR, after, level);
    }
    return rg_recolor_draw(recolor, "dithering to RGB565", builder, after,
                           &(rg_buffer_desc){ramps, 3 * RAMP_WORDS}, error);
}
