#include "report/github.h"

#include "os/path.h"
#include "report/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A step shows this many errors and as many warnings, and drops the rest without a word. */
enum { MOST_SHOWN = 10, LONGEST_LIST = 3000 };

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
    const char *title, *message;
    rg_source_line place;
    const rg_result *failure; /* that gives the message, or NULL */
} annotation;

typedef RG_ARRAY(annotation) annotations;

static void annotate(const char *level, annotation note, FILE *stream)
{
    char *details = note.failure ? rg_report_details(note.failure) : NULL;
    fprintf(stream, "::%s ", level);
    if (note.place.file && *note.place.file) {
        fputs("file=", stream);
        put_file(note.place.file, stream);
        fputc(',', stream);
        if (note.place.line > 0)
            fprintf(stream, "line=%u,", note.place.line);
    }
    fputs("title=", stream);
    put_property(note.title, stream);
    fputs("::", stream);
    put_escaped(details ? details : note.message, "%\r\n", stream);
    fputc('\n', stream);
    free(details);
}

static void annotate_rest(const char *level, const annotation *notes, size_t count, FILE *stream)
{
    fprintf(stream, "::%s title=rastergate::And %zu more %ss; see the job summary and the report.", level,
            count, level);
    size_t length = 0;
    for (size_t i = 0; i < count && length < LONGEST_LIST; i++) {
        const char *what = notes[i].failure ? notes[i].title : notes[i].place.file;
        what = what ? what : notes[i].message;
        fputs("%0A", stream);
        put_escaped(what, "%\r\n", stream);
        length += strlen(what) + 1;
    }
    fputc('\n', stream);
}

static void annotate_all(const char *level, annotations *notes, FILE *stream)
{
    size_t whole = notes->count > MOST_SHOWN ? MOST_SHOWN - 1 : notes->count;
    for (size_t i = 0; i < whole; i++)
        annotate(level, notes->items[i], stream);
    if (whole < notes->count)
        annotate_rest(level, notes->items + whole, notes->count - whole, stream);
    free(notes->items);
}

static annotations annotations_of(const rg_texts *sentences)
{
    annotations notes = {0};
    for (size_t i = 0; i < sentences->count; i++)
        rg_need_push(&notes, (annotation){.title = "rastergate", .message = sentences->items[i]});
    return notes;
}

static void annotate_results(const rg_results *results, FILE *stream)
{
    annotations errors = annotations_of(&results->problems), warnings = annotations_of(&results->warnings);
    for (size_t i = 0; i < results->cases.count; i++) {
        const rg_result *result = &results->cases.items[i];
        if (rg_result_failed(result))
            rg_need_push(&errors,
                         (annotation){.title = result->name, .place = result->place, .failure = result});
        for (size_t k = 0; k < result->warnings.count; k++) {
            const rg_remark *warning = &result->warnings.items[k];
            rg_need_push(&warnings, (annotation){result->name, warning->text, warning->place, NULL});
        }
    }
    for (size_t i = 0; i < results->orphans.count; i++)
        rg_need_push(&warnings,
                     (annotation){.title = "Orphan golden",
                                  .message = "No scene uses this golden; bless --prune removes it.",
                                  .place.file = results->orphans.items[i]});
    annotate_all("warning", &warnings, stream);
    annotate_all("error", &errors, stream);
}

static bool append_summary(const rg_results *results, const char *path, rg_error *error)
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

bool rg_report_to_github(const rg_results *results, FILE *stream, rg_error *error)
{
    if (!rg_on_github())
        return true;
    annotate_results(results, stream);
    fflush(stream);
    const char *summary = getenv("GITHUB_STEP_SUMMARY");
    return !summary || !*summary || append_summary(results, summary, error);
}
