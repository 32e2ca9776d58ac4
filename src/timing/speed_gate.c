#include "timing/speed_gate.h"

#include "timing/figures.h"

#include <string.h>

/* Of a copy, since the samples must stay paired. */
static double median_of(const double *samples, uint32_t rounds)
{
    double sorted[RG_MOST_GATE_ROUNDS];
    memcpy(sorted, samples, rounds * sizeof *samples);
    return rg_summarize(sorted, rounds).median;
}

rg_speed_change rg_find_speed_change(const rg_gate_samples *samples, double threshold)
{
    uint32_t rounds = samples->rounds;
    rg_interval control = rg_paired_ratio(samples->control, samples->controlled, rounds);
    rg_interval time = rg_allow_for_noise(rg_paired_ratio(samples->judged, samples->other, rounds), control);
    return (rg_speed_change){.verdict = rg_judge_speed(time, threshold),
                             .time = time,
                             .control = control,
                             .threshold = threshold,
                             .judged_seconds = median_of(samples->judged, rounds),
                             .other_seconds = median_of(samples->other, rounds),
                             .rounds = rounds};
}

static json_t *describe_interval(rg_interval interval)
{
    return json_pack("{s:o, s:o, s:o}", "ratio", rg_figure(interval.ratio), "low", rg_figure(interval.low),
                     "high", rg_figure(interval.high));
}

json_t *rg_figure_speed_change(const rg_speed_change *change)
{
    return json_pack("{s:s, s:o, s:o, s:f, s:f, s:i, s:f, s:f}",        //
                     "verdict", rg_speed_verdict_name(change->verdict), //
                     "time", describe_interval(change->time), "control",
                     describe_interval(change->control),                                                //
                     "confidence", (double)RG_CONFIDENCE_PERCENT / 100, "threshold", change->threshold, //
                     "rounds", (int)change->rounds, "this_seconds", change->judged_seconds,             //
                     "other_seconds", change->other_seconds);
}
