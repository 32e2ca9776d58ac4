#include "report/formats.h"

#include <stdlib.h>

static const char *reference_for(char character, bool in_attribute)
{
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\r': return "&#13;";
    case '\n': return in_attribute ? "&#10;" : "\n";
    default: return NULL;
    }
}

/* XML 1.0 cannot hold the other control characters, nor U+FFFE and U+FFFF, even as references. */
static void put_text(const char *text, bool in_attribute, FILE *stream)
{
    for (; *text; text++) {
        const char *reference = reference_for(*text, in_attribute);
        if (reference) {
            fputs(reference, stream);
        } else if ((unsigned char)*text < ' ') {
            fprintf(stream, "\\x%02x", *text);
        } else if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputs("\xef\xbf\xbd", stream);
            text += 2;
        } else {
            fputc(*text, stream);
        }
    }
}

static void put_attribute(const char *name, const char *value, FILE *stream)
{
    fprintf(stream, " %s=\"", name);
    put_text(value, true, stream);
    fputc('"', stream);
}

static void put_seconds(const json_t *object, FILE *stream)
{
    fprintf(stream, " time=\"%.3f\"", json_number_value(json_object_get(object, "seconds")));
}

static void put_failure(const json_t *entry, FILE *stream)
{
    char *details = rg_report_details(entry);
    fputs("<failure", stream);
    put_attribute("type", text_of(entry, "cause"), stream);
    put_attribute("message", text_of(entry, "message"), stream);
    fputc('>', stream);
    put_text(details, false, stream);
    fputs("</failure>", stream);
    free(details);
}

static void put_skipped(const char *label, const char *reason, FILE *stream)
{
    fprintf(stream, "<skipped message=\"%s: ", label);
    put_text(reason, true, stream);
    fputs("\"/>", stream);
}

/* CI systems group by class: the case's folders, with dots between them. */
static void put_class(const char *name, FILE *stream)
{
    const char *last = strrchr(name, '/');
    char *folders = rg_need(last ? strndup(name, (size_t)(last - name)) : strdup("rastergate"));
    for (char *slash = strchr(folders, '/'); slash; slash = strchr(slash, '/'))
        *slash = '.';
    put_attribute("classname", folders, stream);
    free(folders);
}

static void put_case(const json_t *entry, FILE *stream)
{
    fputs("    <testcase", stream);
    put_attribute("name", text_of(entry, "name"), stream);
    put_class(text_of(entry, "name"), stream);
    if (*text_of(entry, "scene"))
        put_attribute("file", text_of(entry, "scene"), stream);
    put_seconds(entry, stream);
    fputc('>', stream);
    if (has_verdict(entry, "known_failure"))
        put_skipped("known failure", text_of(entry, "expectation"), stream);
    else if (has_verdict(entry, "unsupported"))
        put_skipped("unsupported", text_of(entry, "message"), stream);
    else if (!has_verdict(entry, "passed"))
        put_failure(entry, stream);
    fputs("</testcase>\n", stream);
}

static void put_pipelines(const json_t *pipelines, FILE *stream)
{
    fputs("    <properties>\n", stream);
    size_t index;
    json_t *pipeline;
    json_array_foreach (pipelines, index, pipeline) {
        fputs("      <property name=\"pipeline.", stream);
        put_text(text_of(pipeline, "name"), true, stream);
        fputc('"', stream);
        bool ran = json_is_true(json_object_get(pipeline, "ran"));
        put_attribute("value", ran ? text_of(pipeline, "status") : "skipped", stream);
        fputs("/>\n", stream);
    }
    fputs("    </properties>\n", stream);
}

/* A problem of the whole run counts as a test in error, so that a reader of this file alone sees red. */
static void put_problems(const json_t *problems, FILE *stream)
{
    size_t index;
    json_t *problem;
    json_array_foreach (problems, index, problem) {
        fprintf(stream, "    <testcase name=\"problem %zu of the run\" classname=\"rastergate\"><error",
                index + 1);
        put_attribute("message", json_is_string(problem) ? json_string_value(problem) : "", stream);
        fputs("/></testcase>\n", stream);
    }
}

static void open_suite(const char *element, const json_t *results, FILE *stream)
{
    const json_t *totals = json_object_get(results, "totals");
    long long problems = (long long)json_array_size(json_object_get(results, "problems"));
    fprintf(stream,
            "%s name=\"rastergate\" tests=\"%lld\" failures=\"%lld\" errors=\"%lld\" skipped=\"%lld\"",
            element, rg_integer_field(totals, "cases") + problems, rg_integer_field(totals, "failed"),
            problems, rg_integer_field(totals, "known_failure") + rg_integer_field(totals, "unsupported"));
    put_seconds(results, stream);
    fputs(">\n", stream);
}

void rg_report_junit(const json_t *results, FILE *stream)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    open_suite("<testsuites", results, stream);
    open_suite("  <testsuite", results, stream);
    put_pipelines(json_object_get(results, "pipelines"), stream);
    put_problems(json_object_get(results, "problems"), stream);
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(results, "cases"), index, entry)
        put_case(entry, stream);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
