#include "n64/shading.h"

#include "raster/record.h"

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

/* ---- Shorthand ---- */

typedef struct {
    rg_builder *builder;
    const rg_n64_program_key *key;
} emitter;

static rg_value op(const emitter *e, rg_op code, rg_value a, rg_value b)
{
    return rg_op2(e->builder, code, a, b);
}

/* With a constant second operand. */
static rg_value op_by(const emitter *e, rg_op code, rg_value a, int32_t b)
{
    return op(e, code, a, rg_int(e->builder, b));
}

static rg_value choose(const emitter *e, rg_value condition, rg_value yes, rg_value no)
{
    return rg_op3(e->builder, RG_OP_SELECT, condition, yes, no);
}

static rg_value field(const emitter *e, rg_value a, uint32_t shift, uint32_t mask)
{
    rg_value bits = rg_bits(e->builder, mask);
    return rg_emit(e->builder,
                   (rg_instruction){.op = RG_OP_FIELD, .operands = {a, bits}, .immediate = shift});
}

static rg_value input(const emitter *e, rg_op code, uint32_t immediate)
{
    return rg_opn(e->builder, code, immediate, 0);
}

static rg_value word(const emitter *e, uint32_t index)
{
    return input(e, RG_OP_PRIMITIVE, index);
}

static rg_value state(const emitter *e, uint32_t index)
{
    return e->key->shares_state ? input(e, RG_OP_UNIFORM, index)
                                : word(e, rg_n64_shape_words(e->key) + index);
}

static rg_value label(const emitter *e, rg_value value, const char *name)
{
    return rg_label(e->builder, value, name);
}

/* A colour is worked on as two pairs: red with blue, then green with alpha. */
enum { PAIRS = 2, BOTH = 0x10001 };

static rg_value pair_of(const emitter *e, rg_value color, int pair)
{
    return pair ? rg_opn(e->builder, RG_OP_PAIR_SHR, 8, color) : op_by(e, RG_OP_AND, color, 255 * BOTH);
}

static rg_value join(const emitter *e, const rg_value pairs[PAIRS])
{
    return op(e, RG_OP_PAIR_JOIN, pairs[0], pairs[1]);
}

static rg_value in_both_halves(const emitter *e, rg_value byte)
{
    return rg_opn(e->builder, RG_OP_PAIR_SPREAD, 0, byte);
}

/* ---- Triangles ---- */

/* Where an edge crosses quarter row 0 to 3 of the pixel. */
static rg_value edge_at(const emitter *e, uint32_t edge, int32_t quarter)
{
    uint32_t first = RG_N64_TRIANGLE_EDGES + edge * RG_N64_EDGE_WORDS;
    rg_value x = input(e, RG_OP_PLANE, first + RG_N64_EDGE_PLANE);
    for (int32_t step = 0; step < quarter; step++)
        x = op(e, RG_OP_ADD, x, word(e, first + RG_N64_EDGE_STEP));
    return x;
}

typedef struct {
    rg_value left, right, missing;
} span;

static span span_at(const emitter *e, int32_t quarter)
{
    rg_value y = op_by(e, RG_OP_SHL, input(e, RG_OP_PIXEL_Y, 0), 2);
    if (quarter)
        y = op_by(e, RG_OP_ADD, y, quarter);
    rg_value long_x = edge_at(e, RG_N64_LONG_EDGE, quarter);
    rg_value upper_x = edge_at(e, RG_N64_UPPER_EDGE, quarter);
    rg_value lower_x = edge_at(e, RG_N64_LOWER_EDGE, quarter);
    rg_value short_x = choose(e, op(e, RG_OP_SLT, y, word(e, RG_N64_TRIANGLE_MIDDLE)), upper_x, lower_x);
    rg_value long_is_left = word(e, RG_N64_TRIANGLE_LONG_IS_LEFT);
    rg_value above = op(e, RG_OP_SLT, y, word(e, RG_N64_TRIANGLE_TOP));
    rg_value below = op(e, RG_OP_SLE, word(e, RG_N64_TRIANGLE_BOTTOM), y);

    span result;
    result.left = choose(e, long_is_left, long_x, short_x);
    result.right = choose(e, long_is_left, short_x, long_x);
    result.missing = op(e, RG_OP_OR, above, below);
    return result;
}

static rg_value outside_triangle(const emitter *e)
{
    span row = span_at(e, 0);
    rg_value x = op_by(e, RG_OP_SHL, input(e, RG_OP_PIXEL_X, 0), 16);
    rg_value outside = op(e, RG_OP_OR, row.missing, op(e, RG_OP_SLT, x, row.left));
    return op(e, RG_OP_OR, outside, op(e, RG_OP_SLE, row.right, x));
}

static rg_value outside_fill_triangle(const emitter *e)
{
    rg_value least = rg_int(e->builder, INT32_MAX), greatest = rg_int(e->builder, INT32_MIN);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        span row = span_at(e, quarter);
        rg_value left = op_by(e, RG_OP_SAR, row.left, 14), right = op_by(e, RG_OP_SAR, row.right, 14);
        rg_value skipped = op(e, RG_OP_OR, row.missing, op(e, RG_OP_SLT, right, left));
        least = choose(e, skipped, least, op(e, RG_OP_SMIN, least, left));
        greatest = choose(e, skipped, greatest, op(e, RG_OP_SMAX, greatest, right));
    }
    rg_value x = input(e, RG_OP_PIXEL_X, 0);
    rg_value before = op(e, RG_OP_SLT, x, op_by(e, RG_OP_SAR, least, 2));
    return op(e, RG_OP_OR, before, op(e, RG_OP_SLT, op_by(e, RG_OP_SAR, greatest, 2), x));
}

/* The RDP takes an attribute on the long edge, steps back to the start of that pixel, and then steps across
   the row, dropping low bits at each stage. The result has 16 bits of fraction. */
static rg_value attribute(const emitter *e, uint32_t index)
{
    uint32_t first = RG_N64_TRIANGLE_ATTRIBUTES + index * RG_N64_ATTRIBUTE_WORDS;
    rg_value edge = edge_at(e, RG_N64_LONG_EDGE, 0);
    edge = op(e, RG_OP_ADD, edge, word(e, RG_N64_TRIANGLE_LATE));
    rg_value fraction = field(e, edge, 8, 255), column = op_by(e, RG_OP_SAR, edge, 16);
    rg_value pixels = op(e, RG_OP_SUB, input(e, RG_OP_PIXEL_X, 0), column);

    rg_value base = op_by(e, RG_OP_AND, input(e, RG_OP_PLANE, first + RG_N64_ATTRIBUTE_PLANE), ~511);
    base = op(e, RG_OP_SUB, base, op(e, RG_OP_MUL, fraction, word(e, first + RG_N64_ATTRIBUTE_SUBSTEP)));
    base = op_by(e, RG_OP_AND, op(e, RG_OP_ADD, base, word(e, first + RG_N64_ATTRIBUTE_LATE)), ~1023);
    return op(e, RG_OP_ADD, base, op(e, RG_OP_MUL, pixels, word(e, first + RG_N64_ATTRIBUTE_STEP)));
}

/* A channel keeps nine bits, of which 384 to 511 count as negative; joining then clamps it. */
static rg_value shade(const emitter *e)
{
    if (!rg_n64_is_triangle(e->key))
        return rg_bits(e->builder, 0);
    rg_value pairs[PAIRS];
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        rg_value low = op_by(e, RG_OP_SHR, attribute(e, pair), 16);
        rg_value both = op(e, RG_OP_OR, low, op_by(e, RG_OP_AND, attribute(e, pair + 2), ~0xffff));
        rg_value raised = op_by(e, RG_OP_AND, op_by(e, RG_OP_PAIR_ADD, both, 128 * BOTH), 511 * BOTH);
        pairs[pair] = op_by(e, RG_OP_PAIR_SUB, raised, 128 * BOTH);
    }
    return rg_label_as(e->builder, join(e, pairs), RG_TYPE_COLOR, "shade color");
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

static rg_value divide(const emitter *e, rg_value coordinate, rg_value w)
{
    /* As a float, W is normalised already: its exponent is the shift, and its top bits index the table. */
    rg_value bits = rg_op1(e->builder, RG_OP_INT_TO_FLOAT, w);
    rg_value exponent = op_by(e, RG_OP_SUB, op_by(e, RG_OP_SHR, bits, 23), 127);
    rg_value entry = rg_opn(e->builder, RG_OP_READ, RG_N64_RECIPROCAL_BUFFER, field(e, bits, 17, 63));
    rg_value slope = op_by(e, RG_OP_SAR, entry, 16);
    rg_value part = op_by(e, RG_OP_SAR, op(e, RG_OP_MUL, slope, field(e, bits, 9, 255)), 8);
    rg_value factor = op_by(e, RG_OP_SHL, op(e, RG_OP_ADD, part, op_by(e, RG_OP_AND, entry, 0xffff)), 1);

    /* Both factors are at most 2^15, so the product fits. */
    rg_value quotient = op(e, RG_OP_SAR, op(e, RG_OP_MUL, coordinate, factor), exponent);
    rg_value least = rg_int(e->builder, INT16_MIN), greatest = rg_int(e->builder, INT16_MAX);
    quotient = rg_op3(e->builder, RG_OP_SCLAMP, quotient, least, greatest);
    return choose(e, op_by(e, RG_OP_SLE, w, 0), greatest, quotient);
}

/* ---- Textures ---- */

/* A signed 16-bit count of 1/32 texels. */
static rg_value coordinate_on(const emitter *e, uint32_t axis)
{
    uint32_t first = rg_n64_reads_shade(e->key) ? 4 : 0;
    rg_value fixed = rg_n64_is_triangle(e->key)
                         ? attribute(e, first + axis)
                         : input(e, RG_OP_PLANE, axis == RG_N64_S ? RG_N64_RECTANGLE_S : RG_N64_RECTANGLE_T);
    rg_value coordinate = op_by(e, RG_OP_SAR, fixed, 16);
    if (e->key->divides) {
        rg_value w = op_by(e, RG_OP_SAR, attribute(e, first + RG_N64_AXES), 16);
        coordinate = divide(e, coordinate, label(e, w, "w (of 32767)"));
    }
    return label(e, coordinate, axis == RG_N64_S ? "s x 32" : "t x 32");
}

typedef struct {
    rg_value index, fraction;
} position;

/* The same steps as `locate` in sampling.c. */
static position position_on(const emitter *e, uint32_t axis)
{
    uint32_t first = RG_N64_STATE_AXES + axis * RG_N64_AXIS_WORDS;
    rg_value coordinate = coordinate_on(e, axis);
    if (e->key->axes[axis].shift > 0)
        coordinate = op_by(e, RG_OP_SAR, coordinate, e->key->axes[axis].shift);
    if (e->key->axes[axis].shift < 0)
        coordinate = op_by(e, RG_OP_SAR, op_by(e, RG_OP_SHL, coordinate, 16 - e->key->axes[axis].shift), 16);

    rg_value offset = op(e, RG_OP_SUB, coordinate, state(e, first + RG_N64_AXIS_ORIGIN));
    if (e->key->axes[axis].clamps) {
        rg_value within = op(e, RG_OP_SLT, coordinate, state(e, first + RG_N64_AXIS_LIMIT));
        offset = op_by(e, RG_OP_SMAX, offset, 0);
        offset = choose(e, within, offset, state(e, first + RG_N64_AXIS_END));
    }
    rg_value index = op_by(e, RG_OP_SAR, offset, 5);
    if (e->key->axes[axis].wraps)
        index = op(e, RG_OP_AND, index, state(e, first + RG_N64_AXIS_MASK));
    label(e, index, axis == RG_N64_S ? "column" : "row");
    return (position){index, op_by(e, RG_OP_AND, offset, 31)};
}

static rg_value read_view(const emitter *e, rg_value index, const char *name)
{
    return rg_label_as(e->builder, rg_opn(e->builder, RG_OP_READ, RG_N64_VIEW_BUFFER, index), RG_TYPE_COLOR,
                       name);
}

/* Mixes the three texels of whichever half of the 2x2 square holds the sample. */
static rg_value filter(const emitter *e, rg_value index, rg_value fs, rg_value ft)
{
    rg_value right = op_by(e, RG_OP_ADD, index, 1);
    rg_value below = op(e, RG_OP_ADD, index, state(e, RG_N64_STATE_STRIDE));
    rg_value whole = rg_int(e->builder, 32);
    rg_value rest_s = op(e, RG_OP_SUB, whole, fs), rest_t = op(e, RG_OP_SUB, whole, ft);
    rg_value is_near = op(e, RG_OP_SLT, fs, rest_t);

    rg_value corner = read_view(e, choose(e, is_near, index, op_by(e, RG_OP_ADD, below, 1)), "corner texel");
    rg_value sides[2], weights[2], pairs[PAIRS];
    sides[0] = read_view(e, right, "texel to the right");
    sides[1] = read_view(e, below, "texel below");
    weights[0] = in_both_halves(e, choose(e, is_near, fs, rest_t));
    weights[1] = in_both_halves(e, choose(e, is_near, ft, rest_s));
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value base = pair_of(e, corner, pair), sum = rg_bits(e->builder, 16 * BOTH);
        for (int side = 0; side < 2; side++) {
            rg_value difference = op(e, RG_OP_PAIR_SUB, pair_of(e, sides[side], pair), base);
            sum = rg_op3(e->builder, RG_OP_PAIR_MAD, difference, weights[side], sum);
        }
        pairs[pair] = op(e, RG_OP_PAIR_ADD, base, rg_opn(e->builder, RG_OP_PAIR_SAR, 5, sum));
    }
    return rg_label_as(e->builder, join(e, pairs), RG_TYPE_COLOR, "filtered texel");
}

static rg_value texel(const emitter *e)
{
    if (e->key->shape == RG_N64_DIRECT_RECTANGLE) {
        coordinate_on(e, RG_N64_S); /* only for `explain` */
        coordinate_on(e, RG_N64_T);
        return read_view(e, input(e, RG_OP_PLANE, RG_N64_RECTANGLE_INDEX), "texel");
    }
    position s = position_on(e, RG_N64_S), t = position_on(e, RG_N64_T);
    rg_value index = op(e, RG_OP_ADD, s.index, op(e, RG_OP_MUL, t.index, state(e, RG_N64_STATE_STRIDE)));
    index = op(e, RG_OP_ADD, index, state(e, RG_N64_STATE_VIEW));
    return e->key->filters ? filter(e, index, s.fraction, t.fraction) : read_view(e, index, "texel");
}

/* ---- Colour ---- */

static rg_value combine(const emitter *e)
{
    if (e->key->combiner == RG_RDPQ_COMBINER_TEX)
        return texel(e);
    rg_value tint = rg_n64_reads_shade(e->key)
                        ? shade(e)
                        : rg_label_as(e->builder, state(e, RG_N64_STATE_COLOR), RG_TYPE_COLOR, "flat color");
    if (!rg_n64_reads_texture(e->key))
        return tint;

    rg_value color = texel(e), half = rg_bits(e->builder, 128 * BOTH), pairs[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value channels = pair_of(e, color, pair);
        rg_value product = rg_op3(e->builder, RG_OP_PAIR_MAD, channels, pair_of(e, tint, pair), half);
        pairs[pair] = rg_opn(e->builder, RG_OP_PAIR_SHR, 8, product);
    }
    return rg_label_as(e->builder, join(e, pairs), RG_TYPE_COLOR, "combined color");
}

/* Alpha itself passes through, because the draw's alpha test comes afterwards. */
static rg_value blend(const emitter *e, rg_value color)
{
    rg_value alpha = op_by(e, RG_OP_SHR, color, 24);
    rg_value is_opaque = op_by(e, RG_OP_EQ, alpha, 255);
    rg_value weight = op(e, RG_OP_SUB, op_by(e, RG_OP_SHR, alpha, 3), is_opaque); /* true is -1 */
    label(e, weight, "blend weight (of 32)");

    rg_value behind = input(e, RG_OP_TARGET_COLOR, 0), weights[PAIRS], pairs[PAIRS];
    weights[0] = in_both_halves(e, weight);
    weights[1] = op_by(e, RG_OP_OR, weight, 32 << 16);
    for (int pair = 0; pair < PAIRS; pair++) {
        rg_value base = pair_of(e, behind, pair);
        rg_value difference = op(e, RG_OP_PAIR_SUB, pair_of(e, color, pair), base);
        rg_value part = op(e, RG_OP_PAIR_MUL, difference, weights[pair]);
        pairs[pair] = op(e, RG_OP_PAIR_ADD, base, rg_opn(e->builder, RG_OP_PAIR_SAR, 5, part));
    }
    return rg_label_as(e->builder, join(e, pairs), RG_TYPE_COLOR, "blended color");
}

/* Frame files must not depend on the compiler, so no call above has two arguments that both emit. */
rg_program rg_n64_add_program(rg_frame *frame, const rg_n64_program_key *key, rg_error *error)
{
    const emitter *e = &(emitter){rg_builder_create(RG_STAGE_FRAGMENT), key};
    if (key->shape == RG_N64_TRIANGLE)
        rg_op1(e->builder, RG_OP_TRIM, outside_triangle(e));
    if (key->shape == RG_N64_FILL_TRIANGLE)
        rg_op1(e->builder, RG_OP_TRIM, outside_fill_triangle(e));
    rg_value color = combine(e);
    rg_opn(e->builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, key->blends ? blend(e, color) : color);

    return rg_record_program(frame, e->builder, "rdpq", error);
}
