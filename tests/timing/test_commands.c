/* `bench --command`. Where a verdict is asserted, a stand-in for hyperfine supplies the times. */
#include "timing/saved_figures.h"

#include <stdlib.h>
#include <sys/stat.h>

#define ANY_SPEED "--threshold", "1000"

/* A command `true SECONDS` takes that long, times what `noise` sets `factor` to. `turn` counts from 0. */
static void fake_hyperfine(const char *noise)
{
    const char *script =
        formatted("#!/bin/sh\n"
                  "read -r turn <turns; echo $((turn + 1)) >turns; factor=0; %s\n"
                  "echo \"{\\\"results\\\": [{\\\"times\\\": [${8#true }e$factor]}]}\" >\"$6\"\n",
                  noise);
    cr_assert_eq(chmod(scratch_write("bin/hyperfine", script), 0755), 0);
    scratch_write("turns", "0\n");
    setenv("PATH", formatted("%s:%s", scratch_path("bin"), getenv("PATH")), 1);
}

Test(commands, each_gets_a_verdict_against_the_baseline_and_a_rate)
{
    fake_hyperfine(":");
    command_result result =
        run_rastergate("bench", "--command", "quick=true 1", "--command", "base=true 2", "--command",
                       "close=true 2.06", "--command", "slow|<b>=true 3", "--baseline", "base", "--pixels",
                       "1000x100x40", "--markdown", "out/tables.md", QUICK);
    assert_status(result, 1);
    assert_contains(result.out, "Against the baseline base\n");
    assert_contains(result.out, "FAILED: slow|<b> is slower: it takes 1.50 times as long\n");
    assert_contains(scratch_read("out/tables.md", NULL), "| slow\\|&lt;b\\> | slower | 1.500 |");
    cr_assert_eq(json_array_size(rows("comparisons")), 3);
    cr_expect_str_eq(text("comparisons", 0, "verdict"), "faster");
    cr_expect_str_eq(text("comparisons", 1, "verdict"), "same");
    cr_expect_str_eq(text("comparisons", 2, "verdict"), "slower");
    cr_expect_eq(number("comparisons", 2, "rounds"), 12);
    cr_expect_eq(number("comparisons", 2, "other_seconds"), 2);
    cr_expect_eq(number("commands", 0, "mpixels_per_second"), 4);
    cr_expect_eq(number("commands", 1, "mpixels_per_second"), 2);
}

/* The control has turn 2 of round 0, turn 1 of round 1, and so on. */
Test(commands, a_baseline_that_differs_from_itself_convicts_nothing)
{
    fake_hyperfine("[ $(((turn + turn / 3) % 3)) != 2 ] || factor=1");
    assert_status(run_rastergate("bench", "--command", "a=true 1", "--command", "b=true 2", QUICK), 0);
    cr_expect_str_eq(text("comparisons", 0, "verdict"), "inconclusive");
    cr_expect_eq(number("comparisons", 0, "rounds"), 48);
    cr_expect_float_eq(inner("comparisons", 0, "control", "ratio"), 10, 1e-6);
    cr_expect(json_is_null(field("commands", 0, "mpixels_per_second")));
}

Test(commands, they_take_turns_in_a_rotating_order)
{
    assert_status(run_rastergate("bench", "--command", "a=printf a >>log", "--command", "b=printf 'b' >>log",
                                 ANY_SPEED, QUICK),
                  0);
    cr_assert(!strncmp(scratch_read("log", NULL),
                       "ab"
                       "aba"
                       "baa"
                       "aab"
                       "aba",
                       14),
              "%s", scratch_read("log", NULL));
}

Test(commands, one_alone_is_timed_by_hyperfine)
{
    cr_assert_eq(chmod(scratch_write("my tool", "#!/bin/sh\n[ \"$1\" = 'x=1 y' ] && sleep 0.01\n"), 0755), 0);
    assert_status(run_rastergate("bench", "--command", "tool='./my tool' \"x=1 y\"", QUICK), 0);
    cr_expect_geq(inner("commands", 0, "seconds", "min"), 0.01);
    cr_expect_eq(number("commands", 0, "runs"), 12);
    cr_expect_eq(json_array_size(rows("comparisons")), 0);
}

#define WITH(...) run_rastergate("bench", "--command", "a=true", QUICK, __VA_ARGS__)

Test(commands, a_failing_command_or_a_bad_option_is_an_error)
{
    const struct {
        command_result result;
        const char *cause;
    } cases[] = {
        {WITH("--command", "b=./missing"), "'b': cannot run ./missing"},
        {WITH("--command", "b=./missing >out.txt"), "'b': sh ended with status 127"},
        {WITH("--command", "b=echo no licence >&2; exit 3"), "status 3: no licence"},
        {WITH("--command", "b=mkdir only-once"), "'b': hyperfine ended with status 1"},
        {WITH("--command", "b=[ ! -d crash ] || kill -KILL $$; mkdir crash"), "'b': hyperfine ended"},
        {WITH("--command", "b=sleep 60", "--timeout", "0.5"), "time limit"},
        {WITH("--command", "b=echo 'open"), "the command 'b'"},
        {WITH("--command", "a=true"), "another command is called 'a'"},
        {WITH("--command", "true"), "NAME=CMD"},
        {WITH("--command", "=true"), "NAME=CMD"},
        {WITH("--command", "b= "), "NAME=CMD"},
        {WITH("--command", formatted("%0256d=true", 0)), "255"},
        {WITH("--baseline", "b"), "no --command has that name"},
        {WITH("--baseline", "a"), "a second --command"},
        {WITH("--pixels", "0x4"), "--pixels"},
        {WITH("--pixels", "9999999999x9999999999"), "--pixels"},
        {WITH("--threads", "2"), "goes only with"},
        {WITH("scene.lua"), "takes no scene"},
        {run_rastergate("bench", "--baseline", "a"), "go with --command"},
        {run_program("env", "PATH=/nowhere", rastergate_path(), "bench", "--command", "a=true"),
         "needs hyperfine"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_status(cases[i].result, 2);
        assert_contains(cases[i].result.err, cases[i].cause);
    }
    cr_assert_not(scratch_exists("out/figures.json"));
}
