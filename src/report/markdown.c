#include "report/formats.h"

#include <stdlib.h>

/* This keeps the summary readable, and below the 1 MiB at which GitHub drops it. */
enum { MOST_ROWS = 50 };

static void put_totals(const json_t *results, FILE *stream)
{
    const json_t *totals = json_object_get(results, "totals");
    const json_t *shard = json_object_get(results, "shard");
    fprintf(stream, "## rastergate %s", json_is_true(json_object_get(results, "ok")) ? "passed" : "failed");
    if (json_is_object(shard))
        fprintf(stream, " (shard %lld of %lld)", rg_integer_field(shard, "index"),
                rg_integer_field(shard, "count"));
    fputs("\n\n| Cases | Passed | Failed | Known failures | Unsupported |\n|--:|--:|--:|--:|--:|\n", stream);
    fprintf(stream, "| %lld | %lld | %lld | %lld | %lld |\n\n", rg_integer_field(totals, "cases"),
            rg_integer_field(totals, "passed"), rg_integer_field(totals, "failed"),
            rg_integer_field(totals, "known_failure"), rg_integer_field(totals, "unsupported"));
}

static void put_pipelines(const json_t *pipelines, FILE *stream)
{
    size_t index;
    json_t *pipeline;
    json_array_foreach (pipelines, index, pipeline) {
        fputs(index ? ", " : "Pipelines: ", stream);
        rg_report_put_markdown(text_of(pipeline, "name"), stream);
        if (!json_is_true(json_object_get(pipeline, "ran")))
            fputs(" (**skipped**)", stream);
        else if (strcmp(text_of(pipeline, "status"), "emulated") == 0)
            fputs(" (emulated)", stream);
    }
    if (json_array_size(pipelines) > 0)
        fputs(".\n\n", stream);
}

static void put_remainder(size_t count, FILE *stream)
{
    if (count > MOST_ROWS)
        fprintf(stream, "\nAnd %zu more: see `index.html`.\n", count - MOST_ROWS);
    if (count > 0)
        fputc('\n', stream);
}

static void put_list(const char *label, const json_t *texts, FILE *stream)
{
    for (size_t i = 0; i < json_array_size(texts) && i < MOST_ROWS; i++) {
        fprintf(stream, "- %s: ", label);
        rg_report_put_markdown(json_string_value(json_array_get(texts, i)), stream);
        fputc('\n', stream);
    }
    put_remainder(json_array_size(texts), stream);
}

static void put_failures(const json_t *cases, FILE *stream)
{
    size_t index, count = 0;
    json_t *entry;
    json_array_foreach (cases, index, entry) {
        if (!has_verdict(entry, "failed") || ++count > MOST_ROWS)
            continue;
        fputs(count == 1 ? "| Failed case | What happened | Where |\n|---|---|---|\n| " : "| ", stream);
        rg_report_put_markdown(text_of(entry, "name"), stream);
        fputs(" | ", stream);
        rg_report_put_markdown(text_of(entry, "message"), stream);
        fputs(" | ", stream);
        rg_report_put_markdown(text_of(entry, "file"), stream);
        if (rg_integer_field(entry, "line") > 0)
            fprintf(stream, ":%lld", rg_integer_field(entry, "line"));
        fputs(" |\n", stream);
    }
    put_remainder(count, stream);
}

/* An indented block, because no text can close one early as it could a fence. */
static void put_accept_commands(const json_t *cases, FILE *stream)
{
    size_t index, count = 0;
    json_t *entry;
    json_array_foreach (cases, index, entry) {
        const json_t *accept = json_object_get(entry, "accept");
        if (!has_verdict(entry, "failed") || !json_is_array(accept) || ++count > MOST_ROWS)
            continue;
        char *command = rg_report_command(accept);
        fputs(count == 1 ? "If a new picture is right, accept it:\n\n    " : "    ", stream);
        for (const char *at = command; *at; at++)
            fprintf(stream, "%c%s", *at, *at == '\n' || *at == '\r' ? "    " : "");
        fputc('\n', stream);
        free(command);
    }
    put_remainder(count, stream);
}

void rg_report_markdown(const json_t *results, FILE *stream)
{
    const json_t *cases = json_object_get(results, "cases");
    put_totals(results, stream);
    put_list("**Problem**", json_object_get(results, "problems"), stream);
    put_pipelines(json_object_get(results, "pipelines"), stream);
    put_failures(cases, stream);
    put_accept_commands(cases, stream);
    put_list("Warning", json_object_get(results, "warnings"), stream);
    put_list("Golden that no scene uses", json_object_get(results, "orphans"), stream);
}
