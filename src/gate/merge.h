#ifndef RG_GATE_MERGE_H
#define RG_GATE_MERGE_H

#include "gate/result.h"

/* Joins the reports in `folders`, copying their pictures to `out`. Returns results yet to be concluded,
   with a problem for each shard that is missing; or NULL if the reports do not belong together. */
json_t *rg_merge(char *const *folders, size_t count, const char *out, rg_error *error);

#endif
