/* The blender. */
#include "raster/shorthand.h"
#include "rdp/stages.h"

typedef struct {
    rg_rdp_color p, m;
    term a, b; /* in 32nds; M counts b + 1 */
    term sums[3];
} cycle;

static rg_rdp_color color_for(const rg_rdp_stages *self, const rg_rdp_blending *inputs, int32_t selector,
                              const rg_rdp_color *pixel)
{
    if (selector >= RG_RDP_BLEND_COLOR)
        return unpacked(word_of(self, selector == RG_RDP_BLEND_FOG ? RG_RDP_WORD_FOG : RG_RDP_WORD_BLEND));
    return selector == RG_RDP_BLEND_MEMORY ? inputs->memory : *pixel;
}

static cycle weigh(const rg_rdp_stages *self, const rg_rdp_blending *inputs, int number,
                   const rg_rdp_color *pixel)
{
    const rg_rdp_blender *blender = &self->modes->blender[number];
    const term alphas[] = {inputs->pixel.channels[3], bits_at(word_of(self, RG_RDP_WORD_FOG), 24, 8),
                           inputs->shade_alphas[number], K(0)};
    term a = down(alphas[blender->a], 3);
    const term rests[] = {sub(K(31), a), up(inputs->memory_coverage, 2), K(31), K(0)};
    cycle result = {color_for(self, inputs, blender->p, pixel), color_for(self, inputs, blender->m, pixel), a,
                    .b = rests[blender->b]};
    if (blender->b == RG_RDP_B_COVERAGE) {
        term steeper = sub(word_of(self, RG_RDP_WORD_DZ_CODE), inputs->stored_code);
        result.a = masked(down_by(a, clamped(steeper, K(0), K(4))), 28);
        result.b = either(down_by(result.b, clamped(sub(K(0), steeper), K(0), K(4))), K(3));
    }
    for (int i = 0; i < 3; i++) {
        term p = result.p.channels[i], m = result.m.channels[i];
        result.sums[i] = blender->b == RG_RDP_B_REST ? within(add(mul(sub(p, m), a), up(m, 5)), 0, 255 * 32)
                                                     : add(mul(p, result.a), mul(m, plus(result.b, 1)));
    }
    return result;
}

static rg_rdp_color undivided(const cycle *weighed)
{
    rg_rdp_color color = grey_of(K(255));
    for (int i = 0; i < 3; i++)
        color.channels[i] = bits_at(weighed->sums[i], 5, 8);
    return color;
}

/* The hardware's divider has a remainder of only three bits, so its steps must be followed. The channels go
   through them side by side, a byte each. */
static term divided(const cycle *weighed)
{
    enum { EACH = 0x010101 };
    term divisor = plus(add(down(weighed->a, 2), down(weighed->b, 2)), 1), low = K(0), remainder = K(0);
    for (int32_t i = 0; i < 3; i++) {
        low = either(low, up(bits_at(weighed->sums[i], 2, 8), 8 * i));
        remainder = either(remainder, up(masked(sub(down(weighed->sums[i], 10), divisor), 7), 8 * i));
    }
    term after_zero = mul(divisor, K(EACH)), change = flipped(after_zero, sub(K(16 * EACH), after_zero));
    term quotient = K(0), bit = K(0);
    for (int32_t place = 7; place >= 0; place--) {
        term addend = flipped(after_zero, both(change, sub(up(bit, 8), bit)));
        term total = add(add(up(remainder, 1), masked(down(low, place), EACH)), addend);
        bit = masked(down(total, 4), EACH);
        remainder = masked(total, 7 * EACH);
        quotient = add(up(quotient, 1), bit);
    }
    return quotient;
}

/* Only the pixels on an edge need it. */
static rg_rdp_color divided_where(const rg_rdp_stages *self, term condition, const cycle *weighed)
{
    rg_builder *b = self->terms->builder;
    uint32_t variable = rg_builder_add_variables(b, 1);
    for (int i = 0; i < 3; i++) {
        rg_term_emit(self->terms, weighed->p.channels[i]);
        rg_term_emit(self->terms, weighed->m.channels[i]);
    }
    rg_term_emit(self->terms, weighed->a);
    rg_term_emit(self->terms, weighed->b);
    rg_op1(b, RG_OP_IF, rg_term_emit(self->terms, condition));
    rg_opn(b, RG_OP_SET, variable, rg_term_emit(self->terms, divided(weighed)));
    rg_op0(b, RG_OP_END, 0);
    return unpacked(rg_term_of(self->terms, rg_op0(b, RG_OP_GET, variable)));
}

rg_rdp_color rg_rdp_blend(const rg_rdp_stages *self, const rg_rdp_blending *inputs)
{
    const rg_rdp_modes *modes = self->modes;
    int last = modes->cycle_type == RG_RDP_TWO_CYCLES;
    rg_rdp_color pixel = inputs->pixel;
    if (last) {
        cycle first = weigh(self, inputs, 0, &pixel);
        note(first.a, "first weight (of 32)");
        pixel = undivided(&first);
        note_color(pixel, "first blended color");
    }
    cycle weighed = weigh(self, inputs, last, &pixel);
    term mixes = inputs->blends, keeps = unless(truth(modes->color_on_cvg), inputs->wraps);
    if (modes->blender[last].a == RG_RDP_A_PIXEL && modes->blender[last].b == RG_RDP_B_REST)
        mixes = unless(mixes, equal(inputs->pixel.channels[3], K(255)));
    if (is_same(mixes, truth(false)) && is_same(keeps, truth(false)))
        return weighed.p;

    note_whether(mixes, "blends");
    note(weighed.a, "blend weight (of 32)");
    note(plus(weighed.b, 1), "other weight (of 32)");
    rg_rdp_color color =
        modes->force_blend || !mixes.terms ? undivided(&weighed) : divided_where(self, mixes, &weighed);
    for (int i = 0; i < 3; i++)
        color.channels[i] =
            choose(keeps, weighed.m.channels[i], choose(mixes, color.channels[i], weighed.p.channels[i]));
    color.channels[3] = inputs->pixel.channels[3];
    color.packed = K(0);
    note_color(color, "blended color");
    return color;
}
