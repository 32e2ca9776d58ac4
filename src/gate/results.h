/* The results of a whole run (docs/results.md), and the folder that holds them. */
#ifndef RG_GATE_RESULTS_H
#define RG_GATE_RESULTS_H

#include "gate/result.h"

#define RG_DEFAULT_OUT "build/report"

json_t *rg_results_create(const char *command);
#define rg_results_add_problem(results, ...)                                                                 \
    json_array_append_new(json_object_get(results, "problems"), rg_json_format(__VA_ARGS__))

/* Takes over `result` and appends it to `texts` as text: thousands of objects would slow every fork.
   Returns false if the case failed. */
bool rg_results_keep(json_t *texts, json_t *result);
/* The kept results, in order of name. */
json_t *rg_results_gather(const json_t *texts);

/* Sets `totals` and `ok` from `cases` and `problems`, and returns `ok`. */
bool rg_results_conclude(json_t *results);

/* The results in `folder`, with the shape of their lists checked; NULL on failure. */
json_t *rg_results_load(const char *folder, rg_error *error);
/* The real path of the "golden", "actual" or "diff" picture of a loaded result. NULL, with an error,
   unless it is a PNG below the folder's pictures. */
char *rg_results_picture(const char *folder, const json_t *result, const char *role, rg_error *error);

/* Makes the folder, waits for any other run that is writing to it, and removes the files of the last
   one. It is ours until this process ends. */
bool rg_results_claim_folder(const char *folder, rg_error *error);

enum { RG_PICTURE_ROLE_COUNT = 3 };
extern const char *const rg_picture_roles[RG_PICTURE_ROLE_COUNT];
/* Where a case's picture goes, counting from the folder. The caller frees it. */
char *rg_picture_name(const char *name, const char *role);

#endif
