#include "support/support.h"

#include <unistd.h>

/* The golden comes from: rastergate render src/cli/init/triangle.lua -o src/cli/init/triangle.png */
Test(init, the_new_suite_passes_the_gate)
{
    assert_status(run_rastergate("init"), 0);
    assert_contains(scratch_read(".github/workflows/rastergate.yml", NULL), "run: rastergate check");
    assert_status(run_rastergate("check"), 0);
}

Test(init, git_ignores_the_report_and_nothing_of_the_suite)
{
    assert_status(run_program("git", "init", "--quiet"), 0);
    assert_status(run_rastergate("init", "art", "--ci", "none"), 0);
    scratch_write("art/build/report/index.html", "");
    scratch_write("art/cases/build/wall.lua", "");
    cr_assert_str_eq(
        run_program("git", "ls-files", "--others", "--exclude-standard").out,
        "art/.gitignore\nart/cases/build/wall.lua\nart/cases/triangle.lua\nart/golden/triangle.png\n");
}

Test(init, leaves_the_users_files_alone)
{
    scratch_write("cases/triangle.lua", "mine");
    scratch_write(".gitignore", "*.o\r\n*.a");
    cr_assert_eq(symlink("elsewhere", scratch_path(".gitlab-ci.yml")), 0);
    command_result result = run_rastergate("init", "--ci", "GitLab");
    assert_status(result, 0);
    assert_contains(result.out, "kept    cases/triangle.lua");
    assert_contains(result.out, "kept    .gitlab-ci.yml");
    cr_assert_str_eq(scratch_read("cases/triangle.lua", NULL), "mine");
    assert_contains(result.out, "add the line /build/");
    cr_assert_str_eq(scratch_read(".gitignore", NULL), "*.o\r\n*.a");
    cr_assert_not(scratch_exists(".gitlab-ci.yml"));
    cr_assert_not(scratch_exists("golden"), "our golden does not belong to the user's scene");
}

Test(init, makes_the_folder_that_it_is_given)
{
    assert_status(run_rastergate("init", "a b/c", "--ci", "none"), 0);
    cr_assert(scratch_exists("a b/c/cases/triangle.lua") && scratch_exists("a b/c/golden/triangle.png"));
    cr_assert_not(scratch_exists("a b/c/.github") || scratch_exists("cases"));
}

Test(init, refuses_what_it_cannot_do)
{
    assert_status(run_rastergate("init", "--ci", "other"), 2);
    scratch_write("cases", "a file");
    command_result result = run_rastergate("init");
    assert_status(result, 2);
    assert_contains(result.err, "cases");
}
