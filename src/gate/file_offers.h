/* Blessing from a report of `diff` or `collect`, whose cases no scene describes. The report is not trusted:
   only picture files below the golden folder are touched, and only while they hold what the report saw. */
#ifndef RG_GATE_FILE_OFFERS_H
#define RG_GATE_FILE_OFFERS_H

#include "gate/bless.h"

/* The golden folder that the report names, unless it is plainly not the one that was meant. */
const char *rg_golden_folder_of(const rg_results *report, rg_error *error);

/* `report` was loaded from `request->from`, and has its cases in order. With `prune`, a golden that nothing
   stood against is removed. */
bool rg_bless_files(const rg_results *report, const char *golden_folder, const rg_bless_request *request,
                    bool prune, rg_blessings *blessings, rg_error *error);

/* The caller frees these. The first needs a result with a `golden_file`; the second is as rg_results_picture.
 */
char *rg_golden_file_path(const char *golden_folder, const rg_result *result);
char *rg_offered_file(const char *report_folder, const rg_result *result, rg_error *error);

#endif
