#include "os/file.h"
#include "os/path.h"
#include "report/formats.h"

#include <stdlib.h>

static bool write_format(const json_t *results, rg_report_format *format, const char *folder,
                         const char *name, rg_error *error)
{
    char *path = rg_path_join(folder, name);
    if (!path)
        return rg_fail_memory(error);
    rg_output output;
    bool opened = rg_output_open(&output, path, error);
    free(path);
    if (!opened)
        return false;
    if (format(results, output.stream) || ferror(output.stream))
        return rg_output_commit(&output, error);
    rg_output_abandon(&output);
    return rg_fail_memory(error);
}

bool rg_report_write(const json_t *results, const char *folder, rg_error *error)
{
    return rg_make_folders(folder, error) &&
           write_format(results, rg_report_junit, folder, "junit.xml", error) &&
           write_format(results, rg_report_markdown, folder, "summary.md", error) &&
           rg_report_picture_scripts(results, folder, error) &&
           write_format(results, rg_report_html, folder, "index.html", error);
}
