/* Comparing PNG files that any program made. */
#ifndef RG_GATE_DIFF_H
#define RG_GATE_DIFF_H

#include "gate/judge.h"
#include "gate/pool.h"

typedef struct {
    const char *golden, *actual; /* two files, or two folders */
    rg_tolerance tolerance;

    /* For folders. */
    const char *expectations; /* or NULL */
    const char *out;
    rg_pool_limits limits;
    json_t *reproduce; /* the command that two paths complete */
} rg_diff_request;

/* Returns the result, or NULL if a file is unusable. Unless the sizes differ, the diff picture goes to
   `picture_path`, if that is not NULL. */
json_t *rg_diff_files(const rg_diff_request *request, const char *picture_path, rg_error *error);

/* Returns results yet to be concluded, or NULL. */
json_t *rg_diff_folders(const rg_diff_request *request, rg_error *error);

#endif
