/* Lane primitives: all that differs between the pipelines. The build defines one RG_LANES_* name.

   lanes_f, lanes_i and lanes_u hold LANES floats, signed and unsigned words, and take C's arithmetic
   and bit operators. A lanes_mask holds a truth for each lane and takes `&` and `|`. scalar.h states
   what each primitive must compute; the others give the same bits, NaN payloads aside.

   The compiler has primitives of the same names, which record their work instead of doing it. A formula that
   uses functions alone, and no operators, therefore serves both engines. */
#ifndef RG_RASTER_LANES_H
#define RG_RASTER_LANES_H

#include "raster/bits.h"

#define ALL_LANES ((1u << LANES) - 1)
#define EVEN_BYTES 0x00ff00ffu
#define SIGN_BIT 0x80000000u

#if defined(RG_LANES_RECORDED)
#include "raster/compile/recorded.h"
#else
#include "raster/lanes/native.h"
#endif

RG_INLINE lanes_f splat_f(float value)
{
    return as_f(splat(rg_bits_of(value)));
}

RG_INLINE lanes_i splat_i(int32_t value)
{
    return (lanes_i)splat((uint32_t)value);
}

RG_INLINE lanes_f choose_f(lanes_mask mask, lanes_f yes, lanes_f no)
{
    return as_f(choose(mask, as_u(yes), as_u(no)));
}

/* a b + c, rounded twice. */
RG_INLINE lanes_f f_mad(lanes_f a, lanes_f b, lanes_f c)
{
    return f_add(f_mul(a, b), c);
}

RG_INLINE lanes_f f_times(lanes_f x, float factor)
{
    return f_mul(x, splat_f(factor));
}

RG_INLINE lanes_f f_plus(lanes_f x, float term)
{
    return f_add(x, splat_f(term));
}

RG_INLINE lanes_u u_masked(lanes_u x, uint32_t mask)
{
    return u_and(x, splat(mask));
}

RG_INLINE lanes_u u_plus(lanes_u x, uint32_t term)
{
    return u_add(x, splat(term));
}

RG_INLINE lanes_f f_abs(lanes_f x)
{
    return as_f(u_masked(as_u(x), ~SIGN_BIT));
}

/* Operand order is the contract: NaN and -0 both become +0. */
RG_INLINE lanes_f f_saturate(lanes_f x)
{
    return f_min(f_max(x, splat_f(0)), splat_f(1));
}

/* Byte `n` of each lane as a float from 0 to 255. */
RG_INLINE lanes_f byte_to_float(lanes_u packed, uint32_t n)
{
    return int_to_float((lanes_i)u_masked(u_shr(packed, 8 * n), 255));
}

#endif
