/* A command replaces only what is plainly its own. */
#include "gate/fixture.h"

static void assert_spares_everything(const char *arguments, const char *complaint)
{
    const char *before = contents_of(".");
    command_result result = run_shell(formatted("\"$0\" %s", arguments));
    assert_status(result, 2);
    assert_contains(result.err, complaint);
    cr_assert_str_eq(contents_of("."), before, "after %s", arguments);
}

#define BENCH "bench --pipeline scalar --seconds 0.001 "

Test(ownership, an_output_never_replaces_a_file_of_another_kind)
{
    write_passing_case("a");
    write_passing_case("b");
    scratch_write("package.json", "{\"version\": 1, \"devDependencies\": {\"rastergate\": \"1\"}}\n");
    scratch_write("BENCHMARKS.md", "# Benchmarks\n\nWe use rastergate.\n");
    scratch_write("index.html", "<!doctype html><title>Ours</title>\n");
    const char *const mistakes[] = {
        BENCH "--json cases/*.lua",
        BENCH "--markdown cases/*.lua",
        BENCH "--html cases/*.lua",
        BENCH "cases --json package.json",
        BENCH "cases --markdown BENCHMARKS.md",
        BENCH "cases --html index.html",
        "render -o cases/*.lua",
        "record -o cases/*.lua",
        "record cases/a.lua -o golden/a.png",
        "record cases/a.lua --json -o package.json",
        "diff golden/a.png golden/b.png -o cases/a.lua",
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_spares_everything(mistakes[i], "will not replace");
}

Test(ownership, an_output_never_replaces_what_the_scene_reads)
{
    write_scene("a", "gfx.texture { path = 'wood.png' } and #read_file('old.frame') and 1", "");
    write_picture("cases/wood.png", 7);
    scratch_write("cases/old.frame", "RGFRAME\n");
    assert_spares_everything("render cases/a.lua -o cases/wood.png", "the scene reads");
    assert_spares_everything("record cases/a.lua -o ./cases/old.frame", "the scene reads");
}

Test(ownership, an_output_replaces_its_own_kind_and_an_empty_file)
{
    write_passing_case("a");
    const char *const commands[] = {
        BENCH "cases --json",
        BENCH "cases --markdown",
        BENCH "cases --html",
        "render cases/a.lua -o",
        "record cases/a.lua -o",
        "record cases/a.lua --json -o",
        "diff golden/a.png golden/a.png -o",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        shell(formatted(": >out && \"$0\" %s out && test -s out && \"$0\" %s out", commands[i], commands[i]));
    shell("echo damaged >a.png && \"$0\" render cases/a.lua -o a.png");
    assert_contains(shell("echo earlier >log && \"$0\" record cases/a.lua --json >>log && cat log"),
                    "earlier\n{\"format\"");
}

Test(ownership, a_report_never_replaces_the_user_s_files)
{
    write_passing_case("a");
    shell("\"$0\" check --pipeline scalar --shard 1/1 --out shard");
    const char *const names[] = {"index.html", "junit.xml", "summary.md", "results.json"};
    const char *const commands[] = {"check --pipeline scalar", "diff golden golden", "merge shard"};
    for (int i = 0; i < 4; i++) {
        shell(i % 2 ? "rm -rf site && cp -r shard site" : "rm -rf site");
        scratch_write(formatted("site/%s", names[i]), "mine, about rastergate");
        for (int k = 0; k < 3; k++)
            assert_spares_everything(formatted("%s --out site", commands[k]), names[i]);
    }
    shell("rm -r site");
    write_picture("site/pictures/a.actual.png", 9);
    assert_spares_everything("check --out site", "site/pictures/a.actual.png");
}

Test(ownership, a_report_may_lie_beside_the_user_s_files)
{
    write_passing_case("a");
    scratch_write("site/about.html", "mine");
    write_picture("site/pictures/logo.png", 9);
    for (int i = 0; i < 2; i++)
        assert_status(check("--out", "site"), 0);
    cr_assert_str_eq(shell("cd site && LC_ALL=C ls -A . pictures | xargs"),
                     ".: about.html index.html junit.xml pictures results.json summary.md pictures: "
                     "a.actual.png logo.png\n");
}

Test(ownership, a_report_never_replaces_the_run_s_own_input)
{
    write_passing_case("a");
    assert_status(check(EVERYTHING), 0);
    assert_spares_everything("diff golden build/report/pictures", "give another --out");
    assert_spares_everything("check --golden build/report/pictures", "give another --out");
}

Test(ownership, an_interrupted_or_damaged_report_is_still_ours)
{
    write_passing_case("a");
    write_passing_case("b");
    scratch_write("draw.sh",
                  "grep -q b.lua \"$1\" && kill \"$(cat gate)\" && sleep 100\ncp golden/a.png \"$2\"\n");
    assert_status(run_shell("echo $$ >gate; exec \"$0\" check -j1 --renderer 'sh draw.sh {json} {out}'"),
                  143);
    cr_assert(scratch_exists("build/report/pictures/a.actual.png"));
    assert_status(check(EVERYTHING), 0);
    shell("truncate -s 100 build/report/results.json");
    assert_status(check(EVERYTHING), 0);
}
