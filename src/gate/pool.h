/* Runs tasks in parallel, each in a forked process, so that a crash or a hang costs only that task. */
#ifndef RG_GATE_POOL_H
#define RG_GATE_POOL_H

#include "results/result.h"

typedef struct {
    uint32_t jobs;  /* 0: one for each processor */
    double timeout; /* seconds for each task; 0: RG_DEFAULT_TIMEOUT */
} rg_pool_limits;

enum { RG_DEFAULT_TIMEOUT = 300, RG_MAX_JOBS = 256 };

uint32_t rg_pool_jobs(rg_pool_limits limits);
double rg_pool_timeout(rg_pool_limits limits);

/* What a task can send to the process that started it. */
typedef enum { RG_SENT_RESULT, RG_SENT_OUTLINE, RG_SENT_INPUT, RG_SENT_ACTION, RG_SENT_DIGEST } rg_sent_kind;

typedef struct {
    rg_sent_kind kind;
    const char *data; /* not aligned */
    size_t size;
} rg_task_message;

typedef struct {
    RG_ARRAY(rg_task_message) sent; /* in order, even if the task then died */
    rg_cause cause;                 /* RG_CAUSE_NONE if its process ended well */
    char why[96];
    double seconds;
} rg_task_outcome;

typedef struct {
    rg_pool_limits limits;
    size_t count; /* `finished` may raise it */
    void *context;
    void (*work)(void *context, size_t task); /* in the task's process */
    /* In ours. Returns false to count the task as failed in the progress line. */
    bool (*finished)(void *context, size_t task, const rg_task_outcome *outcome);
} rg_pool;

/* Shows progress if standard error is a terminal. No task outlives the caller. On SIGINT, SIGTERM or
   SIGHUP it stops the tasks and ends the process by that signal. Fails if no process can be started. */
bool rg_pool_run(rg_pool *pool, rg_error *error);

/* For `work`. */
void rg_pool_send(rg_sent_kind kind, const void *data, size_t size);
void rg_pool_send_result(const rg_result *result);

/* NULL if there is none. */
const rg_task_message *rg_last_message(const rg_task_outcome *outcome, rg_sent_kind kind);
/* Replaces `result` with the last that the task sent, if any. It has then failed unless the task decided it
   and its process ended well. */
void rg_take_result(const rg_task_outcome *outcome, rg_result *result);

#endif
