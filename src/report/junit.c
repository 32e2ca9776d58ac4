#include "report/formats.h"

#include "report/markup.h"

#include <stdlib.h>
#include <string.h>

static void put_attribute(const char *name, const char *value, FILE *stream)
{
    fprintf(stream, " %s=\"", name);
    rg_report_put_xml(value, true, stream);
    fputc('"', stream);
}

/* GitLab shows only an element's text, and others only its message. */
static void put_outcome(const char *element, const char *type, const char *message, const char *text,
                        FILE *stream)
{
    fprintf(stream, "<%s", element);
    if (type)
        put_attribute("type", type, stream);
    put_attribute("message", message, stream);
    fputc('>', stream);
    rg_report_put_xml(text, false, stream);
    fprintf(stream, "</%s>", element);
}

static void put_failure(const rg_result *result, FILE *stream)
{
    char *details = rg_report_details(result);
    put_outcome("failure", rg_cause_names[result->cause], result->message, details, stream);
    free(details);
}

static void put_skipped(const char *label, const char *reason, FILE *stream)
{
    char *message = rg_need_text("%s: %s", label, reason ? reason : "");
    put_outcome("skipped", NULL, message, message, stream);
    free(message);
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

static void put_case(const rg_result *result, FILE *stream)
{
    fputs("    <testcase", stream);
    put_attribute("name", result->name, stream);
    put_class(result->name, stream);
    if (result->scene)
        put_attribute("file", result->scene, stream);
    fprintf(stream, " time=\"%.3f\">", result->seconds);
    if (result->verdict == RG_VERDICT_KNOWN_FAILURE)
        put_skipped("known failure", result->expectation, stream);
    else if (result->verdict == RG_VERDICT_UNSUPPORTED)
        put_skipped("unsupported", result->message, stream);
    else if (result->verdict != RG_VERDICT_PASSED)
        put_failure(result, stream);
    fputs("</testcase>\n", stream);
}

static void put_property(const char *prefix, const char *name, const char *value, FILE *stream)
{
    fprintf(stream, "      <property name=\"%s.", prefix);
    rg_report_put_xml(name, true, stream);
    fputc('"', stream);
    put_attribute("value", value, stream);
    fputs("/>\n", stream);
}

static void put_pipelines(const rg_results *results, FILE *stream)
{
    fputs("    <properties>\n", stream);
    for (size_t i = 0; i < results->pipelines.count; i++) {
        const rg_pipeline_use *pipeline = &results->pipelines.items[i];
        put_property("pipeline", pipeline->name, pipeline->ran ? pipeline->status : "skipped", stream);
        if (pipeline->engine)
            put_property("engine", pipeline->name, pipeline->engine, stream);
    }
    fputs("    </properties>\n", stream);
}

/* A problem of the whole run counts as a test in error, so that a reader of this file alone sees red. */
static void put_problems(const rg_texts *problems, FILE *stream)
{
    for (size_t i = 0; i < problems->count; i++) {
        fprintf(stream, "    <testcase name=\"problem %zu of the run\" classname=\"rastergate\">", i + 1);
        put_outcome("error", NULL, problems->items[i], problems->items[i], stream);
        fputs("</testcase>\n", stream);
    }
}

static void open_suite(const char *element, const rg_results *results, FILE *stream)
{
    size_t problems = results->problems.count;
    size_t skipped = rg_results_count(results, RG_VERDICT_KNOWN_FAILURE) +
                     rg_results_count(results, RG_VERDICT_UNSUPPORTED);
    fprintf(stream,
            "%s name=\"rastergate\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" "
            "time=\"%.3f\">\n",
            element, results->cases.count + problems, rg_results_count(results, RG_VERDICT_FAILED), problems,
            skipped, results->seconds);
}

void rg_report_junit(const rg_results *results, FILE *stream)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    open_suite("<testsuites", results, stream);
    open_suite("  <testsuite", results, stream);
    put_pipelines(results, stream);
    put_problems(&results->problems, stream);
    for (size_t i = 0; i < results->cases.count; i++)
        put_case(&results->cases.items[i], stream);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
