#include "raster/texel_values.h"

const uint16_t rg_decoded_srgb[256] = {
    0,     20,    40,    60,    80,    99,    119,   139,   159,   179,   199,   219,   241,   264,   288,
    313,   340,   367,   396,   427,   458,   491,   526,   562,   599,   637,   677,   718,   761,   805,
    851,   898,   947,   997,   1048,  1101,  1156,  1212,  1270,  1330,  1391,  1453,  1517,  1583,  1651,
    1720,  1790,  1863,  1937,  2013,  2090,  2170,  2250,  2333,  2418,  2504,  2592,  2681,  2773,  2866,
    2961,  3058,  3157,  3258,  3360,  3464,  3570,  3678,  3788,  3900,  4014,  4129,  4247,  4366,  4488,
    4611,  4736,  4864,  4993,  5124,  5257,  5392,  5530,  5669,  5810,  5953,  6099,  6246,  6395,  6547,
    6700,  6856,  7014,  7174,  7335,  7500,  7666,  7834,  8004,  8177,  8352,  8528,  8708,  8889,  9072,
    9258,  9445,  9635,  9828,  10022, 10219, 10417, 10619, 10822, 11028, 11235, 11446, 11658, 11873, 12090,
    12309, 12530, 12754, 12980, 13209, 13440, 13673, 13909, 14146, 14387, 14629, 14874, 15122, 15371, 15623,
    15878, 16135, 16394, 16656, 16920, 17187, 17456, 17727, 18001, 18277, 18556, 18837, 19121, 19407, 19696,
    19987, 20281, 20577, 20876, 21177, 21481, 21787, 22096, 22407, 22721, 23038, 23357, 23678, 24002, 24329,
    24658, 24990, 25325, 25662, 26001, 26344, 26688, 27036, 27386, 27739, 28094, 28452, 28813, 29176, 29542,
    29911, 30282, 30656, 31033, 31412, 31794, 32179, 32567, 32957, 33350, 33745, 34143, 34544, 34948, 35355,
    35764, 36176, 36591, 37008, 37429, 37852, 38278, 38706, 39138, 39572, 40009, 40449, 40891, 41337, 41785,
    42236, 42690, 43147, 43606, 44069, 44534, 45002, 45473, 45947, 46423, 46903, 47385, 47871, 48359, 48850,
    49344, 49841, 50341, 50844, 51349, 51858, 52369, 52884, 53401, 53921, 54445, 54971, 55500, 56032, 56567,
    57105, 57646, 58190, 58737, 59287, 59840, 60396, 60955, 61517, 62082, 62650, 63221, 63795, 64372, 64952,
    65535,
};

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

float rg_float_of_half(uint32_t half)
{
    uint32_t magnitude = half & (HALF_SIGN - 1), sign = (half & HALF_SIGN) << 16;
    if (magnitude >= HALF_INFINITY)
        return rg_float_of(sign | magnitude << 13 | 0x7f800000);
    return rg_float_of(sign | rg_bits_of(rg_float_of(magnitude << 13) * 0x1p112f));
}

uint16_t rg_half_of(double value)
{
    if (__builtin_isnan(value))
        return HALF_NAN;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = (uint32_t)(bits >> 48) & HALF_SIGN;
    int32_t exponent = (int32_t)(bits >> 52 & 0x7ff) - 1023;
    if (exponent < -25 || exponent > 15)
        return (uint16_t)(sign | (exponent > 0 ? HALF_INFINITY : 0));
    /* The leading one adds 1 to the exponent's field, as does a significand that rounds up to 2. */
    int32_t kept_exponent = rg_max(exponent, -14), dropped = 42 + kept_exponent - exponent;
    uint64_t one = 1, significand = (bits & ((one << 52) - 1)) | one << 52;
    significand += (one << (dropped - 1)) - 1 + (significand >> dropped & 1);
    return (uint16_t)(sign | (((uint32_t)(kept_exponent + 14) << 10) + (uint32_t)(significand >> dropped)));
}

void rg_texel_load(rg_pixel_format format, const uint32_t *texel, double channels[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        switch (format) {
        case RG_FORMAT_RGBA8: channels[i] = texel[0] >> 8 * i & 0xff; break;
        case RG_FORMAT_SRGB8: channels[i] = texel[i / 2] >> 16 * (i % 2) & 0xffff; break;
        case RG_FORMAT_RGBA16F: channels[i] = rg_float_of_half(texel[i / 2] >> 16 * (i % 2)); break;
        case RG_FORMAT_RGBA32F: channels[i] = rg_float_of(texel[i]); break;
        case RG_FORMAT_DEPTH: channels[i] = i == 0 ? rg_float_of(texel[0]) : (float)(i == 3); break;
        }
    }
}

static uint32_t nearest_whole(double value)
{
    return (uint32_t)(2 * value + 1) / 2;
}

void rg_texel_store(rg_pixel_format format, const double channels[4], uint32_t *texel)
{
    memset(texel, 0, rg_stored_words(format) * sizeof *texel);
    for (uint32_t i = 0; i < (format == RG_FORMAT_DEPTH ? 1 : 4); i++) {
        switch (format) {
        case RG_FORMAT_RGBA8: texel[0] |= nearest_whole(channels[i]) << 8 * i; break;
        case RG_FORMAT_SRGB8: texel[i / 2] |= nearest_whole(channels[i]) << 16 * (i % 2); break;
        case RG_FORMAT_RGBA16F: texel[i / 2] |= (uint32_t)rg_half_of(channels[i]) << 16 * (i % 2); break;
        case RG_FORMAT_RGBA32F:
        case RG_FORMAT_DEPTH: texel[i] = rg_canonical(rg_bits_of((float)channels[i])); break;
        }
    }
}
