#include "maths/maths.h"
#include "maths/wide.h"

#include <stdbool.h>
#include <stdint.h>

static const wide HALF_PI = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};

/* The bits of 2 / pi after the binary point, behind one word of zeros. */
static const uint64_t TWO_OVER_PI[] = {
    0,
    0xa2f9836e4e441529,
    0xfc2757d1f534ddc0,
    0xdb6295993c439041,
    0xfe5163abdebbc561,
    0xb7246e3a424dd2e0,
    0x06492eea09d1921c,
    0xfe1deb1cb129a73e,
    0xe88235f52ebb4484,
    0xe99c7026b45f7e41,
    0x3991d639835339f4,
    0x9c845f8bbdf9283b,
    0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f,
    0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08,
    0x56033046fc7b6bab,
};

static uint64_t two_over_pi_bits(int first)
{
    int word = first / 64, shift = first % 64;
    return shift ? TWO_OVER_PI[word] << shift | TWO_OVER_PI[word + 1] >> (64 - shift) : TWO_OVER_PI[word];
}

/* Splits a finite x >= 0 into quarter turns and a rest within pi / 4. The product with 2 / pi is formed in
   integers, modulo 4 and with 126 bits of fraction; no double loses more than 62 of them to cancellation. */
static wide reduce(double x, unsigned *quarters)
{
    *quarters = 0;
    if (x <= HALF_PI.high / 2)
        return wide_of(x);

    int exponent;
    unsigned __int128 mantissa = (uint64_t)(frexp(x, &exponent) * 0x1p53);
    int first = 64 + exponent - 53 - 2; /* earlier bits add whole turns */
    unsigned __int128 turns = (mantissa * two_over_pi_bits(first) << 64) +
                              mantissa * two_over_pi_bits(first + 64) +
                              (mantissa * two_over_pi_bits(first + 128) >> 64);

    bool round_up = turns >> 125 & 1;
    *quarters = (unsigned)(turns >> 126) + round_up;
    unsigned __int128 fraction = round_up ? -(turns << 2) : turns << 2;

    const uint64_t mask = (UINT64_C(1) << 43) - 1;
    wide rest = wide_sum((double)(uint64_t)(fraction >> 86) * 0x1p-42,
                         (double)((uint64_t)(fraction >> 43) & mask) * 0x1p-85);
    rest = wide_add(rest, wide_of((double)((uint64_t)fraction & mask) * 0x1p-128));
    rest = wide_multiply(rest, HALF_PI);
    return round_up ? wide_negate(rest) : rest;
}

/* sin(rest + quarters pi / 2), by Taylor series. */
static wide sine(wide rest, unsigned quarters)
{
    static const double odd_factorials[] = {
        1, 6, 120, 5040, 362880, 39916800, 6227020800, 1307674368000, 355687428096000, 121645100408832000.0};
    static const double even_factorials[] = {
        1, 2, 24, 720, 40320, 3628800, 479001600, 87178291200, 20922789888000, 6402373705728000};
    wide z = wide_negate(wide_multiply(rest, rest));
    wide result = quarters & 1 ? wide_series(z, even_factorials, 10, 3)
                               : wide_multiply(rest, wide_series(z, odd_factorials, 10, 2));
    return quarters & 2 ? wide_negate(result) : result;
}

double rg_sin(double x)
{
    if (!isfinite(x))
        return NAN;
    unsigned quarters;
    wide rest = reduce(fabs(x), &quarters);
    return copysign(1, x) * sine(rest, quarters).high;
}

double rg_cos(double x)
{
    if (!isfinite(x))
        return NAN;
    unsigned quarters;
    wide rest = reduce(fabs(x), &quarters);
    return sine(rest, quarters + 1).high;
}

double rg_tan(double x)
{
    if (!isfinite(x))
        return NAN;
    unsigned quarters;
    wide rest = reduce(fabs(x), &quarters);
    return copysign(1, x) * wide_divide(sine(rest, quarters), sine(rest, quarters + 1)).high;
}

/* For t from 0 to 1. Halving the angle twice brings its tangent below 0.2. */
static wide arctangent(wide t)
{
    if (t.high < 0x1p-40)
        return t;
    for (int halving = 0; halving < 2; halving++) {
        wide secant = wide_sqrt(wide_add(wide_of(1), wide_multiply(t, t)));
        t = wide_divide(t, wide_add(wide_of(1), secant));
    }
    return wide_multiply(wide_of(4), wide_odd_series(t, wide_negate(wide_multiply(t, t))));
}

/* The angle of the point (x, y), or of (-x, y) if `left`. Neither is negative, and one is positive. */
static double angle(wide y, wide x, bool left)
{
    wide result = y.high <= x.high ? arctangent(wide_divide(y, x))
                                   : wide_add(HALF_PI, wide_negate(arctangent(wide_divide(x, y))));
    return left ? wide_add(wide_add(HALF_PI, HALF_PI), wide_negate(result)).high : result.high;
}

double rg_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double up = fabs(y), across = fabs(x);
    if (isinf(up) || isinf(across)) {
        up = isinf(up) ? 1 : 0;
        across = isinf(across) ? 1 : 0;
    } else if (up == 0) {
        across = 1;
    } else if (up < 0x1p500 && across < 0x1p500) {
        /* Keeps the remainder of the division from underflowing. */
        up *= 0x1p500;
        across *= 0x1p500;
    }
    return copysign(angle(wide_of(up), wide_of(across), signbit(x)), y);
}

static wide other_leg(double x)
{
    return wide_sqrt(wide_multiply(wide_sum(1, -x), wide_sum(1, x)));
}

double rg_asin(double x)
{
    return fabs(x) <= 1 ? copysign(angle(wide_of(fabs(x)), other_leg(x), false), x) : NAN;
}

double rg_acos(double x)
{
    return fabs(x) <= 1 ? angle(other_leg(x), wide_of(fabs(x)), x < 0) : NAN;
}
