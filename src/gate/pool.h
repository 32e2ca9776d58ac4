/* Runs tasks in parallel, each in a forked process, so that a crash or a hang costs only that task. */
#ifndef RG_GATE_POOL_H
#define RG_GATE_POOL_H

#include "gate/result.h"

typedef struct {
    uint32_t jobs;  /* 0: one for each processor */
    double timeout; /* seconds for each task; 0: RG_DEFAULT_TIMEOUT */
} rg_pool_limits;

enum { RG_DEFAULT_TIMEOUT = 300, RG_MAX_JOBS = 256 };

uint32_t rg_pool_jobs(rg_pool_limits limits);
double rg_pool_timeout(rg_pool_limits limits);

typedef struct {
    json_t *sent;   /* an object of everything that the task sent, even if it then died */
    rg_cause cause; /* RG_CAUSE_NONE if its process ended well */
    char why[96];
    double seconds;
} rg_task_outcome;

typedef struct {
    rg_pool_limits limits;
    size_t count;        /* `finished` may raise it */
    const char *scratch; /* a folder to remove if a signal ends the run, or NULL */
    void *context;
    void (*work)(void *context, size_t task); /* in the task's process */
    /* In ours. Returns false to count the task as failed in the progress line. */
    bool (*finished)(void *context, size_t task, const rg_task_outcome *outcome);
} rg_pool;

/* Shows progress if standard error is a terminal. No task outlives the caller. On SIGINT, SIGTERM or
   SIGHUP it stops the tasks and ends the process by that signal. Fails if no process can be started. */
bool rg_pool_run(rg_pool *pool, rg_error *error);

/* For `work`. Takes over `value`. */
void rg_pool_send(const char *key, json_t *value);

/* Fills and returns `blank` with what the task sent as "result", failed if its process ended badly. */
json_t *rg_outcome_result(const rg_task_outcome *outcome, json_t *blank);

#endif
