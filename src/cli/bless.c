#include "gate/bless.h"

#include "cli/console.h"
#include "cli/suite_options.h"
#include "gate/prune.h"

#include <stdlib.h>

typedef struct {
    const char *expectations;
    bool prune, verbose;
} settings;

static void print_case(const rg_suite *suite, const rg_blessing *blessing, bool verbose)
{
    char *golden = rg_golden_path(suite, blessing->result.name);
    if (blessing->action == RG_BLESS_REFUSED)
        rg_print_result(&blessing->result, RG_TONE_BAD, "REFUSED", NULL);
    else if (blessing->action == RG_BLESS_WROTE)
        printf("wrote %s\n", golden);
    else if (blessing->action == RG_BLESS_KEPT)
        printf("kept %s: %s; --force replaces it\n", golden, blessing->why);
    else if (verbose && blessing->action == RG_BLESS_UNCHANGED)
        printf("unchanged %s\n", golden);
    else if (verbose)
        printf("%s needs no golden\n", blessing->result.name);
    free(golden);
}

/* `plan` is NULL without --prune. */
static int finish(const rg_suite *suite, const rg_blessings *blessings, const rg_prune_plan *plan,
                  bool verbose)
{
    size_t counts[RG_BLESS_ACTION_COUNT] = {0}, removed = 0;
    for (size_t i = 0; i < blessings->cases.count; i++) {
        print_case(suite, &blessings->cases.items[i], verbose);
        counts[blessings->cases.items[i].action]++;
    }
    rg_print_lines("warning: ", &blessings->warnings);
    rg_error error;
    bool refused = counts[RG_BLESS_REFUSED] > 0;
    bool ok = !plan || refused || rg_prune(suite, plan, &removed, &error);
    for (size_t i = 0; i < removed; i++)
        printf("removed %s\n", plan->orphans.items[i]);
    if (plan && plan->took_force)
        puts("--force went to the pruning; to replace a protected golden, give it without --prune");
    if (plan && refused)
        puts("pruned nothing, since a case was refused");
    printf("%zu written, %zu unchanged, %zu kept, %zu refused", counts[RG_BLESS_WROTE],
           counts[RG_BLESS_UNCHANGED], counts[RG_BLESS_KEPT], counts[RG_BLESS_REFUSED]);
    if (plan)
        printf(", %zu removed", removed);
    putchar('\n');
    if (!ok)
        return rg_refuse("%s", error.message);
    return refused ? RG_EXIT_FAILED : RG_EXIT_OK;
}

static int run_bless(rg_suite *suite, rg_bless_request request, settings chosen)
{
    rg_error error;
    rg_expectations expectations = {0};
    rg_prune_plan plan = {0};
    rg_blessings blessings = {0};
    request.expectations = &expectations;
    bool ok =
        rg_suite_open(suite, &error) &&
        rg_expectations_load_for_suite(chosen.expectations, suite->cases_folder, &expectations, &error) &&
        (!chosen.prune || rg_plan_pruning(suite, &expectations, request.force, &plan, &error));
    request.force &= !plan.took_force;
    ok = ok && rg_bless(suite, &request, &blessings, &error);
    int status = ok ? finish(suite, &blessings, chosen.prune ? &plan : NULL, chosen.verbose)
                    : rg_refuse("%s", error.message);
    rg_blessings_free(&blessings);
    rg_prune_plan_free(&plan);
    rg_expectations_free(&expectations);
    return status;
}

int rg_bless_command(int argc, char **argv)
{
    rg_suite suite = {.cases_folder = RG_DEFAULT_CASES, .golden_folder = RG_DEFAULT_GOLDEN};
    rg_bless_request request = {0};
    settings chosen = {0};
    const rg_option options[] = {
        rg_cases_option(&suite.cases_folder),
        rg_golden_option(&suite.golden_folder),
        {"from", 0, "REPORT_DIR", "take the pictures of failed cases from a report", rg_option_text,
         &request.from},
        {"force", 0, NULL, "also replace protected or newer goldens, and prune most of them", rg_option_flag,
         &request.force},
        {"prune", 0, NULL, "then remove goldens that no scene of the whole suite uses", rg_option_flag,
         &chosen.prune},
        rg_pipelines_option(&request.pipelines),
        rg_runner_option(&request.pipelines.runner),
        rg_expectations_option(&chosen.expectations),
        rg_jobs_option(&suite.limits),
        rg_timeout_option(&suite.limits),
        rg_verbose_option(&chosen.verbose),
        {0},
    };
    const rg_usage usage = {
        "[FILTER...]",
        "Writes the golden of each case whose pipelines agree and whose probes hold.\n" RG_FILTER_HELP, 0,
        RG_ANY_NUMBER, options};
    rg_operands filters = rg_parse_arguments(&usage, argc, argv);
    request.selection = (rg_selection){.filters = filters.words, .filter_count = filters.count};
    int status = run_bless(&suite, request, chosen);
    rg_suite_close(&suite);
    return status;
}
