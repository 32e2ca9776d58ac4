/* Operators and built-in functions against C. The bounds are those of docs/shaders.md. */
#include "shader/shading.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static sample samples[SAMPLES];

static double uniform_in(uint64_t *state, double low, double high)
{
    return low + (high - low) * next_random(state) / UINT32_MAX;
}

/* ---- Error bounds ---- */

static double inverse_sqrt(double x)
{
    return 1 / sqrt(x);
}

static double to_the_fifth(double x)
{
    return pow(x, 5);
}

static double around_the_circle(double x)
{
    double run = 1 - (float)x * (float)x;
    return atan2(x, run);
}

/* The error counts in units of max(|exact|, floor): floor 1 is absolute near zero, floor 0 is relative. */
static const struct {
    const char *expression; /* of f */
    double (*exact)(double);
    double low, high, floor, bound;
} bounds[] = {
    {"sin(f)", sin, -100, 100, 1, 2e-7},
    {"cos(f)", cos, -100, 100, 1, 2e-7},
    {"tan(f)", tan, -1.5, 1.5, 1, 3e-7},
    {"asin(f)", asin, -1, 1, 0, 3e-7},
    {"acos(f)", acos, -1, 1, 0, 3e-7},
    {"atan(f)", atan, -4, 4, 0, 3e-7},
    {"atan(f)", atan, -1e6, 1e6, 0, 3e-7},
    {"atan(f, 1.0 - f * f)", around_the_circle, -4, 4, 0, 3e-7},
    {"exp2(f)", exp2, -120, 120, 0, 2e-7},
    {"exp(f)", exp, -10, 10, 0, 1e-6},
    {"exp(f)", exp, -80, 80, 0, 5e-6},
    {"log2(f)", log2, 1e-3, 4, 1, 2e-7},
    {"log(f)", log, 1e-3, 4, 1, 2e-7},
    {"log(f)", log, 1, 1e30, 1, 2e-7},
    {"pow(f, 5.0)", to_the_fifth, 0.1, 10, 0, 2e-6},
    {"inversesqrt(f)", inverse_sqrt, 1e-3, 100, 0, 1.2e-7},
    {"sinh(f)", sinh, -10, 10, 1, 1e-6},
    {"cosh(f)", cosh, -10, 10, 1, 1e-6},
    {"tanh(f)", tanh, -12, 12, 1, 3e-7},
    {"asinh(f)", asinh, -4, 4, 1, 3e-7},
    {"asinh(f)", asinh, -1e30, 1e30, 1, 3e-7},
    {"acosh(f)", acosh, 1, 10, 1, 3e-7},
    {"atanh(f)", atanh, -0.999, 0.999, 1, 3e-7},
};

Test(built_ins, stay_within_their_error_bounds)
{
    enum { POINTS = 2 * SAMPLES };
    const char *expressions[2 * COUNT(bounds)];
    for (size_t row = 0; row < COUNT(expressions); row++)
        expressions[row] =
            formatted("(f = %.9e + %.9e * %c, %s)", bounds[row / 2].low,
                      bounds[row / 2].high - bounds[row / 2].low, "XY"[row % 2], bounds[row / 2].expression);
    uint64_t state = 1;
    for (int i = 0; i < SAMPLES; i++)
        samples[i] =
            (sample){rg_bits_of((float)i / (SAMPLES - 1)), rg_bits_of((float)uniform_in(&state, 0, 1)), 0};
    const uint32_t *results = shade_expressions(expressions, COUNT(expressions), samples);
    for (size_t row = 0; row < COUNT(bounds); row++) {
        double worst = 0;
        for (int i = 0; i < POINTS; i++) {
            float along = rg_float_of(i < SAMPLES ? samples[i].a : samples[i - SAMPLES].b);
            float x = (float)bounds[row].low + (float)(bounds[row].high - bounds[row].low) * along;
            double exact = bounds[row].exact(x), got = rg_float_of(results[row * POINTS + i]);
            double error = got == exact ? 0 : fabs(got - exact) / fmax(fabs(exact), bounds[row].floor);
            worst = error <= worst ? worst : isnan(error) ? INFINITY : error;
        }
        cr_log_info("%s on %g..%g: %.2g", bounds[row].expression, bounds[row].low, bounds[row].high, worst);
        cr_expect_leq(worst, bounds[row].bound, "%s is off by %g", bounds[row].expression, worst);
    }
}

/* ---- Exact results ---- */

static uint32_t float_bits(float x)
{
    return rg_canonical(rg_bits_of(x));
}

static int highest_bit(uint32_t x)
{
    return x ? 31 - __builtin_clz(x) : -1;
}

static uint32_t reversed(uint32_t x)
{
    uint32_t result = 0;
    for (int i = 0; i < 32; i++)
        result |= (x >> i & 1) << (31 - i);
    return result;
}

static float from_half(uint32_t half)
{
    int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf((float)(fraction + 1024), exponent - 25)
                                : ldexpf((float)fraction, -24);
    return half & 0x8000 ? -size : size;
}

static uint32_t to_half(float x)
{
    if (isnan(x))
        return 0x7e00;
    uint32_t half = 0;
    for (uint32_t step = 0x4000; step; step /= 2)
        half += half + step < 0x7c00 && from_half(half + step) <= fabsf(x) ? step : 0;
    double middle = half == 0x7bff ? 65520 : ((double)from_half(half) + from_half(half + 1)) / 2;
    half += fabsf(x) > middle || (fabsf(x) == middle && half % 2);
    return half | (signbit(x) ? 0x8000 : 0);
}

static int64_t saturated(float x, double low, double high)
{
    return isnan(x) ? 0 : (int64_t)fmin(fmax(x, low), high);
}

static uint32_t normalised(float x, float low, float scale)
{
    return (uint32_t)(int32_t)rintf((x > low ? fminf(x, 1) : low) * scale);
}

static int exponent_of(float x)
{
    int exponent = 0;
    frexpf(x, &exponent);
    return isfinite(x) ? exponent : 0;
}

/* Each line is GLSL, and C for the same bits. */
#define EXACT_RESULTS(ROW)                                                                                   \
    ROW("I / J", j ? i / j : 0)                                                                              \
    ROW("I % J", j ? i % j : 0)                                                                              \
    ROW("A / B", b ? a / b : 0)                                                                              \
    ROW("A % B", b ? a % b : 0)                                                                              \
    ROW("I / 2 + I / 1024 * 3", i / 2 + i / 1024 * 3)                                                        \
    ROW("I % 2 + I % 1024 * 3", i % 2 + i % 1024 * 3)                                                        \
    ROW("A / 16u + A % 8u", a / 16 + a % 8)                                                                  \
    ROW("(A << B) + (A >> C) + uint(I >> J)", (a << b % 32) + (a >> c % 32) + (i >> b % 32))                 \
    ROW("abs(I) + sign(J) - K", llabs(i) + (j > 0) - (j < 0) - k)                                            \
    ROW("clamp(A, 5u, 900u) + uint(clamp(I, -3, 4))", fmin(fmax(a, 5), 900) + fmin(fmax(i, -3), 4))          \
    ROW("int(X)", saturated(x, INT32_MIN, INT32_MAX))                                                        \
    ROW("uint(X)", saturated(x, 0, UINT32_MAX))                                                              \
    ROW("float(A) - float(J)", float_bits((float)a - (float)j))                                              \
    ROW("X / Y", float_bits(x / y))                                                                          \
    ROW("X / 4.0 + Y / 0.0", float_bits(x / 4 + y * INFINITY))                                               \
    ROW("X * 1.0 - 0.0", float_bits(x))                                                                      \
    ROW("fma(X, Y, Z)", float_bits(x *y + z))                                                                \
    ROW("mod(X, Y)", float_bits(x - y * floorf(x / y)))                                                      \
    ROW("fract(X)", float_bits(x - floorf(x)))                                                               \
    ROW("round(X)", float_bits(rintf(x)))                                                                    \
    ROW("sign(X)", float_bits((float)((x > 0) - (x < 0))))                                                   \
    ROW("step(X, Y)", float_bits(y < x ? 0 : 1))                                                             \
    ROW("min(X, Y)", float_bits(x < y ? x : y))                                                              \
    ROW("max(X, Y)", float_bits(x > y ? x : y))                                                              \
    ROW("mix(X, Y, Z)", float_bits(x *(1 - z) + y * z))                                                      \
    ROW("mix(X, Y, Z < 0.0)", float_bits(z < 0 ? y : x))                                                     \
    ROW("int(X != Y) + 2 * int(isnan(X)) + 4 * int(isinf(X))", (x != y) + 2 * !!isnan(x) + 4 * !!isinf(x))   \
    ROW("(modf(X, f), f)", float_bits(truncf(x)))                                                            \
    ROW("abs(modf(X, f))", float_bits(fabsf(modff(x, &(float){0}))))                                         \
    ROW("frexp(X, i)", float_bits(frexpf(x, &(int){0})))                                                     \
    ROW("(frexp(X, i), i)", exponent_of(x))                                                                  \
    ROW("ldexp(1.25, J % 200)", float_bits(ldexpf(1.25F, (int)(j % 200))))                                   \
    ROW("bitCount(A)", __builtin_popcount(a))                                                                \
    ROW("bitfieldReverse(A)", reversed(a))                                                                   \
    ROW("findLSB(A)", a ? __builtin_ctz(a) : -1)                                                             \
    ROW("findMSB(A)", highest_bit(a))                                                                        \
    ROW("findMSB(I)", highest_bit(i < 0 ? ~a : a))                                                           \
    ROW("bitfieldExtract(A, J & 15, K & 15)", a >> (b & 15) & ((1U << (c & 15)) - 1))                        \
    ROW("bitfieldExtract(I, 4, 9) + bitfieldExtract(J, 0, 32)", ((int32_t)(a << 19) >> 23) + j)              \
    ROW("bitfieldInsert(A, B, 4, 8)", (a & ~0xff0U) | (b << 4 & 0xff0))                                      \
    ROW("(v = uaddCarry(A, B, u), v + u * 7u)", a + b + (a + b < a) * 7)                                     \
    ROW("(v = usubBorrow(A, B, u), v + u * 7u)", a - b + (a < b) * 7)                                        \
    ROW("(umulExtended(A, B, u, v), u ^ v)", (uint64_t)a *b >> 32 ^ (uint32_t)(a * b))                       \
    ROW("(imulExtended(I, J, i, j), i ^ j)", i *j >> 32 ^ i * j)                                             \
    ROW("packHalf2x16(vec2(X, Y))", to_half(x) | to_half(y) << 16)                                           \
    ROW("unpackHalf2x16(A).x", float_bits(from_half(a & 0xffff)))                                            \
    ROW("unpackHalf2x16(A).y", float_bits(from_half(a >> 16)))                                               \
    ROW("packUnorm2x16(vec2(X, Y))", normalised(x, 0, 65535) | normalised(y, 0, 65535) << 16)                \
    ROW("packSnorm4x8(vec4(X, 0, 0, Y))", (normalised(x, -1, 127) & 255) | normalised(y, -1, 127) << 24)     \
    ROW("unpackSnorm2x16(A).y", float_bits(fmaxf((float)(i >> 16) / 32767, -1)))                             \
    ROW("vec3(X, Y, Z)[J]", float_bits(j <= 0 ? x : j == 1 ? y : z))                                         \
    ROW("any(lessThan(ivec2(I, J), ivec2(K))) != all(bvec2(A, B))", (i < k || j < k) != (a && b))

static uint32_t awkward_word(uint64_t *state)
{
    static const uint32_t edges[] = {0,          1,          2,          31,         32,         0x80000000,
                                     0x7fffffff, 0xffffffff, 0x7f800000, 0xff800000, 0x3f800000, 0xbf000000,
                                     0x00400000, 0x4f000000, 0x477ff000, 0x33000000, 0x40200000, 0x01ffffff};
    switch (next_random(state) % 4) {
    case 0: return edges[next_random(state) % COUNT(edges)];
    case 1: return rg_bits_of((float)uniform_in(state, -3, 3));
    case 2: return 0x32000000 + next_random(state) % 0x16000000; /* around the range of halves */
    default: return next_random(state);
    }
}

static void exact_results(sample given, uint32_t *results)
{
    uint32_t a = given.a, b = given.b, c = given.c;
    int64_t i = (int32_t)a, j = (int32_t)b, k = (int32_t)c;
    float x = rg_float_of(a), y = rg_float_of(b), z = rg_float_of(c);
#define IN_C(glsl, exact) *results++ = (uint32_t)(int64_t)(exact);
    EXACT_RESULTS(IN_C)
}

Test(built_ins, are_exact_even_where_glsl_is_undefined)
{
#define IN_GLSL(glsl, exact) glsl,
    static const char *const expressions[] = {EXACT_RESULTS(IN_GLSL)};
    uint64_t state = 2;
    for (int i = 0; i < SAMPLES; i++) {
        samples[i].a = awkward_word(&state);
        samples[i].b = awkward_word(&state);
        samples[i].c = awkward_word(&state);
    }
    const uint32_t *results = shade_expressions(expressions, COUNT(expressions), samples);
    bool failed[COUNT(expressions)] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        uint32_t exact[COUNT(expressions)];
        exact_results(samples[i], exact);
        for (size_t row = 0; row < COUNT(expressions); row++) {
            if (failed[row] || results[row * SAMPLES + i] == exact[row])
                continue;
            failed[row] = true;
            cr_expect_fail("%s of %08x %08x %08x is %08x, not %08x", expressions[row], samples[i].a,
                           samples[i].b, samples[i].c, results[row * SAMPLES + i], exact[row]);
        }
    }
}

Test(built_ins, smoothstep_is_exact_at_both_edges)
{
    uint64_t state = 3;
    for (int i = 0; i < SAMPLES; i++) {
        samples[i].a = rg_bits_of((float)uniform_in(&state, -100, 100));
        samples[i].b = rg_bits_of((float)uniform_in(&state, -100, 100));
    }
    const uint32_t *results = shade_expressions(
        (const char *[]){"smoothstep(X, Y, X) == 0.0 && smoothstep(X, Y, Y) == 1.0"}, 1, samples);
    for (int i = 0; i < SAMPLES; i++)
        cr_assert_eq(results[i], 1);
}

/* ---- Worked examples. X is 1 and Y is 0, which glslc cannot know. ---- */

#define M3 "(X * mat3(2, 0, 1, 1, 3, 0, 0, 1, 4))"
#define M4 "(X * mat4(1, 2, 0, 1, 0, 1, 3, 0, 2, 0, 1, 1, 1, 1, 0, 2))"

static const struct {
    const char *expression;
    double value;
} examples[] = {
    {"dot(vec4(X, 2, 3, 4), vec4(5, 6, 7, 8))", 70},
    {"length(vec3(2, 3, 6) * X) + length(-X) + distance(vec2(X), vec2(4, 5))", 13},
    {"normalize(vec2(3, 4) * X).y", 0.8},
    {"dot(cross(vec3(X, 2, 3), vec3(4, 5, 7)), vec3(1, 10, 100))", -251},
    {"reflect(vec2(X, -2), vec2(0, 1)).y", 2},
    {"refract(vec2(0.8, -0.6) * X, vec2(0, 1), 0.75).y", -0.8},
    {"refract(vec2(0.8, -0.6) * X, vec2(0, 1), 1.5).x", 0},
    {"faceforward(vec2(3), vec2(X), vec2(1)).x + faceforward(vec2(1), vec2(-X), vec2(1)).y", -2},
    {"(" M3 " * vec3(1, 10, 100)).y", 130},
    {"(vec3(1, 10, 100) * " M3 ").y", 31},
    {"(mat3x2(X, 2, 3, 4, 5, 6) * mat2x3(1, 0, 2, 0, 1, 3))[1][0]", 18},
    {"outerProduct(vec3(X, 2, 3), vec2(5, 7))[1][2]", 21},
    {"transpose(mat3x2(X, 2, 3, 4, 5, 6))[0][2]", 5},
    {"matrixCompMult(" M3 ", " M3 ")[2][2]", 16},
    {"determinant(mat2(X, 2, 3, 4))", -2},
    {"determinant(" M3 ")", 25},
    {"determinant(" M4 ")", 16},
    {"inverse(mat2(X, 2, 3, 4))[1][0]", 1.5},
    {"(inverse(" M3 ") * (" M3 " * vec3(3, 5, 7))).y", 5},
    {"dot(inverse(" M4 ") * (" M4 " * vec4(1, 2, 3, 4)), vec4(1, 3, 5, 7))", 50},
    {M3 "[int(X) + 1][int(X)]", 1},
    {"degrees(X) + radians(90.0 * X)", 180 / M_PI + M_PI_2},
    {"smoothstep(0.0, 4.0, X)", 0.15625},
    {"smoothstep(X, X, X) + 2.0 * smoothstep(X, X, 2.0)", 2},
    {"atan(Y, Y) + atan(Y, -X)", M_PI},
    {"asin(2.0 * X) + acos(2.0 * X)", M_PI_2},
    {"pow(-2.0 * X, 3.0) + pow(Y, 2.0)", 8},
    {"tanh(1000.0 * X)", 1},
    {"float(isnan(pow(Y, Y)) && isnan(sqrt(-X)) && isnan(log(-X)) && isnan(normalize(vec2(Y)).x))", 1},
    {"float(log(Y) == -X / Y && inversesqrt(Y) == X / Y && isnan(sin(X / Y)) && isnan(acosh(Y)))", 1},
    {"clamp(Y / Y, 2.0, 3.0) + clamp(X, 5.0, 4.0)", 6},
    {"f", 0},
};

Test(built_ins, match_worked_examples)
{
    const char *expressions[COUNT(examples)];
    for (size_t row = 0; row < COUNT(examples); row++)
        expressions[row] = examples[row].expression;
    samples[0].a = rg_bits_of(1);
    const uint32_t *results = shade_expressions(expressions, COUNT(examples), samples);
    for (size_t row = 0; row < COUNT(examples); row++) {
        double got = rg_float_of(results[row * SAMPLES]);
        cr_expect(fabs(got - examples[row].value) <= 1e-6 * fabs(examples[row].value), "%s is %.9g",
                  expressions[row], got);
    }
}
