/* Splitting a face of four corners, along the diagonal that the first release chose. */
#include "maths/maths.h"
#include "model/obj.h"
#include "raster/bits.h"

static void direction(const float *from, const float *to, float unit[3])
{
    for (size_t i = 0; i < 3; i++)
        unit[i] = to[i] - from[i];
    float length = sqrtf(unit[0] * unit[0] + unit[1] * unit[1] + unit[2] * unit[2]);
    float scale = length > 0 ? 1 / length : 1;
    for (size_t i = 0; i < 3; i++)
        unit[i] *= scale;
}

/* (asin(x) - x) / x, for z = x x up to 1/4. */
static float arc_excess(float z)
{
    static const float above[] = {3.4793309169e-5F,
                                  7.9153501429e-4F,
                                  -4.0055535734e-2F,
                                  2.0121252537e-1F,
                                  -3.2556581497e-1F,
                                  1.6666667163e-1F,
                                  0};
    static const float below[] = {7.7038154006e-2F, -6.8828397989e-1F, 2.0209457874F, -2.4033949375F, 1};
    float numerator = 0, denominator = 0;
    for (size_t i = 0; i < sizeof above / sizeof *above; i++)
        numerator = above[i] + z * numerator;
    for (size_t i = 0; i < sizeof below / sizeof *below; i++)
        denominator = below[i] + z * denominator;
    return numerator / denominator;
}

/* The last bit decides whether a straight corner counts as a dent, so this is not rg_acos but fdlibm's
   approximation in floats, which the first release got from glibc. */
static float arc_cosine(float x)
{
    const float quarter_turn = 1.5707962513F, remainder = 7.5497894159e-8F;
    if (fabsf(x) == 1)
        return x > 0 ? 0 : (float)RG_PI;
    if (fabsf(x) < 0.5F)
        return quarter_turn - (x - (remainder - x * arc_excess(x * x)));
    float z = (1 - fabsf(x)) / 2, root = sqrtf(z), excess = arc_excess(z) * root;
    if (x < 0)
        return 2 * quarter_turn - 2 * (root + (excess - remainder));
    float head = rg_float_of(rg_bits_of(root) & 0xfffff000);
    return 2 * (head + (excess + (z - head * head) / (root + head)));
}

/* Whether the angles between a corner's sides and its diagonal come to more than half a turn. */
static bool is_dent(const float *positions, size_t corner)
{
    float toward[3][3], cosines[2];
    for (size_t i = 0; i < 3; i++)
        direction(&positions[3 * corner], &positions[3 * ((corner + 1 + i) % 4)], toward[i]);
    for (size_t i = 0; i < 2; i++)
        cosines[i] = toward[2 * i][0] * toward[1][0] + toward[2 * i][1] * toward[1][1] +
                     toward[2 * i][2] * toward[1][2];
    if (cosines[0] + cosines[1] > 0.001F)
        return false;
    return arc_cosine(cosines[0]) + arc_cosine(cosines[1]) > (float)RG_PI;
}

/* A fan from the first dent, or else from the first corner. */
void rg_split_quad(const float *positions, uint32_t indices[6])
{
    static const uint32_t fan[6] = {0, 1, 2, 0, 2, 3};
    uint32_t start = 0;
    while (start < 4 && !is_dent(positions, start))
        start++;
    for (size_t i = 0; i < 6; i++)
        indices[i] = (start + fan[i]) % 4;
}
