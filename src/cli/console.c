#include "cli/console.h"

#include "cli/options.h"
#include "gate/results.h"
#include "os/path.h"
#include "report/report.h"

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

static void print_lines(const char *start, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        print_line(start, json_is_object(item) ? rg_text_field(item, "text") : json_string_value(item));
    }
}

static void print_warnings(const json_t *warnings)
{
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *warning = json_array_get(warnings, i);
        fputs("  warning: ", stdout);
        if (rg_text_field(warning, "file")) {
            print_plain(rg_text_field(warning, "file"));
            printf(":%lld: ", rg_integer_field(warning, "line"));
        }
        print_line("", rg_text_field(warning, "text"));
    }
}

static void print_field(const char *label, const char *text)
{
    printf("  %s:%*s", label, (int)(strlen("reproduce ") - strlen(label)), "");
    print_line("", text);
}

static void print_command(const json_t *result, const char *key)
{
    const json_t *words = json_object_get(result, key);
    if (json_array_size(words) == 0)
        return;
    char *command = rg_report_command(words);
    print_field(key, command);
    free(command);
}

static void print_pictures(const json_t *result, const char *out)
{
    for (size_t i = 0; out && i < RG_PICTURE_ROLE_COUNT; i++) {
        const char *role = rg_picture_roles[i],
                   *name = rg_text_field(json_object_get(result, "pictures"), role);
        if (!name)
            continue;
        char *path = rg_need(rg_path_join(out, name));
        print_field(role, path);
        free(path);
    }
}

void rg_print_result(const json_t *result, rg_tone tone, const char *heading, const char *out)
{
    bool failed = rg_result_failed(result);
    print_toned(tone, heading);
    putchar(' ');
    print_plain(rg_text_field(result, "name"));
    if (rg_field_is(result, "verdict", "known_failure"))
        print_line(": ", rg_text_field(result, "expectation"));
    else if (rg_field_is(result, "verdict", "unsupported"))
        print_line(": ", rg_text_field(result, "message"));
    else
        putchar('\n');
    if (failed) {
        print_line("  ", rg_text_field(result, "message"));
        print_lines("  ", json_object_get(result, "explanation"));
    }
    print_warnings(json_object_get(result, "warnings"));
    if (failed) {
        print_lines("  note: ", json_object_get(result, "notes"));
        print_pictures(result, out);
        print_command(result, "reproduce");
        print_command(result, "accept");
    }
}

static void print_quiet_cases(const json_t *cases, bool verbose)
{
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (rg_field_is(result, "verdict", "known_failure"))
            rg_print_result(result, RG_TONE_WARY, "KNOWN FAILURE", NULL);
        else if (rg_field_is(result, "verdict", "unsupported"))
            rg_print_result(result, RG_TONE_WARY, "UNSUPPORTED", NULL);
        else if (rg_result_passed(result) &&
                 (verbose || json_array_size(json_object_get(result, "warnings"))))
            rg_print_result(result, RG_TONE_GOOD, "PASS", NULL);
    }
}

/* A whole folder of goldens tends to earn the same note, so each is said once. */
static void print_notes_of_passes(const json_t *cases)
{
    json_t *names_by_note = json_object(), *names;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i), *notes = json_object_get(result, "notes");
        for (size_t k = 0; rg_result_passed(result) && k < json_array_size(notes); k++) {
            const char *text = json_string_value(json_array_get(notes, k));
            if (!json_object_get(names_by_note, text))
                json_object_set_new(names_by_note, text, json_array());
            json_array_append(json_object_get(names_by_note, text), json_object_get(result, "name"));
        }
    }
    const char *note;
    json_object_foreach (names_by_note, note, names) {
        fputs("note: ", stdout);
        print_plain(json_string_value(json_array_get(names, 0)));
        if (json_array_size(names) > 1)
            printf(" and %zu more", json_array_size(names) - 1);
        print_line(": ", note);
    }
    json_decref(names_by_note);
}

static void print_pipelines(const json_t *pipelines)
{
    size_t ran = 0;
    for (size_t i = 0; i < json_array_size(pipelines); i++) {
        const json_t *pipeline = json_array_get(pipelines, i);
        if (!json_is_true(json_object_get(pipeline, "ran")))
            continue;
        fputs(ran++ ? ", " : "ran on ", stdout);
        print_plain(rg_text_field(pipeline, "name"));
        fputs(rg_field_is(pipeline, "status", "emulated") ? " (emulated)" : "", stdout);
    }
    fputs(ran ? "\n" : "", stdout);
    for (size_t i = 0; i < json_array_size(pipelines); i++) {
        const json_t *pipeline = json_array_get(pipelines, i);
        if (json_is_true(json_object_get(pipeline, "ran")))
            continue;
        print_toned(RG_TONE_WARY, "skipped ");
        print_plain(rg_text_field(pipeline, "name"));
        print_line(": ", rg_text_field(pipeline, "why"));
    }
}

static void print_totals(const json_t *results, bool ok)
{
    const json_t *totals = json_object_get(results, "totals"), *shard = json_object_get(results, "shard");
    json_int_t known = rg_integer_field(totals, "known_failure");
    print_toned(ok ? RG_TONE_GOOD : RG_TONE_BAD, ok ? "OK" : "FAILED");
    printf(": %lld passed, %lld failed", rg_integer_field(totals, "passed"),
           rg_integer_field(totals, "failed"));
    if (known)
        printf(", %lld known failure%s", known, rg_plural((uint64_t)known));
    if (rg_integer_field(totals, "unsupported"))
        printf(", %lld unsupported", rg_integer_field(totals, "unsupported"));
    if (json_is_object(shard))
        printf(" in shard %lld/%lld", rg_integer_field(shard, "index"), rg_integer_field(shard, "count"));
    printf(" (%.1f s)\n", json_number_value(json_object_get(results, "seconds")));
}

/* Failures come last, where the eye lands. */
static void print_results(const json_t *results, const char *out, bool verbose)
{
    const json_t *cases = json_object_get(results, "cases"), *orphans = json_object_get(results, "orphans");
    print_quiet_cases(cases, verbose);
    print_notes_of_passes(cases);
    print_lines("orphan golden: ", orphans);
    if (json_array_size(orphans) > 0)
        puts("  no scene uses them; delete them, or add --prune when you next bless");
    print_lines("warning: ", json_object_get(results, "warnings"));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        if (rg_result_failed(json_array_get(cases, i))) {
            rg_print_result(json_array_get(cases, i), RG_TONE_BAD, "FAIL", out);
            putchar('\n');
        }
    }
    print_lines("error: ", json_object_get(results, "problems"));
    print_pipelines(json_object_get(results, "pipelines"));
}

int rg_deliver_results(json_t *results, const char *out, bool verbose, rg_error *error)
{
    if (!results)
        return rg_refuse("%s", error->message);
    bool ok = rg_results_conclude(results);
    /* The reports come first, so that `check | head` still leaves them. */
    bool written = rg_report_write(results, out, error);
    print_results(results, out, verbose);
    written = written && rg_report_to_github(results, stdout, error);
    if (written) {
        char *page = rg_need(rg_path_join(out, "index.html"));
        print_line("report: ", page);
        free(page);
    }
    print_totals(results, ok && written);
    json_decref(results);
    if (!written)
        return rg_refuse("%s", error->message);
    return ok ? RG_EXIT_OK : RG_EXIT_FAILED;
}
