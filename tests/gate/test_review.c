/* Ways of blessing with a look first, renames, another renderer's pictures, and reports of `diff`. */
#include "gate/fixture.h"

#define accept_report(...) run_rastergate("bless", "--from", "build/report", __VA_ARGS__)
#define with_renderer(command, ...) run_rastergate(command, "--renderer", "cp theirs.png {out}", __VA_ARGS__)

static void write_failures(void)
{
    for (const char *name = "abcd"; *name; name++) {
        write_scene(formatted("%c", *name), "2", "");
        write_picture(formatted("golden/%c.png", *name), 1);
    }
}

static const char *reds(void)
{
    return formatted("%d%d%d%d", square_red("golden/a.png"), square_red("golden/b.png"),
                     square_red("golden/c.png"), square_red("golden/d.png"));
}

static command_result answer(const char *answers, const char *options)
{
    return run_shell(formatted("printf '%s' | \"$0\" bless --pipeline scalar -i %s", answers, options));
}

Test(review, a_dry_run_changes_nothing)
{
    write_failures();
    write_scene("new/e", "3", "");
    write_picture("golden/orphan.png", 9);
    const char *before = contents_of("golden");
    command_result result = bless("--dry-run", "--prune");
    assert_status(result, 0);
    assert_contains(result.out, "would write golden/a.png: 4 of 64 pixels differ");
    assert_contains(result.out, "would write golden/new/e.png: there is no golden yet");
    assert_contains(result.out, "would remove golden/orphan.png");
    check(EVERYTHING);
    assert_contains(accept_report("-n").out, "dry run: 5 to write");
    assert_contains(answer("a\\n", "-n").out, "dry run: 5 to write");
    cr_assert_str_eq(contents_of("golden"), before);
}

Test(review, only_accepted_failures_are_written)
{
    write_failures();
    assert_contains(answer("", "").out, "0 written, 0 unchanged, 0 kept, 0 refused, 4 skipped");
    command_result result = answer("n\\nwhat\\n\\nYes\\r\\nq\\ny\\n", "");
    assert_status(result, 0);
    assert_contains(result.out, "(3/4) Accept");
    assert_contains(result.out, "build/review/pictures/c.diff.png");
    cr_assert_str_eq(reds(), "1211");
    check(EVERYTHING);
    assert_status(answer("n\\na\\n", "--from build/report"), 0);
    cr_assert_str_eq(reds(), "1222");
    write_scene("broken", "nil", "");
    assert_status(answer("y\\n", ""), 1);
    cr_assert_str_eq(reds(), "2222");
}

Test(review, a_renamed_case_is_offered_its_old_golden)
{
    write_scene("new/x", "1", "");
    write_scene("new/y", "1", "golden_from = 'hardware', tolerance = {channel = 1, reason = 'rounding'},");
    write_scene("other", "7", "");
    write_picture("golden/old/w.png", 1);
    write_picture("golden/old/y.png", 2);
    write_picture("golden/unlike.png", 8);
    command_result result = check(EVERYTHING);
    assert_contains(rg_text_field(result_of("new/x"), "message"),
                    "renamed: its picture matches the unused golden/old/w.png");
    assert_lacks(rg_text_field(result_of("other"), "message"), "renamed");
    assert_contains(bless("--rename", "-n").out, "would move golden/old/y.png to golden/new/y.png");
    assert_contains(paste(result.out, "accept:").out, "moved golden/old/w.png to golden/new/x.png");
    assert_contains(answer("y\\nn\\n", "").out, "Move the old golden?");
    cr_assert_str_eq(shell("find golden | sort"),
                     "golden\ngolden/new\ngolden/new/x.png\ngolden/new/y.png\ngolden/unlike.png\n");
    cr_assert_eq(square_red("golden/new/y.png"), 2);
}

Test(review, a_plain_bless_tells_of_a_rename)
{
    write_scene("x", "1", "");
    write_scene("other", "7", "");
    write_picture("golden/old name.png", 1);
    write_picture("golden/unlike.png", 8);
    assert_contains(bless("-n").out, "unused golden/old name.png\n  note: to move that: add --rename");
    assert_lacks(bless("other").out, "renamed");
    assert_status(paste(bless(EVERYTHING).out, "to move that:"), 0);
    cr_assert_str_eq(shell("ls golden"), "other.png\nunlike.png\nx.png\n");

    write_picture("old/a.png", 1);
    write_picture("new/b.png", 1);
    diff("old", "new");
    assert_status(paste(accept_report("b").out, "to move that:"), 0);
    assert_status(diff("old", "new"), 0);
}

Test(review, of_equal_orphans_the_likeliest_name_is_moved)
{
    for (const char *name = "ab"; *name; name++) {
        write_picture(formatted("old/x/%c.png", *name), 1);
        write_picture(formatted("new/y/%c.png", *name), 1);
    }
    diff("old", "new");
    assert_contains(accept_report("--rename", "y/b").out, "moved old/x/b.png to old/y/b.png");
    diff("old", "new");
    assert_status(accept_report("--rename"), 0);
    assert_status(diff("old", "new"), 0);
}

Test(review, a_pinned_picture_may_depart_from_probes)
{
    write_scene("a", "100", "golden_from = 'hardware', probes = {{at = {2, 3}, color = {100, 0, 0, 255}}},");
    write_picture("theirs.png", 90);
    command_result result = with_renderer("check", EVERYTHING);
    assert_status(result, 1);
    assert_contains(paste(result.out, "accept:").out, "departs from some of the scene's probes");
    result = with_renderer("check", EVERYTHING);
    assert_status(result, 0);
    assert_contains(result.out, "note: a: the pinned picture departs");
    assert_contains(with_renderer("bless", EVERYTHING).out, "1 unchanged");

    write_picture("theirs.png", 91);
    assert_status(with_renderer("check", EVERYTHING), 1);
    assert_cause("a", "pixels_differ");
    assert_status(accept_report(EVERYTHING), 2);
    assert_contains(accept_report("--renderer", "not run").out, "1 written");
    assert_status(with_renderer("check", EVERYTHING), 0);

    /* A probe that the pinned picture meets is held, and so is every probe against a golden that is not
     * pinned. */
    write_picture("theirs.png", 100);
    assert_status(with_renderer("bless", EVERYTHING), 0);
    write_picture("theirs.png", 90);
    with_renderer("check", EVERYTHING);
    assert_cause("a", "probe_failed");
    write_picture("golden/a.png", 90);
    assert_status(with_renderer("check", EVERYTHING), 1);
    assert_contains(with_renderer("bless", EVERYTHING).out, "kept golden/a.png: it comes from hardware");
}

Test(review, a_renderer_without_a_sound_picture_pins_nothing)
{
    write_scene("a", "1", "");
    assert_status(run_rastergate("bless", "--renderer", "false {out}"), 1);
    command_result result = run_rastergate("bless", "--renderer", "sh -c 'exit 77' {out}");
    assert_status(result, 1);
    assert_contains(result.out, "1 unsupported");
    shell("ppmmake red 3 3 | pnmtopng >theirs.png");
    assert_contains(with_renderer("bless", EVERYTHING).out, "is 3x3, but the scene's size is 8x8");
    assert_status(with_renderer("bless", "--pipeline", "scalar"), 2);
    cr_assert_not(scratch_exists("golden"));
}

Test(review, a_report_of_diff_is_blessed_into_its_first_folder)
{
    write_picture("old/a.PNG", 1);
    write_picture("new/a.png", 2);
    write_picture("new/x/caf\xe9.png", 3);
    write_picture("old/gone.png", 4);
    shell(
        "pngtopam old/a.PNG >old/b.ppm; pngtopam new/a.png >new/b.ppm; echo 1 >old/c.exr; echo 2 >new/c.exr");
    assert_status(diff("old", "new"), 1);
    shell("mv new elsewhere");
    assert_status(accept_report("absent"), 2);
    assert_contains(accept_report("x").out, "1 written");
    command_result result = accept_report(EVERYTHING);
    assert_contains(result.out, "3 written, 1 unchanged, 1 kept");
    assert_contains(accept_report("--prune").out, "removed old/gone.png");
    shell("cmp old/b.ppm elsewhere/b.ppm");
    assert_contains(diff("old", "elsewhere").out, "OK: 4 passed");
    cr_assert_str_empty(shell("find build/report -name '*.file'"));
}

Test(review, a_report_of_diff_is_not_trusted)
{
    write_picture("old/a.png", 1);
    write_picture("new/a.png", 2);
    diff("old", "new");
    write_picture("old/a.png", 3);
    assert_contains(accept_report(EVERYTHING).out, "has changed since the report");
    shell("mv old moved");
    assert_contains(accept_report(EVERYTHING).err, "name it with --golden");
    assert_status(accept_report("--golden", "moved", "--force"), 0);
    cr_assert_eq(square_red("moved/a.png"), 2);

    shell("cp build/report/results.json saved");
    const char *const files[] = {"../a.png", scratch_path("a.png"), "Makefile"};
    for (int i = 0; i < 3; i++) {
        shell(formatted("jq '.cases[0].golden_file = \"%s\"' saved >build/report/results.json", files[i]));
        cr_assert_neq(accept_report("--golden", "moved", "--force").status, 0);
    }
    cr_assert_str_eq(shell("ls moved"), "a.png\n");
    cr_assert_not(scratch_exists("a.png"));
}
