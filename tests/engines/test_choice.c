/* --engine, and the engine in what the commands write. */
#include "engines/scene.h"

TestSuite(choice, .init = prepare_scene);

Test(choice, reports_name_the_engine_of_each_pipeline_that_ran)
{
    command_result result = run_rastergate("check", "--pipeline", SCALAR_AND_WIDEST);
    assert_status(result, 0);
    const char *sentence = formatted("interpreter on scalar; compiler on %s", WIDEST);
    assert_contains(result.out, sentence);
    assert_contains(scratch_read("build/report/summary.md", NULL), sentence);
    assert_contains(scratch_read("build/report/index.html", NULL), sentence);
    assert_contains(scratch_read("build/report/junit.xml", NULL),
                    formatted("<property name=\"engine.%s\" value=\"compiler\"/>", WIDEST));
    cr_assert_str_eq(engine_in_results("scalar"), "interpreter");
    cr_assert_str_eq(engine_in_results(WIDEST), "compiler");
    cr_assert_null(engine_in_results(rg_pipeline_widest() == RG_PIPELINE_NEON ? "sse" : "neon"));
}

Test(choice, either_engine_can_be_forced_on_every_pipeline_but_scalar)
{
    const char *const engines[] = {"interpreter", "compiler"};
    for (int i = 0; i < 2; i++) {
        assert_status(run_rastergate("check", "--engine", engines[i]), 0);
        cr_assert_str_eq(engine_in_results("scalar"), "interpreter");
        cr_assert_str_eq(engine_in_results(WIDEST), engines[i]);
        for (rg_pipeline each = RG_PIPELINE_SSE; each < RG_PIPELINE_COUNT; each++) {
            const char *engine = engine_in_results(rg_pipeline_name(each));
            cr_assert(!engine || strcmp(engine, engines[i]) == 0, "%s", rg_pipeline_name(each));
        }
    }
}

Test(choice, a_failure_is_reproduced_on_the_same_engine)
{
    write_picture("golden/a.png", 1);
    command_result result = run_rastergate("check", "--pipeline", WIDEST, "--engine", "Interpreter");
    assert_status(result, 1);
    assert_contains(paste(result.out, "reproduce: ").out, formatted("interpreter on %s", WIDEST));
}

Test(choice, shards_on_different_engines_merge_as_mixed)
{
    write_passing_case("b");
    assert_status(run_rastergate("check", "--pipeline", SCALAR_AND_WIDEST, "--shard", "1/2", "--out", "one"),
                  0);
    assert_status(run_rastergate("check", "--pipeline", SCALAR_AND_WIDEST, "--shard", "2/2", "--out", "two",
                                 "--engine", "interpreter"),
                  0);
    assert_status(merge("one", "two", "--out", "build/report"), 0);
    cr_assert_str_eq(engine_in_results("scalar"), "interpreter");
    cr_assert_str_eq(engine_in_results(WIDEST), "mixed");
}

Test(choice, an_unknown_engine_is_refused_and_the_help_names_the_option)
{
    const char *const commands[] = {"check", "bless", "render cases/a.lua -o a.png",
                                    "explain cases/a.lua 0,0", "bench cases/a.lua"};
    for (int i = 0; i < 5; i++) {
        command_result result = run_shell(formatted("\"$0\" %s --engine jit", commands[i]));
        assert_status(result, 2);
        assert_contains(result.err, "no engine is called 'jit'; there are auto, interpreter and compiler");
        assert_contains(shell(formatted("\"$0\" %s --help", commands[i])), "--engine ");
    }
    assert_status(run_program(built("rastergate-player"), "a.frame", "--engine", "jit"), 2);
    assert_status(run_rastergate("check", "--renderer", "true {out}", "--engine", "compiler"), 2);
    assert_status(run_rastergate("bench", "--command", "a=true", "--engine", "compiler"), 2);
}

Test(choice, pipelines_and_the_player_name_the_engine)
{
    const char *lines = run_rastergate("pipelines").out;
    assert_contains(lines, "scalar  native       interpreter ");
    assert_contains(lines, formatted("%-7s native       compiler ", WIDEST));
    const char *player = built("rastergate-player");
    assert_contains(run_program(player, "a.frame").out, "engine: compiler, after ");
    assert_contains(run_program(player, "a.frame", "--engine", "interpreter").out, "engine: interpreter\n");
    assert_contains(run_program(player, "a.frame", "scalar").out, "engine: interpreter\n");
}
