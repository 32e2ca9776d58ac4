#include "ps2/sampling.h"

#include "raster/shorthand.h"

enum { BIAS, Q_WEIGHT, FIRST_LEVEL, LAST_LEVEL, TAPS };
enum { FIRST = 0, LAST = 2, LEVEL = 4, SOURCES, SOURCE_STEP, TAP_UNIFORMS }; /* the first two for u, then v */

enum { HALF_TEXEL = 8, ONE = 1 << RG_GS_TAP_FRACTION };

/* ---- Words and uniforms ---- */

static uint32_t plane_count(const rg_gs_sampling *sampling)
{
    return sampling->perspective ? 3 : 2;
}

static uint32_t scale_count(const rg_gs_sampling *sampling)
{
    return sampling->perspective ? 2u + sampling->varies : 0;
}

static bool has_fixed_fraction(const rg_gs_sampling *sampling)
{
    return sampling->tap_count > 1 && !sampling->varies;
}

/* Where it can, the half texel of a bilinear filter comes off the plane, and not off each pixel. */
static bool planes_are_offset(const rg_gs_sampling *sampling)
{
    return !sampling->perspective && !sampling->has_levels && sampling->taps[0].bilinear;
}

uint32_t rg_gs_sampling_words(const rg_gs_sampling *sampling)
{
    return plane_count(sampling) * RG_GS_PLANE_WORDS + scale_count(sampling) + has_fixed_fraction(sampling);
}

void rg_gs_write_sampling_words(const rg_gs_sampling *sampling, const rg_gs_taps *taps,
                                const rg_gs_primitive *primitive, const rg_gs_plane planes[3],
                                uint32_t *words)
{
    for (uint32_t i = 0; i < plane_count(sampling); i++, words += RG_GS_PLANE_WORDS) {
        rg_gs_plane plane = planes[i];
        plane.c -= planes_are_offset(sampling) ? (uint64_t)HALF_TEXEL << 32 : 0;
        memcpy(words, &plane, sizeof plane);
    }
    for (uint32_t i = 0; i < scale_count(sampling); i++)
        *words++ = rg_bits_of(primitive->scale[i]);
    if (has_fixed_fraction(sampling))
        *words = taps->fraction;
}

uint32_t rg_gs_write_sampling_uniforms(const rg_gs_sampler *sampler, const rg_gs_taps *taps,
                                       const rg_gs_window *windows, uint32_t *uniforms)
{
    uniforms[BIAS] = taps->varies ? rg_bits_of((float)sampler->bias / 16) : 0;
    uniforms[Q_WEIGHT] = taps->varies ? rg_bits_of((float)sampler->q_weight) : 0;
    uniforms[FIRST_LEVEL] = rg_bits_of((float)taps->items[taps->has_magnifier].level);
    uniforms[LAST_LEVEL] = rg_bits_of((float)taps->items[taps->count - 1].level);
    for (size_t i = 0; i < taps->count; i++) {
        uint32_t *of_tap = uniforms + TAPS + i * TAP_UNIFORMS;
        for (int axis = 0; axis < 2; axis++) {
            of_tap[FIRST + axis] = (uint32_t)windows[i].indices[axis].first;
            of_tap[LAST + axis] = (uint32_t)windows[i].indices[axis].last;
        }
        of_tap[LEVEL] = taps->items[i].level;
        of_tap[SOURCES] = windows[i].sources;
        of_tap[SOURCE_STEP] = windows[i].source_step;
    }
    return TAPS + taps->count * TAP_UNIFORMS;
}

/* ---- Coordinates ---- */

typedef struct {
    rg_builder *builder;
    const rg_gs_sampling *sampling;
    uint32_t first_word, first_uniform;
    rg_value sixteenths[2]; /* of level 0 */
    uint32_t tap;           /* in hand */
} program;

static rg_value plane(const program *p, uint32_t index)
{
    return rg_op0(p->builder, RG_OP_PLANE, p->first_word + index * RG_GS_PLANE_WORDS);
}

static rg_value word_after_planes(const program *p, uint32_t index)
{
    return rg_primitive_word(p->builder,
                             p->first_word + plane_count(p->sampling) * RG_GS_PLANE_WORDS + index);
}

static rg_value uniform(const program *p, uint32_t index)
{
    return rg_uniform_word(p->builder, p->first_uniform + index);
}

static rg_value tap_uniform(const program *p, uint32_t index)
{
    return uniform(p, TAPS + p->tap * TAP_UNIFORMS + index);
}

static rg_value scaled_q(const program *p)
{
    return rg_op1(p->builder, RG_OP_INT_TO_FLOAT, plane(p, 2));
}

static rg_value sixteenths(const program *p, uint32_t axis)
{
    rg_builder *b = p->builder;
    rg_value value = plane(p, axis);
    if (!p->sampling->perspective)
        return value;
    rg_value q = scaled_q(p);
    rg_value ratio = rg_op2(b, RG_OP_FDIV, rg_op1(b, RG_OP_INT_TO_FLOAT, value), q);
    rg_value scaled = rg_op2(b, RG_OP_FMUL, ratio, word_after_planes(p, axis));
    /* Outweighs the three roundings above, so that a quotient that is truly an integer is not floored past.
     */
    rg_value margin = rg_float(b, 0x1p-22f);
    rg_value lifted = rg_op3(b, RG_OP_FMAD, rg_op1(b, RG_OP_FABS, scaled), margin, scaled);
    return rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op1(b, RG_OP_FLOOR, lifted));
}

typedef struct {
    rg_value index, sixteenths;
} position;

static position locate(const program *p, uint32_t axis)
{
    rg_builder *b = p->builder;
    const rg_gs_tap_rules *tap = &p->sampling->taps[p->tap];
    rg_value at = p->sixteenths[axis];
    if (p->sampling->has_levels)
        at = rg_op2(b, RG_OP_SAR, at, rg_label_as(b, tap_uniform(p, LEVEL), RG_TYPE_UINT, "level"));
    if (tap->bilinear && !planes_are_offset(p->sampling))
        at = rg_with_bits(b, RG_OP_SUB, at, HALF_TEXEL);
    rg_label(b, at, axis ? "v (sixteenths)" : "u (sixteenths)");
    rg_value first = tap_uniform(p, FIRST + axis), last = tap_uniform(p, LAST + axis);
    /* Past either end both neighbours are the same texel, so the weight may be clamped with the index. */
    if (tap->indexing[axis] == RG_GS_INDEX_CLAMPED) {
        rg_value lowest = rg_with_bits(b, RG_OP_SHL, first, 4);
        at = rg_op3(b, RG_OP_SCLAMP, at, lowest, rg_with_bits(b, RG_OP_SHL, last, 4));
    }
    rg_value index = tap->indexing[axis] == RG_GS_INDEX_MASKED ? rg_masked_field(b, at, 4, last)
                                                               : rg_with_bits(b, RG_OP_SAR, at, 4);
    return (position){rg_label(b, index, axis ? "row" : "column"), at};
}

/* ---- One tap ---- */

static rg_value stride_of(const program *p)
{
    rg_value first = tap_uniform(p, FIRST);
    return rg_with_bits(p->builder, RG_OP_ADD, rg_op2(p->builder, RG_OP_SUB, tap_uniform(p, LAST), first), 2);
}

static rg_value address_of(const program *p, rg_value column, rg_value row)
{
    rg_builder *b = p->builder;
    rg_value stride = stride_of(p), address = rg_op2(b, RG_OP_ADD, rg_op2(b, RG_OP_MUL, row, stride), column);
    if (!p->sampling->taps[p->tap].is_shifted)
        return address;
    rg_value first_row = rg_op2(b, RG_OP_MUL, tap_uniform(p, FIRST + 1), stride);
    return rg_op2(b, RG_OP_SUB, address, rg_op2(b, RG_OP_ADD, first_row, tap_uniform(p, FIRST)));
}

static void note_source(const program *p, rg_value address, uint32_t right, uint32_t down)
{
    rg_builder *b = p->builder;
    rg_value texel = rg_with_bits(b, RG_OP_ADD, address, right);
    texel = down ? rg_op2(b, RG_OP_ADD, texel, stride_of(p)) : texel;
    texel = rg_op2(b, RG_OP_MUL, texel, tap_uniform(p, SOURCE_STEP));
    rg_value source = rg_opn(b, RG_OP_READ, p->tap, rg_op2(b, RG_OP_ADD, texel, tap_uniform(p, SOURCES)));
    rg_label(b, rg_opn(b, RG_OP_READ, p->tap, source), RG_CONSOLE_SOURCE);
}

static rg_value fetch_drawn(const program *p, const position at[2], uint32_t right, uint32_t down)
{
    rg_builder *b = p->builder;
    uint32_t texture = 0;
    for (uint32_t i = 0; i < p->tap; i++)
        texture += p->sampling->taps[i].is_drawn;
    rg_value texel[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value first = rg_with_bits(b, RG_OP_SUB, tap_uniform(p, FIRST + axis), axis ? down : right);
        texel[axis] = rg_op2(b, RG_OP_SUB, at[axis].index, first);
    }
    return rg_console_fetch(b, texture, texel[0], texel[1]);
}

/* a + ((b - a) f >> 4), for f in both halves of `weight`. */
static rg_value mix_pair(rg_builder *b, rg_value from, rg_value to, rg_value weight)
{
    rg_value change = rg_op2(b, RG_OP_PAIR_MUL, rg_op2(b, RG_OP_PAIR_SUB, to, from), weight);
    return rg_op2(b, RG_OP_PAIR_ADD, from, rg_opn(b, RG_OP_PAIR_SAR, 4, change));
}

/* What RG_OP_READ_MIXED does for a buffer. */
static rg_value mix_corners(rg_builder *b, const rg_value corners[4], const position at[2])
{
    rg_value weights[2], pairs[2];
    for (int axis = 0; axis < 2; axis++)
        weights[axis] = rg_opn(b, RG_OP_PAIR_SPREAD, 0, rg_with_bits(b, RG_OP_AND, at[axis].sixteenths, 15));
    for (int pair = 0; pair < 2; pair++) {
        rg_value rows[2];
        for (int row = 0; row < 2; row++) {
            rg_value left = rg_color_pair(b, corners[row], pair);
            rows[row] = mix_pair(b, left, rg_color_pair(b, corners[2 + row], pair), weights[0]);
        }
        pairs[pair] = mix_pair(b, rows[0], rows[1], weights[1]);
    }
    return rg_join_pairs(b, pairs);
}

static rg_value sample_tap(const program *p)
{
    static const char *const names[] = {"top left texel", "bottom left texel", "top right texel",
                                        "bottom right texel"};
    rg_builder *b = p->builder;
    const rg_gs_tap_rules *tap = &p->sampling->taps[p->tap];
    position at[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        at[axis] = locate(p, axis);
    rg_value address = address_of(p, at[0].index, at[1].index), corners[4];
    for (uint32_t i = 0; i < (tap->bilinear ? 4 : 1); i++) {
        if (tap->is_drawn)
            corners[i] = fetch_drawn(p, at, i / 2, i % 2);
        else if (tap->bilinear) /* only `explain` reads these */
            corners[i] = rg_opn(b, RG_OP_READ, p->tap,
                                rg_with_bits(b, RG_OP_ADD, rg_with_bits(b, RG_OP_SHL, address, 1), i));
        else
            corners[i] = rg_opn(b, RG_OP_READ, p->tap, address);
        rg_label_color(b, corners[i], tap->bilinear ? names[i] : "texel");
        note_source(p, address, i / 2, i % 2);
    }
    if (!tap->bilinear)
        return corners[0];
    const rg_instruction mixed = {
        RG_OP_READ_MIXED, {address, at[0].sixteenths, at[1].sixteenths}, .immediate = p->tap};
    return rg_label_color(b, tap->is_drawn ? mix_corners(b, corners, at) : rg_emit(b, mixed),
                          "filtered texel");
}

/* ---- Levels ---- */

static rg_value mix_levels(rg_builder *b, rg_value first, rg_value second, rg_value fraction)
{
    rg_value mixed = 0;
    for (uint32_t channel = 0; channel < 4; channel++) {
        rg_value from = rg_color_byte(b, first, channel);
        rg_value change = rg_op2(b, RG_OP_SUB, rg_color_byte(b, second, channel), from);
        change = rg_with_bits(b, RG_OP_SAR, rg_op2(b, RG_OP_MUL, change, fraction), RG_GS_TAP_FRACTION);
        rg_value byte = rg_with_bits(b, RG_OP_SHL, rg_op2(b, RG_OP_ADD, from, change), 8 * channel);
        mixed = mixed ? rg_op2(b, RG_OP_OR, mixed, byte) : byte;
    }
    return rg_label_color(b, mixed, "mix of two levels");
}

/* The pixel's place in the list of taps, in fixed point. */
static rg_value choose_tap(const program *p)
{
    rg_builder *b = p->builder;
    rg_value q = scaled_q(p);
    rg_value log = rg_op1(b, RG_OP_LOG2, rg_op2(b, RG_OP_FMUL, q, word_after_planes(p, 2)));
    log = rg_op2(b, RG_OP_FMUL, log, uniform(p, Q_WEIGHT));
    rg_value detail =
        rg_label_as(b, rg_op2(b, RG_OP_FSUB, uniform(p, BIAS), log), RG_TYPE_FLOAT, "level of detail");
    rg_value first = uniform(p, FIRST_LEVEL),
             level = rg_op3(b, RG_OP_FCLAMP, detail, first, uniform(p, LAST_LEVEL));
    rg_value place =
        rg_op1(b, RG_OP_FLOAT_TO_INT, rg_with_float(b, RG_OP_FMUL, rg_op2(b, RG_OP_FSUB, level, first), ONE));
    if (!p->sampling->mixes)
        place = rg_with_int(b, RG_OP_AND, rg_with_bits(b, RG_OP_ADD, place, ONE / 2), -ONE);
    if (!p->sampling->has_magnifier)
        return place;
    rg_value minifies = rg_op2(b, RG_OP_FLT, rg_float(b, 0), detail);
    return rg_op2(b, RG_OP_AND, minifies, rg_with_bits(b, RG_OP_ADD, place, ONE));
}

/* A tap that no pixel of a batch needs is skipped. */
static rg_value sample_by_q(program *p)
{
    rg_builder *b = p->builder;
    rg_value place = choose_tap(p), chosen[2];
    uint32_t count = p->sampling->mixes ? 2 : 1, colors = rg_builder_add_variables(b, count);
    chosen[0] = rg_with_bits(b, RG_OP_SHR, place, RG_GS_TAP_FRACTION);
    chosen[1] = rg_with_bits(b, RG_OP_SHR, rg_with_bits(b, RG_OP_ADD, place, ONE - 1), RG_GS_TAP_FRACTION);
    for (p->tap = 0; p->tap < p->sampling->tap_count; p->tap++) {
        rg_value wanted[2];
        for (uint32_t i = 0; i < count; i++)
            wanted[i] = rg_with_bits(b, RG_OP_EQ, chosen[i], p->tap);
        rg_op1(b, RG_OP_IF, rg_op2(b, RG_OP_OR, wanted[0], wanted[count - 1]));
        rg_value color = sample_tap(p);
        for (uint32_t i = 0; i < count; i++)
            rg_opn(b, RG_OP_SET, colors + i,
                   rg_select(b, wanted[i], color, rg_op0(b, RG_OP_GET, colors + i)));
        rg_op0(b, RG_OP_END, 0);
    }
    rg_value first = rg_op0(b, RG_OP_GET, colors);
    if (!p->sampling->mixes)
        return first;
    rg_value second = rg_op0(b, RG_OP_GET, colors + 1);
    return mix_levels(b, first, second, rg_with_bits(b, RG_OP_AND, place, ONE - 1));
}

rg_value rg_gs_emit_sample(rg_builder *b, const rg_gs_sampling *sampling, uint32_t first_word,
                           uint32_t first_uniform)
{
    program p = {b, sampling, first_word, .first_uniform = first_uniform};
    for (uint32_t axis = 0; axis < 2; axis++)
        p.sixteenths[axis] = sixteenths(&p, axis);
    if (sampling->varies)
        return sample_by_q(&p);
    rg_value first = sample_tap(&p);
    if (sampling->tap_count == 1)
        return first;
    p.tap = 1;
    rg_value second = sample_tap(&p);
    return mix_levels(b, first, second, word_after_planes(&p, scale_count(sampling)));
}
