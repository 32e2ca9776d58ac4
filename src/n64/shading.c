#include "n64/shading.h"

#include "raster/record.h"
#include "raster/shorthand.h"

bool rg_n64_reads_texture(const rg_n64_program_key *key)
{
    return key->combiner != RG_RDPQ_COMBINER_FLAT && key->combiner != RG_RDPQ_COMBINER_SHADE;
}

bool rg_n64_reads_shade(const rg_n64_program_key *key)
{
    return key->combiner == RG_RDPQ_COMBINER_SHADE || key->combiner == RG_RDPQ_COMBINER_TEX_SHADE;
}

bool rg_n64_is_triangle(const rg_n64_program_key *key)
{
    return key->shape == RG_N64_TRIANGLE || key->shape == RG_N64_FILL_TRIANGLE;
}

uint32_t rg_n64_shape_words(const rg_n64_program_key *key)
{
    if (!rg_n64_is_triangle(key))
        return rg_n64_reads_texture(key) ? RG_N64_RECTANGLE_WORDS : 0;
    uint32_t attributes = (rg_n64_reads_shade(key) ? 4U : 0U) + (rg_n64_reads_texture(key) ? 3U : 0U);
    return RG_N64_TRIANGLE_ATTRIBUTES + attributes * RG_N64_ATTRIBUTE_WORDS;
}

void rg_n64_set_plane(uint32_t *words, int64_t value, int64_t dx, int64_t dy)
{
    words[0] = words[2] = words[4] = 0;
    words[1] = (uint32_t)value;
    words[3] = (uint32_t)dx;
    words[5] = (uint32_t)dy;
}

typedef struct {
    rg_builder *builder;
    const rg_n64_program_key *key;
} emitter;

static rg_value state(const emitter *e, uint32_t index)
{
    return e->key->shares_state ? rg_uniform_word(e->builder, index)
                                : rg_primitive_word(e->builder, rg_n64_shape_words(e->key) + index);
}

/* A colour has two pairs, and a constant times BOTH is in both halves of one. */
enum { PAIRS = 2, BOTH = 0x10001 };

/* ---- Triangles ---- */

/* Where an edge crosses quarter row 0 to 3 of the pixel. */
static rg_value edge_at(rg_builder *b, uint32_t edge, int32_t quarter)
{
    uint32_t first = RG_N64_TRIANGLE_EDGES + edge * RG_N64_EDGE_WORDS;
    rg_value x = rg_op0(b, RG_OP_PLANE, first + RG_N64_EDGE_PLANE);
    for (int32_t step = 0; step < quarter; step++)
        x = rg_op2(b, RG_OP_ADD, x, rg_primitive_word(b, first + RG_N64_EDGE_STEP));
    return x;
}

typedef struct {
    rg_value left, right, missing;
} span;

static span span_at(rg_builder *b, int32_t quarter)
{
    rg_value y = rg_with_int(b, RG_OP_SHL, rg_op0(b, RG_OP_PIXEL_Y, 0), 2);
    if (quarter)
        y = rg_with_int(b, RG_OP_ADD, y, quarter);
    rg_value long_x = edge_at(b, RG_N64_LONG_EDGE, quarter);
    rg_value upper_x = edge_at(b, RG_N64_UPPER_EDGE, quarter);
    rg_value lower_x = edge_at(b, RG_N64_LOWER_EDGE, quarter);
    rg_value short_x =
        rg_select(b, rg_op2(b, RG_OP_SLT, y, rg_primitive_word(b, RG_N64_TRIANGLE_MIDDLE)), upper_x, lower_x);
    rg_value long_is_left = rg_primitive_word(b, RG_N64_TRIANGLE_LONG_IS_LEFT);
    rg_value above = rg_op2(b, RG_OP_SLT, y, rg_primitive_word(b, RG_N64_TRIANGLE_TOP));
    rg_value below = rg_op2(b, RG_OP_SLE, rg_primitive_word(b, RG_N64_TRIANGLE_BOTTOM), y);

    span result;
    result.left = rg_select(b, long_is_left, long_x, short_x);
    result.right = rg_select(b, long_is_left, short_x, long_x);
    result.missing = rg_op2(b, RG_OP_OR, above, below);
    return result;
}

static rg_value outside_triangle(rg_builder *b)
{
    span row = span_at(b, 0);
    rg_value x = rg_with_int(b, RG_OP_SHL, rg_op0(b, RG_OP_PIXEL_X, 0), 16);
    rg_value outside = rg_op2(b, RG_OP_OR, row.missing, rg_op2(b, RG_OP_SLT, x, row.left));
    return rg_op2(b, RG_OP_OR, outside, rg_op2(b, RG_OP_SLE, row.right, x));
}

static rg_value outside_fill_triangle(rg_builder *b)
{
    rg_value least = rg_int(b, INT32_MAX), greatest = rg_int(b, INT32_MIN);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        span row = span_at(b, quarter);
        rg_value left = rg_with_int(b, RG_OP_SAR, row.left, 14),
                 right = rg_with_int(b, RG_OP_SAR, row.right, 14);
        rg_value skipped = rg_op2(b, RG_OP_OR, row.missing, rg_op2(b, RG_OP_SLT, right, left));
        least = rg_select(b, skipped, least, rg_op2(b, RG_OP_SMIN, least, left));
        greatest = rg_select(b, skipped, greatest, rg_op2(b, RG_OP_SMAX, greatest, right));
    }
    rg_value x = rg_op0(b, RG_OP_PIXEL_X, 0);
    rg_value before = rg_op2(b, RG_OP_SLT, x, rg_with_int(b, RG_OP_SAR, least, 2));
    return rg_op2(b, RG_OP_OR, before, rg_op2(b, RG_OP_SLT, rg_with_int(b, RG_OP_SAR, greatest, 2), x));
}

/* The RDP takes an attribute on the long edge, steps back to the start of that pixel, and then steps across
   the row, dropping low bits at each stage. The result has 16 bits of fraction. */
static rg_value attribute(rg_builder *b, uint32_t index)
{
    uint32_t first = RG_N64_TRIANGLE_ATTRIBUTES + index * RG_N64_ATTRIBUTE_WORDS;
    rg_value edge = edge_at(b, RG_N64_LONG_EDGE, 0);
    edge = rg_op2(b, RG_OP_ADD, edge, rg_primitive_word(b, RG_N64_TRIANGLE_LATE));
    rg_value fraction = rg_field(b, edge, 8, 255), column = rg_with_int(b, RG_OP_SAR, edge, 16);
    rg_value pixels = rg_op2(b, RG_OP_SUB, rg_op0(b, RG_OP_PIXEL_X, 0), column);

    rg_value base = rg_with_int(b, RG_OP_AND, rg_op0(b, RG_OP_PLANE, first + RG_N64_ATTRIBUTE_PLANE), ~511);
    base = rg_op2(b, RG_OP_SUB, base,
                  rg_op2(b, RG_OP_MUL, fraction, rg_primitive_word(b, first + RG_N64_ATTRIBUTE_SUBSTEP)));
    base = rg_with_int(
        b, RG_OP_AND, rg_op2(b, RG_OP_ADD, base, rg_primitive_word(b, first + RG_N64_ATTRIBUTE_LATE)), ~1023);
    return rg_op2(b, RG_OP_ADD, base,
                  rg_op2(b, RG_OP_MUL, pixels, rg_primitive_word(b, first + RG_N64_ATTRIBUTE_STEP)));
}

/* A channel keeps nine bits, of which 384 to 511 count as negative; joining then clamps it. */
static rg_value shade(const emitter *e)
{
    rg_builder *b = e->builder;
    if (!rg_n64_is_triangle(e->key))
        return rg_bits(b, 0);
    rg_value pairs[PAIRS];
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        rg_value low = rg_with_int(b, RG_OP_SHR, attribute(b, pair), 16);
        rg_value both = rg_op2(b, RG_OP_OR, low, rg_with_int(b, RG_OP_AND, attribute(b, pair + 2), ~0xffff));
        rg_value raised =
            rg_with_int(b, RG_OP_AND, rg_with_int(b, RG_OP_PAIR_ADD, both, 128 * BOTH), 511 * BOTH);
        pairs[pair] = rg_with_int(b, RG_OP_PAIR_SUB, raised, 128 * BOTH);
    }
    return rg_label_color(b, rg_join_pairs(b, pairs), "shade color");
}

static int32_t reciprocal(int32_t i)
{
    return i == 6 ? 14979 : (2 * 1048576 / (64 + i) + 1) / 2; /* the hardware's entry 6 is one too low */
}

/* Each word has an entry in its low half and the step to the next in its high half. */
rg_buffer rg_n64_add_reciprocals(rg_frame *frame, rg_error *error)
{
    uint32_t words[64];
    for (int32_t i = 0; i < 64; i++)
        words[i] = (uint32_t)((reciprocal(i + 1) - reciprocal(i)) * 65536 + reciprocal(i));
    return rg_frame_add_buffer(frame, &(rg_buffer_desc){.words = words, .word_count = 64}, error);
}

static rg_value divide(rg_builder *b, rg_value coordinate, rg_value w)
{
    /* As a float, W is normalised already: its exponent is the shift, and its top bits index the table. */
    rg_value bits = rg_op1(b, RG_OP_INT_TO_FLOAT, w);
    rg_value exponent = rg_with_int(b, RG_OP_SUB, rg_with_int(b, RG_OP_SHR, bits, 23), 127);
    rg_value entry = rg_opn(b, RG_OP_READ, RG_N64_RECIPROCAL_BUFFER, rg_field(b, bits, 17, 63));
    rg_value slope = rg_with_int(b, RG_OP_SAR, entry, 16);
    rg_value part = rg_with_int(b, RG_OP_SAR, rg_op2(b, RG_OP_MUL, slope, rg_field(b, bits, 9, 255)), 8);
    rg_value factor =
        rg_with_int(b, RG_OP_SHL, rg_op2(b, RG_OP_ADD, part, rg_with_int(b, RG_OP_AND, entry, 0xffff)), 1);

    /* Both factors are at most 2^15, so the product fits. */
    rg_value quotient = rg_op2(b, RG_OP_SAR, rg_op2(b, RG_OP_MUL, coordinate, factor), exponent);
    rg_value least = rg_int(b, INT16_MIN), greatest = rg_int(b, INT16_MAX);
    quotient = rg_op3(b, RG_OP_SCLAMP, quotient, least, greatest);
    return rg_select(b, rg_with_int(b, RG_OP_SLE, w, 0), greatest, quotient);
}

/* ---- Textures ---- */

/* A signed 16-bit count of 1/32 texels. */
static rg_value coordinate_on(const emitter *e, uint32_t axis)
{
    rg_builder *b = e->builder;
    uint32_t first = rg_n64_reads_shade(e->key) ? 4 : 0;
    rg_value fixed = rg_n64_is_triangle(e->key)
                         ? attribute(b, first + axis)
                         : rg_op0(b, RG_OP_PLANE, axis == RG_N64_S ? RG_N64_RECTANGLE_S : RG_N64_RECTANGLE_T);
    rg_value coordinate = rg_with_int(b, RG_OP_SAR, fixed, 16);
    if (e->key->divides) {
        rg_value w = rg_with_int(b, RG_OP_SAR, attribute(b, first + RG_N64_AXES), 16);
        coordinate = divide(b, coordinate, rg_label(b, w, "w (of 32767)"));
    }
    return rg_label(b, coordinate, axis == RG_N64_S ? "s x 32" : "t x 32");
}

typedef struct {
    rg_value index, fraction;
} position;

/* The same steps as `locate` in sampling.c. */
static position position_on(const emitter *e, uint32_t axis)
{
    rg_builder *b = e->builder;
    uint32_t first = RG_N64_STATE_AXES + axis * RG_N64_AXIS_WORDS;
    rg_value coordinate = coordinate_on(e, axis);
    if (e->key->axes[axis].shift > 0)
        coordinate = rg_with_int(b, RG_OP_SAR, coordinate, e->key->axes[axis].shift);
    if (e->key->axes[axis].shift < 0)
        coordinate = rg_with_int(b, RG_OP_SAR,
                                 rg_with_int(b, RG_OP_SHL, coordinate, 16 - e->key->axes[axis].shift), 16);

    rg_value offset = rg_op2(b, RG_OP_SUB, coordinate, state(e, first + RG_N64_AXIS_ORIGIN));
    if (e->key->axes[axis].clamps) {
        rg_value within = rg_op2(b, RG_OP_SLT, coordinate, state(e, first + RG_N64_AXIS_LIMIT));
        offset = rg_with_int(b, RG_OP_SMAX, offset, 0);
        offset = rg_select(b, within, offset, state(e, first + RG_N64_AXIS_END));
    }
    rg_value index = rg_with_int(b, RG_OP_SAR, offset, 5);
    if (e->key->axes[axis].wraps)
        index = rg_op2(b, RG_OP_AND, index, state(e, first + RG_N64_AXIS_MASK));
    rg_label(b, index, axis == RG_N64_S ? "column" : "row");
    return (position){index, rg_with_int(b, RG_OP_AND, offset, 31)};
}

static rg_value read_view(rg_builder *b, rg_value index, const char *name)
{
    return rg_label_color(b, rg_opn(b, RG_OP_READ, RG_N64_VIEW_BUFFER, index), name);
}

/* Mixes the three texels of whichever half of the 2x2 square holds the sample. */
static rg_value filter(const emitter *e, rg_value index, rg_value fs, rg_value ft)
{
    rg_builder *b = e->builder;
    rg_value right = rg_with_int(b, RG_OP_ADD, index, 1);
    rg_value below = rg_op2(b, RG_OP_ADD, index, state(e, RG_N64_STATE_STRIDE));
    rg_value whole = rg_int(b, 32);
    rg_value rest_s = rg_op2(b, RG_OP_SUB, whole, fs), rest_t = rg_op2(b, RG_OP_SUB, whole, ft);
    rg_value is_near = rg_op2(b, RG_OP_SLT, fs, rest_t);

    rg_value corner =
        read_view(b, rg_select(b, is_near, index, rg_with_int(b, RG_OP_ADD, below, 1)), "corner texel");
    rg_value sides[2], weights[2], pairs[PAIRS];
    sides[0] = read_view(b, right, "texel to the right");
    sides[1] = read_view(b, below, "texel below");
    weights[0] = rg_opn(b, RG_OP_PAIR_SPREAD, 0, rg_select(b, is_near, fs, rest_t));
    weights[1] = rg_opn(b, RG_OP_PAIR_SPREAD, 0, rg_select(b, is_near, ft, rest_s));
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value base = rg_color_pair(b, corner, pair), sum = rg_bits(b, 16 * BOTH);
        for (int side = 0; side < 2; side++) {
            rg_value difference = rg_op2(b, RG_OP_PAIR_SUB, rg_color_pair(b, sides[side], pair), base);
            sum = rg_op3(b, RG_OP_PAIR_MAD, difference, weights[side], sum);
        }
        pairs[pair] = rg_op2(b, RG_OP_PAIR_ADD, base, rg_opn(b, RG_OP_PAIR_SAR, 5, sum));
    }
    return rg_label_color(b, rg_join_pairs(b, pairs), "filtered texel");
}

static rg_value texel(const emitter *e)
{
    rg_builder *b = e->builder;
    if (e->key->shape == RG_N64_DIRECT_RECTANGLE) {
        coordinate_on(e, RG_N64_S); /* only for `explain` */
        coordinate_on(e, RG_N64_T);
        return read_view(b, rg_op0(b, RG_OP_PLANE, RG_N64_RECTANGLE_INDEX), "texel");
    }
    position s = position_on(e, RG_N64_S), t = position_on(e, RG_N64_T);
    rg_value index =
        rg_op2(b, RG_OP_ADD, s.index, rg_op2(b, RG_OP_MUL, t.index, state(e, RG_N64_STATE_STRIDE)));
    index = rg_op2(b, RG_OP_ADD, index, state(e, RG_N64_STATE_VIEW));
    return e->key->filters ? filter(e, index, s.fraction, t.fraction) : read_view(b, index, "texel");
}

/* ---- Colour ---- */

static rg_value combine(const emitter *e)
{
    rg_builder *b = e->builder;
    if (e->key->combiner == RG_RDPQ_COMBINER_TEX)
        return texel(e);
    rg_value tint =
        rg_n64_reads_shade(e->key) ? shade(e) : rg_label_color(b, state(e, RG_N64_STATE_COLOR), "flat color");
    if (!rg_n64_reads_texture(e->key))
        return tint;

    rg_value color = texel(e), half = rg_bits(b, 128 * BOTH), pairs[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value channels = rg_color_pair(b, color, pair);
        rg_value product = rg_op3(b, RG_OP_PAIR_MAD, channels, rg_color_pair(b, tint, pair), half);
        pairs[pair] = rg_opn(b, RG_OP_PAIR_SHR, 8, product);
    }
    return rg_label_color(b, rg_join_pairs(b, pairs), "combined color");
}

/* Alpha itself passes through, because the draw's alpha test comes afterwards. */
static rg_value blend(rg_builder *b, rg_value color)
{
    rg_value alpha = rg_with_int(b, RG_OP_SHR, color, 24);
    rg_value is_opaque = rg_with_int(b, RG_OP_EQ, alpha, 255);
    rg_value weight = rg_op2(b, RG_OP_SUB, rg_with_int(b, RG_OP_SHR, alpha, 3), is_opaque); /* true is -1 */
    rg_label(b, weight, "blend weight (of 32)");

    rg_value behind = rg_op0(b, RG_OP_TARGET_COLOR, 0), weights[PAIRS], pairs[PAIRS];
    weights[0] = rg_opn(b, RG_OP_PAIR_SPREAD, 0, weight);
    weights[1] = rg_with_int(b, RG_OP_OR, weight, 32 << 16);
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value base = rg_color_pair(b, behind, pair);
        rg_value difference = rg_op2(b, RG_OP_PAIR_SUB, rg_color_pair(b, color, pair), base);
        rg_value part = rg_op2(b, RG_OP_PAIR_MUL, difference, weights[pair]);
        pairs[pair] = rg_op2(b, RG_OP_PAIR_ADD, base, rg_opn(b, RG_OP_PAIR_SAR, 5, part));
    }
    return rg_label_color(b, rg_join_pairs(b, pairs), "blended color");
}

rg_program rg_n64_add_program(rg_frame *frame, const rg_n64_program_key *key, rg_error *error)
{
    const emitter *e = &(emitter){rg_builder_create(RG_STAGE_FRAGMENT), key};
    if (key->shape == RG_N64_TRIANGLE)
        rg_op1(e->builder, RG_OP_TRIM, outside_triangle(e->builder));
    if (key->shape == RG_N64_FILL_TRIANGLE)
        rg_op1(e->builder, RG_OP_TRIM, outside_fill_triangle(e->builder));
    rg_value color = combine(e);
    rg_opn(e->builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, key->blends ? blend(e->builder, color) : color);

    return rg_record_program(frame, e->builder, "rdpq", error);
}
