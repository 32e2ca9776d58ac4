/* What `check` does with one case, in that case's own process. */
#ifndef RG_GATE_VERDICT_H
#define RG_GATE_VERDICT_H

#include "gate/expectations.h"
#include "gate/outsider.h"
#include "gate/pipelines.h"

typedef struct {
    const rg_pipeline_set *pipelines; /* one of these two draws; the other is NULL */
    const rg_outsider *outsider;
    rg_tolerance outsider_tolerance;
    const rg_expectations *expectations;
    const char *out;
} rg_referee;

/* Sets the result's `accept` to true if blessing would mend the case. */
void rg_reach_verdict(const rg_referee *referee, rg_trial *trial);

#endif
