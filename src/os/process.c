#include "os/process.h"

#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_OUTPUT_LIMIT = 1 << 20, READ_END = 0, WRITE_END = 1 };

typedef struct {
    int pipe[2];
    FILE *memory;
    size_t room;
    bool truncated;
} capture;

typedef struct {
    pid_t keeper, program;
    int lifeline[2];
    int input;
    capture captures[2];
} child;

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* The keeper leads the program's process group. Its pipe closes however we die, and then it kills the
   group; PR_SET_PDEATHSIG would reach the program but not the program's own children. */
static bool start_keeper(child *run)
{
    if (pipe2(run->lifeline, O_CLOEXEC) != 0)
        return false;
    run->keeper = fork();
    if (run->keeper == 0) {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_SETMASK, &all, NULL);
        setpgid(0, 0);
        dup2(run->lifeline[READ_END], STDIN_FILENO);
        closefrom(STDIN_FILENO + 1);
        char byte;
        if (read(STDIN_FILENO, &byte, 1) <= 0)
            kill(-getpid(), SIGKILL);
        _exit(0);
    }
    return run->keeper > 0 && setpgid(run->keeper, run->keeper) == 0;
}

/* A file in memory, so that a program that never reads cannot block us or raise SIGPIPE. */
static bool open_input(child *run, const rg_process_desc *desc)
{
    run->input = memfd_create("input", MFD_CLOEXEC);
    for (size_t done = 0; run->input >= 0 && done < desc->input_size;) {
        ssize_t count =
            pwrite(run->input, (const char *)desc->input + done, desc->input_size - done, (off_t)done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return run->input >= 0;
}

static bool open_capture(capture *output, rg_bytes *bytes)
{
    output->memory = open_memstream(&bytes->data, &bytes->size);
    return output->memory && pipe2(output->pipe, O_CLOEXEC) == 0;
}

static bool start_program(child *run, const rg_process_desc *desc)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, run->keeper);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);

    int cause = posix_spawn_file_actions_adddup2(&actions, run->input, STDIN_FILENO);
    for (int i = 0; i < 2 && !cause; i++)
        cause =
            posix_spawn_file_actions_adddup2(&actions, run->captures[i].pipe[WRITE_END], STDOUT_FILENO + i);
    if (!cause && desc->folder)
        cause = posix_spawn_file_actions_addchdir_np(&actions, desc->folder);
    if (!cause)
        cause = posix_spawnp(&run->program, desc->arguments[0], &actions, &attributes,
                             (char *const *)desc->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 2; i++)
        close_once(&run->captures[i].pipe[WRITE_END]);
    errno = cause;
    return cause == 0;
}

static bool read_some(capture *output)
{
    char block[65536];
    ssize_t count = read(output->pipe[READ_END], block, sizeof block);
    if (count == 0)
        close_once(&output->pipe[READ_END]);
    if (count <= 0)
        return count == 0 || errno == EINTR;
    size_t kept = (size_t)count < output->room ? (size_t)count : output->room;
    output->truncated |= kept < (size_t)count;
    output->room -= kept;
    return fwrite(block, 1, kept, output->memory) == kept;
}

/* Returns how many pipes were ready, or -1 on failure. */
static int read_ready(capture captures[2], const struct timespec *patience)
{
    struct pollfd pipes[2];
    for (int i = 0; i < 2; i++)
        pipes[i] = (struct pollfd){.fd = captures[i].pipe[READ_END], .events = POLLIN};
    int ready = ppoll(pipes, 2, patience, NULL);
    if (ready < 0)
        return errno == EINTR ? 0 : -1;
    for (int i = 0; i < 2; i++)
        if (pipes[i].revents && !read_some(&captures[i]))
            return -1;
    return ready;
}

static bool watch(child *run, double seconds, rg_process_result *result)
{
    double deadline = rg_now() + seconds;
    int status = 0;
    for (pid_t ended = 0; ended == 0;) {
        /* Closed pipes nearly always mean that the exit is a moment away. */
        bool closed = run->captures[0].pipe[READ_END] < 0 && run->captures[1].pipe[READ_END] < 0;
        if (read_ready(run->captures, &(struct timespec){.tv_nsec = closed ? 200000 : 20000000}) < 0)
            return false;
        ended = waitpid(run->program, &status, WNOHANG);
        if (ended < 0)
            return false;
        if (ended == 0 && seconds > 0 && rg_now() > deadline) {
            result->timed_out = true;
            return true;
        }
    }
    run->program = 0;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;

    /* What the program wrote last fits in its pipes, which hold at most 16 of our blocks. */
    int ready = 1;
    for (int block = 0; block < 16 && ready > 0; block++)
        ready = read_ready(run->captures, &(struct timespec){0});
    return ready >= 0;
}

static void kill_and_reap(pid_t process)
{
    if (process <= 0)
        return;
    kill(-process, SIGKILL);
    kill(process, SIGKILL);
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR) {
    }
}

static void release(child *run)
{
    kill_and_reap(run->keeper);
    kill_and_reap(run->program);
    close_once(&run->input);
    for (int i = 0; i < 2; i++) {
        close_once(&run->lifeline[i]);
        close_once(&run->captures[i].pipe[READ_END]);
        close_once(&run->captures[i].pipe[WRITE_END]);
        if (run->captures[i].memory)
            fclose(run->captures[i].memory);
    }
}

bool rg_run(const rg_process_desc *desc, rg_process_result *result, rg_error *error)
{
    *result = (rg_process_result){.status = -1};
    size_t limit = desc->output_limit ? desc->output_limit : DEFAULT_OUTPUT_LIMIT;
    child run = {
        .lifeline = {-1, -1},
        .input = -1,
        .captures = {{.pipe = {-1, -1}, .room = limit}, {.pipe = {-1, -1}, .room = limit}},
    };
    bool ok = start_keeper(&run) && open_input(&run, desc) && open_capture(&run.captures[0], &result->out) &&
              open_capture(&run.captures[1], &result->err) && start_program(&run, desc) &&
              watch(&run, desc->seconds, result);
    if (!ok)
        rg_fail(error, errno == ENOENT ? RG_ERROR_UNAVAILABLE : RG_ERROR_SYSTEM, "cannot run %s: %s",
                desc->arguments[0], strerror(errno));
    result->out_truncated = run.captures[0].truncated;
    release(&run);
    ok = ok && ((result->out.data && result->err.data) || rg_fail_memory(error));
    if (!ok)
        rg_process_result_free(result);
    return ok;
}

bool rg_process_succeeded(const rg_process_result *result, const char *name, rg_error *error)
{
    enum { SHOWN = 1500 };
    if (result->status == 0)
        return true;
    int length = result->err.size < SHOWN ? (int)result->err.size : SHOWN;
    while (length > 0 && result->err.data[length - 1] == '\n')
        length--;
    if (result->timed_out)
        rg_fail(error, RG_ERROR_LIMIT, "%s ran past its time limit", name);
    else if (result->signal)
        rg_fail(error, RG_ERROR_SYSTEM, "%s was killed by signal %d (%s)", name, result->signal,
                strsignal(result->signal));
    else
        rg_fail(error, RG_ERROR_SYSTEM, "%s ended with status %d", name, result->status);
    if (length > 0)
        rg_fail(error, error->code, "%s: %.*s", error->message, length, result->err.data);
    return false;
}

void rg_process_result_free(rg_process_result *result)
{
    free(result->out.data);
    free(result->err.data);
    result->out = result->err = (rg_bytes){0};
}
