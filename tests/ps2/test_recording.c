/* What reaches the frame: few draws, programs and copies of textures. */
#include "ps2/scenes.h"
#include "raster/replay.h"

#define TEXTURED                                                                                             \
    "gs.send(setup) upload(1000, 1, 0, 8, 8) set('TEX0', { tbp0 = 1000, tbw = 1, tw = 3, th = 3 })\n"

/* gs.setup makes a clear and a draw, with one program. */
enum { SETUP_COMMANDS = 2 };

Test(recording, equal_state_shares_a_draw_across_packets)
{
    const rg_frame *frame =
        record_lines(TEXTURED "for i = 1, 100 do\n"
                              "  set('ALPHA', { fix = i }, 'FINISH', 0)\n"
                              "  gs.send(gs.sprite { width = 8, height = 8, rotation = i })\n"
                              "end");
    /* The second draw starts at the first triangle whose texels wrap. */
    cr_assert_eq(frame->command_count, SETUP_COMMANDS + 2);
    uint32_t count = rg_mesh_primitive_count(&frame->meshes[2]);
    cr_assert_eq(rg_mesh_primitive_count(&frame->meshes[1]) + count, 200);
    /* A sprite's triangles end at its third and fourth XYZ2. */
    cr_assert_eq(rg_frame_origin(frame, SETUP_COMMANDS + 1, count - 2).stream_offset, 1 + 7 * 16);
    cr_assert_eq(rg_frame_origin(frame, SETUP_COMMANDS + 1, count - 1).stream_offset, 1 + 9 * 16);
    cr_assert_eq(rg_frame_origin(frame, SETUP_COMMANDS + 1, count - 1).line, 18);
}

Test(recording, programs_and_unchanged_textures_are_shared)
{
    const rg_frame *frame =
        record_lines(TEXTURED "for i = 1, 50 do box { tme = 1, abe = i % 2 } upload(1000, 1, 0, 8, 8) end");
    cr_assert_eq(frame->command_count, SETUP_COMMANDS + 50);
    cr_assert_eq(frame->program_count, 3);
    cr_assert_eq(frame->buffer_count, 1);
}

Test(recording, patching_a_large_texture_copies_only_what_is_read)
{
    const rg_frame *frame = record_lines(
        TEXTURED "set('TEX0', { tbp0 = 2000, tbw = 8, tw = 9, th = 9 })\n"
                 "for i = 0, 63 do upload(2000, 8, 0, 1, 1, i % 8, i // 8 % 8) box { tme = 1 } end");
    cr_assert_eq(frame->buffer_count, 64);
    for (uint32_t i = 0; i < frame->buffer_count; i++)
        cr_assert_leq(frame->buffers[i].word_count, 9 * 8 * 8); /* with what `explain` needs */
}

static uint64_t pixels_in_targets(const char *lines)
{
    const rg_frame *frame = record_lines(lines);
    uint64_t pixels = 0;
    for (uint32_t i = 1; i < frame->target_count; i++)
        pixels += (uint64_t)frame->targets[i].width * frame->targets[i].height;
    return pixels;
}

Test(recording, drawing_to_a_texture_costs_its_pixels_and_not_all_memory)
{
    const char *rounds =
        "gs.send(setup) set('FRAME_2', { fbp = 400, fbw = 1 }, 'XYOFFSET_2', { ofx = 2048, ofy = 2048 },\n"
        "  'SCISSOR_2', { x1 = 15, y1 = 15 }, 'TEX0', { tbp0 = 400 * 32, tbw = 1, tw = 4, th = 4 })\n"
        "for i = 1, 50 do box { ctxt = 1 } box({ tme = 1 }, 16, 16) end";
    cr_assert_leq(pixels_in_targets(rounds), 51 * 17 * 17);
}

Test(recording, draws_keep_their_order_with_gfx)
{
    const rg_frame *frame = record_lines("gfx.clear { color = {0, 0, 1} }\n"
                                         "set('FRAME', { fbw = 1 }, 'ZBUF', { zbp = 2 }, 'SCISSOR', { x1 = "
                                         "63, y1 = 47 }, 'TEST', { zte = 1, ztst = 2 },\n"
                                         "  'XYOFFSET', { ofx = 2048, ofy = 2048 }, 'RGBAQ', { r = 9 })\n"
                                         "box {} gfx.draw { mesh = gfx.quad(8, 0, 16, 16) }");
    uint32_t pixels[48][64];
    rg_error error;
    cr_assert(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)pixels, &error), "%s", error.message);
    cr_assert_eq(pixels[0][7], 0xff000009);
    cr_assert_eq(pixels[0][8], 0xffffffff);
    cr_assert_eq(pixels[0][24], 0xffff0000);
}

Test(recording, small_transfers_into_the_frame_do_not_move_it)
{
    cr_assert_eq(pixels_in_targets("gs.send(setup) upload(1000, 1, 0, 8, 8) for i = 1, 20 do\n"
                                   "  upload(0, 1, 0, 4, 4, i, i) box {}\n"
                                   "  set('BITBLTBUF', { sbp = 1000, sbw = 1, dbw = 1 }, 'TRXDIR', 2) end"),
                 0);
}

Test(recording, an_upload_into_the_frame_may_be_cut_anywhere)
{
    static const struct {
        uint32_t format, bytes, last; /* pixel of the box */
    } cases[] = {{0, 4, 0xff525150}, {1, 3, 0xff3e3d3c}, {2, 2, 0xff504840}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const rg_frame *frame = record_lines(formatted(
            "gs.send(setup) set('FRAME', { fbw = 1, psm = %u }, 'RGBAQ', { r = 8 }, 'PRIM', 6,\n"
            "  'XYZ2', {}, 'XYZ2', { x = 4000, y = 4000 }, 'BITBLTBUF', { dbw = 1, dpsm = %u },\n"
            "  'TRXPOS', { dsax = 5, dsay = 6 }, 'TRXREG', { rrw = 3, rrh = 7 }, 'TRXDIR', 0)\n"
            "for at = 0, 21 * %u, 8 do set('HWREG', 0x0706050403020100 + at * 0x0101010101010101) end",
            cases[i].format, cases[i].format, cases[i].bytes));
        uint32_t pixels[48][64], uploaded = 0;
        cr_assert(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)pixels, NULL));
        for (int at = 0; at < 48 * 64; at++)
            uploaded += pixels[at / 64][at % 64] != 0xff000008;
        cr_assert_eq(uploaded, 21);
        cr_assert_eq(pixels[12][7], cases[i].last, "%08x", pixels[12][7]);
    }
}
