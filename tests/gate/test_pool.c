/* The pool by itself, with open and rename wrapped so that a signal can arrive at the worst moment. */
#include "gate/fixture.h"
#include "gate/pool.h"
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool lacks_unnamed_files, is_slow;
static int signal_for_pool;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
int __real_open(const char *path, int flags, mode_t mode);
int __real_rename(const char *from, const char *to);

static void pause_with_a_named_temporary(void)
{
    if (signal_for_pool)
        kill(getppid(), signal_for_pool);
    usleep(signal_for_pool ? 100000 : 700000);
}

int __wrap_open(const char *path, int flags, mode_t mode)
{
    if (lacks_unnamed_files && (flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    int descriptor = __real_open(path, flags, mode);
    if (is_slow && flags & O_EXCL)
        pause_with_a_named_temporary();
    return descriptor;
}

int __wrap_rename(const char *from, const char *to)
{
    if (is_slow && !lacks_unnamed_files)
        pause_with_a_named_temporary();
    return __real_rename(from, to);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void write_slowly(void *context, size_t task)
{
    (void)task;
    is_slow = true;
    rg_write_file(context, "new", 3, NULL);
    pause();
}

static bool ignore_outcome(void *context, size_t task, const rg_task_outcome *outcome)
{
    (void)context, (void)task, (void)outcome;
    return true;
}

/* Returns once the pool and its worker, which share the pipe, have both ended. */
static void run_pool_to_its_end(const char *path)
{
    int alive[2];
    cr_assert_eq(pipe(alive), 0);
    pid_t process = fork();
    if (process == 0) {
        rg_pool pool = {.limits.timeout = signal_for_pool ? 0 : 0.01,
                        .count = 1,
                        .context = (void *)path,
                        .work = write_slowly,
                        .finished = ignore_outcome};
        _exit(!rg_pool_run(&pool, NULL));
    }
    close(alive[1]);
    cr_assert_eq(read(alive[0], &(char){0}, 1), 0);
    close(alive[0]);
    waitpid(process, NULL, 0);
}

Test(pool, neither_a_signal_nor_the_time_limit_leaves_a_temporary_file)
{
    const int signals[] = {SIGTERM, SIGHUP, SIGKILL, 0};
    for (int i = 0; i < 8; i++) {
        const char *path = scratch_write("golden/a.png", "old");
        lacks_unnamed_files = i % 2;
        signal_for_pool = signals[i / 2];
        run_pool_to_its_end(path);
        cr_assert_str_eq(shell("ls -A golden"), "a.png\n", "round %d", i);
    }
}

static void send_without_deciding(void *context, size_t task)
{
    (void)context;
    rg_result result = {.name = "a"};
    if (task > 0)
        rg_result_pass(&result);
    if (task < 3)
        rg_pool_send_result(&result);
    _exit(task == 2 ? 9 : 0);
}

static bool note_cause(void *context, size_t task, const rg_task_outcome *outcome)
{
    rg_result result = {.name = rg_need_copy("a")};
    rg_take_result(outcome, &result);
    cr_assert_eq(result.verdict, task == 1 ? RG_VERDICT_PASSED : RG_VERDICT_FAILED);
    ((rg_cause *)context)[task] = result.cause;
    rg_result_free(&result);
    return true;
}

Test(pool, a_task_passes_only_by_saying_so_and_ending_well)
{
    rg_cause causes[4] = {0};
    rg_pool pool = {.count = 4, .context = causes, .work = send_without_deciding, .finished = note_cause};
    cr_assert(rg_pool_run(&pool, NULL));
    const rg_cause wanted[] = {RG_CAUSE_UNDECIDED, RG_CAUSE_NONE, RG_CAUSE_CRASH, RG_CAUSE_CRASH};
    cr_assert_arr_eq(causes, wanted, sizeof wanted);
}
