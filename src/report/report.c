#include "report/report.h"

#include "os/file.h"
#include "os/path.h"
#include "report/formats.h"
#include "results/folder.h"
#include "results/format.h"

#include <stdlib.h>

static void put_results(const rg_results *results, FILE *stream)
{
    json_t *json = rg_results_to_json(results);
    json_dumpf(json, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
    json_decref(json);
}

static bool save_in(const char *folder, const char *name, rg_report_format *format, const rg_results *results,
                    rg_error *error)
{
    char *path = rg_need(rg_path_join(folder, name));
    rg_output output;
    bool opened = rg_output_open(&output, path, error);
    free(path);
    if (opened)
        format(results, output.stream);
    return opened && rg_output_commit(&output, error);
}

bool rg_report_write(const rg_results *results, const char *folder, rg_error *error)
{
    return save_in(folder, RG_RESULTS_FILE, put_results, results, error) &&
           save_in(folder, RG_JUNIT_FILE, rg_report_junit, results, error) &&
           save_in(folder, RG_SUMMARY_FILE, rg_report_markdown, results, error) &&
           (rg_results_count(results, RG_VERDICT_FAILED) == 0 ||
            save_in(folder, RG_STYLE_FILE, rg_report_plain_style, results, error)) &&
           rg_report_picture_scripts(results, folder, error) &&
           save_in(folder, RG_PAGE_FILE, rg_report_html, results, error);
}
