#include "gate/merge.h"

#include "cli/console.h"
#include "cli/suite_options.h"
#include "os/path.h"
#include "results/folder.h"

int rg_merge_command(int argc, char **argv)
{
    const char *out = RG_DEFAULT_OUT;
    bool verbose = false;
    const rg_option options[] = {
        {"out", 'o', "DIR", "the folder for the joined reports (default: build/report)", rg_option_text,
         &out},
        rg_verbose_option(&verbose),
        {0},
    };
    const rg_usage usage = {"REPORT_DIR...",
                            "Joins the reports of 'check --shard', and fails if one is missing or left over.",
                            1, RG_ANY_NUMBER, options};
    rg_operands folders = rg_parse_arguments(&usage, argc, argv);
    for (size_t i = 0; i < folders.count; i++)
        if (rg_is_same_file(folders.words[i], out))
            return rg_refuse("%s is one of the reports to merge; give another --out", out);
    rg_error error;
    rg_results results = {0};
    bool merged = rg_report_folder_open(out, (const char *const *)folders.words, folders.count, &error) &&
                  rg_merge(folders.words, folders.count, out, &results, &error);
    int status = merged ? rg_deliver_results(&results, out, verbose) : rg_refuse("%s", error.message);
    rg_results_free(&results);
    return status;
}
