/* Four lanes of SSE4.1. Only the top bit of a mask's lane counts. */
#ifndef RG_RASTER_LANES_SSE_H
#define RG_RASTER_LANES_SSE_H

#include <smmintrin.h>

#define LANES 4u
#define RG_ISA(name) name##_sse
#define X86(name) _mm_##name
#define X86_ROUND _mm_round_ps

#include "raster/lanes/vector.h"

typedef __m128i x86_int;
typedef __m128 x86_float;

RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return value;
}
RG_INLINE uint32_t mask_bits(lanes_mask mask)
{
    return (uint32_t)_mm_movemask_ps((__m128)mask);
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return (lanes_u)_mm_blendv_ps((__m128)no, (__m128)yes, (__m128)mask);
}

RG_INLINE __m128i load_fours(const uint32_t *words, const uint32_t *indices, size_t stride)
{
    return _mm_loadu_si128((const void *)(words + stride * indices[0]));
}

RG_INLINE void store_apart(uint32_t *words, size_t distance, __m128i fours)
{
    (void)distance;
    _mm_storeu_si128((void *)words, fours);
}

#include "raster/lanes/x86.h"

#endif
