/* What `bless` was asked to do, and the ways of doing it. */
#ifndef RG_CLI_BLESS_JOB_H
#define RG_CLI_BLESS_JOB_H

#include "gate/bless.h"

typedef struct {
    rg_suite suite; /* of a report of `diff` or `collect`, only the golden folder is set */
    rg_bless_request request;
    rg_results report; /* that of `request.from`, with its cases in order */
    bool prune, interactive, rename, verbose;
} rg_bless_job;

static inline bool rg_job_has_scenes(const rg_bless_job *job)
{
    return job->report.command == RG_MADE_BY_CHECK;
}

/* As rg_bless, for any kind of report. */
bool rg_bless_once(rg_bless_job *job, const rg_bless_request *request, rg_blessings *blessings,
                   rg_error *error);

/* For --interactive and --rename, which choose among the failures of the job's report. */
bool rg_review(rg_bless_job *job, rg_blessings *blessings, rg_error *error);

#endif
