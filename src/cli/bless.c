#include "gate/bless.h"

#include "cli/console.h"
#include "cli/suite_options.h"
#include "gate/orphans.h"

typedef struct {
    size_t wrote, unchanged, kept, refused, pruned;
} tally;

static void print_case(const json_t *result, bool verbose, tally *counts)
{
    const char *golden = rg_text_field(result, "golden");
    if (rg_result_failed(result)) {
        counts->refused++;
        rg_print_result(result, RG_TONE_BAD, "REFUSED", NULL);
    } else if (rg_field_is(result, "action", "wrote")) {
        counts->wrote++;
        printf("wrote %s\n", golden);
    } else if (rg_field_is(result, "action", "kept")) {
        counts->kept++;
        printf("kept %s: %s; --force replaces it\n", golden, rg_text_field(result, "why"));
    } else if (golden) {
        counts->unchanged++;
        if (verbose)
            printf("unchanged %s\n", golden);
    } else if (verbose) {
        printf("%s needs no golden\n", rg_text_field(result, "name"));
    }
}

static bool prune(rg_suite *suite, tally *counts, rg_error *error)
{
    json_t *orphans = rg_find_orphans(suite, true, error);
    bool ok = orphans;
    for (size_t i = 0; ok && i < json_array_size(orphans); i++) {
        const char *path = json_string_value(json_array_get(orphans, i));
        ok = rg_remove_listed(path, suite->golden_folder, error);
        if (ok)
            printf("removed %s\n", path);
        counts->pruned += ok;
    }
    json_decref(orphans);
    return ok;
}

static int run_bless(rg_suite *suite, const rg_bless_request *request, bool wants_prune, bool verbose)
{
    rg_error error;
    if (!rg_suite_open(suite, &error))
        return rg_refuse("%s", error.message);
    if (wants_prune && rg_goldens_mix_with_scenes(suite))
        return rg_refuse("will not prune %s: the scenes lie in it, and their textures would go too",
                         suite->golden_folder);
    json_t *results = rg_bless(suite, request, &error);
    if (!results)
        return rg_refuse("%s", error.message);
    tally counts = {0};
    for (size_t i = 0; i < json_array_size(results); i++)
        print_case(json_array_get(results, i), verbose, &counts);
    json_decref(results);
    if (wants_prune && !prune(suite, &counts, &error))
        return rg_refuse("%s", error.message);
    printf("%zu written, %zu unchanged, %zu kept, %zu refused", counts.wrote, counts.unchanged, counts.kept,
           counts.refused);
    if (wants_prune)
        printf(", %zu removed", counts.pruned);
    putchar('\n');
    return counts.refused ? RG_EXIT_FAILED : RG_EXIT_OK;
}

int rg_bless_command(int argc, char **argv)
{
    rg_suite suite = {.cases_folder = RG_DEFAULT_CASES, .golden_folder = RG_DEFAULT_GOLDEN};
    rg_bless_request request = {0};
    bool wants_prune = false, verbose = false;
    const rg_option options[] = {
        rg_cases_option(&suite.cases_folder),
        rg_golden_option(&suite.golden_folder),
        {"from", 0, "REPORT_DIR", "take the pictures of failed cases from a report", rg_option_text,
         &request.from},
        {"force", 0, NULL, "also replace goldens with golden_from, and those of known failures",
         rg_option_flag, &request.force},
        {"prune", 0, NULL, "then remove goldens that no scene of the whole suite uses", rg_option_flag,
         &wants_prune},
        rg_pipelines_option(&request.pipelines),
        rg_runner_option(&request.pipelines.runner),
        rg_expectations_option(&request.expectations),
        rg_jobs_option(&suite.limits),
        rg_timeout_option(&suite.limits),
        rg_verbose_option(&verbose),
        {0},
    };
    const rg_usage usage = {
        "[FILTER...]",
        "Writes the golden of each case whose pipelines agree and whose probes hold.\n" RG_FILTER_HELP, 0,
        RG_ANY_NUMBER, options};
    rg_operands filters = rg_parse_arguments(&usage, argc, argv);
    request.selection = (rg_selection){.filters = filters.words, .filter_count = filters.count};
    int status = run_bless(&suite, &request, wants_prune, verbose);
    rg_suite_close(&suite);
    return status;
}
