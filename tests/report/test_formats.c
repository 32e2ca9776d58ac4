#include "report/report.h"
#include "support/support.h"

#include <stdlib.h>

#define AWKWARD "</script><!-- ]]> & \"q\" | *b* `c` 100%\t\r\n::error::x \xc3\xa9"

static json_t *results;
static rg_error error;

static json_t *add_case(const char *name, const char *verdict, const char *message)
{
    json_t *entry = json_pack("{ss ss ss ss}", "name", name, "verdict", verdict, "message", message, "scene",
                              "cases/a.lua");
    json_array_append_new(json_object_get(results, "cases"), entry);
    json_t *totals = json_object_get(results, "totals");
    for (int i = 0; i < 2; i++) {
        const char *key = i ? verdict : "cases";
        json_object_set_new(totals, key, json_integer(json_integer_value(json_object_get(totals, key)) + 1));
    }
    return entry;
}

static void update(json_t *object, const char *json)
{
    cr_assert_eq(json_object_update_new(object, json_loads(json, 0, NULL)), 0);
}

static void start(void)
{
    results = json_pack("{sb s{} s[]}", "ok", false, "totals", "cases");
    update(results, "{\"pipelines\": [{\"name\": \"sse\", \"status\": \"native\", \"ran\": true},"
                    "{\"name\": \"neon\", \"status\": \"emulated\", \"ran\": false}]}");
}

TestSuite(formats, .init = start);

static const char *written(const char *name)
{
    cr_assert(rg_report_write(results, scratch_folder(), &error), "%s", error.message);
    return scratch_read(name, NULL);
}

static void assert_xpath(const char *expression, const char *expected)
{
    command_result query = run_program("xmllint", "--xpath", expression, "junit.xml");
    assert_status(query, 0);
    cr_assert_str_eq(query.out, formatted("%s\n", expected));
}

static const char *annotations(void)
{
    FILE *stream = fopen(scratch_path("annotations"), "w");
    cr_assert(rg_report_to_github(results, stream, &error), "%s", error.message);
    fclose(stream);
    return scratch_read("annotations", NULL);
}

Test(formats, junit_maps_each_verdict)
{
    add_case("a/b/good", "passed", "");
    update(add_case("bad", "failed", "3 pixels differ"),
           "{\"cause\": \"pixels_differ\", \"explanation\": [{\"text\": \"  by draw 2\"}],"
           "\"accept\": [\"rastergate\", \"bless\", \"a b\"]}");
    update(add_case("listed", "known_failure", ""), "{\"expectation\": \"no mipmaps yet\"}");
    add_case("other", "unsupported", "no shaders");
    update(results, "{\"problems\": [\"shard 2 is missing\"]}");
    written("junit.xml");
    assert_xpath(
        "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)",
        "5112");
    assert_xpath("concat(count(//testcase), count(//failure), count(//error), count(//skipped))", "5112");
    assert_xpath("string(//testcase[not(*)]/@classname)", "a.b");
    assert_xpath("string(//failure[@type='pixels_differ'])",
                 "3 pixels differ\n  by draw 2\nAccept: rastergate bless 'a b'");
    assert_xpath("string(//testcase[@name='listed']/skipped/@message)", "known failure: no mipmaps yet");
    assert_xpath("string(//property[@name='pipeline.neon']/@value)", "skipped");
}

Test(formats, junit_keeps_text_as_text)
{
    add_case(AWKWARD, "failed", AWKWARD "\x1b[0m\xef\xbf\xbf");
    written("junit.xml");
    assert_xpath("string(//testcase/@name)", AWKWARD);
    assert_xpath("string(//failure)", AWKWARD "\\x1b[0m\xef\xbf\xbd");
}

Test(formats, the_page_holds_the_results_unchanged)
{
    add_case(AWKWARD, "failed", AWKWARD);
    const char *opening = "type=\"application/json\">";
    const char *data = strstr(written("index.html"), opening) + strlen(opening);
    json_t *embedded = json_loadb(data, strcspn(data, "<"), 0, NULL);
    cr_assert(json_equal(embedded, results));
    json_decref(embedded);
}

Test(formats, only_cases_that_did_not_pass_get_picture_scripts)
{
    scratch_write("p/good.png", "good");
    scratch_write("p/bad.png", "hello");
    update(add_case("good", "passed", ""), "{\"pictures\": {\"actual\": \"p/good.png\"}}");
    update(add_case("bad", "failed", ""), "{\"pictures\": {\"actual\": \"p/bad.png\", \"golden\": null}}");
    assert_contains(written("p/bad.png.js"), "\"aGVsbG8=\"");
    cr_assert_not(scratch_exists("p/good.png.js"));
}

Test(formats, the_summary_keeps_text_in_its_cell_and_commands_in_their_block)
{
    update(add_case("a|b", "failed", "<img> *b*\n# c"), "{\"accept\": [\"bless\", \"x\\n# y\"]}");
    const char *summary = written("summary.md");
    assert_contains(summary, "## rastergate failed");
    assert_contains(summary, "| a\\|b | &lt;img\\> \\*b\\*<br># c |");
    assert_contains(summary, "\n    bless 'x\n    # y'\n");
    assert_contains(summary, "sse, neon (**skipped**)");
}

Test(formats, the_summary_of_a_disaster_stays_small)
{
    for (int i = 0; i < 2000; i++)
        add_case("name", "failed", formatted("%01000d", i));
    const char *summary = written("summary.md");
    assert_contains(summary, "And 1950 more");
    cr_assert_lt(strlen(summary), 50000);
}

Test(formats, annotations_point_at_lines_from_the_workspace_root)
{
    json_t *entry = add_case("a:b", "failed", "100%\n::error::x");
    json_object_set_new(entry, "file", json_string(scratch_write("suite/cases/a,b.lua", "")));
    update(entry,
           "{\"line\": 7, \"warnings\": [{\"text\": \"too wide\", \"file\": \"w.lua\", \"line\": 2}]}");
    add_case("listed", "known_failure", "");
    cr_assert_str_empty(annotations());

    setenv("GITHUB_ACTIONS", "true", 1);
    setenv("GITHUB_WORKSPACE", scratch_folder(), 1);
    setenv("GITHUB_STEP_SUMMARY", scratch_write("job.md", "earlier\n"), 1);
    cr_assert_str_eq(annotations(),
                     "::warning file=w.lua,line=2,title=a%3Ab::too wide\n"
                     "::error file=suite/cases/a%2Cb.lua,line=7,title=a%3Ab::100%25%0A::error::x\n");
    assert_contains(scratch_read("job.md", NULL), "earlier\n## rastergate failed");
}

Test(formats, a_file_that_cannot_be_written_is_named)
{
    scratch_write("index.html/in the way", "");
    cr_assert_not(rg_report_write(results, scratch_folder(), &error));
    assert_contains(error.message, "index.html");
}
