/* The primitives that SSE4.1, AVX2 and AVX-512 spell alike. The including header defines X86(name) as
   the intrinsic of its width, x86_int and x86_float as its types, load_fours and store_apart. */
#ifndef RG_RASTER_LANES_X86_H
#define RG_RASTER_LANES_X86_H

/* These return the second operand when either is NaN or both are zero, as the contract asks. */
RG_INLINE lanes_f f_min(lanes_f a, lanes_f b)
{
    return (lanes_f)X86(min_ps)((x86_float)a, (x86_float)b);
}
RG_INLINE lanes_f f_max(lanes_f a, lanes_f b)
{
    return (lanes_f)X86(max_ps)((x86_float)a, (x86_float)b);
}
RG_INLINE lanes_f f_sqrt(lanes_f x)
{
    return (lanes_f)X86(sqrt_ps)((x86_float)x);
}
RG_INLINE lanes_f f_floor(lanes_f x)
{
    return (lanes_f)X86_ROUND((x86_float)x, _MM_FROUND_TO_NEG_INF);
}
RG_INLINE lanes_f f_ceil(lanes_f x)
{
    return (lanes_f)X86_ROUND((x86_float)x, _MM_FROUND_TO_POS_INF);
}
RG_INLINE lanes_f f_trunc(lanes_f x)
{
    return (lanes_f)X86_ROUND((x86_float)x, _MM_FROUND_TO_ZERO);
}
RG_INLINE lanes_f f_round(lanes_f x)
{
    return (lanes_f)X86_ROUND((x86_float)x, _MM_FROUND_TO_NEAREST_INT);
}
RG_INLINE lanes_i round_to_int(lanes_f x)
{
    return (lanes_i)X86(cvtps_epi32)((x86_float)x);
}

RG_INLINE lanes_i i_min(lanes_i a, lanes_i b)
{
    return (lanes_i)X86(min_epi32)((x86_int)a, (x86_int)b);
}
RG_INLINE lanes_i i_max(lanes_i a, lanes_i b)
{
    return (lanes_i)X86(max_epi32)((x86_int)a, (x86_int)b);
}
RG_INLINE lanes_u u_min(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(min_epu32)((x86_int)a, (x86_int)b);
}
RG_INLINE lanes_u u_max(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(max_epu32)((x86_int)a, (x86_int)b);
}

RG_INLINE lanes_u pair_mul_high(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(mulhi_epi16)((x86_int)a, (x86_int)b);
}
RG_INLINE lanes_u pair_min(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(min_epi16)((x86_int)a, (x86_int)b);
}
RG_INLINE lanes_u pair_max(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(max_epi16)((x86_int)a, (x86_int)b);
}

RG_INLINE lanes_u shuffle_bytes(lanes_u value, lanes_u pattern)
{
    return (lanes_u)X86(shuffle_epi8)((x86_int)value, (x86_int)pattern);
}
RG_INLINE lanes_u alpha_weight(lanes_u color)
{
    return shuffle_bytes(color, spread_pattern(3));
}

RG_INLINE lanes_u pair_div255(lanes_u products)
{
    return (lanes_u)X86(mulhi_epu16)((x86_int)(products + 0x00800080), (x86_int)splat(0x01010101));
}

/* One instruction multiplies pairs of bytes and adds them, if one of each pair is signed. Flipping the sum's
   top bit gives back the 128 x 255 that this takes away, and adds the 128 that rounds. */
RG_INLINE x86_int mix_byte_pairs(x86_int weights, x86_int signed_bytes)
{
    lanes_u sums = (lanes_u)X86(maddubs_epi16)(weights, signed_bytes) ^ 0x80008000;
    return X86(mulhi_epu16)((x86_int)sums, (x86_int)splat(0x01010101));
}

RG_INLINE lanes_u bytes_over(lanes_u src, lanes_u dst)
{
    x86_int over = (x86_int)((src | 0xff000000) ^ 0x80808080), under = (x86_int)(dst ^ 0x80808080);
    x86_int weights = (x86_int)(shuffle_bytes(src, (spread_pattern(3) & 0xff) * 0x01010101) ^ 0xff00ff00);
    return (lanes_u)X86(packus_epi16)(
        mix_byte_pairs(X86(unpacklo_epi32)(weights, weights), X86(unpacklo_epi8)(over, under)),
        mix_byte_pairs(X86(unpackhi_epi32)(weights, weights), X86(unpackhi_epi8)(over, under)));
}

RG_INLINE lanes_u mix_weight(lanes_u fixed)
{
    return shuffle_bytes(fixed, spread_pattern(0)) << 7;
}

RG_INLINE lanes_u pair_mix(lanes_u a, lanes_u b, lanes_u weight)
{
    return pair_add(a, (lanes_u)X86(mulhrs_epi16)((x86_int)pair_sub(b, a), (x86_int)weight));
}

RG_INLINE lanes_u bytes_add_saturated(lanes_u a, lanes_u b)
{
    return (lanes_u)X86(adds_epu8)((x86_int)a, (x86_int)b);
}

/* NaN passes the minimum; it and very negative values convert to INT32_MIN, which saturates to 0. */
RG_INLINE x86_int round_below_256(lanes_f x)
{
    return (x86_int)round_to_int(f_min(as_f(splat(rg_bits_of(255))), x));
}

RG_INLINE lanes_u pack_bytes(lanes_f r, lanes_f g, lanes_f b, lanes_f a)
{
    x86_int planes = X86(packus_epi16)(X86(packs_epi32)(round_below_256(r), round_below_256(g)),
                                       X86(packs_epi32)(round_below_256(b), round_below_256(a)));
    return shuffle_bytes((lanes_u)planes, (spread_pattern(0) >> 2 & 3) * 0x01010101 + 0x0c080400);
}

/* Within each 128 bits. */
RG_INLINE void transpose_fours(x86_int a, x86_int b, x86_int c, x86_int d, lanes_u four[4])
{
    x86_int ab_low = X86(unpacklo_epi32)(a, b), ab_high = X86(unpackhi_epi32)(a, b);
    x86_int cd_low = X86(unpacklo_epi32)(c, d), cd_high = X86(unpackhi_epi32)(c, d);
    four[0] = (lanes_u)X86(unpacklo_epi64)(ab_low, cd_low);
    four[1] = (lanes_u)X86(unpackhi_epi64)(ab_low, cd_low);
    four[2] = (lanes_u)X86(unpacklo_epi64)(ab_high, cd_high);
    four[3] = (lanes_u)X86(unpackhi_epi64)(ab_high, cd_high);
}

RG_INLINE void gather_four(const uint32_t *words, const uint32_t *indices, size_t stride, lanes_u four[4])
{
    transpose_fours(load_fours(words, indices, stride), load_fours(words, indices + 1, stride),
                    load_fours(words, indices + 2, stride), load_fours(words, indices + 3, stride), four);
}

RG_INLINE void store_fours(uint32_t *words, size_t stride, const lanes_u four[4])
{
    lanes_u rows[4];
    transpose_fours((x86_int)four[0], (x86_int)four[1], (x86_int)four[2], (x86_int)four[3], rows);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        store_apart(words + i * stride, 4 * stride, (x86_int)rows[i]);
}

#endif
