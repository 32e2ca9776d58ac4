/* What stands above the tables: what was measured, against what, and what failed. */
#include "timing/stats.h"
#include "timing/tables.h"

#include <stdlib.h>

static char *describe_build(const json_t *build)
{
    return rg_need_text("rastergate %s, commit %s, %s", text_of(build, "rastergate"),
                        text_of(build, "commit"), text_of(build, "compiler"));
}

static void add_other_side(const json_t *against, json_t *lines)
{
    if (rg_text_field(against, "build")) {
        char *build = describe_build(against);
        bool described = rg_text_field(against, "rastergate");
        json_array_append_new(lines, rg_json_format("Against the build %s%s%s", text_of(against, "build"),
                                                    described ? ": " : "", described ? build : ""));
        free(build);
    }
    const char *commit = text_of(against, "ref_commit");
    if (rg_text_field(against, "ref"))
        json_array_append_new(lines,
                              rg_json_format("Against the scenes of %s%s%.12s", text_of(against, "ref"),
                                             *commit ? ", commit " : "", commit));
    if (rg_text_field(against, "baseline"))
        json_array_append_new(lines, rg_json_format("Against the baseline %s", text_of(against, "baseline")));
}

json_t *rg_bench_captions(const json_t *figures)
{
    char *build = describe_build(figures);
    json_t *lines = json_pack("[o]", rg_json_format("%s, on %s", build, text_of(figures, "cpu")));
    free(build);
    add_other_side(json_object_get(figures, "against"), lines);
    return lines;
}

static char *name_row(const json_t *row)
{
    const char *renderer = text_of(row, rg_text_field(row, "peer") ? "peer" : "pipeline");
    json_int_t threads = rg_integer_field(row, "threads");
    char with[40] = "";
    if (threads > 1)
        snprintf(with, sizeof with, " with %lld threads", threads);
    const char *engine = "";
    if (rg_text_field(row, "engine") && !rg_field_is(row, "pipeline", "scalar"))
        engine = rg_field_is(row, "engine", "compiler") ? "compiled " : "interpreted ";
    return rg_need_text("%s%s%s%s%s", text_of(row, "case"), *renderer ? " on " : "", engine, renderer, with);
}

static void add_failure(const json_t *row, json_t *failures)
{
    char *name = name_row(row);
    double ratio = json_number_value(json_object_get(json_object_get(row, "time"), "ratio"));
    if (json_is_false(json_object_get(row, "pixels_right")) ||
        json_is_false(json_object_get(row, "same_picture")))
        json_array_append_new(failures, rg_json_format("%s drew a wrong picture", name));
    if (rg_field_is(row, "verdict", rg_speed_verdict_name(RG_SPEED_SLOWER)))
        json_array_append_new(failures,
                              rg_json_format("%s is slower: it takes %.2f times as long", name, ratio));
    free(name);
}

json_t *rg_bench_failures(const json_t *figures)
{
    static const char *const lists[] = {"results", "peers", "comparisons"};
    json_t *failures = json_array();
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        size_t i;
        json_t *row;
        json_array_foreach (json_object_get(figures, lists[list]), i, row)
            add_failure(row, failures);
    }
    return failures;
}
