#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void rg_descriptor_close(int *descriptor)
{
    int cause = errno;
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = RG_NO_DESCRIPTOR;
    errno = cause;
}

bool rg_descriptors_lift(int *descriptors, int count)
{
    bool lifted = true;
    for (int i = 0; lifted && i < count; i++) {
        int low = descriptors[i];
        if (low > STDERR_FILENO)
            continue;
        descriptors[i] = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        lifted = descriptors[i] >= 0;
        rg_descriptor_close(&low);
    }
    for (int i = 0; !lifted && i < count; i++)
        rg_descriptor_close(&descriptors[i]);
    return lifted;
}

/* With the group that it leads, if any. */
static void kill_family(pid_t process)
{
    if (process <= 0)
        return;
    kill(-process, SIGKILL);
    kill(process, SIGKILL);
}

/* The keeper leads the program's process group. Its lifeline closes however we die, and then it kills the
   group; PR_SET_PDEATHSIG would reach the program but not the program's own children. It is also sent the
   program's id, since that may be in another group. */
static _Noreturn void become_keeper(int lifeline)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setpgid(0, 0);
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    pid_t program = 0;
    while (read(STDIN_FILENO, &program, sizeof program) > 0) {
    }
    kill_family(program);
    kill_family(getpid());
    _exit(0);
}

static bool start_keeper(rg_child *child)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 || !rg_descriptors_lift(ends, 2))
        return false;
    child->lifeline = ends[0];
    child->keeper = fork();
    if (child->keeper == 0)
        become_keeper(ends[1]);
    rg_descriptor_close(&ends[1]);
    return child->keeper > 0 && setpgid(child->keeper, child->keeper) == 0;
}

static bool have_terminal(void)
{
    int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return terminal >= 0 && close(terminal) == 0;
}

/* A program in our own group gets the terminal's signals, and so must ignore those that we do. */
static void choose_group_and_signals(posix_spawnattr_t *attributes, pid_t keeper, bool shares_terminal)
{
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_setpgroup(attributes, keeper);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setflags(attributes, shares_terminal ? POSIX_SPAWN_SETSIGMASK
                                                         : POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP |
                                                               POSIX_SPAWN_SETSIGDEF);
}

/* Returns an error number, or 0. The program always finds all three streams open. */
static int choose_files(posix_spawn_file_actions_t *actions, const rg_child_desc *desc)
{
    int cause = posix_spawn_file_actions_adddup2(actions, desc->input, STDIN_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_adddup2(actions, desc->output, STDOUT_FILENO);
    if (!cause && desc->errors != RG_NO_DESCRIPTOR)
        cause = posix_spawn_file_actions_adddup2(actions, desc->errors, STDERR_FILENO);
    else if (!cause && fcntl(STDERR_FILENO, F_GETFD) != 0)
        cause = posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!cause && desc->folder)
        cause = posix_spawn_file_actions_addchdir_np(actions, desc->folder);
    return cause;
}

static bool start_program(rg_child *child, const rg_child_desc *desc)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    choose_group_and_signals(&attributes, child->keeper, desc->may_prompt && have_terminal());
    int cause = choose_files(&actions, desc);
    if (!cause)
        cause = posix_spawnp(&child->program, desc->arguments[0], &actions, &attributes,
                             (char *const *)desc->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    /* This fails only if the program has killed its own group already, and the keeper with it. */
    if (!cause)
        send(child->lifeline, &child->program, sizeof child->program, MSG_NOSIGNAL);
    errno = cause;
    return cause == 0;
}

static void kill_and_reap(pid_t process)
{
    kill_family(process);
    while (process > 0 && waitpid(process, NULL, 0) < 0 && errno == EINTR) {
    }
}

static void release(rg_child *child)
{
    int cause = errno;
    kill_and_reap(child->keeper);
    kill_and_reap(child->program);
    rg_descriptor_close(&child->lifeline);
    *child = (rg_child){0};
    errno = cause;
}

bool rg_child_start(rg_child *child, const rg_child_desc *desc)
{
    *child = (rg_child){.lifeline = RG_NO_DESCRIPTOR};
    if (start_keeper(child) && start_program(child, desc))
        return true;
    release(child);
    return false;
}

/* The program is left unreaped, so that nobody else gets its id while the keeper holds it. */
bool rg_child_poll(const rg_child *child, siginfo_t *ending)
{
    *ending = (siginfo_t){0};
    return waitid(P_PID, (id_t)child->program, ending, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void rg_child_stop(rg_child *child)
{
    if (child->program)
        release(child);
}
