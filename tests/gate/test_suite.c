#include "gate/fixture.h"

static void write_suite(void)
{
    write_scene("n64/a", "1", "");
    write_scene("n64/deep/b", "frame", "frames = {16, 2},");
    write_scene("n64x", "1", "");
    write_scene("n64/_parts/c", "1", "");
    write_scene(".hidden", "1", "");
}

#define assert_listed(wanted, ...) cr_assert_str_eq(run_rastergate("list", __VA_ARGS__).out, wanted)

Test(suite, filters_are_paths_names_or_globs)
{
    write_suite();
    const char *folder = "n64/a\nn64/deep/b@2\nn64/deep/b@16\n";
    assert_listed(formatted("%sn64x\n", folder), EVERYTHING);
    assert_listed(formatted("%sn64x\n", folder), "cases");
    assert_listed(folder, "n64");
    assert_listed(folder, "n64/*");
    assert_listed(folder, "./cases/n64/");
    assert_listed(folder, scratch_path("cases/n64"), "n64/a", "n64/deep/b@2");
    assert_listed("n64/a\n", "cases/n64/a.lua");
    assert_listed("n64/deep/b@16\n", "*@1?");
    assert_listed("n64x\tA square.\n", "n64x", "--titles");
    assert_status(run_rastergate("list", "cases/n64/_parts/c.lua"), 2);
}

Test(suite, extensions_may_have_any_case_but_names_must_be_distinct)
{
    write_scene("a", "1", "");
    write_picture("golden/a.PNG", 1);
    assert_status(run_shell("mv cases/a.lua cases/a.LUA"), 0);
    assert_status(check(EVERYTHING), 0);
    write_scene("a@1", "1", "");
    assert_contains(check(EVERYTHING).err, "named like a frame");
    write_scene("a", "1", "");
    assert_contains(check(EVERYTHING).err, "same name");
}

Test(suite, a_broken_link_is_never_passed_over)
{
    write_scene("a", "1", "");
    assert_status(run_shell("ln -s nowhere cases/b.lua"), 0);
    assert_status(check("b"), 1);
    shell("ln -s ../submodule cases/folder");
    assert_contains(check("a").err, "cases/folder is a link that leads nowhere");
    assert_status(run_shell("rm cases/folder && ln -s . cases/circle"), 0);
    assert_status(check("a"), 2);
}

Test(suite, shards_cover_it_once_and_merge_misses_none)
{
    write_suite();
    assert_status(bless(EVERYTHING), 0);
    for (int i = 1; i <= 4; i++)
        assert_status(check("--shard", formatted("%d/4", i), "--out", formatted("s%d", i)), 0);
    command_result result = merge("s4", "s3", "s2", "s1");
    assert_status(result, 0);
    assert_contains(result.out, "4 passed, 0 failed");
    cr_assert_eq(square_red("build/report/pictures/n64/deep/b@16.actual.png"), 16);

    result = merge("s1", "s2", "s3");
    assert_status(result, 1);
    assert_contains(result.out, "shard 4/4 is missing");
    assert_status(merge("s1", "s2", "s3", "lost"), 1);
    assert_status(merge("s1", "s2", "s3", "s3"), 2);
    assert_status(merge("s1", "s2", "s3", "s4", "--out", "s1"), 2);
    assert_status(check("n64", "--shard", "4/4", "--out", "other"), 0);
    assert_status(merge("s1", "s2", "s3", "other"), 2);

    write_scene("n64/a", "2", "");
    for (int i = 1; i <= 4; i++)
        assert_status(check("--shard", formatted("%d/4", i), "--out", formatted("s%d", i)), i == 1);
    assert_status(merge("s1", "s2", "s3", "s4"), 1);
    assert_status(bless("--from", "build/report"), 0);
    cr_assert_eq(square_red("golden/n64/a.png"), 2);
}

Test(suite, known_failures_pass_and_unexpected_passes_fail)
{
    write_suite();
    scratch_write("cases/Expectations.TXT", "\xef\xbb\xbf# notes\r\n\r\nFAIL N64/A: no golden: yet\r\n"
                                            "fail\tn64/deep : all frames\r\nfail *x: glob\r\nfail gone: old");
    command_result result = check(EVERYTHING);
    assert_status(result, 0);
    assert_contains(result.out, "0 passed, 0 failed, 4 known failures");
    assert_contains(result.out, "Expectations.TXT:6: no case matches 'gone'");
    cr_assert_str_eq(rg_text_field(result_of("n64/a"), "expectation"), "no golden: yet");
    write_picture("golden/n64/deep/b@2.png", 2);
    assert_status(check(EVERYTHING), 1);
    assert_cause("n64/deep/b@2", "unexpected_pass");
    assert_verdict("n64/deep/b@16", "known_failure");
}

Test(suite, an_expectation_covers_no_longer_name)
{
    write_scene("a", "1", "frames = {1, 16},");
    write_scene("ab", "1", "");
    scratch_write("known", "fail a@1: one frame\n");
    assert_status(check("--expectations", "known"), 1);
    assert_verdict("a@1", "known_failure");
    assert_verdict("a@16", "failed");
    scratch_write("known", "fail a: one scene\n");
    assert_contains(check("--expectations", "known").out, "1 failed, 2 known");
}

Test(suite, a_bad_expectation_names_its_line)
{
    write_scene("a", "1", "");
    const char *const lines[] = {"a: why",
                                 "fail a",
                                 "fail a:  ",
                                 "fail : why",
                                 "tolerate a: why",
                                 "tolerate 1 a: why",
                                 "tolerate 1,2 a: why",
                                 "tolerate 256,0 a: b"};
    for (int i = 0; i < 8; i++) {
        scratch_write("known", formatted("\n%s\n", lines[i]));
        command_result result = check("--expectations", "known");
        assert_status(result, 2);
        assert_contains(result.err, "known:2: ");
    }
    assert_status(check("--expectations", "absent"), 2);
}

Test(suite, expectations_may_have_any_line_ends)
{
    write_scene("a", "1", "");
    write_scene("b", "1", "");
    const char *const ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 3; i++) {
        const char *end = ends[i];
        scratch_write("known",
                      formatted("# notes%s%sfail a: one%sfail b: two%sfail c: three", end, end, end, end));
        command_result result = check("--expectations", "known");
        assert_contains(result.out, "0 failed, 2 known failures");
        assert_contains(result.out, "known:5: no case matches 'c'");
        cr_assert_str_eq(rg_text_field(result_of("a"), "expectation"), "one");
    }
}

Test(suite, frames_may_be_listed_in_any_order)
{
    write_scene("a", "frame", "frames = {30, 7, 200, 9},");
    assert_contains(bless(EVERYTHING).out, "4 written");
    command_result result = check(EVERYTHING);
    assert_contains(result.out, "4 passed, 0 failed");
    assert_lacks(result.out, "orphan");
    assert_listed("a@7\na@9\na@30\na@200\n", EVERYTHING);
}
