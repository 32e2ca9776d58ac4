/* What assertions leave for `rastergate collect`. A record is the results and pictures of one case, in the
   folder RECORDS/DIGEST_OF_NAME/RUN-OUTCOME. Each file appears whole, and the results last, so writers need
   no lock. */
#ifndef RG_ASSERT_RECORDS_H
#define RG_ASSERT_RECORDS_H

#include "results/results.h"

#define RG_GOLDEN_VARIABLE "RASTERGATE_GOLDEN"
#define RG_RECORDS_VARIABLE "RASTERGATE_RECORDS"
#define RG_RUN_VARIABLE "RASTERGATE_RUN"
#define RG_DEFAULT_ASSERTED_GOLDEN "tests/golden"
#define RG_DEFAULT_RECORDS "build/assertions"

/* The variable's value, or else the default. */
const char *rg_asserted_golden_folder(void);
const char *rg_records_folder(void);

/* Puts the time into the environment, so that this process and all that it starts count as one run. */
void rg_start_run(void);

/* Removes what earlier runs recorded under this name, and returns the new record's folder, to be freed.
   Records of one run with the same `outcome` replace each other. */
char *rg_record_begin(const char *name, const char *outcome);
bool rg_record_finish(const char *folder, const char *golden_folder, const rg_result *result,
                      rg_error *error);

/* The folder of each record, finished or not; those of one name are neighbours. */
rg_texts rg_find_records(const char *records);
/* Removes records, and nothing else that the folder holds. */
void rg_remove_records(const char *records);

#endif
