#include "scenes.h"

#include <sys/stat.h>
#include <unistd.h>

Test(files, reads_inside_the_allowed_folders)
{
    scratch_write_bytes("cases/topic/caf\xc3\xa9 au lait.bin", "a\0b", 3);
    scratch_write("cases/_data/Mixed.TXT", "shared");
    cr_assert_eq(symlink("../_data/Mixed.TXT", scratch_path("cases/topic/link")), 0);
    record("assert(read_file('caf\xc3\xa9 au lait.bin') == 'a\\0b')\n"
           "assert(read_file('../_DATA/mixed.txt') == 'shared' and read_file('link') == 'shared')");
}

Test(files, refuses_everything_else)
{
    const char *outside = scratch_write("outside.lua", "return 1");
    scratch_write("cases-too/file", "");
    scratch_write("cases/topic/twin", "");
    scratch_write("cases/topic/Twin", "");
    cr_assert_eq(symlink(outside, scratch_path("cases/topic/_link.lua")), 0);
    cr_assert_eq(symlink(scratch_folder(), scratch_path("cases/topic/up")), 0);
    cr_assert_eq(mkfifo(scratch_path("cases/topic/pipe"), 0600), 0);
    assert_refusals(drawing, (const refusal[]){{"read_file('../../outside.lua')", "lies outside"},
                                               {"read_file('../../absent')", "lies outside"},
                                               {"read_file('../../cases-too/file')", "lies outside"},
                                               {formatted("read_file('%s')", outside), "lies outside"},
                                               {"read_file('_link.lua')", "lies outside"},
                                               {"read_file('up/outside.lua')", "lies outside"},
                                               {"require('_link')", "lies outside"},
                                               {"gfx.texture('../../outside.lua')", "lies outside"},
                                               {"read_file('pipe')", "not a regular file"},
                                               {"read_file('')", "not a regular file"},
                                               {"read_file('twin\\0x')", "zero byte"},
                                               {"read_file('TWIN')", "differ only in letter case"},
                                               {"read_file('absent')", "cannot find 'absent'"},
                                               {"require('_absent')", "cannot find '_absent.lua'"},
                                               {"gfx.texture('twin')", "PNG"},
                                               {NULL}});

    const outcome *linked = run_request("", (rg_scene_request){.path = "cases/topic/_link.lua"});
    cr_assert_not(linked->succeeded);
    assert_contains(linked->error.message, "link to a file outside");
}

Test(files, require_searches_upwards_and_loads_once)
{
    scratch_write("cases/topic/_near.lua", "return 'near'");
    scratch_write("cases/_near.lua", "return 'far'");
    scratch_write("cases/_lib/shapes.lua", "\xef\xbb\xbfLOADS = (LOADS or 0) + 1\r\nreturn {}");
    scratch_write("cases/_silent.lua", "");
    record(
        "assert(require('_near') == 'near' and require('../_near') == 'far' and require('_silent') == true)\n"
        "assert(require('_lib.shapes') == require('_lib/shapes.lua') and LOADS == 1)");
}

Test(files, a_helpers_failure_names_both_files)
{
    scratch_write("cases/topic/_bad.lua", "\n\nreturn function() gfx.clear { depth = 2 } end");
    scratch_write("cases/topic/_syntax.lua", "\nx = = 1");
    scratch_write("cases/topic/_loop.lua", "require('_loop')");
    cr_assert_str_eq(scene_error(drawing("\nrequire('_bad')()")),
                     "cases/topic/_bad.lua:3: gfx.clear: depth must be a number from 0 to 1, not 2 "
                     "(from cases/topic/scene.lua:2)");
    assert_contains(scene_error("require('_syntax')"), "cases/topic/_syntax.lua:2: unexpected symbol");
    assert_contains(scene_error("require('_loop')"), "requires itself");
}

Test(files, source_as_editors_save_it)
{
    const char *text =
        "\xef\xbb\xbf--  A title. \r\nassert([[a\r\nb]] == 'a\\nb')\r\nreturn {\r\n size = {%d, 1},\r\n"
        " draw = function() end }\r\n";
    cr_assert_str_eq(run_scene(formatted(text, 1))->title, "A title.");
    assert_contains(scene_error(formatted(text, 0)), "scene.lua:5: size[1]");
    cr_assert_null(run_scene(drawing(""))->title);
    cr_assert_str_eq(run_scene(formatted("--[[ Block ]]\n%s", drawing("")))->title, "Block");
    assert_contains(scene_error("#!/usr/bin/env lua\nerror('x')"), "scene.lua:2: x");
    assert_contains(scene_error("\xff\xfer"), "UTF-16");
    assert_contains(scene_error("\x1bLua"), "bytecode");
}

Test(files, long_paths_stay_whole)
{
    const char *path = scratch_write(formatted("cases/%0100d: 1/a.lua", 0), "\nlocal x = nil + 1");
    const outcome *result = run_request("", (rg_scene_request){.path = path});
    cr_assert_str_eq(result->error.message,
                     formatted("%s:2: attempt to perform arithmetic on a nil value", path));
    cr_assert_str_eq(result->scene.failure.file, path);
    cr_assert_eq(result->scene.failure.line, 2);
    cr_assert_str_eq(result->scene.failure.text, "attempt to perform arithmetic on a nil value");
}

Test(files, a_missing_scene_is_named)
{
    const outcome *result = run_request("", (rg_scene_request){.path = "nowhere/a.lua"});
    cr_assert_not(result->succeeded || result->scene.described);
    assert_contains(result->error.message, "nowhere/a.lua");
}

Test(files, require_gives_the_standard_libraries_that_a_scene_has)
{
    record("assert(require('math') == math and require('table') == table)");
    assert_contains(scene_error(drawing("require('os')")), "cannot find 'os.lua'");
}
