#include "report/github.h"
#include "report/report.h"
#include "results/format.h"
#include "support/support.h"

#include <stdlib.h>

#define AWKWARD "</script><!-- ]]> & \"q\" | *b* `c` 100%\t\r\n::error::x \xc3\xa9"

static rg_results results;
static rg_error error;

/* Valid until the next is added. */
static rg_result *add_case(const char *name, rg_verdict verdict, const char *message)
{
    rg_need_push(&results.cases, (rg_result){.name = rg_need_copy(name),
                                             .verdict = verdict,
                                             .message = rg_need_copy(message),
                                             .scene = rg_need_copy("cases/a.lua")});
    return &results.cases.items[results.cases.count - 1];
}

static void set_accept(rg_result *result, const char *filter)
{
    rg_texts_add(&result->accept, "bless");
    rg_texts_add(&result->accept, filter);
}

static void start(void)
{
    rg_need_push(&results.pipelines, (rg_pipeline_use){"sse", "native", "", true, NULL});
    rg_need_push(&results.pipelines, (rg_pipeline_use){"neon", "emulated", "", false, NULL});
}

TestSuite(formats, .init = start);

static const char *written(const char *name)
{
    cr_assert(rg_report_write(&results, scratch_folder(), &error), "%s", error.message);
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
    cr_assert(rg_report_to_github(&results, stream, &error), "%s", error.message);
    fclose(stream);
    return scratch_read("annotations", NULL);
}

Test(formats, junit_maps_each_verdict)
{
    add_case("a/b/good", RG_VERDICT_PASSED, "");
    rg_result *bad = add_case("bad", RG_VERDICT_FAILED, "3 pixels differ");
    bad->cause = RG_CAUSE_PIXELS_DIFFER;
    rg_remarks_add(&bad->explanation, "  by draw 2", NULL, 0);
    set_accept(bad, "a b");
    add_case("listed", RG_VERDICT_KNOWN_FAILURE, "")->expectation = "no mipmaps yet";
    add_case("other", RG_VERDICT_UNSUPPORTED, "no shaders");
    rg_texts_add(&results.problems, "shard 2 is missing");
    written("junit.xml");
    assert_xpath(
        "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //testsuite/@skipped)",
        "5112");
    assert_xpath("concat(count(//testcase), count(//failure), count(//error), count(//skipped))", "5112");
    assert_xpath("string(//testcase[not(*)]/@classname)", "a.b");
    assert_xpath("string(//failure[@type='pixels_differ'])",
                 "3 pixels differ\n  by draw 2\nAccept: bless 'a b'");
    assert_xpath("string(//testcase[@name='listed']/skipped/@message)", "known failure: no mipmaps yet");
    assert_xpath("count(//testcase/*[not(starts-with(., @message)) or . = ''])", "0");
    assert_xpath("string(//error)", "shard 2 is missing");
    assert_xpath("string(//property[@name='pipeline.neon']/@value)", "skipped");
}

Test(formats, junit_keeps_text_as_text)
{
    add_case(AWKWARD, RG_VERDICT_FAILED, AWKWARD "\x1b[0m\xef\xbf\xbf\xe9");
    written("junit.xml");
    assert_xpath("string(//testcase/@name)", AWKWARD);
    assert_xpath("string(//failure)", AWKWARD "\\x1b[0m\xef\xbf\xbd\\xe9");
}

Test(formats, the_page_holds_the_results_unchanged)
{
    add_case(AWKWARD, RG_VERDICT_FAILED, AWKWARD);
    const char *opening = "type=\"application/json\">";
    const char *data = strstr(written("index.html"), opening) + strlen(opening);
    json_t *embedded = json_loadb(data, strcspn(data, "<"), 0, NULL);
    json_t *wanted = rg_results_to_json(&results);
    cr_assert(json_equal(embedded, wanted));
    json_decref(wanted);
    json_decref(embedded);
}

Test(formats, the_plain_list_keeps_text_as_text_and_links_to_late_pictures)
{
    add_case("<a> \"b\"", RG_VERDICT_FAILED, "<img>")->pictures[RG_ROLE_ACTUAL] = "p/\"a\" #1.png";
    for (int i = 1; i <= 100; i++)
        add_case("more", RG_VERDICT_FAILED, "")->pictures[RG_ROLE_ACTUAL] = (char *)formatted("p/%d.png", i);
    const char *page = written("index.html");
    assert_contains(page, "<section id=\"/&lt;a&gt; &quot;b&quot;\">");
    assert_contains(page, "<pre>&lt;img&gt;</pre>");
    assert_contains(page, "src=\"p/%22a%22%20%231.png\"");
    assert_contains(page, "src=\"p/99.png\"");
    assert_lacks(page, "src=\"p/100.png\"");
    assert_contains(page, "href=\"p/100.png\"");
}

Test(formats, only_cases_that_did_not_pass_get_picture_scripts)
{
    const rg_image image = {.width = 2, .height = 1, .pixels = (uint8_t[8]){0}};
    cr_assert(rg_png_save(scratch_path("p/good.png"), &image, RG_PNG_QUICK, &error));
    cr_assert(rg_png_save(scratch_path("p/bad.png"), &image, RG_PNG_QUICK, &error));
    scratch_write("p/damaged.png", "hello");
    add_case("damaged", RG_VERDICT_FAILED, "")->pictures[RG_ROLE_ACTUAL] = "p/damaged.png";
    add_case("good", RG_VERDICT_PASSED, "")->pictures[RG_ROLE_ACTUAL] = "p/good.png";
    add_case("bad", RG_VERDICT_FAILED, "")->pictures[RG_ROLE_ACTUAL] = "p/bad.png";
    assert_contains(written("p/bad.png.js"), "width: 2, height: 1, channels: 4, depth: 8");
    cr_assert_not(scratch_exists("p/damaged.png.js"));
    cr_assert_not(scratch_exists("p/good.png.js"));
}

Test(formats, the_summary_keeps_text_in_its_cell_and_commands_in_their_block)
{
    set_accept(add_case("a|b", RG_VERDICT_FAILED, "<img> *b*\n# c"), "x\n# y");
    const char *summary = written("summary.md");
    assert_contains(summary, "## rastergate failed");
    assert_contains(summary, "| a\\|b | &lt;img\\> \\*b\\*<br># c |");
    assert_contains(summary, "\n    bless 'x\n    # y'\n");
    assert_contains(summary, "sse, neon (**skipped**)");
}

Test(formats, the_summary_of_a_disaster_stays_small)
{
    for (int i = 0; i < 2000; i++)
        add_case("name", RG_VERDICT_FAILED, formatted("%01000d", i));
    const char *summary = written("summary.md");
    assert_contains(summary, "And 1950 more");
    cr_assert_lt(strlen(summary), 50000);
}

Test(formats, annotations_point_at_lines_from_the_workspace_root)
{
    rg_result *result = add_case("a:b", RG_VERDICT_FAILED, "100%\n::error::x");
    rg_result_point_at(result, scratch_write("suite/cases/a,b.lua", ""), 7);
    rg_remarks_add(&result->warnings, "too wide", "w.lua", 2);
    add_case("listed", RG_VERDICT_KNOWN_FAILURE, "");
    cr_assert_str_empty(annotations());

    setenv("GITHUB_ACTIONS", "true", 1);
    setenv("GITHUB_WORKSPACE", scratch_folder(), 1);
    setenv("GITHUB_STEP_SUMMARY", scratch_write("job.md", "earlier\n"), 1);
    cr_assert_str_eq(annotations(),
                     "::warning file=w.lua,line=2,title=a%3Ab::too wide\n"
                     "::error file=suite/cases/a%2Cb.lua,line=7,title=a%3Ab::100%25%0A::error::x\n");
    assert_contains(scratch_read("job.md", NULL), "earlier\n## rastergate failed");
}

static int count_lines(const char *text, const char *start)
{
    int count = 0;
    for (; *text; text = strchr(text, '\n') + 1)
        count += rg_starts_with(text, start);
    return count;
}

Test(formats, the_tenth_annotation_names_those_that_would_be_dropped)
{
    setenv("GITHUB_ACTIONS", "true", 1);
    for (int i = 1; i <= 10; i++) {
        add_case(formatted("case%d", i), RG_VERDICT_FAILED, "differs");
        rg_texts_format(&results.orphans, "golden/%d.png", i);
    }
    cr_assert_eq(count_lines(annotations(), "::error title=case"), 10);
    add_case("case11", RG_VERDICT_FAILED, "differs");
    rg_texts_add(&results.warnings, "no case matches");
    const char *text = annotations();
    cr_assert(count_lines(text, "::error") == 10 && count_lines(text, "::warning") == 10);
    assert_contains(text, "And 2 more errors; see the job summary and the report.%0Acase10%0Acase11\n");
    assert_contains(
        text, "And 2 more warnings; see the job summary and the report.%0Agolden/9.png%0Agolden/10.png\n");
}

Test(formats, a_file_that_cannot_be_written_is_named)
{
    scratch_write("index.html/in the way", "");
    cr_assert_not(rg_report_write(&results, scratch_folder(), &error));
    assert_contains(error.message, "index.html");
}
