/* What `check` does with one case, in that case's own process. */
#ifndef RG_GATE_VERDICT_H
#define RG_GATE_VERDICT_H

#include "gate/expectations.h"
#include "gate/external.h"
#include "gate/pipelines.h"

typedef struct {
    const rg_pipeline_set *pipelines; /* one of these two draws; the other is NULL */
    const rg_external *renderer;
    rg_tolerance renderer_tolerance;
    const rg_expectations *expectations;
    const char *out;
} rg_check_setup;

void rg_reach_verdict(const rg_check_setup *setup, rg_case_run *run);

#endif
