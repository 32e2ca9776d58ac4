#include "cli/suite_options.h"

#include "gate/renames.h"

#include <errno.h>
#include <stdlib.h>

rg_option rg_cases_option(const char **folder)
{
    return (rg_option){"cases", 0, "DIR", "the folder of scenes (default: cases)", rg_option_text, folder};
}

rg_option rg_golden_option(const char **folder)
{
    return (rg_option){"golden", 0, "DIR", "the folder of goldens (default: golden)", rg_option_text, folder};
}

rg_option rg_expectations_option(const char **path)
{
    const char *help = "known failures (default: expectations.txt among the scenes)";
    return (rg_option){"expectations", 0, "FILE", help, rg_option_text, path};
}

rg_option rg_jobs_option(rg_pool_limits *limits)
{
    const char *help = "cases to run at once (default: one for each processor)";
    return (rg_option){"jobs", 'j', "N", help, rg_option_positive, &limits->jobs};
}

rg_option rg_timeout_option(rg_pool_limits *limits)
{
    const char *help = "the time limit of each case (default: 300)";
    return (rg_option){"timeout", 0, "SECONDS", help, rg_option_seconds, &limits->timeout};
}

static bool parse_shard(const char *text, void *target, rg_error *error)
{
    rg_selection *selection = target;
    int64_t numbers[2];
    if (!rg_parse_integers(text, '/', 2, 1, INT32_MAX, numbers) || numbers[0] > numbers[1])
        return rg_fail(error, RG_ERROR_INPUT, "expected I/N, with I from 1 to N");
    selection->shard = (uint32_t)numbers[0];
    selection->shard_count = (uint32_t)numbers[1];
    return true;
}

rg_option rg_shard_option(rg_selection *selection)
{
    return (rg_option){"shard", 0, "I/N", "take only share I of N, counting from 1", parse_shard, selection};
}

rg_option rg_pipelines_option(rg_pipeline_request *request)
{
    const char *help = "use only these pipelines (default: every one that can run)";
    return (rg_option){"pipeline", 0, "A,B", help, rg_option_pipelines, request->only};
}

rg_option rg_engine_option(rg_engine *engine)
{
    const char *help = "interpreter or compiler; scalar is always interpreted (default: auto)";
    return (rg_option){"engine", 0, "E", help, rg_option_engine, engine};
}

rg_option rg_runner_option(const char **command)
{
    const char *help = "start the player with this command, for pipelines that this CPU lacks";
    return (rg_option){"runner", 0, "CMD", help, rg_option_text, command};
}

static bool parse_channel(const char *text, void *target, rg_error *error)
{
    return (rg_option_unsigned(text, target, error) && *(uint32_t *)target <= 255) ||
           rg_fail(error, RG_ERROR_INPUT, "expected a whole number from 0 to 255");
}

rg_option rg_channel_option(rg_tolerance *tolerance)
{
    const char *help = "let a channel be off by N of 255 (default: 0)";
    return (rg_option){"channel", 0, "N", help, parse_channel, &tolerance->channel};
}

static bool parse_pixels(const char *text, void *target, rg_error *error)
{
    const char *rest = rg_parse_pixel_allowance(text, target);
    return (rest && !*rest) ||
           rg_fail(error, RG_ERROR_INPUT, "expected a whole number of pixels, or a share from 0%% to 100%%");
}

rg_option rg_pixels_option(rg_tolerance *tolerance)
{
    const char *help = "let N pixels, or a share such as 0.1%, be off by more (default: 0)";
    return (rg_option){"pixels", 0, "N", help, parse_pixels, tolerance};
}

rg_option rg_verbose_option(bool *verbose)
{
    return (rg_option){"verbose",      'v',    NULL, "name every case, not only those that need a look",
                       rg_option_flag, verbose};
}

rg_texts rg_pasted_command(const char *name)
{
    rg_texts command = {0};
    rg_texts_add(&command, program_invocation_name);
    rg_texts_add(&command, name);
    return command;
}

void rg_offer_report(rg_results *results, const char *out)
{
    results->accept = rg_pasted_command("bless");
    rg_paste_option(&results->accept, "--from", out, NULL);
    for (size_t i = 0; i < results->cases.count; i++) {
        rg_result *result = &results->cases.items[i];
        free(result->filter);
        result->filter = rg_need_text("%s%s", result->name[0] == '-' ? "./" : "", result->name);
    }
    rg_texts unused = rg_unused_goldens(results, results->golden_folder);
    rg_offer_renames(results, out, &unused, &results->accept);
    rg_texts_free(&unused);
}
