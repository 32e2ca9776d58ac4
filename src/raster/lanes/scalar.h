/* One lane in plain C: the definition of every primitive. */
#ifndef RG_RASTER_LANES_SCALAR_H
#define RG_RASTER_LANES_SCALAR_H

#include <math.h>

#define LANES 1u
#define DOUBLE_LANES 1u
#define RG_ISA(name) name##_scalar

typedef float lanes_f;
typedef int32_t lanes_i;
typedef uint32_t lanes_u;
typedef uint32_t lanes_mask;
typedef double lanes_d;

RG_INLINE lanes_f as_f(lanes_u bits)
{
    return rg_float_of(bits);
}
RG_INLINE lanes_u as_u(lanes_f value)
{
    return rg_bits_of(value);
}
RG_INLINE lanes_u splat(uint32_t value)
{
    return value;
}
RG_INLINE void store(uint32_t *to, lanes_u value)
{
    *to = value;
}
RG_INLINE void store_f(uint32_t *to, lanes_f value)
{
    *to = as_u(value);
}

RG_INLINE lanes_mask f_less(lanes_f a, lanes_f b)
{
    return a < b;
}
RG_INLINE lanes_mask f_less_equal(lanes_f a, lanes_f b)
{
    return a <= b;
}
RG_INLINE lanes_mask f_equal(lanes_f a, lanes_f b)
{
    return a == b;
}
RG_INLINE lanes_mask i_less(lanes_i a, lanes_i b)
{
    return a < b;
}
RG_INLINE lanes_mask u_less(lanes_u a, lanes_u b)
{
    return a < b;
}
RG_INLINE lanes_mask u_less_equal(lanes_u a, lanes_u b)
{
    return a <= b;
}
RG_INLINE lanes_mask u_equal(lanes_u a, lanes_u b)
{
    return a == b;
}
RG_INLINE lanes_mask mask_not(lanes_mask mask)
{
    return mask ^ 1;
}
RG_INLINE lanes_mask mask_of_sign(lanes_u value)
{
    return value >> 31;
}
/* Bit i stands for lane i; bits from 16 up are ignored. */
RG_INLINE lanes_mask mask_from_bits(uint32_t bits)
{
    return bits & 1;
}
RG_INLINE uint32_t mask_bits(lanes_mask mask)
{
    return mask;
}
/* All ones or zero. Only for the masks that comparisons give, and their combinations. */
RG_INLINE lanes_u comparison_to_lanes(lanes_mask mask)
{
    return 0 - mask;
}
RG_INLINE lanes_u choose(lanes_mask mask, lanes_u yes, lanes_u no)
{
    return mask ? yes : no;
}

RG_INLINE lanes_f f_min(lanes_f a, lanes_f b)
{
    return a < b ? a : b;
}
RG_INLINE lanes_f f_max(lanes_f a, lanes_f b)
{
    return a > b ? a : b;
}
RG_INLINE lanes_f f_sqrt(lanes_f x)
{
    return sqrtf(x);
}
RG_INLINE lanes_f f_floor(lanes_f x)
{
    return floorf(x);
}
RG_INLINE lanes_f f_ceil(lanes_f x)
{
    return ceilf(x);
}
RG_INLINE lanes_f f_trunc(lanes_f x)
{
    return truncf(x);
}
RG_INLINE lanes_f f_round(lanes_f x)
{
    return rintf(x);
}
RG_INLINE lanes_f int_to_float(lanes_i x)
{
    return (float)x;
}
/* These two need a value that fits: clamp first. Ties round to even. */
RG_INLINE lanes_i trunc_to_int(lanes_f x)
{
    return (int32_t)x;
}
RG_INLINE lanes_i round_to_int(lanes_f x)
{
    return (int32_t)lrintf(x);
}

/* A lanes_d holds DOUBLE_LANES doubles. The integers are anded with `mask` first. */
RG_INLINE lanes_d ints_to_doubles(const uint32_t *from, uint32_t mask)
{
    return (int32_t)(*from & mask);
}
RG_INLINE lanes_d floats_to_doubles(const uint32_t *from)
{
    return as_f(*from);
}
RG_INLINE void store_as_floats(uint32_t *to, lanes_d value)
{
    store_f(to, (float)value);
}

RG_INLINE lanes_i i_min(lanes_i a, lanes_i b)
{
    return rg_min(a, b);
}
RG_INLINE lanes_i i_max(lanes_i a, lanes_i b)
{
    return rg_max(a, b);
}
RG_INLINE lanes_u u_min(lanes_u a, lanes_u b)
{
    return rg_umin(a, b);
}
RG_INLINE lanes_u u_max(lanes_u a, lanes_u b)
{
    return rg_umax(a, b);
}

/* Pairs are the two 16-bit halves of a lane. */
RG_INLINE int32_t low_half(lanes_u pair)
{
    return (int16_t)pair;
}
RG_INLINE int32_t high_half(lanes_u pair)
{
    return (int16_t)(pair >> 16);
}
RG_INLINE lanes_u pair_of(int32_t low, int32_t high)
{
    return ((uint32_t)low & 0xffff) | (uint32_t)high << 16;
}
RG_INLINE lanes_u pair_add(lanes_u a, lanes_u b)
{
    return ((a + b) & 0xffff) | ((a & 0xffff0000) + (b & 0xffff0000));
}
RG_INLINE lanes_u pair_sub(lanes_u a, lanes_u b)
{
    return ((a - b) & 0xffff) | ((a & 0xffff0000) - (b & 0xffff0000));
}
RG_INLINE lanes_u pair_mul(lanes_u a, lanes_u b)
{
    return (a * b & 0xffff) | (a & 0xffff0000) * (b >> 16);
}
RG_INLINE lanes_u pair_mul_high(lanes_u a, lanes_u b)
{
    return pair_of(low_half(a) * low_half(b) >> 16, high_half(a) * high_half(b) >> 16);
}
RG_INLINE lanes_u pair_shl(lanes_u a, uint32_t n)
{
    return (a & (0xffffu >> n) * 0x10001) << n;
}
RG_INLINE lanes_u pair_shr(lanes_u a, uint32_t n)
{
    return a >> n & (0xffffu >> n) * 0x10001;
}
RG_INLINE lanes_u pair_sar(lanes_u a, uint32_t n)
{
    return pair_of(low_half(a) >> n, high_half(a) >> n);
}
RG_INLINE lanes_u pair_min(lanes_u a, lanes_u b)
{
    return pair_of(rg_min(low_half(a), low_half(b)), rg_min(high_half(a), high_half(b)));
}
RG_INLINE lanes_u pair_max(lanes_u a, lanes_u b)
{
    return pair_of(rg_max(low_half(a), low_half(b)), rg_max(high_half(a), high_half(b)));
}

/* The rest work on pairs of bytes, 0 to 255 in each half. The form of a weight is each set's own. */
RG_INLINE lanes_u alpha_weight(lanes_u color)
{
    return color >> 24;
}
RG_INLINE lanes_u inverse_weight(lanes_u weight)
{
    return weight ^ 255;
}
RG_INLINE lanes_u pair_scale(lanes_u bytes, lanes_u weight)
{
    return bytes * weight;
}

/* To the nearest, for halves up to 255 x 255. */
RG_INLINE lanes_u pair_div255(lanes_u products)
{
    products += 0x00800080;
    return pair_shr(products + pair_shr(products, 8), 8);
}

/* Each byte is (src x alpha + dst x (255 - alpha)) / 255, rounded, where src's own alpha counts as 255. */
RG_INLINE lanes_u bytes_over(lanes_u src, lanes_u dst)
{
    lanes_u alpha = alpha_weight(src), rest = inverse_weight(alpha), over = src | 0xff000000;
    lanes_u even = pair_scale(over & EVEN_BYTES, alpha) + pair_scale(dst & EVEN_BYTES, rest);
    lanes_u odd = pair_scale(pair_shr(over, 8), alpha) + pair_scale(pair_shr(dst, 8), rest);
    return pair_div255(even) | pair_div255(odd) << 8;
}

/* From the low byte of `fixed`, in 256ths. */
RG_INLINE lanes_u mix_weight(lanes_u fixed)
{
    return fixed & 255;
}

/* a + (b - a) weight / 256, halves rounding up. */
RG_INLINE lanes_u pair_mix(lanes_u a, lanes_u b, lanes_u weight)
{
    return pair_shr((a << 8) + (b - a) * weight + 0x00800080, 8);
}

RG_INLINE lanes_u bytes_add_saturated(lanes_u a, lanes_u b)
{
    uint32_t sum = (a & 0x7f7f7f7f) + (b & 0x7f7f7f7f);
    uint32_t carries = ((a & b) | ((a | b) & sum)) & 0x80808080;
    return (sum ^ ((a ^ b) & 0x80808080)) | (carries >> 7) * 255;
}

RG_INLINE lanes_u nearest_byte(lanes_f x)
{
    return (uint32_t)round_to_int(f_min(f_max(x, 0.0f), 255.0f));
}

/* Any floats to the nearest bytes, ties to even; NaN gives 0. */
RG_INLINE lanes_u pack_bytes(lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    return nearest_byte(r) | nearest_byte(g) << 8 | nearest_byte(b) << 16 | nearest_byte(a) << 24;
}

RG_INLINE lanes_u gather(const uint32_t *words, const uint32_t *indices)
{
    return words[*indices];
}

/* The four words that start at word stride x index. */
RG_INLINE void gather_four(const uint32_t *words, const uint32_t *indices, size_t stride, lanes_u four[4])
{
    for (size_t i = 0; i < 4; i++)
        four[i] = words[stride * indices[0] + i];
}

/* Writes each lane's four words at word stride x lane. */
RG_INLINE void store_fours(uint32_t *words, size_t stride, const lanes_u four[4])
{
    (void)stride;
    for (size_t i = 0; i < 4; i++)
        words[i] = four[i];
}

#endif
