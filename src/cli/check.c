#include "cli/check.h"

#include "cli/console.h"
#include "cli/suite_options.h"
#include "os/path.h"
#include "results/folder.h"

#define REPRODUCED "build/reproduce"

static void paste_pipelines(rg_texts *command, const rg_pipeline_request *request)
{
    char list[64] = "";
    size_t length = 0;
    for (rg_pipeline each = 0; rg_any_pipeline(request->only) && each < RG_PIPELINE_COUNT; each++)
        if (request->only[each] || request->required[each])
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? "," : "",
                                       rg_pipeline_name(each));
    rg_paste_option(command, "--pipeline", list, "");
    rg_paste_option(command, "--engine", rg_engine_name(request->engine), rg_engine_name(RG_ENGINE_AUTO));
    rg_paste_option(command, "--runner", request->runner, NULL);
}

static rg_texts pasted(const char *name, const rg_suite *suite, const rg_check_request *request)
{
    rg_texts command = rg_pasted_command(name);
    rg_paste_option(&command, "--cases", suite->cases_folder, RG_DEFAULT_CASES);
    rg_paste_option(&command, "--golden", suite->golden_folder, RG_DEFAULT_GOLDEN);
    rg_paste_option(&command, "--expectations", request->expectations, NULL);
    paste_pipelines(&command, &request->pipelines);
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", suite->limits.timeout);
    rg_paste_option(&command, "--timeout", seconds, "0");
    rg_paste_option(&command, "--renderer", request->renderer, NULL);
    rg_paste_tolerance(&command, &request->renderer_tolerance);
    return command;
}

bool rg_renderer_options_agree(const rg_check_request *request, rg_error *error)
{
    const rg_pipeline_request *pipelines = &request->pipelines;
    if (request->renderer && (rg_any_pipeline(pipelines->only) || rg_any_pipeline(pipelines->required) ||
                              pipelines->runner || pipelines->engine != RG_ENGINE_AUTO))
        return rg_fail(
            error, RG_ERROR_INPUT,
            "--renderer replaces the pipelines: leave out --pipeline, --require, --engine and --runner");
    return request->renderer || rg_is_exact(&request->renderer_tolerance) ||
           rg_fail(error, RG_ERROR_INPUT,
                   "--channel and --pixels are for --renderer; give the scene a tolerance instead");
}

bool rg_check_as_asked(rg_suite *suite, rg_check_request *request, rg_results *results, rg_error *error)
{
    const char *const inputs[] = {suite->cases_folder, suite->golden_folder};
    if (!rg_report_folder_open(request->out, inputs, 2, error))
        return false;
    request->accept = pasted("bless", suite, request);
    request->reproduce = pasted("check", suite, request);
    /* Reproducing one case must not replace the report that is being read. */
    rg_paste_option(&request->reproduce, "--out",
                    rg_is_same_file(request->out, REPRODUCED) ? REPRODUCED "-again" : REPRODUCED, NULL);
    bool ok = rg_check(suite, request, results, error);
    rg_texts_free(&request->reproduce);
    rg_texts_free(&request->accept);
    return ok;
}

static int run_check(rg_suite *suite, rg_check_request *request, bool verbose)
{
    rg_error error;
    rg_results results = {0};
    int status =
        rg_renderer_options_agree(request, &error) && rg_check_as_asked(suite, request, &results, &error)
            ? rg_deliver_results(&results, request->out, verbose)
            : rg_refuse("%s", error.message);
    rg_results_free(&results);
    rg_suite_close(suite);
    return status;
}

int rg_check_command(int argc, char **argv)
{
    rg_suite suite = {.cases_folder = RG_DEFAULT_CASES, .golden_folder = RG_DEFAULT_GOLDEN};
    rg_check_request request = {.out = RG_DEFAULT_OUT};
    bool verbose = false;
    const rg_option options[] = {
        rg_cases_option(&suite.cases_folder),
        rg_golden_option(&suite.golden_folder),
        {"out", 0, "DIR", "the folder for the reports (default: build/report)", rg_option_text, &request.out},
        rg_pipelines_option(&request.pipelines),
        {"require", 0, "A,B", "fail unless these pipelines can run, beside the others", rg_option_pipelines,
         request.pipelines.required},
        rg_engine_option(&request.pipelines.engine),
        rg_runner_option(&request.pipelines.runner),
        rg_shard_option(&request.selection),
        rg_expectations_option(&request.expectations),
        rg_jobs_option(&suite.limits),
        rg_timeout_option(&suite.limits),
        rg_verbose_option(&verbose),
        {"renderer", 0, "CMD", "draw with another program, as in 'draw {frame} {out}'", rg_option_text,
         &request.renderer},
        rg_channel_option(&request.renderer_tolerance),
        rg_pixels_option(&request.renderer_tolerance),
        {0},
    };
    const rg_usage usage = {
        "[FILTER...]",
        "Draws each case on every pipeline, and holds it to its probes and its golden.\n" RG_FILTER_HELP
        "\n--channel and --pixels are the tolerance of a --renderer.",
        0, RG_ANY_NUMBER, options};
    rg_operands filters = rg_parse_arguments(&usage, argc, argv);
    request.selection.filters = filters.words;
    request.selection.filter_count = filters.count;
    return run_check(&suite, &request, verbose);
}
