#include "scenes.h"

static const char *with_keys(const char *keys)
{
    return formatted("return { size = {16, 8}, draw = function(frame) assert(frame ~= 13) end, %s }", keys);
}

static const char *as_is(const char *text)
{
    return text;
}

Test(description, a_tolerance_may_lack_a_reason)
{
    const rg_scene *scene = run_scene(with_keys("tolerance = {channel = 2}"));
    cr_assert(scene->tolerance.channel == 2 && scene->tolerance.pixels == 0 && !scene->tolerance.reason);
}

Test(description, reads_every_key)
{
    const rg_scene *scene =
        run_scene(with_keys("frames = {4, 2}, pixel_aspect = {8, 7}, golden_from = 'Mesa',"
                            "tolerance = {channel = 1, pixels = 9, reason = 'why'},"
                            "probes = { {at = {15, 7}, color = {1, 2, 3}}, {at = {0, 0}, color = {0, 0, 0, "
                            "4}, frame = 2, within = 1} }"));
    cr_assert(scene->width == 16 && scene->height == 8 && scene->frame->targets[0].width == 16);
    cr_assert(scene->frame_count == 2 && scene->frames[0] == 4 && scene->frames[1] == 2);
    cr_assert(scene->frame->pixel_aspect.width == 8 && scene->frame->pixel_aspect.height == 7);
    cr_assert(scene->tolerance.channel == 1 && scene->tolerance.pixels == 9);
    cr_assert(!strcmp(scene->tolerance.reason, "why") && !strcmp(scene->golden_from, "Mesa"));
    const rg_probe *probes = scene->probes;
    cr_assert(scene->probe_count == 2 && probes[0].x == 15 && probes[0].y == 7 && !probes[0].has_frame);
    cr_assert_arr_eq(probes[0].color, "\1\2\3\xff", 4);
    cr_assert(probes[1].has_frame && probes[1].frame == 2 && probes[1].within == 1 &&
              probes[1].color[3] == 4);
}

Test(description, a_probe_may_cover_an_area_and_compute_its_colors)
{
    const rg_scene *scene =
        run_scene(with_keys("probes = { {area = {14, 1, 2, 3}, color = {1, 2, 3}},"
                            "{color = function(x, y) if x == 5 then return x / 2, y, 300.5 - 46 end end} }"));
    cr_assert_eq(scene->probe_count, 6 + 8);
    cr_assert(scene->probes[5].x == 15 && scene->probes[5].y == 3 && scene->probes[13].x == 5);
    cr_assert_arr_eq(scene->probes[13].color, "\2\7\xfe\xff", 4);
}

Test(description, other_scenes_are_resolved)
{
    scratch_write("cases/topic/twin.lua", "");
    scratch_write("cases/other.lua", "");
    const rg_scene *scene = run_scene(with_keys("same_as = 'twin', differs_from = '../other.lua'"));
    cr_assert_str_eq(scene->same_as, "cases/topic/twin.lua");
    cr_assert_str_eq(scene->differs_from, "cases/topic/../other.lua");
}

Test(description, the_frame_number_reaches_draw)
{
    cr_assert_not(run_request(with_keys("frames = {13, 1}"), (rg_scene_request){0})->succeeded);
    cr_assert_not(run_request(with_keys(""), (rg_scene_request){.has_frame = true, .frame = 13})->succeeded);
    const outcome *result =
        run_request(with_keys("frames = {13}"), (rg_scene_request){.describe_only = true});
    cr_assert(result->succeeded && result->scene.described && !result->scene.frame);
}

Test(description, survives_a_failure_in_draw)
{
    const outcome *result =
        run_request(with_keys("frames = {13}, expect_error = 'x'"), (rg_scene_request){0});
    cr_assert(!result->succeeded && result->scene.described);
    cr_assert_str_eq(result->scene.expect_error, "x");
    cr_assert_not(run_request("error('x')", (rg_scene_request){0})->scene.described);
}

Test(description, a_million_probes_find_their_frames_among_ten_thousand)
{
    const rg_scene *scene =
        run_scene("local frames, probes, last = {}, {}, {at = {0, 0}, color = {0, 0, 0}, frame = 70000}\n"
                  "for i = 1, 9999 do frames[i] = i * 7919 % 10007 end frames[10000] = last.frame\n"
                  "for i = 1, 1 << 20 do probes[i] = last end\n"
                  "return { size = {1, 1}, frames = frames, probes = probes, draw = function() end }");
    cr_assert(scene->frame_count == 10000 && scene->frames[0] == 7919 && scene->frames[1] == 5831);
    cr_assert(scene->probe_count == 1 << 20 && scene->probes[(1 << 20) - 1].frame == 70000);
}

Test(description, refuses_bad_keys)
{
    assert_refusals(
        with_keys,
        (const refusal[]){
            {"probe = {}", "unknown key 'probe'; did you mean 'probes'?"},
            {"Frames = {1}", "did you mean 'frames'?"},
            {"zebra = 1, apple = 2", "unknown key 'apple'; the choices are size, draw"},
            {"5", "only named keys"},
            {"size = {0, 1}", "size[1] must be an integer from 1 to 16384, not 0"},
            {"size = {1, 1.5}", "size[2] must be an integer"},
            {"size = {1}", "size must have 2 items, not 1"},
            {"size = {width = 1, height = 1}", "has the key 'height'"},
            {"draw = 1", "draw must be a function, not 1"},
            {"frames = {}", "frames must have 1 to"},
            {"frames = {1, 2, 1}", "frames lists 1 twice"},
            {"frames = {1, 2, 2}", "frames lists 2 twice"},
            {"frames = {1, 9, 5, 9, 1, 9}", "frames lists 9 twice"},
            {"frames = {1, -1}", "frames[2] must be an integer from 0 to 2147483647, not -1"},
            {"frames = {9, 2}, probes = { {at = {0, 0}, color = {0, 0, 0}, frame = 0} }", "not in frames"},
            {"probes = { {at = {16, 0}, color = {0, 0, 0}} }",
             "probes[1].at is (16, 0), outside the 16x8 picture"},
            {"probes = { {at = {0, -1}, color = {0, 0, 0}} }", "outside"},
            {"probes = { {at = {0, 0}} }", "probes[1].color must be a list, not nil"},
            {"probes = { {at = {0, 0}, color = {0.5, 0, 0}} }", "color[1] must be an integer from 0 to 255"},
            {"probes = { {at = {0, 0}, color = {0, 0, 0}, frame = 1} }", "not in frames"},
            {"probes = {at = {0, 0}, color = {0, 0, 0}}", "probes must be a list"},
            {"probes = { {color = {0, 0, 0}} }", "needs either at or area"},
            {"probes = { {area = {15, 0, 2, 1}, color = {0, 0, 0}} }", "outside"},
            {"probes = { {color = function() end} }", "checks no pixel"},
            {"probes = { {color = function() return 0, 256, 0 end} }",
             "at (0, 0) must be numbers from 0 to 255, not 256"},
            {"size = {2048, 1024}, probes = { {area = {0, 0, 2048, 1024}, color = {0, 0, 0}} }",
             "limit of 1048576"},
            {"tolerance = {channel = 1, reason = ' '}", "reason must not be empty"},
            {"expect_error = ''", "must not be empty"},
            {"expect_error = 'x', probes = {}", "cannot have probes"},
            {"same_as = 'scene'", "names the scene itself"},
            {"differs_from = 'absent'", "cannot find 'absent.lua'"},
            {"pixel_aspect = {0, 1}", "pixel_aspect[1]"},
            {NULL}});
    assert_refusals(as_is, (const refusal[]){{"", "must be a table with size and draw, not nil"},
                                             {"return { draw = print }", "the key 'size' is missing"},
                                             {"return { size = {1, 1} }", "the key 'draw' is missing"},
                                             {"return {", "unexpected symbol"},
                                             {"error({})", "table"},
                                             {"error('plain', 0)", "plain"},
                                             {"gfx.clear {}", "while the scene's `draw` function runs"},
                                             {NULL}});
}

Test(description, a_bad_key_is_blamed_on_its_line)
{
    const char *text = "local t = gfx.target { size = {1, 1} }\nreturn {\n  draw = function()\n"
                       "    return gfx.target { size = {1, 1} }\n  end,\n  size = {1, %d},\n  %s = {0},\n}";
    assert_contains(scene_error(formatted(text, 0, "frames")), "scene.lua:6: size[2]");
    assert_contains(scene_error(formatted(text, 1, "framse")), "scene.lua:7: unknown key 'framse'");
}
