/* The Lua helpers' bytes, and the listing that reads them back. */
#include "image/image.h"
#include "ps2/scenes.h"

#include <libgen.h>

static void assert_bytes(const char *expression, const char *words)
{
    record_lines(formatted(
        "local words = {%s}\n"
        "local made = %s\n"
        "assert(made == string.pack('<' .. ('i8'):rep(#words), table.unpack(words)), gs.list(made))",
        words, expression));
}

Test(helpers, bytes)
{
    assert_bytes(
        "gs.tag { nloop = 3, prim = { type = 'sprite', abe = true }, regs = {'rgbaq', 'A+D', 'NOP'} }",
        "0x3023400000008003, 0xfe1");
    assert_bytes("gs.tag { flg = 'image', nloop = 64, eop = false }", "0x0800000000000040, 0");
    assert_bytes("gs.set('TEX0_2', { tbp0 = 5, psm = 'psmt8', tw = 6, cld = 1 }, 'COLCLAMP', 1)",
                 "0x1000000000008002, 14, 0x2000000019300005, 7, 1, 0x46");
    assert_bytes("gs.packed('XYZF2', { x = 1.5, y = 2, z = 3, f = 4, adc = true }, 'TEST', { zte = true })",
                 "0x2000000018, 0x804000000030, 0x10000, 0x47");
    assert_bytes("gs.packed('ST', { s = 0.5 })", "0x3f000000, 0x3f800000");
    assert_bytes("gs.reglist('RGBAQ', { g = 2 }, 'UV', { value = -1, u = 1 / 16 })",
                 "0x3f80000000000200, ~0x3ffe");
}

Test(helpers, mistakes_are_named)
{
    static const char *const mistakes[][2] = {
        {"gs.set('SCISOR', 0)", "SCISSOR"},
        {"gs.set('TEX0', { tbp = 1 })", "tbp0"},
        {"gs.set('TEX0', { tw = 16 })", "15"},
        {"gs.set('XYZ2', { x = -1 })", "x must be from 0 to 4095.9375"},
        {"gs.set('PRIM')", "pairs"},
        {"gs.tag { regs = {'TEST'} }", "TEST"},
        {"gs.send(setup, setup)", "one string"},
        {"gs.setup { size = {1280, 720} }", "4 MiB"},
        {"gs.sprite { width = 1, height = 1, rotaton = 1 }", "rotation"},
        {"gs.texture { address = 0, size = {2, 2}, pixels = 'abc' }", "16 bytes, not 3"},
        {"gs.texture { address = 16383, size = {9, 1}, pixels = ('a'):rep(36) }", "16384 blocks"},
        {"gs.texture { address = 0, size = {1025, 1}, pixels = ('a'):rep(4100) }", "1024"},
        {"gs.texture { address = 0, path = '../outside.png' }", "outside.png"},
        {"gs.send(setup) gfx.draw_to(gfx.target { size = {8, 8} }, function() gs.send('') end)",
         "another target"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_contains(failure_of_lines(mistakes[i][0]), mistakes[i][1]);
}

Test(helpers, a_texture_too_long_for_one_tag_is_split)
{
    record_lines("local upload, _, after = gs.texture { address = free, size = {1000, 200}, pixels = "
                 "('a'):rep(800000) }\n"
                 "assert(after == free + 1024 * 256 // 64)\n"
                 "assert(gs.list(upload):find('NLOOP=32767.*NLOOP=17233'))\n"
                 "gs.send(setup .. upload)");
}

Test(listing, the_command_prints_tags_and_registers)
{
    command_result result =
        run_rastergate("gif", repository_path("cases/ps2/reference/tutorial-upright.bin"));
    assert_status(result, 0);
    assert_contains(result.out,
                    "       0  GIFtag       NLOOP=14 EOP=1 PRE=0 PRIM=0 FLG=PACKED NREG=1 REGS=A+D\n"
                    "      16    FRAME      FBP=0 FBW=2 PSM=PSMCT32 FBMSK=0\n");
    assert_contains(result.out, "     272    XYZ2       X=1984 Y=2000 Z=0 ADC=0\n");
    assert_contains(result.out, "     432    pixels     16384 bytes\n");
}

Test(listing, a_malformed_stream_is_listed_up_to_its_fault)
{
    command_result result = run_rastergate("gif", repository_path("cases/ps2/refused/truncated-image.bin"));
    assert_status(result, 2);
    assert_contains(result.out, "NLOOP=64");
    assert_contains(result.err, "truncated-image.bin: byte ");
    assert_contains(result.err, "promises 64 quadwords, and 40 follow");
}

Test(example, draws_its_sprite_at_the_middle)
{
    const char *program = formatted("%s/examples/ps2", dirname((char *)formatted("%s", rastergate_path())));
    assert_status(run_program(program, repository_path("cases/ps2/toadstool.png"), "out.png"), 0);
    rg_image picture;
    rg_error error;
    cr_assert(rg_png_load(scratch_path("out.png"), 0, &picture, &error), "%s", error.message);
    cr_assert_arr_eq(picture.pixels, ((uint8_t[]){0x10, 0x20, 0x40, 255}), 4);
    cr_assert_arr_eq(picture.pixels + (112 * 320 + 160) * 4, ((uint8_t[]){220, 60, 50, 255}), 4);
    rg_image_free(&picture);
}
