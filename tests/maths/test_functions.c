/* The reference is libm in long double, which has at least 11 more bits on x86-64 and Arm. */
#include "maths/maths.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { SAMPLES = 20000 };

typedef struct {
    const char *name;
    double (*ours)(double);
    long double (*exact)(long double);
    double low, high;
} function;

static const function FUNCTIONS[] = {
    {"sin", rg_sin, sinl, -20, 20},  {"cos", rg_cos, cosl, -20, 20},  {"tan", rg_tan, tanl, -20, 20},
    {"asin", rg_asin, asinl, -1, 1}, {"acos", rg_acos, acosl, -1, 1}, {"exp", rg_exp, expl, -750, 750},
    {"log", rg_log, logl, 0, 3},     {"log2", rg_log2, log2l, 0, 3},  {"log10", rg_log10, log10l, 0, 3},
};
enum { FUNCTION_COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS };

/* The last one is the double that lies nearest to a multiple of pi / 2. */
static const double SPECIAL[] = {0,         1,           2,
                                 3,         0.5,         2.5,
                                 RG_PI,     RG_PI / 2,   RG_PI / 4,
                                 1e22,      1 - 0x1p-53, 1 + 0x1p-52,
                                 0x1p-1074, 0x1p-1022,   0x1.fffffffffffffp1023,
                                 INFINITY,  NAN,         0x1.6ac5b262ca1ffp849};
enum { SPECIAL_COUNT = 2 * sizeof SPECIAL / sizeof *SPECIAL };

static double special(int i)
{
    return i % 2 ? -SPECIAL[i / 2] : SPECIAL[i / 2];
}

static uint64_t next_bits(void)
{
    static uint64_t state = 88172645463325252;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static double between(double low, double high)
{
    return low + (high - low) * (double)(next_bits() >> 11) * 0x1p-53;
}

static double any_double(void)
{
    uint64_t bits = next_bits();
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void check(const char *name, double x, double y, double ours, long double exact)
{
    double rounded = (double)exact;
    bool good;
    if (isnan(rounded)) {
        good = isnan(ours);
    } else if (isinf(rounded) || exact == 0) {
        good = ours == rounded && !signbit(ours) == !signbit(rounded);
    } else {
        long double unit = fmaxl(ldexpl(1, ilogbl(exact) - 52), 0x1p-1074L);
        good = fabsl(ours - exact) <= unit * (fabs(rounded) < 0x1p-1000 ? 1 : 0.55);
    }
    if (!good)
        cr_assert_fail("%s(%a, %a) is %a, not %La", name, x, y, ours, exact);
}

static void check_one(const function *f, double x)
{
    check(f->name, x, 0, f->ours(x), f->exact(x));
}

static void check_two(double x, double y)
{
    check("pow", x, y, rg_pow(x, y), powl(x, y));
    check("atan2", x, y, rg_atan2(x, y), atan2l(x, y));
}

Test(maths, one_argument_within_bound)
{
    for (const function *f = FUNCTIONS; f < FUNCTIONS + FUNCTION_COUNT; f++) {
        for (int i = 0; i < SPECIAL_COUNT; i++)
            check_one(f, special(i));
        for (int i = 0; i < SAMPLES; i++) {
            check_one(f, between(f->low, f->high));
            check_one(f, any_double());
        }
    }
}

Test(maths, two_arguments_within_bound)
{
    for (int i = 0; i < SPECIAL_COUNT * SPECIAL_COUNT; i++)
        check_two(special(i / SPECIAL_COUNT), special(i % SPECIAL_COUNT));
    for (int i = 0; i < SAMPLES; i++) {
        double x = between(-4, 4), wild = any_double();
        check_two(x, between(-4, 4));
        check_two(x, floor(between(-300, 300)));
        check_two(1 + x / 10, between(-2000, 2000));
        check_two(wild, any_double());
    }
}

Test(maths, exact_results_are_exact)
{
    double ten = 1;
    for (int n = 0; n <= 22; n++) {
        cr_assert_eq(rg_pow(10, n), ten);
        cr_assert_eq(rg_log10(ten), n);
        ten *= 10;
    }
    for (int n = -1074; n <= 1023; n++)
        cr_assert(rg_pow(2, n) == ldexp(1, n) && rg_log2(ldexp(1, n)) == n, "2^%d", n);
    cr_assert_eq(rg_pow(49, 0.5), 7);
    cr_assert_eq(rg_pow(-3, 5), -243);
}

/* Pictures depend on these bits, so they may not change with the machine, the compiler or the release. */
Test(maths, bits_are_pinned)
{
    uint64_t hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double x = between(0, 1), y = between(-50, 50);
        double results[] = {rg_sin(y), rg_cos(y),  rg_tan(y),   rg_asin(x),   rg_acos(x),    rg_exp(y),
                            rg_log(x), rg_log2(x), rg_log10(x), rg_pow(x, y), rg_atan2(y, x)};
        for (size_t k = 0; k < sizeof results / sizeof *results; k++) {
            uint64_t bits;
            memcpy(&bits, &results[k], sizeof bits);
            hash = (hash ^ bits ^ hash >> 32) * 1099511628211;
        }
    }
    cr_assert_eq(hash, 0xafabbf2cb33fc754, "the hash is 0x%llx", (unsigned long long)hash);
}
