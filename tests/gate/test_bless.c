#include "gate/fixture.h"

Test(bless, writes_only_what_changed)
{
    write_scene("new/a", "frame", "frames = {3, 4},");
    write_scene("same", "5", "");
    write_picture("golden/same.png", 5);
    assert_status(run_shell("touch -d 2001-01-01 golden/same.png"), 0);
    assert_contains(bless(EVERYTHING).out, "2 written, 1 unchanged");
    cr_assert_eq(square_red("golden/new/a@4.png"), 4);
    cr_assert_str_eq(run_shell("date -r golden/same.png +%Y").out, "2001\n");
    assert_status(check(EVERYTHING), 0);
}

Test(bless, refuses_a_failed_probe_even_by_force)
{
    write_scene("a", "5", "probes = {{at = {2, 3}, color = {6, 0, 0, 255}}},");
    write_scene("b", "5", "");
    assert_status(bless("--force"), 1);
    cr_assert(!scratch_exists("golden/a.png") && scratch_exists("golden/b.png"));
}

Test(bless, spares_another_program_s_golden_and_a_known_failure_s)
{
    write_scene("theirs", "5", "golden_from = 'Mesa',");
    assert_status(bless(EVERYTHING), 1);
    write_picture("golden/theirs.png", 6);
    write_scene("known", "5", "");
    write_picture("golden/known.png", 6);
    scratch_write("cases/expectations.txt", "fail known: a bug\n");
    assert_lacks(check(EVERYTHING).out, "accept:");
    assert_contains(bless(EVERYTHING).out, "2 kept");
    cr_assert(square_red("golden/theirs.png") == 6 && square_red("golden/known.png") == 6);
    assert_status(bless("--force"), 0);
    cr_assert(square_red("golden/theirs.png") == 5 && square_red("golden/known.png") == 5);
}

Test(bless, takes_the_report_s_pictures_and_not_its_own)
{
    write_scene("a", "frame", "frames = {1, 2},");
    write_scene("b", "7", "");
    assert_status(check("--out", "ci"), 1);
    write_scene("a", "99", "frames = {1, 2},");
    assert_status(bless("--from", "ci", "a@2"), 0);
    cr_assert_str_eq(run_shell("ls golden").out, "a@2.png\n");
    cr_assert_eq(square_red("golden/a@2.png"), 2);
    assert_contains(bless("--from", "ci").out, "2 written, 1 unchanged");
}

static void assert_report_refused(const char *tampering, int status)
{
    assert_status(run_shell(formatted("rm -rf bad && cp -r ci bad && cd bad && %s", tampering)), 0);
    assert_status(bless("--from", "bad"), status);
    cr_assert(!scratch_exists("golden") && !scratch_exists("evil.png"), "after %s", tampering);
}

Test(bless, a_report_without_the_selected_case_is_no_success)
{
    write_scene("a", "1", "");
    write_scene("b", "1", "");
    assert_status(check("a"), 1);
    command_result result = bless("--from", "build/report", "b");
    assert_status(result, 2);
    assert_contains(result.err, "none of the selected cases");
}

Test(bless, does_not_trust_a_report)
{
    write_scene("a", "5", "probes = {{at = {2, 3}, color = {5, 0, 0, 255}}},");
    write_picture("secret.png", 5);
    write_picture("wrong.png", 6);
    assert_status(check("--out", "ci"), 1);
    assert_report_refused("sed -i 's|\"name\": \"a\"|\"name\": \"../evil\"|' results.json", 2);
    assert_report_refused("sed -i 's|\"name\": \"a\"|\"name\": \"evil\"|' results.json", 1);
    assert_report_refused("sed -i 's|\"name\": \"a\"|\"name\": \"a@0\"|' results.json", 1);
    assert_report_refused("sed -i 's|pictures/a.actual.png|../secret.png|' results.json", 1);
    assert_report_refused("sed -i 's|golden_missing|pipelines_differ|' results.json", 1);
    assert_report_refused("sed -i 's|\"version\": 1|\"version\": 2|' results.json", 2);
    assert_report_refused("sed -i 's|\"renderer\": null|\"renderer\": \"x\"|' results.json", 2);
    assert_report_refused("ln -sf ../../secret.png pictures/a.actual.png", 1);
    assert_report_refused("cp ../wrong.png pictures/a.actual.png", 1);
    assert_report_refused("truncate -s 60 pictures/a.actual.png", 1);
    assert_report_refused("truncate -s 60 results.json", 2);
    assert_status(bless("--from", "ci"), 0);
}

Test(bless, orphans_are_judged_from_the_whole_suite)
{
    write_scene("a", "1", "");
    write_scene("framed", "1", "frames = {1},");
    write_scene("refused", "error('no')", "expect_error = 'no',");
    write_scene("unselected", "1", "");
    scratch_write("cases/broken.lua", "return {{");
    const char *const goldens[] = {"a",       "framed@1",   "framed@2", "framed@01", "framed",
                                   "refused", "unselected", "broken@4", "old/b"};
    for (int i = 0; i < 9; i++)
        write_picture(formatted("golden/%s.png", goldens[i]), 1);
    scratch_write("golden/README", "mine");
    assert_status(check("a"), 0);
    cr_assert_eq(json_array_size(json_object_get(results_in("build/report"), "orphans")), 5);
    assert_status(bless("a", "--prune"), 0);
    cr_assert_str_eq(run_shell("LC_ALL=C ls golden").out,
                     "README\na.png\nbroken@4.png\nframed@1.png\nunselected.png\n");
}

Test(bless, an_orphan_is_found_when_a_helper_makes_the_scene)
{
    write_scene("a", "1", "");
    write_picture("golden/a.png", 1);
    write_scene("_maker", "1", "frames = {1},");
    scratch_write("cases/made.lua", "return require('_maker')");
    write_picture("golden/made.png", 1);
    assert_contains(check("a").out, "orphan golden: golden/made.png");
}

Test(bless, pruning_spares_textures_and_what_links_lead_to)
{
    write_scene("a", "1", "");
    write_picture("cases/texture.png", 1);
    write_picture("photos/b.png", 1);
    assert_status(bless("--golden", "cases", "--prune"), 2);
    assert_status(run_shell("mkdir golden && ln -s ../photos golden/link"), 0);
    assert_status(bless("--prune"), 2);
    cr_assert(scratch_exists("cases/texture.png") && scratch_exists("photos/b.png"));
}
