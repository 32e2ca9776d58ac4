#include "timing/hyperfine.h"

#include "os/json.h"
#include "os/process.h"

#include <string.h>

static bool read_times(const rg_hyperfine_job *job, double *seconds, rg_error *error)
{
    json_t *export = json_load_file(job->export, 0, NULL);
    const json_t *times = json_object_get(json_array_get(json_object_get(export, "results"), 0), "times");
    bool whole = true;
    for (uint32_t i = 0; i < job->runs; i++) {
        seconds[i] = json_number_value(json_array_get(times, i));
        whole &= seconds[i] > 0;
    }
    json_decref(export);
    remove(job->export);
    return whole || rg_fail(error, RG_ERROR_SYSTEM, "hyperfine did not give a time for every run");
}

bool rg_hyperfine(const rg_hyperfine_job *job, double *seconds, rg_error *error)
{
    char runs[16];
    snprintf(runs, sizeof runs, "%u", job->runs);
    const char *arguments[] = {"hyperfine",     "--shell=none", "--style=none", "--runs",     runs,
                               "--export-json", job->export,    "--",           job->command, NULL};
    rg_process_result result;
    if (!rg_run(&(rg_process_desc){.arguments = arguments, .seconds = job->time_limit}, &result, error))
        return false;
    /* It goes on to advise options of its own, which bench does not have. */
    const char *advice = strstr(result.err.data, " Use the '");
    if (advice)
        result.err.size = (size_t)(advice - result.err.data);
    bool ran = rg_process_succeeded(&result, "hyperfine", error);
    rg_process_result_free(&result);
    return ran && read_times(job, seconds, error);
}
