/* Statistics that a few wild samples cannot move. */
#ifndef RG_TIMING_STATS_H
#define RG_TIMING_STATS_H

#include <stddef.h>

typedef struct {
    double min, lower_quartile, median, upper_quartile;
} rg_summary;

/* Sorts the samples, of which there is at least one. */
rg_summary rg_summarize(double *samples, size_t count);

typedef struct {
    double ratio, low, high;
} rg_interval;

enum { RG_FEWEST_PAIRS = 12, RG_MOST_PAIRS = 96, RG_CONFIDENCE_PERCENT = 99 };

/* The ratio of paired times, `over[i] / under[i]`, with its confidence interval. */
rg_interval rg_paired_ratio(const double *over, const double *under, size_t count);

/* `control` is the ratio of one build to itself, measured beside `change`. The result is no narrower than
   the control, and wider by any difference that the control found where there is none. */
rg_interval rg_allow_for_noise(rg_interval change, rg_interval control);

typedef enum { RG_SPEED_FASTER, RG_SPEED_SLOWER, RG_SPEED_SAME, RG_SPEED_INCONCLUSIVE } rg_speed_verdict;

/* `time` is new over old; a `threshold` of 0.05 calls anything within 5% the same. */
rg_speed_verdict rg_judge_speed(rg_interval time, double threshold);
const char *rg_speed_verdict_name(rg_speed_verdict verdict);

#endif
