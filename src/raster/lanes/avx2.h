/* Eight lanes of AVX2. Only the top bit of a mask's lane counts. */
#ifndef RG_RASTER_LANES_AVX2_H
#define RG_RASTER_LANES_AVX2_H

#include <immintrin.h>

#define LANES 8u
#define RG_ISA(name) name##_avx2
#define X86(name) _mm256_##name
#define X86_ROUND _mm256_round_ps

#include "raster/lanes/vector.h"

typedef __m256i x86_int;
typedef __m256 x86_float;

RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return value;
}
RG_INLINE lanes_mask mask_from_bits(uint32_t bits)
{
    return splat(bits) << (lanes_u){31, 30, 29, 28, 27, 26, 25, 24};
}
RG_INLINE uint32_t mask_bits(lanes_mask mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return (lanes_u)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

RG_INLINE lanes_u gather(const uint32_t *words, const uint32_t *indices)
{
    /* The gather instruction is slower than this on AMD's CPUs and on many of Intel's. */
    __m256i all = (__m256i)splat(words[indices[0]]);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[1]]), 1 << 1);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[2]]), 1 << 2);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[3]]), 1 << 3);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[4]]), 1 << 4);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[5]]), 1 << 5);
    all = _mm256_blend_epi32(all, (__m256i)splat(words[indices[6]]), 1 << 6);
    return (lanes_u)_mm256_blend_epi32(all, (__m256i)splat(words[indices[7]]), 1 << 7);
}

RG_INLINE __m256i load_fours(const uint32_t *words, const uint32_t *indices, size_t stride)
{
    return _mm256_loadu2_m128i((const void *)(words + stride * indices[4]),
                               (const void *)(words + stride * indices[0]));
}

RG_INLINE void store_apart(uint32_t *words, size_t distance, __m256i fours)
{
    _mm256_storeu2_m128i((void *)(words + distance), (void *)words, fours);
}

#include "raster/lanes/x86.h"

#endif
