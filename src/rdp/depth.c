/* The depth buffer: 18 bits compressed to 14, beside four that say how steep the surface is. */
#include "rdp/stages.h"

enum { FARTHEST = 0x3ffff };

static term mantissa_shift(term exponent)
{
    return greater(sub(K(6), exponent), K(0));
}

term rg_rdp_depth_cell(const rg_rdp_stages *self, term z)
{
    term exponent = within(lesser(sub(K(17), log2_of(flipped(z, K(FARTHEST)))), K(7)), 0, 7);
    term mantissa = masked(down_by(z, mantissa_shift(exponent)), 2047),
         code = word_of(self, RG_RDP_WORD_DZ_CODE);
    return either(either(up(exponent, 13), up(mantissa, 2)), either(down(code, 2), up(masked(code, 3), 16)));
}

rg_rdp_depth_test rg_rdp_test_depth(const rg_rdp_stages *self, term z, term coverage, term wraps)
{
    rg_rdp_depth_test test = {truth(true), truth(true), coverage, K(15)};
    if (!self->modes->z_test)
        return test;
    term cell = input(self->terms, RG_OP_TARGET_PLANE, self->key->depth_plane),
         exponent = bits_at(cell, 13, 3);
    term stored = add(sub(K(FARTHEST + 1), down_by(K(FARTHEST + 1), exponent)),
                      up_by(bits_at(cell, 2, 11), mantissa_shift(exponent)));
    test.stored_code = either(up(masked(cell, 3), 2), bits_at(cell, 16, 2));
    term coarse = lesser(greater(plus(test.stored_code, 1), sub(K(4), exponent)), K(15));
    term steepness = greater(choose(below(exponent, K(3)), coarse, test.stored_code),
                             within(word_of(self, RG_RDP_WORD_DZ_LOG), 0, 15));
    note(z, "depth");
    note(stored, "stored depth");
    term margin = note(up_by(K(8), steepness), "depth margin");
    term is_in_front = below(z, stored), is_empty = equal(stored, K(FARTHEST));
    term is_near = inverse(below(stored, sub(z, margin)));
    test.is_behind = inverse(below(add(z, margin), stored));

    if (self->modes->z_mode == RG_RDP_Z_DECAL)
        test.passes = unless(both(is_near, test.is_behind), is_empty);
    else if (self->modes->z_mode == RG_RDP_Z_TRANSPARENT)
        test.passes = either(is_empty, is_in_front);
    else
        test.passes = either(is_empty, choose(wraps, is_in_front, is_near));
    if (self->modes->z_mode == RG_RDP_Z_INTERPENETRATING) {
        term part = masked(sub(down_by(stored, steepness), down_by(z, steepness)), 15);
        test.coverage =
            choose(both(both(is_in_front, test.is_behind), wraps), down(mul(part, coverage), 3), coverage);
    }
    note_whether(test.passes, "passes the depth test");
    return test;
}
