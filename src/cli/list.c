#include "cli/suite_options.h"

#include <stdlib.h>

static void keep(void *context, rg_case item, rg_result *result, const rg_task_outcome *outcome)
{
    (void)item, (void)outcome;
    rg_need_push((rg_result_list *)context, *result);
}

static int print_cases(rg_result_list *results, bool titles)
{
    int status = RG_EXIT_OK;
    rg_result_list_sort(results);
    for (size_t i = 0; i < results->count; i++) {
        const rg_result *result = &results->items[i];
        const char *title = titles ? result->title : NULL;
        printf("%s%s%s\n", result->name, title ? "\t" : "", title ? title : "");
        if (rg_result_failed(result)) {
            rg_refuse("%s: %s", result->name, result->message);
            status = RG_EXIT_FAILED;
        }
    }
    return status;
}

int rg_list_command(int argc, char **argv)
{
    rg_suite suite = {.cases_folder = RG_DEFAULT_CASES};
    rg_selection selection = {0};
    const char *unused_golden;
    bool titles = false;
    const rg_option options[] = {
        rg_cases_option(&suite.cases_folder),
        {"golden", 0, "DIR", "ignored, so that check's folders can be passed as they are", rg_option_text,
         &unused_golden},
        rg_shard_option(&selection),
        {"titles", 0, NULL, "add a tab and the scene's first line", rg_option_flag, &titles},
        rg_jobs_option(&suite.limits),
        rg_timeout_option(&suite.limits),
        {0},
    };
    const rg_usage usage = {"[FILTER...]",
                            "Prints the name of each case that check would run.\n" RG_FILTER_HELP, 0,
                            RG_ANY_NUMBER, options};
    rg_operands filters = rg_parse_arguments(&usage, argc, argv);
    selection.filters = filters.words;
    selection.filter_count = filters.count;

    rg_error error;
    rg_case_list cases = {0};
    rg_result_list results = {0};
    const rg_schedule schedule = {.describe_only = true, .context = &results, .receive = keep};
    bool listed = rg_suite_open(&suite, &error) &&
                  rg_select_cases(&suite, &selection, &cases, NULL, &error) &&
                  rg_run_cases(&suite, &cases, &schedule, &error);
    int status = listed ? print_cases(&results, titles) : rg_refuse("%s", error.message);
    rg_result_list_free(&results);
    free(cases.items);
    rg_suite_close(&suite);
    return status;
}
