/* Seeded random numbers. C leaves the order of operands and arguments open, so a caller that must repeat
   itself under every compiler rolls at most once in a statement. */
#ifndef RG_TESTS_DICE_H
#define RG_TESTS_DICE_H

#include "raster/bits.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define ONE_OF(dice, array) ((array)[roll_below(dice, COUNT(array))])

typedef struct {
    uint64_t state;
} dice;

/* SplitMix64. */
static inline uint32_t roll(dice *d)
{
    uint64_t z = d->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((z ^ z >> 31) >> 32);
}

static inline uint32_t roll_below(dice *d, uint32_t limit)
{
    return roll(d) % limit;
}

/* With both ends included. */
static inline int32_t roll_between(dice *d, int32_t low, int32_t high)
{
    return low + (int32_t)roll_below(d, (uint32_t)(high - low) + 1);
}

static inline bool one_in(dice *d, uint32_t chances)
{
    return roll_below(d, chances) == 0;
}

static inline float roll_real(dice *d, float low, float high)
{
    return low + (high - low) * ((float)(roll(d) >> 8) * 0x1p-24f);
}

/* Any finite float, with every exponent equally likely. */
static inline float roll_finite(dice *d)
{
    uint32_t bits = roll(d);
    return rg_float_of(rg_is_finite(rg_float_of(bits)) ? bits : bits & 0x807fffff);
}

#endif
