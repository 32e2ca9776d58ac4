/* The explain command, and the explanations that check prints. */
#include "support/support.h"

static const char *scene_with(const char *draws)
{
    scratch_write(
        "cases/a.lua",
        formatted("return { size = {8, 8}, frames = {0, 1}, draw = function(frame)\n%s\nend }\n", draws));
    return "cases/a.lua";
}

static const char *explained(const char *draws, const char *pixel)
{
    command_result result = run_rastergate("explain", scene_with(draws), pixel);
    assert_status(result, 0);
    return result.out;
}

static const char TEXTURED[] =
    "local two = gfx.texture { size = {2, 1}, pixels = '\\0\\0\\0\\255\\200\\100\\40\\255' }\n"
    "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = two, sampler = { filter = 'linear' } }";

Test(explain, lists_every_draw_with_the_test_that_rejected_it)
{
    const char *text = explained(
        "gfx.clear { color = {0, 0, 1}, depth = 0.5 }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), scissor = {0, 0, 2, 3} }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 8, 8, { z = 0.75 }), depth = 'less' }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), color = {1, 1, 1, 0.2}, alpha_test = { reference = 0.4 } }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 2, 2) }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), color = {1, 0, 0, 0.4}, blend = 'alpha' }",
        "6,5");
    assert_contains(text,
                    "pixel 6,5 is (102, 0, 153, 255):\n  cases/a.lua:2: clear\n    depth: set to 0.5\n");
    assert_contains(
        text, "a.lua:3: triangle 1, rejected by the scissor test\n    scissor: 2 x 3 pixels from 0,0\n");
    assert_contains(text, "a.lua:4: triangle 1, rejected by the depth test\n");
    assert_contains(text, "depth: 0.75 against the stored 0.5 fails \"less\"\n");
    assert_contains(text, "a.lua:5: triangle 1, rejected by the alpha test\n");
    assert_contains(text, "alpha: 51 against the reference 102 fails \"greater\"\n");
    assert_lacks(text, "a.lua:6");
    assert_contains(text,
                    "color: (0, 0, 255, 255) before, (255, 0, 0, 102) shaded, (102, 0, 153, 255) after\n");
}

Test(explain, names_lines_points_instances_viewports_and_bias)
{
    const char *text = explained(
        "local dots = gfx.mesh { topology = 'points', position = { {1, 1}, {6.5, 5.5, 0.5} } }\n"
        "gfx.draw { mesh = dots, instances = 2, depth = 'less', depth_bias = { constant = 1 << 22 } }\n"
        "gfx.draw { mesh = gfx.mesh { topology = 'line_loop', position = { {0, 5.5}, {4, 0}, {8, 5.5} } } }\n"
        "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), viewport = {1, 0, 5, 8} }",
        "6,5");
    assert_contains(text, "a.lua:3: point 1 of instance 0, written\n");
    assert_contains(text, "a.lua:3: point 1 of instance 1, rejected by the depth test\n");
    assert_contains(text,
                    "depth bias: constant 4194304 and slope 0, included below\n    depth: 0.75 against");
    assert_contains(text, "a.lua:4: line 2, written\n");
    assert_contains(text, "a.lua:5: triangle 1, outside the viewport\n    viewport: 5 x 8 pixels from 1,0\n");
}

Test(explain, shows_interpolated_values_and_texels)
{
    const char *text = explained(TEXTURED, "3,0");
    assert_contains(text, "u = 0.4375, v = 0.0625");
    assert_contains(text, "texel 0,0 = (0, 0, 0, 255)\n");
    assert_contains(text, "texel 1,0 = (200, 100, 40, 255)\n");
    assert_lacks(text, "sample(");
    assert_contains(run_rastergate("explain", "cases/a.lua", "3,0", "--operations").out,
                    "sample(0.4375, 0.0625");
}

Test(explain, is_the_same_on_every_pipeline_that_can_run)
{
    const char *scene = scene_with(TEXTURED);
    const char *scalar = run_rastergate("explain", scene, "3,0", "--operations", "--pipeline", "scalar").out;
    const char *const others[] = {"sse", "avx2", "avx512", "neon"};
    int ran = 0;
    for (size_t i = 0; i < 4; i++) {
        command_result result =
            run_rastergate("explain", scene, "3,0", "--operations", "--pipeline", others[i]);
        if (result.status == 0)
            cr_assert_str_eq(result.out, scalar);
        else
            assert_contains(result.err, others[i]);
        ran += result.status == 0;
    }
    cr_assert_gt(ran, 0);
}

Test(explain, names_a_shaders_variables_and_its_discard)
{
    const char *text =
        explained("gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = gfx.shader { fragment_code = [[\n"
                  "#version 450\nin vec2 uv; out vec4 result;\n"
                  "void main() { float twice = uv.x * 2.0; int cell = int(gl_FragCoord.x) - 9;\n"
                  "  if (twice > 1.0) discard; result = vec4(cell); } ]] } }",
                  "6,0");
    assert_contains(text, "a.lua:2: triangle 0, rejected by a discard\n");
    assert_contains(text, "uv = (0.8125, 0.0625)");
    assert_contains(text, "twice = 1.625");
    assert_contains(text, "int cell = -3");
    assert_contains(text, "color: stays (0, 0, 0, 255)\n");
}

Test(explain, leads_into_targets_and_follows_frames)
{
    const char *scene = scene_with("local target = gfx.target { size = {2, 2} }\n"
                                   "gfx.draw_to(target, function() gfx.clear { color = {frame, 1, 0} } end)\n"
                                   "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = target }");
    assert_contains(run_rastergate("explain", scene, "7,0").out, "the texture is a snapshot of target 1\n");
    assert_contains(run_rastergate("explain", scene, "1,0", "--target", "1", "--frame", "1").out,
                    "pixel 1,0 of target 1 is (255, 255, 0, 255):\n  cases/a.lua:3: clear\n");
}

Test(explain, says_when_nothing_touched_the_pixel)
{
    cr_assert_str_eq(explained("", "7,7"), "pixel 7,7 is (0, 0, 0, 255): nothing touched it\n");
}

Test(explain, refuses_what_is_no_pixel)
{
    const char *const requests[][3] = {
        {"8,0", "0", "outside the 8x8 picture"}, {"3", "0", "X,Y"}, {"1,1", "1", "no target 1"}};
    for (size_t i = 0; i < 3; i++) {
        command_result result =
            run_rastergate("explain", scene_with(""), requests[i][0], "--target", requests[i][1]);
        assert_status(result, 2);
        assert_contains(result.err, requests[i][2]);
    }
}

static const char *check_after_change(const char *before, const char *after)
{
    scene_with(before);
    assert_status(run_rastergate("bless", "--pipeline", "scalar"), 0);
    scene_with(after);
    command_result result = run_rastergate("check", "--pipeline", "scalar");
    assert_status(result, 1);
    return result.out;
}

Test(owners, of_uncovered_pixels_include_the_draw_beside_them)
{
    const char *text = check_after_change("gfx.draw { mesh = gfx.quad(0, 0, 5, 2) }",
                                          "gfx.draw { mesh = gfx.quad(0, 0, 4, 2) }");
    assert_contains(text, "nothing wrote 2 of the differing pixels, the first at 4,0");
    assert_contains(text, "a.lua:2: this draw ends beside them");
}

Test(owners, come_by_line_with_the_most_pixels_first)
{
    const char *text = check_after_change("gfx.draw { mesh = gfx.quad(0, 7, 8, 1), color = {0, 1, 0} }",
                                          "gfx.draw { mesh = gfx.quad(0, 0, 3, 1) }\n"
                                          "for x = 0, 4 do gfx.draw { mesh = gfx.quad(x, 2, 1, 2) } end\n"
                                          "gfx.draw { mesh = gfx.quad(0, 4, 8, 3), color = {0, 0, 0} }");
    const char *const lines[] = {"a.lua:3: this draw owns 10 of the differing pixels, the first at 0,2",
                                 "nothing wrote 8 of the differing pixels, the first at 0,7",
                                 "a.lua:2: this draw owns 3 of the differing pixels, the first at 0,0",
                                 "pixel 0,2 is (255, 255, 255, 255):"};
    for (size_t i = 0; i < 4; i++) {
        assert_contains(text, lines[i]);
        text = strstr(text, lines[i]);
    }
    assert_lacks(text, "a.lua:4");
}

Test(owners, history_is_short_but_keeps_the_last_write)
{
    const char *text = check_after_change(
        "", "for _ = 1, 20 do gfx.draw { mesh = gfx.quad(0, 0, 8, 8), depth = 'always' } end\n"
            "for _ = 1, 20 do gfx.draw { mesh = gfx.quad(0, 0, 8, 8), depth = 'less' } end");
    assert_contains(text, "(19 earlier left out)");
    assert_contains(text, ", written");
    assert_contains(text, "(17 more rejected)");
}

static const char *explained_case(const char *name, const char *pixel)
{
    command_result result =
        run_rastergate("explain", repository_path(formatted("cases/%s.lua", name)), pixel);
    assert_status(result, 0);
    return result.out;
}

/* The final colour is that of the golden, which another program drew. */
Test(consoles, n64_shows_coordinates_texel_and_combiner)
{
    const char *text = explained_case("n64/rect-combiner", "30,30");
    assert_contains(text, "pixel 30,30 is (144, 72, 20, 255)");
    assert_contains(text, "s x 32 = 192, t x 32 = 192");
    assert_contains(text, "texel = (178, 155, 19, 255)");
    assert_contains(text, "combined color = (177, 78, 3, 199)");
}

Test(consoles, ps2_shows_the_stream_offset_and_whole_depths)
{
    const char *text = explained_case("ps2/rules/depth-32-bits", "10,50");
    assert_contains(text, ": stream byte ");
    assert_contains(text, "depth: 4294967241 against the stored 4294967263 fails \"greater_equal\"\n");
}

static const char *ps2_texel_history(const char *lines)
{
    return explained(
        formatted("gs.send((gs.setup { size = {8, 8} }))\n"
                  "local function box(prim) prim.type, prim.fst = 'sprite', 1 return gs.set('PRIM', prim, "
                  "'UV', {}, 'XYZ2', { x = 2044, y = 2044 }, 'UV', { u = 8, v = 8 }, 'XYZ2', { x = 2052, y = "
                  "2052 }) end\n"
                  "gs.send((gs.texture { address = 640, size = {8, 8}, pixels = ('x'):rep(256) }))\n"
                  "gs.send(gs.set('FRAME_2', { fbp = 20, fbw = 1 }, 'SCISSOR_2', { x1 = 3, y1 = 7 }, "
                  "'XYOFFSET_2', { ofx = 2044, ofy = 2044 }))\n"
                  "%s\n"
                  "gs.send(box { tme = 1 })",
                  lines),
        "2,5");
}

#define COPY_TO_704                                                                                          \
    "gs.send(gs.set('BITBLTBUF', { sbp = 640, sbw = 1, dbp = 704, dbw = 1 }, 'TRXDIR', 2, "                  \
    "'TEX0', { tbp0 = 704, tbw = 1, tw = 3, th = 3 }))"

Test(consoles, ps2_follows_a_texel_to_what_wrote_it)
{
    const char *uploaded = "a.lua:4: stream byte 64: the texel was uploaded here\n";
    assert_contains(ps2_texel_history(""), uploaded);
    assert_contains(ps2_texel_history("gs.send(gs.set('TEX1', { mmag = 1 }))"),
                    "the texels were uploaded here");
    assert_contains(ps2_texel_history("gs.send(gs.set('TEX0', { tbp0 = 999 }))"),
                    "the texel was never written");
    assert_contains(ps2_texel_history(COPY_TO_704), "a.lua:6: stream byte 32: the texel was copied here\n");
    assert_contains(
        ps2_texel_history("gs.send(box { ctxt = 1 })"),
        "a.lua:6: stream byte 80: the texel was drawn here, as pixel 2,5 of target 1 by rectangle 0\n");
    assert_contains(ps2_texel_history("gs.send(box { ctxt = 1 } .. gs.set('TRXPOS', { dsax = 2, dsay = 5 }, "
                                      "'TRXREG', { rrw = 1, rrh = 1 }, 'TRXDIR', 0, 'HWREG', 1))"),
                    "a.lua:6: stream byte 144: the texel was uploaded here\n");
    /* A draw in the same block that misses the texel, and one that is read in another layout. */
    assert_contains(ps2_texel_history("gs.send(gs.set('SCISSOR_2', { x1 = 1, y1 = 7 }) .. box { ctxt = 1 })"),
                    uploaded);
    assert_contains(
        ps2_texel_history("gs.send(gs.set('FRAME_2', { fbp = 20, fbw = 1, psm = 2 }) .. box { ctxt = 1 })"),
        "the texel was drawn here, as pixel 2,5 ");

    const char *text = ps2_texel_history("gs.send(box { ctxt = 1 })\n" COPY_TO_704);
    assert_contains(text, "a.lua:7: stream byte 32: the texel was copied here\n");
    assert_contains(text, "a.lua:6: stream byte 80: before that, it was drawn here, as pixel 2,5 ");
    assert_lacks(text, "snapshot");
}

Test(consoles, ps2_follows_a_palette_to_its_load_and_its_upload)
{
    const char *text = ps2_texel_history("gs.send(gs.set('TEX2', { psm = 'psmt4', cbp = 640, cld = 1 }))");
    assert_contains(text, "a.lua:6: stream byte 16: the palette was loaded here\n");
    assert_contains(text, "a.lua:4: stream byte 64: before that, it was uploaded here\n");
    assert_lacks(ps2_texel_history(""), "palette");
}

Test(consoles, ps2_follows_a_pixel_that_was_moved_into_the_picture)
{
    const char *text = ps2_texel_history("gs.send(box { ctxt = 1 }) gs.show { address = 640, width = 64 }");
    assert_contains(text, "a.lua:6: stream byte 80: that value was drawn here, as pixel 2,5 ");
    assert_lacks(text, "plane");
    assert_contains(ps2_texel_history("gs.show { address = 640, width = 64 }"),
                    "a.lua:4: stream byte 64: that value was uploaded here\n    color: (0, 0, 0, 0) before, "
                    "(120, 120, 120, 120) after");
    assert_contains(ps2_texel_history("gs.show { address = 641, width = 64 }"),
                    "the host wrote it, or nothing did");
}

Test(consoles, leave_the_depths_of_gfx_as_floats)
{
    const char *text =
        explained("gfx.clear { depth = 0.5 }\n"
                  "gfx.draw { mesh = gfx.quad(0, 0, 8, 8, { z = 0.25 }), depth = 'less' }\n"
                  "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), depth = 'less', shader = gfx.shader {\n"
                  "  fragment_code = '#version 450\\nvoid main() { gl_FragDepth = 0.125; }' } }\n"
                  "rdpq.set_mode_fill({255, 0, 0, 255}) rdpq.fill_rectangle(0, 0, 2, 2)",
                  "6,5");
    assert_contains(text, "depth: set to 0.5\n");
    assert_contains(text, "depth: 0.25 against the stored 0.5 passes");
    assert_contains(text, "depth: 0.125 against the stored 0.25 passes");
}

Test(consoles, a_depth_that_crosses_between_gfx_and_the_gs_is_shown_both_ways)
{
    const char *text =
        explained("gs.send((gs.setup { size = {8, 8} }))\n"
                  "local function sprite(z)\n"
                  "  gs.send(gs.set('PRIM', { type = 'sprite' }, 'XYZ2', { x = 2044, y = 2044, z = z },\n"
                  "    'XYZ2', { x = 2052, y = 2052, z = z }))\n"
                  "end\n"
                  "sprite(0x3f000000)\n"
                  "gfx.draw { mesh = gfx.quad(0, 0, 8, 8, { z = 0.25 }), depth = 'less' }\n"
                  "sprite(7)",
                  "6,5");
    assert_contains(text, "depth: 1056964608 against the stored 0 passes");
    assert_contains(text, "depth: 0.25 against the stored 0.5 (written as 1056964608) passes");
    assert_contains(text, "depth: 7 against the stored 1048576000 (written as 0.25) fails");
}

Test(owners, of_a_console_are_the_calls_that_a_draw_gathered)
{
    const char *text = check_after_change("", "rdpq.set_mode_fill({255, 0, 0, 255})\n"
                                              "rdpq.fill_rectangle(0, 0, 2, 2)\n"
                                              "rdpq.fill_rectangle(4, 4, 7, 7)");
    assert_contains(text, "a.lua:3: this draw owns 4 of");
    assert_contains(text, "a.lua:4: this draw owns 9 of");
}

Test(explain, shows_what_a_shadow_sampler_compares)
{
    const char *text =
        explained("gfx.clear { depth = 0.5 }\n"
                  "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = gfx.snapshot(nil, 'depth'),\n"
                  "  sampler = { compare = 'less' }, shader = gfx.shader { fragment_code = [[#version 450\n"
                  "uniform sampler2DShadow map; out vec4 result;\n"
                  "void main() { result = vec4(texture(map, vec3(0, 0, 0.75))); }]] } }",
                  "3,0");
    assert_contains(text, "texel 0,0 = (0.5, 0, 0, 1)\n"
                          "      each counts as 1 where 0.75 against its depth passes \"less\"\n");
}

Test(explain, shows_a_cube_face_and_float_texels_as_one_step)
{
    const char *text =
        explained("local sky = gfx.texture { kind = 'cube', format = 'rgba16f', size = {2, 2},\n"
                  "  pixels = function(x, y, face) return face + 0.5, -x, y end }\n"
                  "gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = sky, sampler = { filter = 'linear' },\n"
                  "  shader = gfx.shader { fragment_code = '#version 450\\nuniform samplerCube sky; out vec4 "
                  "result;' ..\n"
                  "  'void main() { vec4 seen = texture(sky, vec3(1, -1, 0.5)); result = seen / 8.0; }' } }",
                  "3,0");
    assert_contains(text, "texel = (2, -0.5, 0.5, 1), read from texture 0:\n"
                          "      texel 1,0 of face -y = (3.5, -1, 0, 1)\n"
                          "      texel 0,1 of face +x = (0.5, 0, 1, 1)\n"
                          "    seen = (2, -0.5, 0.5, 1)");
    text = run_rastergate("explain", "cases/a.lua", "3,0", "--operations").out;
    assert_contains(text, "lookup(1 [0x3f800000], -1 [0xbf800000]");
    assert_lacks(text, "texture_word");
    assert_lacks(text, "select");
}
