#include "os/path.h"
#include "runner/session.h"
#include "scene/scene.h"
#include "support/support.h"
#include "timing/grid.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 24, BYTES = SIDE * SIDE * 4 };

static rg_error error;
static rg_frame *frame;

static void make_frame(void)
{
    frame = rg_grid_frame(&(rg_grid){{SIDE, SIDE}, 8, 18, 2}, &error);
    cr_assert_not_null(frame, "%s", error.message);
}

static void destroy_frame(void)
{
    rg_frame_destroy(frame);
}

TestSuite(runner, .init = make_frame, .fini = destroy_frame);

static const char *beside_command(const char *name)
{
    const char *command = rastergate_path();
    return formatted("%.*s%s", (int)(rg_path_name(command) - command), command, name);
}

static const char *arm_player(void)
{
    char *qemu = rg_find_program("qemu-aarch64");
    bool present = qemu && rg_is_file(beside_command("rastergate-player-aarch64"));
    free(qemu);
    if (!present)
        cr_skip_test("there is no Arm player or no QEMU");
    return beside_command("rastergate-player-aarch64");
}

static rg_runner runner_for(const char *const *words, rg_pipeline pipeline)
{
    rg_runner runner;
    cr_assert(rg_runner_for_program(words, pipeline, &runner, &error), "%s", error.message);
    return runner;
}
#define RUNNER(pipeline, ...) runner_for((const char *const[]){__VA_ARGS__, NULL}, pipeline)

static void assert_like_this_process(rg_runner runner)
{
    uint8_t here[BYTES], there[BYTES];
    cr_assert(rg_render(frame, RG_PIPELINE_SCALAR, 1, here, &error), "%s", error.message);
    cr_assert(rg_runner_render(&runner, frame, 2, there, &error), "%s", error.message);
    cr_assert_arr_eq(here, there, BYTES);

    rg_trace ours, theirs;
    cr_assert(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, (rg_target){0}, 3, 9, &ours, &error));
    cr_assert(rg_runner_trace(&runner, frame, (rg_target){0}, 3, 9, &theirs, &error), "%s", error.message);
    cr_assert(ours.event_count >= 2 && theirs.event_count == ours.event_count);
    cr_assert_eq(theirs.step_count, ours.step_count);
    for (uint32_t i = 0; i < ours.event_count; i++)
        cr_assert_eq(theirs.events[i].color_after, ours.events[i].color_after);
    for (uint32_t i = 0; i < ours.step_count; i++)
        cr_assert_eq(theirs.steps[i].result, ours.steps[i].result);
    rg_trace_free(&ours);
    rg_trace_free(&theirs);
}

Test(runner, the_player_draws_and_traces_like_this_process)
{
    assert_like_this_process(RUNNER(RG_PIPELINE_SCALAR, beside_command("rastergate-player")));
}

Test(runner, neon_under_qemu_draws_and_traces_like_this_process)
{
    assert_like_this_process(RUNNER(RG_PIPELINE_NEON, "qemu-aarch64", arm_player()));
}

Test(runner, pipes_will_do_in_place_of_a_socket)
{
    assert_like_this_process(
        RUNNER(RG_PIPELINE_SCALAR, "sh", "-c", "cat | \"$0\" | cat", beside_command("rastergate-player")));
}

Test(runner, a_player_draws_whichever_standard_descriptors_are_closed)
{
    rg_runner runner = RUNNER(RG_PIPELINE_SCALAR, beside_command("rastergate-player"));
    uint8_t here[BYTES], there[BYTES];
    cr_assert(rg_render(frame, RG_PIPELINE_SCALAR, 1, here, &error), "%s", error.message);
    for (int closed = 1; closed < 8; closed++) {
        pid_t caller = fork();
        if (caller == 0) {
            for (int descriptor = 0; descriptor < 3; descriptor++)
                if (closed >> descriptor & 1)
                    close(descriptor);
            _exit(!rg_runner_render(&runner, frame, 1, there, &error) || memcmp(here, there, BYTES) != 0);
        }
        int status;
        cr_assert_eq(waitpid(caller, &status, 0), caller);
        cr_expect_eq(status, 0, "with the descriptors of mask %d closed", closed);
    }
}

Test(runner, the_players_error_comes_back_whole)
{
    rg_runner runner = RUNNER(RG_PIPELINE_SCALAR, beside_command("rastergate-player"));
    rg_trace trace;
    rg_error here;
    cr_assert_not(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, (rg_target){0}, SIDE, 0, &trace, &here));
    cr_assert_not(rg_runner_trace(&runner, frame, (rg_target){0}, SIDE, 0, &trace, &error));
    cr_assert_eq(error.code, here.code);
    cr_assert_str_eq(error.message, here.message);
}

Test(runner, a_player_that_dies_is_an_error)
{
    rg_runner runner = RUNNER(RG_PIPELINE_SCALAR, beside_command("rastergate-player"));
    rg_session session;
    rg_measurement measured;
    cr_assert(rg_session_open(&session, &runner, frame, 1, &error), "%s", error.message);
    kill(session.link.player.child.program, SIGKILL);
    cr_assert_not(rg_session_time(&session, 1, &measured, &error));
    assert_contains(error.message, "signal 9");
    cr_assert_not(rg_session_time(&session, 1, &measured, &error));
    rg_session_close(&session);
}

Test(runner, a_command_that_is_no_player_says_why)
{
    const char *const cases[][2] = {
        {"no-such-program rastergate-player", "no such program"},
        {"false rastergate-player", "exited with status 1"},
        {"sh -c 'echo Welcome to the board today; cat >/dev/null' rastergate-player", "not a message"},
        {"cat rastergate-player | cat", "--runner"},
    };
    rg_pipeline foreign = rg_pipeline_is_native(RG_PIPELINE_NEON, NULL) ? RG_PIPELINE_SSE : RG_PIPELINE_NEON;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rg_runner runner;
        uint8_t pixels[BYTES];
        rg_runner_find(foreign, cases[i][0], &runner);
        cr_assert_eq(runner.status, RG_RUNNER_UNAVAILABLE);
        cr_assert_not(rg_runner_render(&runner, frame, 1, pixels, &error));
        cr_assert_eq(error.code, RG_ERROR_UNAVAILABLE);
        assert_contains(error.message, cases[i][1]);
    }
}

Test(runner, players_are_found_in_libexec_and_missed_aloud)
{
    const char *player = arm_player();
    assert_status(run_program("mkdir", "-p", "bin", "libexec/rastergate"), 0);
    assert_status(run_program("cp", rastergate_path(), "bin/"), 0);
    assert_contains(run_program("bin/rastergate", "pipelines").out, "rastergate-player-aarch64 is missing");
    assert_status(run_program("cp", player, "libexec/rastergate/"), 0);
    assert_contains(run_program("bin/rastergate", "pipelines").out, "emulated");
    assert_contains(run_program("env", "PATH=/nowhere", "bin/rastergate", "pipelines").out, "qemu-user");
}

Test(runner, the_player_times_a_file_by_itself)
{
    uint8_t *bytes;
    size_t size;
    cr_assert(rg_frame_encode(frame, &bytes, &size, &error));
    scratch_write_bytes("a.frame", bytes, size);
    scratch_write_bytes("cut.frame", bytes, size / 2);
    free(bytes);
    const char *player = beside_command("rastergate-player");
    assert_contains(run_program(player, "a.frame", "scalar", "2").out, "1152 fragments");
    assert_status(run_program(player, "cut.frame"), 2);
    assert_status(run_program(player, "a.frame", "mmx"), 2);
}

/* Replays, and then counts two more replays if `counted` is given. */
static void replay(rg_runner runner, rg_engine engine, uint32_t replays, rg_measurement *counted)
{
    rg_session session;
    rg_measurement measured;
    runner.engine = engine;
    cr_assert(rg_session_open(&session, &runner, frame, 1, &error), "%s", error.message);
    cr_assert(rg_session_time(&session, replays, &measured, &error), "%s", error.message);
    for (int i = 0; counted && i < 2; i++)
        cr_assert(rg_session_count(&session, &counted[i], &error), "%s", error.message);
    rg_session_close(&session);
}

/* With one instruction in each block, QEMU logs a line for every instruction that it executes. */
static long steps_logged(rg_engine engine, uint32_t replays)
{
    replay(RUNNER(RG_PIPELINE_NEON, "env", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "qemu-aarch64",
                  "-d", "exec,nochain", "-D", scratch_path("log"), arm_player()),
           engine, replays, NULL);
    return strtol(run_program("wc", "-l", "log").out, NULL, 10);
}

/* Its loop ends at a different turn in each column, so the kernel's branches go both ways. */
static void draw_a_loop_instead(void)
{
    const char *path =
        scratch_write("a.lua", "local shader = gfx.shader { fragment_code = [[#version 450\n"
                               "out vec4 result; void main() { float x = 1.0;\n"
                               "while (x < gl_FragCoord.x * 9.0) x = x > 40.0 ? x * 1.1 : x + sqrt(x);\n"
                               "result = vec4(fract(x)); }]] }\n"
                               "return { size = {24, 8}, draw = function()\n"
                               "  gfx.draw { mesh = gfx.quad(0, 0, 24, 8), shader = shader } end }\n");
    rg_scene scene;
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    cr_assert(rg_scene_run(&(rg_scene_request){.path = path}, &scene, &error), "%s", error.message);
    rg_frame_destroy(frame);
    frame = scene.frame;
    scene.frame = NULL;
    rg_scene_free(&scene);
}

static void assert_count_is_logged(rg_engine engine)
{
    rg_measurement counted[2];
    draw_a_loop_instead();
    replay(RUNNER(RG_PIPELINE_NEON, "qemu-aarch64", arm_player()), engine, 2, counted);
    long logged = steps_logged(engine, 3) - steps_logged(engine, 2);
    cr_assert_gt(counted[0].instructions, 20000);
    cr_assert_eq(counted[1].instructions, counted[0].instructions);
    /* The log also has the clock being read round the replay, and a different memory figure being parsed. */
    cr_assert_leq(labs(logged - (long)counted[0].instructions), 300, "%ld logged, %ld counted", logged,
                  (long)counted[0].instructions);
}

Test(runner, the_interpreters_instruction_count_agrees_with_qemus_own_log)
{
    assert_count_is_logged(RG_ENGINE_INTERPRETER);
}

Test(runner, the_count_of_compiled_code_agrees_with_qemus_own_log)
{
    assert_count_is_logged(RG_ENGINE_COMPILER);
}

Test(runner, compiling_and_counting_map_nothing_writable_and_executable)
{
    rg_measurement counted[2];
    replay(RUNNER(RG_PIPELINE_NEON, "qemu-aarch64", "-strace", "-D", scratch_path("log"), arm_player()),
           RG_ENGINE_COMPILER, 1, counted);
    const char *executable = run_program("grep", "PROT_EXEC", "log").out;
    assert_contains(executable, "mprotect");
    assert_lacks(executable, "PROT_WRITE");
}
