/* Runs other programs, without a shell. Safe to call from several threads. */
#ifndef RG_OS_PROCESS_H
#define RG_OS_PROCESS_H

#include "os/child.h"
#include "os/file.h"

typedef struct {
    const char *const *arguments; /* ends with NULL; the first is looked up on $PATH */
    const char *folder;           /* working folder; NULL for ours */
    const void *input;            /* standard input; empty by default */
    size_t input_size;
    size_t output_limit; /* for each of out and err; 0 means 1 MiB. The rest is read and dropped. */
    double seconds;      /* time limit; 0 means none */
} rg_process_desc;

typedef struct {
    int status; /* the exit status, or -1 after a signal or the time limit */
    int signal; /* the signal that ended it, or 0 */
    bool timed_out;
    bool out_truncated;
    rg_bytes out, err; /* never NULL after rg_run succeeds */
} rg_process_result;

/* Fails only if the program could not be run (RG_ERROR_UNAVAILABLE if it does not exist); see
   result->status for how it went. The program and its children are killed when it exits, when time is
   up, and when the caller dies, even by SIGKILL. */
bool rg_run(const rg_process_desc *desc, rg_process_result *result, rg_error *error);

/* The same, on our own standard streams and with no time limit. The result holds no output. */
bool rg_run_in_view(const char *const *arguments, rg_process_result *result, rg_error *error);

/* True for status 0. Otherwise fails with how `name` ended and the start of its standard error. */
bool rg_process_succeeded(const rg_process_result *result, const char *name, rg_error *error);

void rg_process_result_free(rg_process_result *result);

/* A program that we talk to while it runs. */
typedef struct {
    rg_child child;
    int socket; /* its standard input and output; it shares our standard error */
} rg_coprocess;

/* It is killed when the caller dies, even by SIGKILL. So are its children, unless we have a terminal: see
   rg_child_desc.may_prompt. */
bool rg_coprocess_start(rg_coprocess *process, const char *const *arguments, rg_error *error);

/* From a successful start until it is stopped; false for a zeroed one. */
static inline bool rg_coprocess_is_open(const rg_coprocess *process)
{
    return process->child.program != 0;
}

/* Ends an open one's input and gives it `seconds` to leave, then kills it. The result holds no output. */
rg_process_result rg_coprocess_stop(rg_coprocess *process, double seconds);

#endif
