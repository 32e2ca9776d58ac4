#include "gate/fixture.h"

#include <stdlib.h>

/* Lines 1 to 8; the first command is then on line 9. */
#define HEAD                                                                                                 \
    "[require]\nGLSL >= 1.10\nSIZE 8 4\n[vertex shader passthrough]\n[fragment shader]\n"                    \
    "uniform vec4 tint[2];\nvoid main() { gl_FragColor = tint[1]; }\n[test]\n"
#define GREEN "uniform vec4 tint[1] 0 1 0 1\ndraw rect -1 -1 2 2\n"
#define PASSING HEAD GREEN "probe all rgba 0 1 0 1\n"
#define FAILING HEAD GREEN "probe all rgba 1 1 0 1\n"
#define UNSUPPORTED PASSING "compute 1 1 1\n"

static void write_test(const char *name, const char *text)
{
    scratch_write(formatted("cases/%s.shader_test", name), text);
}

static const char *message_of(const char *name)
{
    return rg_text_field(result_of(name), "message");
}

Test(shader_tests, pass_without_a_golden_however_they_are_saved)
{
    write_test("plain", "# Its title\n" PASSING);
    shell(
        "{ printf '\\357\\273\\277'; sed 's/$/\\r/' cases/plain.shader_test; } >'cases/from é.SHADER_TEST'");
    assert_status(check(EVERYTHING), 0);
    assert_verdict("plain", "passed");
    assert_verdict("from é", "passed");
    cr_assert(scratch_exists("build/report/pictures/plain.actual.png"));
    cr_assert_str_eq(run_rastergate("list", "--titles").out, "from é\tIts title\nplain\tIts title\n");
    assert_status(check("cases/plain.shader_test"), 0);
}

Test(shader_tests, may_be_named_like_frames_as_some_of_piglits_are)
{
    write_test("a", FAILING);
    write_test("a@3", PASSING);
    assert_contains(check(EVERYTHING).out, "1 passed, 1 failed");
    assert_status(check("a@3"), 0);

    write_test("b@3", FAILING);
    scratch_write("cases/expectations.txt", "fail a: r\nfail [b]: r\nfail a@4: r\n");
    command_result ran = check(EVERYTHING);
    assert_verdict("a", "known_failure");
    assert_verdict("a@3", "passed");
    assert_verdict("b@3", "failed");
    assert_contains(ran.out, "no case matches '[b]'");
    assert_contains(ran.out, "no case matches 'a@4'");
}

Test(shader_tests, a_failed_probe_is_told_as_the_window_was_at_its_line)
{
    write_test("a", HEAD "uniform vec4 tint[1] 0.2 0 0 1\ndraw rect ortho 2 1 2 1\n"
                         "probe rect rgba (0, 0, 8, 4) (0, 0, 0, 0)\n"
                         "uniform vec4 tint[1] 0 0 0 0\ndraw rect -1 -1 2 2\nprobe all rgba 0 0 0 0\n");
    command_result ran = check(EVERYTHING);
    assert_status(ran, 1);
    assert_cause("a", "probe_failed");
    cr_assert_str_eq(message_of("a"),
                     "cases/a.shader_test:11: the probe expects (0, 0, 0, 0) within 0.01, but observes "
                     "(0.2, 0, 0, 1) at 2,1 from the bottom left; 2 of its 32 pixels differ");
    cr_assert_eq(rg_integer_field(result_of("a"), "line"), 11);
    assert_contains(ran.out, "pixel 2,2 is (51, 0, 0, 255)");
    assert_contains(ran.out, "a.shader_test:10: triangle");
    assert_lacks(ran.out, "a.shader_test:13");
    assert_contains(run_rastergate("explain", "cases/a.shader_test", "2,2").out, "a.shader_test:13");
}

Test(shader_tests, pipelines_must_agree_at_each_probe_and_on_the_final_window)
{
    if (!strstr(run_rastergate("pipelines").out, "neon    emulated"))
        cr_skip_test("needs an emulated pipeline to tamper with");
    scratch_write("tamper.sh", "qemu-aarch64 \"$1\" | LC_ALL=C stdbuf -o0 tr '\\371' '\\372'\n");
#define TAMPERED "uniform vec4 tint[1] 0.9765 0 0 1\ndraw rect -1 -1 2 2\n"
    write_test("early", HEAD TAMPERED "probe rgb 0 0 0.98 0 0\n" GREEN);
    write_test("late", PASSING TAMPERED);
    write_test("never", PASSING GREEN);
    assert_contains(check("--require", "neon", "--runner", "sh tamper.sh").out, "what each probe saw");
    assert_cause("early", "pipelines_differ");
    assert_cause("late", "pipelines_differ");
    assert_verdict("never", "passed");
}

Test(shader_tests, areas_are_compared_in_bytes_and_pixels_in_floats)
{
    static const char *const rows[][3] = {
        {"3", "probe all rgba 0 0 0 0", "passed"},
        {"4", "probe all rgba 0 0 0 0", "failed"},
        {"2", "probe rgba 7 3 0 0 0 0", "passed"},
        {"3", "probe rgba 7 3 0 0 0 0", "failed"},
        {"124", "probe all rgb 0.5 0 0", "passed"},
        {"131", "probe all rgb 0.5 0 0", "failed"},
        {"0", "probe all rgb 0 0 0 1", "passed"},
        {"0", "probe all rgba 0 0 0 1", "failed"},
        {"50", "tolerance 0.2 0 0 0\nrelative probe rgb (1, 1) (0, 0, 0)", "passed"},
        {"50", "tolerance 0 0.2 0.2 0.2\nrelative probe rgb (1, 1) (0, 0, 0)", "failed"},
        {"0", "probe depth 0 0 0.995", "passed"},
        {"0", "probe depth 0 0 0.98", "failed"},
        {"9", "probe warn all rgba 0 0 0 0", "passed"},
        {"255", "probe all rgb 1.3 0 0", "failed"},
        {"255", "probe rect rgb (0, 0, 1, 1) (255, 0, 0)", "failed"},
        {"0", "probe all rgb -1 0 0", "failed"},
    };
    enum { COUNT = sizeof rows / sizeof *rows };
    for (int i = 0; i < COUNT; i++)
        write_test(formatted("%d", i),
                   formatted(HEAD "uniform vec4 tint[1] %f 0 0 0\ndraw rect -1 -1 2 2\n%s\n",
                             strtod(rows[i][0], NULL) / 255, rows[i][1]));
    assert_contains(check(EVERYTHING).out, "warning: cases/12.shader_test:11: the probe expects");
    for (int i = 0; i < COUNT; i++)
        cr_assert_str_eq(rg_text_field(result_of(formatted("%d", i)), "verdict"), rows[i][2], "row %d", i);
}

/* Each row is a test, and part of its message. */
static void assert_rows(const char *const rows[][2], int count, const char *verdict)
{
    for (int i = 0; i < count; i++)
        write_test(formatted("%d", i), rows[i][0]);
    assert_status(check(EVERYTHING), 1);
    for (int i = 0; i < count; i++) {
        assert_contains(message_of(formatted("%d", i)), rows[i][1]);
        assert_verdict(formatted("%d", i), verdict);
    }
}

Test(shader_tests, what_we_lack_is_unsupported_with_its_reason)
{
    static const char *const rows[][2] = {
        {"[require]\nGL_ARB_gpu_shader_fp64\n" PASSING, "line 2: it requires 'GL_ARB_gpu_shader_fp64'"},
        {"[require]\nGL >= 4.3\n" PASSING, "it requires 'GL >= 4.3'"},
        {"[require]\nGLSL < 1.30\n" PASSING, "it requires 'GLSL < 1.30'"},
        {"[require]\nGL_MAX_VARYING_COMPONENTS >= 129\n" PASSING, "it requires"},
        {"[require]\nsomething new\n" PASSING, "it requires 'something new'"},
        {PASSING "[geometry shader]\nvoid main() {}\n", "line 12: it has a [geometry shader] section"},
        {UNSUPPORTED, "line 12: the command 'compute 1 1 1' is unknown"},
        {PASSING "draw rect patch -1 -1 2 2\n", "is unknown"},
        {PASSING "enable GL_FOG\n", "it enables GL_FOG"},
        {PASSING "uniform double tint 1\n", "of the type double"},
        {PASSING "draw arrays GL_POINTS 0 2000000\n", "limit"},
        {"[require]\nSIZE 5000 1\n" PASSING, "limit of 4096"},
        {"[vertex shader passthrough]\n[fragment shader]\n#version 400\nuniform double d;\nout vec4 c;\n"
         "void main() { c = vec4(d); }\n[test]\nlink error\n",
         "line 6: unsupported GLSL feature: double"},
        {"[vertex shader passthrough]\n[fragment shader]\n#version 400\nfloat a[bitCount(3)];\nvoid main() "
         "{}\n",
         "line 4: it needs a constant here, and glslc makes none of bitCount()"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows, "unsupported");
    assert_contains(scratch_read("build/report/junit.xml", NULL), "<skipped message=\"unsupported: line 2");
    assert_status(run_rastergate("list"), 0);
    command_result ran = run_rastergate("render", "cases/6.shader_test", "-o", "a.png");
    assert_status(ran, 2);
    assert_contains(ran.err, "cases/6.shader_test:12: the test is unsupported");
}

Test(shader_tests, a_faulty_test_fails_at_its_line)
{
    static const char *const rows[][2] = {
        {"", ":1: this is no shader test"},
        {HEAD "draw rect -1 -1 two 2\n", ":9: 'draw rect -1 -1 two 2' does not fit"},
        {HEAD "probe all rgba 0 0 0\n", ":9: 'probe all rgba 0 0 0' does not fit"},
        {HEAD "probe rgba 8 0 0 0 0 0\n", ":9: the probe reaches outside the 8x4 window"},
        {HEAD "probe rect rgba (0, 0, 0, 4) (1, 1, 1, 1)\n", ":9: the probe covers no pixel"},
        {HEAD "uniform vec4 tint[2] 0 0 0 0\n", ":9: the shaders have no uniform 'tint[2]'"},
        {HEAD "uniform vec3 tint 0 0 0\n", ":9: the shaders do not declare 'tint' as vec3"},
        {HEAD "uniform vec4 tint 0 0 0 x\n", ":9: 'x' is not a number"},
        {HEAD "[vertex data]\na/float/2\n1 2\n3\n", ":12: the headings call for 2 numbers"},
        {HEAD "draw arrays GL_POINTS 1 1\n[vertex data]\na/float/1\n1\n", ":9: the draw needs 2 rows"},
        {HEAD "link error\n", ":9: the test expects a link error, but the shaders link"},
        {"[vertex shader]\nvoid main() {\n}\n[fragment shader]\nvoid main() {\noops;\n}\n[test]\nlink "
         "error\n",
         ":6: 'oops'"},
        {"[vertex shader]\nint i = oops;\n[test]\nlink error\n", ":2: 'oops'"},
        {"[vertex shader passthrough]\n[fragment shader]\nvarying vec4 v;\nvoid main() { gl_FragColor = v; "
         "}\n"
         "[test]\nlink success\n",
         "'v'"},
        {HEAD "probe all rgba nan 0 0 0\n", ":9: 'probe all rgba nan 0 0 0' does not fit"},
        {HEAD "probe all rgb O 0 0\n", ":9: 'probe all rgb O 0 0' does not fit"},
        {HEAD "probe all rgba 0 0 0 0 0\n", ":9: 'probe all rgba 0 0 0 0 0' does not fit"},
        {"[vertex shader passthrough]\n[fragment shader]\nvoid f() {}\nvoid f() {}\nvoid main() {}\n"
         "[test]\nlink error\n",
         ":4: 'f' : function already has a body"},
        {"[fragment shader]\nuniform int fmad;\nfloat a[fmad];\nvoid main() {}\n", "must be a constant"},
        {"[require]\n/* open\nGL_NV_unheard_of\n" PASSING, ":2: this comment is not closed"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows, "failed");
    assert_cause("10", "error_expected");
}

Test(shader_tests, blocks_and_bindings_must_agree_to_link)
{
    static const char *const rows[][3] = {
        {"uniform A { vec4 x; } a;", "uniform A { vec4 x; } b;", "success"},
        {"uniform A { vec4 x; } a;", "uniform B { int y; } a;", "success"},
        {"uniform A { vec4 x; } a;", "uniform A { vec4 y; } b;", "error"},
        {"uniform A { vec4 x; } a;", "uniform A { vec4 x; };", "error"},
        {"uniform A { mat2 x; };", "uniform A { layout(row_major) mat2 x; };", "error"},
        {"out A { vec4 x; } a[2];", "in A { vec4 x; } a[3];", "error"},
        {"layout(binding = 1) uniform sampler2D s;", "uniform sampler2D s;", "success"},
        {"layout(binding = 1) uniform sampler2D s;", "layout(binding = 2) uniform sampler2D s;", "error"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        write_test(formatted("%zu", i),
                   formatted("[require]\nGLSL >= 4.20\n[vertex shader]\n%s void main() {}\n"
                             "[fragment shader]\n%s void main() {}\n[test]\nlink %s\n",
                             rows[i][0], rows[i][1], rows[i][2]));
    assert_contains(check(EVERYTHING).out, "OK: 8 passed");
}

Test(shader_tests, colours_must_be_interpolated_alike_to_link)
{
    static const char format[] =
        "[require]\nGLSL >= 1.30\n[vertex shader]\n%s out vec4 gl_BackColor;\n"
        "void main() { gl_Position = gl_BackColor = vec4(0); }\n[fragment shader]\n"
        "flat in vec4 gl_Color; void main() { gl_FragColor = gl_Color; }\n[test]\nlink %s\n";
    write_test("alike", formatted(format, "flat", "success"));
    write_test("unlike", formatted(format, "", "error"));
    assert_contains(check(EVERYTHING).out, "OK: 2 passed");
}

Test(shader_tests, may_ask_for_precision_and_integer_functions)
{
    write_test("a", "[require]\nGLSL >= 1.30\nGL_ARB_shader_precision\nGL_MESA_shader_integer_functions\n"
                    "[vertex shader passthrough]\n[fragment shader]\n"
                    "#extension GL_ARB_shader_precision : require\n"
                    "#extension GL_MESA_shader_integer_functions : require\n"
                    "uniform int n; void main() { gl_FragColor = vec4(bitCount(n) == 3); }\n"
                    "[test]\nuniform int n 11\ndraw rect -1 -1 2 2\nprobe all rgba 1 1 1 1\n");
    assert_status(check(EVERYTHING), 0);
}

Test(shader_tests, a_short_uniform_is_filled_with_zeros)
{
    write_test("a", HEAD GREEN "uniform vec4 tint[1] 1 0 0\ndraw rect -1 -1 2 2\nprobe all rgba 1 0 0 0\n");
    command_result ran = check(EVERYTHING);
    assert_status(ran, 0);
    assert_contains(ran.out, "a.shader_test:11: vec4 takes 4 numbers, not 3");
}

Test(shader_tests, a_draw_holds_only_its_own_rows)
{
    write_test("a", HEAD "uniform vec4 tint[1] 0 1 0 1\n");
    shell("{ seq -f 'draw arrays GL_POINTS %g 1' 0 19999; echo 'probe rgba 6 3 0 1 0 1'; "
          "echo '[vertex data]'; echo piglit_vertex/float/2; yes '9 9' | head -19999; echo '0.625 0.75'; "
          "} >>cases/a.shader_test");
    write_test("b", "[require]\nGLSL >= 1.30\nSIZE 1 1\n[vertex shader]\nvoid main() {\n"
                    "gl_Position = vec4(0, 0, 0, 1); gl_FrontColor = vec4(gl_VertexID == 7); }\n"
                    "[test]\ndraw arrays GL_POINTS 7 1\nprobe all rgba 1 1 1 1\n");
    assert_contains(check("--pipeline", "scalar").out, "OK: 2 passed, 0 failed (");
}

Test(shader_tests, a_pass_that_checks_no_pixel_says_so)
{
    write_test("a", HEAD GREEN);
    write_test("b", HEAD "link success\n");
    write_test("c", PASSING);
    command_result ran = check(EVERYTHING);
    assert_status(ran, 0);
    assert_contains(ran.out, "note: a: no pixel is checked: the test has no probe");
    assert_contains(ran.out, "note: b: no pixel is checked: the test expects only that its shaders link");
    cr_assert_eq(json_array_size(json_object_get(result_of("c"), "notes")), 0);
}

Test(shader_tests, a_run_in_which_nothing_passed_fails)
{
    write_test("a", UNSUPPORTED);
    write_test("b", FAILING);
    scratch_write("cases/expectations.txt", "fail b: known\n");
    command_result ran = check(EVERYTHING);
    assert_status(ran, 1);
    assert_contains(ran.out, "no case passed");
    assert_status(check("--shard", "1/2", "--out", "1"), 0);
    assert_status(check("--shard", "2/2", "--out", "2"), 0);
    assert_status(merge("1", "2", "--out", "both"), 1);
    write_test("c", PASSING);
    assert_contains(check(EVERYTHING).out, "OK: 1 passed, 0 failed, 1 known failure, 1 unsupported");
}

Test(shader_tests, a_list_of_unsupported_tests_cannot_go_stale)
{
    const char *const tests[][2] = {{"listed", UNSUPPORTED},
                                    {"unlisted", UNSUPPORTED},
                                    {"misfiled", UNSUPPORTED},
                                    {"passes", PASSING},
                                    {"fails", FAILING}};
    for (int i = 0; i < 5; i++)
        write_test(tests[i][0], tests[i][1]);
    scratch_write("cases/expectations.txt",
                  "unsupported listed: a\nunsupported passes: b\nunsupported fails: c\nfail misfiled: d\n");
    assert_status(check(EVERYTHING), 1);
    assert_verdict("listed", "unsupported");
    assert_cause("unlisted", "unexpected_unsupported");
    assert_cause("misfiled", "unexpected_unsupported");
    assert_cause("passes", "unexpected_pass");
    assert_verdict("fails", "failed");
}

Test(shader_tests, need_no_blessing_and_own_no_golden)
{
    write_test("a", PASSING);
    write_test("b", UNSUPPORTED);
    write_picture("golden/a.png", 1);
    assert_lacks(check(EVERYTHING).out, "orphan");
    assert_status(bless("--prune"), 0);
    cr_assert(scratch_exists("golden/a.png"));

    write_passing_case("c");
    assert_contains(check("c").out, "orphan golden: golden/a.png");
    assert_status(bless("--prune"), 0);
    cr_assert_str_eq(shell("ls golden"), "c.png\n");
}

Test(shader_tests, one_that_a_scene_hides_is_named)
{
    write_passing_case("a");
    write_test("a", FAILING);
    assert_contains(check(EVERYTHING).out, "cases/a.shader_test is not run, since cases/a.lua has its name");
}

Test(shader_tests, serve_as_the_scene_of_other_commands)
{
    write_test("a", PASSING GREEN);
    write_test("b", UNSUPPORTED);
    assert_status(run_rastergate("render", "cases/a.shader_test", "-o", "a.png"), 0);
    assert_status(run_rastergate("record", "cases/a.shader_test", "-o", "a.frame"), 0);
    command_result ran = run_rastergate("bench", "cases", "--pipeline", "scalar", "--seconds", "0.01");
    assert_status(ran, 0);
    assert_contains(formatted("%s%s", ran.out, ran.err), "the test is unsupported");
}
