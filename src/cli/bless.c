#include "cli/bless_job.h"
#include "cli/check.h"
#include "cli/console.h"
#include "cli/suite_options.h"
#include "gate/file_offers.h"
#include "gate/prune.h"
#include "gate/renames.h"
#include "report/report.h"
#include "results/folder.h"

#include <stdlib.h>

#define REVIEWED "build/review"

/* Names may come from a downloaded report. */
#define say(...) say_text(rg_need_text(__VA_ARGS__))
static void say_text(char *line)
{
    rg_print_lines("", &(rg_texts){&line, 1, 1});
    free(line);
}

static void print_case(const rg_bless_job *job, const rg_blessing *blessing)
{
    const char *golden = blessing->golden, *why = blessing->why;
    bool dry = job->request.dry_run;
    switch (blessing->action) {
    case RG_BLESS_REFUSED: rg_print_result(&blessing->result, RG_TONE_BAD, "REFUSED", NULL); return;
    case RG_BLESS_UNSUPPORTED: rg_print_result(&blessing->result, RG_TONE_WARY, "UNSUPPORTED", NULL); return;
    case RG_BLESS_WROTE:
        dry ? say("would write %s: %s", golden, why) : say("wrote %s", golden);
        rg_print_lines("  note: ", &blessing->result.notes);
        return;
    case RG_BLESS_MOVED: say("%s %s to %s", dry ? "would move" : "moved", why, golden); return;
    case RG_BLESS_REMOVED: say("%s %s", dry ? "would remove" : "removed", golden); return;
    case RG_BLESS_KEPT: say("kept %s: %s", golden, why); return;
    default: break;
    }
    if (job->verbose && blessing->action == RG_BLESS_UNCHANGED)
        say("unchanged %s", golden);
    else if (job->verbose)
        say(blessing->action == RG_BLESS_SKIPPED ? "skipped %s" : "%s needs no golden",
            blessing->result.name);
}

static void print_totals(const rg_bless_job *job, const size_t counts[RG_BLESS_ACTION_COUNT])
{
    bool dry = job->request.dry_run;
    printf("%s%zu %s, %zu unchanged, %zu kept, %zu refused", dry ? "dry run: " : "", counts[RG_BLESS_WROTE],
           dry ? "to write" : "written", counts[RG_BLESS_UNCHANGED], counts[RG_BLESS_KEPT],
           counts[RG_BLESS_REFUSED]);
    if (counts[RG_BLESS_UNSUPPORTED])
        printf(", %zu unsupported", counts[RG_BLESS_UNSUPPORTED]);
    if (job->rename || counts[RG_BLESS_MOVED])
        printf(", %zu %s", counts[RG_BLESS_MOVED], dry ? "to move" : "moved");
    if (counts[RG_BLESS_SKIPPED])
        printf(", %zu skipped", counts[RG_BLESS_SKIPPED]);
    if (job->prune)
        printf(", %zu %s", counts[RG_BLESS_REMOVED], dry ? "to remove" : "removed");
    putchar('\n');
}

static bool prune(const rg_bless_job *job, const rg_prune_plan *plan, size_t counts[RG_BLESS_ACTION_COUNT],
                  rg_error *error)
{
    bool refused = counts[RG_BLESS_REFUSED] > 0, dry = job->request.dry_run;
    bool ok = refused || rg_prune(&job->suite, plan, dry, &counts[RG_BLESS_REMOVED], error);
    for (size_t i = 0; i < plan->orphans.count && i < counts[RG_BLESS_REMOVED]; i++)
        print_case(job, &(rg_blessing){.action = RG_BLESS_REMOVED, .golden = plan->orphans.items[i]});
    if (plan->took_force)
        puts("--force went to the pruning; to replace a protected golden, give it without --prune");
    if (refused)
        puts("pruned nothing, since a case was refused");
    return ok;
}

static int finish(const rg_bless_job *job, const rg_blessings *blessings, const rg_prune_plan *plan)
{
    size_t counts[RG_BLESS_ACTION_COUNT] = {0};
    for (size_t i = 0; i < blessings->cases.count; i++) {
        print_case(job, &blessings->cases.items[i]);
        counts[blessings->cases.items[i].action]++;
    }
    rg_print_lines("warning: ", &blessings->warnings);
    rg_error error;
    bool ok = !job->prune || !rg_job_has_scenes(job) || prune(job, plan, counts, &error);
    print_totals(job, counts);
    if (!ok)
        return rg_refuse("%s", error.message);
    size_t unsupported = counts[RG_BLESS_UNSUPPORTED];
    bool refused = counts[RG_BLESS_REFUSED] > 0 ||
                   (unsupported > 0 && unsupported + counts[RG_BLESS_NEEDLESS] == blessings->cases.count);
    return refused ? RG_EXIT_FAILED : RG_EXIT_OK;
}

bool rg_bless_once(rg_bless_job *job, const rg_bless_request *request, rg_blessings *blessings,
                   rg_error *error)
{
    return rg_job_has_scenes(job) ? rg_bless(&job->suite, request, blessings, error)
                                  : rg_bless_files(&job->report, job->suite.golden_folder, request,
                                                   job->prune, blessings, error);
}

static bool options_agree(const rg_bless_job *job, const rg_check_request *checking, rg_error *error)
{
    if (job->prune && (job->interactive || job->rename))
        return rg_fail(error, RG_ERROR_INPUT,
                       "give --prune in a run of its own, after --interactive or --rename");
    if (!rg_job_has_scenes(job) && job->request.renderer)
        return rg_fail(error, RG_ERROR_INPUT, "--renderer is for scenes, and the report in %s has none",
                       job->request.from);
    if (job->prune && job->report.command == RG_MADE_BY_COLLECT)
        return rg_fail(error, RG_ERROR_INPUT,
                       "--prune cannot tell a retired assertion from one that did not run");
    return rg_renderer_options_agree(checking, error);
}

static bool load_report(rg_bless_job *job, rg_error *error)
{
    bool ok = rg_results_load(job->request.from, &job->report, error);
    rg_result_list_sort(&job->report.cases);
    return ok;
}

static bool find_golden_folder(rg_bless_job *job, rg_error *error)
{
    if (!job->suite.golden_folder)
        job->suite.golden_folder =
            rg_job_has_scenes(job) ? RG_DEFAULT_GOLDEN : rg_golden_folder_of(&job->report, error);
    return job->suite.golden_folder;
}

/* What is then accepted is the very picture that this report shows. */
static bool check_for_review(rg_bless_job *job, rg_check_request *checking, rg_error *error)
{
    rg_suite suite = job->suite;
    bool ok = rg_check_as_asked(&suite, checking, &job->report, error);
    rg_suite_close(&suite);
    if (!ok)
        return false;
    rg_results_conclude(&job->report);
    if (!rg_report_write(&job->report, checking->out, error))
        return false;
    rg_report_folder_finish(checking->out);
    job->request.from = checking->out;
    return true;
}

static bool open_suite(rg_bless_job *job, const char *path, rg_expectations *expectations,
                       rg_prune_plan *plan, rg_error *error)
{
    rg_suite *suite = &job->suite;
    bool ok = rg_suite_open(suite, error) &&
              (job->request.renderer
                   ? !path || rg_expectations_load(path, expectations, error)
                   : rg_expectations_load_for_suite(path, suite->cases_folder, expectations, error)) &&
              (!job->prune || rg_plan_pruning(suite, expectations, job->request.force, plan, error));
    job->request.force &= !plan->took_force;
    return ok;
}

/* With --prune, the old golden of a renamed case goes anyway. */
static bool bless_plainly(rg_bless_job *job, rg_blessings *blessings, rg_error *error)
{
    bool ok = rg_bless_once(job, &job->request, blessings, error);
    if (!ok || job->prune)
        return ok;
    if (rg_job_has_scenes(job))
        return rg_note_renames(&job->suite, job->request.dry_run, blessings, error);
    rg_note_reported_renames(&job->report, job->suite.golden_folder, &job->request, blessings);
    return true;
}

static int run_bless(rg_bless_job *job, rg_check_request *checking)
{
    rg_error error;
    rg_expectations expectations = {0};
    rg_prune_plan plan = {0};
    rg_blessings blessings = {0};
    job->request.expectations = &expectations;
    bool reviews = job->interactive || job->rename;
    bool ok =
        (!job->request.from || load_report(job, &error)) && options_agree(job, checking, &error) &&
        find_golden_folder(job, &error) &&
        (!reviews || job->request.from || check_for_review(job, checking, &error)) &&
        (!rg_job_has_scenes(job) || open_suite(job, checking->expectations, &expectations, &plan, &error));
    if (ok && job->interactive)
        say("the pictures: %s/%s", job->request.from, RG_PAGE_FILE);
    ok = ok && (reviews ? rg_review(job, &blessings, &error) : bless_plainly(job, &blessings, &error));
    int status = ok ? finish(job, &blessings, &plan) : rg_refuse("%s", error.message);
    job->request.expectations = NULL;
    rg_blessings_free(&blessings);
    rg_prune_plan_free(&plan);
    rg_expectations_free(&expectations);
    return status;
}

int rg_bless_command(int argc, char **argv)
{
    rg_bless_job job = {.suite.cases_folder = RG_DEFAULT_CASES};
    rg_bless_request *request = &job.request;
    rg_check_request checking = {.out = REVIEWED};
    const rg_option options[] = {
        rg_cases_option(&job.suite.cases_folder),
        rg_golden_option(&job.suite.golden_folder),
        {"from", 0, "REPORT_DIR", "take the pictures of failed cases from a report of check, diff or collect",
         rg_option_text, &request->from},
        {"dry-run", 'n', NULL, "say what would change, and change no golden", rg_option_flag,
         &request->dry_run},
        {"interactive", 'i', NULL, "show each failure, and ask whether to accept it", rg_option_flag,
         &job.interactive},
        {"rename", 0, NULL, "only move unused goldens to the renamed cases that match them", rg_option_flag,
         &job.rename},
        {"out", 0, "DIR", "where those two put their report (default: " REVIEWED ")", rg_option_text,
         &checking.out},
        {"force", 0, NULL, "also replace protected or newer goldens, and prune most of them", rg_option_flag,
         &request->force},
        {"prune", 0, NULL, "then remove goldens that no scene of the whole suite uses", rg_option_flag,
         &job.prune},
        rg_pipelines_option(&checking.pipelines),
        rg_engine_option(&checking.pipelines.engine),
        rg_runner_option(&checking.pipelines.runner),
        rg_expectations_option(&checking.expectations),
        rg_jobs_option(&job.suite.limits),
        rg_timeout_option(&job.suite.limits),
        rg_verbose_option(&job.verbose),
        {"renderer", 0, "CMD", "pin what another program draws, whatever the probes say", rg_option_text,
         &checking.renderer},
        rg_channel_option(&checking.renderer_tolerance),
        rg_pixels_option(&checking.renderer_tolerance),
        {0},
    };
    const rg_usage usage = {
        "[FILTER...]",
        "Writes the golden of each case whose pipelines agree and whose probes hold.\n" RG_FILTER_HELP
        "\n--channel and --pixels are the tolerance by which --interactive and --rename judge a --renderer.",
        0, RG_ANY_NUMBER, options};
    rg_operands filters = rg_parse_arguments(&usage, argc, argv);
    request->selection = checking.selection =
        (rg_selection){.filters = filters.words, .filter_count = filters.count};
    request->pipelines = checking.pipelines;
    request->renderer = checking.renderer;
    int status = run_bless(&job, &checking);
    rg_suite_close(&job.suite);
    rg_results_free(&job.report);
    return status;
}
