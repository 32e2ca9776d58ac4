/* A tool or library that cannot run is no fault of the scene's, and no scene can hide it. */
#include "os/path.h"
#include "scenes.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define COMPILE "gfx.shader { fragment_code = '#version 450\\nout vec4 c; void main() { c = vec4(1); }' }"

static const char *const TOOLS[] = {"glslc", "spirv-opt"};

/* PATH then holds nothing but links to the real tools. */
static void use_own_tools(void)
{
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    cr_assert_eq(mkdir(scratch_path("tools"), 0700), 0);
    for (int i = 0; i < 2; i++) {
        char *real = rg_find_program(TOOLS[i]);
        cr_assert_eq(symlink(real, scratch_path(formatted("tools/%s", TOOLS[i]))), 0);
        free(real);
    }
    setenv("PATH", scratch_path("tools"), 1);
}

TestSuite(machine_faults, .init = use_own_tools, .timeout = 60);

/* A NULL `script` only removes it. */
static void replace_tool(const char *name, const char *script)
{
    const char *path = scratch_path(formatted("tools/%s", name));
    unlink(path);
    if (script)
        cr_assert_eq(chmod(scratch_write(path, script), 0700), 0);
}

static void expect_failure(const char *body, bool unavailable, const char *message)
{
    const outcome *result = run_request(drawing(body), (rg_scene_request){0});
    cr_assert_not(result->succeeded, "%s", body);
    cr_expect_eq(result->error.code == RG_ERROR_UNAVAILABLE, unavailable, "%s\ngave code %d: %s", body,
                 result->error.code, result->error.message);
    assert_contains(result->error.message, message);
}

static void break_in_every_way(const char *tool)
{
    static const char *const ways[][2] = {
        {NULL, "shaders need the program %s"},
        {"#!/nowhere/sh\n", "cannot run %s"},
        {"#!/bin/sh\nkill -KILL $$\n", "%s was killed by signal 9"},
        {"#!/bin/sh\necho '<stdin>:1: error: x' >&2; kill -TERM $$\n", "%s was killed by signal 15"},
        {"#!/bin/sh\necho 'no libfoo.so' >&2; exit 127\n", "%s ended with status 127: no libfoo.so"},
        {"#!/bin/sh\nexit 1\n", "%s ended with status 1"},
        {"#!/bin/sh\n", "%s wrote nothing"},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        replace_tool(tool, ways[i][0]);
        expect_failure(COMPILE, true, formatted(ways[i][1], tool));
    }
}

Test(machine_faults, a_broken_glslc)
{
    break_in_every_way("glslc");
}

Test(machine_faults, a_broken_spirv_opt)
{
    break_in_every_way("spirv-opt");
}

Test(machine_faults, nothing_swallows_or_disguises_one)
{
    static const char *const catchers[] = {
        "pcall(f)",
        "xpcall(f, function() return 'mine' end)",
        "xpcall(error, f)",
        "error(select(2, pcall(f)) .. '!')",
        "coroutine.resume(coroutine.create(f))",
        "pcall(coroutine.wrap(f))",
        "load(f)",
        "local x <close> = setmetatable({}, {__close = function() error('mine') end}) f()",
        "pcall(gfx.draw_to, gfx.target { size = {1, 1} }, f)",
    };
    replace_tool("glslc", NULL);
    for (size_t i = 0; i < sizeof catchers / sizeof *catchers; i++)
        expect_failure(formatted("local function f() " COMPILE " end %s", catchers[i]), true,
                       "cases/topic/scene.lua:1: gfx.shader: shaders need the program glslc");
}

Test(machine_faults, one_in_a_helper_names_both_files)
{
    replace_tool("glslc", NULL);
    scratch_write("cases/topic/_shaders.lua", "\n\n" COMPILE);
    const outcome *result = run_request("\npcall(require, '_shaders')", (rg_scene_request){0});
    cr_assert_str_eq(result->error.message,
                     "cases/topic/_shaders.lua:3: gfx.shader: shaders need the program "
                     "glslc (Debian package glslc) (from cases/topic/scene.lua:2)");
    cr_assert(result->error.code == RG_ERROR_UNAVAILABLE && result->scene.failure.line == 3);
}

Test(machine_faults, the_scenes_own_faults_are_not_taken_for_one)
{
    static const char *const faults[][2] = {
        {"gfx.texture('absent.png')", "cannot find 'absent.png'"},
        {"gfx.model('absent.obj')", "cannot find 'absent.obj'"},
        {"gfx.model('bad.gltf')", "bad JSON"},
        {"gfx.shader { fragment = 'absent.frag' }", "cannot find 'absent.frag'"},
        {"gfx.shader { fragment_code = '#version 450\\n#include <absent>' }", "cannot find 'absent'"},
        {"gfx.shader { fragment_code = '#version 450\\nvoid main() { x; }' }", "'x'"},
        {"gfx.shader { fragment_code = '#version 999' }", "version not supported"},
        {"error('shaders need the program glslc')", "shaders need"},
        {COMPILE, "spirv-opt ended with status 1: not this one"},
    };
    scratch_write("cases/topic/bad.gltf", "{");
    /* It refuses only the scene's shader. */
    char *real = realpath(scratch_path("tools/spirv-opt"), NULL);
    replace_tool("spirv-opt", formatted("#!/bin/sh\n/bin/cat > input\n"
                                        "/bin/grep -q vec4 input && echo not this one >&2 && exit 1\n"
                                        "exec '%s' \"$@\" < input\n",
                                        real));
    free(real);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        expect_failure(faults[i][0], false, faults[i][1]);
        record(formatted("assert(not pcall(function() %s end))", faults[i][0]));
    }
}

/* The loader reads LD_LIBRARY_PATH only when a process starts, so this one takes the command. */
Test(machine_faults, an_assimp_that_cannot_be_loaded)
{
    scratch_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_write("a.gltf", scratch_read(repository_path("cases/model/_assets/draco.gltf"), NULL));
    scratch_write("a.lua", drawing("gfx.model('a.obj') pcall(gfx.model, 'a.gltf')"));
    assert_status(run_rastergate("record", "a.lua", "-o", "a.frame"), 0);
    scratch_write("libraries/" RG_ASSIMP_SONAME, "no library");
    setenv("LD_LIBRARY_PATH", scratch_path("libraries"), 1);
    command_result result = run_rastergate("record", "a.lua", "-o", "a.frame");
    assert_status(result, 2);
    assert_contains(result.err, "a.lua:1: gfx.model: a.gltf: ");
    assert_contains(result.err, "Draco meshes need the Assimp library");
}
