#include "os/process.h"

#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DEFAULT_OUTPUT_LIMIT = 1 << 20, READ_END = 0, WRITE_END = 1 };

static const struct timespec SHORT_WAIT = {.tv_nsec = 200000}, LONG_WAIT = {.tv_nsec = 20000000};

typedef struct {
    int pipe[2];
    FILE *memory;
    size_t room;
    bool truncated;
} capture;

typedef struct {
    rg_child child;
    int input;
    capture captures[2];
} captured_run;

/* A file in memory, so that a program that never reads cannot block us or raise SIGPIPE. */
static bool open_input(captured_run *run, const rg_process_desc *desc)
{
    run->input = memfd_create("input", MFD_CLOEXEC);
    if (run->input < 0 || !rg_descriptors_lift(&run->input, 1))
        return false;
    for (size_t done = 0; done < desc->input_size;) {
        ssize_t count =
            pwrite(run->input, (const char *)desc->input + done, desc->input_size - done, (off_t)done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool open_capture(capture *output, rg_bytes *bytes)
{
    output->memory = open_memstream(&bytes->data, &bytes->size);
    return output->memory && pipe2(output->pipe, O_CLOEXEC) == 0 && rg_descriptors_lift(output->pipe, 2);
}

static bool start_program(captured_run *run, const rg_process_desc *desc)
{
    bool started = rg_child_start(&run->child, &(rg_child_desc){.arguments = desc->arguments,
                                                                .folder = desc->folder,
                                                                .input = run->input,
                                                                .output = run->captures[0].pipe[WRITE_END],
                                                                .errors = run->captures[1].pipe[WRITE_END]});
    for (int i = 0; i < 2; i++)
        rg_descriptor_close(&run->captures[i].pipe[WRITE_END]);
    return started;
}

static bool read_some(capture *output)
{
    char block[65536];
    ssize_t count = read(output->pipe[READ_END], block, sizeof block);
    if (count == 0)
        rg_descriptor_close(&output->pipe[READ_END]);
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

static void note_ending(const siginfo_t *ending, rg_process_result *result)
{
    bool exited = ending->si_code == CLD_EXITED;
    result->status = exited ? ending->si_status : -1;
    result->signal = exited ? 0 : ending->si_status;
}

static bool watch(captured_run *run, double seconds, rg_process_result *result)
{
    double deadline = rg_now() + seconds;
    siginfo_t ending = {0};
    while (!ending.si_pid) {
        /* Closed pipes nearly always mean that the exit is a moment away. */
        bool closed = run->captures[0].pipe[READ_END] < 0 && run->captures[1].pipe[READ_END] < 0;
        if (read_ready(run->captures, closed ? &SHORT_WAIT : &LONG_WAIT) < 0 ||
            !rg_child_poll(&run->child, &ending))
            return false;
        if (!ending.si_pid && seconds > 0 && rg_now() > deadline) {
            result->timed_out = true;
            return true;
        }
    }
    note_ending(&ending, result);

    /* What the program wrote last fits in its pipes, which hold at most 16 of our blocks. */
    int ready = 1;
    for (int block = 0; block < 16 && ready > 0; block++)
        ready = read_ready(run->captures, &(struct timespec){0});
    return ready >= 0;
}

static void release(captured_run *run)
{
    rg_child_stop(&run->child);
    rg_descriptor_close(&run->input);
    for (int i = 0; i < 2; i++) {
        rg_descriptor_close(&run->captures[i].pipe[READ_END]);
        rg_descriptor_close(&run->captures[i].pipe[WRITE_END]);
        if (run->captures[i].memory)
            fclose(run->captures[i].memory);
    }
}

bool rg_run(const rg_process_desc *desc, rg_process_result *result, rg_error *error)
{
    *result = (rg_process_result){.status = -1};
    size_t limit = desc->output_limit ? desc->output_limit : DEFAULT_OUTPUT_LIMIT;
    captured_run run = {
        .input = -1,
        .captures = {{.pipe = {-1, -1}, .room = limit}, {.pipe = {-1, -1}, .room = limit}},
    };
    bool ok = open_input(&run, desc) && open_capture(&run.captures[0], &result->out) &&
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

bool rg_run_in_view(const char *const *arguments, rg_process_result *result, rg_error *error)
{
    *result = (rg_process_result){.status = -1};
    const rg_child_desc desc = {.arguments = arguments,
                                .input = STDIN_FILENO,
                                .output = STDOUT_FILENO,
                                .errors = RG_NO_DESCRIPTOR,
                                .may_prompt = true};
    rg_child child;
    if (!rg_child_start(&child, &desc))
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot run %s: %s", arguments[0], strerror(errno));
    siginfo_t ending;
    while (rg_child_poll(&child, &ending) && !ending.si_pid)
        nanosleep(&LONG_WAIT, NULL);
    if (ending.si_pid)
        note_ending(&ending, result);
    rg_child_stop(&child);
    return true;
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
    if (error && length > 0)
        rg_fail(error, error->code, "%s: %.*s", error->message, length, result->err.data);
    return false;
}

void rg_process_result_free(rg_process_result *result)
{
    free(result->out.data);
    free(result->err.data);
    result->out = result->err = (rg_bytes){0};
}

bool rg_coprocess_start(rg_coprocess *process, const char *const *arguments, rg_error *error)
{
    *process = (rg_coprocess){0};
    int ends[2] = {-1, -1};
    bool started = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
                   rg_descriptors_lift(ends, 2) &&
                   rg_child_start(&process->child, &(rg_child_desc){.arguments = arguments,
                                                                    .input = ends[1],
                                                                    .output = ends[1],
                                                                    .errors = RG_NO_DESCRIPTOR,
                                                                    .may_prompt = true});
    rg_descriptor_close(&ends[1]);
    if (!started)
        rg_descriptor_close(&ends[0]);
    process->socket = ends[0];
    return started || rg_fail(error, RG_ERROR_SYSTEM, "cannot start %s: %s", arguments[0], strerror(errno));
}

rg_process_result rg_coprocess_stop(rg_coprocess *process, double seconds)
{
    rg_process_result result = {.status = -1, .signal = SIGKILL, .timed_out = true};
    shutdown(process->socket, SHUT_WR);
    double deadline = rg_now() + seconds;
    siginfo_t ending;
    while (rg_child_poll(&process->child, &ending) && !ending.si_pid && rg_now() < deadline)
        nanosleep(&SHORT_WAIT, NULL);
    if (ending.si_pid) {
        result.timed_out = false;
        note_ending(&ending, &result);
    }
    rg_child_stop(&process->child);
    rg_descriptor_close(&process->socket);
    return result;
}
