/* Numbers of about 106 bits, each the sum of two doubles. Working in them leaves a function's last rounding
   as nearly its only error. */
#ifndef RG_MATHS_WIDE_H
#define RG_MATHS_WIDE_H

#include <math.h>

typedef struct {
    double high, low; /* high is the sum, rounded */
} wide;

static inline wide wide_of(double x)
{
    return (wide){x, 0};
}

static inline wide wide_negate(wide a)
{
    return (wide){-a.high, -a.low};
}

static inline wide wide_sum(double a, double b)
{
    double sum = a + b, b_part = sum - a;
    return (wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

static inline wide wide_add(wide a, wide b)
{
    wide sum = wide_sum(a.high, b.high);
    return wide_sum(sum.high, sum.low + (a.low + b.low));
}

/* An explicit fma rounds once on every machine, with or without the instruction. */
static inline wide wide_multiply(wide a, wide b)
{
    double product = a.high * b.high;
    return wide_sum(product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

static inline wide wide_divide(wide a, wide b)
{
    double quotient = a.high / b.high;
    double rest = fma(-quotient, b.high, a.high) + (a.low - quotient * b.low);
    return wide_sum(quotient, rest / b.high);
}

static inline wide wide_sqrt(wide a)
{
    double root = sqrt(a.high);
    if (root == 0)
        return wide_of(0);
    return wide_sum(root, (fma(-root, root, a.high) + a.low) / (2 * root));
}

/* The sum of z^k / divisors[k] over k < count. Only the first `wide_terms` are large enough to need width. */
static inline wide wide_series(wide z, const double *divisors, int count, int wide_terms)
{
    double tail = 0;
    for (int k = count - 1; k >= wide_terms; k--)
        tail = tail * z.high + 1 / divisors[k];
    wide sum = wide_of(tail);
    for (int k = wide_terms - 1; k >= 0; k--)
        sum = wide_add(wide_multiply(sum, z), wide_divide(wide_of(1), wide_of(divisors[k])));
    return sum;
}

/* s (1 + z / 3 + z^2 / 5 + ...), for |z| < 0.04: atanh(s) if z is s^2, and atan(s) if it is -s^2. */
static inline wide wide_odd_series(wide s, wide z)
{
    static const double odd[] = {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29};
    return wide_multiply(s, wide_series(z, odd, 15, 4));
}

#endif
