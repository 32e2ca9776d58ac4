/* What CI systems make of our output and our files. */
#include "gate/fixture.h"

#include <stdlib.h>

Test(ci_systems, a_scene_cannot_give_github_a_command)
{
    const char *text = "'::error::a\\n  ::add-mask::b\\r\\u{a0}::stop-commands::c ##[error]d'";
    write_scene("prints", formatted("print(%s) or 1", text), "");
    write_scene("raises", formatted("error('x\\n' .. %s, 0)", text), "");
    write_scene("::warning::named", "1", "");
    setenv("GITHUB_ACTIONS", "true", 1);
    const char *const commands[] = {"check --pipeline scalar",          "bless --pipeline scalar",
                                    "render cases/prints.lua -o a.png", "record cases/raises.lua --json",
                                    "explain cases/raises.lua 1,1",     "bench cases/raises.lua"};
    for (int i = 0; i < 6; i++) {
        shell(
            formatted("\"$0\" %s 2>&1 | tr '\\r' '\\n' | grep -v '^::error file=cases/' >log", commands[i]));
        assert_contains(scratch_read("log", NULL), "\\::add-mask::b");
        cr_assert_str_empty(run_shell("LC_ALL=C grep -E '^[^!-~]*::|##\\[' log").out, "in %s", commands[i]);
    }
    assert_contains(run_rastergate("list").out, "\\::warning::named");
    write_scene("\xe6\x97\xa5:x", "1", "");
    assert_contains(run_rastergate("list").out, "\n\xe6\x97\xa5:x\n");
    assert_contains(check("raises").out, "\n::error file=cases/raises.lua");
    assert_status(run_shell("\"$0\" list >/dev/full"), 2);
}

Test(ci_systems, a_report_s_file_names_suit_any_file_system)
{
    const char *const names[] = {"a:b", "a%3Ab", "50%", "q\"<>|*?\\/x:y",
                                 formatted("%.*s", 100, shell("printf ':%.0s' {1..100}"))};
    for (int i = 0; i < 5; i++) {
        write_scene(names[i], formatted("%d", 10 + i), "");
        write_picture(formatted("golden/%s.png", names[i]), 1);
    }
    assert_status(check("--shard", "1/1", "--out", "shard"), 1);
    assert_status(merge("shard"), 1);
    cr_assert_str_empty(run_shell("find shard build | grep '[\":<>|*?\\\\]'").out);
    cr_assert(scratch_exists("shard/pictures/50%.actual.png"));
    assert_status(bless("--from", "build/report"), 0);
    for (int i = 0; i < 5; i++)
        cr_assert_eq(square_red(formatted("golden/%s.png", names[i])), 10 + i);
    assert_status(check("50%"), 0);
    cr_assert_str_eq(shell("ls build/report/pictures"), "50%.actual.png\n");
}
