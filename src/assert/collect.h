/* Joining the records of assertions into a report's results. This is the command's, not the library's. */
#ifndef RG_ASSERT_COLLECT_H
#define RG_ASSERT_COLLECT_H

#include "results/results.h"

/* Adds one case for each name, a failure before a pass, and copies its pictures to `out`. A record
   that is unusable is a problem of the run. */
void rg_collect(const rg_texts *records, const char *out, rg_results *results);

#endif
