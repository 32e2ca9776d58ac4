/* The folder of a report: which files in it are ours, and where its pictures lie. */
#ifndef RG_RESULTS_FOLDER_H
#define RG_RESULTS_FOLDER_H

#include "results/results.h"

#define RG_DEFAULT_OUT "build/report"

#define RG_RESULTS_FILE "results.json"
#define RG_JUNIT_FILE "junit.xml"
#define RG_SUMMARY_FILE "summary.md"
#define RG_PAGE_FILE "index.html"
#define RG_STYLE_FILE "rastergate.css"

/* Free the results whatever the outcome. */
bool rg_results_load(const char *folder, rg_results *results, rg_error *error);

/* Where a case's picture goes, counting from the folder. The caller frees it. */
char *rg_picture_name(const char *case_name, rg_picture_role role);
/* The real path of a loaded result's picture, to be freed. NULL, with an error, unless the result lists it
   and it is a file in its proper place. */
char *rg_results_picture(const char *folder, const rg_result *result, rg_picture_role role, rg_error *error);

/* The same two for the actual file that a result with `has_original` keeps. */
char *rg_original_name(const char *case_name);
char *rg_results_original(const char *folder, const rg_result *result, rg_error *error);

/* Makes the folder, waits for any other run that is writing to it, and removes the last run's files; the
   folder is ours until this process ends. It fails, having removed nothing, if a file in the way is not ours,
   or if one of the run's `inputs` lies among the pictures. */
bool rg_report_folder_open(const char *folder, const char *const *inputs, size_t input_count,
                           rg_error *error);
/* Once the report has been written. */
void rg_report_folder_finish(const char *folder);

#endif
