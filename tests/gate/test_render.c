/* Shader files as scenes, and animations. */
#include "gate/fixture.h"
#include "image/animation.h"

#define PLACE "vec4(floor(gl_FragCoord.xy) * 10.0, "

static const char site_shader[] = "void mainImage(out vec4 color, in vec2 at) {\n"
                                  "  color = " PLACE "iTime * 60.0, 0) / 255.0;\n"
                                  "}\n";

/* Each is drawn at 4x3 with a time of 2. */
static void assert_upright(const char *name, const char *text)
{
    scratch_write(name, text);
    command_result result =
        run_rastergate("render", name, "--size", "4x3", "--time", "1.5", "--frame", "30", "-o", "a.png");
    assert_status(result, 0);
    cr_assert_str_empty(result.err);
    rg_image image;
    cr_assert(rg_png_load(scratch_path("a.png"), 0, &image, NULL));
    cr_assert(image.width == 4 && image.height == 3);
    for (size_t i = 0; i < 12; i++)
        cr_assert_arr_eq(image.pixels + 4 * i,
                         ((uint8_t[]){(uint8_t)(i % 4 * 10), (uint8_t)(20 - i / 4 * 10), 120, 255}), 4,
                         "%s, pixel %zu", name, i);
    rg_image_free(&image);
}

Test(render, takes_a_shader_with_main_image)
{
    assert_upright("a.glsl", site_shader);
    assert_upright("Mön shader.FRAG", formatted("\xef\xbb\xbf// void main() {}\r\n%s", site_shader));
    assert_upright("pasted.fs", formatted("#version 330\nuniform vec3 iResolution; uniform highp float "
                                          "iTimeDelta, iTime;\n%s",
                                          site_shader));
    assert_upright("guarded.frag", formatted("%s#ifdef VIEWER\nvoid main() {}\n#endif\n", site_shader));
    assert_upright("old.frag", "vec4 unused() { return texture2D(iChannel0, vec2(0)); }\n"
                               "float t = iGlobalTime * 60.0;\n"
                               "void mainImage(out vec4 c, vec2 p) { c = " PLACE "t, 0) / 255.0; }");
    assert_upright("golf.frag", "#define mainImage(O, U) O = " PLACE "iTime * 60., 0) / 255.");
}

Test(render, takes_a_shader_with_main)
{
    assert_upright("book.frag", "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform float u_time;\n"
                                "void main(void) { gl_FragColor = " PLACE "u_time * 60.0, 0) / 255.0; }");
    assert_upright("modern.frag",
                   "#version 450\nuniform int u_frame;\nuniform float gain = 4;\nout vec4 color;\n"
                   "void main() { color = " PLACE "u_frame * gain, 0) / 255.0; }");
    assert_upright("integer.frag",
                   "#version 150\nlayout(pixel_center_integer) in vec4 gl_FragCoord;\nout vec4 color;\n"
                   "void main() { color = vec4(gl_FragCoord.xy * 10.0, 120, 0) / 255.0; }");
    assert_upright("ported.frag", formatted("uniform float iTime;\n%s"
                                            "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
                                            site_shader));
}

Test(render, names_the_line_of_a_shaders_mistake)
{
    const char *const mistakes[][2] = {
        {"void mainImage(out vec4 color, in vec2 at) {\n\n  color = colour;\n}", "a.frag:3: 'colour'"},
        {"float helper() { return 1.0; }", "a.frag:1: the shader has neither mainImage nor main"},
        {"void mainImage(out vec4 color, in vec2 at) {\n  while (at.x > 0.0) color.x++;\n}",
         "a.frag:2: this loop never ends"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        scratch_write("a.frag", mistakes[i][0]);
        command_result result = run_rastergate("render", "a.frag", "--size", "2x2", "-o", "a.png");
        assert_status(result, 2);
        assert_contains(result.err, mistakes[i][1]);
    }
}

Test(render, explain_and_bench_take_a_shader_too)
{
    scratch_write("a.frag", site_shader);
    command_result result = run_rastergate("explain", "a.frag", "--size", "4x3", "3,0");
    assert_contains(result.out, "pixel 3,0 is (30, 20, 0, 255)");
    assert_contains(result.out, "gl_FragCoord.y = 2.5");
    assert_lacks(result.out, "gl_FragCoord = (3.5, 0.5");
    result = run_rastergate("bench", "a.frag", "--size", "4x3", "--time", "1", "--pipeline", "scalar",
                            "--seconds", "0.001", "--against", rastergate_path(), "--threshold", "99");
    cr_assert_lt(result.status, 2, "%s", result.err);
    assert_lacks(result.out, "skipped");
}

Test(render, a_shader_among_the_cases_is_no_case)
{
    write_scene("a", "0", "");
    scratch_write("cases/b.frag", site_shader);
    cr_assert_str_eq(run_rastergate("list").out, "a\n");
}

Test(render, writes_a_range_of_frames_as_one_animation)
{
    write_scene("a", "frame * 10", "");
    assert_status(
        run_rastergate("render", "cases/a.lua", "--frames", "3-6", "--fps", "25", "-o", "new/a.png"), 0);
    cr_assert_eq(square_red("new/a.png"), 30);
    rg_picture picture;
    rg_animation animation;
    cr_assert(rg_picture_load(scratch_path("new/a.png"), 0, &picture, NULL) &&
              rg_animation_open(&picture, &animation, NULL));
    cr_assert(animation.frame_count == 4 && animation.plays == 0);
    for (int frame = 3; frame <= 6; frame++) {
        cr_assert(rg_animation_advance(&animation, NULL));
        cr_assert_eq(animation.canvas.pixels[(size_t)(3 * 8 + 2) * 4], frame * 10);
        cr_assert(animation.control.delay == 1 && animation.control.delay_divisor == 25);
    }
    rg_animation_close(&animation);
    rg_picture_free(&picture);
}

Test(render, an_animation_that_fails_keeps_the_old_file)
{
    write_picture("a.png", 7);
    write_scene("a", "frame == 2 and error('broken') or 0", "");
    command_result result = run_rastergate("render", "cases/a.lua", "--frames", "0-3", "-o", "a.png");
    assert_status(result, 2);
    assert_contains(result.err, "broken (in frame 2)");
    cr_assert_eq(square_red("a.png"), 7);
}

Test(render, an_animation_warns_once)
{
    scratch_write("a.frag", "uniform float gain;\nvoid mainImage(out vec4 c, vec2 at) { c = vec4(gain); }");
    command_result result =
        run_rastergate("render", "a.frag", "--size", "2x2", "--frames", "0-2", "-o", "a.png");
    assert_status(result, 0);
    cr_assert_str_eq(result.err, "a.frag: warning: nothing gives the uniform 'gain', so it is 0; see "
                                 "`uniforms` of gfx.shadertoy\n");
}

Test(render, refuses_options_that_it_could_not_honour)
{
    write_scene("a", "0", "");
    const char *const mistakes[][3] = {
        {"-o", "a.gif", "a.gif would hold a PNG"},   {"-o", "a.JPG", "not a .jpg file"},
        {"--frames", "5-2", "such as 0-59"},         {"--frames", "0-10000", "limit of 10000 frames"},
        {"--fps", "30", "--fps goes with --frames"}, {"--size", "4x4", "this scene sets its own"},
        {"--size", "0x4", "such as 640x360"},        {"--time", "nan", "expected seconds"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        command_result result =
            run_rastergate("render", "cases/a.lua", "-o", "a.png", mistakes[i][0], mistakes[i][1]);
        assert_status(result, 2);
        assert_contains(result.err, mistakes[i][2]);
    }
    cr_assert_not(scratch_exists("a.gif") || scratch_exists("a.png"));
    assert_status(run_rastergate("render", "cases/a.lua", "-o", "tmp.X7f"), 0);
    assert_contains(diff("tmp.X7f", "tmp.X7f", "-o", "d.webp").err, "d.webp would hold a PNG");
}
