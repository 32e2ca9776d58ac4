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

Test(bless, an_old_report_does_not_undo_a_later_blessing)
{
    write_picture("golden/changed.png", 1);
    scratch_write("golden/damaged.png", "damaged");
    const char *const names[] = {"changed", "damaged", "missing"};
    for (int i = 0; i < 3; i++)
        write_scene(names[i], "2", "");
    assert_status(check("--out", "old"), 1);
    for (int i = 0; i < 3; i++)
        write_scene(names[i], "3", "");
    assert_status(bless(EVERYTHING), 0);

    const char *blessed = contents_of("golden");
    command_result result = bless("--from", "old");
    assert_status(result, 1);
    assert_contains(result.out, "golden/changed.png has changed since the report");
    assert_contains(result.out, "3 refused");
    cr_assert_str_eq(contents_of("golden"), blessed);
    assert_status(bless("--from", "old", "--force"), 0);
    cr_assert_eq(square_red("golden/missing.png"), 2);
}

Test(bless, a_report_replaces_the_goldens_that_it_saw)
{
    write_scene("changed", "2", "");
    write_picture("golden/changed.png", 1);
    write_scene("damaged", "2", "");
    scratch_write("golden/damaged.png", "damaged");
    assert_status(check("--out", "ci"), 1);
    shell("cp -r ci cut && rm cut/pictures/changed.golden.png");
    assert_contains(bless("--from", "cut", "changed").out, "cannot tell whether");
    assert_contains(bless("--from", "ci").out, "2 written");
    assert_contains(bless("--from", "ci").out, "2 unchanged");
}

Test(bless, every_named_case_must_be_in_the_report)
{
    write_scene("a", "1", "");
    write_scene("b", "frame", "frames = {1, 2},");
    assert_status(check("a", "b@1"), 1);
    command_result result = bless("--from", "build/report", "a", "b@1", "b@2");
    assert_status(result, 2);
    assert_contains(result.err, "1 of 3 filters, such as 'b@2'");
    cr_assert_not(scratch_exists("golden"));
    result = bless("--from", "build/report", "a", "b");
    assert_contains(result.out, "2 written");
    assert_contains(result.out, "warning: the report lacks 1 of the selected cases, such as b@2");
}

Test(bless, reproducing_a_case_leaves_the_report)
{
    write_scene("a", "1", "");
    write_scene("b", "1", "");
    const char *out = check(EVERYTHING).out, *report = contents_of("build/report");
    command_result again = paste(out, "reproduce:");
    assert_contains(again.out, "0 passed, 1 failed");
    const char *second = contents_of("build/reproduce");
    assert_status(paste(again.out, "reproduce:"), 1);
    cr_assert_str_eq(contents_of("build/report"), report);
    cr_assert_str_eq(contents_of("build/reproduce"), second);
    assert_contains(bless("--from", "build/report", "a", "b").out, "2 written");
}
