/* What `bench` counts and says. Nothing here depends on how long anything takes. */
#include "runner/runner.h"
#include "timing/saved_figures.h"

#include "image/image.h"

#include <sys/stat.h>

/* Two layers of 32 x 16 pixels that overlap by half, in a picture of 64 x 32. */
static const char *write_scene(const char *name, const char *keys)
{
    return scratch_write(name,
                         formatted("local function box(x)\n"
                                   "  return gfx.mesh { topology = 'strip',\n"
                                   "    position = { {x, 0}, {x + 32, 0}, {x, 16}, {x + 32, 16} } }\n"
                                   "end\n"
                                   "return { size = {64, 32}, %s draw = function()\n"
                                   "  gfx.draw { mesh = box(0), color = {1, 0, 0, 0.5}, blend = 'alpha' }\n"
                                   "  gfx.draw { mesh = box(16), color = {0, 1, 0, 0.5}, blend = 'alpha' }\n"
                                   "end }\n",
                                   keys));
}

static const char *player(const char *name)
{
    const char *command = rastergate_path();
    return formatted("%.*s/%s", (int)(strrchr(command, '/') - command), command, name);
}

static void need_emulated_neon(void)
{
    if (!strstr(run_rastergate("pipelines").out, "emulated"))
        cr_skip_test("NEON is not emulated here");
}

Test(bench, rates_come_from_shaded_fragments_and_the_median)
{
    write_scene("suite/deep/two layers.lua", "");
    write_scene("suite/_helper.lua", "");
    command_result result =
        run_rastergate("bench", "suite", "--pipeline", "scalar", "--threads", "1,2", QUICK);
    assert_status(result, 0);
    assert_contains(result.out, "Mpixel/s");
    cr_assert_eq(json_array_size(rows("results")), 2);
    cr_assert_str_eq(json_string_value(field("results", 0, "case")), "deep/two layers");
    cr_assert_eq(number("results", 0, "fragments"), 1024);
    cr_assert_eq(number("results", 0, "triangles"), 4);
    cr_assert_geq(number("results", 0, "runs"), 5);
    cr_assert(json_is_true(field("results", 0, "pixels_right")));
    double median = inner("results", 0, "seconds", "median");
    cr_assert(inner("results", 0, "seconds", "min") > 0 && inner("results", 0, "seconds", "min") <= median);
    cr_assert_float_eq(number("results", 0, "mpixels_per_second") * median, 1024e-6, 1e-9);
    cr_assert_eq(number("results", 1, "threads"), 2);
    cr_assert_float_eq(number("results", 1, "gain_over_one_thread") *
                           inner("results", 1, "seconds", "median"),
                       median, median * 1e-6);
    cr_assert_gt(json_string_length(rows("cpu")), 0);
    cr_assert_gt(json_string_length(rows("compiler")), 0);
}

Test(bench, a_wrong_picture_fails_however_quick)
{
    write_scene("a.lua", "probes = { { at = {63, 31}, color = {9, 9, 9, 255} } },");
    command_result result =
        run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--markdown", "a.md", QUICK);
    assert_status(result, 1);
    assert_contains(result.out, "FAILED: a on scalar drew a wrong picture\n");
    assert_contains(scratch_read("a.md", NULL),
                    "\n- **FAILED:** a on scalar drew a wrong picture\n\n## Speed");
    cr_assert(json_is_false(field("results", 0, "pixels_right")));
}

Test(bench, unusable_input_is_named)
{
    scratch_write("broken.lua", "return { size = {8, 8}, draw = function() gfx.drow() end }");
    scratch_write("empty/readme.txt", "");
    write_scene("a.lua", "");
    const struct {
        command_result result;
        const char *cause;
    } cases[] = {
        {run_rastergate("bench", "broken.lua"), "broken.lua:1"},
        {run_rastergate("bench", "missing.lua"), "missing.lua"},
        {run_rastergate("bench", "empty"), "no scene in empty"},
        {run_rastergate("bench"), "no bench/"},
        {run_rastergate("bench", "a.lua", "--threads", "1,0"), "--threads"},
        {run_rastergate("bench", "a.lua", "--threshold", "nan"), "--threshold"},
        {run_rastergate("bench", "a.lua", QUICK, "--against", "./no-such-build"), "no-such-build"},
        {run_rastergate("bench", "a.lua", QUICK, "--peer", "false"), "false exited with status 1"},
        {run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--runner", "false"), "--runner"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_status(cases[i].result, 2);
        assert_contains(cases[i].result.err, cases[i].cause);
    }
    cr_assert_not(scratch_exists("out/figures.json"));
}

Test(bench, profile_measures_overdraw)
{
    write_scene("a.lua", "");
    assert_status(
        run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--profile", "--heat-maps", "maps", QUICK),
        0);
    cr_assert_eq(inner("frames", 0, "overdraw", "mean"), 0.5);
    cr_assert_eq(inner("frames", 0, "overdraw", "most"), 2);
    cr_assert_eq(inner("frames", 0, "overdraw", "covered"), 0.375);
    cr_assert(number("profiles", 0, "lane_occupancy") > 0 && number("profiles", 0, "lane_occupancy") <= 1);

    rg_image map;
    rg_error error;
    cr_assert(rg_png_load(scratch_path("maps/a.overdraw.png"), 0, &map, &error), "%s", error.message);
    cr_assert_arr_eq(map.pixels, ((uint8_t[]){32, 64, 160, 255}), 4);
    cr_assert_arr_eq(map.pixels + 4 * 20, ((uint8_t[]){24, 160, 144, 255}), 4);
    cr_assert_arr_eq(map.pixels + 4 * 60, ((uint8_t[]){0, 0, 0, 255}), 4);
    rg_image_free(&map);
}

Test(bench, scenes_of_one_name_get_as_many_folders_as_tell_them_apart)
{
    const char *names[] = {"x/same/a", "y/same/a", "other/a", "b", "b.LUA"};
    write_scene("x/same/a.lua", "");
    write_scene("y/same/a.lua", "");
    write_scene("z/other/a.lua", "");
    write_scene("z/other/b.lua", "");
    write_scene("z/other/b.LUA", "");
    assert_status(run_rastergate("bench", "x/same/a.lua", "x/../y/same", "z/other/a.lua", "z/other/b.lua",
                                 "z/other/b.LUA", "y/same/a.lua", "--pipeline", "scalar", "--profile",
                                 "--heat-maps", "maps", QUICK),
                  0);
    cr_assert_eq(json_array_size(rows("results")), 5);
    for (size_t i = 0; i < 5; i++) {
        cr_expect_str_eq(text("results", i, "case"), names[i]);
        cr_expect(scratch_exists(formatted("maps/%s.overdraw.png", names[i])), "%s", names[i]);
    }
}

Test(bench, names_stay_text_in_pages)
{
    write_scene("suite/a|b<script>.lua", "");
    assert_status(run_rastergate("bench", "suite", "--pipeline", "scalar", "--html", "a.html", "--markdown",
                                 "a.md", QUICK),
                  0);
    assert_contains(scratch_read("a.md", NULL), "| a\\|b&lt;script\\> | scalar |");
    assert_contains(scratch_read("a.html", NULL), "a|b\\u003cscript>");
    assert_lacks(scratch_read("a.html", NULL), "b<script>");
}

Test(bench, a_runner_starts_the_player)
{
    write_scene("a.lua", "");
    cr_assert_eq(chmod(scratch_write("board", "#!/bin/sh\necho \"$@\" >>started\nexec \"$@\"\n"), 0755), 0);
    assert_status(run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--runner", "./board", QUICK), 0);
    assert_contains(scratch_read("started", NULL), "/rastergate-player\n");
    cr_assert(json_is_false(field("results", 0, "emulated")));
    cr_assert_gt(number("results", 0, "mpixels_per_second"), 0);
    cr_assert(json_is_true(field("results", 0, "pixels_right")));
}

static void assert_counted_and_not_timed(command_result result)
{
    assert_status(result, 0);
    assert_lacks(result.out, "Mpixel/s");
    cr_assert(json_is_true(field("results", 0, "emulated")));
    cr_assert(json_is_null(field("results", 0, "mpixels_per_second")));
    cr_assert(json_is_null(json_object_get(field("results", 0, "seconds"), "median")));
    cr_assert_float_eq(number("results", 0, "instructions_per_pixel") * 1024,
                       number("results", 0, "instructions"), 0.1);
    cr_assert_gt(number("results", 0, "scalar_instructions_per_pixel"),
                 number("results", 0, "instructions_per_pixel"));
}

Test(bench, emulated_neon_has_instructions_and_no_rate)
{
    need_emulated_neon();
    write_scene("a.lua", "");
    assert_counted_and_not_timed(run_rastergate("bench", "a.lua", "--pipeline", "neon", QUICK));
}

Test(bench, an_emulator_behind_a_runner_is_found_out)
{
    need_emulated_neon();
    write_scene("a.lua", "");
    const char *script =
        formatted("#!/bin/sh\nexec qemu-aarch64 '%s'\n", player("rastergate-player-aarch64"));
    cr_assert_eq(chmod(scratch_write("board", script), 0755), 0);
    assert_counted_and_not_timed(run_rastergate("bench", "a.lua", "--runner", "./board", QUICK));
}

Test(bench, a_peer_is_timed_beside_the_pipelines)
{
    write_scene("a.lua", "");
    const char *peer = formatted("'%s'", player("rastergate-player"));
    assert_status(run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--peer", peer, QUICK), 0);
    cr_assert_eq(number("peers", 0, "differing_pixels"), 0);
    cr_assert_str_eq(json_string_value(field("peers", 0, "peer")), "peer 1");
    double peer_seconds = inner("peers", 0, "seconds", "median");
    cr_assert_float_eq(number("results", 0, "gain_over_peer") * inner("results", 0, "seconds", "median"),
                       peer_seconds, peer_seconds * 1e-6);
}

/* The other build here records an empty picture in place of a hundred thousand fragments. */
Test(bench, slower_than_the_other_build_fails)
{
    scratch_write("a.lua",
                  "local all = gfx.mesh { position = { {0, 0}, {128, 0}, {0, 128} } }\n"
                  "return { size = {64, 64}, draw = function()\n"
                  "  for _ = 1, 25 do gfx.draw { mesh = all, color = {1, 1, 1, 0.5}, blend = 'alpha' } end\n"
                  "end }\n");
    scratch_write("idle.lua", "return { size = {1, 1}, draw = function() end }\n");
    const char *script = formatted("#!/bin/sh\n[ \"$1\" != record ] || set -- record idle.lua \"$2\" \"$3\"\n"
                                   "exec '%s' \"$@\"\n",
                                   rastergate_path());
    cr_assert_eq(chmod(scratch_write("other", script), 0755), 0);
    assert_status(run_rastergate("bench", "a.lua", "--pipeline", "scalar", "--against", "./other", QUICK), 1);
    cr_assert_str_eq(json_string_value(field("comparisons", 0, "verdict")), "slower");
    cr_assert_gt(inner("comparisons", 0, "time", "low"), 1.05);
    cr_assert_gt(number("comparisons", 0, "differing_pixels"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(rows("against"), "build")), "./other");
    cr_assert(json_equal(json_object_get(rows("against"), "commit"), rows("commit")));
}
