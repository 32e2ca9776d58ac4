#ifndef RG_OS_CLOCK_H
#define RG_OS_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment; never goes back. */
static inline double rg_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
