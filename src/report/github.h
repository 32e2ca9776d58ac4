/* GitHub Actions, which reads commands from whatever a step prints. Elsewhere these do nothing. */
#ifndef RG_REPORT_GITHUB_H
#define RG_REPORT_GITHUB_H

#include "results/results.h"

#include <stdio.h>

/* From here on, nothing that goes through `stdout` or `stderr` can be read as a command. */
void rg_github_guard_output(void);
/* Standard output without that guard. */
FILE *rg_github_command_stream(void);

/* Prints annotations to `stream`, and appends the summary to the job's page. */
bool rg_report_to_github(const rg_results *results, FILE *stream, rg_error *error);

bool rg_on_github(void);

#endif
