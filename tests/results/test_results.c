#include "results/command.h"
#include "results/format.h"
#include "support/support.h"

#include <stdlib.h>

static rg_error error;

Test(results, a_case_that_nothing_decided_fails)
{
    rg_results results = {0};
    rg_need_push(&results.cases, (rg_result){.name = rg_need_copy("a")});
    cr_assert_not(rg_results_ok(&results));
    rg_results_conclude(&results);
    cr_assert(rg_result_failed(&results.cases.items[0]) && results.cases.items[0].breakdown);
    cr_assert_not(rg_results_ok(&results));
    rg_results_free(&results);
}

Test(results, a_failure_overrules_a_pass_and_is_never_undone)
{
    rg_result result = {0};
    rg_result_pass(&result);
    rg_result_fail(&result, RG_CAUSE_PIXELS_DIFFER, "first");
    rg_result_pass(&result);
    rg_result_unsupported(&result, "no");
    cr_assert(rg_result_failed(&result) && !result.breakdown);
    rg_result_fail(&result, RG_CAUSE_CRASH, "second");
    cr_assert(result.cause == RG_CAUSE_PIXELS_DIFFER && result.breakdown);
    cr_assert_str_eq(result.message, "first\nsecond");
    rg_result_free(&result);
}

static bool parses(const char *run_fields, const char *case_fields)
{
    const char *text = formatted(
        "{\"format\": \"rastergate-results\", \"version\": 1, \"rastergate\": \"9\", \"command\": "
        "\"check\",%s"
        "\"cases\": [{\"name\": \"a\", \"verdict\": \"passed\"}, {\"name\": \"b\", \"verdict\": \"failed\","
        "\"message\": \"m\"%s}]}",
        run_fields, case_fields);
    rg_results results;
    bool parsed = rg_results_parse("r.json", text, strlen(text), &results, &error);
    cr_assert(!parsed || !rg_results_ok(&results));
    rg_results_free(&results);
    return parsed;
}

Test(results, later_fields_and_causes_are_ignored_and_totals_are_not_believed)
{
    cr_assert(parses("\"ok\": true, \"totals\": {\"failed\": 0}, \"new\": [1],",
                     ", \"cause\": \"new\", \"new\": {}"),
              "%s", error.message);
}

Test(results, an_unsound_field_is_named)
{
    const char *const faults[][3] = {
        {"\"problems\": [null],", "", "r.json has no sound 'problems'"},
        {"\"shard\": {\"index\": 3, \"count\": 2, \"selection\": \"\"},", "", "no sound 'index'"},
        {"\"pipelines\": [7],", "", "no sound 'pipelines'"},
        {"", ", \"verdict\": \"fine\"", "r.json: case 2 has no sound 'verdict'"},
        {"", ", \"verdict\": null", "no sound 'verdict'"},
        {"", ", \"name\": \"x/../../b\"", "no sound 'name'"},
        {"", ", \"message\": null", "no sound 'message'"},
        {"", ", \"size\": [8, -1]", "no sound 'size'"},
        {"", ", \"pictures\": {\"actual\": 1}", "no sound 'actual'"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        cr_assert_not(parses(faults[i][0], faults[i][1]), "%s", faults[i][2]);
        assert_contains(error.message, faults[i][2]);
    }
}

Test(results, a_command_keeps_its_bytes_through_json_and_a_shell)
{
    rg_texts command = {0};
    const char *const words[] = {"printf", "[%s]", "-caf\xe9 '%s\\n\"$x", "caf\xc3\xa9"};
    for (int i = 0; i < 4; i++)
        rg_texts_add(&command, words[i]);
    rg_texts stored = rg_command_as_utf8(&command);
    rg_texts_add(&stored, "one more");
    char *line = rg_command_line(&stored);
    cr_assert_str_eq(run_program("sh", "-c", line).out, formatted("[%s][%s][one more]", words[2], words[3]));
    free(line);
    rg_texts_free(&stored);
    rg_texts_free(&command);
}
