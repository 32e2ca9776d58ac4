/* What the commands make of a compiler that has the fault of fault/miscompile.c. */
#include "engines/scene.h"

#define run_faulty(...) run_program(built("tests/rastergate-miscompiling"), __VA_ARGS__)

TestSuite(miscompiling, .init = prepare_scene);

Test(miscompiling, check_names_the_operation_and_the_compiler)
{
    command_result result = run_faulty("check", "--pipeline", SCALAR_AND_WIDEST);
    assert_status(result, 1);
    assert_cause("a", "pipelines_differ");
    assert_contains(result.out, formatted("compiled %s differs from scalar", WIDEST));
    assert_contains(result.out, "fdiv");
    assert_contains(result.out, "a.frag:4");
    assert_contains(result.out,
                    formatted("interpreted %s agrees with scalar, so the compiler is at fault", WIDEST));
    assert_status(run_faulty("check", "--pipeline", SCALAR_AND_WIDEST, "--engine", "interpreter"), 0);
}

Test(miscompiling, a_fault_past_the_end_of_the_log_still_shows_in_a_trace)
{
    scratch_write("cases/a.frag", "#version 450\n"
                                  "out vec4 color;\n"
                                  "void main() {\n"
                                  "  float x = gl_FragCoord.x + 9000.0;\n"
                                  "  while (x > gl_FragCoord.x) x -= 1.0;\n"
                                  "  color = vec4(x / 19.0, 0, 0, 1);\n"
                                  "}\n");
    assert_contains(run_faulty("check", "--pipeline", SCALAR_AND_WIDEST).out,
                    "the shaded color, after the operations that a trace keeps");
    assert_contains(run_faulty("explain", "cases/a.lua", "4,0").out, "(255, 0, 0, 255) after");
}

Test(miscompiling, bless_writes_no_golden_unless_it_interprets)
{
    shell("mv golden right");
    assert_status(run_faulty("bless", "--pipeline", SCALAR_AND_WIDEST), 1);
    cr_assert_not(scratch_exists("golden/a.png"));
    assert_status(run_faulty("bless", "--pipeline", SCALAR_AND_WIDEST, "--engine", "interpreter"), 0);
    assert_status(diff("right/a.png", "golden/a.png"), 0);
}

Test(miscompiling, render_and_explain_run_the_engine_that_is_asked_for)
{
    const char *const engines[] = {"interpreter", "compiler", "auto"};
    for (int i = 0; i < 3; i++) {
        assert_status(run_faulty("render", "cases/a.lua", "-o", "a.png", "--engine", engines[i]), 0);
        assert_status(diff("golden/a.png", "a.png"), i > 0);
        assert_contains(run_faulty("explain", "cases/a.lua", "4,0", "--engine", engines[i]).out,
                        i > 0 ? "(255, 0, 0, 255)" : "(60, 0, 0, 255)");
    }
}

Test(miscompiling, bench_fails_the_compiled_row_alone)
{
    command_result result = run_faulty("bench", "cases/a.lua", "--pipeline", WIDEST, "--engine",
                                       "interpreter,compiler", "--seconds", "0.002");
    assert_status(result, 1);
    assert_contains(result.out, formatted("a on compiled %s drew a wrong picture", WIDEST));
    assert_lacks(result.out, "a on interpreted");
}
