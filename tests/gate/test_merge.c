/* Shards that do not belong together. */
#include "gate/fixture.h"

#include <stdlib.h>

static void run_shard(int index)
{
    assert_status(check("--shard", formatted("%d/2", index), "--out", formatted("s%d", index)), 0);
}

static void write_suite(void)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    write_scene("a", "require('_red')", "");
    scratch_write("cases/_red.lua", "return 1\n");
    write_picture("golden/a.png", 1);
    write_scene("b", "gfx.shader { fragment = 'b.frag' } and 1", "same_as = '_twin',");
    write_scene("_twin", "1", "");
    scratch_write("cases/b.frag",
                  "#version 330\n#include \"part.glsl\"\nout vec4 c; void main() { c = RED; }\n");
    scratch_write("cases/part.glsl", "#include \".shared/more.glsl\"\n");
    scratch_write("cases/.shared/more.glsl", "#define RED vec4(1)\n");
    scratch_write("cases/expectations.txt", "# none\n");
    run_shard(1);
    run_shard(2);
}

TestSuite(merge, .init = write_suite);

Test(merge, refuses_a_shard_from_before_any_change)
{
    const char *const changes[][2] = {
        {"echo >>cases/a.lua", "cases/a.lua"},
        {"echo >>cases/_red.lua", "cases/_red.lua"},
        {"echo >>cases/_twin.lua", "cases/_twin.lua"},
        {"echo >>cases/b.frag", "cases/b.frag"},
        {"echo >>cases/part.glsl", "cases/part.glsl"},
        {"\"$0\" render cases/a.lua -o golden/a.png && echo >>golden/a.png", "golden/a.png"},
        {"cp golden/a.png golden/b.png", "golden/b.png"},
        {"echo >>cases/.shared/more.glsl", "cases/.shared/more.glsl"},
        {"cp cases/_red.lua cases/.shared/_RED.lua", "cases/.shared/_RED.lua"},
        {"rm cases/expectations.txt", "the expectations file"},
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        assert_status(merge("s1", "s2"), 0);
        shell(changes[i][0]);
        run_shard(1 + (int)i % 2);
        for (int order = 0; order < 2; order++) {
            command_result result = order ? merge("s2", "s1") : merge("s1", "s2");
            assert_status(result, 2);
            assert_contains(result.err, formatted("%s changed between them", changes[i][1]));
        }
        cr_assert_not(scratch_exists("build/report/results.json"));
        run_shard(2 - (int)i % 2);
    }
}

Test(merge, takes_shards_from_other_checkouts_and_ignores_files_that_none_used)
{
    shell("mv cases scenes && mv golden pictures && echo 1 >scenes/log.txt && cp pictures/a.png "
          "pictures/old.png");
    shell("mkdir scenes/_vendor && ln -s . scenes/_vendor/one && ln -s .. scenes/_vendor/two");
    assert_status(check("--cases", "scenes", "--golden", "pictures", "--shard", "2/2", "--out", "scenes/s2"),
                  0);
    command_result result = merge("s1", "scenes/s2");
    assert_status(result, 0);
    assert_contains(result.out, "2 passed");
}

Test(merge, shards_must_share_a_pipeline)
{
    const char *other =
        shell("\"$0\" pipelines | awk '$1 != \"scalar\" && $2 == \"native\" { printf $1; exit }'");
    assert_status(run_rastergate("check", "--pipeline", other, "--shard", "2/2", "--out", "s2"), 0);
    command_result result = merge("s1", "s2");
    assert_status(result, 1);
    assert_contains(result.out, "no pipeline ran in every shard");
    assert_status(check("--pipeline", other, "--shard", "2/2", "--out", "s2"), 0);
    result = merge("s2", "s1");
    assert_status(result, 0);
    assert_contains(result.out, "ran on scalar\n");
}

Test(merge, shards_must_share_a_version_and_a_renderer_s_tolerance)
{
    shell("sed -i 's/\"rastergate\": \"[^\"]*\"/\"rastergate\": \"0.0.1\"/' s2/results.json");
    assert_status(merge("s1", "s2"), 2);
    const char *script =
        "\"$0\" check --renderer 'cp golden/a.png {out}' --channel %d --shard %d/2 --out s%d";
    shell(formatted(script, 1, 1, 1));
    shell(formatted(script, 2, 2, 2));
    assert_status(merge("s1", "s2"), 2);
    shell(formatted(script, 1, 2, 2));
    assert_status(merge("s1", "s2"), 0);
}

Test(merge, a_case_without_a_verdict_or_a_picture_fails_the_whole)
{
    shell("cp -r s2 cut && rm cut/pictures/b.actual.png");
    assert_status(merge("s1", "cut"), 1);
    shell("sed -i 's/\"verdict\": \"passed\"/\"verdict\": \"undecided\"/' s2/results.json");
    assert_status(merge("s1", "s2"), 1);
    assert_verdict("b", "failed");
    assert_cause("b", "undecided");
}

Test(merge, a_shard_s_problem_is_the_whole_s)
{
    shell("sed -i 's/\"problems\": \\[\\]/\"problems\": [\"the disk was full\"]/' s2/results.json");
    command_result result = merge("s1", "s2");
    assert_status(result, 1);
    assert_contains(result.out, "the disk was full");
}
