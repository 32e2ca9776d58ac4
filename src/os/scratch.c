#include "os/scratch.h"

#include "os/child.h"
#include "os/need.h"
#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The lifeline closes once we and our forks are dead, by any signal. The programs that we started are killed
   at that same moment, and so may still write a file after the first sweep. */
static _Noreturn void become_sweeper(int lifeline, const char *path)
{
    setsid();
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    char byte;
    while (read(STDIN_FILENO, &byte, 1) > 0) {
    }
    rg_remove_tree(path);
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    rg_remove_tree(path);
    _exit(0);
}

/* The sweeper is born with every signal blocked, so that not even an early Ctrl-C reaches it. */
static bool start_sweeper(rg_scratch *scratch)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || !rg_descriptors_lift(ends, 2))
        return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    scratch->lifeline = ends[1];
    scratch->sweeper = fork();
    if (scratch->sweeper == 0)
        become_sweeper(ends[0], scratch->path);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    rg_descriptor_close(&ends[0]);
    return scratch->sweeper > 0;
}

bool rg_scratch_open(rg_scratch *scratch, rg_error *error)
{
    *scratch = (rg_scratch){.lifeline = RG_NO_DESCRIPTOR};
    char *path = rg_make_scratch_folder(error);
    if (!path)
        return false;
    scratch->path = rg_need(realpath(path, NULL));
    free(path);
    if (start_sweeper(scratch))
        return true;
    rg_fail(error, RG_ERROR_SYSTEM, "cannot start a process: %s", strerror(errno));
    rg_scratch_close(scratch);
    return false;
}

void rg_scratch_close(rg_scratch *scratch)
{
    if (!scratch->path)
        return;
    rg_remove_tree(scratch->path);
    if (scratch->sweeper > 0 && kill(scratch->sweeper, SIGKILL) == 0)
        while (waitpid(scratch->sweeper, NULL, 0) < 0 && errno == EINTR) {
        }
    rg_descriptor_close(&scratch->lifeline);
    free(scratch->path);
    *scratch = (rg_scratch){0};
}
