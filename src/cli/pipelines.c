#include "cli/suite_options.h"

static void print_pipeline(rg_pipeline pipeline, const char *command)
{
    rg_runner runner;
    rg_error error;
    rg_runner_find(pipeline, command, &runner);
    const char *why = runner.why;
    if (runner.status != RG_RUNNER_UNAVAILABLE && !rg_runner_choose_engine(&runner, RG_ENGINE_AUTO, &error)) {
        runner.status = RG_RUNNER_UNAVAILABLE;
        why = error.message;
    }
    printf("%-7s %-12s %-12s %s", rg_pipeline_name(pipeline), rg_runner_status_name(runner.status),
           runner.status == RG_RUNNER_UNAVAILABLE ? "-" : rg_engine_name(runner.engine), why);
    if (*runner.why_interpreted)
        printf("; %s, so the interpreter runs", runner.why_interpreted);
    putchar('\n');
}

int rg_pipelines_command(int argc, char **argv)
{
    const char *command = NULL;
    const rg_option options[] = {rg_runner_option(&command), {0}};
    const rg_usage usage = {
        "",
        "Says of each pipeline whether it is native, emulated or unavailable, which engine it uses, and why.",
        0, 0, options};
    rg_parse_arguments(&usage, argc, argv);
    for (rg_pipeline each = 0; each < RG_PIPELINE_COUNT; each++)
        print_pipeline(each, command);
    return RG_EXIT_OK;
}
