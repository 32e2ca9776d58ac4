/* The engines in `bench`. Nothing here depends on how long anything takes. */
#include "engines/scene.h"
#include "timing/saved_figures.h"

#include <sys/stat.h>

TestSuite(figures, .init = prepare_scene);

static void assert_gain(size_t row, const char *key, size_t slow, size_t quick)
{
    double gain = inner("results", slow, "seconds", "median") / inner("results", quick, "seconds", "median");
    cr_assert_float_eq(number("results", row, key), gain, gain * 1e-5, "%s", key);
}

Test(figures, only_an_interpreter_is_compared_with_scalar)
{
    enum { SCALAR, INTERPRETED, COMPILED };
    assert_status(run_rastergate("bench", "cases/a.lua", "--pipeline", SCALAR_AND_WIDEST, "--engine",
                                 "compiler,interpreter", QUICK),
                  0);
    cr_assert_eq(json_array_size(rows("results")), 3);
    for (size_t row = SCALAR; row < COMPILED; row++) {
        cr_assert_str_eq(text("results", row, "engine"), "interpreter");
        cr_assert(json_is_null(field("results", row, "compile_seconds")));
        cr_assert(json_is_null(field("results", row, "gain_over_interpreter")));
    }
    cr_assert_str_eq(text("results", COMPILED, "engine"), "compiler");
    cr_assert_gt(number("results", COMPILED, "compile_seconds"), 0);
    assert_gain(INTERPRETED, "gain_over_scalar", SCALAR, INTERPRETED);
    assert_gain(COMPILED, "gain_over_scalar", SCALAR, INTERPRETED);
    assert_gain(COMPILED, "gain_over_interpreter", INTERPRETED, COMPILED);
}

Test(figures, the_interpreter_is_timed_for_that_even_without_a_row)
{
    assert_status(run_rastergate("bench", "cases/a.lua", "--pipeline", SCALAR_AND_WIDEST, QUICK), 0);
    cr_assert_eq(json_array_size(rows("results")), 2);
    double whole = inner("results", 0, "seconds", "median") / inner("results", 1, "seconds", "median");
    cr_assert_float_eq(number("results", 1, "gain_over_scalar") *
                           number("results", 1, "gain_over_interpreter"),
                       whole, whole * 1e-5);
}

Test(figures, a_player_reports_its_engine_and_compile_time)
{
    assert_status(run_rastergate("bench", "cases/a.lua", "--pipeline", WIDEST, "--runner", "env", "--engine",
                                 "interpreter,compiler", QUICK),
                  0);
    cr_assert_str_eq(text("results", 0, "engine"), "interpreter");
    cr_assert_str_eq(text("results", 1, "engine"), "compiler");
    cr_assert_gt(number("results", 1, "compile_seconds"), 0);
}

Test(figures, emulated_engines_are_counted_apart)
{
    if (!strstr(run_rastergate("pipelines").out, "emulated"))
        cr_skip_test("NEON is not emulated here");
    assert_status(run_rastergate("bench", "cases/a.lua", "--pipeline", "neon", "--engine",
                                 "interpreter,compiler", QUICK),
                  0);
    double interpreted = number("results", 0, "instructions"),
           compiled = number("results", 1, "instructions");
    cr_assert_neq(compiled, interpreted);
    cr_assert_float_eq(number("results", 1, "instructions_over_interpreter"), compiled / interpreted, 1e-5);
    cr_assert_eq(number("results", 1, "instructions_over_scalar"),
                 number("results", 0, "instructions_over_scalar"));
    cr_assert(json_is_null(field("results", 1, "compile_seconds")));
}

Test(figures, the_gate_skips_a_scene_that_the_other_build_cannot_draw_but_not_all)
{
    write_scene("b", "1", "");
    const char *script = formatted("#!/bin/sh\ncase \"$*\" in *b.lua*) echo no stencil >&2; exit 2;; esac\n"
                                   "exec '%s' \"$@\"\n",
                                   rastergate_path());
    cr_assert_eq(chmod(scratch_write("other", script), 0755), 0);
    assert_status(run_rastergate("bench", "cases", "--pipeline", WIDEST, "--against", "./other",
                                 "--threshold", "90", QUICK),
                  0);
    cr_assert_eq(json_array_size(rows("comparisons")), 1);
    cr_assert_str_eq(text("comparisons", 0, "engine"), "compiler");
    cr_assert_str_eq(text("comparisons", 0, "other_engine"), "compiler");
    cr_assert_str_eq(text("skipped", 0, "what"), "comparing b");
    assert_contains(text("skipped", 0, "why"), "no stencil");
    command_result result =
        run_rastergate("bench", "cases/b.lua", "--pipeline", WIDEST, "--against", "./other", QUICK);
    assert_status(result, 2);
    assert_contains(result.err, "nothing was compared");
}
