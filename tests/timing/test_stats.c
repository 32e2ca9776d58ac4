#include "timing/turns.h"

#include <criterion/criterion.h>
#include <math.h>

static uint64_t seed = 1;

static double uniform(void)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return ((double)(seed >> 11) + 0.5) / 9007199254740992.0;
}

/* As on a busy machine: always a little late, and now and then very late. */
static double noisy(double seconds, double jitter)
{
    return seconds * (1 - jitter * log(uniform())) * (uniform() < 0.03 ? 3 : 1);
}

static rg_interval measure(double ratio, double jitter, size_t rounds)
{
    double ours[RG_MOST_PAIRS], theirs[RG_MOST_PAIRS], again[RG_MOST_PAIRS];
    for (size_t i = 0; i < rounds; i++) {
        double drift = 1 + (double)i / 10;
        ours[i] = noisy(ratio * drift, jitter);
        again[i] = noisy(ratio * drift, jitter);
        theirs[i] = noisy(drift, jitter);
    }
    return rg_allow_for_noise(rg_paired_ratio(ours, theirs, rounds), rg_paired_ratio(again, ours, rounds));
}

static int count_verdicts(double ratio, double jitter, size_t rounds, rg_speed_verdict verdict)
{
    int count = 0;
    for (int repeat = 0; repeat < 500; repeat++)
        count += rg_judge_speed(measure(ratio, jitter, rounds), 0.05) == verdict;
    return count;
}

Test(stats, quartiles_ignore_an_outlier)
{
    double samples[] = {4, 1000, 2, 1, 3};
    rg_summary summary = rg_summarize(samples, 5);
    cr_assert(summary.min == 1 && summary.lower_quartile == 2 && summary.median == 3);
    cr_assert(summary.upper_quartile == 4);
    cr_assert(rg_summarize((double[]){4, 1}, 2).median == 2.5);
    cr_assert(rg_summarize((double[]){7}, 1).upper_quartile == 7);
}

/* With logarithms 1 to 12, the averages of pairs run 1, 1.5, 2, 2, 2.5, 2.5, 3... and 99% leaves out six at
   each end; the exact table of the signed-rank test allows seven. */
Test(stats, interval_follows_the_signed_rank_test)
{
    double over[12], under[12];
    for (int i = 0; i < 12; i++) {
        over[i] = exp(i + 1);
        under[i] = 1;
    }
    rg_interval interval = rg_paired_ratio(over, under, 12);
    cr_assert_float_eq(log(interval.ratio), 6.5, 1e-9);
    cr_assert_float_eq(log(interval.low), 3, 1e-9);
    cr_assert_float_eq(log(interval.high), 10, 1e-9);
}

Test(stats, too_few_pairs_prove_nothing)
{
    rg_interval interval = rg_paired_ratio((double[]){2, 2, 2}, (double[]){1, 1, 1}, 3);
    cr_assert_eq(rg_judge_speed(interval, 0.05), RG_SPEED_INCONCLUSIVE);
}

Test(stats, interval_holds_the_true_ratio_as_often_as_its_confidence_says)
{
    int misses = 0;
    for (int repeat = 0; repeat < 2000; repeat++) {
        double over[RG_FEWEST_PAIRS], under[RG_FEWEST_PAIRS];
        for (int i = 0; i < RG_FEWEST_PAIRS; i++) {
            over[i] = noisy(1.3, 0.1);
            under[i] = noisy(1, 0.1);
        }
        rg_interval interval = rg_paired_ratio(over, under, RG_FEWEST_PAIRS);
        misses += interval.low > 1.3 || interval.high < 1.3;
    }
    cr_assert(misses > 0 && misses <= 2000 * (100 - RG_CONFIDENCE_PERCENT) / 100, "%d misses", misses);
}

Test(stats, the_same_build_is_never_slower)
{
    cr_assert_eq(count_verdicts(1, 0.02, 12, RG_SPEED_SLOWER), 0);
    cr_assert_eq(count_verdicts(1, 0.2, 12, RG_SPEED_SLOWER), 0);
    cr_assert_geq(count_verdicts(1, 0.02, 48, RG_SPEED_SAME), 490);
}

Test(stats, fifteen_percent_is_caught_either_way)
{
    cr_assert_geq(count_verdicts(1.15, 0.04, 48, RG_SPEED_SLOWER), 495);
    cr_assert_geq(count_verdicts(1 / 1.15, 0.04, 48, RG_SPEED_FASTER), 495);
}

Test(stats, heavy_noise_is_inconclusive_rather_than_the_same)
{
    cr_assert_geq(count_verdicts(1.15, 1, 12, RG_SPEED_INCONCLUSIVE), 495);
}

Test(stats, a_noisy_or_biased_control_withholds_the_alarm)
{
    rg_interval change = {1.10, 1.09, 1.11};
    cr_assert_eq(rg_judge_speed(rg_allow_for_noise(change, (rg_interval){1, 0.99, 1.01}), 0.05),
                 RG_SPEED_SLOWER);
    cr_assert_eq(rg_judge_speed(rg_allow_for_noise(change, (rg_interval){1, 0.9, 1.1}), 0.05),
                 RG_SPEED_INCONCLUSIVE);
    cr_assert_eq(rg_judge_speed(rg_allow_for_noise(change, (rg_interval){0.92, 0.91, 0.93}), 0.05),
                 RG_SPEED_INCONCLUSIVE);
}

Test(stats, a_sure_change_within_the_threshold_is_the_same)
{
    cr_assert_eq(rg_judge_speed((rg_interval){1.03, 1.02, 1.04}, 0.05), RG_SPEED_SAME);
    cr_assert_eq(rg_judge_speed((rg_interval){1.03, 1.02, 1.04}, 0.01), RG_SPEED_SLOWER);
}

Test(stats, replays_fill_a_turn_within_bounds)
{
    cr_assert_eq(rg_replays_per_turn(1, 0.01), 1);
    cr_assert_eq(rg_replays_per_turn(0.125, 1), 8);
    cr_assert_eq(rg_replays_per_turn(0, 1), RG_MAX_REPLAYS);
}
