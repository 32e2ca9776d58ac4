/* The primitives that the compilers' vector types give on every SIMD instruction set. */
#ifndef RG_RASTER_LANES_VECTOR_H
#define RG_RASTER_LANES_VECTOR_H

typedef float lanes_f __attribute__((vector_size(LANES * 4)));
typedef int32_t lanes_i __attribute__((vector_size(LANES * 4)));
typedef uint32_t lanes_u __attribute__((vector_size(LANES * 4)));
typedef int16_t halves_i __attribute__((vector_size(LANES * 4)));
typedef uint16_t halves_u __attribute__((vector_size(LANES * 4)));
typedef uint32_t unaligned_lanes __attribute__((vector_size(LANES * 4), aligned(4)));

RG_INLINE lanes_f as_f(lanes_u bits)
{
    return (lanes_f)bits;
}
RG_INLINE lanes_u as_u(lanes_f value)
{
    return (lanes_u)value;
}
RG_INLINE lanes_u splat(uint32_t value)
{
    return (lanes_u){0} + value;
}
RG_INLINE void store(uint32_t *to, lanes_u value)
{
    *(unaligned_lanes *)to = value;
}
RG_INLINE void store_f(uint32_t *to, lanes_f value)
{
    store(to, as_u(value));
}

RG_INLINE lanes_f int_to_float(lanes_i x)
{
    return __builtin_convertvector(x, lanes_f);
}
RG_INLINE lanes_i trunc_to_int(lanes_f x)
{
    return __builtin_convertvector(x, lanes_i);
}

#define DOUBLE_LANES (LANES / 2)
typedef double lanes_d __attribute__((vector_size(LANES * 4)));
typedef float narrow_f __attribute__((vector_size(LANES * 2), may_alias));
typedef int32_t narrow_i __attribute__((vector_size(LANES * 2), may_alias));

RG_INLINE lanes_d ints_to_doubles(const uint32_t *from, uint32_t mask)
{
    return __builtin_convertvector(*(const narrow_i *)from & (int32_t)mask, lanes_d);
}
RG_INLINE lanes_d floats_to_doubles(const uint32_t *from)
{
    return __builtin_convertvector(*(const narrow_f *)from, lanes_d);
}
RG_INLINE void store_as_floats(uint32_t *to, lanes_d value)
{
    *(narrow_f *)to = __builtin_convertvector(value, narrow_f);
}

RG_INLINE lanes_u pair_add(lanes_u a, lanes_u b)
{
    return (lanes_u)((halves_u)a + (halves_u)b);
}
RG_INLINE lanes_u pair_sub(lanes_u a, lanes_u b)
{
    return (lanes_u)((halves_u)a - (halves_u)b);
}
RG_INLINE lanes_u pair_mul(lanes_u a, lanes_u b)
{
    return (lanes_u)((halves_u)a * (halves_u)b);
}
RG_INLINE lanes_u pair_shl(lanes_u a, uint32_t n)
{
    return (lanes_u)((halves_u)a << (uint16_t)n);
}
RG_INLINE lanes_u pair_shr(lanes_u a, uint32_t n)
{
    return (lanes_u)((halves_u)a >> (uint16_t)n);
}
RG_INLINE lanes_u pair_sar(lanes_u a, uint32_t n)
{
    return (lanes_u)((halves_i)a >> (int16_t)n);
}

/* A weight stands in both halves. */
RG_INLINE lanes_u inverse_weight(lanes_u weight)
{
    return weight ^ 0x00ff00ff;
}
RG_INLINE lanes_u pair_scale(lanes_u bytes, lanes_u weight)
{
    return pair_mul(bytes, weight);
}

/* Byte shuffles that work within each 128 bits: byte `n` of every lane goes to bytes 0 and 2. */
RG_INLINE lanes_u spread_pattern(uint32_t n)
{
    static const uint32_t lane_starts[16] = {0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12};
    return (*(const unaligned_lanes *)lane_starts + n) * 0x10001 | 0x80008000;
}

#if LANES < 16
/* Without mask registers, a mask is a vector. */
typedef lanes_u lanes_mask;

RG_INLINE lanes_mask f_less(lanes_f a, lanes_f b)
{
    return (lanes_mask)(a < b);
}
RG_INLINE lanes_mask f_less_equal(lanes_f a, lanes_f b)
{
    return (lanes_mask)(a <= b);
}
RG_INLINE lanes_mask f_equal(lanes_f a, lanes_f b)
{
    return (lanes_mask)(a == b);
}
RG_INLINE lanes_mask i_less(lanes_i a, lanes_i b)
{
    return (lanes_mask)(a < b);
}
RG_INLINE lanes_mask u_less(lanes_u a, lanes_u b)
{
    return ~(lanes_mask)(b <= a);
}
RG_INLINE lanes_mask u_less_equal(lanes_u a, lanes_u b)
{
    return (lanes_mask)(a <= b);
}
RG_INLINE lanes_mask u_equal(lanes_u a, lanes_u b)
{
    return (lanes_mask)(a == b);
}
RG_INLINE lanes_mask mask_not(lanes_mask mask)
{
    return ~mask;
}
RG_INLINE lanes_u comparison_to_lanes(lanes_mask mask)
{
    return mask;
}
#endif

#if LANES == 4
RG_INLINE lanes_mask mask_from_bits(uint32_t bits)
{
    static const lanes_i masks[16] = {
        {0, 0, 0, 0},   {-1, 0, 0, 0},   {0, -1, 0, 0},   {-1, -1, 0, 0},   {0, 0, -1, 0},  {-1, 0, -1, 0},
        {0, -1, -1, 0}, {-1, -1, -1, 0}, {0, 0, 0, -1},   {-1, 0, 0, -1},   {0, -1, 0, -1}, {-1, -1, 0, -1},
        {0, 0, -1, -1}, {-1, 0, -1, -1}, {0, -1, -1, -1}, {-1, -1, -1, -1},
    };
    return (lanes_mask)masks[bits & 15];
}

RG_INLINE lanes_u gather(const uint32_t *words, const uint32_t *indices)
{
    return (lanes_u){words[indices[0]], words[indices[1]], words[indices[2]], words[indices[3]]};
}
#endif

#endif
