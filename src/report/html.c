/* index.html is the files of page/ and the results in one. */
#include "os/embed.h"
#include "report/formats.h"
#include "report/markup.h"
#include "results/format.h"

RG_EMBED(page_html, "src/report/page/index.html");
RG_EMBED(page_style, "src/report/page/report.css");
RG_EMBED(page_samples, "src/report/page/samples.js");
RG_EMBED(page_differences, "src/report/page/differences.js");
RG_EMBED(page_viewer, "src/report/page/viewer.js");
RG_EMBED(page_pointer, "src/report/page/pointer.js");
RG_EMBED(page_loading, "src/report/page/loading.js");
RG_EMBED(page_commands, "src/report/page/commands.js");
RG_EMBED(page_case, "src/report/page/case.js");
RG_EMBED(page_report, "src/report/page/report.js");
RG_EMBED(page_keys, "src/report/page/keys.js");

void rg_report_html(const rg_results *results, FILE *stream)
{
    const char *rest = rg_report_put_until(page_html, "/* style */", stream);
    fputs(page_style, stream);
    rest = rg_report_put_until(rest, "<!-- plain -->", stream);
    rg_report_plain_html(results, stream);
    rest = rg_report_put_until(rest, "/* results */", stream);
    json_t *json = rg_results_to_json(results);
    rg_report_put_script_json(json, stream);
    json_decref(json);
    rest = rg_report_put_until(rest, "/* scripts */", stream);
    const char *const scripts[] = {page_samples,  page_differences, page_viewer, page_pointer, page_loading,
                                   page_commands, page_case,        page_report, page_keys};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        fputs(scripts[i], stream);
    fputs(rest, stream);
}
