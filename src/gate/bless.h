/* Writing goldens. */
#ifndef RG_GATE_BLESS_H
#define RG_GATE_BLESS_H

#include "gate/pipelines.h"
#include "gate/selection.h"

typedef struct {
    rg_selection selection;
    rg_pipeline_request pipelines;
    const char *from;         /* a report's folder, or NULL to draw afresh */
    const char *expectations; /* or NULL */
    bool force;
} rg_bless_request;

/* Returns a result for each case, or NULL. One that did not fail has an `action`: "wrote", "unchanged",
   "kept" (with a `why`) or, if it needs no golden, none; and with an action, the `golden` path. */
json_t *rg_bless(rg_suite *suite, const rg_bless_request *request, rg_error *error);

#endif
