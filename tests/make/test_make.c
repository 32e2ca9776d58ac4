/* What make install, uninstall and clean may remove. ci/install.sh uses a real install. */
#include "support/support.h"

#include <stdlib.h>

#define make(...) run_program("make", "-C", repository_path("."), __VA_ARGS__)

/* Make is told that these stand-ins are up to date, so that nothing is compiled. */
static void fake_a_build(void)
{
    unsetenv("MAKEFLAGS");
    unsetenv("V");
    const char *const names[] = {"rastergate",           "rastergate.1",
                                 "librastergate.a",      "librastergate-assert.a",
                                 "librastergate-peer.a", "librastergate-consoles.a"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        scratch_write(formatted("built/%s", names[i]), names[i]);
}

TestSuite(make, .init = fake_a_build);

static command_result make_under(const char *prefix, const char *goal)
{
    return make(formatted("BUILD=%s", scratch_path("built")), "PLAYERS=", "--old-file=all",
                formatted("--old-file=%s", scratch_path("built/rastergate.1")),
                formatted("DESTDIR=%s", scratch_path("stage")), formatted("PREFIX=%s", prefix), goal);
}

static const char *staged_files(void)
{
    return run_program("find", "stage", "!", "-type", "d").out;
}

Test(make, installs_whatever_a_header_includes_and_says_little)
{
    command_result result = make_under("/it's \"my\" prefix", "install");
    assert_status(result, 0);
    assert_lacks(result.out, "install-files.sh");
    const char *prefix = scratch_path("stage/it's \"my\" prefix");
    assert_status(run_program("cc", "-fsyntax-only", "-I", formatted("%s/include/rastergate", prefix),
                              formatted("%s/share/doc/rastergate/examples/ps2.c", prefix)),
                  0);
    assert_status(make_under("/it's \"my\" prefix", "uninstall"), 0);
    cr_assert_str_empty(staged_files());
    cr_assert_not(scratch_exists(formatted("%s/share/rastergate", prefix)));
}

Test(make, removes_an_older_versions_files_but_not_the_users)
{
    scratch_write("stage/p/share/rastergate/installed-files.txt", "share/rastergate/cases/retired.lua\n");
    scratch_write("stage/p/share/rastergate/cases/retired.lua", "");
    scratch_write("stage/p/share/rastergate/cases/mine.lua", "");
    assert_status(make_under("/p", "install"), 0);
    cr_assert_not(scratch_exists("stage/p/share/rastergate/cases/retired.lua"));
    assert_status(make_under("/p", "uninstall"), 0);
    cr_assert_str_eq(staged_files(), "stage/p/share/rastergate/cases/mine.lua\n");
}

Test(make, knows_an_install_of_the_first_release_which_has_no_list)
{
    scratch_write("stage/p/share/rastergate/annotations/gfx.lua", "");
    scratch_write("stage/p/include/rastergate/raster/frame.h", "");
    scratch_write("stage/p/bin/rastergate", "");
    assert_status(make_under("/p", "uninstall"), 0);
    cr_assert_str_empty(staged_files());
}

Test(make, leaves_a_checkout_in_the_prefix_alone)
{
    const char *edited = "stage/p/share/rastergate/cases/ps2/toadstool.png";
    scratch_write(edited, "mine");
    command_result result = make_under("/p", "install");
    assert_status(result, 2);
    assert_contains(result.err, "toadstool.png is not from an install");
    assert_status(make_under("/p", "uninstall"), 0);
    cr_assert_str_eq(staged_files(), formatted("%s\n", edited));
    cr_assert_str_eq(scratch_read(edited, NULL), "mine");
}

Test(make, refuses_an_empty_prefix)
{
    command_result result = make_under("", "install");
    assert_status(result, 2);
    assert_contains(result.err, "PREFIX is empty");
    cr_assert_not(scratch_exists("stage"));
}

Test(make, cleans_only_a_folder_that_it_began)
{
    const char *ours = formatted("BUILD=%s", scratch_path("ours"));
    assert_status(make(ours, "clean", scratch_path("ours/obj/src/os/text.o")), 0);
    assert_status(make(ours, "clean"), 0);
    cr_assert_not(scratch_exists("ours"));
    assert_status(make(ours, "clean"), 0);

    const char *home = formatted("BUILD=%s", scratch_path("home"));
    scratch_write("home/notes.txt", "");
    assert_status(make(home, scratch_path("home/obj/src/os/text.o")), 0);
    assert_status(make(home, "clean"), 2);
    assert_contains(make(formatted("%s two", home), "--dry-run", "clean").err, "BUILD must name one folder");
    assert_contains(make("BUILD=", "--dry-run", "clean").err, "BUILD must name one folder");
    cr_assert(scratch_exists("home/notes.txt"));
}

Test(make, prints_one_short_line_for_a_file_unless_asked_for_the_command)
{
    const char *build = formatted("BUILD=%s", scratch_path("built"));
    const char *object = scratch_path("built/obj/src/raster/array.o");
    command_result result = make("--no-print-directory", build, object);
    assert_status(result, 0);
    cr_assert_str_eq(result.out, formatted("  CC   %s\n", object));
    assert_contains(make("--what-if=src/raster/array.c", "V=1", build, object).out, "-ffp-contract=off");
}
