/* How many processors this process can keep busy: the default count of jobs and threads. */
#ifndef RG_OS_PROCESSORS_H
#define RG_OS_PROCESSORS_H

#include <stdint.h>

/* Those in the affinity mask, capped by the CPU quota; at least 1. Worked out on the first call. */
uint32_t rg_processor_count(void);

/* The same, afresh, with /proc and the cgroups looked for in the folder `root` ("" for the real ones). */
uint32_t rg_processor_count_under(const char *root);

#define RG_NO_CPU_QUOTA UINT32_MAX

/* The least quota of this process's cgroups and their visible ancestors, in processors, rounded up. */
uint32_t rg_cpu_quota_under(const char *root);

#endif
