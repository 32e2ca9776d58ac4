/* The smallest wrong thing that each part of a verdict must catch. */
#include "gate/fixture.h"
#include "image/image.h"

enum { WIDTH = 5, HEIGHT = 3 };

/* Grey, but for one sample. */
static void write_grey(const char *path, uint32_t height, int sample, int change)
{
    uint8_t samples[(HEIGHT + 1) * WIDTH * 4];
    memset(samples, 128, sizeof samples);
    samples[sample] = (uint8_t)(128 + change);
    const rg_image image = {.width = WIDTH, .height = height, .pixels = samples};
    cr_assert(rg_png_save(scratch_path(path), &image, RG_PNG_QUICK, NULL));
}

Test(judge, one_step_in_any_sample_fails)
{
    for (int sample = 0; sample < HEIGHT * WIDTH * 4; sample++) {
        for (int change = -1; change <= 1; change += 2) {
            write_grey(formatted("old/%d%+d.png", sample, change), HEIGHT, 0, 0);
            write_grey(formatted("new/%d%+d.png", sample, change), HEIGHT, sample, change);
        }
    }
    command_result result = diff("old", "new");
    assert_status(result, 1);
    assert_contains(result.out, "FAILED: 0 passed, 120 failed");
    cr_assert(json_is_false(json_object_get(results_in("build/report"), "ok")));
    assert_contains(scratch_read("build/report/junit.xml", NULL), "failures=\"120\"");
}

Test(judge, another_size_fails_though_the_shared_part_is_equal)
{
    write_grey("short.png", HEIGHT, 0, 0);
    write_grey("tall.png", HEIGHT + 1, 0, 0);
    assert_status(diff("short.png", "tall.png", "--channel", "255", "--pixels", "99"), 1);
    assert_status(diff("tall.png", "short.png"), 1);
}

Test(judge, a_probe_holds_to_its_edge_in_every_channel_and_only_in_its_frame)
{
    const struct {
        const char *probe;
        bool holds;
    } probes[] = {
        {"color = {100, 0, 0, 255}", true},
        {"color = {101, 0, 0, 255}", false},
        {"color = {100, 0, 0, 254}", false},
        {"color = {98, 0, 0, 255}, within = 2", true},
        {"color = {97, 0, 0, 255}, within = 2", false},
        {"color = {9, 0, 0, 255}, frame = 1", true},
        {"color = {9, 0, 0, 255}, frame = 2", false},
    };
    write_picture("golden/a@2.png", 100);
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        write_scene("a", "100", formatted("frames = {1, 2}, probes = {{at = {2, 3}, %s}},", probes[i].probe));
        cr_assert_eq(check("a@2").status, !probes[i].holds, "%s", probes[i].probe);
    }
}

Test(judge, both_relations_of_a_scene_must_hold)
{
    write_scene("_five", "5", "");
    write_scene("_six", "6", "");
    for (int red = 5; red <= 7; red++)
        write_scene(formatted("is%d", red), formatted("%d", red),
                    "same_as = '_five', differs_from = '_six',");
    assert_status(check(EVERYTHING), 1);
    assert_verdict("is5", "passed");
    assert_cause("is6", "scenes_equal");
    assert_cause("is7", "scenes_differ");
}
