/* Each limit that docs/limits.md states for scenes holds exactly: at it all is well, and one more is not. */
#include "scenes.h"

#include <stdlib.h>
#include <unistd.h>

/* Some of these fill a gibibyte, which a busy machine may be slow to do. */
static void expect_success(const char *text)
{
    const outcome *result = run_request(text, (rg_scene_request){.seconds = 600});
    cr_assert(result->succeeded, "%s", result->error.message);
}

/* `text` finds the count in the global N. */
static void expect_limit(const char *text, long limit, const char *message)
{
    expect_success(formatted("N = %ld %s", limit, text));
    assert_contains(scene_error(formatted("N = %ld %s", limit + 1, text)), message);
}

static const char *with_list(const char *item, const char *text)
{
    return formatted("local list = {} for i = 1, N do list[i] = %s end %s", item, text);
}

static const char *with_keys(const char *keys)
{
    return formatted("return { size = {1024, 1024}, draw = function() end, %s }", keys);
}

Test(limits, of_the_description)
{
    expect_limit(with_keys("size = {N, 1}"), 16384, "from 1 to 16384");
    expect_limit(with_keys("pixel_aspect = {1, N}"), 65535, "from 1 to 65535");
    expect_limit(with_list("i", with_keys("frames = list")), 10000, "1 to 10000 items");
    expect_limit(with_keys("probes = { {area = {0, 0, 1024, 1023}, color = {0, 0, 0}},"
                           "{area = {0, 0, 1000, 1}, color = {0, 0, 0}},"
                           "{area = {0, 0, N - 1024 * 1023 - 1000, 1}, color = {0, 0, 0}} }"),
                 1048576, "limit of 1048576");
}

Test(limits, of_targets_textures_materials_and_palettes)
{
    expect_limit(drawing("gfx.target { size = {1, N} }"), 16384, "from 1 to 16384");
    expect_limit(drawing("gfx.texture { size = {N, 1}, pixels = ('rgba'):rep(N) }"), 16384,
                 "from 1 to 16384");
    expect_limit(drawing("local t for _ = 1, N do t = {t} end gfx.material { uniforms = t }"), 32,
                 "limit of 32");
    expect_limit(with_list("{i / N, 0, 0}", drawing("gfx.dither { palette = list }")), 256, "1 to 256 items");
}

Test(limits, of_meshes)
{
    expect_limit(
        drawing("local all = {} for i = 1, N do all['a' .. i] = {} end gfx.mesh { attributes = all }"), 16,
        "limited to 16 attributes");
    expect_limit(drawing("gfx.mesh { attributes = { [('a'):rep(N)] = {} } }"), 63, "1 to 63 bytes");
    const char *zeros = "local zeros = { format = 'uint8', bytes = ('\\0'):rep(1024):rep(N // 1024) .. "
                        "('\\0'):rep(N % 1024) }";
    expect_limit(drawing(formatted("%s gfx.mesh { topology = 'fan', attributes = { a = zeros } }", zeros)),
                 33554432, "the limit is 33554432");
    expect_limit(
        drawing(formatted("%s gfx.mesh { topology = 'fan', position = { {0, 0} }, indices = zeros }", zeros)),
        134217728, "the limit is 134217728");
}

Test(limits, of_the_gs_helpers)
{
    expect_limit(drawing("local writes = {} for i = 1, N do writes[2 * i - 1], writes[2 * i] = 'PRIM', 0 end "
                         "gs.set(table.unpack(writes))"),
                 32767, "at most 32767 writes");
    expect_limit(drawing("gs.list(('\\0'):rep(N))"), 8 << 20, "limit of 8388608");
}

Test(limits, of_a_files_size)
{
    const char *file = scratch_write("cases/topic/large.bin", "");
    cr_assert_eq(truncate(file, 1 << 30), 0);
    expect_success(drawing("assert(#read_file('large.bin') == 1 << 30)"));
    cr_assert_eq(truncate(file, (1 << 30) + 1), 0);
    assert_contains(scene_error(drawing("read_file('large.bin')")), "limit of 1073741824");
}

Test(limits, of_warnings)
{
    const rg_scene *scene = run_scene(drawing("for i = 1, 100 do warn(i) end warn(100)"));
    cr_assert_eq(scene->warning_count, 100);
    cr_assert_str_eq(scene->warnings[99].text, "100");
    scene = run_scene(drawing("for i = 1, 101 do warn(i) end"));
    cr_assert_eq(scene->warning_count, 101);
    cr_assert_str_eq(scene->warnings[99].text, "100");
    assert_contains(scene->warnings[100].text, "too many warnings");
}

Test(limits, of_what_is_printed)
{
    for (int extra = 0; extra < 2; extra++) {
        const char *body = formatted("print(('x'):rep((1 << 20) - 5 + %d)) print('end')", extra);
        scratch_write("a.lua", drawing(body));
        command_result result =
            run_program("sh", "-c", "\"$0\" record a.lua -o a.frame 2> log", rastergate_path());
        assert_status(result, 0);
        const char *log = scratch_read("log", NULL);
        cr_expect_eq(strstr(log, "x\nend\n") != NULL, !extra);
        cr_expect_eq(strstr(log, "limit of 1048576 bytes") != NULL, extra);
    }
}

#define SHADER_HEAD "#version 450\\nout vec4 c; void main() { c = vec4(1); }\\n"

static const char *compiling(const char *rest)
{
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    return drawing(
        formatted("local head = '" SHADER_HEAD "' gfx.shader { fragment_code = head .. %s }", rest));
}

Test(limits, of_includes_inside_one_another)
{
    scratch_write("cases/topic/1.glsl", "");
    for (int i = 2; i <= 33; i++)
        scratch_write(formatted("cases/topic/%d.glsl", i), formatted("#include <%d.glsl>\n", i - 1));
    expect_limit(compiling("'#include <' .. N .. '.glsl>'"), 32, "nest past the limit of 32");
}

Test(limits, of_includes)
{
    scratch_write("cases/topic/empty.glsl", "");
    expect_limit(compiling("('#include <empty.glsl>\\n'):rep(N)"), 1024, "limit of 1024 includes");
    expect_limit(compiling("('#include <empty.glsl>\\n'):rep(N) .. '#if 0\\na \\\\ b\\n#endif'"), 1024,
                 "limit of 1024 includes");
}

Test(limits, of_a_shaders_length)
{
    scratch_write("cases/topic/ten.glsl", "// 10 long");
    expect_limit(compiling("'#include <ten.glsl>\\n//' .. ('x'):rep(N - #head - 22 - 10)"), 4 << 20,
                 "limit of 4194304 bytes");
}
