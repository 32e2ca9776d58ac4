#include "report/formats.h"

#include "report/markup.h"
#include "results/command.h"

#include <stdlib.h>
#include <string.h>

/* This keeps the summary readable, and below the 1 MiB at which GitHub drops it. */
enum { MOST_ROWS = 50 };

static void put_totals(const rg_results *results, FILE *stream)
{
    fprintf(stream, "## rastergate %s", rg_results_ok(results) ? "passed" : "failed");
    if (results->shard.count > 0)
        fprintf(stream, " (shard %u of %u)", results->shard.index, results->shard.count);
    fputs("\n\n| Cases | Passed | Failed | Known failures | Unsupported |\n|--:|--:|--:|--:|--:|\n", stream);
    fprintf(stream, "| %zu |", results->cases.count);
    for (rg_verdict verdict = RG_VERDICT_PASSED; verdict < RG_VERDICT_COUNT; verdict++)
        fprintf(stream, " %zu |", rg_results_count(results, verdict));
    fputs("\n\n", stream);
}

static void put_pipelines(const rg_results *results, FILE *stream)
{
    for (size_t i = 0; i < results->pipelines.count; i++) {
        const rg_pipeline_use *pipeline = &results->pipelines.items[i];
        fputs(i ? ", " : "Pipelines: ", stream);
        rg_report_put_markdown(pipeline->name, stream);
        if (!pipeline->ran)
            fputs(" (**skipped**)", stream);
        else if (strcmp(pipeline->status, "emulated") == 0)
            fputs(" (emulated)", stream);
    }
    if (results->pipelines.count > 0)
        fputs(".\n\n", stream);
    char *engines = rg_describe_engines(results);
    if (engines) {
        fputs("Engines: ", stream);
        rg_report_put_markdown(engines, stream);
        fputs(".\n\n", stream);
    }
    free(engines);
}

static void put_remainder(size_t count, FILE *stream)
{
    if (count > MOST_ROWS)
        fprintf(stream, "\nAnd %zu more: see `index.html`.\n", count - MOST_ROWS);
    if (count > 0)
        fputc('\n', stream);
}

static void put_list(const char *label, const rg_texts *texts, FILE *stream)
{
    for (size_t i = 0; i < texts->count && i < MOST_ROWS; i++) {
        fprintf(stream, "- %s: ", label);
        rg_report_put_markdown(texts->items[i], stream);
        fputc('\n', stream);
    }
    put_remainder(texts->count, stream);
}

static void put_failures(const rg_result_list *cases, FILE *stream)
{
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const rg_result *result = &cases->items[i];
        if (!rg_result_failed(result) || ++count > MOST_ROWS)
            continue;
        fputs(count == 1 ? "| Failed case | What happened | Where |\n|---|---|---|\n| " : "| ", stream);
        rg_report_put_markdown(result->name, stream);
        fputs(" | ", stream);
        rg_report_put_markdown(result->message, stream);
        fputs(" | ", stream);
        rg_report_put_markdown(result->place.file, stream);
        if (result->place.line > 0)
            fprintf(stream, ":%u", result->place.line);
        fputs(" |\n", stream);
    }
    put_remainder(count, stream);
}

/* An indented block, because no text can close one early as it could a fence. */
static void put_accept_commands(const rg_result_list *cases, FILE *stream)
{
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const rg_result *result = &cases->items[i];
        if (!rg_result_failed(result) || result->accept.count == 0 || ++count > MOST_ROWS)
            continue;
        char *command = rg_command_line(&result->accept);
        fputs(count == 1 ? "If a new picture is right, accept it:\n\n    " : "    ", stream);
        for (const char *at = command; *at; at++)
            fprintf(stream, "%c%s", *at, *at == '\n' || *at == '\r' ? "    " : "");
        fputc('\n', stream);
        free(command);
    }
    put_remainder(count, stream);
}

void rg_report_markdown(const rg_results *results, FILE *stream)
{
    put_totals(results, stream);
    put_list("**Problem**", &results->problems, stream);
    put_pipelines(results, stream);
    put_failures(&results->cases, stream);
    put_accept_commands(&results->cases, stream);
    put_list("Warning", &results->warnings, stream);
    put_list("Golden that no scene uses", &results->orphans, stream);
}
