/* Four lanes of AArch64 NEON. A mask's lane is all ones or zero. */
#ifndef RG_RASTER_LANES_NEON_H
#define RG_RASTER_LANES_NEON_H

#include <arm_neon.h>

#define LANES 4u
#define RG_ISA(name) name##_neon

#include "raster/lanes/vector.h"

RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return (lanes_mask)((lanes_i)value >> 31);
}
RG_INLINE uint32_t mask_bits(lanes_mask mask)
{
    return vaddvq_u32((uint32x4_t)(mask & (lanes_u){1, 2, 4, 8}));
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return (lanes_u)vbslq_u32((uint32x4_t)mask, (uint32x4_t)yes, (uint32x4_t)no);
}

/* NEON's own minimum and maximum treat NaN and signed zeros in another way. */
RG_INLINE lanes_f f_min(lanes_f a, lanes_f b)
{
    return as_f(choose(f_less(a, b), as_u(a), as_u(b)));
}
RG_INLINE lanes_f f_max(lanes_f a, lanes_f b)
{
    return as_f(choose(f_less(b, a), as_u(a), as_u(b)));
}
RG_INLINE lanes_f f_sqrt(lanes_f x)
{
    return (lanes_f)vsqrtq_f32((float32x4_t)x);
}
RG_INLINE lanes_f f_floor(lanes_f x)
{
    return (lanes_f)vrndmq_f32((float32x4_t)x);
}
RG_INLINE lanes_f f_ceil(lanes_f x)
{
    return (lanes_f)vrndpq_f32((float32x4_t)x);
}
RG_INLINE lanes_f f_trunc(lanes_f x)
{
    return (lanes_f)vrndq_f32((float32x4_t)x);
}
RG_INLINE lanes_f f_round(lanes_f x)
{
    return (lanes_f)vrndnq_f32((float32x4_t)x);
}
RG_INLINE lanes_i round_to_int(lanes_f x)
{
    return (lanes_i)vcvtnq_s32_f32((float32x4_t)x);
}

RG_INLINE lanes_i i_min(lanes_i a, lanes_i b)
{
    return (lanes_i)vminq_s32((int32x4_t)a, (int32x4_t)b);
}
RG_INLINE lanes_i i_max(lanes_i a, lanes_i b)
{
    return (lanes_i)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}
RG_INLINE lanes_u u_min(lanes_u a, lanes_u b)
{
    return (lanes_u)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}
RG_INLINE lanes_u u_max(lanes_u a, lanes_u b)
{
    return (lanes_u)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

RG_INLINE lanes_u pair_mul_high(lanes_u a, lanes_u b)
{
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    int32x4_t high = vmull_high_s16((int16x8_t)a, (int16x8_t)b);
    return (lanes_u)vuzp2q_s16((int16x8_t)low, (int16x8_t)high);
}

RG_INLINE lanes_u pair_min(lanes_u a, lanes_u b)
{
    return (lanes_u)vminq_s16((int16x8_t)a, (int16x8_t)b);
}
RG_INLINE lanes_u pair_max(lanes_u a, lanes_u b)
{
    return (lanes_u)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

RG_INLINE lanes_u shuffle_bytes(lanes_u value, lanes_u pattern)
{
    return (lanes_u)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)pattern);
}
RG_INLINE lanes_u alpha_weight(lanes_u color)
{
    return shuffle_bytes(color, spread_pattern(3));
}

RG_INLINE lanes_u pair_div255(lanes_u products)
{
    return (lanes_u)vrshrq_n_u16(vrsraq_n_u16((uint16x8_t)products, (uint16x8_t)products, 8), 8);
}

RG_INLINE lanes_u bytes_over(lanes_u src, lanes_u dst)
{
    uint8x16_t over = (uint8x16_t)(src | 0xff000000), under = (uint8x16_t)dst;
    uint8x16_t alpha = (uint8x16_t)((src >> 24) * 0x01010101), rest = vmvnq_u8(alpha);
    uint16x8_t low =
        vmlal_u8(vmull_u8(vget_low_u8(over), vget_low_u8(alpha)), vget_low_u8(under), vget_low_u8(rest));
    uint16x8_t high = vmlal_high_u8(vmull_high_u8(over, alpha), under, rest);
    return (lanes_u)vraddhn_high_u16(vraddhn_u16(low, vrshrq_n_u16(low, 8)), high, vrshrq_n_u16(high, 8));
}

RG_INLINE lanes_u mix_weight(lanes_u fixed)
{
    return shuffle_bytes(fixed, spread_pattern(0)) << 7;
}

RG_INLINE lanes_u pair_mix(lanes_u a, lanes_u b, lanes_u weight)
{
    return pair_add(a, (lanes_u)vqrdmulhq_s16((int16x8_t)pair_sub(b, a), (int16x8_t)weight));
}

RG_INLINE lanes_u bytes_add_saturated(lanes_u a, lanes_u b)
{
    return (lanes_u)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

/* The conversion saturates, and takes NaN to 0. */
RG_INLINE uint32x4_t nearest_byte(lanes_f x)
{
    return vminq_u32(vcvtnq_u32_f32((float32x4_t)x), vdupq_n_u32(255));
}

RG_INLINE lanes_u pack_bytes(lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    return (lanes_u)vsliq_n_u32(vsliq_n_u32(nearest_byte(r), nearest_byte(g), 8),
                                vsliq_n_u32(nearest_byte(b), nearest_byte(a), 8), 16);
}

RG_INLINE void transpose_fours(uint32x4_t a, uint32x4_t b, uint32x4_t c, uint32x4_t d, lanes_u four[4])
{
    uint32x4_t ac_low = vzip1q_u32(a, c), ac_high = vzip2q_u32(a, c);
    uint32x4_t bd_low = vzip1q_u32(b, d), bd_high = vzip2q_u32(b, d);
    four[0] = (lanes_u)vzip1q_u32(ac_low, bd_low);
    four[1] = (lanes_u)vzip2q_u32(ac_low, bd_low);
    four[2] = (lanes_u)vzip1q_u32(ac_high, bd_high);
    four[3] = (lanes_u)vzip2q_u32(ac_high, bd_high);
}

RG_INLINE void gather_four(const uint32_t *words, const uint32_t *indices, size_t stride, lanes_u four[4])
{
    transpose_fours(vld1q_u32(words + stride * indices[0]), vld1q_u32(words + stride * indices[1]),
                    vld1q_u32(words + stride * indices[2]), vld1q_u32(words + stride * indices[3]), four);
}

RG_INLINE void store_fours(uint32_t *words, size_t stride, const lanes_u four[4])
{
    lanes_u rows[4];
    transpose_fours((uint32x4_t)four[0], (uint32x4_t)four[1], (uint32x4_t)four[2], (uint32x4_t)four[3], rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        store(words + i * stride, rows[i]);
}

#endif
