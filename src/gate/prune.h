/* Removing orphan goldens. The plan is made before anything is blessed, so that a mistaken --cases does no
   harm, and is carried out only if nothing was refused. */
#ifndef RG_GATE_PRUNE_H
#define RG_GATE_PRUNE_H

#include "gate/expectations.h"
#include "gate/suite.h"

typedef struct {
    rg_texts orphans;
    char *unsettled; /* a case without a golden that bless would not draw, whose golden an orphan may be */
    bool took_force; /* --force was given for this, and so not to replace goldens that bless would keep */
} rg_prune_plan;

/* Fails if pruning looks like a mistake; `force` overrules the doubts that it can. Free the plan whatever the
   result. */
bool rg_plan_pruning(rg_suite *suite, const rg_expectations *expectations, bool force, rg_prune_plan *plan,
                     rg_error *error);
/* Removes the orphans in order, and counts them in `removed`. */
bool rg_prune(const rg_suite *suite, const rg_prune_plan *plan, bool dry_run, size_t *removed,
              rg_error *error);
void rg_prune_plan_free(rg_prune_plan *plan);

#endif
