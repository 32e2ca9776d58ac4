/* gfx.shader as a user meets it: files, includes, messages and the cache. */
#include "os/path.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD "#version 450\nout vec4 result;\n"
#define GREEN HEAD "void main() { result = vec4(0, 1, 0, 1); }\n"
#define PLACED "#version 450\nin vec4 position; uniform mat4 transform;\n"

static void use_own_cache(void)
{
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
}

TestSuite(scenes, .init = use_own_cache);

static command_result render(const char *output)
{
    return run_rastergate("render", "scenes/a.lua", "-o", output, "--pipeline", "scalar");
}

/* The call of gfx.shader starts on line 1. */
static command_result draw_with(const char *stages, const char *keys)
{
    scratch_write("scenes/a.lua",
                  formatted("local shader = gfx.shader { %s }\n"
                            "return { size = {4, 4}, draw = function()\n"
                            "  gfx.draw { mesh = gfx.quad(0, 0, 4, 4), shader = shader, %s } end }\n",
                            stages, keys));
    return render("a.png");
}

static command_result draw_file(const char *code)
{
    scratch_write("scenes/a.frag", code);
    return draw_with("fragment = 'a.frag'", "");
}

static command_result draw_stages(const char *vertex, const char *fragment)
{
    scratch_write("scenes/a.vert", vertex);
    scratch_write("scenes/a.frag", fragment);
    return draw_with("vertex = 'a.vert', fragment = 'a.frag'", "");
}

#define assert_refused(call, message)                                                                        \
    do {                                                                                                     \
        command_result refusal = call;                                                                       \
        assert_status(refusal, 2);                                                                           \
        assert_contains(refusal.err, message);                                                               \
    } while (0)

static void keep_picture(void)
{
    cr_assert_eq(rename(scratch_path("a.png"), scratch_path("kept.png")), 0);
}

static int compare_with_kept(void)
{
    return run_rastergate("diff", "a.png", "kept.png").status;
}

Test(scenes, a_file_saved_on_windows_gives_the_same_picture_and_lines)
{
    assert_status(draw_file(GREEN), 0);
    keep_picture();
    scratch_write("scenes/caf\xc3\xa9 one.glsl", "\xef\xbb\xbf#define ONE \\\r\n 1 // \xc3\xa9");
    const char *start = "\xef\xbb\xbf/* a\r\nb */\r\n#version 450\r\n#include \"CAF\xc3\xa9 one.glsl\"\r\n"
                        "#line 90\r\nout vec4 result;\r\n";
    assert_status(draw_file(formatted("%svoid main() { result = vec4(0, ONE, 0, 1); }", start)), 0);
    cr_expect_eq(compare_with_kept(), 0);
    assert_refused(draw_file(formatted("%svoid main() { result = TWO; }", start)), "a.frag:7: 'TWO'");
}

Test(scenes, macros_survive_the_removal_of_comments)
{
    assert_status(draw_file(HEAD "#define JOIN(a, line) a /* one\n two */ ## line\n"
                                 "void main() { JOIN(res, ult) = vec4(1); }"),
                  0);
}

Test(scenes, errors_point_into_included_files_and_joined_strings)
{
    scratch_write("scenes/lib/one.glsl", "\n#include \"two.glsl\"\n");
    scratch_write("scenes/lib/two.glsl", "\n\nfloat f() { return nothing; }\n");
    command_result result = draw_file(HEAD "#include \"lib/one.glsl\"\nvoid main() { other(); }");
    assert_refused(result, "lib/two.glsl:3: 'nothing'");
    assert_contains(result.err, "a.frag:4: 'other'");
    assert_contains(result.err, "a.lua");

    assert_refused(draw_with("fragment_code = '#version 450\\n' .. ('float a%d;\\n'):format(1) ..\n"
                             "[[\nvoid main() {\n  a2 = 1.0;\n}]]",
                             ""),
                   "a.lua:4: 'a2'");
    assert_refused(draw_file("float a;\n#version 450"), "a.frag:2: #version must come first");
    assert_refused(draw_file(HEAD "/* open"), "ends inside a /* comment");
}

Test(scenes, no_spelling_of_include_leaves_the_allowed_folders)
{
    const char *secret = scratch_write("secret.glsl", "void main() { hidden; }");
    scratch_write("scenes/a.frag", "");
    cr_assert_eq(symlink(secret, scratch_path("scenes/link.glsl")), 0);
    const char *const lines[] = {
        "#include \"../secret.glsl\"",
        "#include \"link.glsl\"",
        formatted("#include <%s>", secret),
        formatted("#/*\n*/include \"%s\"", secret),
        formatted(" # /**/ inc\\\nlude\"%s\"", secret),
        formatted("#inc\\\\\n\nlude \"%s\"", secret),
        formatted("// \r#include \"%s\"", secret),
        formatted("#define FILE \"%s\"\n#include FILE", secret),
        formatted("#define WORD include\n#WORD \"%s\"", secret),
        formatted("#define HASH #\nHASH include \"%s\"", secret),
        formatted("#define NOTHING\n# NOTHING include \"%s\"", secret),
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        command_result result = draw_file(formatted(HEAD "%s\n", lines[i]));
        assert_refused(result, "a.frag:");
        assert_lacks(result.err, "hidden");
    }
}

Test(scenes, an_include_matters_only_where_it_is_active)
{
    scratch_write("scenes/x.glsl", "#ifndef X\n#define X\n#include \"y.glsl\"\n#endif\n");
    scratch_write("scenes/y.glsl", "#include \"x.glsl\"\n#if 0\n#include \"absent.glsl\"\n#endif\n");
    assert_status(draw_file(GREEN "#include \"x.glsl\"\n// #include \"absent.glsl\"\n"), 0);
    assert_refused(draw_file(GREEN "#include \"absent.glsl\"\n"), "a.frag:4: #include: ");
    assert_refused(draw_file(HEAD "#include \"absent.glsl\"\nvoid main() {}\n"),
                   "a.frag:3: #include: cannot find 'absent.glsl'");
    scratch_write("scenes/self.glsl", "#include \"self.glsl\"\n");
    assert_refused(draw_file(GREEN "#include \"self.glsl\"\n"), "includes itself");
}

Test(scenes, older_versions_and_the_compatibility_profile_compile)
{
    assert_status(draw_file(GREEN), 0);
    keep_picture();
    static const char *const versions[] = {"130", "150 core", "400 compatibility"};
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        assert_status(draw_file(formatted("#version %s%s", versions[i], strchr(GREEN, '\n'))), 0);
        cr_assert_eq(compare_with_kept(), 0);
    }
}

Test(scenes, a_vertex_shader_alone_reads_textures_beside_the_draws_own)
{
    assert_status(draw_file(GREEN), 0);
    keep_picture();
    scratch_write("scenes/a.vert",
                  PLACED "uniform sampler2D tint; out vec4 color; void main() {\n"
                         "gl_Position = transform * position; color = texture(tint, vec2(0)); }");
    static const char *const draws[] = {
        "uniforms = { tint = gfx.texture { size = {1, 1}, pixels = '\\0\\255\\0\\255' } }",
        "uniforms = { tint = gfx.texture { size = {1, 1}, pixels = '\\255\\255\\0\\255' } },"
        "texture = gfx.texture { size = {1, 1}, pixels = '\\0\\255\\255\\255' }",
    };
    for (size_t i = 0; i < sizeof draws / sizeof *draws; i++) {
        assert_status(draw_with("vertex = 'a.vert'", draws[i]), 0);
        cr_assert_eq(compare_with_kept(), 0);
    }
}

Test(scenes, stages_and_meshes_must_fit_each_other)
{
    const char *reader =
        HEAD "in vec2 place; uniform float scale = 1.0;\nvoid main() { result.xy = place * scale; }";
    assert_refused(draw_stages(PLACED "void main() { gl_Position = position; }", reader),
                   "a.frag:4: the vertex shader has no output named 'place'");
    assert_refused(draw_stages(PLACED "out vec3 place; void main() { gl_Position = position; }", reader),
                   "'place' has different types");
    assert_refused(draw_stages(PLACED "uniform int scale; void main() { gl_Position = position; }", reader),
                   "uniform 'scale' has different types");
    assert_refused(draw_stages(PLACED "void main() {}", GREEN), "never writes gl_Position");
    assert_refused(draw_stages(PLACED "in vec4 positon; void main() { gl_Position = positon; }", GREEN),
                   "no attribute 'positon', which the shader reads; did you mean 'position'?");
    assert_refused(draw_with("", ""), "needs a vertex or a fragment stage");
    assert_refused(draw_with("fragment = 'a.frag', fragment_code = ''", ""), "not both");
}

Test(scenes, unsupported_features_are_named)
{
    static const char *const features[][2] = {
        {"void main() { double d = gl_FragCoord.x; }", "double precision"},
        {"void main() { result.x = gl_SampleID; }", "gl_SampleID"},
        {"layout(binding = 0) buffer B { float f; }; void main() { f = 1.0; }", "storage buffers"},
        {"layout(location = 3) out vec4 a; layout(location = 3, index = 1) out vec4 b; void main() { a = b = "
         "vec4(1); }",
         "two outputs at one location"},
        {"out ivec4 whole; void main() { whole = ivec4(1); }", "an integer colour output"},
        {"uniform sampler2D t; void main() { result.xy = textureQueryLod(t, vec2(0)); }", "textureQueryLod"},
    };
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        assert_refused(draw_file(formatted(HEAD "%s", features[i][0])),
                       formatted("a.frag:3: unsupported GLSL feature: %s", features[i][1]));
}

Test(scenes, uniforms_are_checked_to_the_last_member)
{
    static const char *const mistakes[][2] = {
        {"ligths = {}", "unknown uniform 'ligths'; did you mean 'lights'?"},
        {"lights = { {power = 1}, {powr = 1} }", "did you mean 'lights[1].power'?"},
        {"lights = { {power = 1} }", "missing uniform 'lights[1].power' (int)"},
        {"lights = { {power = 1.5} }", "uniform 'lights[0].power' (int)"},
        {"lights = { 1 }", "uniform 'lights[0]' must be a table of its members"},
        {"['lights[0].on'] = 1", "uniform 'lights[0].on' (bool)"},
        {"spare = { {1, 2}, {3, 0 / 0} }", "uniform 'spare' (vec2[2])"},
        {"['spare[2]'] = {1, 2}", "there is no 'spare[2]' in uniform 'spare' (vec2[2])"},
        {"lights = { {power = 1}, {power = 1} }, ['spare[0]'] = {1, 2}",
         "missing element 1 of uniform 'spare'"},
        {"gl_ModelViewMatrix = {1, 2}", "uniform 'gl_ModelViewMatrix' (mat4)"},
        {"image = 3", "uniform 'image' (sampler2D)"},
    };
    scratch_write("scenes/a.frag",
                  HEAD "struct Light { int power; bool on; };\n"
                       "uniform Light lights[2]; uniform vec2 spare[2]; uniform sampler2D image;\n"
                       "void main() { result.x = lights[int(gl_FragCoord.x)].power + spare[1].x; }");
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_refused(draw_with("fragment = 'a.frag'", formatted("uniforms = { %s }", mistakes[i][0])),
                       mistakes[i][1]);
}

Test(scenes, a_shader_loads_once)
{
    scratch_write("scenes/a.frag", GREEN);
    assert_status(draw_with("fragment = 'a.frag'",
                            "cull = assert(shader == gfx.shader { fragment = 'a.frag' }) and 'none'"),
                  0);
}

Test(scenes, a_changed_include_misses_the_cache)
{
    const char *code = HEAD "#include \"red.glsl\"\nvoid main() { result = vec4(RED, 0, 0, 1); }";
    scratch_write("scenes/red.glsl", "#define RED 1\n");
    assert_status(draw_file(code), 0);
    keep_picture();
    scratch_write("scenes/red.glsl", "#define RED 0\n");
    assert_status(draw_file(code), 0);
    cr_expect_eq(compare_with_kept(), 1);
}

static const char *only_cache_entry(void)
{
    glob_t found;
    cr_assert_eq(glob(scratch_path("cache/*"), 0, NULL, &found), 0);
    cr_assert_eq(found.gl_pathc, 1);
    const char *path = formatted("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

Test(scenes, a_damaged_entry_is_compiled_again)
{
    assert_status(draw_file(HEAD "void main() { result = vec4(1); }"), 0);
    size_t other_size = 0, size = 0;
    const char *other = scratch_read(only_cache_entry(), &other_size);
    rg_remove_tree(scratch_path("cache"));
    assert_status(draw_file(GREEN), 0);
    keep_picture();

    const char *entry = only_cache_entry(), *intact = scratch_read(entry, &size);
    char *dimmed = (char *)scratch_read(entry, NULL), *one = memmem(dimmed, size, "\0\0\x80\x3f", 4);
    cr_assert(one);
    one[2] = 0;
    const struct {
        const char *bytes;
        size_t size;
    } damage[] = {{dimmed, size}, {intact, size / 2}, {intact, 0}, {other, other_size}};
    for (size_t i = 0; i < sizeof damage / sizeof *damage; i++) {
        scratch_write_bytes(entry, damage[i].bytes, damage[i].size);
        assert_status(render("a.png"), 0);
        cr_expect_eq(compare_with_kept(), 0);
        cr_expect_arr_eq(scratch_read(entry, NULL), intact, size);
    }
}

Test(scenes, runs_at_once_share_a_cache_and_an_unwritable_one_is_no_failure)
{
    setenv("RASTERGATE_CACHE", scratch_write("file", ""), 1);
    assert_status(draw_file(GREEN), 0);
    use_own_cache();
    for (int i = 0; i < 4; i++)
        scratch_write(formatted("scenes/%d.lua", i), scratch_read("scenes/a.lua", NULL));
    assert_status(run_rastergate("bless", "--cases", "scenes", "--jobs", "5", "--pipeline", "scalar"), 0);
    only_cache_entry();
    assert_status(run_rastergate("diff", "a.png", "golden/3.png"), 0);
}

static void wrap_glslc(const char *script)
{
    cr_assert_eq(chmod(scratch_write("tools/glslc", formatted("#!/bin/sh\n%s\n", script)), 0700), 0);
}

Test(scenes, a_warm_cache_starts_no_tool_until_the_tool_changes)
{
    char *glslc = rg_find_program("glslc");
    wrap_glslc(formatted("echo run >> runs; exec '%s' \"$@\"", glslc));
    free(glslc);
    setenv("PATH", formatted("%s:%s", scratch_path("tools"), getenv("PATH")), 1);
    assert_status(draw_file(GREEN), 0);
    assert_status(render("a.png"), 0);
    cr_expect_str_eq(scratch_read("runs", NULL), "run\n");

    wrap_glslc("echo broken >&2; exit 3");
    assert_refused(render("a.png"), "broken");
    setenv("PATH", scratch_path("nowhere"), 1);
    assert_refused(render("a.png"), "shaders need the program glslc");
}
