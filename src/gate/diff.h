/* Comparing pictures that any program made. */
#ifndef RG_GATE_DIFF_H
#define RG_GATE_DIFF_H

#include "gate/judge.h"
#include "gate/pool.h"
#include "results/results.h"

typedef struct {
    const char *golden, *actual; /* two files, or two folders */
    rg_tolerance tolerance;

    /* For folders. */
    const char *expectations; /* or NULL */
    const char *out;
    rg_pool_limits limits;
    rg_texts reproduce; /* the command that a tolerance and two paths complete */
} rg_diff_request;

/* Fills in an empty result, unless a file is unusable. Unless the sizes differ, the diff picture goes to
   `picture_path`, if that is not NULL. */
bool rg_diff_files(const rg_diff_request *request, const char *picture_path, rg_result *result,
                   rg_error *error);

/* Fills in empty results, which are yet to be concluded. */
bool rg_diff_folders(const rg_diff_request *request, rg_results *results, rg_error *error);

#endif
