#include "ps2/shading.h"

#include "ps2/swizzle.h"
#include "raster/shorthand.h"

typedef struct {
    rg_builder *builder;
    const rg_gs_shading *shading;
    rg_gs_word_layout words;
} program;

/* One colour in both forms. Whichever goes unread is dead code. */
typedef struct {
    rg_value packed;
    rg_value pairs[2]; /* red and blue; green and alpha */
} color;

enum { RED_BLUE, GREEN_ALPHA };

static uint32_t words_for(uint32_t variation, uint32_t channels)
{
    return variation == RG_GS_VALUE_SLOPED ? channels * RG_GS_PLANE_WORDS : variation == RG_GS_VALUE_FLAT;
}

rg_gs_word_layout rg_gs_lay_out_words(const rg_gs_shading *shading)
{
    rg_gs_word_layout words = {0};
    words.color = words.depth + words_for(shading->depth, 1);
    words.fog = words.color + words_for(shading->color, 4);
    words.off_line = words.fog + words_for(shading->fog, 1);
    words.texture = words.off_line + (shading->rules.is_line ? RG_GS_PLANE_WORDS : 0);
    words.count = words.texture + (shading->rules.textured ? rg_gs_sampling_words(&shading->sampling) : 0);
    return words;
}

static rg_value plane(rg_builder *b, uint32_t first_word, uint32_t index)
{
    return rg_op0(b, RG_OP_PLANE, first_word + index * RG_GS_PLANE_WORDS);
}

static rg_value value_of(rg_builder *b, uint32_t variation, uint32_t first_word)
{
    return rg_op0(b, variation == RG_GS_VALUE_FLAT ? RG_OP_PRIMITIVE : RG_OP_PLANE, first_word);
}

static color from_packed(rg_builder *b, rg_value packed)
{
    rg_value red_blue = rg_color_pair(b, packed, RED_BLUE);
    return (color){packed, {red_blue, rg_color_pair(b, packed, GREEN_ALPHA)}};
}

/* Only the packed form is clamped to 0..255. */
static color from_pairs(rg_builder *b, rg_value red_blue, rg_value green_alpha)
{
    return (color){rg_op2(b, RG_OP_PAIR_JOIN, red_blue, green_alpha), {red_blue, green_alpha}};
}

static rg_value alpha_in_both_halves(rg_builder *b, color source)
{
    return rg_opn(b, RG_OP_PAIR_SPREAD, 2, source.pairs[GREEN_ALPHA]);
}

/* The bits of `mask` from `a`, and the rest from `other`. */
static rg_value merge(rg_builder *b, uint32_t mask, rg_value a, rg_value other)
{
    rg_value rest = rg_with_bits(b, RG_OP_AND, other, ~mask);
    return rg_op2(b, RG_OP_OR, rg_with_bits(b, RG_OP_AND, a, mask), rest);
}

static color vertex_color(const program *p)
{
    rg_builder *b = p->builder;
    if (p->shading->color == RG_GS_VALUE_ABSENT)
        return from_packed(b, rg_bits(b, 0x80808080));
    if (p->shading->color == RG_GS_VALUE_FLAT)
        return from_packed(b, rg_primitive_word(b, p->words.color));
    rg_value pairs[2];
    for (uint32_t i = 0; i < 2; i++) {
        rg_value low = plane(b, p->words.color, i), high = plane(b, p->words.color, i + 2);
        pairs[i] = rg_op2(b, RG_OP_OR, low, rg_with_bits(b, RG_OP_SHL, high, 16));
    }
    return from_pairs(b, pairs[0], pairs[1]);
}

/* ---- The texture function and fog ---- */

static color modulate(const program *p, color texel, color vertex)
{
    rg_builder *b = p->builder;
    if (p->shading->color == RG_GS_VALUE_ABSENT)
        return texel;
    rg_value pairs[2];
    for (int i = 0; i < 2; i++)
        pairs[i] = rg_opn(b, RG_OP_PAIR_SHR, 7, rg_op2(b, RG_OP_PAIR_MUL, texel.pairs[i], vertex.pairs[i]));
    return from_pairs(b, pairs[0], pairs[1]);
}

static color with_alpha_of(rg_builder *b, color rgb, color alpha)
{
    return from_pairs(b, rgb.pairs[RED_BLUE],
                      merge(b, 0xffff, rgb.pairs[GREEN_ALPHA], alpha.pairs[GREEN_ALPHA]));
}

static color add_highlight(rg_builder *b, color base, color vertex)
{
    rg_value highlight = alpha_in_both_halves(b, vertex);
    rg_value red_blue = rg_op2(b, RG_OP_PAIR_ADD, base.pairs[RED_BLUE], highlight);
    return from_pairs(b, red_blue, rg_op2(b, RG_OP_PAIR_ADD, base.pairs[GREEN_ALPHA], highlight));
}

static color apply_texture(const program *p, color vertex)
{
    rg_builder *b = p->builder;
    uint32_t function = p->shading->rules.function;
    color texel =
        from_packed(b, rg_gs_emit_sample(b, &p->shading->sampling, p->words.texture, RG_GS_UNIFORM_SAMPLING));
    color result = function == RG_GS_DECAL ? texel : modulate(p, texel, vertex);
    if (function == RG_GS_HIGHLIGHT)
        result = add_highlight(b, with_alpha_of(b, result, texel), vertex);
    if (function == RG_GS_HIGHLIGHT2)
        result = with_alpha_of(b, add_highlight(b, result, vertex), texel);
    if (!p->shading->rules.texture_alpha)
        result = with_alpha_of(b, result, vertex);

    bool may_overflow = function == RG_GS_MODULATE ? p->shading->overbright : function != RG_GS_DECAL;
    for (int i = 0; i < 2 && may_overflow; i++)
        result.pairs[i] = rg_with_bits(b, RG_OP_PAIR_MIN, result.pairs[i], 0x00ff00ff);
    if (result.packed != texel.packed)
        rg_label_color(b, result.packed, "textured color");
    return result;
}

static color apply_fog(const program *p, color source)
{
    rg_builder *b = p->builder;
    rg_value clearness = rg_label(b, value_of(b, p->shading->fog, p->words.fog), "fog");
    clearness = rg_opn(b, RG_OP_PAIR_SPREAD, 0, clearness);
    rg_value thickness = rg_op2(b, RG_OP_PAIR_SUB, rg_bits(b, 0x01000100), clearness), pairs[2];
    color fog = from_packed(b, rg_uniform_word(b, RG_GS_UNIFORM_FOG_COLOR));
    for (int i = 0; i < 2; i++) {
        rg_value sum = rg_op2(b, RG_OP_PAIR_MUL, fog.pairs[i], thickness);
        pairs[i] = rg_opn(b, RG_OP_PAIR_SHR, 8, rg_op3(b, RG_OP_PAIR_MAD, source.pairs[i], clearness, sum));
    }
    color result = with_alpha_of(b, from_pairs(b, pairs[0], pairs[1]), source);
    rg_label_color(b, result.packed, "fogged color");
    return result;
}

/* ---- Tests ---- */

bool rg_gs_draw_tests_alpha(const rg_gs_pixel_rules *rules)
{
    return rules->alpha_fail == RG_GS_FAIL_KEEP && !rules->sets_alpha_bit && !rules->has_16_bits;
}

static color frame_color(rg_builder *b)
{
    return from_packed(b, rg_label_color(b, rg_op0(b, RG_OP_TARGET_COLOR, 0), "frame color"));
}

static void discard_if(rg_builder *b, rg_value condition, const char *label)
{
    rg_opn(b, RG_OP_DISCARD, 0, rg_label_as(b, condition, RG_TYPE_BOOL, label));
}

static void drop_pixels(const program *p)
{
    rg_builder *b = p->builder;
    const rg_gs_pixel_rules *rules = &p->shading->rules;
    if (rules->is_line)
        rg_opn(b, RG_OP_TRIM, 0, rg_with_bits(b, RG_OP_NE, plane(b, p->words.off_line, 0), 0));
    if (rules->row_mask) {
        rg_value parity = rg_with_bits(b, RG_OP_AND, rg_op0(b, RG_OP_PIXEL_Y, 0), 1);
        discard_if(b, rg_with_bits(b, RG_OP_EQ, parity, rules->row_mask % 2), "SCANMSK drops the row");
    }
    if (rules->frame_test != RG_GS_ANY_ALPHA) {
        rg_value bit = rg_with_bits(b, RG_OP_SHR, frame_color(b).packed, 31);
        discard_if(b, rg_with_bits(b, RG_OP_NE, bit, rules->frame_test == RG_GS_ALPHA_BIT_SET), "DATE fails");
    }
}

static rg_value passes_alpha_test(rg_builder *b, rg_compare test, rg_value alpha)
{
    rg_value reference = rg_uniform_word(b, RG_GS_UNIFORM_ALPHA_REFERENCE);
    switch (test) {
    case RG_COMPARE_LESS: return rg_op2(b, RG_OP_SLT, alpha, reference);
    case RG_COMPARE_LESS_EQUAL: return rg_op2(b, RG_OP_SLE, alpha, reference);
    case RG_COMPARE_EQUAL: return rg_op2(b, RG_OP_EQ, alpha, reference);
    case RG_COMPARE_GREATER_EQUAL: return rg_op2(b, RG_OP_SLE, reference, alpha);
    case RG_COMPARE_GREATER: return rg_op2(b, RG_OP_SLT, reference, alpha);
    case RG_COMPARE_NOT_EQUAL: return rg_op2(b, RG_OP_NE, alpha, reference);
    default: return rg_bits(b, 0);
    }
}

static void test_alpha(const program *p, color source)
{
    rg_builder *b = p->builder;
    const rg_gs_pixel_rules *rules = &p->shading->rules;
    rg_value alpha = rg_with_bits(b, RG_OP_SHR, source.pairs[GREEN_ALPHA], 16);
    rg_value passes = rg_label(b, passes_alpha_test(b, rules->alpha_test, alpha), "alpha test passes");
    if (rules->alpha_fail == RG_GS_FAIL_KEEP)
        rg_opn(b, RG_OP_DISCARD, 0, rg_op1(b, RG_OP_NOT, passes));
    else if (rules->alpha_fail == RG_GS_FAIL_ZB_ONLY)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR_MASK, passes);
    else
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_DEPTH_WRITE, passes);
    if (rules->alpha_fail == RG_GS_FAIL_RGB_ONLY)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR_MASK, rg_with_bits(b, RG_OP_OR, passes, 0x00ffffff));
}

/* ---- Blending and writing ---- */

/* ((A - B) C >> 7) + D for one pair. `factor` is C << 7: the product needs 17 bits, so take its high half. */
static rg_value blend_pair(rg_builder *b, const rg_gs_pixel_rules *rules, const rg_value inputs[3],
                           rg_value factor)
{
    rg_value result = inputs[rules->blend_d];
    if (rules->blend_a != rules->blend_b) {
        rg_value difference = inputs[rules->blend_a];
        if (rules->blend_b != RG_GS_BLEND_ZERO)
            difference = rg_op2(b, RG_OP_PAIR_SUB, difference, inputs[rules->blend_b]);
        rg_value scaled = rg_op2(b, RG_OP_PAIR_MUL_HIGH, rg_opn(b, RG_OP_PAIR_SHL, 2, difference), factor);
        result = rules->blend_d == RG_GS_BLEND_ZERO ? scaled : rg_op2(b, RG_OP_PAIR_ADD, scaled, result);
    }
    return result;
}

static color blend(const program *p, color source)
{
    rg_builder *b = p->builder;
    const rg_gs_pixel_rules *rules = &p->shading->rules;
    color frame = frame_color(b);
    rg_value alpha = rules->blend_c == RG_GS_BLEND_FIX
                         ? rg_opn(b, RG_OP_PAIR_SPREAD, 0, rg_uniform_word(b, RG_GS_UNIFORM_FIXED_ALPHA))
                         : alpha_in_both_halves(b, rules->blend_c == RG_GS_BLEND_SOURCE ? source : frame);
    rg_value factors[2];
    factors[RED_BLUE] = factors[GREEN_ALPHA] = rg_opn(b, RG_OP_PAIR_SHL, 7, alpha);

    /* The frame stores the source's alpha. In the usual equation, a C of 0x80 brings it through. */
    bool interpolates = rules->blend_a == RG_GS_BLEND_SOURCE && rules->blend_b == rules->blend_d;
    if (interpolates) {
        rg_value green_only = rg_bits(b, 1u << 7);
        factors[GREEN_ALPHA] = rg_op3(b, RG_OP_PAIR_MAD, alpha, green_only, rg_bits(b, 0x80u << 7 << 16));
    }
    rg_value pairs[2];
    for (int i = 0; i < 2; i++)
        pairs[i] =
            blend_pair(b, rules, (rg_value[]){source.pairs[i], frame.pairs[i], rg_bits(b, 0)}, factors[i]);
    for (int i = 0; i < 2 && rules->blends_by_alpha_bit; i++)
        pairs[i] = rg_select(b, source.packed, pairs[i], source.pairs[i]);
    color blended = from_pairs(b, pairs[0], pairs[1]);
    return interpolates ? blended : with_alpha_of(b, blended, source);
}

static color dither(rg_builder *b, color source)
{
    rg_value y = rg_op0(b, RG_OP_PIXEL_Y, 0), upper = rg_uniform_word(b, RG_GS_UNIFORM_DITHER);
    rg_value lower = rg_uniform_word(b, RG_GS_UNIFORM_DITHER + 1);
    rg_value rows = rg_select(b, rg_with_bits(b, RG_OP_SHL, y, 30), lower, upper);
    rg_value column = rg_with_bits(b, RG_OP_AND, rg_op0(b, RG_OP_PIXEL_X, 0), 3);
    rg_value cell = rg_op2(b, RG_OP_OR, column, rg_with_bits(b, RG_OP_SHL, y, 2));
    rg_value bits = rg_op2(b, RG_OP_SHR, rows, rg_with_bits(b, RG_OP_SHL, cell, 2));
    rg_value amount = rg_with_bits(b, RG_OP_SAR, rg_with_bits(b, RG_OP_SHL, bits, 29), 29);
    rg_value green = rg_with_bits(b, RG_OP_AND, rg_label_as(b, amount, RG_TYPE_INT, "dither"), 0xffff);
    rg_value red_blue = rg_op2(b, RG_OP_OR, green, rg_with_bits(b, RG_OP_SHL, amount, 16));
    red_blue = rg_op2(b, RG_OP_PAIR_ADD, source.pairs[RED_BLUE], red_blue);
    return from_pairs(b, red_blue, rg_op2(b, RG_OP_PAIR_ADD, source.pairs[GREEN_ALPHA], green));
}

static rg_value stored_color(rg_builder *b, const rg_gs_pixel_rules *rules, color source)
{
    if (rules->dithered)
        source = dither(b, source);
    if (rules->wraps_color) {
        rg_value red_blue = rg_with_bits(b, RG_OP_AND, source.pairs[RED_BLUE], 0x00ff00ff);
        source = from_pairs(b, red_blue, rg_with_bits(b, RG_OP_AND, source.pairs[GREEN_ALPHA], 0x00ff00ff));
    }
    rg_value stored =
        rules->sets_alpha_bit ? rg_with_bits(b, RG_OP_OR, source.packed, 0x80000000) : source.packed;
    return rules->has_16_bits ? rg_with_bits(b, RG_OP_AND, stored, RG_GS_16_BIT_COLOR) : stored;
}

static void emit_depth(const program *p)
{
    rg_builder *b = p->builder;
    rg_value z = value_of(b, p->shading->depth, p->words.depth);
    if (p->shading->rules.depth_bits < 32)
        z = rg_with_bits(b, RG_OP_UMIN, z, (1u << p->shading->rules.depth_bits) - 1);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_DEPTH, rg_label(b, z, "z"));
}

void rg_gs_emit_pixel(rg_builder *b, const void *key)
{
    const rg_gs_shading *shading = key;
    const rg_gs_pixel_rules *rules = &shading->rules;
    const program p = {b, shading, rg_gs_lay_out_words(shading)};
    drop_pixels(&p);
    if (shading->depth != RG_GS_VALUE_ABSENT)
        emit_depth(&p);
    color source = vertex_color(&p);
    rg_label_color(b, source.packed, "vertex color");
    if (rules->textured)
        source = apply_texture(&p, source);
    if (rules->fogged)
        source = apply_fog(&p, source);
    if (rules->alpha_test != RG_COMPARE_OFF && !rg_gs_draw_tests_alpha(rules))
        test_alpha(&p, source);
    if (rules->blended)
        source = blend(&p, source);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, stored_color(b, rules, source));
}
