#include "cli/console.h"

#include "cli/options.h"
#include "os/path.h"
#include "report/github.h"
#include "report/report.h"
#include "results/command.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_color(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_toned(rg_tone tone, const char *text)
{
    static const char *const colors[] = {"32", "1;31", "33"};
    if (wants_color())
        printf("\033[%sm%s\033[0m", colors[tone], text);
    else
        fputs(text, stdout);
}

/* Scenes, file names and downloaded reports must not be able to steer the terminal. */
static void print_plain(const char *text)
{
    for (; text && *text; text++) {
        if (*text == '\n')
            fputs("\n  ", stdout);
        else
            putchar((unsigned char)*text < ' ' && *text != '\t' ? '?' : *text);
    }
}

static void print_line(const char *start, const char *text)
{
    if (!text)
        return;
    fputs(start, stdout);
    print_plain(text);
    putchar('\n');
}

void rg_print_lines(const char *start, const rg_texts *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        print_line(start, texts->items[i]);
}

static void print_warnings(const rg_remarks *warnings)
{
    for (size_t i = 0; i < warnings->count; i++) {
        const rg_remark *warning = &warnings->items[i];
        fputs("  warning: ", stdout);
        if (warning->place.file) {
            print_plain(warning->place.file);
            printf(":%u: ", warning->place.line);
        }
        print_line("", warning->text);
    }
}

static void print_field(const char *label, const char *text)
{
    printf("  %s:%*s", label, (int)(strlen("reproduce ") - strlen(label)), "");
    print_line("", text);
}

static void print_command(const char *label, const rg_texts *arguments)
{
    if (arguments->count == 0)
        return;
    char *command = rg_command_line(arguments);
    print_field(label, command);
    free(command);
}

static void print_pictures(const rg_result *result, const char *out)
{
    for (rg_picture_role role = 0; out && role < RG_ROLE_COUNT; role++) {
        if (!result->pictures[role])
            continue;
        char *path = rg_need(rg_path_join(out, result->pictures[role]));
        print_field(rg_role_names[role], path);
        free(path);
    }
}

void rg_print_result(const rg_result *result, rg_tone tone, const char *heading, const char *out)
{
    bool failed = rg_result_failed(result);
    print_toned(tone, heading);
    putchar(' ');
    print_plain(result->name);
    if (result->verdict == RG_VERDICT_KNOWN_FAILURE)
        print_line(": ", result->expectation);
    else if (result->verdict == RG_VERDICT_UNSUPPORTED)
        print_line(": ", result->message);
    else
        putchar('\n');
    if (failed) {
        print_line("  ", result->message);
        for (size_t i = 0; i < result->explanation.count; i++)
            print_line("  ", result->explanation.items[i].text);
    }
    print_warnings(&result->warnings);
    if (failed) {
        rg_print_lines("  note: ", &result->notes);
        print_pictures(result, out);
        print_command("reproduce", &result->reproduce);
        print_command("accept", &result->accept);
    }
}

static void print_quiet_cases(const rg_result_list *cases, bool verbose)
{
    for (size_t i = 0; i < cases->count; i++) {
        const rg_result *result = &cases->items[i];
        if (result->verdict == RG_VERDICT_KNOWN_FAILURE)
            rg_print_result(result, RG_TONE_WARY, "KNOWN FAILURE", NULL);
        else if (result->verdict == RG_VERDICT_UNSUPPORTED)
            rg_print_result(result, RG_TONE_WARY, "UNSUPPORTED", NULL);
        else if (result->verdict == RG_VERDICT_PASSED && (verbose || result->warnings.count > 0))
            rg_print_result(result, RG_TONE_GOOD, "PASS", NULL);
    }
}

typedef struct {
    const char *text, *first_case;
    size_t more;
} shared_note;

typedef RG_ARRAY(shared_note) shared_notes;

static void count_note(shared_notes *notes, const char *text, const char *name)
{
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].text, text) == 0) {
            notes->items[i].more++;
            return;
        }
    }
    rg_need_push(notes, (shared_note){text, name, 0});
}

/* A whole folder of goldens tends to earn the same note, so each is said once. */
static void print_notes_of_passes(const rg_result_list *cases)
{
    shared_notes notes = {0};
    for (size_t i = 0; i < cases->count; i++) {
        const rg_result *result = &cases->items[i];
        for (size_t k = 0; result->verdict == RG_VERDICT_PASSED && k < result->notes.count; k++)
            count_note(&notes, result->notes.items[k], result->name);
    }
    for (size_t i = 0; i < notes.count; i++) {
        fputs("note: ", stdout);
        print_plain(notes.items[i].first_case);
        if (notes.items[i].more > 0)
            printf(" and %zu more", notes.items[i].more);
        print_line(": ", notes.items[i].text);
    }
    free(notes.items);
}

static void print_pipelines(const rg_results *results)
{
    size_t ran = 0;
    for (size_t i = 0; i < results->pipelines.count; i++) {
        const rg_pipeline_use *pipeline = &results->pipelines.items[i];
        if (!pipeline->ran)
            continue;
        fputs(ran++ ? ", " : "ran on ", stdout);
        print_plain(pipeline->name);
        fputs(strcmp(pipeline->status, "emulated") == 0 ? " (emulated)" : "", stdout);
    }
    fputs(ran ? "\n" : "", stdout);
    char *engines = rg_describe_engines(results);
    if (engines)
        print_line("engines: ", engines);
    free(engines);
    for (size_t i = 0; i < results->pipelines.count; i++) {
        const rg_pipeline_use *pipeline = &results->pipelines.items[i];
        if (pipeline->ran)
            continue;
        print_toned(RG_TONE_WARY, "skipped ");
        print_plain(pipeline->name);
        print_line(": ", pipeline->why);
    }
}

static void print_totals(const rg_results *results, bool ok)
{
    size_t known = rg_results_count(results, RG_VERDICT_KNOWN_FAILURE);
    size_t unsupported = rg_results_count(results, RG_VERDICT_UNSUPPORTED);
    print_toned(ok ? RG_TONE_GOOD : RG_TONE_BAD, ok ? "OK" : "FAILED");
    printf(": %zu passed, %zu failed", rg_results_count(results, RG_VERDICT_PASSED),
           rg_results_count(results, RG_VERDICT_FAILED));
    if (known)
        printf(", %zu known failure%s", known, rg_plural(known));
    if (unsupported)
        printf(", %zu unsupported", unsupported);
    if (results->shard.count > 0)
        printf(" in shard %u/%u", results->shard.index, results->shard.count);
    printf(" (%.1f s)\n", results->seconds);
}

static void print_briefly(const rg_result *result)
{
    char *message = rg_need_text("%.*s", (int)strcspn(result->message, "\n"), result->message);
    print_toned(RG_TONE_BAD, "FAIL");
    putchar(' ');
    print_plain(result->name);
    print_line(": ", message);
    free(message);
}

/* All but the first of a group, which has been printed in full. */
static void print_rest_of_group(const rg_results *results, const rg_result *const *group, size_t count)
{
    printf("%zu more failure%s at ", count - 1, rg_plural(count - 1));
    print_plain(group[0]->group);
    puts(" (in full in the report, or with --verbose):");
    rg_texts accept = rg_texts_copy(&results->accept);
    size_t mendable = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            print_briefly(group[i]);
        if (group[i]->accept.count > 0 && group[i]->filter && results->accept.count > 0) {
            rg_texts_add(&accept, group[i]->filter);
            mendable++;
        }
    }
    if (mendable > (group[0]->accept.count > 0)) {
        char *command = rg_command_line(&accept);
        printf("  accept %zu of these %zu: ", mendable, count);
        print_line("", command);
        free(command);
    }
    putchar('\n');
    rg_texts_free(&accept);
}

static void print_failures(const rg_results *results, const char *out, bool verbose)
{
    rg_failures failures = rg_results_failures(results);
    for (size_t first = 0, end = 1; first < failures.count; first = end++) {
        while (!verbose && end < failures.count &&
               rg_in_one_group(failures.items[first], failures.items[end]))
            end++;
        rg_print_result(failures.items[first], RG_TONE_BAD, "FAIL", out);
        putchar('\n');
        if (end - first > 1)
            print_rest_of_group(results, failures.items + first, end - first);
    }
    free(failures.items);
}

/* Failures come last, where the eye lands. */
static void print_results(const rg_results *results, const char *out, bool verbose)
{
    const rg_result_list *cases = &results->cases;
    print_quiet_cases(cases, verbose);
    print_notes_of_passes(cases);
    rg_print_lines("orphan golden: ", &results->orphans);
    if (results->orphans.count > 0)
        puts("  no scene uses them; delete them, or add --prune when you next bless");
    rg_print_lines("warning: ", &results->warnings);
    print_failures(results, out, verbose);
    rg_print_lines("error: ", &results->problems);
    print_pipelines(results);
}

int rg_deliver_results(rg_results *results, const char *out, bool verbose)
{
    rg_results_conclude(results);
    bool ok = rg_results_ok(results);
    /* The reports come first, so that `check | head` still leaves them. */
    rg_error error;
    bool written = rg_report_write(results, out, &error);
    if (written)
        rg_report_folder_finish(out);
    print_results(results, out, verbose);
    written = written && rg_report_to_github(results, rg_github_command_stream(), &error);
    if (written) {
        char *page = rg_need(rg_path_join(out, RG_PAGE_FILE));
        print_line("report: ", page);
        free(page);
    }
    print_totals(results, ok && written);
    if (!written)
        return rg_refuse("%s", error.message);
    return ok ? RG_EXIT_OK : RG_EXIT_FAILED;
}
