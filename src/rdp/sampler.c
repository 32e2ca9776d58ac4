/* From a coordinate to a filtered texel. Views hold finished colours, so formats do not show here. */
#include "rdp/stages.h"

enum { S, T };

typedef struct {
    const rg_rdp_stages *stages;
    const rg_rdp_sampling *needs;
    uint32_t number;
    term tile; /* if the program picks it */
    bool is_noted;
} sampler;

static term tile_word(const sampler *self, uint32_t word)
{
    if (!self->stages->key->picks_tiles)
        return word_of(self->stages, RG_RDP_WORD_TILES + self->number * RG_RDP_TILE_WORDS + word);
    term index = plus(mul(self->tile, K(RG_RDP_TILE_WORDS)), (int32_t)word);
    return rg_term_read(self->stages->terms, RG_OP_UNIFORM_AT, 0, index, K(0));
}

static term axis_word(const sampler *self, uint32_t axis, uint32_t word)
{
    return tile_word(self, RG_RDP_TILE_AXES + axis * RG_RDP_AXIS_WORDS + word);
}

/* In 1/32 texels from the tile's corner. */
static term offset_on(const sampler *self, uint32_t axis, const rg_rdp_point *point)
{
    term coordinate = clamped(point->axes[axis], K(INT16_MIN), K(INT16_MAX));
    if (self->is_noted)
        note(coordinate, axis == S ? "s x 32" : "t x 32");
    if (self->needs->axes[axis].shifts)
        coordinate = down_by(up_by(coordinate, axis_word(self, axis, RG_RDP_AXIS_RAISE)),
                             axis_word(self, axis, RG_RDP_AXIS_SHIFT));
    term offset = sub(coordinate, axis_word(self, axis, RG_RDP_AXIS_ORIGIN));
    if (!self->needs->axes[axis].clamps)
        return offset;
    term lowest = self->stages->key->picks_tiles ? axis_word(self, axis, RG_RDP_AXIS_FLOOR) : K(0);
    return choose(below(coordinate, axis_word(self, axis, RG_RDP_AXIS_LIMIT)), greater(offset, lowest),
                  axis_word(self, axis, RG_RDP_AXIS_END));
}

static term wrap(const sampler *self, uint32_t axis, term index)
{
    if (self->needs->axes[axis].mirrors)
        index = flipped(index, below(K(0), both(index, axis_word(self, axis, RG_RDP_AXIS_MIRROR))));
    return self->needs->axes[axis].masks ? both(index, axis_word(self, axis, RG_RDP_AXIS_MASK)) : index;
}

static term read_view(const sampler *self, term index)
{
    rg_terms *terms = self->stages->terms;
    if (!self->stages->key->drawn_views)
        return rg_term_read(terms, RG_OP_READ, 0, index, K(0));
    return rg_term_read(terms, RG_OP_FETCH, 0, masked(index, RG_RDP_VIEW_ROW - 1),
                        down(index, RG_RDP_VIEW_ROW_BITS));
}

/* A row of texels. */
typedef struct {
    term start, swap;
} line;

static line line_at(const sampler *self, term j)
{
    term start = mul(j, tile_word(self, RG_RDP_TILE_LINE));
    if (!self->needs->by_address)
        return (line){add(start, tile_word(self, RG_RDP_TILE_VIEW)), K(0)};
    return (line){start, both(down(up(j, 31), 31), tile_word(self, RG_RDP_TILE_SWAP))};
}

static term index_of(const sampler *self, term i, line row)
{
    term index = add(row.start, i);
    if (!self->needs->by_address)
        return index;
    return add(both(flipped(index, row.swap), tile_word(self, RG_RDP_TILE_LAST)),
               tile_word(self, RG_RDP_TILE_VIEW));
}

static term in_copy(const sampler *self, term index, term copy)
{
    return self->stages->key->palette_copies ? add(index, mul(copy, tile_word(self, RG_RDP_TILE_COPY)))
                                             : index;
}

static term linear_texel(const sampler *self)
{
    return read_view(self, input(self->stages->terms, RG_OP_PLANE, RG_RDP_WORD_TEXEL_PLANE));
}

/* ---- Filtering ---- */

/* Two columns, two rows, and the place between them. */
typedef struct {
    term i[2], fs, ft;
    line rows[2];
} footprint;

/* The texels of whichever half of a footprint holds the sample. */
typedef struct {
    term corner, right, lower, opposite;
    term is_upper, is_middle;
    term right_weight, lower_weight;
} half;

static footprint footprint_at(const sampler *self, const rg_rdp_point *point)
{
    const rg_rdp_stages *stages = self->stages;
    term s = offset_on(self, S, point), t = offset_on(self, T, point);
    int32_t reach = stages->modes->filter != 0;
    term j = wrap(self, T, down(t, 5)), next_j = wrap(self, T, plus(down(t, 5), reach));
    if (self->needs->tall) {
        /* The second row keeps its distance from the first, unless a mask took it back to 0. */
        term mask = axis_word(self, T, RG_RDP_AXIS_MASK);
        term restarts = both(both(equal(j, mask), below(K(0), mask)), equal(next_j, K(0)));
        next_j = unless(sub(next_j, masked(j, ~255)), restarts);
        j = masked(j, 255);
    }
    bool mixes = reach || stages->key->palette_copies;
    footprint at = {{wrap(self, S, down(s, 5)), wrap(self, S, plus(down(s, 5), reach))},
                    masked(s, mixes ? 31 : 0),
                    masked(t, mixes ? 31 : 0),
                    {line_at(self, j), line_at(self, next_j)}};
    if (self->is_noted) {
        note(at.i[0], "column");
        note(j, "row");
    }
    return at;
}

static half half_of(const sampler *self, const footprint *at)
{
    term first = index_of(self, at->i[0], at->rows[0]), last = index_of(self, at->i[1], at->rows[1]);
    term rest_s = sub(K(32), at->fs), rest_t = sub(K(32), at->ft),
         is_upper = below(K(31), add(at->fs, at->ft));
    term is_middle = both(equal(at->fs, K(16)), equal(at->ft, K(16)));
    return (half){
        .corner = read_view(self, choose(is_upper, last, first)),
        .right = read_view(self, in_copy(self, index_of(self, at->i[1], at->rows[0]), sub(K(1), is_upper))),
        .lower = read_view(self, in_copy(self, index_of(self, at->i[0], at->rows[1]), plus(is_upper, 2))),
        .opposite = read_view(self, in_copy(self, first, K(3))),
        .is_upper = is_upper,
        .is_middle = both(is_middle, truth(self->stages->modes->mid_texel)),
        .right_weight = choose(is_upper, rest_t, at->fs),
        .lower_weight = choose(is_upper, rest_s, at->ft),
    };
}

static term with_immediate(rg_op op, uint32_t immediate, term x)
{
    return rg_term(op, immediate, x, K(0), K(0));
}

/* Red with blue, or green with alpha. */
static term pair_of(term color, int pair)
{
    return pair ? with_immediate(RG_OP_PAIR_SHR, 8, color) : masked(color, 0x00ff00ff);
}

static rg_rdp_color mixed(const half *texels)
{
    enum { BOTH = 0x10001 };
    if (!texels->right_weight.terms && !texels->lower_weight.terms)
        return unpacked(texels->corner);
    term pairs[2];
    for (int pair = 0; pair < 2; pair++) {
        term base = pair_of(texels->corner, pair);
        term right = pair_of(texels->right, pair), lower = pair_of(texels->lower, pair);
        term sum = rg_term(RG_OP_PAIR_MAD, 0, apply(RG_OP_PAIR_SUB, right, base),
                           with_immediate(RG_OP_PAIR_SPREAD, 0, texels->right_weight), K(16 * BOTH));
        sum = rg_term(RG_OP_PAIR_MAD, 0, apply(RG_OP_PAIR_SUB, lower, base),
                      with_immediate(RG_OP_PAIR_SPREAD, 0, texels->lower_weight), sum);
        term all = add(add(add(base, right), add(lower, pair_of(texels->opposite, pair))), K(2 * BOTH));
        pairs[pair] = choose(texels->is_middle, with_immediate(RG_OP_PAIR_SHR, 2, all),
                             apply(RG_OP_PAIR_ADD, base, with_immediate(RG_OP_PAIR_SAR, 5, sum)));
    }
    rg_rdp_color color = {.packed = either(pairs[0], up(pairs[1], 8))};
    for (int i = 0; i < 4; i++)
        color.channels[i] = within(bits_at(pairs[i % 2], 16 * (i / 2), 16), 0, 255);
    return color;
}

/* ---- YUV ---- */

static term rounded(term sum)
{
    return down(plus(sum, 128), 8);
}

static rg_rdp_color converted(const sampler *self, rg_rdp_color yuv)
{
    term k[4], u = yuv.channels[0], v = yuv.channels[1], y = yuv.channels[2];
    for (uint32_t i = 0; i < 4; i++)
        k[i] = plus(up(signed_bits(word_of(self->stages, RG_RDP_WORD_CONVERT + i), 9), 1), 1);
    return (rg_rdp_color){.channels = {add(y, rounded(mul(k[0], v))),
                                       add(y, rounded(add(mul(k[1], u), mul(k[2], v)))),
                                       add(y, rounded(mul(k[3], u))), y}};
}

/* One channel, with the first sample as the filter's weights. */
static term weighted(const half *texels, const rg_rdp_color *yuv, int32_t channel)
{
    term corner = bits_at(texels->corner, 8 * channel, 8), u = yuv->channels[0], v = yuv->channels[1];
    term right = mul(choose(texels->is_upper, v, u), sub(bits_at(texels->right, 8 * channel, 8), corner));
    term lower = mul(choose(texels->is_upper, u, v), sub(bits_at(texels->lower, 8 * channel, 8), corner));
    term middle = both(up(sub(bits_at(texels->opposite, 8 * channel, 8), corner), 6), texels->is_middle);
    return add(yuv->channels[2], rounded(add(add(right, lower), middle)));
}

static rg_rdp_color converting_first(const sampler *self, const half *luma, const half *chroma,
                                     rg_rdp_color first)
{
    for (int i = 0; i < 3; i++)
        first.channels[i] = signed_bits(first.channels[i], 9);
    if (!self->stages->modes->lerp[1])
        return converted(self, first);
    rg_rdp_color color = grey_of(first.channels[2]);
    for (int32_t i = 0; i < 4 && luma->is_upper.terms; i++)
        color.channels[i] = weighted(i < 2 ? chroma : luma, &first, i);
    return color;
}

static void note_texels(const half *texels)
{
    bool filters = texels->is_upper.terms;
    rg_term_note(texels->corner, RG_TYPE_COLOR, filters ? "corner texel" : "texel");
    if (!filters)
        return;
    rg_term_note(texels->right, RG_TYPE_COLOR, "texel to the right");
    rg_term_note(texels->lower, RG_TYPE_COLOR, "texel below");
}

rg_rdp_color rg_rdp_sample(const rg_rdp_stages *stages, uint32_t number, const rg_rdp_point *point,
                           const rg_rdp_detail *detail, const rg_rdp_color *first, bool is_noted)
{
    if (!(stages->key->samples >> number & 1))
        return grey_of(K(0));
    const sampler *self =
        &(sampler){stages, &stages->key->sampling[number], number, detail->tiles[number], is_noted};
    if (self->needs->is_linear) {
        note(point->axes[S], "s x 32");
        note(point->axes[T], "t x 32");
        return unpacked(rg_term_note(linear_texel(self), RG_TYPE_COLOR, "texel"));
    }
    if (is_noted && stages->key->picks_tiles)
        note(self->tile, "tile");
    footprint at = footprint_at(self, point);
    half luma = half_of(self, &at), chroma = luma;
    term is_yuv = self->needs->yuv ? tile_word(self, RG_RDP_TILE_YUV) : truth(false);
    if (self->needs->yuv && luma.is_upper.terms) {
        at.fs = choose(is_yuv, add(down(at.fs, 1), up(masked(at.i[0], 1), 4)), at.fs);
        at.i[1] = add(at.i[1], both(sub(at.i[1], at.i[0]), is_yuv));
        chroma = half_of(self, &at);
    }
    if (is_noted)
        note_texels(&luma);
    if (number == 1 && stages->modes->convert_one)
        return converting_first(self, &luma, &chroma, *first);

    bool mixes = stages->modes->lerp[number];
    rg_rdp_color color = mixes ? mixed(&luma) : unpacked(luma.corner);
    if (self->needs->yuv) {
        rg_rdp_color uv = mixes ? mixed(&chroma) : unpacked(chroma.corner);
        for (int i = 0; i < 2; i++)
            color.channels[i] = sub(uv.channels[i], masked(is_yuv, 128));
        color.packed = K(0);
    }
    if (!mixes)
        color = converted(self, color);
    if (is_noted && !is_same(color.packed, luma.corner))
        note_color(color, mixes ? "filtered texel" : "converted texel");
    return color;
}

term rg_rdp_copied_texel(const rg_rdp_stages *stages, const rg_rdp_point *point, term place)
{
    const sampler *self = &(sampler){stages, &stages->key->sampling[0], .is_noted = true};
    if (self->needs->is_linear)
        return within(linear_texel(self), 0, 0xffff);
    term i = note(wrap(self, S, add(down(offset_on(self, S, point), 5), place)), "column");
    term j = note(wrap(self, T, down(offset_on(self, T, point), 5)), "row");
    return within(read_view(self, in_copy(self, index_of(self, i, line_at(self, j)), place)), 0, 0xffff);
}
