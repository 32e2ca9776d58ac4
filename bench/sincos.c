/* Times a sine and cosine pair: the sprite helper's, libm's, and the scenes' own. */
#include "ps2/sincos.h"
#include "maths/maths.h"
#include "os/clock.h"

#include <math.h>
#include <stdio.h>

enum { ANGLES = 1 << 16, ROUNDS = 101 };

static rg_gs_rotation libm_together(float radians)
{
    rg_gs_rotation result;
    sincosf(radians, &result.sine, &result.cosine);
    return result;
}

static rg_gs_rotation libm_double(float radians)
{
    double sine, cosine;
    sincos(radians, &sine, &cosine);
    return (rg_gs_rotation){(float)sine, (float)cosine};
}

static rg_gs_rotation scene_maths(float radians)
{
    return (rg_gs_rotation){(float)rg_sin(radians), (float)rg_cos(radians)};
}

static struct {
    const char *name;
    rg_gs_rotation (*compute)(float radians);
    double seconds, error;
} candidates[] = {
    {.name = "rg_gs_sincos", .compute = rg_gs_sincos},
    {.name = "libm sincosf", .compute = libm_together},
    {.name = "libm sincos", .compute = libm_double},
    {.name = "rg_sin, rg_cos", .compute = scene_maths},
};
enum { CANDIDATES = sizeof candidates / sizeof *candidates };

static float angles[ANGLES];
static rg_gs_rotation results[ANGLES];

static double worst_error(void)
{
    double worst = 0;
    for (int i = 0; i < ANGLES; i++)
        worst = fmax(worst, fmax(fabs(results[i].sine - sin((double)angles[i])),
                                 fabs(results[i].cosine - cos((double)angles[i]))));
    return worst;
}

int main(void)
{
    /* Two turns each way, in no order, as a crowd of sprites has them. */
    unsigned state = 1;
    for (int i = 0; i < ANGLES; i++) {
        state = state * 1664525 + 1013904223;
        angles[i] = (float)((state * 0x1p-32 - 0.5) * 8 * RG_PI);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int r = 0; r < CANDIDATES; r++) {
            double start = rg_now();
            for (int i = 0; i < ANGLES; i++)
                results[i] = candidates[r].compute(angles[i]);
            double seconds = rg_now() - start;
            candidates[r].seconds = round ? fmin(candidates[r].seconds, seconds) : seconds;
            if (!round)
                candidates[r].error = worst_error();
        }
    }
    printf("%-16s %9s %9s %12s\n", "function", "ns a pair", "relative", "worst error");
    for (int r = 0; r < CANDIDATES; r++)
        printf("%-16s %9.2f %9.2f %12.1e\n", candidates[r].name, candidates[r].seconds * 1e9 / (double)ANGLES,
               candidates[r].seconds / candidates[0].seconds, candidates[r].error);
    return 0;
}
