#include "raster/color_words.h"

#include "raster/shorthand.h"

enum { EXPONENT_BITS = 0x7f800000, MAGNITUDE_BITS = 0x7fffffff };

/* In the low 16 bits, with no sign, and with infinity for NaN. Adding 2^13 times the power of two at or below
   a value rounds it to a half's steps, and leaves their count in the sum's low bits. */
static rg_value half_magnitude(rg_builder *b, rg_value x)
{
    const uint32_t too_large = 0x47800000, least_normal = 0x38800000; /* 2^16 and 2^-14 */
    const uint32_t rebias = -(least_normal >> 13) & 0xffff;
    rg_value magnitude =
        rg_with_bits(b, RG_OP_UMIN, rg_with_bits(b, RG_OP_AND, x, MAGNITUDE_BITS), too_large);
    rg_value octave =
        rg_with_bits(b, RG_OP_UMAX, rg_with_bits(b, RG_OP_AND, magnitude, EXPONENT_BITS), least_normal);
    rg_value sum = rg_op2(b, RG_OP_FADD, magnitude, rg_with_bits(b, RG_OP_ADD, octave, (13 << 23) + rebias));
    return rg_op2(b, RG_OP_ADD, sum, rg_with_bits(b, RG_OP_SHR, octave, 13));
}

rg_value rg_to_halves(rg_builder *b, rg_value low, rg_value high)
{
    /* A computed NaN is 0x7fc00000, so the top 16 bits tell it from every other float. */
    low = rg_with_float(b, RG_OP_FMUL, low, 1);
    high = rg_with_float(b, RG_OP_FMUL, high, 1);
    rg_value tops = rg_with_bits(b, RG_OP_SHR, low, 16);
    tops = rg_op2(b, RG_OP_OR, tops, rg_with_bits(b, RG_OP_AND, high, 0xffff0000));
    rg_value nans = rg_with_bits(b, RG_OP_AND, rg_with_bits(b, RG_OP_PAIR_MAX, tops, 0x7f807f80), 0x00400040);
    rg_value pair = rg_with_bits(b, RG_OP_AND, half_magnitude(b, low), 0xffff);
    pair = rg_op2(b, RG_OP_OR, pair, rg_with_bits(b, RG_OP_SHL, half_magnitude(b, high), 16));
    pair = rg_op2(b, RG_OP_OR, pair, rg_with_bits(b, RG_OP_SHL, nans, 3));
    return rg_op2(b, RG_OP_OR, pair, rg_with_bits(b, RG_OP_AND, tops, 0x80008000));
}

rg_value rg_from_half(rg_builder *b, rg_value pair, bool high)
{
    rg_value x = high ? pair : rg_with_bits(b, RG_OP_SHL, pair, 16);
    rg_value spread = rg_with_bits(b, RG_OP_AND, rg_with_bits(b, RG_OP_SAR, x, 3), 0x8fffe000);
    rg_value finite = rg_with_float(b, RG_OP_FMUL, spread, 0x1p112F);
    rg_value special = rg_with_bits(b, RG_OP_OR, spread, EXPONENT_BITS);
    rg_value is_finite = rg_with_bits(b, RG_OP_SUB, rg_with_bits(b, RG_OP_AND, x, 0x7c000000), 0x7c000000);
    return rg_select(b, is_finite, finite, special);
}

static rg_value power(rg_builder *b, rg_value x, float exponent)
{
    return rg_op1(b, RG_OP_EXP2, rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_LOG2, x), exponent));
}

static rg_value to_srgb(rg_builder *b, rg_value linear)
{
    const float knee = 0.0031308F;
    rg_value curved = power(b, rg_with_float(b, RG_OP_FMAX, linear, knee), 1 / 2.4F);
    curved = rg_with_float(b, RG_OP_FSUB, rg_with_float(b, RG_OP_FMUL, curved, 1.055F), 0.055F);
    rg_value straight = rg_with_float(b, RG_OP_FMUL, linear, 12.92F);
    return rg_select(b, rg_op2(b, RG_OP_FLT, rg_float(b, knee), linear), curved, straight);
}

static rg_value from_srgb(rg_builder *b, rg_value encoded)
{
    rg_value base = rg_with_float(b, RG_OP_FDIV, rg_with_float(b, RG_OP_FADD, encoded, 0.055F), 1.055F);
    rg_value curved = power(b, base, 2.4F), straight = rg_with_float(b, RG_OP_FDIV, encoded, 12.92F);
    return rg_select(b, rg_with_float(b, RG_OP_FLE, encoded, 0.04045F), straight, curved);
}

void rg_encode_color(rg_builder *b, rg_pixel_format format, const rg_value channels[4], rg_value words[])
{
    if (format == RG_FORMAT_RGBA32F) {
        for (size_t i = 0; i < 4; i++)
            words[i] = channels[i];
    } else if (format == RG_FORMAT_RGBA16F) {
        for (size_t i = 0; i < 2; i++)
            words[i] = rg_to_halves(b, channels[2 * i], channels[2 * i + 1]);
    } else {
        rg_instruction pack = {.op = RG_OP_PACK};
        for (size_t i = 0; i < 4; i++)
            pack.operands[i] = format == RG_FORMAT_SRGB8 && i < 3 ? to_srgb(b, channels[i]) : channels[i];
        words[0] = rg_emit(b, pack);
    }
}

void rg_decode_color(rg_builder *b, rg_pixel_format format, const rg_value words[], rg_value channels[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        if (format == RG_FORMAT_RGBA32F)
            channels[i] = words[i];
        else if (format == RG_FORMAT_RGBA16F)
            channels[i] = rg_from_half(b, words[i / 2], i % 2);
        else
            channels[i] = rg_opn(b, RG_OP_UNPACK, i, words[0]);
        if (format == RG_FORMAT_SRGB8 && i < 3)
            channels[i] = from_srgb(b, channels[i]);
    }
}
