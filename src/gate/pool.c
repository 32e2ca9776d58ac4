#include "gate/pool.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/processors.h"
#include "results/format.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Time for a scene or a renderer to notice the limit by itself, which gives the better message. */
static const double grace_seconds = 0.5;
/* Time for a task that was told to stop to finish the file that it is putting in place. */
static const double stopping_seconds = 5;

typedef struct {
    pid_t process;
    int mailbox; /* a file in memory, so that a task never waits for us to read */
    size_t task;
    double start;
    double stopped; /* when it was told to, or 0 */
} worker;

typedef struct {
    rg_pool *pool;
    worker workers[RG_MAX_JOBS];
    uint32_t running;
    size_t started, done, failed;
    sigset_t awaited, original_mask;
    bool shows_progress;
    double last_shown;
} pool_run;

typedef struct {
    size_t kind, size;
} message_header;

static int own_mailbox = -1;

uint32_t rg_pool_jobs(rg_pool_limits limits)
{
    uint32_t jobs = limits.jobs ? limits.jobs : rg_processor_count();
    return jobs < RG_MAX_JOBS ? jobs : RG_MAX_JOBS;
}

double rg_pool_timeout(rg_pool_limits limits)
{
    return limits.timeout > 0 ? limits.timeout : (double)RG_DEFAULT_TIMEOUT;
}

void rg_pool_send(rg_sent_kind kind, const void *data, size_t size)
{
    message_header header = {kind, size};
    const struct iovec parts[] = {{&header, sizeof header}, {(void *)data, size}};
    if (writev(own_mailbox, parts, 2) != (ssize_t)(sizeof header + size))
        rg_need(NULL);
}

void rg_pool_send_result(const rg_result *result)
{
    char *text = rg_result_to_text(result);
    rg_pool_send(RG_SENT_RESULT, text, strlen(text));
    free(text);
}

/* The messages point into the returned block. */
static char *read_mailbox(int mailbox, rg_task_outcome *outcome)
{
    rg_bytes all;
    rg_error error;
    lseek(mailbox, 0, SEEK_SET);
    if (!rg_read_descriptor(mailbox, "a result", SIZE_MAX / 2, &all, &error))
        rg_need(NULL);
    message_header header;
    for (size_t at = 0; all.size - at >= sizeof header; at += header.size) {
        memcpy(&header, all.data + at, sizeof header);
        at += sizeof header;
        if (header.size > all.size - at)
            break;
        rg_need_push(&outcome->sent,
                     (rg_task_message){(rg_sent_kind)header.kind, all.data + at, header.size});
    }
    return all.data;
}

/* Tasks are stopped with SIGTERM, which they hold while a temporary file has a name. */
static _Noreturn void become_worker(const pool_run *run, int mailbox, pid_t parent)
{
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    sigset_t mask = run->original_mask;
    sigdelset(&mask, SIGTERM);
    signal(SIGTERM, SIG_DFL);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    for (uint32_t i = 0; i < run->running; i++)
        close(run->workers[i].mailbox);
    own_mailbox = mailbox;
    run->pool->work(run->pool->context, run->started);
    exit(EXIT_SUCCESS); /* not _exit: coverage and leak checks run at exit */
}

static bool start_worker(pool_run *run)
{
    int mailbox = memfd_create("result", MFD_CLOEXEC);
    if (mailbox < 0)
        return false;
    fflush(NULL);
    pid_t parent = getpid(), process = fork();
    if (process == 0)
        become_worker(run, mailbox, parent);
    if (process < 0) {
        close(mailbox);
        return false;
    }
    run->workers[run->running++] = (worker){process, mailbox, run->started++, rg_now(), 0};
    return true;
}

static void judge_ending(const pool_run *run, const worker *ended, int status, rg_task_outcome *outcome)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS)
        return;
    outcome->cause = RG_CAUSE_CRASH;
    if (ended->stopped > 0) {
        outcome->cause = RG_CAUSE_TIMEOUT;
        snprintf(outcome->why, sizeof outcome->why,
                 "timed out: stopped at the time limit of %g s (--timeout)",
                 rg_pool_timeout(run->pool->limits));
    } else if (WIFSIGNALED(status)) {
        snprintf(outcome->why, sizeof outcome->why, "crashed: %s (signal %d)", strsignal(WTERMSIG(status)),
                 WTERMSIG(status));
    } else if (WEXITSTATUS(status) == RG_OUT_OF_MEMORY_STATUS) {
        outcome->cause = RG_CAUSE_SYSTEM_ERROR;
        snprintf(outcome->why, sizeof outcome->why, "out of memory");
    } else {
        snprintf(outcome->why, sizeof outcome->why, "crashed: exit status %d", WEXITSTATUS(status));
    }
}

static void collect_finished(pool_run *run)
{
    for (uint32_t i = run->running; i-- > 0;) {
        worker ended = run->workers[i];
        int status;
        if (waitpid(ended.process, &status, WNOHANG) != ended.process)
            continue;
        run->workers[i] = run->workers[--run->running];
        rg_task_outcome outcome = {.seconds = rg_now() - ended.start};
        char *mail = read_mailbox(ended.mailbox, &outcome);
        close(ended.mailbox);
        judge_ending(run, &ended, status, &outcome);
        run->failed += !run->pool->finished(run->pool->context, ended.task, &outcome);
        run->done++;
        free(outcome.sent.items);
        free(mail);
    }
}

static void stop_worker(worker *each)
{
    if (each->stopped == 0) {
        each->stopped = rg_now();
        kill(each->process, SIGTERM);
        kill(each->process, SIGCONT);
    } else if (rg_now() >= each->stopped + stopping_seconds) {
        kill(each->process, SIGKILL);
    }
}

/* Returns the seconds until the next one is due. */
static double stop_overdue(pool_run *run)
{
    double allowed = rg_pool_timeout(run->pool->limits) + grace_seconds, soonest = allowed;
    for (worker *each = run->workers; each < run->workers + run->running; each++) {
        double left = each->start + allowed - rg_now();
        if (left <= 0) {
            stop_worker(each);
            left = grace_seconds;
        }
        soonest = left < soonest ? left : soonest;
    }
    return soonest;
}

static void show_progress(pool_run *run)
{
    if (!run->shows_progress || rg_now() - run->last_shown < 0.05)
        return;
    run->last_shown = rg_now();
    fprintf(stderr, "\r%zu/%zu done, %zu failed", run->done, run->pool->count, run->failed);
}

static void clear_progress(const pool_run *run)
{
    if (run->shows_progress)
        fprintf(stderr, "\r%40s\r", "");
}

static _Noreturn void end_by_signal(pool_run *run, int number)
{
    for (uint32_t i = 0; i < run->running; i++)
        stop_worker(&run->workers[i]);
    for (uint32_t i = 0; i < run->running; i++) {
        while (waitpid(run->workers[i].process, NULL, WNOHANG) == 0) {
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
            stop_worker(&run->workers[i]);
        }
    }
    clear_progress(run);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &run->awaited, NULL);
    _exit(128 + number);
}

static void wait_for_news(pool_run *run)
{
    double seconds = stop_overdue(run);
    struct timespec patience = {.tv_sec = (time_t)seconds};
    patience.tv_nsec = (long)((seconds - (double)patience.tv_sec) * 1e9);
    int number = sigtimedwait(&run->awaited, NULL, &patience);
    if (number > 0 && number != SIGCHLD)
        end_by_signal(run, number);
}

static void hold_signals(pool_run *run)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGCHLD, SIG_DFL); /* if it were left ignored, exit statuses would be lost */
    sigemptyset(&run->awaited);
    sigaddset(&run->awaited, SIGCHLD);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&run->awaited, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &run->awaited, &run->original_mask);
}

bool rg_pool_run(rg_pool *pool, rg_error *error)
{
    pool_run run = {.pool = pool, .shows_progress = isatty(STDERR_FILENO)};
    uint32_t jobs = rg_pool_jobs(pool->limits);
    hold_signals(&run);
    bool ok = true;
    while (ok && run.done < pool->count) {
        while (run.running < jobs && run.started < pool->count && start_worker(&run)) {
        }
        if (run.running == 0) {
            ok = rg_fail(error, RG_ERROR_SYSTEM, "cannot start a process: %s", strerror(errno));
        } else {
            show_progress(&run);
            wait_for_news(&run);
            collect_finished(&run);
        }
    }
    clear_progress(&run);
    sigprocmask(SIG_SETMASK, &run.original_mask, NULL);
    return ok;
}

const rg_task_message *rg_last_message(const rg_task_outcome *outcome, rg_sent_kind kind)
{
    for (size_t i = outcome->sent.count; i-- > 0;)
        if (outcome->sent.items[i].kind == kind)
            return &outcome->sent.items[i];
    return NULL;
}

void rg_take_result(const rg_task_outcome *outcome, rg_result *result)
{
    const rg_task_message *message = rg_last_message(outcome, RG_SENT_RESULT);
    rg_result sent;
    bool arrived = message && rg_result_parse(message->data, message->size, &sent);
    if (arrived) {
        rg_result_free(result);
        *result = sent;
    }
    if (outcome->cause != RG_CAUSE_NONE)
        rg_result_fail(result, outcome->cause, "%s", outcome->why);
    else if (!arrived)
        rg_result_fail(result, RG_CAUSE_CRASH, "crashed: the process ended without a result");
    rg_result_conclude(result);
    result->seconds = outcome->seconds;
}
