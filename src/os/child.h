/* The one way in which another program is started and ended; os/process.h is how the rest use it.
   A function that fails leaves the cause in errno. */
#ifndef RG_OS_CHILD_H
#define RG_OS_CHILD_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

enum { RG_NO_DESCRIPTOR = -1 };

typedef struct {
    const char *const *arguments; /* ends with NULL; the first is looked up on $PATH */
    const char *folder;           /* working folder; NULL for ours */
    int input, output;            /* each from rg_descriptors_lift */
    int errors;                   /* the same, or RG_NO_DESCRIPTOR for our own standard error */
    /* Where we have a terminal, it may ask for a password there. It must then stay in our process group,
       so that we can kill it but not its children. */
    bool may_prompt;
} rg_child_desc;

typedef struct {
    pid_t program; /* 0 unless it has been started and not yet stopped */
    pid_t keeper;
    int lifeline;
} rg_child;

/* The program and its children are killed when it is stopped, and when we die, even by SIGKILL. */
bool rg_child_start(rg_child *child, const rg_child_desc *desc);
/* Never waits. ending->si_pid is 0 while the program runs. */
bool rg_child_poll(const rg_child *child, siginfo_t *ending);
/* A zeroed child may be stopped too. */
void rg_child_stop(rg_child *child);

/* A new descriptor is 0, 1 or 2 if that was closed; whatever we print would then go into it. This moves
   such ones higher, close-on-exec. On failure it closes them all. */
bool rg_descriptors_lift(int *descriptors, int count);
/* Leaves RG_NO_DESCRIPTOR, which it accepts too, and keeps errno. */
void rg_descriptor_close(int *descriptor);

#endif
