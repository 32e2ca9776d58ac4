#include "ps2/sincos.h"

#include "maths/maths.h"
#include "raster/bits.h"

#include <math.h>

rg_gs_rotation rg_gs_sincos(float radians)
{
    double x = radians;
    if (!(fabs(x) < 0x1p30))
        x = fmod(x, 2 * RG_PI); /* exact, unlike most of libm */

    /* Adding 1.5 * 2^52 rounds to a whole number of quarter turns, and leaves it in the low bits. */
    double shifted = x * (2 / RG_PI) + 0x1.8p52;
    uint64_t quarters;
    memcpy(&quarters, &shifted, sizeof quarters);
    double r = x - (shifted - 0x1.8p52) * (RG_PI / 2), r2 = r * r, r4 = r2 * r2;

    /* Taylor series. With |r| <= pi / 4, the terms left out are below 2e-9 and 3e-8. */
    const uint32_t values[2] = {
        rg_bits_of(
            (float)(r + r * r2 * ((r2 * (1. / 120) - 1. / 6) + r4 * (r2 * (1. / 362880) - 1. / 5040)))),
        rg_bits_of((float)((1 - r2 * 0.5) + r4 * ((1. / 24 - r2 * (1. / 720)) + r4 * (1. / 40320)))),
    };
    uint32_t turn = (uint32_t)quarters;
    return (rg_gs_rotation){rg_float_of(values[turn & 1] ^ (turn & 2) << 30),
                            rg_float_of(values[~turn & 1] ^ ((turn + 1) & 2) << 30)};
}
