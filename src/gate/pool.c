#include "gate/pool.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/processors.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Time for a scene or a renderer to notice the limit by itself, which gives the better message. */
static const double grace_seconds = 0.5;

typedef struct {
    pid_t process;
    int mailbox; /* a file in memory, so that a task never waits for us to read */
    size_t task;
    double start;
    bool killed;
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

static int own_mailbox = -1;

uint32_t rg_pool_jobs(rg_pool_limits limits)
{
    uint32_t jobs = limits.jobs ? limits.jobs : rg_processor_count();
    return jobs < RG_MAX_JOBS ? jobs : RG_MAX_JOBS;
}

double rg_pool_timeout(rg_pool_limits limits)
{
    return limits.timeout > 0 ? limits.timeout : RG_DEFAULT_TIMEOUT;
}

void rg_pool_send(const char *key, json_t *value)
{
    json_t *message = json_pack("{so}", key, value);
    char *text = rg_need(json_dumps(message, JSON_COMPACT));
    if (dprintf(own_mailbox, "%s", text) < 0)
        rg_need(NULL);
    free(text);
    json_decref(message);
}

static json_t *read_mailbox(int mailbox)
{
    rg_bytes text;
    rg_error error;
    lseek(mailbox, 0, SEEK_SET);
    if (!rg_read_descriptor(mailbox, "a result", SIZE_MAX / 2, &text, &error))
        rg_need(NULL);
    json_t *sent = json_object(), *message;
    json_error_t stop;
    for (size_t at = 0; (message = json_loadb(text.data + at, text.size - at, JSON_DISABLE_EOF_CHECK, &stop));
         at += (size_t)stop.position)
        json_object_update_new(sent, message);
    free(text.data);
    return sent;
}

static _Noreturn void become_worker(const pool_run *run, int mailbox, pid_t parent)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    sigprocmask(SIG_SETMASK, &run->original_mask, NULL);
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
    run->workers[run->running++] = (worker){process, mailbox, run->started++, rg_now(), false};
    return true;
}

static void judge_ending(const pool_run *run, const worker *ended, int status, rg_task_outcome *outcome)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS)
        return;
    outcome->cause = RG_CAUSE_CRASH;
    if (ended->killed) {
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
        rg_task_outcome outcome = {.sent = read_mailbox(ended.mailbox), .seconds = rg_now() - ended.start};
        close(ended.mailbox);
        judge_ending(run, &ended, status, &outcome);
        run->failed += !run->pool->finished(run->pool->context, ended.task, &outcome);
        run->done++;
        json_decref(outcome.sent);
    }
}

/* Returns the seconds until the next one is due. */
static double kill_overdue(pool_run *run)
{
    double allowed = rg_pool_timeout(run->pool->limits) + grace_seconds, soonest = allowed;
    for (worker *each = run->workers; each < run->workers + run->running; each++) {
        double left = each->start + allowed - rg_now();
        if (left <= 0)
            each->killed = kill(each->process, SIGKILL) == 0;
        else if (left < soonest)
            soonest = left;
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

static _Noreturn void end_by_signal(const pool_run *run, int number)
{
    for (uint32_t i = 0; i < run->running; i++) {
        kill(run->workers[i].process, SIGKILL);
        waitpid(run->workers[i].process, NULL, 0);
    }
    if (run->pool->scratch)
        rg_remove_tree(run->pool->scratch);
    clear_progress(run);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &run->awaited, NULL);
    _exit(128 + number);
}

static void wait_for_news(pool_run *run)
{
    double seconds = kill_overdue(run);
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

json_t *rg_outcome_result(const rg_task_outcome *outcome, json_t *blank)
{
    json_t *sent = json_object_get(outcome->sent, "result");
    json_object_update(blank, sent);
    if (outcome->cause != RG_CAUSE_NONE)
        rg_result_fail(blank, outcome->cause, "%s", outcome->why);
    else if (!sent)
        rg_result_fail(blank, RG_CAUSE_CRASH, "crashed: the process ended without a result");
    json_object_set_new(blank, "seconds", json_real(outcome->seconds));
    return blank;
}
