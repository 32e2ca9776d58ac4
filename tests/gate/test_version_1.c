/* version-1/ holds a suite and the reports that release 0.1.0 made of it, with its page cut short. Every
   later build must read them. Never write them again. */
#include "gate/fixture.h"

static void copy_suite(void)
{
    assert_status(run_program("cp", "-r", repository_path("tests/gate/version-1/."), "."), 0);
}

TestSuite(version_1, .init = copy_suite);

/* Fields may be added. `filter` is for jq, and drops what may differ. */
static void assert_has_all_of(const char *stored, const char *filter)
{
    command_result missing =
        run_program("jq", "-c", "--slurpfile", "new", "build/report/results.json",
                    formatted("%s | del(.. | .seconds?, .rastergate?) | . as $old | paths(type != \"object\" "
                              "and (type != \"array\" or length == 0))"
                              " as $p | select(($new[0] | getpath($p[:-1]) | has($p[-1]) | not) or"
                              " ($old | getpath($p)) != ($new[0] | getpath($p))) | $p",
                              filter),
                    stored);
    assert_status(missing, 0);
    cr_assert_str_empty(missing.out, "%s", missing.out);
}

Test(version_1, a_new_report_has_every_field_with_the_same_value)
{
    shell("mkdir bin && ln -s \"$0\" bin/rastergate");
    assert_status(run_shell("PATH=$PWD/bin:$PATH rastergate check --pipeline scalar"), 1);
    assert_has_all_of("report/results.json",
                      "del(.pipelines[] | .status, .why) | .cases[].reproduce |= .[:4]");
}

Test(version_1, shards_merge_and_lose_nothing)
{
    command_result result = merge("shard-1", "shard-2");
    assert_status(result, 1);
    assert_contains(result.out, "2 passed, 3 failed, 1 known failure");
    assert_contains(result.out, "would go unnoticed");
    assert_has_all_of("report/results.json", "del(.warnings)");
    /* The scripts belong to the page, and are written anew with it. */
    shell("diff -r -x '*.js' report/pictures build/report/pictures");
    shell("cd report && find pictures -name '*.js' | (cd ../build/report && xargs ls)");

    assert_status(check("--shard", "2/2", "--out", "new"), 1);
    assert_status(merge("shard-1", "new"), 2);
}

Test(version_1, its_pictures_can_be_accepted)
{
    assert_status(bless("--from", "report", "changed", "sub"), 0);
    cr_assert(square_red("golden/changed.png") == 11 && square_red("golden/sub/frames@20.png") == 20);
    write_picture("golden/changed.png", 12);
    assert_status(bless("--from", "report", "changed"), 1);
}

Test(version_1, its_pictures_may_have_unescaped_names)
{
    shell(
        "for f in cases/changed* golden/changed* report/pictures/changed*; do mv $f ${f/changed/a:b}; done\n"
        "sed -i -E 's,([\"/])changed([\".]),\\1a:b\\2,g' report/results.json");
    assert_contains(bless("--from", "report", "a:b").out, "1 written");
}

Test(version_1, a_new_run_knows_the_folder_as_ours)
{
    assert_status(check("wide", "--out", "report"), 0);
    cr_assert_str_eq(shell("ls report/pictures"), "wide.actual.png\n");
}
