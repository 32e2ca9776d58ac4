/* Texture coordinates: perspective, and the level of detail. */
#include "raster/bits.h"
#include "rdp/stages.h"

/* S, T and W, with 16 bits of fraction. */
typedef struct {
    term values[3];
} place;

static term float_constant(float value)
{
    return K((int32_t)rg_bits_of(value));
}

/* 2^20 / n, to the nearest, for n from 64 to 128. A division is quicker than reading a table. */
static term reciprocal(term n)
{
    term quotient = apply(RG_OP_FDIV, float_constant(0x1p20f), apply(RG_OP_INT_TO_FLOAT, n, K(0)));
    term rounded = masked(apply(RG_OP_FADD, quotient, float_constant(0x1p23f)), 0x7fff);
    return add(rounded, equal(n, K(70))); /* the hardware's entry is one too low there */
}

static rg_rdp_point divided(const rg_rdp_stages *self, place at)
{
    rg_rdp_point point = {{down(at.values[0], 16), down(at.values[1], 16)}, truth(false)};
    if (!self->modes->persp)
        return point;
    /* As a float, W is normalised already: its exponent is the shift, and its top bits choose the entry. */
    term w = down(at.values[2], 16), is_behind = below(w, K(1));
    term bits = apply(RG_OP_INT_TO_FLOAT, greater(w, K(1)), K(0));
    term exponent = within(plus(down(bits, 23), -127), 0, 14), entry = plus(bits_at(bits, 17, 6), 64);
    term first = reciprocal(entry), slope = sub(reciprocal(plus(entry, 1)), first);
    term factor = up(add(first, down(mul(slope, bits_at(bits, 9, 8)), 8)), 1);
    point.is_bad = is_behind;
    for (int axis = 0; axis < RG_RDP_AXES; axis++) {
        /* Both factors are at most 2^15, so the product fits. */
        term quotient = down_by(mul(point.axes[axis], factor), exponent);
        point.axes[axis] = choose(is_behind, K(INT16_MAX), quotient);
        point.is_bad = either(point.is_bad, either(below(quotient, K(-65536)), below(K(65535), quotient)));
    }
    return point;
}

static place place_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x)
{
    place at;
    for (uint32_t i = 0; i < 3; i++)
        at.values[i] = rg_rdp_attribute_at(self, row, RG_RDP_S + i, x);
    return at;
}

static place choose_place(term condition, place yes, place no)
{
    for (int i = 0; i < 3; i++)
        no.values[i] = choose(condition, yes.values[i], no.values[i]);
    return no;
}

rg_rdp_point rg_rdp_point_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x)
{
    return divided(self, place_at(self, row, x));
}

rg_rdp_point rg_rdp_point_for_copy(const rg_rdp_stages *self, const rg_rdp_row *row, term group)
{
    place at;
    for (uint32_t i = 0; i < 3; i++)
        at.values[i] = rg_rdp_attribute_for_copy(self, row, RG_RDP_S + i, group);
    return divided(self, at);
}

/* ---- One-cycle mode looks ahead, and near the end of a long span into the next row ---- */

typedef struct {
    rg_rdp_row next_row;
    term next_start;
    term ends_long_span, turns_back;
} outlook;

static outlook look_ahead(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    outlook ahead = {.next_row = rg_rdp_row_at(self, plus(row->y, 1))};
    ahead.next_start = down(ahead.next_row.long_edge, 16);
    rg_rdp_span span = rg_rdp_span_of(self, row);
    term end = choose(below(self->direction, K(0)), span.first, span.last);
    term length = mul(self->direction, sub(end, down(row->long_edge, 16)));
    term goes_on = rg_rdp_span_of(self, &ahead.next_row).is_drawn, is_long = below(K(7), length);
    term at_end = equal(self->x, end), before_end = equal(add(self->x, self->direction), end);
    ahead.ends_long_span = both(goes_on, both(at_end, is_long));
    ahead.turns_back = both(goes_on, either(both(before_end, is_long), both(at_end, equal(length, K(7)))));
    return ahead;
}

static place next_place(const rg_rdp_stages *self, const rg_rdp_row *row, const outlook *ahead)
{
    return choose_place(ahead->ends_long_span, place_at(self, &ahead->next_row, ahead->next_start),
                        place_at(self, row, add(self->x, self->direction)));
}

rg_rdp_point rg_rdp_point_after(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    outlook ahead = look_ahead(self, row);
    return divided(self, next_place(self, row, &ahead));
}

/* ---- Level of detail ---- */

enum { FAR = 16384 };

static term distance(rg_rdp_point from, rg_rdp_point to)
{
    term most = K(0);
    for (int axis = 0; axis < RG_RDP_AXES; axis++) {
        term change = sub(to.axes[axis], from.axes[axis]);
        most = greater(most, flipped(change, down(change, 31)));
    }
    return within(choose(either(from.is_bad, to.is_bad), K(FAR), most), 0, 1 << 17);
}

static term texels_per_pixel(const rg_rdp_stages *self, const rg_rdp_row *row, term x)
{
    if (self->modes->cycle_type == RG_RDP_ONE_CYCLE) {
        outlook ahead = look_ahead(self, row);
        term second = choose(ahead.turns_back, sub(x, self->direction), add(x, up(self->direction, 1)));
        place further = choose_place(ahead.ends_long_span,
                                     place_at(self, &ahead.next_row, add(ahead.next_start, self->direction)),
                                     place_at(self, row, second));
        return distance(divided(self, next_place(self, row, &ahead)), divided(self, further));
    }
    place own = place_at(self, row, x), lower = own;
    for (uint32_t i = 0; i < 3; i++)
        lower.values[i] =
            add(own.values[i], masked(rg_rdp_attribute_word(self, RG_RDP_S + i, RG_RDP_DY), ~32767));
    rg_rdp_point point = divided(self, own);
    return greater(distance(point, rg_rdp_point_at(self, row, add(x, self->direction))),
                   distance(point, divided(self, lower)));
}

rg_rdp_detail rg_rdp_detail_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x)
{
    const rg_rdp_modes *modes = self->modes;
    if (!self->key->measures_lod)
        return (rg_rdp_detail){.fraction = K(255)};
    term lod = texels_per_pixel(self, row, x), levels = word_of(self, RG_RDP_WORD_LEVELS);
    term is_magnified = below(lod, K(32)), level = log2_of(bits_at(lod, 5, 8));
    term is_near = both(below(lod, K(8192)), below(level, levels));

    term fraction = masked(down_by(up(lod, 3), level), 255);
    if (modes->detail || modes->sharpen) {
        term enlarged = within(up(greater(lod, word_of(self, RG_RDP_WORD_MIN_LOD)), 3), 0, 255);
        fraction = choose(is_magnified, plus(enlarged, modes->sharpen ? 256 : 0), fraction);
        fraction = choose(below(lod, K(FAR)), fraction, K(255));
    } else {
        fraction = choose(is_near, unless(fraction, is_magnified), K(255));
    }

    term first = add(word_of(self, RG_RDP_WORD_TILE), choose(is_near, level, levels));
    term has_second = modes->sharpen ? is_near : unless(is_near, is_magnified);
    if (modes->detail) {
        first = sub(first, inverse(is_magnified));
        has_second = either(is_magnified, is_near);
    }
    return (rg_rdp_detail){fraction, {masked(first, 7), masked(sub(first, has_second), 7)}};
}
