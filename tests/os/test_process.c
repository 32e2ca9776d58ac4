#include "os/process.h"
#include "os/text.h"
#include "support/support.h"

#include <fcntl.h>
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

/* Runs `job` in a process of its own, which leads a session that has no terminal. */
static pid_t start_caller(bool (*job)(const char *text), const char *text)
{
    pid_t caller = fork();
    if (caller == 0)
        _exit(setsid() > 0 && job(text) ? 0 : 1);
    cr_assert_gt(caller, 0);
    return caller;
}

static bool succeeds(pid_t caller)
{
    int status;
    return waitpid(caller, &status, 0) == caller && status == 0;
}

static bool run_script(const char *script)
{
    return rg_run(&(rg_process_desc){.arguments = SHELL(script)}, &result, &error);
}

/* A script that reads the greeting knows that rg_coprocess_start has returned. */
static bool greet_and_wait(const char *script)
{
    rg_coprocess process;
    char byte;
    return rg_coprocess_start(&process, SHELL(script), &error) && write(process.socket, "\n", 1) == 1 &&
           read(process.socket, &byte, 1) == 1;
}

/* Makes a new terminal the caller's own, and returns its keyboard. */
static int open_terminal(void)
{
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    return keyboard >= 0 && unlockpt(keyboard) == 0 && open(ptsname(keyboard), O_RDWR) >= 0 ? keyboard : -1;
}

/* The caller is killed once the script has done `before`. */
static void assert_nothing_outlives(bool (*job)(const char *script), const char *before, const char *after)
{
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t caller = start_caller(job, formatted("%s echo >/dev/fd/%d; %s", before, ends[1], after));
    char started;
    cr_assert_eq(read(ends[0], &started, 1), 1);
    kill(caller, SIGKILL);
    waitpid(caller, NULL, 0);
    assert_all_gone(ends);
}

Test(process, killing_the_caller_ends_them_all)
{
    assert_nothing_outlives(run_script, "sleep 100 &", "wait");
    assert_nothing_outlives(greet_and_wait, "sleep 100 &", "wait");
}

static bool greet_and_wait_at_terminal(const char *script)
{
    return open_terminal() >= 0 && greet_and_wait(script);
}

Test(coprocess, killing_the_caller_ends_one_that_shares_its_terminal)
{
    assert_nothing_outlives(greet_and_wait_at_terminal, "trap '' HUP; read greeting;", "exec sleep 100");
}

static bool type_a_password(const char *script)
{
    rg_coprocess process;
    int keyboard = open_terminal();
    return write(keyboard, "sesame\n", 7) == 7 && rg_coprocess_start(&process, SHELL(script), &error) &&
           rg_coprocess_stop(&process, 30).status == 0;
}

Test(coprocess, may_ask_for_a_password_as_ssh_does)
{
    cr_assert(succeeds(start_caller(type_a_password, "read word </dev/tty && test $word = sesame")));
}

Test(coprocess, says_how_it_ended)
{
    rg_coprocess process;
    cr_assert(rg_coprocess_start(&process, SHELL("cat; exit 3"), &error));
    result = rg_coprocess_stop(&process, 60);
    cr_assert(result.status == 3 && result.signal == 0 && !result.timed_out);
    cr_assert_not(rg_coprocess_is_open(&process));

    cr_assert(rg_coprocess_start(&process, SHELL("exec sleep 100"), &error));
    result = rg_coprocess_stop(&process, 0.01);
    cr_assert(result.status == -1 && result.signal == SIGKILL && result.timed_out);

    cr_assert_not(rg_coprocess_start(&process, (const char *[]){"./absent", NULL}, &error));
    assert_contains(error.message, "cannot start ./absent");
    cr_assert_not(rg_coprocess_is_open(&process));
}

static bool run_uses_its_own_streams(void)
{
    rg_process_desc desc = {
        .arguments = SHELL("cat; echo err >&2"), .input = "in", .input_size = 2, .seconds = 30};
    return rg_run(&desc, &result, &error) && result.status == 0 && strcmp(result.out.data, "in") == 0 &&
           strcmp(result.err.data, "err\n") == 0;
}

/* `closed` has a digit for each descriptor to close. */
static bool works_with_closed(const char *closed)
{
    for (const char *digit = closed; *digit; digit++)
        close(*digit - '0');
    rg_coprocess process;
    if (!run_uses_its_own_streams() || !rg_coprocess_start(&process, SHELL("true 3>&2 && cat"), &error))
        return false;
    for (const char *digit = closed; *digit; digit++)
        if (fcntl(*digit - '0', F_GETFD) >= 0)
            return false;
    char echo = 0;
    return write(process.socket, "x", 1) == 1 && read(process.socket, &echo, 1) == 1 && echo == 'x' &&
           rg_coprocess_stop(&process, 30).status == 0;
}

Test(process, any_standard_descriptor_may_be_closed)
{
    const char *const combinations[] = {"", "0", "1", "2", "01", "02", "12", "012"};
    for (size_t i = 0; i < sizeof combinations / sizeof *combinations; i++)
        cr_expect(succeeds(start_caller(works_with_closed, combinations[i])), "with [%s] closed",
                  combinations[i]);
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
