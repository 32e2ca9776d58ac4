/* Options that several commands share, as entries for their tables. */
#ifndef RG_CLI_SUITE_OPTIONS_H
#define RG_CLI_SUITE_OPTIONS_H

#include "cli/options.h"
#include "gate/pipelines.h"
#include "gate/selection.h"
#include "results/command.h"

rg_option rg_cases_option(const char **folder);
rg_option rg_golden_option(const char **folder);
rg_option rg_expectations_option(const char **path);
rg_option rg_jobs_option(rg_pool_limits *limits);
rg_option rg_timeout_option(rg_pool_limits *limits);
rg_option rg_shard_option(rg_selection *selection);
rg_option rg_pipelines_option(rg_pipeline_request *request);
rg_option rg_engine_option(rg_engine *engine);
rg_option rg_runner_option(const char **command);
rg_option rg_channel_option(rg_tolerance *tolerance);
rg_option rg_pixels_option(rg_tolerance *tolerance);
rg_option rg_verbose_option(bool *verbose);

#define RG_FILTER_HELP                                                                                       \
    "A FILTER is the path of a scene or folder, a case's name (a/b, a/b@16), or a glob on names ('n64/*')."

/* The start of a command for the user to paste: this program as they called it, and the subcommand. */
rg_texts rg_pasted_command(const char *name);

/* For the results of `diff` or `collect`: the filters and the command that accept from their report in `out`,
   and the moves that would mend renamed cases. */
void rg_offer_report(rg_results *results, const char *out);

#endif
