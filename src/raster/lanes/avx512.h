/* Sixteen lanes of AVX-512 F, BW, DQ and VL. */
#ifndef RG_RASTER_LANES_AVX512_H
#define RG_RASTER_LANES_AVX512_H

#include <immintrin.h>

/* Without optimisation gcc's intrinsics are macros, whose own conversions would be blamed on us. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

#define LANES 16u
#define RG_ISA(name) name##_avx512
#define X86(name) _mm512_##name
#define X86_ROUND _mm512_roundscale_ps

#include "raster/lanes/vector.h"

typedef __m512i x86_int;
typedef __m512 x86_float;
typedef __mmask16 lanes_mask;

RG_INLINE lanes_mask f_less(lanes_f a, lanes_f b)
{
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_LT_OQ);
}
RG_INLINE lanes_mask f_less_equal(lanes_f a, lanes_f b)
{
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_LE_OQ);
}
RG_INLINE lanes_mask f_equal(lanes_f a, lanes_f b)
{
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_EQ_OQ);
}
RG_INLINE lanes_mask i_less(lanes_i a, lanes_i b)
{
    return _mm512_cmpgt_epi32_mask((__m512i)b, (__m512i)a);
}
RG_INLINE lanes_mask u_less(lanes_u a, lanes_u b)
{
    return _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b);
}
RG_INLINE lanes_mask u_less_equal(lanes_u a, lanes_u b)
{
    return _mm512_cmple_epu32_mask((__m512i)a, (__m512i)b);
}
RG_INLINE lanes_mask u_equal(lanes_u a, lanes_u b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}
RG_INLINE lanes_mask mask_not(lanes_mask mask)
{
    return (lanes_mask)~mask;
}
RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return _mm512_movepi32_mask((__m512i)value);
}
RG_INLINE lanes_mask mask_from_bits(uint32_t bits)
{
    return (lanes_mask)bits;
}
RG_INLINE uint32_t mask_bits(lanes_mask mask)
{
    return mask;
}
RG_INLINE lanes_u comparison_to_lanes(lanes_mask mask)
{
    return (lanes_u)_mm512_movm_epi32(mask);
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return (lanes_u)_mm512_mask_blend_epi32(mask, (__m512i)no, (__m512i)yes);
}

RG_INLINE lanes_u gather(const uint32_t *words, const uint32_t *indices)
{
    return (lanes_u)_mm512_i32gather_epi32(_mm512_loadu_si512(indices), words, 4);
}

RG_INLINE __m128i load_four(const uint32_t *words, size_t index)
{
    return _mm_loadu_si128((const void *)(words + index));
}

RG_INLINE __m512i load_fours(const uint32_t *words, const uint32_t *indices, size_t stride)
{
    __m512i fours = _mm512_castsi128_si512(load_four(words, stride * indices[0]));
    fours = _mm512_inserti32x4(fours, load_four(words, stride * indices[4]), 1);
    fours = _mm512_inserti32x4(fours, load_four(words, stride * indices[8]), 2);
    return _mm512_inserti32x4(fours, load_four(words, stride * indices[12]), 3);
}

RG_INLINE void store_apart(uint32_t *words, size_t distance, __m512i fours)
{
    _mm_storeu_si128((void *)words, _mm512_castsi512_si128(fours));
    _mm_storeu_si128((void *)(words + distance), _mm512_extracti32x4_epi32(fours, 1));
    _mm_storeu_si128((void *)(words + 2 * distance), _mm512_extracti32x4_epi32(fours, 2));
    _mm_storeu_si128((void *)(words + 3 * distance), _mm512_extracti32x4_epi32(fours, 3));
}

#include "raster/lanes/x86.h"

#pragma GCC diagnostic pop

#endif
