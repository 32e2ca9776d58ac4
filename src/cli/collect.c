#include "assert/collect.h"

#include "assert/records.h"
#include "cli/console.h"
#include "cli/suite_options.h"
#include "gate/renames.h"
#include "os/path.h"
#include "os/process.h"
#include "results/folder.h"

#include <stdlib.h>

typedef struct {
    const char *golden, *records, *out;
    char **command; /* ends with NULL; may be empty */
    bool verbose;
} settings;

/* As absolute paths, since tests often run in other folders. */
static void export_folder(const char *variable, const char *folder)
{
    char *path = rg_need(rg_resolve_path(folder));
    rg_need(setenv(variable, path, 1) == 0 ? path : NULL);
    free(path);
}

static bool run_tests(const settings *chosen, rg_process_result *ended, rg_error *error)
{
    rg_remove_records(chosen->records);
    export_folder(RG_GOLDEN_VARIABLE, chosen->golden ? chosen->golden : rg_asserted_golden_folder());
    export_folder(RG_RECORDS_VARIABLE, chosen->records);
    rg_start_run();
    return rg_run_in_view((const char *const *)chosen->command, ended, error);
}

static void offer_blessings(rg_results *results, const char *out)
{
    rg_offer_report(results, out);
    for (size_t i = 0; i < results->cases.count; i++) {
        rg_result *result = &results->cases.items[i];
        if (!rg_result_wants_golden(result))
            continue;
        result->accept = rg_texts_copy(&results->accept);
        rg_texts_add(&result->accept, result->filter);
    }
}

/* A test that crashed or was left out asserts nothing, and only its golden tells of it. */
static void warn_of_unasserted(rg_results *results)
{
    rg_texts unused = rg_unused_goldens(results, results->golden_folder);
    if (unused.count > 0)
        rg_texts_format(&results->warnings, "no assertion in this run used %zu golden%s, such as %s",
                        unused.count, rg_plural(unused.count), unused.items[0]);
    rg_texts_free(&unused);
}

static int report(const settings *chosen, const rg_texts *records, const rg_process_result *ended)
{
    rg_error error;
    if (!rg_report_folder_open(chosen->out, &chosen->records, 1, &error))
        return rg_refuse("%s", error.message);
    rg_results results = {0};
    rg_collect(records, chosen->out, &results);
    if (results.golden_folder) {
        offer_blessings(&results, chosen->out);
        warn_of_unasserted(&results);
    }
    bool is_explained = !ended->signal && rg_results_count(&results, RG_VERDICT_FAILED) > 0;
    if (chosen->command[0] && !is_explained && !rg_process_succeeded(ended, chosen->command[0], &error))
        rg_texts_add(&results.problems, error.message);
    int status = rg_deliver_results(&results, chosen->out, chosen->verbose);
    if (status != RG_EXIT_UNUSABLE)
        rg_remove_records(chosen->records);
    rg_results_free(&results);
    return status;
}

static int collect(const settings *chosen)
{
    if (chosen->golden && !chosen->command[0])
        return rg_refuse(
            "--golden is for the tests that follow '--'; the records say which goldens they used");
    rg_error error;
    rg_process_result ended = {0};
    if (chosen->command[0] && !run_tests(chosen, &ended, &error))
        return rg_refuse("%s", error.message);
    rg_texts records = rg_find_records(chosen->records);
    int status =
        records.count > 0 || chosen->command[0]
            ? report(chosen, &records, &ended)
            : rg_refuse("no assertion has left a record in %s since the last collect; run the tests first",
                        chosen->records);
    rg_texts_free(&records);
    return status;
}

int rg_collect_command(int argc, char **argv)
{
    char *records = rg_need_copy(rg_records_folder()); /* the environment is about to change */
    settings chosen = {.records = records, .out = RG_DEFAULT_OUT};
    const rg_option options[] = {
        {"golden", 0, "DIR", "the goldens, for COMMAND (default: " RG_DEFAULT_ASSERTED_GOLDEN ")",
         rg_option_text, &chosen.golden},
        {"records", 0, "DIR", "where assertions leave records (default: " RG_DEFAULT_RECORDS ")",
         rg_option_text, &chosen.records},
        {"out", 0, "DIR", "the folder for the reports (default: " RG_DEFAULT_OUT ")", rg_option_text,
         &chosen.out},
        rg_verbose_option(&chosen.verbose),
        {0},
    };
    const rg_usage usage = {"[-- COMMAND...]",
                            "Makes a report of the golden assertions in your own tests, which COMMAND runs.\n"
                            "Without one, it takes those that have run since the last collect.",
                            0, RG_ANY_NUMBER, options};
    chosen.command = rg_parse_arguments(&usage, argc, argv).words;
    int status = collect(&chosen);
    free(records);
    return status;
}
