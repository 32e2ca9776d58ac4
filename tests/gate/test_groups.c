/* Failures that blame one line. */
#include "gate/fixture.h"

static void write_helper(int red)
{
    scratch_write("cases/_square.lua",
                  formatted("return function()\n"
                            "  gfx.draw { mesh = gfx.quad(2, 2, 2, 2), color = {%d, 1, 0} }\n"
                            "end\n",
                            red));
}

/* a, c@0, c@1 and d share the helper's line, and d also fails a probe. b fails alone. */
static command_result break_suite(void)
{
    write_helper(0);
    scratch_write("cases/a.lua", "return { size = {8, 8}, draw = require('_square') }");
    scratch_write("cases/c.lua", "return { size = {8, 8}, frames = {0, 1}, draw = require('_square') }");
    scratch_write("cases/d.lua", "return { size = {8, 8}, draw = require('_square'),\n"
                                 "  probes = { { at = {2, 2}, color = {0, 255, 0} } } }");
    write_scene("b", "1", "");
    assert_status(bless(EVERYTHING), 0);
    write_helper(1);
    write_scene("b", "2", "");
    return check(EVERYTHING);
}

Test(groups, print_the_first_in_full_and_name_the_rest)
{
    const char *text = break_suite().out;
    const char *const lines[] = {"FAIL a\n",
                                 "reproduce:",
                                 "3 more failures at cases/_square.lua:2",
                                 "FAIL c@0: 4 of 64 pixels differ",
                                 "FAIL c@1: ",
                                 "FAIL d: the probe at 2,2",
                                 "FAIL b\n",
                                 "reproduce:"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        assert_contains(text, lines[i]);
        text = strstr(text, lines[i]) + 1;
    }
    assert_contains(check("--verbose").out, "FAIL c@1\n");
}

Test(groups, lose_nothing_in_the_files)
{
    break_suite();
    cr_assert_str_eq(rg_text_field(result_of("c@1"), "group"), "cases/_square.lua:2");
    cr_assert_gt(json_array_size(json_object_get(result_of("c@1"), "explanation")), 0);
    cr_assert(json_is_null(json_object_get(result_of("b"), "group")));
    assert_contains(strstr(scratch_read("build/report/junit.xml", NULL), "name=\"d\""), "this draw owns 4");
}

Test(groups, offer_one_command_for_what_a_golden_mends)
{
    assert_status(paste(break_suite().out, "accept 3 of these 4: "), 0);
    assert_contains(check(EVERYTHING).out, "3 passed, 2 failed");
    assert_verdict("b", "failed");
    assert_verdict("d", "failed");
}

Test(groups, span_the_folders_that_share_a_helper)
{
    write_helper(0);
    scratch_write("cases/a/b/deep.lua", "return { size = {8, 8}, draw = require('_square') }");
    assert_status(bless(EVERYTHING), 0);
    assert_contains(break_suite().out, "4 more failures at cases/_square.lua:2");
}

Test(groups, are_not_made_of_failures_that_blame_no_line)
{
    write_scene("new", "1", "frames = {0, 1},");
    assert_contains(check(EVERYTHING).out, "FAIL new@1\n");
}
