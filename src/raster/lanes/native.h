/* The primitives of the pipeline being built, and C's operators by name. Include lanes.h instead. */
#ifndef RG_RASTER_LANES_NATIVE_H
#define RG_RASTER_LANES_NATIVE_H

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

RG_INLINE lanes_u lane_numbers(void)
{
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_unaligned(numbers);
}

RG_INLINE lanes_f f_add(lanes_f a, lanes_f b)
{
    return a + b;
}
RG_INLINE lanes_f f_sub(lanes_f a, lanes_f b)
{
    return a - b;
}
RG_INLINE lanes_f f_mul(lanes_f a, lanes_f b)
{
    return a * b;
}
RG_INLINE lanes_f f_div(lanes_f a, lanes_f b)
{
    return a / b;
}

RG_INLINE lanes_u u_add(lanes_u a, lanes_u b)
{
    return a + b;
}
RG_INLINE lanes_u u_sub(lanes_u a, lanes_u b)
{
    return a - b;
}
RG_INLINE lanes_u u_mul(lanes_u a, lanes_u b)
{
    return a * b;
}
RG_INLINE lanes_u u_and(lanes_u a, lanes_u b)
{
    return a & b;
}
RG_INLINE lanes_u u_or(lanes_u a, lanes_u b)
{
    return a | b;
}
RG_INLINE lanes_u u_xor(lanes_u a, lanes_u b)
{
    return a ^ b;
}

/* By a count below 32. */
RG_INLINE lanes_u u_shl(lanes_u x, uint32_t count)
{
    return x << count;
}
RG_INLINE lanes_u u_shr(lanes_u x, uint32_t count)
{
    return x >> count;
}
RG_INLINE lanes_u u_sar(lanes_u x, uint32_t count)
{
    return (lanes_u)((lanes_i)x >> count);
}

#endif
