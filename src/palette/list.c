/* Dithering to any palette. A pixel picks a colour for each cell of the pattern, each pick making up for the
   error of those before, and takes the pick whose lightness has its own rank. So the mean of a pattern is as
   near as the palette allows, a colour of the palette stays as it is, and there is no strength to tune. */
#include "palette/recolor.h"

#include <float.h>
#include <stdlib.h>

/* From light to dark; also the draw's buffer 0. A colour's position here is its "place". */
typedef struct {
    uint32_t colors[RG_MAX_PALETTE_COLORS];
    uint32_t count;
} sorted_palette;

static rg_value emit_channel(rg_builder *builder, rg_value color, uint32_t channel)
{
    return rg_op1(builder, RG_OP_INT_TO_FLOAT, rg_color_byte(builder, color, channel));
}

/* |c - goal|^2 is least where c.c - 2 c.goal is. */
static rg_value emit_nearest_place(rg_builder *builder, const sorted_palette *palette, const rg_value goal[3])
{
    rg_value nearest = rg_bits(builder, 0);
    rg_value least = rg_float(builder, FLT_MAX);
    for (uint32_t place = 0; place < palette->count; place++) {
        float c[3];
        for (uint32_t i = 0; i < 3; i++)
            c[i] = (float)(palette->colors[place] >> 8 * i & 255);
        rg_value score = rg_float(builder, c[0] * c[0] + c[1] * c[1] + c[2] * c[2]);
        for (uint32_t i = 0; i < 3; i++)
            score = rg_op3(builder, RG_OP_FMAD, goal[i], rg_float(builder, -2 * c[i]), score);
        rg_value nearer = rg_op2(builder, RG_OP_FLT, score, least);
        nearest = rg_select(builder, nearer, rg_bits(builder, place), nearest);
        least = rg_op2(builder, RG_OP_FMIN, score, least);
    }
    return nearest;
}

/* Fills `cells` variables with the places picked, and returns the first of them. */
static uint32_t emit_picks(rg_builder *builder, const sorted_palette *palette, uint32_t cells)
{
    uint32_t picks = rg_builder_add_variables(builder, cells);
    uint32_t errors = rg_builder_add_variables(builder, 3);
    uint32_t counter = rg_builder_add_variables(builder, 1);
    rg_value before = rg_op0(builder, RG_OP_TARGET_COLOR, 0);
    rg_value wanted[3];
    for (uint32_t i = 0; i < 3; i++)
        wanted[i] = emit_channel(builder, before, i);

    rg_op0(builder, RG_OP_LOOP, 0);
    rg_value goal[3];
    for (uint32_t i = 0; i < 3; i++)
        goal[i] = rg_op2(builder, RG_OP_FADD, wanted[i], rg_op0(builder, RG_OP_GET, errors + i));
    rg_value place = emit_nearest_place(builder, palette, goal);
    rg_value color = rg_opn(builder, RG_OP_READ, 0, place);
    for (uint32_t i = 0; i < 3; i++)
        rg_opn(builder, RG_OP_SET, errors + i,
               rg_op2(builder, RG_OP_FSUB, goal[i], emit_channel(builder, color, i)));
    rg_value done = rg_op0(builder, RG_OP_GET, counter);
    rg_emit(builder, (rg_instruction){
                         .op = RG_OP_SET_AT, .operands = {done, place}, .immediate = picks, .length = cells});
    done = rg_with_bits(builder, RG_OP_ADD, done, 1);
    rg_opn(builder, RG_OP_SET, counter, done);
    rg_opn(builder, RG_OP_BREAK, 1, rg_with_bits(builder, RG_OP_EQ, done, cells));
    rg_op0(builder, RG_OP_END, 0);
    return picks;
}

/* What sorting the picks would put at the pixel's rank: the largest place with at most that many picks
   before it, found a bit at a time. */
static rg_value emit_ranked_place(rg_builder *builder, const sorted_palette *palette, uint32_t picks,
                                  uint32_t pattern)
{
    rg_value rank = rg_emit_pattern_rank(builder, pattern);
    rg_value place = rg_bits(builder, 0);
    for (uint32_t bit = RG_MAX_PALETTE_COLORS / 2; bit; bit /= 2) {
        if (bit >= palette->count)
            continue;
        rg_value candidate = rg_with_bits(builder, RG_OP_OR, place, bit);
        rg_value spare = rank; /* a comparison that holds is -1 */
        for (uint32_t i = 0; i < pattern * pattern; i++) {
            rg_value is_before = rg_op2(builder, RG_OP_SLT, rg_op0(builder, RG_OP_GET, picks + i), candidate);
            spare = rg_op2(builder, RG_OP_ADD, spare, is_before);
        }
        place = rg_select(builder, spare, place, candidate);
    }
    return rg_label(builder, place, "place from the lightest");
}

static uint64_t lightness_key(uint32_t color)
{
    uint64_t luminance = 0;
    for (uint32_t channel = 0; channel < 3; channel++)
        luminance += (uint64_t)rg_luminance_weights[channel] * (color >> 8 * channel & 255);
    return luminance << 32 | color;
}

static int lightest_first(const void *first, const void *second)
{
    uint64_t a = lightness_key(*(const uint32_t *)first);
    uint64_t b = lightness_key(*(const uint32_t *)second);
    return (a < b) - (a > b);
}

bool rg_dither_to_palette(const rg_recolor *recolor, const uint32_t *colors, uint32_t color_count,
                          rg_error *error)
{
    if (!color_count || color_count > RG_MAX_PALETTE_COLORS)
        return rg_fail(error, color_count ? RG_ERROR_LIMIT : RG_ERROR_INPUT,
                       "a palette has 1 to %d colors, not %u", RG_MAX_PALETTE_COLORS, color_count);
    sorted_palette palette = {.count = color_count};
    for (uint32_t i = 0; i < color_count; i++)
        palette.colors[i] = colors[i] & 0xffffffU;
    qsort(palette.colors, color_count, sizeof *colors, lightest_first);

    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    uint32_t picks = emit_picks(builder, &palette, recolor->pattern * recolor->pattern);
    rg_value color =
        rg_opn(builder, RG_OP_READ, 0, emit_ranked_place(builder, &palette, picks, recolor->pattern));
    return rg_recolor_draw(recolor, "dithering to a palette", builder, color,
                           &(rg_buffer_desc){palette.colors, color_count}, error);
}
