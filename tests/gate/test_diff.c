#include "gate/fixture.h"

#define diff(...) run_rastergate("diff", __VA_ARGS__)

Test(diff, two_files)
{
    write_picture("a.png", 10);
    write_picture("b.png", 13);
    assert_status(diff("a.png", "a.png", "-o", "d.png"), 0);
    cr_assert_lt(square_red("d.png"), 255);
    assert_status(diff("a.png", "b.png", "-o", "d.png"), 1);
    cr_assert_eq(square_red("d.png"), 255);
    assert_status(diff("a.png", "b.png", "--channel", "2", "--pixels", "3"), 1);
    assert_status(diff("a.png", "b.png", "--channel", "3"), 0);
    assert_status(diff("a.png", "b.png", "--pixels", "4"), 0);
    assert_status(diff("a.png", "b.png", "--ignore", "2,3,2,1"), 1);
    assert_status(diff("a.png", "b.png", "--ignore", "2,3,2,1", "--ignore", "0,4,99,1"), 0);
    assert_contains(diff("a.png", "b.png", "--ignore", "0,0,8,8").out, "nothing was compared");
    assert_status(diff("a.png", "b.png", "-o", "b.png"), 2);
    assert_status(diff("a.png", "absent.png"), 2);
    scratch_write("text.png", "text");
    assert_status(diff("text.png", "text.png"), 2);
    assert_status(diff("a.png", "."), 2);
}

Test(diff, a_file_may_be_a_pipe)
{
    write_picture("a.png", 10);
    write_picture("b.png", 13);
    assert_status(run_shell("\"$0\" diff <(sleep 0.1; cat a.png) a.png"), 0);
    assert_status(run_shell("cat b.png | \"$0\" diff a.png /dev/stdin"), 1);
    assert_status(run_shell("mkfifo idle; \"$0\" diff idle a.png"), 2);
}

Test(diff, two_folders)
{
    write_picture("old/same.png", 1);
    write_picture("new/same.PNG", 1);
    write_picture("old/x/_changed.png", 1);
    write_picture("new/x/_changed.png", 2);
    write_picture("old/removed.png", 1);
    write_picture("new/y/added.png", 1);
    scratch_write("old/junk.png", "junk");
    scratch_write("new/junk.png", "junk");
    assert_status(diff("old", "new/"), 1);
    assert_verdict("same", "passed");
    assert_cause("x/_changed", "pixels_differ");
    assert_cause("removed", "actual_missing");
    assert_cause("y/added", "golden_missing");
    assert_cause("junk", "golden_unreadable");
    cr_assert(scratch_exists("build/report/index.html"));

    scratch_write("known", "fail junk: not a picture\ntolerate 1,0 x: rounding\n");
    for (int failures = 2; failures > 0; failures--) {
        command_result result = diff("old", "new", "--expectations", "known");
        assert_contains(result.out, formatted("%d failed", failures));
        assert_status(paste(result.out, "accept:"), 0);
    }
    assert_status(diff("old", "new", "--expectations", "known"), 0);
}

Test(diff, empty_folders_do_not_pass)
{
    scratch_write("a/note", "");
    assert_status(diff("a", "a"), 2);
}
