/* The edge walker: which samples a primitive covers, and its attributes there. Nothing is stepped, so pixels
   may be shaded in any order. */
#include "rdp/stages.h"

static term edge_word(const rg_rdp_stages *self, uint32_t edge, uint32_t word)
{
    if (self->key->is_rectangle && word == RG_RDP_EDGE_STEP)
        return K(0);
    return word_of(self, RG_RDP_WORD_EDGES + edge * RG_RDP_EDGE_WORDS + word);
}

static term wrapped(const rg_rdp_stages *self, term x)
{
    return self->key->wraps ? signed_bits(x, 28) : x;
}

rg_rdp_row rg_rdp_row_at(const rg_rdp_stages *self, term y)
{
    rg_rdp_row row = {.y = y};
    term first = up(y, 2), at[RG_RDP_EDGES], steps[RG_RDP_EDGES];
    for (uint32_t edge = 0; edge < RG_RDP_EDGES; edge++) {
        steps[edge] = edge_word(self, edge, RG_RDP_EDGE_STEP);
        at[edge] = add(edge_word(self, edge, RG_RDP_EDGE_START), mul(first, steps[edge]));
    }
    bool is_rectangle = self->key->is_rectangle;
    row.long_edge =
        wrapped(self, add(at[RG_RDP_LONG], is_rectangle ? K(0) : word_of(self, RG_RDP_WORD_LATE)));
    term long_is_left = is_rectangle ? truth(true) : word_of(self, RG_RDP_WORD_LEFT);
    term to_top = sub(word_of(self, RG_RDP_WORD_TOP), first);
    term to_middle = is_rectangle ? K(4) : sub(word_of(self, RG_RDP_WORD_MIDDLE), first);
    term to_bottom = sub(word_of(self, RG_RDP_WORD_BOTTOM), first);
    for (int32_t j = 0; j < 4; j++) {
        term along = wrapped(self, at[RG_RDP_LONG]);
        term other = wrapped(self, choose(below(K(j), to_middle), at[RG_RDP_UPPER], at[RG_RDP_LOWER]));
        row.left[j] = choose(long_is_left, along, other);
        row.right[j] = choose(long_is_left, other, along);
        row.in_height[j] = both(below(to_top, K(j + 1)), below(K(j), to_bottom));
        for (uint32_t edge = 0; edge < RG_RDP_EDGES; edge++)
            at[edge] = add(at[edge], steps[edge]);
    }
    return row;
}

term rg_rdp_is_in_field(const rg_rdp_stages *self, term y)
{
    return self->key->field ? equal(masked(y, 1), word_of(self, RG_RDP_WORD_ODD)) : truth(true);
}

rg_rdp_span rg_rdp_span_of(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    term first = K(INT32_MAX), last = K(INT32_MIN), least = first, most = last, any_valid = truth(false);
    for (int j = 0; j < 4; j++) {
        term valid = unless(row->in_height[j], below(down(row->right[j], 14), down(row->left[j], 14)));
        any_valid = either(any_valid, valid);
        first = choose(valid, lesser(first, row->left[j]), first);
        last = choose(valid, greater(last, row->right[j]), last);
        least = lesser(least, lesser(row->left[j], row->right[j]));
        most = greater(most, greater(row->left[j], row->right[j]));
    }
    term left = word_of(self, RG_RDP_WORD_SCISSOR_LEFT), right = word_of(self, RG_RDP_WORD_SCISSOR_RIGHT);
    term meets_scissor = unless(below(least, right), below(most, left));
    return (rg_rdp_span){down(clamped(first, left, right), 16), down(clamped(last, left, right), 16),
                         both(both(any_valid, meets_scissor), rg_rdp_is_in_field(self, row->y))};
}

rg_rdp_coverage rg_rdp_coverage_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x)
{
    term corner = up(x, 16), count = K(0), first = K(0), covered = K(0);
    for (int32_t j = 3; j >= 0; j--) {
        term left = greater(row->left[j], word_of(self, RG_RDP_WORD_SCISSOR_LEFT));
        term right = both(lesser(row->right[j], word_of(self, RG_RDP_WORD_SCISSOR_RIGHT)), row->in_height[j]);
        for (int32_t q = 2 + j % 2; q >= 0; q -= 2) {
            term sample = plus(corner, q << 14);
            covered = unless(below(sample, right), below(sample, left));
            count = sub(count, covered);
            first = choose(covered, K(4 * j + q), first);
        }
    }
    return (rg_rdp_coverage){count, covered, masked(first, 3), down(first, 2)};
}

term rg_rdp_attribute_word(const rg_rdp_stages *self, uint32_t attribute, uint32_t word)
{
    const rg_rdp_key *key = self->key;
    uint32_t present = word == RG_RDP_START ? key->given : word == RG_RDP_DX ? key->across : key->down;
    if (!(present >> attribute & 1))
        return K(0);
    return word_of(self, RG_RDP_WORD_ATTRIBUTES + attribute * RG_RDP_ATTRIBUTE_WORDS + word);
}

static term along_edge(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute)
{
    term value = add(rg_rdp_attribute_word(self, attribute, RG_RDP_START),
                     mul(row->y, rg_rdp_attribute_word(self, attribute, RG_RDP_DE)));
    if (self->key->is_rectangle)
        return value;
    return add(masked(value, ~511), rg_rdp_attribute_word(self, attribute, RG_RDP_LATE));
}

/* The RDP takes an attribute on the long edge, steps back to the start of that pixel, and then steps across
   the row, dropping low bits at each stage. */
term rg_rdp_attribute_at(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute, term x)
{
    term value = along_edge(self, row, attribute), dx = rg_rdp_attribute_word(self, attribute, RG_RDP_DX);
    if (self->key->is_rectangle)
        return add(value, mul(x, dx));
    term base = sub(value, mul(bits_at(row->long_edge, 8, 8), masked(down(dx, 8), ~1)));
    term step = attribute == RG_RDP_Z ? dx : masked(dx, ~31);
    return add(masked(base, ~1023), mul(sub(x, down(row->long_edge, 16)), step));
}

term rg_rdp_attribute_for_copy(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute,
                               term group)
{
    term step = masked(rg_rdp_attribute_word(self, attribute, RG_RDP_DX), ~31);
    return add(masked(along_edge(self, row, attribute), ~1023), mul(group, step));
}

/* In quarters of the unit that `bits` leaves. */
static term at_first_sample(const rg_rdp_stages *self, const rg_rdp_row *row, uint32_t attribute, term x,
                            const rg_rdp_coverage *coverage, int32_t bits)
{
    term across = mul(coverage->x, down(rg_rdp_attribute_word(self, attribute, RG_RDP_DX), bits));
    term downward = mul(coverage->y, down(rg_rdp_attribute_word(self, attribute, RG_RDP_DY), bits));
    return add(up(down(rg_rdp_attribute_at(self, row, attribute, x), bits), 2), add(across, downward));
}

rg_rdp_color rg_rdp_shade_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x,
                             const rg_rdp_coverage *coverage)
{
    rg_rdp_color shade = {0};
    for (uint32_t i = 0; i < 4; i++)
        shade.channels[i] = clamp9(down(at_first_sample(self, row, RG_RDP_RED + i, x, coverage, 14), 4));
    return shade;
}

term rg_rdp_depth_at(const rg_rdp_stages *self, const rg_rdp_row *row, const rg_rdp_coverage *coverage)
{
    if (self->modes->z_prim)
        return within(word_of(self, RG_RDP_WORD_PRIM_Z), 0, 0x3ffff);
    term z = down(at_first_sample(self, row, RG_RDP_Z, self->x, coverage, 10), 5);
    return clamped(plus(masked(plus(z, 0x20000), 0x7ffff), -0x20000), K(0), K(0x3ffff));
}
