#include "raster/texel_reads.h"

#include "raster/color_words.h"
#include "raster/shorthand.h"
#include "raster/texel_values.h"
#include "raster/texture_words.h"

/* A level's sides and where it lies. Distances are in words. */
typedef struct {
    rg_value sides[3], strides[3], start;
} level_shape;

/* The two texels along one axis that a linear filter mixes. Those of x and y count from the border. */
typedef struct {
    rg_value texels[2], weight;
    bool adjacent;
} span;

rg_value rg_emit_header_word(const rg_texel_read *read, uint32_t word)
{
    return rg_opn(read->builder, RG_OP_TEXTURE_WORD, read->binding, rg_bits(read->builder, word));
}

rg_value rg_emit_level_side(const rg_texel_read *read, uint32_t axis, rg_value level)
{
    rg_builder *b = read->builder;
    rg_value side = rg_emit_header_word(read, RG_WORD_SIDES + axis);
    if (axis == 2 && read->state.kind != RG_TEXTURE_3D)
        return side;
    return rg_with_bits(b, RG_OP_UMAX, rg_op2(b, RG_OP_SHR, side, level), 1);
}

static uint32_t texel_words(const rg_texel_read *read)
{
    return rg_stored_words((rg_pixel_format)read->state.format);
}

static level_shape shape_of(const rg_texel_read *read, rg_value level)
{
    rg_builder *b = read->builder;
    level_shape shape = {.strides = {rg_bits(b, texel_words(read))}};
    for (uint32_t axis = 0; axis < 3; axis++)
        shape.sides[axis] = rg_emit_level_side(read, axis, level);
    for (uint32_t axis = 0; axis < 2; axis++)
        shape.strides[axis + 1] =
            rg_op2(b, RG_OP_MUL, rg_with_bits(b, RG_OP_ADD, shape.sides[axis], 2), shape.strides[axis]);
    shape.start =
        rg_opn(b, RG_OP_TEXTURE_WORD, read->binding, rg_with_bits(b, RG_OP_ADD, level, RG_WORD_LEVEL_STARTS));
    return shape;
}

/* The index that lies `texels` further along an axis. */
static rg_value advance(const rg_texel_read *read, const level_shape *shape, rg_value index, uint32_t axis,
                        rg_value texels)
{
    rg_builder *b = read->builder;
    if (axis > 0)
        texels = rg_op2(b, RG_OP_MUL, texels, shape->strides[axis]);
    else if (texel_words(read) > 1)
        texels = rg_with_bits(b, RG_OP_SHL, texels, texel_words(read) / 2);
    return rg_op2(b, RG_OP_ADD, index, texels);
}

static rg_value decode(const rg_texel_read *read, const rg_value *words, uint32_t channel)
{
    rg_builder *b = read->builder;
    rg_value pair = words[channel / 2];
    switch ((rg_pixel_format)read->state.format) {
    case RG_FORMAT_RGBA8: return rg_opn(b, RG_OP_UNPACK, channel, words[0]);
    case RG_FORMAT_SRGB8:
        pair = channel % 2 ? rg_with_bits(b, RG_OP_SHR, pair, 16) : rg_with_bits(b, RG_OP_AND, pair, 0xffff);
        return rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_INT_TO_FLOAT, pair),
                             1 / rg_stored_one(RG_FORMAT_SRGB8));
    case RG_FORMAT_RGBA16F: return rg_from_half(b, pair, channel % 2);
    case RG_FORMAT_RGBA32F: return words[channel];
    default: return channel == 0 ? words[0] : rg_float(b, (float)(channel == 3));
    }
}

/* 1 where the reference passes against `stored`, and 0 elsewhere. */
static rg_value compare(const rg_texel_read *read, rg_value stored)
{
    rg_builder *b = read->builder;
    rg_value reference = read->reference, passes;
    switch ((rg_compare)read->state.compare) {
    case RG_COMPARE_LESS: passes = rg_op2(b, RG_OP_FLT, reference, stored); break;
    case RG_COMPARE_LESS_EQUAL: passes = rg_op2(b, RG_OP_FLE, reference, stored); break;
    case RG_COMPARE_EQUAL: passes = rg_op2(b, RG_OP_FEQ, reference, stored); break;
    case RG_COMPARE_GREATER: passes = rg_op2(b, RG_OP_FLT, stored, reference); break;
    case RG_COMPARE_GREATER_EQUAL: passes = rg_op2(b, RG_OP_FLE, stored, reference); break;
    case RG_COMPARE_NOT_EQUAL: passes = rg_op2(b, RG_OP_FNE, reference, stored); break;
    default: return rg_float(b, (float)(read->state.compare == RG_COMPARE_ALWAYS));
    }
    return rg_with_float(b, RG_OP_AND, passes, 1);
}

/* Reads the texel at `index` and, if `count` is 2, the one after it: four words must hold both. */
static void read_texels(rg_texel_read *read, rg_value index, uint32_t count, const rg_value *counts,
                        rg_channels *texels)
{
    rg_builder *b = read->builder;
    uint32_t each = texel_words(read);
    rg_value words[6] = {0};
    for (uint32_t i = 0; i < count * each; i++)
        words[i] = rg_opn(b, count * each == 1 ? RG_OP_TEXTURE_WORD : RG_OP_TEXTURE_FOUR,
                          read->binding + i * RG_MAX_BINDINGS, index);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t channel = 0; channel < 4; channel++)
            texels[i].values[channel] = decode(read, &words[(size_t)i * each], channel);
        if (read->reference)
            texels[i].values[0] = compare(read, texels[i].values[0]);
        read->noted[read->noted_count].index = rg_with_bits(b, RG_OP_ADD, index, i * each);
        read->noted[read->noted_count++].counts = counts[i];
    }
}

static rg_value offset_coordinate(const rg_texel_read *read, uint32_t axis, rg_value side)
{
    rg_builder *b = read->builder;
    if (!read->offsets)
        return read->at[axis];
    rg_value offset =
        rg_with_bits(b, RG_OP_SAR, rg_with_bits(b, RG_OP_SHL, read->offsets, 24 - 8 * axis), 24);
    rg_value shift = rg_op2(b, RG_OP_FDIV, rg_op1(b, RG_OP_INT_TO_FLOAT, offset), side);
    return rg_op2(b, RG_OP_FADD, read->at[axis], shift);
}

/* From 0 to 1; NaN gives 0, as does an infinity that is not clamped. */
static rg_value wrap(const rg_texel_read *read, uint32_t axis, rg_value x)
{
    rg_builder *b = read->builder;
    rg_value zero = rg_float(b, 0);
    if (read->state.wraps[axis] == RG_WRAP_CLAMP)
        return rg_op3(b, RG_OP_FCLAMP, x, zero, rg_float(b, 1));
    if (read->state.wraps[axis] == RG_WRAP_REPEAT)
        return rg_op2(b, RG_OP_FMAX, rg_op2(b, RG_OP_FSUB, x, rg_op1(b, RG_OP_FLOOR, x)), zero);
    rg_value periods = rg_op1(b, RG_OP_ROUND, rg_with_float(b, RG_OP_FMUL, x, 0.5f));
    rg_value folded = rg_op2(b, RG_OP_FSUB, x, rg_op2(b, RG_OP_FADD, periods, periods));
    return rg_op2(b, RG_OP_FMAX, rg_op1(b, RG_OP_FABS, folded), zero);
}

static rg_value clamp_index(rg_builder *b, rg_value index, rg_value side)
{
    rg_value last = rg_with_bits(b, RG_OP_SUB, side, 1);
    return rg_op3(b, RG_OP_SCLAMP, index, rg_bits(b, 0), last);
}

static rg_value nearest_texel(const rg_texel_read *read, const level_shape *shape, uint32_t axis)
{
    rg_builder *b = read->builder;
    rg_value side = rg_op1(b, RG_OP_INT_TO_FLOAT, shape->sides[axis]);
    rg_value x = rg_with_float(b, RG_OP_FADD, offset_coordinate(read, axis, side), RG_NEAREST_BIAS);
    rg_value texel = rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op2(b, RG_OP_FMUL, wrap(read, axis, x), side));
    return rg_op2(b, RG_OP_UMIN, texel, rg_with_bits(b, RG_OP_SUB, shape->sides[axis], 1));
}

/* Where the one layer or face starts that a read takes of a texture that is not 3D. */
static rg_value layer_start(const rg_texel_read *read, const level_shape *shape)
{
    rg_builder *b = read->builder;
    if (read->state.kind == RG_TEXTURE_2D)
        return shape->start;
    rg_value layer = read->at[2];
    if (read->state.kind == RG_TEXTURE_ARRAY)
        layer = clamp_index(b, rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op1(b, RG_OP_ROUND, layer)), shape->sides[2]);
    return advance(read, shape, shape->start, 2, layer);
}

/* Texel x, y, not counting the border, of the layer that starts at `index`. */
static rg_channels read_one(rg_texel_read *read, const level_shape *shape, rg_value index,
                            const rg_value at[2], rg_value counts)
{
    rg_builder *b = read->builder;
    index = rg_op2(b, RG_OP_ADD, index, rg_op2(b, RG_OP_ADD, shape->strides[0], shape->strides[1]));
    for (uint32_t axis = 0; axis < 2; axis++)
        index = advance(read, shape, index, axis, at[axis]);
    rg_channels texel;
    read_texels(read, index, 1, &counts, &texel);
    return texel;
}

static rg_channels filter_nearest(rg_texel_read *read, const level_shape *shape, rg_value counts)
{
    rg_value at[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        at[axis] = nearest_texel(read, shape, axis);
    rg_value start = read->state.kind == RG_TEXTURE_3D
                         ? advance(read, shape, shape->start, 2, nearest_texel(read, shape, 2))
                         : layer_start(read, shape);
    return read_one(read, shape, start, at, counts);
}

/* Adding 2^(23 - bits) rounds a float to that many fraction bits, and leaves it in fixed point. */
static span span_from_border(const rg_texel_read *read, const level_shape *shape, uint32_t axis)
{
    rg_builder *b = read->builder;
    rg_value side = rg_op1(b, RG_OP_INT_TO_FLOAT, shape->sides[axis]);
    rg_value bits = rg_emit_header_word(read, RG_WORD_FRACTION_BITS + axis);
    rg_value rounder = rg_with_bits(b, RG_OP_SHL, rg_bits_minus(b, 127 + 23, bits), 23);
    rg_value unit = rg_with_bits(b, RG_OP_SHL, rg_bits_minus(b, 127, bits), 23);
    rg_value mask = rg_with_bits(b, RG_OP_SUB, rg_op2(b, RG_OP_SHL, rg_bits(b, 1), bits), 1);

    rg_value x = wrap(read, axis, offset_coordinate(read, axis, side));
    rg_value rounded = rg_op3(b, RG_OP_FMAD, x, side, rg_with_float(b, RG_OP_FADD, rounder, 0.5f));
    rg_value fixed = rg_op2(b, RG_OP_SUB, rounded, rounder);
    span result = {.texels = {rg_op2(b, RG_OP_SHR, fixed, bits)}, .adjacent = true};
    result.texels[1] = rg_with_bits(b, RG_OP_ADD, result.texels[0], 1);
    result.weight =
        rg_op2(b, RG_OP_FMUL, rg_op1(b, RG_OP_INT_TO_FLOAT, rg_op2(b, RG_OP_AND, fixed, mask)), unit);
    return result;
}

/* The border serves for clamping and mirroring. There is none between layers, nor one for repeating. */
static span span_along(const rg_texel_read *read, const level_shape *shape, uint32_t axis)
{
    rg_builder *b = read->builder;
    span result = span_from_border(read, shape, axis);
    bool repeats = read->state.wraps[axis] == RG_WRAP_REPEAT;
    if (!repeats && axis < 2)
        return result;
    rg_value first = result.texels[0], side = shape->sides[axis], one = rg_bits(b, 1);
    result.texels[0] = rg_select(b, rg_with_bits(b, RG_OP_EQ, first, 0), repeats ? side : one, first);
    result.texels[1] = rg_select(b, rg_op2(b, RG_OP_EQ, first, side), repeats ? one : side, result.texels[1]);
    for (uint32_t i = 0; i < 2 && axis == 2; i++)
        result.texels[i] = rg_op2(b, RG_OP_SUB, result.texels[i], one);
    result.adjacent = false;
    return result;
}

/* The condition that a span's second texel has weight. A gather's spans have no weights. */
static rg_value second_counts(rg_builder *b, const span *along, rg_value counts)
{
    return along->weight ? rg_op2(b, RG_OP_AND, counts, rg_with_float(b, RG_OP_FNE, along->weight, 0))
                         : counts;
}

static void read_square(rg_texel_read *read, const level_shape *shape, rg_value start, const span spans[2],
                        rg_value counts, rg_channels texels[2][2])
{
    rg_builder *b = read->builder;
    rg_value rows[2] = {advance(read, shape, start, 1, spans[1].texels[0])};
    rows[1] = spans[1].adjacent ? rg_op2(b, RG_OP_ADD, rows[0], shape->strides[1])
                                : advance(read, shape, start, 1, spans[1].texels[1]);
    uint32_t at_once = spans[0].adjacent && texel_words(read) <= 2 ? 2 : 1;
    for (uint32_t y = 0; y < 2; y++) {
        rg_value used[2] = {y ? second_counts(b, &spans[1], counts) : counts};
        used[1] = second_counts(b, &spans[0], used[0]);
        for (uint32_t x = 0; x < 2; x += at_once)
            read_texels(read, advance(read, shape, rows[y], 0, spans[0].texels[x]), at_once, &used[x],
                        &texels[y][x]);
    }
}

rg_channels rg_emit_mix(rg_builder *b, rg_channels from, rg_channels to, rg_value weight)
{
    for (uint32_t i = 0; i < 4; i++)
        if (from.values[i] != to.values[i] || !rg_builder_is_constant(b, from.values[i], NULL))
            from.values[i] = rg_op3(b, RG_OP_FMAD, rg_op2(b, RG_OP_FSUB, to.values[i], from.values[i]),
                                    weight, from.values[i]);
    return from;
}

static rg_channels mix_square(rg_texel_read *read, const level_shape *shape, rg_value start,
                              const span spans[2], rg_value counts)
{
    rg_channels texels[2][2], rows[2];
    read_square(read, shape, start, spans, counts, texels);
    for (uint32_t y = 0; y < 2; y++)
        rows[y] = rg_emit_mix(read->builder, texels[y][0], texels[y][1], spans[0].weight);
    return rg_emit_mix(read->builder, rows[0], rows[1], spans[1].weight);
}

static rg_channels filter_linear(rg_texel_read *read, const level_shape *shape, rg_value counts)
{
    span spans[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        spans[axis] = span_along(read, shape, axis);
    if (read->state.kind != RG_TEXTURE_3D)
        return mix_square(read, shape, layer_start(read, shape), spans, counts);
    span deep = span_along(read, shape, 2);
    rg_channels slices[2];
    for (uint32_t z = 0; z < 2; z++) {
        rg_value start = advance(read, shape, shape->start, 2, deep.texels[z]);
        slices[z] =
            mix_square(read, shape, start, spans, z ? second_counts(read->builder, &deep, counts) : counts);
    }
    return rg_emit_mix(read->builder, slices[0], slices[1], deep.weight);
}

rg_channels rg_emit_filter(rg_texel_read *read, rg_filter filter, rg_value level, rg_value counts)
{
    level_shape shape = shape_of(read, level);
    return filter == RG_FILTER_LINEAR ? filter_linear(read, &shape, counts)
                                      : filter_nearest(read, &shape, counts);
}

rg_channels rg_emit_fetch(rg_texel_read *read, rg_value level)
{
    rg_builder *b = read->builder;
    level_shape shape = shape_of(read, level);
    rg_value at[2], start = shape.start;
    for (uint32_t axis = 0; axis < 2; axis++)
        at[axis] = clamp_index(b, read->at[axis], shape.sides[axis]);
    if (read->state.kind != RG_TEXTURE_2D)
        start = advance(read, &shape, start, 2, clamp_index(b, read->at[2], shape.sides[2]));
    return read_one(read, &shape, start, at, rg_bits(b, UINT32_MAX));
}

/* Where mirroring runs the texels backwards, so does the order of a gather's results. */
static void order_as_given(const rg_texel_read *read, const level_shape *shape, uint32_t axis, span *along)
{
    rg_builder *b = read->builder;
    rg_value x = offset_coordinate(read, axis, rg_op1(b, RG_OP_INT_TO_FLOAT, shape->sides[axis]));
    rg_value periods = rg_op1(b, RG_OP_ROUND, rg_with_float(b, RG_OP_FMUL, x, 0.5f));
    rg_value backwards = rg_op2(b, RG_OP_FLT, x, rg_op2(b, RG_OP_FADD, periods, periods));
    /* On a texel's centre, that texel still comes first. */
    rg_value on_centre = rg_with_float(b, RG_OP_FEQ, along->weight, 0);
    rg_value first = rg_select(b, on_centre, along->texels[0], along->texels[1]);
    along->texels[1] = rg_select(b, backwards, rg_with_bits(b, RG_OP_SUB, first, 1), along->texels[1]);
    along->texels[0] = rg_select(b, backwards, first, along->texels[0]);
    along->adjacent = false;
}

rg_channels rg_emit_gather(rg_texel_read *read, uint32_t channel)
{
    level_shape shape = shape_of(read, rg_bits(read->builder, 0));
    span spans[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        spans[axis] = span_along(read, &shape, axis);
        if (read->state.wraps[axis] == RG_WRAP_MIRROR)
            order_as_given(read, &shape, axis, &spans[axis]);
        spans[axis].weight = 0;
    }
    rg_channels texels[2][2];
    rg_value start = layer_start(read, &shape);
    read_square(read, &shape, start, spans, rg_bits(read->builder, UINT32_MAX), texels);
    return (rg_channels){{texels[1][0].values[channel], texels[1][1].values[channel],
                          texels[0][1].values[channel], texels[0][0].values[channel]}};
}
