/* What neither a known failure nor expect_error may hide. */
#include "gate/fixture.h"

#include <stdlib.h>

static void assert_breakdown(command_result result, const char *name, const char *cause)
{
    assert_status(result, 1);
    assert_verdict(name, "failed");
    assert_cause(name, cause);
    cr_assert(json_is_true(json_object_get(result_of(name), "breakdown")));
}

Test(breakdowns, a_missing_or_dying_shader_compiler)
{
    const char *shader = "gfx.shader { fragment_code = '#version 330\\nvoid main() {}' } and 1";
    write_scene("known", shader, "");
    write_scene("refused", shader, "expect_error = 'glslc',");
    write_scene("twin", "1", "same_as = 'known',");
    scratch_write("cases/expectations.txt", "fail known: a wrong picture\nfail twin: another\n");
    scratch_write("dying/glslc", "#!/bin/sh\nkill -SEGV $$\n");
    shell("chmod +x dying/glslc");
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    const char *const paths[] = {"/nowhere", formatted("%s:%s", scratch_path("dying"), getenv("PATH"))};
    for (int i = 0; i < 2; i++) {
        setenv("PATH", paths[i], 1);
        command_result result = check(EVERYTHING);
        assert_breakdown(result, "known", "system_error");
        assert_breakdown(result, "refused", "system_error");
        assert_breakdown(result, "twin", "system_error");
    }
}

static command_result check_known(const char *renderer)
{
    scratch_write("known", "fail a: a wrong picture\n");
    return run_rastergate("check", "--renderer", renderer, "--expectations", "known");
}

Test(breakdowns, a_renderer_that_dies_or_cannot_start)
{
    write_passing_case("a");
    scratch_write("no-interpreter", "#!/nowhere\n");
    shell("chmod +x no-interpreter");
    const char *const renderers[] = {
        "sh -c 'kill -SEGV $$' {out}",
        "sh -c 'kill -KILL $$' {out}",
        "sh -c 'sh -c \"kill -ABRT \\$\\$\"; exit $?' {out}",
        "sh -c no-such-program {out}",
        "./no-interpreter {out}",
        "sh -c 'exit 245' {out}", /* as Python passes on SIGSEGV */
    };
    for (int i = 0; i < 6; i++)
        assert_breakdown(check_known(renderers[i]), "a", "renderer_failed");
    assert_status(check_known("sh -c 'exit 1' {out}"), 0);
    assert_status(check_known("sh -c 'exit 255' {out}"), 0);
    assert_verdict("a", "known_failure");
}

Test(breakdowns, one_that_follows_an_ordinary_failure)
{
    write_scene("x/a", "1", "");
    write_picture("golden/x/a.png", 2);
    scratch_write("cases/expectations.txt", "fail x/a: a wrong picture\n");
    scratch_write("build/report/pictures/x", "in the way");
    assert_breakdown(check(EVERYTHING), "x/a", "pixels_differ");
}

Test(breakdowns, the_only_pipeline_s_player_dying)
{
    if (!strstr(run_rastergate("pipelines").out, "neon    emulated"))
        cr_skip_test("needs an emulated pipeline to tamper with");
    write_passing_case("known");
    write_scene("refused", "1", "expect_error = 'status',");
    scratch_write("cases/expectations.txt", "fail known: a wrong picture\n");
    /* It answers the command's own questions, and dies when a case starts it. */
    scratch_write("runner.sh", "test $PPID = $(cat gate) && exec qemu-aarch64 \"$@\"; exit 3\n");
    command_result result =
        run_shell("echo $$ >gate; exec \"$0\" check --pipeline neon --runner 'sh runner.sh'");
    assert_breakdown(result, "known", "pipeline_failed");
    assert_breakdown(result, "refused", "pipeline_failed");
}
