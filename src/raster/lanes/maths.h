/* Functions of floats, made of exactly rounded operations so that every pipeline and engine agrees. */
#ifndef RG_RASTER_LANES_MATHS_H
#define RG_RASTER_LANES_MATHS_H

#include "raster/lanes/lanes.h"

#define FLOAT_INFINITY 0x7f800000u

/* Adding it leaves a float of magnitude below 2^22 rounded to an integer, which the low bits hold. */
#define ROUNDING_BIAS 12582912.0f

/* By Horner's rule, from the highest power. */
RG_INLINE lanes_f polynomial(lanes_f x, const float *coefficients, size_t count)
{
    lanes_f sum = splat_f(coefficients[0]);
#pragma GCC unroll 8
    for (size_t i = 1; i < count; i++)
        sum = f_plus(f_mul(sum, x), coefficients[i]);
    return sum;
}

/* sin(x - turns pi), negated where `sign` says. Pi is split so that the first product is exact up to
   2^16 half turns and the second up to 2^13. */
RG_INLINE lanes_f reduced_sine(lanes_f x, lanes_f turns, lanes_u sign)
{
    static const float series[4] = {2.60387032e-06f, -0.00019808781f, 0.00833305903f, -0.166666592f};
    lanes_f r = f_sub(x, f_times(turns, 3.140625f));
    r = f_sub(r, f_times(turns, 0x1.fb8p-11f));
    r = f_sub(r, f_times(turns, -3.25841359e-07f));
    lanes_f s = f_mul(r, r), tail = polynomial(s, series, 4);
    lanes_f sine = f_max(splat_f(-1), f_min(splat_f(1), f_mad(f_mul(r, s), tail, r)));
    return as_f(u_xor(as_u(sine), sign));
}

RG_INLINE lanes_f f_sin(lanes_f x)
{
    lanes_f biased = f_plus(f_times(x, 0.318309886f), ROUNDING_BIAS), turns = f_plus(biased, -ROUNDING_BIAS);
    return reduced_sine(x, turns, u_shl(as_u(biased), 31));
}

RG_INLINE lanes_f f_cos(lanes_f x)
{
    lanes_f biased = f_plus(f_plus(f_times(x, 0.318309886f), 0.5f), ROUNDING_BIAS);
    lanes_f turns = f_plus(f_plus(biased, -ROUNDING_BIAS), -0.5f);
    return reduced_sine(x, turns, u_shl(as_u(biased), 31));
}

/* From -127, which gives 0, to 127. */
RG_INLINE lanes_f power_of_two(lanes_u exponent)
{
    return as_f(u_shl(u_plus(exponent, 127), 23));
}

RG_INLINE lanes_f f_exp2(lanes_f x)
{
    static const float series[7] = {
        0.000153533592f, 0.00133988754f, 0.00961843738f, 0.0555033247f, 0.240226479f, 0.693147203f, 1.0f};
    /* All below -150 gives 0. At -254, where pow(0, y) arrives, it does so without a slow underflow. */
    lanes_f limited = f_min(f_max(x, splat_f(-254)), splat_f(129));
    lanes_i whole = round_to_int(limited);
    lanes_f power = polynomial(f_sub(limited, int_to_float(whole)), series, 7);
    /* Scaling in two steps reaches both the denormals and infinity. */
    lanes_u half = u_sar((lanes_u)whole, 1);
    power = f_mul(power, power_of_two(half));
    power = f_mul(power, power_of_two(u_sub((lanes_u)whole, half)));
    return choose_f(f_equal(x, x), power, x);
}

RG_INLINE lanes_f f_log2(lanes_f x)
{
    static const float series[5] = {0.320598898f, 0.412198583f, 0.577078016f, 0.961796694f, 2.88539008f};
    const uint32_t root_of_half = 0x3f3504f3;
    lanes_mask denormal = f_less(x, splat_f(0x1p-126f));
    lanes_u shifted = u_plus(as_u(choose_f(denormal, f_times(x, 0x1p24f), x)), 0 - root_of_half);
    lanes_f exponent = int_to_float((lanes_i)u_sar(shifted, 23));
    exponent = f_sub(exponent, choose_f(denormal, splat_f(24), splat_f(0)));
    lanes_f mantissa = as_f(u_plus(u_masked(shifted, 0x7fffff), root_of_half));

    /* log2(m) = 2 atanh(t) / ln 2, and |t| < 0.172. */
    lanes_f t = f_div(f_plus(mantissa, -1), f_plus(mantissa, 1));
    lanes_u result = as_u(f_mad(t, polynomial(f_mul(t, t), series, 5), exponent));

    result = choose(f_less(splat_f(0), x), result, splat(RG_CANONICAL_NAN));
    result = choose(f_equal(x, splat_f(0)), splat(FLOAT_INFINITY | SIGN_BIT), result);
    return as_f(choose(u_equal(as_u(x), splat(FLOAT_INFINITY)), as_u(x), result));
}

RG_INLINE lanes_i saturate_to_int(lanes_f x)
{
    lanes_i limited = trunc_to_int(f_min(f_max(x, splat_f(-0x1p31f)), splat_f(0x1.fffffep30f)));
    lanes_u whole = choose(f_less(x, splat_f(0x1p31f)), (lanes_u)limited, splat(INT32_MAX));
    return (lanes_i)choose(f_equal(x, x), whole, splat(0));
}

RG_INLINE lanes_u saturate_to_uint(lanes_f x)
{
    x = f_max(x, splat_f(0));
    lanes_mask large = f_less_equal(splat_f(0x1p31f), x);
    lanes_u low = (lanes_u)saturate_to_int(choose_f(large, f_plus(x, -0x1p31f), x));
    return choose(large, u_or(low, splat(SIGN_BIT)), low);
}

RG_INLINE lanes_f uint_to_float(lanes_u x)
{
    /* Both halves convert exactly, so the sum is the only rounding. */
    lanes_f high = f_times(int_to_float((lanes_i)u_shr(x, 16)), 65536.0f);
    return f_add(high, int_to_float((lanes_i)u_masked(x, 0xffff)));
}

#endif
