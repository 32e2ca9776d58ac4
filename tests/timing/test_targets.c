/* The table of speed targets, from figures that are made up here. */
#include "support/support.h"

static const char *row(const char *scene, const char *engine, double gain)
{
    return formatted("{\"case\": \"%s\", \"pipeline\": \"avx2\", \"engine\": \"%s\", \"threads\": 1, "
                     "\"seconds\": {\"median\": 1}, \"pixels_right\": true, \"gain_over_peer\": %g}",
                     scene, engine, gain);
}

Test(targets, each_is_met_missed_or_not_measured)
{
    scratch_write("a.json",
                  formatted("{\"scaling\": [], \"results\": [%s, %s, %s, %s]}", row("a", "compiler", 0.5),
                            row("a", "interpreter", 9), row("b", "compiler", 8), row("c", "compiler", 9)));
    command_result result = run_program("jq", "--raw-output", "--slurp", "--from-file",
                                        repository_path("bench/targets.jq"), "--arg", "shaders", "a b",
                                        "--arg", "workloads", "c d", "--arg", "techniques", "c", "a.json");
    assert_status(result, 0);
    assert_contains(result.out, "shaders: avx2 / llvmpipe\t>= 1.5\t2\tmet\t");
    assert_contains(result.out, "shaders: avx2 / llvmpipe, lowest\t>= 1\t0.5\tmissed\ta\n");
    assert_contains(result.out, "shaders: avx512 / llvmpipe\t>= 2\t-\tnot measured");
    assert_contains(result.out, "workloads: avx2 / llvmpipe\t>= 3.3\t-\tnot measured");
}

Test(targets, angrylion_is_estimated_from_llvmpipe)
{
    scratch_write("a.json",
                  formatted("{\"scaling\": [], \"results\": [%s, %s, %s, %s]}", row("sprites", "compiler", 4),
                            row("rdp-world-3d", "compiler", 0), row("rdp-sprites-2d", "compiler", 0),
                            row("rdp-blended-rects", "compiler", 0)));
    command_result result =
        run_program("jq", "--raw-output", "--slurp", "--from-file", repository_path("bench/targets.jq"),
                    "--arg", "shaders", "a", "--arg", "workloads", "a", "--arg", "techniques", "a", "a.json");
    assert_contains(result.out, "angrylion, estimated, lowest\t>= 1.5\t1.32\tmissed\trdp-world-3d\n");
}
