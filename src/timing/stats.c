#include "timing/stats.h"

#include <math.h>
#include <stdlib.h>

/* The normal quantile for a two-sided RG_CONFIDENCE_PERCENT. */
static const double NORMAL_QUANTILE = 2.5758;

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    size_t above = below + 1 < count ? below + 1 : below;
    return sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
}

rg_summary rg_summarize(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    return (rg_summary){.min = samples[0],
                        .lower_quartile = quantile(samples, count, 0.25),
                        .median = quantile(samples, count, 0.5),
                        .upper_quartile = quantile(samples, count, 0.75)};
}

/* The Hodges-Lehmann estimate of the logarithm, with the interval of Wilcoxon's signed-rank test. It assumes
   only that the noise treats both sides alike. */
rg_interval rg_paired_ratio(const double *over, const double *under, size_t count)
{
    double averages[RG_MOST_PAIRS * (RG_MOST_PAIRS + 1) / 2];
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < count; j++)
            averages[total++] = (log(over[i] / under[i]) + log(over[j] / under[j])) / 2;
    if (total == 0)
        return (rg_interval){.ratio = 1, .low = 0, .high = INFINITY};
    double centre = rg_summarize(averages, total).median;
    double n = (double)count;
    double rank = n * (n + 1) / 4 - NORMAL_QUANTILE * sqrt(n * (n + 1) * (2 * n + 1) / 24);
    if (rank < 0)
        return (rg_interval){.ratio = exp(centre), .low = 0, .high = INFINITY};
    size_t outside = (size_t)rank;
    return (rg_interval){
        .ratio = exp(centre), .low = exp(averages[outside]), .high = exp(averages[total - 1 - outside])};
}

rg_interval rg_allow_for_noise(rg_interval change, rg_interval control)
{
    double reach = sqrt(control.high / control.low);
    double bias = fmax(1, fmax(control.low, 1 / control.high));
    return (rg_interval){.ratio = change.ratio,
                         .low = fmin(change.low, change.ratio / reach) / bias,
                         .high = fmax(change.high, change.ratio * reach) * bias};
}

rg_speed_verdict rg_judge_speed(rg_interval time, double threshold)
{
    double slow = 1 + threshold;
    double fast = 1 / slow;
    if (time.low > slow)
        return RG_SPEED_SLOWER;
    if (time.high < fast)
        return RG_SPEED_FASTER;
    return time.low >= fast && time.high <= slow ? RG_SPEED_SAME : RG_SPEED_INCONCLUSIVE;
}

const char *rg_speed_verdict_name(rg_speed_verdict verdict)
{
    static const char *const names[] = {"faster", "slower", "same", "inconclusive"};
    return names[verdict];
}
