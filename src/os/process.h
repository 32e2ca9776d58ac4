/* Runs other programs, without a shell. Safe to call from several threads. */
#ifndef RG_OS_PROCESS_H
#define RG_OS_PROCESS_H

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

/* True for status 0. Otherwise fails with how `name` ended and the start of its standard error. */
bool rg_process_succeeded(const rg_process_result *result, const char *name, rg_error *error);

void rg_process_result_free(rg_process_result *result);

#endif
