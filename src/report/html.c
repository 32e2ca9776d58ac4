/* index.html is the files of page/ and the results in one. */
#include "os/embed.h"
#include "os/file.h"
#include "os/path.h"
#include "os/text.h"
#include "report/formats.h"
#include "report/markup.h"
#include "results/format.h"

#include <errno.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

RG_EMBED(page_html, "src/report/page/index.html");
RG_EMBED(page_style, "src/report/page/report.css");
RG_EMBED(page_png, "src/report/page/png.js");
RG_EMBED(page_viewer, "src/report/page/viewer.js");
RG_EMBED(page_case, "src/report/page/case.js");
RG_EMBED(page_report, "src/report/page/report.js");

void rg_report_html(const rg_results *results, FILE *stream)
{
    const char *rest = rg_report_put_until(page_html, "/* style */", stream);
    fputs(page_style, stream);
    rest = rg_report_put_until(rest, "/* results */", stream);
    json_t *json = rg_results_to_json(results);
    rg_report_put_script_json(json, stream);
    json_decref(json);
    rest = rg_report_put_until(rest, "/* scripts */", stream);
    fprintf(stream, "%s%s%s%s%s", page_png, page_viewer, page_case, page_report, rest);
}

static bool put_base64(FILE *from, FILE *to)
{
    enum { GROUPS = 4096 };
    unsigned char bytes[3 * GROUPS];
    char text[4 * GROUPS + 1];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, from)) > 0;) {
        b64_ntop(bytes, count, text, sizeof text);
        fputs(text, to);
    }
    return !ferror(from);
}

static bool write_script(FILE *picture, const char *path, rg_error *error)
{
    rg_output output;
    if (!rg_output_open(&output, path, error))
        return false;
    fputs("document.currentScript.png = \"", output.stream);
    if (!put_base64(picture, output.stream)) {
        rg_fail(error, RG_ERROR_SYSTEM, "cannot read the picture for %s: %s", path, strerror(errno));
        rg_output_abandon(&output);
        return false;
    }
    fputs("\";\n", output.stream);
    return rg_output_commit(&output, error);
}

/* A page opened from a file may show the pictures beside it but not read them. It may run scripts,
   though, so X.png gets a twin X.png.js that holds the same bytes. The page reports a missing one. */
static bool write_twin(const char *folder, const char *name, rg_error *error)
{
    char *path = rg_need(rg_path_join(folder, name)), *twin = rg_need_text("%s.js", path);
    bool ok = true;
    if (rg_is_file(path)) {
        FILE *picture = fopen(path, "re");
        ok = picture ? write_script(picture, twin, error)
                     : rg_fail(error, RG_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
        if (picture)
            fclose(picture);
    }
    free(twin);
    free(path);
    return ok;
}

bool rg_report_picture_scripts(const rg_results *results, const char *folder, rg_error *error)
{
    bool ok = true;
    for (size_t i = 0; i < results->cases.count; i++) {
        const rg_result *result = &results->cases.items[i];
        for (rg_picture_role role = 0; ok && role < RG_ROLE_DIFF; role++)
            if (result->verdict != RG_VERDICT_PASSED && result->pictures[role])
                ok = write_twin(folder, result->pictures[role], error);
    }
    return ok;
}
