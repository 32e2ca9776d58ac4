/* What every comparison of speed shares: how many rounds it takes, its interval, its control and its verdict.
 */
#ifndef RG_TIMING_SPEED_GATE_H
#define RG_TIMING_SPEED_GATE_H

#include "timing/stats.h"

#include <jansson.h>
#include <stdint.h>

/* The rounds start at RG_FEWEST_PAIRS, and double while a verdict is open. */
enum { RG_MOST_GATE_ROUNDS = 4 * RG_FEWEST_PAIRS };

/* A side's best time in each round. */
typedef struct {
    const double *judged, *other;
    const double *control, *controlled; /* a second timing of one of those two, and that one */
    uint32_t rounds;
} rg_gate_samples;

typedef struct {
    rg_speed_verdict verdict;
    rg_interval time, control;
    double threshold, judged_seconds, other_seconds;
    uint32_t rounds;
} rg_speed_change;

rg_speed_change rg_find_speed_change(const rg_gate_samples *samples, double threshold);

/* The fields that every row of "comparisons" has. */
json_t *rg_figure_speed_change(const rg_speed_change *change);

#endif
