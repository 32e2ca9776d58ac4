#include "gate/fixture.h"

#include <stdlib.h>

Test(check, passes_on_every_pipeline_that_can_run)
{
    write_scene("a/b", "200", "");
    write_picture("golden/a/b.png", 200);
    command_result result = run_rastergate("check");
    assert_status(result, 0);
    assert_contains(result.out, "1 passed, 0 failed");
    cr_assert(scratch_exists("build/report/index.html") && scratch_exists("build/report/junit.xml"));
    cr_assert_eq(square_red("build/report/pictures/a/b.actual.png"), 200);
    size_t runnable = 0;
    for (const char *line = run_rastergate("pipelines").out; *line; line = strchr(line, '\n') + 1)
        runnable += strncmp(line + 8, "unavailable", 11) != 0;
    cr_assert_eq(json_array_size(json_object_get(result_of("a/b"), "pipelines")), runnable);
}

Test(check, a_failure_says_how_many_how_much_where_and_whose)
{
    write_scene("a", "200", "");
    write_picture("golden/a.png", 199);
    command_result result = check(EVERYTHING);
    assert_status(result, 1);
    assert_contains(result.out, "4 of 64 pixels differ from golden, by up to 1, in the 2x2 box at 2,3");
    assert_contains(result.out, "cases/a.lua:4");
    assert_contains(result.out, "skipped neon");
    assert_lacks(result.out, "\033");
    cr_assert_eq(rg_integer_field(result_of("a"), "line"), 4);
    cr_assert_eq(square_red("golden/a.png"), 199);
    cr_assert_eq(square_red("build/report/pictures/a.golden.png"), 199);
    cr_assert_eq(square_red("build/report/pictures/a.actual.png"), 200);
    cr_assert_eq(square_red("build/report/pictures/a.diff.png"), 255);
}

Test(check, a_failed_probe_does_not_hide_the_line_to_blame)
{
    write_scene("a", "200", "probes = { {at = {2, 3}, color = {199, 0, 0, 255}} },");
    write_picture("golden/a.png", 199);
    assert_status(check(EVERYTHING), 1);
    assert_cause("a", "probe_failed");
    cr_assert_eq(rg_integer_field(result_of("a"), "line"), 4);
}

Test(check, each_problem_is_that_case_s_verdict)
{
    write_scene("missing", "1", "");
    write_scene("unreadable", "1", "");
    scratch_write("golden/unreadable.png", "text");
    scratch_write("cases/size.lua", "return { size = {8, 9}, draw = function() end }");
    write_picture("golden/size.png", 0);
    write_scene("probe", "1", "probes = {{at = {2, 3}, color = {2, 0, 0, 255}}},");
    write_picture("golden/probe.png", 1);
    scratch_write("cases/syntax.lua", "\nreturn {{");
    write_scene("bytes", "error('\\255\\27[2J')", "");
    write_scene("hang", "(function() while true do end end)()", "");
    write_scene("fine", "1", "");
    write_picture("golden/fine.png", 1);
    command_result result = check("--timeout", "2");
    assert_status(result, 1);
    assert_lacks(result.out, "\033");
    assert_cause("missing", "golden_missing");
    assert_cause("unreadable", "golden_unreadable");
    assert_cause("size", "size_differs");
    assert_cause("probe", "probe_failed");
    cr_assert(json_is_null(json_object_get(result_of("probe"), "accept")));
    assert_cause("syntax", "scene_error");
    assert_cause("bytes", "scene_error");
    assert_cause("hang", "timeout");
    assert_verdict("fine", "passed");
    cr_assert_not(scratch_exists("golden/missing.png"));
}

Test(check, frames_are_cases_and_fail_alone)
{
    write_scene("a", "frame == 2 and error('two') or frame", "frames = {2, 10, 7},");
    write_picture("golden/a@10.png", 10);
    write_picture("golden/a@7.png", 7);
    assert_status(check(EVERYTHING), 1);
    assert_cause("a@2", "scene_error");
    assert_verdict("a@7", "passed");
    assert_status(check("a@10", "a@7"), 0);
    assert_status(check("a@3"), 2);
}

Test(check, colour_chunks_earn_one_note_and_no_failure)
{
    write_picture("plain.png", 9);
    size_t size;
    const char *plain = scratch_read("plain.png", &size);
    static const char chunk[] = "\0\0\0\1sRGB\0\xae\xce\x1c\xe9";
    enum { HEADER = 33, CHUNK = sizeof chunk - 1 };
    char tagged[512];
    memcpy(mempcpy(mempcpy(tagged, plain, HEADER), chunk, CHUNK), plain + HEADER, size - HEADER);
    for (int i = 0; i < 2; i++) {
        write_scene(formatted("s%d", i), "9", "");
        scratch_write_bytes(formatted("golden/s%d.png", i), tagged, size + CHUNK);
    }
    command_result result = check(EVERYTHING);
    assert_status(result, 0);
    assert_contains(result.out, "note: s0 and 1 more: the colour chunks differ (golden: sRGB; actual: none)");
}

Test(check, running_no_case_fails)
{
    assert_status(check(EVERYTHING), 2);
    scratch_write("cases/_helper.lua", "return 1");
    assert_status(check(EVERYTHING), 2);
    write_scene("a", "1", "");
    write_picture("golden/a.png", 1);
    assert_status(check("a"), 0);
    assert_status(check("a", "typo"), 2);
    cr_assert_not(scratch_exists("build/report/index.html"), "the last run's pass must not stand");
}

Test(check, printed_commands_work_when_pasted)
{
    const char *const names[] = {"it's a \"café\" $(x) [*]", "-dash"};
    for (int i = 0; i < 2; i++) {
        write_scene(names[i], "frame", "frames = {5},");
        write_scene("other", "9", "");
        assert_status(run_shell("rm -rf 'my cases' && mv cases 'my cases'"), 0);
        const char *out = check("--cases", "my cases", "--golden", "o'golden", "--out", "x").out;
        command_result again = paste(out, "reproduce:");
        assert_status(again, 1);
        assert_contains(again.out, "0 passed, 1 failed");
        assert_status(paste(out, "accept:"), 0);
        assert_status(paste(out, "reproduce:"), 0);
        cr_assert_eq(square_red(formatted("o'golden/%s@5.png", names[i])), 5);
        cr_assert_not(scratch_exists("o'golden/other.png"));
    }
}

Test(check, expect_error_needs_the_error_itself)
{
    write_scene("right", "error('too hot')", "expect_error = 'too hot',");
    write_scene("drew", "1", "expect_error = 'too hot',");
    write_scene("overflow", "error('other')", "expect_error = 'overflow',");
    write_scene("hot/folder", "error('other')", "expect_error = 'hot',");
    write_scene("both", "error('both')", "expect_error = 'both',");
    assert_status(check(EVERYTHING), 1);
    assert_verdict("right", "passed");
    assert_verdict("both", "passed");
    assert_cause("drew", "error_expected");
    assert_cause("overflow", "error_expected");
    assert_cause("hot/folder", "error_expected");
}

Test(check, errors_in_replay_count_as_the_scene_s)
{
    scratch_write(
        "cases/loop.lua",
        "return { size = {2, 2}, expect_error = 'limit', draw = function()\n"
        "  gfx.draw { mesh = gfx.quad(0, 0, 2, 2), shader = gfx.shader { fragment_code = [[#version 330\n"
        "    out vec4 c; void main() { float x = 0; while (x >= 0) x += gl_FragCoord.x; c = vec4(x); }]] } "
        "}\n"
        "end }");
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    assert_status(check(EVERYTHING), 0);
    assert_status(run_rastergate("record", "cases/loop.lua", "-o", "loop.frame"), 0);
    command_result result = run_rastergate("render", "cases/loop.lua", "-o", "a.png");
    assert_status(result, 2);
    assert_contains(result.err, "cases/loop.lua");
    cr_assert_not(scratch_exists("a.png"));
}

Test(check, scenes_can_be_held_to_each_other)
{
    write_scene("_base", "5", "");
    write_scene("same", "5", "same_as = '_base.lua',");
    write_scene("not-same", "6", "same_as = '_base.lua',");
    write_scene("other", "6", "differs_from = '_base.lua',");
    write_scene("not-other", "5", "differs_from = '_base.lua',");
    write_scene("_broken", "error('x')", "");
    write_scene("against-broken", "5", "differs_from = '_broken.lua',");
    assert_status(check(EVERYTHING), 1);
    assert_verdict("same", "passed");
    assert_verdict("other", "passed");
    assert_cause("not-same", "scenes_differ");
    assert_cause("not-other", "scenes_equal");
    assert_cause("against-broken", "scene_error");
    assert_status(bless(EVERYTHING), 0);
    cr_assert_not(scratch_exists("golden"));
}

Test(check, tolerances_hold_at_their_edge_and_are_reported_when_wide)
{
    write_picture("golden/a@1.png", 100);
    write_picture("golden/a@3.png", 100);
    write_scene("a", "100 + frame", "frames = {1, 3}, tolerance = {channel = 9, pixels = 5, reason = 'r'},");
    assert_contains(check(EVERYTHING).out, "channel = 3, pixels = 0 would do");
    assert_lacks(check("a@1").out, "would do");
    write_scene("a", "100 + frame", "frames = {1, 3}, tolerance = {channel = 1, pixels = 4, reason = 'r'},");
    command_result result = check(EVERYTHING);
    assert_status(result, 0);
    assert_lacks(result.out, "would do");
    write_scene("a", "100 + frame", "frames = {1, 3}, tolerance = {channel = 2, pixels = 3, reason = 'r'},");
    assert_status(check(EVERYTHING), 1);
}

Test(check, asking_for_a_pipeline_that_cannot_run_fails)
{
    write_scene("a", "1", "");
    write_picture("golden/a.png", 1);
    setenv("PATH", "/nowhere", 1); /* no QEMU, so either SSE or NEON is out of reach */
    command_result result = run_rastergate("check");
    assert_status(result, 0);
    assert_contains(result.out, "skipped ");
    assert_status(run_rastergate("check", "--pipeline", "sse,neon"), 2);
    assert_status(run_rastergate("check", "--require", "sse,neon"), 2);
}

Test(check, pipelines_that_disagree_fail_whatever_the_tolerance)
{
    if (!strstr(run_rastergate("pipelines").out, "neon    emulated"))
        cr_skip_test("needs an emulated pipeline to tamper with");
    scratch_write("tamper.sh", "qemu-aarch64 \"$1\" | LC_ALL=C stdbuf -o0 tr '\\371' '\\372'\n");
    write_scene("a", "249", "tolerance = {channel = 9, pixels = 9, reason = 'r'},");
    write_picture("golden/a.png", 248);
    command_result result = check("--require", "neon", "--runner", "sh tamper.sh");
    assert_status(result, 1);
    assert_contains(result.out, "scalar has (249, 0, 0, 255), neon has (250, 0, 0, 255)");
    assert_cause("a", "pipelines_differ");
    scratch_write("known", "fail a: the golden is off by one\n");
    assert_status(check("--require", "neon", "--runner", "sh tamper.sh", "--expectations", "known"), 1);
    assert_status(bless("--pipeline", "neon", "--runner", "sh tamper.sh", "--force"), 1);
    cr_assert_eq(square_red("golden/a.png"), 248);
}

Test(check, a_new_run_removes_the_last_one_s_files_and_no_others)
{
    write_scene("gone/a", "1", "");
    write_picture("golden/gone/a.png", 2);
    write_scene("b", "1", "");
    write_picture("golden/b.png", 2);
    assert_status(check(EVERYTHING), 1);
    scratch_write("build/report/pictures/mine.diff.png", "mine");
    write_picture("golden/b.png", 1);
    assert_status(check("b"), 0);
    cr_assert_str_eq(run_shell("LC_ALL=C ls build/report/pictures").out, "b.actual.png\nmine.diff.png\n");
}

Test(check, a_terminal_gets_progress_and_colour_unless_refused)
{
    write_scene("a", "1", "");
    const char *script = "TERM=xterm script -qec \"'$0' check --pipeline scalar\" /dev/null";
    unsetenv("NO_COLOR");
    const char *out = run_shell(script).out;
    assert_contains(out, "\r0/1 done");
    assert_contains(out, "\033[1;31mFAIL");
    setenv("NO_COLOR", "1", 1);
    assert_lacks(run_shell(script).out, "\033");
}
