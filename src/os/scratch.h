/* A private folder under $TMPDIR or /tmp, which is removed however this process ends. */
#ifndef RG_OS_SCRATCH_H
#define RG_OS_SCRATCH_H

#include "raster/error.h"

#include <sys/types.h>

typedef struct {
    char *path; /* absolute, without links; NULL unless it is open */
    pid_t sweeper;
    int lifeline;
} rg_scratch;

bool rg_scratch_open(rg_scratch *scratch, rg_error *error);
/* Removes the folder. One that is zeroed, or failed to open, may be closed too. */
void rg_scratch_close(rg_scratch *scratch);

#endif
