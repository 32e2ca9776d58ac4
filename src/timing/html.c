/* The page is the files of page/, the figures and the heat maps in one. */
#include "os/embed.h"
#include "os/file.h"
#include "os/json.h"
#include "timing/tables.h"

#include <resolv.h>
#include <stdlib.h>

RG_EMBED(bench_html, "src/timing/page/index.html");
RG_EMBED(bench_style, "src/timing/page/bench.css");
RG_EMBED(bench_charts, "src/timing/page/charts.js");
RG_EMBED(bench_script, "src/timing/page/bench.js");

enum { LARGEST_HEAT_MAP = 16 << 20 };

/* null for a file too large to carry; the table still gives its path. */
static json_t *base64_of(const char *path)
{
    rg_bytes file;
    rg_error error;
    if (!rg_read_file(path, LARGEST_HEAT_MAP, &file, &error))
        return json_null();
    size_t size = file.size / 3 * 4 + 8;
    char *text = rg_need(malloc(size));
    b64_ntop((const unsigned char *)file.data, file.size, text, size);
    free(file.data);
    return rg_json_take_text(text);
}

static json_t *heat_maps_of(const json_t *figures)
{
    json_t *maps = json_array();
    size_t i;
    json_t *frame;
    json_array_foreach (json_object_get(figures, "frames"), i, frame)
        json_array_append_new(maps, base64_of(text_of(frame, "heat_map")));
    return maps;
}

void rg_bench_html(const json_t *figures, FILE *stream)
{
    json_t *data = json_pack("{s:O, s:o, s:o, s:o, s:o}", "figures", figures, "tables",
                             rg_bench_tables(figures), "captions", rg_bench_captions(figures), "failures",
                             rg_bench_failures(figures), "heatMaps", heat_maps_of(figures));
    const char *rest = rg_report_put_until(bench_html, "/* style */", stream);
    fputs(bench_style, stream);
    rest = rg_report_put_until(rest, "/* data */", stream);
    rg_report_put_script_json(data, stream);
    rest = rg_report_put_until(rest, "/* scripts */", stream);
    fprintf(stream, "%s%s%s", bench_charts, bench_script, rest);
    json_decref(data);
}
