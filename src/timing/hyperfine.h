/* Runs of one program under hyperfine. */
#ifndef RG_TIMING_HYPERFINE_H
#define RG_TIMING_HYPERFINE_H

#include "raster/error.h"

typedef struct {
    const char *command; /* words, which hyperfine splits without a shell */
    uint32_t runs;
    double time_limit;  /* of all the runs */
    const char *export; /* a scratch file */
} rg_hyperfine_job;

/* Gives the wall time of each run. Fails if any run does. */
bool rg_hyperfine(const rg_hyperfine_job *job, double *seconds, rg_error *error);

#endif
