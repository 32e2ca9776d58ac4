/* The assertion library, and `collect`. ci/installed-libraries.sh uses them from an install. */
#include "assert/golden.h"
#include "assert/records.h"
#include "gate/fixture.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define collect(...) run_rastergate("collect", __VA_ARGS__)
#define accept_report(...) run_rastergate("bless", "--from", "build/report", __VA_ARGS__)

static rg_error why;
#define matches(name, ...) rg_matches_golden(name, RG_PIXELS(__VA_ARGS__), __FILE__, __LINE__, &why)

static void enter_scratch(void)
{
    cr_assert_eq(chdir(scratch_folder()), 0);
}

TestSuite(assertions, .init = enter_scratch);

/* As write_picture draws it. */
static bool square_matches(const char *name, uint8_t red)
{
    uint8_t pixels[8][8][3] = {0};
    pixels[3][2][0] = pixels[3][3][0] = pixels[4][2][0] = pixels[4][3][0] = red;
    return rg_matches_golden(name, RG_PIXELS(pixels, 8, 8, RG_PIXELS_RGB8), __FILE__, __LINE__,
                             &(rg_error){0});
}

Test(assertions, every_format_stride_and_row_order)
{
    shell("mkdir -p tests/golden; echo P3 1 2 255 255 130 8 0 4 132 | pnmtopng >tests/golden/color.png;"
          "echo P2 2 2 255 1 2 3 4 | pnmtopng >tests/golden/grey.png");
    cr_assert_golden("color", "\377\202\10\377\0\4\204\377", 1, 2, RG_PIXELS_RGBA8);
    cr_assert_golden("color", "\10\202\377\377\204\4\0\377", 1, 2, RG_PIXELS_BGRA8);
    cr_assert_golden("color", "\377\202\10x\0\4\204x", 1, 2, RG_PIXELS_RGBX8);
    cr_assert_golden("color", "\10\202\377x\204\4\0x", 1, 2, RG_PIXELS_BGRX8);
    cr_assert_golden("color", "\377\202\10\0\4\204", 1, 2, RG_PIXELS_RGB8);
    cr_assert_golden("color.png", "\204\4\0xx\10\202\377", 1, 2, RG_PIXELS_BGR8, 5, RG_BOTTOM_UP);
    const uint16_t words[] = {31 << 11 | 32 << 5 | 1, 1 << 5 | 16};
    cr_assert_golden("color", words, 1, 2, RG_PIXELS_RGB565);
    cr_assert_golden("color", words + 1, 1, 2, RG_PIXELS_RGB565, -2, RG_BOTTOM_UP);
    cr_expect_golden("grey", "\1\2x\3\4", 2, 2, RG_PIXELS_GREY8, .stride = 3);
    cr_assert_not(matches("color", words, 1, 2, RG_PIXELS_RGB565, .rows = RG_BOTTOM_UP));
    cr_assert_not(matches("color", "\377\202\10\376\0\4\204\377", 1, 2, RG_PIXELS_RGBA8));
    cr_assert_not(matches("grey", "\1\2\3\4", 4, 1, RG_PIXELS_GREY8));
    assert_contains(why.message, "the size differs");
}

Test(assertions, tolerances_and_bad_arguments)
{
    shell("mkdir -p tests/golden; echo P2 2 2 255 1 2 3 4 | pnmtopng >tests/golden/a.png");
#define off_by_two(...) matches("a", "\1\2\3\6", 2, 2, RG_PIXELS_GREY8, __VA_ARGS__)
    cr_assert(off_by_two(.channel = 2) && off_by_two(.pixels = 1) && off_by_two(.percent = 25));
    cr_assert(off_by_two(.ignored = &(rg_rect){1, 1, 1, 1}, .ignored_count = 1));
    cr_assert_not(off_by_two(.percent = 24) || off_by_two(.channel = 1));
    assert_contains(why.message, "a: 1 of 4 pixels differs from golden, by up to 2");
    cr_assert_not(off_by_two(.channel = -1) || off_by_two(.pixels = -1) || off_by_two(.percent = 101));
    cr_assert_not(off_by_two(.stride = 1, .pixels = 4));
    assert_contains(why.message, "a row takes 2 bytes");
    cr_assert_not(matches("a", NULL, 2, 2, RG_PIXELS_GREY8) || matches("a", "", 0, 2, RG_PIXELS_GREY8) ||
                  matches("a", "", 2, 2, 99));
    const char *const names[] = {"", "../a", "/a", "a/../a", "a/", ".png", NULL};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        cr_assert_not(square_matches(names[i], 1) || matches(names[i], "\1", 1, 1, RG_PIXELS_GREY8));
        assert_contains(why.message, "cannot name a golden");
    }
}

Test(assertions, a_bad_name_fails_the_report_too)
{
    write_picture("tests/golden/a.png", 1);
    cr_assert(square_matches("a", 1) && !square_matches("../caf\xe9", 1));
    command_result result = collect("-v");
    assert_status(result, 1);
    assert_contains(result.out, "cannot name a golden");
    assert_lacks(result.out, "accept:");
}

Test(assertions, a_run_is_collected_and_accepted)
{
    assert_status(collect("-v"), 2);
    cr_assert_not(square_matches("menu/caf\xe9: open", 1) || square_matches("-b", 2));
    cr_assert_not(scratch_exists("tests"));
    command_result result = collect("-v");
    assert_status(result, 1);
    assert_cause("-b", "golden_missing");
    cr_assert_str_eq(rg_text_field(result_of("-b"), "file"), __FILE__);
    assert_status(collect("-v"), 2); /* the records are spent, and the report stays */
    assert_contains(paste(result.out, "accept:").out, "1 written");
    assert_contains(accept_report("-v").out, "1 written, 1 unchanged");
    cr_assert_eq(square_red("tests/golden/menu/caf\xe9: open.png"), 1);

    cr_assert(square_matches("-b", 2));
    result = collect("-v");
    assert_status(result, 0);
    assert_contains(result.out, "no assertion in this run used 1 golden");
}

Test(assertions, a_pass_hides_a_failure_only_of_an_earlier_run)
{
    write_picture("tests/golden/a.png", 1);
    cr_assert(square_matches("a", 1) && !square_matches("a", 2) && square_matches("a", 1));
    assert_status(collect("-v"), 1);
    cr_assert_eq(square_red("build/report/pictures/a.actual.png"), 2);
    cr_assert_eq(square_red("tests/golden/a.png"), 1);
    cr_assert_not(square_matches("a", 2));
    rg_start_run();
    cr_assert(square_matches("a", 1));
    assert_status(collect("-v"), 0);
}

static void *assert_many(void *own_name)
{
    bool right = true;
    for (int i = 0; i < 10; i++)
        right &= square_matches("shared", 1) && !square_matches("wrong", 2) && !square_matches(own_name, 3);
    return right ? own_name : NULL;
}

Test(assertions, processes_and_threads_assert_at_once)
{
    write_picture("tests/golden/shared.png", 1);
    write_picture("tests/golden/wrong.png", 1);
    for (int digit = '0'; digit < '4'; digit++) {
        if (fork() != 0)
            continue;
        char names[2][4] = {{'a', '/', (char)digit}, {'b', '/', (char)digit}};
        pthread_t thread;
        void *other = NULL;
        pthread_create(&thread, NULL, assert_many, names[0]);
        bool right = assert_many(names[1]);
        pthread_join(thread, &other);
        _exit(!(right && other));
    }
    for (int status; wait(&status) > 0;)
        cr_assert_eq(status, 0);
    assert_contains(collect("-v").out, "FAILED: 1 passed, 9 failed");
}

Test(assertions, collect_runs_the_tests_and_does_not_hide_their_failure)
{
    write_picture("tests/golden/a.png", 1);
    cr_assert(square_matches("a", 1));
    scratch_write("build/assertions/mine/keep", "");
    shell("cp -r build/assertions saved");
    assert_contains(collect("--", "true").out, "no case was compared");
    const char *replay =
        "cd / && cp -r \"$RASTERGATE_GOLDEN\"/../../saved/* \"$RASTERGATE_RECORDS\"; exit $0";
    assert_status(collect("--", "sh", "-c", replay, "0"), 0);
    command_result result = collect("--", "sh", "-c", replay, "3");
    assert_status(result, 1);
    assert_contains(result.out, "sh ended with status 3");
    assert_status(collect("--", "./absent"), 2);
    cr_assert(scratch_exists("build/assertions/mine/keep"));
}

Test(assertions, one_that_cannot_be_recorded_fails)
{
    write_picture("theirs/a.png", 1);
    setenv("RASTERGATE_GOLDEN", "theirs", 1);
    cr_assert(square_matches("a", 1));
    setenv("RASTERGATE_RECORDS", "theirs/a.png", 1);
    cr_assert_not(square_matches("a", 1));
}

Test(assertions, a_renamed_one_is_offered_its_golden)
{
    write_picture("tests/golden/old.png", 1);
    cr_assert_not(square_matches("new", 1));
    assert_status(paste(collect("-v").out, "to move that:"), 0);
    cr_assert_str_eq(shell("ls tests/golden"), "new.png\n");
}
