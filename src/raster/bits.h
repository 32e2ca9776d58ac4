/* Small conversions on single values. */
#ifndef RG_RASTER_BITS_H
#define RG_RASTER_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "packed colours and frame files assume a little-endian machine"
#endif

#define RG_CANONICAL_NAN 0x7fc00000u
#define RG_OPAQUE_BLACK 0xff000000u
#define RG_FAR_DEPTH 0x3f800000u /* 1.0 */

/* For loops that are specialised by calling them with constant arguments. */
#define RG_INLINE static inline __attribute__((always_inline))

RG_INLINE uint32_t rg_bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

RG_INLINE float rg_float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

RG_INLINE bool rg_is_finite(float value)
{
    return (rg_bits_of(value) & 0x7f800000) != 0x7f800000;
}

RG_INLINE uint32_t rg_canonical(uint32_t float_bits)
{
    return (float_bits & 0x7fffffff) > 0x7f800000 ? RG_CANONICAL_NAN : float_bits;
}

RG_INLINE int32_t rg_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

RG_INLINE int32_t rg_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

RG_INLINE uint32_t rg_umin(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

RG_INLINE uint32_t rg_umax(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

#endif
