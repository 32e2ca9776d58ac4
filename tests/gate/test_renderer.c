#include "gate/fixture.h"

#include <stdlib.h>

#define check_with(command, ...) run_rastergate("check", "--renderer", command, __VA_ARGS__)

static void write_case(void)
{
    write_scene("a", "100", "probes = {{at = {2, 3}, color = {100, 0, 0, 255}}},");
    write_picture("golden/a.png", 100);
}

Test(renderer, gets_the_frame_in_single_arguments)
{
    write_case();
    scratch_write("a $dir/keep", "");
    setenv("TMPDIR", scratch_path("a $dir"), 1);
    scratch_write("draw.sh", "test $# = 3 && cp \"$1\" got.frame && cp \"$2\" got.json &&\n"
                             "cp golden/a.png \"${3#--out=}\"\n");
    assert_status(check_with("sh draw.sh {frame} {json} --out={out}", EVERYTHING), 0);
    assert_status(run_shell("\"$0\" record cases/a.lua -o a.frame && cmp a.frame got.frame &&"
                            "\"$0\" record cases/a.lua --json | cmp - got.json"),
                  0);
    cr_assert_str_eq(run_shell("ls 'a $dir'").out, "keep\n");
}

Test(renderer, has_its_own_tolerance_and_expectations)
{
    write_case();
    write_picture("theirs.png", 102);
    scratch_write("cases/expectations.txt", "fail a: only on our pipelines\n");
    const char *command = "cp theirs.png {out}";
    command_result result = check_with(command, "--channel", "1");
    assert_status(result, 1);
    assert_lacks(result.out, "accept:");
    assert_status(paste(result.out, "reproduce:"), 1);
    assert_status(check_with(command, "--channel", "2"), 0);
    assert_status(check_with(command, "--pixels", "4"), 0);
    scratch_write("theirs.txt", "tolerate 2,0 a: rounds up\n");
    assert_status(check_with(command, "--expectations", "theirs.txt"), 0);
    assert_status(run_rastergate("check", "--channel", "2"), 2);
}

Test(renderer, unsupported_is_never_a_pass)
{
    write_case();
    write_scene("b", "100", "");
    scratch_write("draw.sh",
                  "grep -q b.lua \"$1\" && echo no squares >&2 && exit 77\ncp golden/a.png \"$2\"\n");
    command_result result = check_with("sh draw.sh {json} {out}", EVERYTHING);
    assert_status(result, 0);
    assert_contains(result.out, "1 passed, 0 failed, 1 unsupported");
    cr_assert_str_eq(rg_text_field(result_of("b"), "message"), "no squares");
    assert_status(check_with("sh draw.sh {json} {out}", "b"), 1);
}

static void assert_fails_with(const char *command, const char *cause)
{
    assert_status(check_with(command, "--timeout", "1"), 1);
    assert_cause("a", cause);
}

Test(renderer, every_way_of_failing_is_a_verdict)
{
    write_case();
    assert_fails_with("true {out}", "renderer_failed");
    assert_fails_with("touch {out}", "renderer_failed");
    assert_fails_with("sh -c 'cp golden/a.png \"$0\"; exit 3' {out}", "renderer_failed");
    assert_fails_with("sh -c 'sleep 60' {out}", "timeout");
    assert_fails_with("sh -c 'kill -STOP $PPID' {out}", "timeout");
    assert_fails_with("sh -c 'kill -KILL $PPID' {out}", "crash");
    scratch_write("tiny.lua", "return { size = {1, 1}, draw = function() end }");
    assert_fails_with(formatted("'%s' render tiny.lua -o {out}", rastergate_path()), "size_differs");
    assert_status(check_with("no-such-program {out}", EVERYTHING), 2);
    assert_status(check_with("true {frame}", EVERYTHING), 2);
}

Test(renderer, what_a_failing_one_printed_is_shown)
{
    write_case();
    assert_contains(check_with("sh -c 'echo no GPU; exit 3' {out}", EVERYTHING).out, "status 3: no GPU");
    assert_contains(check_with("sh -c 'echo no GPU >&2' {out}", EVERYTHING).out, "no picture: no GPU");
}

Test(renderer, the_json_frame_holds_what_was_drawn)
{
    scratch_write("a.lua",
                  "return { size = {3, 2}, draw = function()\n"
                  "  gfx.clear { color = {1, 0, 0, 1} }\n"
                  "  gfx.draw { mesh = gfx.mesh { position = {{0.1, 0}, {3, 0}, {0, 2}} }, blend = 'add',\n"
                  "    texture = gfx.texture { size = {1, 1}, pixels = '\\1\\2\\3\\254' }, depth = 'less',\n"
                  "    sampler = { wrap = 'mirror' } }\n"
                  "end }");
    json_t *frame = json_loads(run_rastergate("record", "a.lua", "--json").out, 0, NULL);
    const char *texels, *kind, *depth, *destination, *wrap;
    int width, red, line;
    double x;
    cr_assert_eq(json_unpack(frame, "{s[i] s[{ss}] s[{s{s{s[F]}}}] s[{s[i]} {ss si ss s{s{ss}} s[{ss}]}]}",
                             "size", &width, "textures", "texels", &texels, "meshes", "attributes",
                             "position", "values", &x, "commands", "color", &red, "kind", &kind, "line",
                             &line, "depth_test", &depth, "blend", "color", "destination", &destination,
                             "textures", "wrap_u", &wrap),
                 0);
    cr_assert(width == 3 && red == 255 && line == 3 && (float)x == 0.1F);
    cr_assert_str_eq(formatted("%s %s %s %s %s", texels, kind, depth, destination, wrap),
                     "010203fe draw less one mirror");
    json_decref(frame);
}

Test(renderer, a_json_frame_with_new_fields_has_version_2)
{
    scratch_write("a.lua", "local target = gfx.target { size = {1, 1}, format = 'rgba16f', colors = 2 }\n"
                           "return { size = {3, 2}, draw = function()\n"
                           "  gfx.draw_to(target, gfx.clear, { color = {2, 0, 0}, stencil = 0 })\n"
                           "  gfx.draw { mesh = gfx.quad(0, 0, 1, 1), texture = gfx.snapshot(target, 1),\n"
                           "    stencil = { read_mask = 3 } }\n"
                           "end }");
    const char *text = run_rastergate("record", "a.lua", "--json").out;
    assert_contains(text, "\"version\": 2");
    assert_contains(text, "{\"size\":[3,2]},\n{\"size\":[1,1],\"format\":\"rgba16f\",\"colors\":2}");
    assert_contains(text, "\"float_color\":[2.0,0.0,0.0,1.0],\"stencil\":0}");
    assert_contains(text, "\"number\":1,\"texture\":0}");
    assert_contains(text, "\"compare\":\"always\",\"reference\":0,\"read_mask\":3,\"write_mask\":255");
    assert_lacks(text, "back_stencil");
}
