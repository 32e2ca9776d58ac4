#include "cli/suite_options.h"

#include <stdlib.h>

static int print_cases(const json_t *results, bool titles)
{
    int status = RG_EXIT_OK;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const char *title = titles ? rg_text_field(result, "title") : NULL;
        printf("%s%s%s\n", rg_text_field(result, "name"), title ? "\t" : "", title ? title : "");
        if (rg_result_failed(result)) {
            rg_refuse("%s: %s", rg_text_field(result, "name"), rg_text_field(result, "message"));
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
    json_t *results = NULL;
    if (rg_suite_open(&suite, &error) && rg_select_cases(&suite, &selection, &cases, NULL, &error))
        results = rg_run_cases(&suite, &cases, &(rg_schedule){.describe_only = true}, &error);
    int status = results ? print_cases(results, titles) : rg_refuse("%s", error.message);
    json_decref(results);
    free(cases.items);
    rg_suite_close(&suite);
    return status;
}
