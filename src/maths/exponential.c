#include "maths/maths.h"
#include "maths/wide.h"

#include <stdbool.h>

static const wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const wide LN_10 = {0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53};

/* Past this, e^x is infinite and e^-x is zero. */
static const double EXP_RANGE = 800;

static double exponential(wide x)
{
    static const double factorials[] = {
        1,      1,       2,        6,         24,         120,         720,           5040,          40320,
        362880, 3628800, 39916800, 479001600, 6227020800, 87178291200, 1307674368000, 20922789888000};
    if (fabs(x.high) > EXP_RANGE)
        return x.high > 0 ? INFINITY : 0;
    double doublings = floor(x.high / LN_2.high + 0.5);
    wide rest = wide_add(x, wide_multiply(wide_of(-doublings), LN_2));
    return ldexp(wide_series(rest, factorials, 17, 4).high, (int)doublings);
}

/* For a finite x > 0: log(m) = 2 atanh((m - 1) / (m + 1)), with m brought near 1. */
static wide logarithm(double x)
{
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.707) {
        mantissa *= 2;
        exponent--;
    }
    wide s = wide_divide(wide_of(mantissa - 1), wide_sum(mantissa, 1));
    wide half = wide_odd_series(s, wide_multiply(s, s));
    return wide_add(wide_multiply(wide_of(exponent), LN_2), wide_add(half, half));
}

double rg_exp(double x)
{
    return isnan(x) ? NAN : exponential(wide_of(x));
}

static double logarithm_over(double x, wide divisor)
{
    if (isnan(x) || x < 0)
        return NAN;
    if (x == 0 || isinf(x))
        return x == 0 ? -INFINITY : INFINITY;
    return wide_divide(logarithm(x), divisor).high;
}

double rg_log(double x)
{
    return logarithm_over(x, wide_of(1));
}

double rg_log2(double x)
{
    return logarithm_over(x, LN_2);
}

double rg_log10(double x)
{
    return logarithm_over(x, LN_10);
}

/* For x >= 0 and y other than 0. */
static double power(double x, double y)
{
    if (x == 1)
        return 1;
    if (x == 0 || isinf(x) || fabs(y) > 0x1p70)
        return (x > 1) == (y > 0) ? INFINITY : 0;
    return exponential(wide_multiply(logarithm(x), wide_of(y)));
}

double rg_pow(double x, double y)
{
    if (x == 1 || y == 0)
        return 1;
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y)))
        return NAN;
    bool odd = isfinite(y) && fabs(fmod(y, 2)) == 1;
    double magnitude = power(fabs(x), y);
    return odd ? copysign(magnitude, x) : magnitude;
}
