#include "gate/fixture.h"

#include <stdlib.h>

Test(faults, a_full_disk_leaves_the_golden_whole)
{
    scratch_write("cases/a.lua",
                  "return { size = {64, 64}, draw = function()\n"
                  "  local noise = function() return math.random(255), 0, math.random(255), 255 end\n"
                  "  gfx.draw { mesh = gfx.quad(0, 0, 64, 64),\n"
                  "    texture = gfx.texture { size = {64, 64}, pixels = noise } }\n"
                  "end }");
    write_picture("golden/a.png", 7);
    command_result result = run_shell("ulimit -f 4; \"$0\" bless --pipeline scalar");
    assert_status(result, 1);
    assert_contains(result.out, "cannot write golden/a.png");
    cr_assert_eq(square_red("golden/a.png"), 7);
    cr_assert_str_eq(run_shell("ls -A golden").out, "a.png\n");
    assert_status(bless(EVERYTHING), 0);
    assert_status(run_shell("ulimit -f 4; \"$0\" check --pipeline scalar"), 2);
}

Test(faults, lost_output_is_not_success)
{
    write_scene("a", "1", "");
    write_picture("golden/a.png", 1);
    const char *const commands[] = {"--version",
                                    "check --help",
                                    "list",
                                    "pipelines",
                                    "check --pipeline scalar",
                                    "record cases/a.lua --json",
                                    "render cases/a.lua -o /dev/stdout"};
    for (int i = 0; i < 7; i++)
        assert_status(run_shell(formatted("\"$0\" %s >/dev/full", commands[i])), 2);
    scratch_write("file", "");
    assert_status(check("--out", "file/report"), 2);
    assert_status(bless("--golden", "file/golden"), 1);
}

/* The renderer holds the pipe `alive` open, and so does everything above it: `cat` ends when all have. */
Test(faults, a_signal_leaves_no_process_and_no_success)
{
    write_scene("a", "1", "");
    scratch_write("tmp/keep", "");
    setenv("TMPDIR", scratch_path("tmp"), 1);
    const struct {
        const char *name, *status;
    } signals[] = {{"INT", "130\n"}, {"TERM", "143\n"}, {"KILL", "137\n"}};
    for (int i = 0; i < 3; i++) {
        command_result result = run_shell(formatted(
            "set -m; rm -f alive started; mkfifo alive started\n"
            "\"$0\" check --renderer 'sh -c \"echo >started; sleep 1000\" {out}' 9>alive & gate=$!\n"
            "exec 8<alive; read -r <started; kill -%s $gate; wait $gate; echo $?; cat <&8",
            signals[i].name));
        cr_assert_str_eq(result.out, signals[i].status);
        result = run_shell("for _ in {1..500}; do [ \"$(ls tmp)\" = keep ] || sleep 0.01; done; ls tmp");
        cr_assert_str_eq(result.out, "keep\n");
    }
}

Test(faults, running_out_of_memory_is_a_failure)
{
    if (run_shell("ulimit -v 150000; \"$0\" --version").status != 0)
        cr_skip_test("sanitizers cannot start under a cap on address space");
    scratch_write("cases/a.lua", "return { size = {8192, 8192}, draw = function() end }");
    scratch_write("cases/expectations.txt", "fail a: does not cover this\n");
    write_picture("golden/a.png", 7);
    assert_status(run_shell("ulimit -v 150000; \"$0\" check --pipeline scalar"), 1);
    assert_cause("a", "system_error");
    assert_status(run_shell("ulimit -v 150000; \"$0\" bless --pipeline scalar --force"), 1);
    cr_assert_eq(square_red("golden/a.png"), 7);
}

Test(faults, closed_descriptors_change_no_verdict)
{
    write_scene("a", "print('hello') or 1", "");
    write_picture("golden/a.png", 1);
    const char *const closings[] = {"2>&-", "<&-", "<&- 2>&-", ">&-", "<&- >&-", ">&- 2>&-", "<&- >&- 2>&-"};
    for (int i = 0; i < 7; i++) {
        assert_status(run_shell(formatted("rm -rf build; \"$0\" check --timeout 30 %s", closings[i])),
                      i < 3 ? 0 : 2);
        assert_verdict("a", "passed");
    }
    assert_status(run_shell("\"$0\" render cases/a.lua -o - >&-"), 2);
    shell("\"$0\" render cases/a.lua -o a.png <&- >&- 2>&-");
    cr_assert_eq(square_red("a.png"), 1);
}
