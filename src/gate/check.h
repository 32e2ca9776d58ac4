/* The gate: a verdict for every selected case. */
#ifndef RG_GATE_CHECK_H
#define RG_GATE_CHECK_H

#include "gate/pipelines.h"
#include "gate/selection.h"

typedef struct {
    rg_selection selection;
    rg_pipeline_request pipelines;
    const char *renderer; /* or NULL */
    rg_tolerance renderer_tolerance;
    const char *expectations; /* or NULL */
    const char *out;
    rg_texts reproduce, accept; /* the commands that a case's filter completes */
} rg_check_request;

/* Opens the suite, which the caller closes. Fills in empty results, which are yet to be concluded. */
bool rg_check(rg_suite *suite, const rg_check_request *request, rg_results *results, rg_error *error);

#endif
