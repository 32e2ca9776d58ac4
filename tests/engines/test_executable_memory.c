/* Systems that restrict executable memory. Each test has a process of its own, whose children inherit its
   filter. */
#include "engines/scene.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define REFUSED "the system refuses executable memory"

TestSuite(executable_memory, .init = prepare_scene);

/* The call fails from now on if its third argument has all these bits. */
static void refuse(uint32_t call, uint32_t protection)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, protection),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, protection, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        cr_skip_test("no seccomp filter: %s", strerror(errno));
}

Test(executable_memory, where_it_is_refused_the_interpreter_runs_and_says_so)
{
    refuse(SYS_mprotect, PROT_EXEC);
    const char *line = shell(formatted("\"$0\" pipelines | grep '^%s '", WIDEST));
    assert_contains(line, "native       interpreter ");
    assert_contains(line, REFUSED ", so the interpreter runs");
    assert_status(run_rastergate("check"), 0);
    cr_assert_str_eq(engine_in_results(WIDEST), "interpreter");
    assert_contains(run_program(built("rastergate-player"), "a.frame").out, "interpreter, since " REFUSED);
    assert_contains(shell(formatted("\"$0\" bench cases/a.lua --pipeline %s --seconds 0.002", WIDEST)),
                    REFUSED);
}

Test(executable_memory, where_it_is_refused_forcing_the_compiler_is_an_error)
{
    refuse(SYS_mprotect, PROT_EXEC);
    const command_result results[] = {
        run_rastergate("check", "--engine", "compiler"),
        run_rastergate("bless", "--engine", "compiler"),
        run_rastergate("render", "cases/a.lua", "-o", "a.png", "--engine", "compiler"),
        run_rastergate("explain", "cases/a.lua", "0,0", "--engine", "compiler"),
        run_rastergate("bench", "cases/a.lua", "--engine", "compiler"),
        run_program(built("rastergate-player"), "a.frame", "--engine", "compiler"),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_status(results[i], 2);
        assert_contains(results[i].err, "cannot run compiled code: " REFUSED);
    }
}

Test(executable_memory, where_it_is_refused_the_library_interprets_unless_forced)
{
    rg_error error;
    size_t size;
    const uint8_t *bytes = (const uint8_t *)scratch_read("a.frame", &size);
    rg_frame *frame = rg_frame_decode(bytes, size, &error);
    cr_assert(frame, "%s", error.message);
    refuse(SYS_mprotect, PROT_EXEC);
    rg_renderer *renderer = rg_renderer_create(frame, rg_pipeline_widest(), 2, &error);
    uint8_t pixels[8][16][4];
    cr_assert(renderer && rg_renderer_replay(renderer, (uint8_t *)pixels, NULL, &error), "%s", error.message);
    cr_assert_eq(rg_renderer_engine(renderer), RG_ENGINE_INTERPRETER);
    cr_assert_eq(pixels[7][4][0], 60);
    const rg_replay_options forced = {rg_pipeline_widest(), RG_ENGINE_COMPILER, 1};
    cr_assert_null(rg_renderer_create_with(frame, &forced, &error));
    cr_assert_eq(error.code, RG_ERROR_UNAVAILABLE);
    rg_renderer_destroy(renderer);
    rg_frame_destroy(frame);
}

Test(executable_memory, the_compiler_needs_none_that_is_writable_too)
{
    enum { BOTH = PROT_WRITE | PROT_EXEC };
    refuse(SYS_mmap, BOTH);
    refuse(SYS_mprotect, BOTH);
    cr_assert_eq(mmap(NULL, 1, PROT_READ | BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), MAP_FAILED);
    assert_status(run_rastergate("check", "--pipeline", SCALAR_AND_WIDEST, "--engine", "compiler"), 0);
    cr_assert_str_eq(engine_in_results(WIDEST), "compiler");
    assert_status(run_program(built("rastergate-player"), "a.frame", WIDEST, "2", "--engine", "compiler"), 0);
}
