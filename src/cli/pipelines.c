#include "cli/suite_options.h"

int rg_pipelines_command(int argc, char **argv)
{
    const char *command = NULL;
    const rg_option options[] = {rg_runner_option(&command), {0}};
    const rg_usage usage = {
        "", "Says of each pipeline whether it is native, emulated or unavailable, and why.", 0, 0, options};
    rg_parse_arguments(&usage, argc, argv);
    for (rg_pipeline each = 0; each < RG_PIPELINE_COUNT; each++) {
        rg_runner runner;
        rg_runner_find(each, command, &runner);
        printf("%-7s %-12s %s\n", rg_pipeline_name(each), rg_runner_status_name(runner.status), runner.why);
    }
    return RG_EXIT_OK;
}
