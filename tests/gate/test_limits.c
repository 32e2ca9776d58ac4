/* Each refusal comes before the work: the caps leave no room for it. */
#include "gate/fixture.h"

static void assert_refused(const char *arguments, const char *limit)
{
    static const char *caps;
    if (!caps) /* sanitizers cannot start under a cap on address space */
        caps = run_shell("ulimit -v 400000; \"$0\" --version").status == 0 ? "ulimit -v 400000 -t 5"
                                                                           : "ulimit -t 20";
    command_result result = run_shell(formatted("%s; \"$0\" %s", caps, arguments));
    assert_status(result, 2);
    assert_contains(result.err, limit);
}

Test(limits, a_scene_past_one_is_told_which)
{
    const char *const excesses[][2] = {
        {"gfx.target { size = {16385, 1} }", "16384"},
        {"gfx.texture { size = {100000, 100000}, pixels = function() end }", "16384"},
        {"for _ = 1, 9 do gfx.target { size = {16384, 16384} } end", "limit of 3072 MiB"},
        {"gfx.mesh { position = { bytes = ('xx'):rep((1 << 25) + 1), format = 'uint8x2' } }", "33554432"},
        {"read_file('_large')", "limit of 1073741824 bytes"},
        {"gfx.shader { fragment_code = (' '):rep(5 << 20) }", "limit of 4194304 bytes"},
        {"gs.list(('\\0'):rep(9 << 20))", "limit of 8388608"},
    };
    assert_status(run_shell("truncate -s 1100M _large"), 0);
    for (size_t i = 0; i < sizeof excesses / sizeof *excesses; i++) {
        scratch_write("a.lua",
                      formatted("return { size = {8, 8}, draw = function() %s end }", excesses[i][0]));
        assert_refused("render a.lua -o a.png", excesses[i][1]);
    }
    scratch_write("a.lua", "while true do end");
    assert_refused("render a.lua -o a.png --timeout 0.1", "limit of 0.1 s");
}

Test(limits, a_file_past_one_is_not_read)
{
    write_scene("a", "1", "");
    assert_status(run_shell("truncate -s 4G large && mkdir report && ln large report/results.json"), 0);
    assert_refused("diff large large", "limit of 3221225472 bytes");
    assert_refused("check --expectations large", "limit of 16777216 bytes");
    assert_refused("merge report", "limit of 1073741824 bytes");
    assert_refused("gif large", "limit of 1073741824 bytes");
    assert_refused("render large -o a.png", "limit of 1073741824 bytes");
}
