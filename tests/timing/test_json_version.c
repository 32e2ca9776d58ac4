/* Version 1 of bench's JSON may gain fields, but keeps each that it has, with its type. The files in
   version-1/ were written by release 0.1.0 with these options, and must never be written again. */
#include "raster/replay.h"
#include "support/support.h"

#include <jansson.h>

#define QUICK "--seconds", "0.01", "--json", "today.json"
#define SCENES repository_path("tests/timing/version-1/scenes")

/* These are null if the profiler caught no sample, or the sweep's times never crossed. */
static bool may_be_unmeasured(const char *path)
{
    return strstr(path, ".stages.") || strstr(path, ".triangle_share") ||
           strcmp(path, ".profiles[0].limited_by") == 0 ||
           strcmp(path, ".crossovers[0].pixels_per_triangle") == 0;
}

static void expect_fields(const char *path, json_t *stored, json_t *today)
{
    cr_assert_not_null(today, "%s is gone", path);
    bool same_type =
        json_typeof(today) == json_typeof(stored) || (json_is_boolean(today) && json_is_boolean(stored));
    cr_expect(same_type || (json_is_null(today) && may_be_unmeasured(path)), "%s has another type", path);

    const char *key;
    size_t row;
    json_t *part;
    json_object_foreach (stored, key, part)
        expect_fields(formatted("%s.%s", path, key), part, json_object_get(today, key));
    json_array_foreach (stored, row, part)
        expect_fields(formatted("%s[%zu]", path, row), part, json_array_get(today, row));
}

static void expect_like_stored(const char *name, command_result result)
{
    assert_status(result, 0);
    json_t *stored = json_load_file(repository_path(formatted("tests/timing/version-1/%s", name)), 0, NULL);
    json_t *today = json_load_file(scratch_path("today.json"), 0, NULL);
    cr_assert(stored && today);
    cr_expect_eq(json_integer_value(json_object_get(today, "version")), 1);
    expect_fields("", stored, today);
    json_decref(stored);
    json_decref(today);
}

Test(json_version, timed_scenes_keep_their_fields)
{
    const char *peer = formatted("'%s' bench --serve", rastergate_path());
    expect_like_stored("timed.json", run_rastergate("bench", SCENES, "--pipeline", "scalar", "--threads",
                                                    "1,2", "--profile", "--peer", peer, "--against",
                                                    rastergate_path(), "--threshold", "1000", QUICK));
}

Test(json_version, emulated_scenes_keep_their_fields)
{
    if (!strstr(run_rastergate("pipelines").out, "emulated"))
        cr_skip_test("NEON is not emulated here");
    expect_like_stored("emulated.json", run_rastergate("bench", SCENES, "--pipeline", "neon", QUICK));
}

/* These frames are large, so they go to the player, which is optimised even in a build with sanitizers. */
Test(json_version, the_sweep_and_scaling_keep_their_fields)
{
    expect_like_stored("studies.json",
                       run_rastergate("bench", "--sweep", "--scaling", "--runner", "env", "--pipeline",
                                      rg_pipeline_name(rg_pipeline_widest()), QUICK));
}
