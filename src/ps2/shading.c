#include "ps2/shading.h"

#include "raster/record.h"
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
    uint32_t texture_planes = shading->perspective ? 3 : shading->rules.textured ? 2 : 0;
    rg_gs_word_layout words = {0};
    words.color = words.depth + words_for(shading->depth, 1);
    words.texture = words.color + words_for(shading->color, 4);
    words.scale = words.texture + texture_planes * RG_GS_PLANE_WORDS;
    words.count = words.scale + (shading->perspective ? 2 : 0);
    return words;
}

static rg_value plane(rg_builder *b, uint32_t first_word, uint32_t index)
{
    return rg_op0(b, RG_OP_PLANE, first_word + index * RG_GS_PLANE_WORDS);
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

/* ---- Texels ---- */

static rg_value sixteenths(const program *p, uint32_t axis)
{
    rg_builder *b = p->builder;
    rg_value value = plane(b, p->words.texture, axis);
    if (!p->shading->perspective)
        return value;
    rg_value q = rg_op1(b, RG_OP_INT_TO_FLOAT, plane(b, p->words.texture, 2));
    rg_value ratio = rg_op2(b, RG_OP_FDIV, rg_op1(b, RG_OP_INT_TO_FLOAT, value), q);
    rg_value scaled = rg_op2(b, RG_OP_FMUL, ratio, rg_primitive_word(b, p->words.scale + axis));
    /* Outweighs the three roundings above, so that a quotient that is truly an integer is not floored past.
     */
    rg_value margin = rg_float(b, 0x1p-22f);
    rg_value lifted = rg_op3(b, RG_OP_FMAD, rg_op1(b, RG_OP_FABS, scaled), margin, scaled);
    value = rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op1(b, RG_OP_FLOOR, lifted));
    return p->shading->rules.bilinear ? rg_with_bits(b, RG_OP_SUB, value, 8) : value;
}

typedef struct {
    rg_value index, sixteenths;
} position;

static position locate(const program *p, uint32_t axis)
{
    rg_builder *b = p->builder;
    rg_value at = rg_label(b, sixteenths(p, axis), axis ? "v (sixteenths)" : "u (sixteenths)");
    rg_value first = rg_uniform_word(b, RG_GS_UNIFORM_FIRST + axis),
             last = rg_uniform_word(b, RG_GS_UNIFORM_LAST + axis);
    /* Past either end both neighbours are the same texel, so the weight may be clamped with the index. */
    if (p->shading->indexing[axis] == RG_GS_INDEX_CLAMPED) {
        rg_value lowest = rg_with_bits(b, RG_OP_SHL, first, 4);
        at = rg_op3(b, RG_OP_SCLAMP, at, lowest, rg_with_bits(b, RG_OP_SHL, last, 4));
    }
    rg_value index = p->shading->indexing[axis] == RG_GS_INDEX_MASKED ? rg_masked_field(b, at, 4, last)
                                                                      : rg_with_bits(b, RG_OP_SAR, at, 4);
    return (position){rg_label(b, index, axis ? "row" : "column"), at};
}

static rg_value sample(const program *p)
{
    rg_builder *b = p->builder;
    position u = locate(p, 0), v = locate(p, 1);
    rg_value first_column = rg_uniform_word(b, RG_GS_UNIFORM_FIRST);
    rg_value stride = rg_with_bits(
        b, RG_OP_ADD, rg_op2(b, RG_OP_SUB, rg_uniform_word(b, RG_GS_UNIFORM_LAST), first_column), 2);
    rg_value first_row = rg_op2(b, RG_OP_MUL, rg_uniform_word(b, RG_GS_UNIFORM_FIRST + 1), stride);
    rg_value address = rg_op2(b, RG_OP_ADD, rg_op2(b, RG_OP_MUL, v.index, stride), u.index);
    if (p->shading->shifted_window)
        address = rg_op2(b, RG_OP_SUB, address, rg_op2(b, RG_OP_ADD, first_row, first_column));
    if (!p->shading->rules.bilinear)
        return rg_label_color(b, rg_opn(b, RG_OP_READ, 0, address), "texel");

    /* Only `explain` reads these. */
    static const char *const corners[] = {"top left texel", "bottom left texel", "top right texel",
                                          "bottom right texel"};
    for (uint32_t i = 0; i < 4; i++) {
        rg_value word = rg_with_bits(b, RG_OP_ADD, rg_with_bits(b, RG_OP_SHL, address, 1), i);
        rg_label_color(b, rg_opn(b, RG_OP_READ, 0, word), corners[i]);
    }
    return rg_label_color(b, rg_op3(b, RG_OP_READ_MIXED, address, u.sixteenths, v.sixteenths),
                          "filtered texel");
}

/* ---- The texture function ---- */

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
    color texel = from_packed(b, sample(p));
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

/* ---- Tests and blending ---- */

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

static void mask_failed_writes(const program *p, color source)
{
    rg_builder *b = p->builder;
    const rg_gs_pixel_rules *rules = &p->shading->rules;
    rg_value alpha = rg_with_bits(b, RG_OP_SHR, source.pairs[GREEN_ALPHA], 16);
    rg_value passes = rg_label(b, passes_alpha_test(b, rules->alpha_test, alpha), "alpha test passes");
    if (rules->alpha_fail == RG_GS_FAIL_ZB_ONLY)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR_MASK, passes);
    else
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_DEPTH_WRITE, passes);
    if (rules->alpha_fail == RG_GS_FAIL_RGB_ONLY)
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR_MASK, rg_with_bits(b, RG_OP_OR, passes, 0x00ffffff));
}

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
    return rules->wraps_color ? rg_with_bits(b, RG_OP_AND, result, 0x00ff00ff) : result;
}

static color blend(const program *p, color source)
{
    rg_builder *b = p->builder;
    const rg_gs_pixel_rules *rules = &p->shading->rules;
    color frame = from_packed(b, rg_label_color(b, rg_op0(b, RG_OP_TARGET_COLOR, 0), "frame color"));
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
    color blended = from_pairs(b, pairs[0], pairs[1]);
    return interpolates ? blended : with_alpha_of(b, blended, source);
}

static void emit_pixel(const program *p)
{
    rg_builder *b = p->builder;
    const rg_gs_shading *shading = p->shading;
    if (shading->depth != RG_GS_VALUE_ABSENT) {
        rg_value z =
            rg_op0(b, shading->depth == RG_GS_VALUE_FLAT ? RG_OP_PRIMITIVE : RG_OP_PLANE, p->words.depth);
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_DEPTH, rg_label(b, z, "z"));
    }
    color source = vertex_color(p);
    rg_label_color(b, source.packed, "vertex color");
    if (shading->rules.textured)
        source = apply_texture(p, source);
    if (shading->rules.alpha_fail != RG_GS_FAIL_KEEP)
        mask_failed_writes(p, source);
    if (shading->rules.blended)
        source = blend(p, source);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, source.packed);
}

rg_program rg_gs_add_program(rg_frame *frame, const rg_gs_shading *shading, rg_error *error)
{
    program p = {rg_builder_create(RG_STAGE_FRAGMENT), shading, rg_gs_lay_out_words(shading)};
    emit_pixel(&p);
    return rg_record_program(frame, p.builder, "GS pixel pipeline", error);
}
