#include "os/path.h"
#include "report/formats.h"

#include <errno.h>
#include <stdlib.h>

static void put_escaped(const char *text, const char *special, FILE *stream)
{
    for (; text && *text; text++) {
        if (strchr(special, *text))
            fprintf(stream, "%%%02X", *text);
        else
            fputc(*text, stream);
    }
}

static void put_property(const char *text, FILE *stream)
{
    put_escaped(text, "%\r\n:,", stream);
}

/* GitHub finds a file only by its path from the repository's root, wherever the step ran. */
static void put_file(const char *file, FILE *stream)
{
    const char *variable = getenv("GITHUB_WORKSPACE");
    char *workspace = variable ? realpath(variable, NULL) : NULL;
    char *path = workspace ? realpath(file, NULL) : NULL;
    if (path && rg_path_is_inside(path, workspace))
        file = path + strlen(workspace) + (path[strlen(workspace)] == '/');
    put_property(file, stream);
    free(path);
    free(workspace);
}

typedef struct {
    const char *level, *title, *message, *file;
    long long line;
} annotation;

static void annotate(annotation note, FILE *stream)
{
    fprintf(stream, "::%s ", note.level);
    if (note.file && *note.file) {
        fputs("file=", stream);
        put_file(note.file, stream);
        fputc(',', stream);
        if (note.line > 0)
            fprintf(stream, "line=%lld,", note.line);
    }
    fputs("title=", stream);
    put_property(note.title, stream);
    fputs("::", stream);
    put_escaped(note.message, "%\r\n", stream);
    fputc('\n', stream);
}

static void annotate_case(const json_t *entry, FILE *stream)
{
    const char *name = text_of(entry, "name");
    size_t index;
    json_t *warning;
    json_array_foreach (json_object_get(entry, "warnings"), index, warning)
        annotate((annotation){"warning", name, text_of(warning, "text"), text_of(warning, "file"),
                              rg_integer_field(warning, "line")},
                 stream);
    if (!has_verdict(entry, "failed"))
        return;
    char *details = rg_report_details(entry);
    annotate((annotation){"error", name, details, text_of(entry, "file"), rg_integer_field(entry, "line")},
             stream);
    free(details);
}

static bool append_summary(const json_t *results, const char *path, rg_error *error)
{
    FILE *stream = fopen(path, "ae");
    bool ok = false;
    if (stream) {
        rg_report_markdown(results, stream);
        ok = !ferror(stream);
        ok &= fclose(stream) == 0;
    }
    return ok ||
           rg_fail(error, RG_ERROR_SYSTEM, "cannot write the job summary %s: %s", path, strerror(errno));
}

bool rg_report_to_github(const json_t *results, FILE *stream, rg_error *error)
{
    const char *actions = getenv("GITHUB_ACTIONS");
    if (!actions || strcmp(actions, "true") != 0)
        return true;

    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(results, "problems"), index, item)
        annotate((annotation){"error", "rastergate", json_string_value(item), NULL, 0}, stream);
    json_array_foreach (json_object_get(results, "cases"), index, item)
        annotate_case(item, stream);
    json_array_foreach (json_object_get(results, "warnings"), index, item)
        annotate((annotation){"warning", "rastergate", json_string_value(item), NULL, 0}, stream);
    json_array_foreach (json_object_get(results, "orphans"), index, item)
        annotate((annotation){"warning", "Orphan golden",
                              "No scene uses this golden; bless --prune removes it.", json_string_value(item),
                              0},
                 stream);

    const char *summary = getenv("GITHUB_STEP_SUMMARY");
    return !summary || !*summary || append_summary(results, summary, error);
}
