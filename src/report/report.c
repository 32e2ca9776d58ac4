#include "os/file.h"
#include "os/path.h"
#include "report/formats.h"

#include <stdlib.h>

bool rg_report_save(const char *path, rg_report_format *format, const json_t *json, rg_error *error)
{
    rg_output output;
    if (!rg_make_parent_folders(path, error) || !rg_output_open(&output, path, error))
        return false;
    format(json, output.stream);
    return rg_output_commit(&output, error);
}

static void put_results(const json_t *results, FILE *stream)
{
    json_dumpf(results, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
}

static bool save_in(const char *folder, const char *name, rg_report_format *format, const json_t *results,
                    rg_error *error)
{
    char *path = rg_need(rg_path_join(folder, name));
    bool saved = rg_report_save(path, format, results, error);
    free(path);
    return saved;
}

bool rg_report_write(const json_t *results, const char *folder, rg_error *error)
{
    return save_in(folder, "results.json", put_results, results, error) &&
           save_in(folder, "junit.xml", rg_report_junit, results, error) &&
           save_in(folder, "summary.md", rg_report_markdown, results, error) &&
           rg_report_picture_scripts(results, folder, error) &&
           save_in(folder, "index.html", rg_report_html, results, error);
}
