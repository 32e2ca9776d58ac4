#include "os/process.h"
#include "os/text.h"
#include "support/support.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

static rg_error error;
static rg_process_result result;

Test(process, carries_more_than_a_pipe_holds_both_ways)
{
    static char input[3 << 20];
    for (size_t i = 0; i < sizeof input; i++)
        input[i] = (char)(i % 251);
    rg_process_desc desc = {.arguments = SHELL("cat; echo done >&2; exit 3"),
                            .input = input,
                            .input_size = sizeof input,
                            .output_limit = sizeof input};
    cr_assert(rg_run(&desc, &result, &error));
    cr_assert_eq(result.out.size, sizeof input);
    cr_assert_eq(memcmp(result.out.data, input, sizeof input), 0);
    cr_assert_not(result.out_truncated);
    cr_assert_not(rg_process_succeeded(&result, "it", &error));
    cr_assert_str_eq(error.message, "it ended with status 3: done");
}

Test(process, drops_output_past_the_limit)
{
    rg_process_desc desc = {.arguments = SHELL("head -c 1000000 /dev/zero"), .output_limit = 10};
    cr_assert(rg_run(&desc, &result, &error));
    cr_assert(result.status == 0 && result.out.size == 10 && result.out_truncated);
}

Test(process, tells_a_signal_from_a_missing_program)
{
    cr_assert(rg_run(&(rg_process_desc){.arguments = SHELL("kill -TERM $$")}, &result, &error));
    cr_assert(result.status == -1 && result.signal == SIGTERM);
    rg_process_result_free(&result);
    cr_assert_not(
        rg_run(&(rg_process_desc){.arguments = (const char *[]){"./absent", NULL}}, &result, &error));
    cr_assert_eq(error.code, RG_ERROR_UNAVAILABLE);
    assert_contains(error.message, "./absent");
}

/* Every descendant inherits the pipe, so its end shows that all of them are gone. */
static void assert_all_gone(const int ends[2])
{
    close(ends[1]);
    char byte;
    cr_assert_eq(poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 30000), 1);
    cr_assert_eq(read(ends[0], &byte, 1), 0);
}

Test(process, the_time_limit_ends_grandchildren_too)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    rg_process_desc desc = {.arguments = SHELL("sleep 100 & yes"), .seconds = 0.2};
    cr_assert(rg_run(&desc, &result, &error));
    cr_assert(result.timed_out && result.status == -1);
    assert_all_gone(ends);
}

Test(process, a_child_left_running_neither_delays_us_nor_survives)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    rg_process_desc desc = {.arguments = SHELL("sleep 100 & echo early"), .seconds = 60};
    cr_assert(rg_run(&desc, &result, &error));
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(result.out.data, "early\n");
    assert_all_gone(ends);
}

Test(process, killing_the_caller_ends_them_all)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    const char *script = formatted("sleep 100 & echo >/dev/fd/%d; wait", ends[1]);
    pid_t caller = fork();
    if (caller == 0)
        _exit(rg_run(&(rg_process_desc){.arguments = SHELL(script)}, &result, &error));
    char started;
    cr_assert_eq(read(ends[0], &started, 1), 1);
    kill(caller, SIGKILL);
    waitpid(caller, NULL, 0);
    assert_all_gone(ends);
}

Test(command, splits_as_a_shell_does)
{
    char **words = rg_split_command(" a\t'b c' \"d\\\"\\n\" e\\ f '' --x={out} '$;' *", &error);
    const char *expected[] = {"a", "b c", "d\"\\n", "e f", "", "--x={out}", "$;", "*"};
    cr_assert(words);
    for (size_t i = 0; i < 8; i++)
        cr_assert_str_eq(words[i], expected[i]);
    cr_assert_null(words[8]);
    free(words);
}

Test(command, refuses_what_needs_a_shell)
{
    const char *cases[][2] = {
        {"a | b", "'|'"}, {"a $(b)", "'$'"}, {"a > b", "'>'"}, {"a 'b", "never closed"}, {" ", "empty"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert_null(rg_split_command(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

Test(command, a_shell_and_the_splitter_read_back_what_was_quoted)
{
    const char *words[] = {"plain/a@1.png", "", "it's", "a b\n$c `d` \\ \"e\" * ~ #", "caf\xc3\xa9", "''''"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        char *quoted = rg_shell_quote(words[i]);
        cr_assert_eq(strcmp(quoted, words[i]) == 0, i == 0);
        cr_assert_str_eq(run_program("sh", "-c", formatted("printf '[%%s]' %s", quoted)).out,
                         formatted("[%s]", words[i]));
        char **split = rg_split_command(quoted, &error);
        cr_assert_str_eq(split[0], words[i]);
        free(split);
        free(quoted);
    }
}
