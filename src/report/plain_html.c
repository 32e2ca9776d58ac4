/* What index.html shows where scripts are blocked. Jenkins blocks inline styles too, so this has a style
   sheet of its own, and sizes its pictures with attributes. */
#include "os/embed.h"
#include "os/json.h"
#include "report/formats.h"
#include "report/markup.h"
#include "results/folder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

RG_EMBED(plain_style, "src/report/page/plain.css");

/* Without scripts, browsers load every picture at once. Later failures only link to theirs. */
enum { MOST_WITH_PICTURES = 100, PICTURE_SIDE = 384 };

void rg_report_plain_style(const rg_results *results, FILE *stream)
{
    (void)results;
    fputs(plain_style, stream);
}

static void put_element(const char *tag, const char *text, FILE *stream)
{
    fprintf(stream, "<%s>", tag);
    rg_report_put_xml(text, false, stream);
    fprintf(stream, "</%s>", tag);
}

static void put_url(const char *path, FILE *stream)
{
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        fprintf(stream, isalnum(*at) || strchr("/-._", *at) ? "%c" : "%%%02X", *at);
}

static void put_outcome(const rg_results *results, FILE *stream)
{
    fprintf(stream, "<h1>rastergate %s</h1>\n<p>%zu failed, %zu passed, %zu known to fail, %zu unsupported",
            rg_results_ok(results) ? "passed" : "failed", rg_results_count(results, RG_VERDICT_FAILED),
            rg_results_count(results, RG_VERDICT_PASSED), rg_results_count(results, RG_VERDICT_KNOWN_FAILURE),
            rg_results_count(results, RG_VERDICT_UNSUPPORTED));
    if (results->shard.count > 0)
        fprintf(stream, " in shard %u of %u", results->shard.index, results->shard.count);
    for (size_t i = 0, skipped = 0; i < results->pipelines.count; i++) {
        if (results->pipelines.items[i].ran)
            continue;
        fputs(skipped++ ? ", " : ". Skipped pipelines: ", stream);
        rg_report_put_xml(results->pipelines.items[i].name, false, stream);
    }
    char *engines = rg_describe_engines(results);
    if (engines) {
        fputs(". Engines: ", stream);
        rg_report_put_xml(engines, false, stream);
    }
    free(engines);
    fputs(".</p>\n<p>Scripts are blocked here. To zoom in and read pixels, download the report's folder and "
          "open "
          "its index.html.</p>\n",
          stream);
}

static void put_list(const char *heading, const rg_texts *texts, FILE *stream)
{
    if (texts->count == 0)
        return;
    fprintf(stream, "<h2>%s</h2>\n<ul>", heading);
    for (size_t i = 0; i < texts->count; i++)
        put_element("li", texts->items[i], stream);
    fputs("</ul>\n", stream);
}

static void put_contents(const rg_failures *failures, FILE *stream)
{
    fputs("<h2>Failures</h2>\n<ul>\n", stream);
    for (size_t i = 0; i < failures->count; i++) {
        const rg_result *result = failures->items[i];
        bool joins = i > 0 && rg_in_one_group(failures->items[i - 1], result);
        fputs(joins ? ", " : "<li>", stream);
        if (!joins && result->group) {
            put_element("code", result->group, stream);
            fputs(": ", stream);
        }
        char *name = rg_as_utf8(result->name);
        fputs("<a href=\"#/", stream);
        put_url(name, stream);
        fputs("\">", stream);
        rg_report_put_xml(name, false, stream);
        fputs("</a>", stream);
        free(name);
    }
    fputs("</ul>\n", stream);
}

/* The height is left to the browser where it can be, since a golden may have another size. */
static void put_image(const rg_result *result, rg_picture_role role, FILE *stream)
{
    rg_size size = result->size.width && result->size.height ? result->size : (rg_size){1, 1};
    rg_size aspect = result->pixel_aspect;
    bool stretched = aspect.width && aspect.height && aspect.width != aspect.height;
    double shape = (double)size.width / size.height * (stretched ? (double)aspect.width / aspect.height : 1);
    fputs("<br><img loading=\"lazy\" src=\"", stream);
    put_url(result->pictures[role], stream);
    fprintf(stream, "\" alt=\"%s\" width=\"%.0f\"", rg_role_names[role],
            1 + (PICTURE_SIDE - 1) * (shape < 1 ? shape : 1));
    if (stretched)
        fprintf(stream, " height=\"%.0f\"", 1 + (PICTURE_SIDE - 1) / (shape > 1 ? shape : 1));
    fputs(size.width <= PICTURE_SIDE && size.height <= PICTURE_SIDE ? " class=\"crisp\">" : ">", stream);
}

static void put_failure(const rg_result *result, bool with_pictures, FILE *stream)
{
    fputs("<section id=\"/", stream);
    rg_report_put_xml(result->name, true, stream);
    fputs("\">", stream);
    put_element("h3", result->name, stream);
    fputs("<table><tr>", stream);
    for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++) {
        if (!result->pictures[role])
            continue;
        fputs("<td><a href=\"", stream);
        put_url(result->pictures[role], stream);
        fputs("\">", stream);
        const char *label = role < RG_ROLE_DIFF ? result->labels[role] : NULL;
        rg_report_put_xml(label ? label : rg_role_names[role], false, stream);
        if (with_pictures)
            put_image(result, role, stream);
        fputs("</a></td>", stream);
    }
    fputs("</tr></table>", stream);
    char *details = rg_report_details(result);
    put_element("pre", details, stream);
    free(details);
    fputs("</section>\n", stream);
}

void rg_report_plain_html(const rg_results *results, FILE *stream)
{
    rg_failures failures = rg_results_failures(results);
    if (failures.count > 0)
        fputs("<link rel=\"stylesheet\" href=\"" RG_STYLE_FILE "\">\n", stream);
    put_outcome(results, stream);
    put_list("Problems", &results->problems, stream);
    if (failures.count > 0)
        put_contents(&failures, stream);
    for (size_t i = 0; i < failures.count; i++)
        put_failure(failures.items[i], i < MOST_WITH_PICTURES, stream);
    put_list("Warnings", &results->warnings, stream);
    put_list("Goldens that no scene uses", &results->orphans, stream);
    free(failures.items);
}
