/* `bench --against-ref`. Most scenes here fill as many pixels as a helper says, so the count of differing
   pixels tells which helper the other side read. */
#include "timing/saved_figures.h"

#include <stdlib.h>

#define COMMIT "git add -A; git commit -qm step; "
#define OPTIONS "--pipeline scalar --seconds 0.002 --json \"$SCRATCH/out/figures.json\""

/* `bar HELPER` prints a scene. */
static command_result in_repository(const char *script)
{
    static const char prelude[] =
        "export GIT_CONFIG_GLOBAL=/dev/null GIT_CEILING_DIRECTORIES=\"$SCRATCH\" TMPDIR=\"$SCRATCH/tmp\"\n"
        "export GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@t GIT_COMMITTER_NAME=t GIT_COMMITTER_EMAIL=t@t\n"
        "bar() { printf 'local n = require \"%s\"\\nreturn { size = {64, 1}, draw = function()\\n"
        "  gfx.draw { mesh = gfx.mesh { topology = \"strip\", position = {{0,0}, {n,0}, {0,1}, {n,1}} } }\\n"
        "end }\\n' \"$1\"; }\n"
        "gate() { \"$RASTERGATE\" bench --threshold 1000 " OPTIONS " \"$@\"; }\n"
        "mkdir -p tmp 'my repo'; cd 'my repo'; [ -d .git ] || git init -q\n";
    setenv("SCRATCH", scratch_folder(), 1);
    setenv("RASTERGATE", rastergate_path(), 1);
    return run_program("sh", "-ec", formatted("%s%s", prelude, script));
}

static void expect_pixels_off(command_result result, size_t count, const int *pixels)
{
    assert_status(result, 0);
    cr_assert_eq(json_array_size(rows("comparisons")), count, "%s", result.out);
    for (size_t i = 0; i < count; i++)
        cr_expect_eq(number("comparisons", i, "differing_pixels"), pixels[i], "row %zu of %s", i, result.out);
}

Test(against_ref, a_shader_made_twelve_times_slower_fails)
{
    scratch_write("my repo/a.lua", "local glow = gfx.shader { fragment = 'glow.frag' }\n"
                                   "local all = gfx.mesh { position = { {-1, -1}, {3, -1}, {-1, 3} } }\n"
                                   "return { size = {32, 32}, draw = function()\n"
                                   "  gfx.draw { mesh = all, transform = mat.identity(), shader = glow }\n"
                                   "end }\n");
    scratch_write("my repo/glow.frag", "#version 450\n"
                                       "layout(location = 0) out vec4 color;\n"
                                       "void main() {\n"
                                       "    float x = gl_FragCoord.x;\n"
                                       "    for (int i = 0; i < 5; i++) x = sin(x + gl_FragCoord.y);\n"
                                       "    color = vec4(x);\n"
                                       "}\n");
    command_result result = in_repository(COMMIT "sed -i 's/i < 5/i < 60/' glow.frag;"
                                                 "gate a.lua --against-ref HEAD --threshold 5");
    assert_status(result, 1);
    cr_expect_str_eq(text("comparisons", 0, "verdict"), "slower");
    assert_contains(result.out, formatted("Against the scenes of HEAD, commit %.12s\n",
                                          in_repository("git rev-parse HEAD").out));
}

Test(against_ref, it_reads_the_refs_files_and_leaves_the_repository_alone)
{
    assert_status(
        in_repository("mkdir -p cases bench/deep build; echo 'return 1' >cases/_old.lua;"
                      "echo '* export-ignore' >.gitattributes; echo /build >.gitignore;"
                      "bar ../../cases/_old >bench/deep/a.lua;" COMMIT "git tag then;"
                      "git mv cases/_old.lua cases/_new.lua; bar ../../cases/_new >bench/deep/a.lua;"
                      "echo 'return 2' >cases/_new.lua;" COMMIT
                      "echo 'return 4' >cases/_new.lua; git add -A; echo 'return 8' >cases/_new.lua;"
                      "git config core.splitIndex true"),
        0);
    const char *list = "find . -printf '%p %s %T@\\n' | sort";
    const char *before = in_repository(list).out;
    expect_pixels_off(in_repository("gate --against-ref then"), 1, (int[]){7});
    expect_pixels_off(in_repository("cd build; GIT_DIR=.git GIT_INDEX_FILE=.git/index "
                                    "gate ../bench/deep/a.lua --cases ../cases --against-ref :/step"),
                      1, (int[]){6});
    expect_pixels_off(
        in_repository("cd ..; gate \"$PWD/my repo/bench\" --cases 'my repo/cases/' --against-ref HEAD"), 1,
        (int[]){6});
    cr_expect_str_eq(in_repository(list).out, before);
    cr_expect_str_empty(in_repository("ls -A ../tmp").out);
}

Test(against_ref, a_renamed_scene_is_compared_and_a_new_one_is_listed)
{
    command_result result =
        in_repository("mkdir old; echo 'return 1' >old/_n.lua; bar _n >old/a.lua;" COMMIT
                      "git mv old bench; git mv bench/a.lua bench/é.lua; echo 'return 4' >bench/_n.lua;"
                      "bar _n >bench/fresh.lua; gate --against-ref HEAD");
    expect_pixels_off(result, 1, (int[]){3});
    cr_expect_str_eq(text("comparisons", 0, "case"), "é");
    assert_contains(result.out, "comparing fresh  the scene is new since HEAD");
}

Test(against_ref, links_lead_where_they_did)
{
    command_result result = in_repository(
        "mkdir v1 v2 v3 ../outside; for n in 1 2 3; do echo \"return $n\" >v$n/_n.lua; bar _n >v$n/a.lua; "
        "done;"
        "echo 'return 9' >../outside/_n.lua; ln -s v1 current; ln -s ../outside cases;"
        "ln -s \"$PWD/v3/_n.lua\" v3/_absolute.lua; bar _absolute >v3/b.lua; bar ../cases/_n >v3/c.lua;"
        "ln -s ../v1/a.lua v3/d.lua;" COMMIT
        "ln -sfn v2 current; echo 'return 7' >v3/_n.lua; ln -s v3 untracked;"
        "gate current/a.lua v3/b.lua v3/c.lua untracked/a.lua --against-ref HEAD");
    expect_pixels_off(result, 4, (int[]){1, 4, 0, 4});
    expect_pixels_off(in_repository("gate v3/d.lua --against-ref HEAD"), 1, (int[]){4});
}

Test(against_ref, a_submodule_is_read_at_its_old_commit)
{
    command_result result =
        in_repository("git init -q art; (cd art; echo 'return 1' >_n.lua;" COMMIT ");"
                      "bar art/_n >a.lua;" COMMIT "(cd art; echo 'return 6' >_n.lua;" COMMIT ");"
                      "gate a.lua --against-ref HEAD");
    expect_pixels_off(result, 1, (int[]){5});
}

Test(against_ref, what_cannot_be_compared_is_an_error)
{
    assert_status(in_repository("echo _n.lua >.gitignore; echo 'return 1' >_n.lua; bar _n >a.lua;" COMMIT
                                "git commit -q --allow-empty -m more; cp a.lua new.lua; cp a.lua _n.lua ..;"
                                "git clone -q --depth 1 \"file://$PWD\" ../shallow"),
                  0);
    const char *const cases[][2] = {
        {"gate a.lua --against-ref HEAD",
         "as committed at HEAD: recording ended with status 2: rastergate: a.lua:1"},
        {"gate new.lua --against-ref HEAD", "nothing was compared"},
        {"gate a.lua --against-ref nowhere", "'nowhere' is not a commit"},
        {"gate a.lua --against-ref=--all", "'--all' is not a commit"},
        {"gate a.lua --against-ref HEAD:a.lua", "is not a commit"},
        {"gate a.lua --against-ref HEAD~..HEAD", "is not a commit"},
        {"gate ../shallow/a.lua --against-ref HEAD~", "shallow clone"},
        {"gate ../a.lua --against-ref HEAD", "cannot find the git repository of ../a.lua"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        command_result result = in_repository(cases[i][0]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][1]);
    }
    cr_expect_not(scratch_exists("out/figures.json"));
    cr_expect_str_empty(in_repository("ls -A ../tmp").out);
}

Test(against_ref, a_signal_leaves_no_scratch_folder)
{
    assert_status(in_repository("echo 'return 1' >_n.lua; bar _n >a.lua;" COMMIT), 0);
    const char *const runs[] = {"a.lua --against-ref HEAD --seconds 100", "--command 'a=sleep 100'"};
    for (int i = 0; i < 4; i++) {
        command_result result = in_repository(
            formatted("env --default-signal setsid \"$RASTERGATE\" bench %s & run=$!\n"
                      "until [ -n \"$(ls ../tmp)\" ]; do sleep 0.01; done; sleep 0.2; kill -%s -$run; wait "
                      "$run || echo $?\n"
                      "for _ in $(seq 500); do [ -z \"$(ls ../tmp)\" ] || sleep 0.01; done; ls ../tmp",
                      runs[i / 2], i % 2 ? "KILL" : "INT"));
        cr_expect_str_eq(result.out, i % 2 ? "137\n" : "130\n");
    }
}
