/* Lane primitives: all that differs between the pipelines. The build defines one RG_LANES_* name.

   lanes_f, lanes_i and lanes_u hold LANES floats, signed and unsigned words, and take C's arithmetic
   and bit operators. A lanes_mask holds a truth for each lane and takes `&` and `|`. scalar.h states
   what each primitive must compute; the others give the same bits, NaN payloads aside. */
#ifndef RG_RASTER_LANES_H
#define RG_RASTER_LANES_H

#include "raster/bits.h"

#if defined(RG_LANES_SSE)
#include "raster/lanes/sse.h"
#elif defined(RG_LANES_AVX2)
#include "raster/lanes/avx2.h"
#elif defined(RG_LANES_AVX512)
#include "raster/lanes/avx512.h"
#elif defined(RG_LANES_NEON)
#include "raster/lanes/neon.h"
#else
#include "raster/lanes/scalar.h"
#endif

#define ALL_LANES ((1u << LANES) - 1)
#define EVEN_BYTES 0x00ff00ffu
#define SIGN_BIT 0x80000000u

RG_INLINE lanes_u load_unaligned(const uint32_t *from)
{
    lanes_u value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* SSE can take an operand straight from memory only if it is known to be aligned. */
RG_INLINE lanes_u load(const uint32_t *from)
{
    return *(const lanes_u *)from;
}

RG_INLINE lanes_f load_f(const uint32_t *from)
{
    return as_f(load(from));
}

RG_INLINE lanes_f splat_f(float value)
{
    return as_f(splat(rg_bits_of(value)));
}

RG_INLINE lanes_i splat_i(int32_t value)
{
    return (lanes_i)splat((uint32_t)value);
}

RG_INLINE lanes_u lane_numbers(void)
{
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_unaligned(numbers);
}

RG_INLINE lanes_f choose_f(lanes_mask mask, lanes_f yes, lanes_f no)
{
    return as_f(choose(mask, as_u(yes), as_u(no)));
}

RG_INLINE lanes_f f_abs(lanes_f x)
{
    return as_f(as_u(x) & ~SIGN_BIT);
}

/* Operand order is the contract: NaN and -0 both become +0. */
RG_INLINE lanes_f f_saturate(lanes_f x)
{
    return f_min(f_max(x, splat_f(0)), splat_f(1));
}

/* Byte `n` of each lane as a float from 0 to 255. */
RG_INLINE lanes_f byte_to_float(lanes_u packed, uint32_t n)
{
    return int_to_float((lanes_i)(packed >> (8 * n) & 255));
}

#endif
