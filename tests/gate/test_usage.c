#include "gate/fixture.h"

Test(usage, every_command_has_help)
{
    const char *const commands[] = {"check", "bless",  "render", "diff",
                                    "merge", "record", "list",   "pipelines"};
    const char *overview = run_rastergate("--help").out;
    for (int i = 0; i < 8; i++) {
        assert_contains(overview, formatted("\n  %s ", commands[i]));
        command_result result = run_rastergate(commands[i], "--help");
        assert_status(result, 0);
        assert_contains(result.out, formatted("Usage: rastergate %s", commands[i]));
    }
    cr_assert_str_eq(run_rastergate("--version").out, "rastergate " RG_VERSION "\n");
}

Test(usage, mistakes_give_status_2_and_name_themselves)
{
    write_scene("a", "1", "");
    const char *const mistakes[][2] = {
        {"", "Usage"},
        {"chekc", "chekc"},
        {"check --nope", "--nope"},
        {"check --jobs", "--jobs needs a value"},
        {"check --jobs 0", "--jobs '0'"},
        {"check --timeout nan", "--timeout"},
        {"check --shard 0/2", "--shard"},
        {"check --shard 3/2", "--shard"},
        {"check --pipeline scalar,mmx", "mmx"},
        {"check --pipeline scalar,", "--pipeline"},
        {"diff a.png", "GOLDEN ACTUAL"},
        {"diff a b --channel 256", "0 to 255"},
        {"diff a b --ignore 1,2,3", "X,Y,W,H"},
        {"render cases/a.lua", "-o"},
        {"render cases/a.lua -o a.png --threads 1x", "--threads"},
        {"render cases/a.lua -o ./cases/a.lua", "would overwrite the scene"},
        {"record cases/a.lua -o cases/a.lua", "would overwrite the scene"},
        {"check --verbose=1", "--verbose takes no value"},
        {"diff cases/a.lua cases", "cases/a.lua is not"},
        {"render absent.lua -o a.png", "absent.lua"},
        {"pipelines extra", "extra"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        command_result result = run_shell(formatted("\"$0\" %s", mistakes[i][0]));
        assert_status(result, 2);
        assert_contains(result.err, mistakes[i][1]);
    }
}

Test(usage, render_draws_the_frame_asked_for)
{
    write_scene("a", "frame", "frames = {4, 9},");
    assert_status(run_rastergate("render", "cases/a.lua", "-o", "out/a.png"), 0);
    cr_assert_eq(square_red("out/a.png"), 4);
    assert_status(run_rastergate("render", "--frame", "77", "--pipeline", "SCALAR", "--threads", "3",
                                 "cases/a.lua", "-o", "out/a.png"),
                  0);
    cr_assert_eq(square_red("out/a.png"), 77);
}

Test(usage, a_dash_is_standard_output)
{
    write_scene("a", "7", "");
    assert_status(run_shell("\"$0\" render cases/a.lua -o - | cat >a.png"), 0);
    cr_assert_eq(square_red("a.png"), 7);
    command_result result =
        run_rastergate("bench", "cases", "--pipeline", "scalar", "--seconds", "0.001", "--json", "-");
    json_t *figures = json_loads(result.out, 0, NULL);
    cr_assert_eq(json_array_size(json_object_get(figures, "results")), 1);
    json_decref(figures);
    assert_contains(result.err, "Mpixel/s");
    cr_assert_not(scratch_exists("-"));
}
