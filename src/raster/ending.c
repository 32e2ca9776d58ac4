#include "raster/ending.h"

#include "raster/color_words.h"
#include "raster/frame_storage.h"
#include "raster/shorthand.h"

#include <string.h>

enum { ALPHA = 3 };

static rg_ending_rule short_rule(rg_blend_rule rule)
{
    return (rg_ending_rule){(uint8_t)rule.source, (uint8_t)rule.destination, (uint8_t)rule.equation};
}

rg_ending_state rg_ending_state_of(const rg_frame *frame, const rg_command *command)
{
    const rg_draw_desc *draw = &command->draw;
    const rg_target_desc *target = &frame->target_descs[command->target.id];
    uint32_t program = draw->fragment_program.id;
    if (target->format == RG_FORMAT_RGBA8 && !(program && frame->storage->needs[program - 1].float_colors))
        return (rg_ending_state){0};
    rg_ending_state state = {.colors = (uint8_t)rg_target_colors(target),
                             .format = (uint8_t)target->format,
                             .tests_alpha = draw->alpha_test != RG_COMPARE_OFF};
    if (target->format == RG_FORMAT_RGBA8)
        return state;
    for (uint32_t channel = 0; channel < 4; channel++)
        state.kept_channels |= (uint8_t)((draw->keep_color >> (8 * channel + 7) & 1) << channel);
    state.color = short_rule(draw->blend.color);
    state.alpha = short_rule(draw->blend.alpha);
    return state;
}

typedef struct {
    rg_builder *b;
    rg_value source[4], destination[4], constant[4];
} blend_inputs;

static rg_value weight_of(const blend_inputs *in, rg_factor factor, uint32_t channel)
{
    switch (factor) {
    case RG_FACTOR_SRC_COLOR: return in->source[channel];
    case RG_FACTOR_SRC_ALPHA: return in->source[ALPHA];
    case RG_FACTOR_DST_COLOR: return in->destination[channel];
    case RG_FACTOR_DST_ALPHA: return in->destination[ALPHA];
    case RG_FACTOR_CONSTANT_COLOR: return in->constant[channel];
    case RG_FACTOR_CONSTANT_ALPHA: return in->constant[ALPHA];
    case RG_FACTOR_SRC_ALPHA_SATURATE:
        return rg_op2(in->b, RG_OP_FMIN, in->source[ALPHA], rg_float_minus(in->b, 1, in->destination[ALPHA]));
    default: /* Each of the others follows the factor that it takes from 1. */
        return rg_float_minus(in->b, 1, weight_of(in, factor - 1, channel));
    }
}

/* 0 for a factor of zero, whose term is left out so that it cannot turn an infinity into NaN. */
static rg_value term_of(const blend_inputs *in, rg_value value, rg_factor factor, uint32_t channel)
{
    if (factor == RG_FACTOR_ZERO)
        return 0;
    if (factor == RG_FACTOR_ONE || (factor == RG_FACTOR_SRC_ALPHA_SATURATE && channel == ALPHA))
        return value;
    return rg_op2(in->b, RG_OP_FMUL, value, weight_of(in, factor, channel));
}

static rg_value or_zero(rg_builder *b, rg_value value)
{
    return value ? value : rg_float(b, 0);
}

static rg_value blend_channel(const blend_inputs *in, rg_ending_rule rule, uint32_t channel)
{
    rg_builder *b = in->b;
    if (rule.equation == RG_EQUATION_MIN || rule.equation == RG_EQUATION_MAX)
        return rg_op2(b, rule.equation == RG_EQUATION_MIN ? RG_OP_FMIN : RG_OP_FMAX, in->source[channel],
                      in->destination[channel]);
    rg_value source = term_of(in, in->source[channel], rule.source, channel);
    rg_value destination = term_of(in, in->destination[channel], rule.destination, channel);
    bool reverses = rule.equation == RG_EQUATION_REVERSE_SUBTRACT;
    rg_value first = reverses ? destination : source, second = reverses ? source : destination;
    if (!second)
        return or_zero(b, first);
    if (rule.equation == RG_EQUATION_ADD)
        return first ? rg_op2(b, RG_OP_FADD, first, second) : second;
    return rg_op2(b, RG_OP_FSUB, or_zero(b, first), second);
}

static rg_value in_range(rg_builder *b, rg_pixel_format format, rg_value value)
{
    if (format != RG_FORMAT_SRGB8)
        return value;
    rg_value zero = rg_float(b, 0);
    return rg_op3(b, RG_OP_FCLAMP, value, zero, rg_float(b, 1));
}

/* The bits of a colour's word that belong to channels whose byte of `mask` has its top bit set. */
static rg_value bits_of_channels(rg_builder *b, rg_pixel_format format, uint32_t word, rg_value mask)
{
    uint32_t count = 4 / rg_format_words(format), width = 32 / count;
    rg_value bits = rg_bits(b, 0);
    for (uint32_t i = 0; i < count; i++) {
        rg_value on =
            rg_with_bits(b, RG_OP_SAR, rg_with_bits(b, RG_OP_SHL, mask, 24 - 8 * (word * count + i)), 31);
        bits = rg_op2(b, RG_OP_OR, bits,
                      rg_with_bits(b, RG_OP_AND, on, UINT32_MAX >> (32 - width) << i * width));
    }
    return bits;
}

/* 0 if nothing is written. */
static rg_value masked_word(rg_builder *b, rg_value word, rg_value stored, rg_value bits)
{
    uint32_t known;
    if (rg_builder_is_constant(b, bits, &known) && (known == 0 || known == UINT32_MAX))
        return known ? word : 0;
    return rg_op2(b, RG_OP_XOR, stored, rg_op2(b, RG_OP_AND, rg_op2(b, RG_OP_XOR, stored, word), bits));
}

/* What is not used, such as the stored colour when nothing blends, is later removed as dead code. */
static void write_color(rg_builder *b, const rg_ending_state *state, uint32_t color, const rg_value shaded[4],
                        rg_value mask, rg_value outputs[])
{
    rg_pixel_format format = state->format;
    uint32_t first_plane = rg_color_plane(color), word_count = rg_format_words(format);
    blend_inputs in = {.b = b};
    rg_value stored[4], blended[4], words[4];
    for (uint32_t i = 0; i < word_count; i++)
        stored[i] = rg_op0(b, RG_OP_TARGET_PLANE, first_plane + i);
    rg_decode_color(b, format, stored, in.destination);
    for (uint32_t i = 0; i < 4; i++) {
        in.source[i] = in_range(b, format, shaded[i]);
        in.constant[i] = in_range(b, format, rg_op0(b, RG_OP_BLEND_CONSTANT, i));
    }
    for (uint32_t i = 0; i < 4; i++)
        blended[i] = blend_channel(&in, i == ALPHA ? state->alpha : state->color, i);
    rg_encode_color(b, format, blended, words);
    for (uint32_t i = 0; i < word_count; i++) {
        rg_value *output = &outputs[RG_OUTPUT_PLANE + first_plane + i];
        if (!*output)
            *output = masked_word(b, words[i], stored[i], bits_of_channels(b, format, i, mask));
    }
}

static bool any_value(const rg_value *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (values[i])
            return true;
    return false;
}

/* Gives colour 0 its floats, if the program has only a packed colour. */
static void unpack_color(rg_builder *b, const rg_value unrounded[4], rg_value outputs[])
{
    rg_value packed = outputs[RG_OUTPUT_COLOR], *floats = outputs + RG_OUTPUT_FLOAT;
    if (any_value(floats, 4 * RG_MAX_COLORS)) {
        rg_label(b, packed, ""); /* it is not used, so a trace should not show it */
    } else if (packed || !any_value(outputs + RG_OUTPUT_PLANE, RG_PLANE_COUNT)) {
        rg_decode_color(b, RG_FORMAT_RGBA8, (rg_value[]){or_zero(b, packed)}, floats);
        if (unrounded[0])
            memcpy(floats, unrounded, 4 * sizeof *floats);
    }
    outputs[RG_OUTPUT_COLOR] = 0;
}

static rg_value written_channels(rg_builder *b, const rg_ending_state *state, rg_value program_mask)
{
    uint32_t allowed = 0;
    for (uint32_t channel = 0; channel < 4; channel++)
        allowed |= state->kept_channels >> channel & 1 ? 0 : 255u << 8 * channel;
    return program_mask ? rg_with_bits(b, RG_OP_AND, program_mask, allowed) : rg_bits(b, allowed);
}

void rg_append_ending(rg_builder *b, const rg_ending_state *state, bool tracing, const rg_value unrounded[4],
                      rg_value outputs[])
{
    unpack_color(b, unrounded, outputs);
    rg_value mask = written_channels(b, state, outputs[RG_OUTPUT_COLOR_MASK]);
    uint32_t known;
    bool keeps_floats = tracing && !(rg_builder_is_constant(b, mask, &known) && known == 0);
    for (uint32_t color = 0; color < RG_MAX_COLORS; color++) {
        rg_value *floats = outputs + RG_OUTPUT_FLOAT + (size_t)4 * color;
        if (color < state->colors && any_value(floats, 4)) {
            for (uint32_t i = 0; i < 4; i++)
                floats[i] = or_zero(b, floats[i]);
            if (color == 0 && (state->tests_alpha || tracing))
                rg_encode_color(b, RG_FORMAT_RGBA8, floats, &outputs[RG_OUTPUT_COLOR]);
            if (state->format == RG_FORMAT_RGBA8)
                rg_encode_color(b, RG_FORMAT_RGBA8, floats, &outputs[RG_OUTPUT_PACKED + color]);
            else
                write_color(b, state, color, floats, mask, outputs);
        }
        for (uint32_t i = 0; i < 4 && !(keeps_floats && color < state->colors); i++)
            floats[i] = 0;
    }
    if (!any_value(outputs + RG_OUTPUT_PACKED, RG_MAX_COLORS))
        outputs[RG_OUTPUT_COLOR_MASK] = rg_bits(b, 0);
}

/* The builder folds constants, so a clear is encoded by the very operations that encode a fragment. */
bool rg_encode_clear(rg_pixel_format format, const rg_clear_desc *clear, uint32_t words[4], rg_error *error)
{
    words[0] = clear->color;
    if (format == RG_FORMAT_RGBA8)
        return true;
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value channels[4], encoded[4];
    rg_decode_color(b, RG_FORMAT_RGBA8, (rg_value[]){rg_bits(b, clear->color)}, channels);
    for (uint32_t i = 0; i < 4 && clear->has_float_color; i++)
        channels[i] = rg_float(b, clear->float_color[i]);
    rg_encode_color(b, format, channels, encoded);
    bool ok = true;
    for (uint32_t i = 0; i < rg_format_words(format); i++)
        ok &= rg_builder_is_constant(b, encoded[i], &words[i]);
    rg_builder_destroy(b);
    return ok || rg_fail_memory(error);
}
