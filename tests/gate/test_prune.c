#include "gate/fixture.h"

Test(prune, orphans_are_judged_from_the_whole_suite)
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
    write_passing_case("z"); /* so that no more than half go */
    assert_status(check("a"), 0);
    cr_assert_eq(json_array_size(json_object_get(results_in("build/report"), "orphans")), 5);
    assert_status(bless("a", "--prune"), 0);
    cr_assert_str_eq(run_shell("LC_ALL=C ls golden").out,
                     "README\na.png\nbroken@4.png\nframed@1.png\nunselected.png\nz.png\n");
}

Test(prune, an_orphan_is_found_when_a_helper_makes_the_scene)
{
    write_scene("a", "1", "");
    write_picture("golden/a.png", 1);
    write_scene("_maker", "1", "frames = {1},");
    scratch_write("cases/made.lua", "return require('_maker')");
    write_picture("golden/made.png", 1);
    assert_contains(check("a").out, "orphan golden: golden/made.png");
}

Test(prune, pruning_spares_textures_and_what_links_lead_to)
{
    write_scene("a", "1", "");
    write_picture("cases/texture.png", 1);
    write_picture("photos/b.png", 1);
    assert_status(bless("--golden", "cases", "--prune"), 2);
    assert_status(run_shell("mkdir golden && ln -s ../photos golden/link"), 0);
    assert_status(bless("--prune"), 2);
    cr_assert(scratch_exists("cases/texture.png") && scratch_exists("photos/b.png"));
}

/* Enough goldens in use that the rule about most of them stays out of the way. */
static void write_bystanders(void)
{
    for (int i = 0; i < 4; i++)
        write_passing_case(formatted("other/%d", i));
}

static void assert_prunes_only(const char *orphan, const char *golden_folder)
{
    const char *before = contents_of(".");
    write_picture(orphan, 9);
    command_result result = check("other", "--golden", golden_folder);
    assert_status(result, 0);
    cr_assert_eq(json_array_size(json_object_get(results_in("build/report"), "orphans")), 1, "%s",
                 result.out);
    shell("rm -r build");
    result = bless("other", "--golden", golden_folder, "--prune");
    assert_status(result, 0);
    assert_contains(result.out, ", 1 removed");
    cr_assert_str_eq(contents_of("."), before);
}

Test(prune, a_golden_is_in_use_under_all_its_names)
{
    write_bystanders();
    write_scene("latest/a", "1", "");
    write_picture("golden/v2/a.png", 1);
    shell("ln -s v2 golden/latest");
    assert_prunes_only("golden/v2/old.png", "golden");
    shell("mv cases/latest cases/v2");
    assert_prunes_only("golden/v2/old.png", "golden");
}

Test(prune, a_linked_folder_stays_when_it_is_emptied)
{
    write_bystanders();
    shell("mkdir golden/v2 && ln -s v2 golden/latest");
    assert_prunes_only("golden/v2/old.png", "golden");
}

Test(prune, a_linked_golden_keeps_each_step_to_its_picture)
{
    write_bystanders();
    write_scene("a", "1", "");
    write_picture("golden/store/end.png", 1);
    shell("ln -s store/step.png golden/a.png && ln -s end.png golden/store/step.png");
    assert_prunes_only("golden/store/old.png", "golden");
}

Test(prune, an_unused_link_goes_and_its_target_stays)
{
    write_bystanders();
    const char *before = contents_of("golden");
    shell("ln -s other/0.png golden/old.png");
    assert_contains(bless("--prune").out, "removed golden/old.png");
    cr_assert_str_eq(contents_of("golden"), before);
}

static void write_textured_scene(const char *name, const char *texture, const char *keys)
{
    write_scene(name, formatted("(function() %s; return 1 end)()", texture), keys);
}

Test(prune, what_any_scene_reads_among_the_goldens_stays)
{
    write_bystanders();
    shell("mv golden cases/golden");
    write_textured_scene("plain", "gfx.texture { path = 'golden/wood.png' }", "");
    write_textured_scene("late", "if frame == 2 then gfx.texture { path = 'golden/late.png' } end",
                         "frames = {1, 2},");
    write_textured_scene("_twin", "gfx.texture { path = 'golden/twin.png' }", "");
    write_scene("same", "1", "same_as = '_twin',");
    const char *const pictures[] = {"wood", "late", "twin", "plain", "late@1", "late@2"};
    for (int i = 0; i < 6; i++)
        write_picture(formatted("cases/golden/%s.png", pictures[i]), 1);
    assert_prunes_only("cases/golden/old.png", "cases/golden");

    write_scene("plain", "error('before it reads its texture')", "");
    const char *before = contents_of("cases");
    assert_status(bless("other", "--golden", "cases/golden", "--prune"), 0);
    cr_assert_str_eq(contents_of("cases"), before);
}

Test(prune, a_texture_is_not_blessed_over)
{
    write_textured_scene("wood", "gfx.texture { path = 'wood.png' }", "");
    write_textured_scene("floor", "gfx.texture { path = 'stone.png' }", "");
    write_scene("stone", "1", "");
    write_picture("cases/wood.png", 77);
    write_picture("cases/stone.png", 77);
    assert_contains(bless("--golden", "cases", "wood").out, "a scene reads cases/wood.png");
    assert_contains(bless("--golden", "cases", "stone").out, "a scene reads cases/stone.png");
    assert_status(check("--golden", "cases"), 1);
    assert_contains(bless("--golden", "cases", "--from", "build/report").out, "2 refused");
    cr_assert(square_red("cases/wood.png") == 77 && square_red("cases/stone.png") == 77);
    assert_status(bless("--golden", "cases", "stone", "--force"), 0);
}

Test(prune, nothing_goes_after_a_refusal)
{
    write_bystanders();
    write_picture("golden/old.png", 1);
    write_passing_case("a");
    write_scene("a", "5", "probes = {{at = {2, 3}, color = {6, 0, 0, 255}}},");
    command_result result = bless("--prune", "--force");
    assert_status(result, 1);
    assert_contains(result.out, "pruned nothing");
    cr_assert(scratch_exists("golden/old.png"));
}

Test(prune, the_golden_of_a_renamed_scene_stays_if_we_cannot_draw_it)
{
    write_bystanders();
    write_picture("golden/old-name.png", 1);
    write_scene("new-name", "1", "golden_from = 'Mesa',");
    assert_status(bless("--prune"), 1);
    assert_contains(bless("other", "--prune").err, "new-name has no golden");
    assert_status(bless("--prune", "--force"), 1);
    assert_status(bless("other", "--prune", "--force"), 2);
    scratch_write("cases/new-name.lua", "return {{");
    assert_status(bless("other", "--prune"), 2);
    write_scene("new-name", "1", "");
    scratch_write("cases/expectations.txt", "fail new-name: a bug\n");
    assert_status(bless("--prune"), 2);
    cr_assert(scratch_exists("golden/old-name.png"));
    assert_contains(bless("--prune", "--force").out, "0 written, 4 unchanged, 1 kept, 0 refused, 1 removed");
}

Test(prune, most_of_the_goldens_need_force)
{
    write_bystanders();
    write_scene("x/a", "2", "");
    write_passing_case("a");
    const char *before = contents_of("golden");
    command_result result = bless("--cases", "cases/x", "--prune");
    assert_status(result, 2);
    assert_contains(result.err, "4 of the 5 goldens");
    cr_assert_str_eq(contents_of("golden"), before);

    shell("rm -r cases/x cases/a.lua cases/other/[01].lua");
    assert_contains(bless("--prune").err, "3 of the 5 goldens");
    assert_status(bless("--prune", "--force"), 0);
    shell("rm cases/other/2.lua");
    assert_status(bless("--prune"), 0);
    cr_assert_str_eq(shell("find golden -type f"), "golden/other/3.png\n");
}

Test(prune, a_name_need_not_be_utf8)
{
    write_bystanders();
    assert_prunes_only("golden/caf\xe9/\xe8.png", "golden");
}

Test(prune, the_force_that_it_asks_for_replaces_no_protected_golden)
{
    write_scene("theirs", "1", "golden_from = 'hardware',");
    write_picture("golden/theirs.png", 2);
    write_picture("golden/old/a.png", 1);
    write_picture("golden/old/b.png", 1);
    assert_contains(bless("--prune", "--force").out, "1 kept, 0 refused, 2 removed");
    cr_assert_eq(square_red("golden/theirs.png"), 2);
    assert_contains(bless("--prune", "--force").out, "1 written");
}

Test(prune, a_folder_of_the_suite_is_not_taken_for_the_suite)
{
    write_passing_case("a");
    write_passing_case("x/y/a");
    write_scene("x/y/a", "2", "");
    write_scene("x/y/theirs", "2", "golden_from = 'hardware',");
    const char *before = contents_of("golden");
    assert_contains(bless("--cases", "cases/x/y", "--prune").err, "Is cases/x/y the whole suite?");
    cr_assert_str_eq(contents_of("golden"), before);
}
