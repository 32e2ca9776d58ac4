/* Joining the reports of shards. */
#ifndef RG_GATE_MERGE_H
#define RG_GATE_MERGE_H

#include "results/results.h"

/* Joins the reports in `folders`, copying their pictures to `out`. Fills in empty results, which are yet to
   be concluded and have a problem for each shard that is missing. Fails if the reports do not belong
   together. */
bool rg_merge(char *const *folders, size_t count, const char *out, rg_results *results, rg_error *error);

#endif
