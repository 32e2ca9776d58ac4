/* Functions of floats, made of exactly rounded operations so that every pipeline agrees. */
#ifndef RG_RASTER_LANES_MATHS_H
#define RG_RASTER_LANES_MATHS_H

#include "raster/lanes/lanes.h"

#define FLOAT_INFINITY 0x7f800000u

/* Adding it leaves a float of magnitude below 2^22 rounded to an integer, which the low bits hold. */
#define ROUNDING_BIAS 12582912.0f

/* sin(x - turns pi), negated where `sign` says. Pi is split so that the first product is exact up to
   2^16 half turns and the second up to 2^13. */
RG_INLINE lanes_f reduced_sine(lanes_f x, lanes_f turns, lanes_u sign)
{
    lanes_f r = x - turns * 3.140625f - turns * 0x1.fb8p-11f - turns * -3.25841359e-07f;
    lanes_f s = r * r;
    lanes_f tail = ((2.60387032e-06f * s - 0.00019808781f) * s + 0.00833305903f) * s - 0.166666592f;
    lanes_f sine = f_max(splat_f(-1), f_min(splat_f(1), r + r * s * tail));
    return as_f(as_u(sine) ^ sign);
}

RG_INLINE lanes_f f_sin(lanes_f x)
{
    lanes_f biased = x * 0.318309886f + ROUNDING_BIAS;
    return reduced_sine(x, biased - ROUNDING_BIAS, as_u(biased) << 31);
}

RG_INLINE lanes_f f_cos(lanes_f x)
{
    lanes_f biased = (x * 0.318309886f + 0.5f) + ROUNDING_BIAS;
    return reduced_sine(x, (biased - ROUNDING_BIAS) - 0.5f, as_u(biased) << 31);
}

RG_INLINE lanes_f power_of_two(lanes_i exponent)
{
    return as_f((lanes_u)(exponent + 127) << 23);
}

RG_INLINE lanes_f f_exp2(lanes_f x)
{
    lanes_f limited = f_min(f_max(x, splat_f(-151)), splat_f(129));
    lanes_i whole = round_to_int(limited);
    lanes_f f = limited - int_to_float(whole);
    lanes_f tail = ((0.000153533592f * f + 0.00133988754f) * f + 0.00961843738f) * f + 0.0555033247f;
    lanes_f power = ((tail * f + 0.240226479f) * f + 0.693147203f) * f + 1.0f;
    /* Scaling in two steps reaches both the denormals and infinity. */
    lanes_i half = whole >> 1;
    return choose_f(f_equal(x, x), power * power_of_two(half) * power_of_two(whole - half), x);
}

RG_INLINE lanes_f f_log2(lanes_f x)
{
    const uint32_t root_of_half = 0x3f3504f3;
    lanes_mask denormal = f_less(x, splat_f(0x1p-126f));
    lanes_u shifted = as_u(choose_f(denormal, x * 0x1p24f, x)) - root_of_half;
    lanes_f exponent = int_to_float((lanes_i)shifted >> 23) - choose_f(denormal, splat_f(24), splat_f(0));
    lanes_f mantissa = as_f((shifted & 0x7fffff) + root_of_half);

    /* log2(m) = 2 atanh(t) / ln 2, and |t| < 0.172. */
    lanes_f t = (mantissa - 1.0f) / (mantissa + 1.0f);
    lanes_f s = t * t;
    lanes_f tail = ((0.320598898f * s + 0.412198583f) * s + 0.577078016f) * s + 0.961796694f;
    lanes_u result = as_u(exponent + t * (tail * s + 2.88539008f));

    result = choose(f_less(splat_f(0), x), result, splat(RG_CANONICAL_NAN));
    result = choose(f_equal(x, splat_f(0)), splat(FLOAT_INFINITY | SIGN_BIT), result);
    return as_f(choose(u_equal(as_u(x), splat(FLOAT_INFINITY)), as_u(x), result));
}

RG_INLINE lanes_i saturate_to_int(lanes_f x)
{
    lanes_f limited = f_min(f_max(x, splat_f(-0x1p31f)), splat_f(0x1.fffffep30f));
    lanes_u whole = choose(f_less(x, splat_f(0x1p31f)), (lanes_u)trunc_to_int(limited), splat(INT32_MAX));
    return (lanes_i)choose(f_equal(x, x), whole, splat(0));
}

RG_INLINE lanes_u saturate_to_uint(lanes_f x)
{
    x = f_max(x, splat_f(0));
    lanes_mask large = f_less_equal(splat_f(0x1p31f), x);
    lanes_u low = (lanes_u)saturate_to_int(choose_f(large, x - 0x1p31f, x));
    return choose(large, low | SIGN_BIT, low);
}

RG_INLINE lanes_f uint_to_float(lanes_u x)
{
    /* Both halves convert exactly, so the sum is the only rounding. */
    return int_to_float((lanes_i)(x >> 16)) * 65536.0f + int_to_float((lanes_i)(x & 0xffff));
}

#endif
