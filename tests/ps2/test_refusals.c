#include "ps2/scenes.h"

typedef struct {
    const char *lines, *cause;
} refusal;

/* A cleared picture with an 8x8 texture selected. */
#define START "gs.send(setup) upload(1000, 1, 0, 8, 8) set('TEX0', { tbp0 = 1000, tbw = 1, tw = 3, th = 3 }) "

static void assert_refusals(const refusal *list)
{
    for (; list->lines; list++) {
        const char *message = failure_of_lines(formatted(START "%s", list->lines));
        assert_contains(message, list->cause);
        assert_contains(message, "byte ");
    }
}

Test(refusals, unimplemented_state_fails_at_the_draw_and_only_there)
{
    static const refusal states[] = {
        {"'FRAME', { fbw = 1, psm = 2 }", "FRAME PSM=PSMCT16"},
        {"'FRAME', { fbw = 1, fbmsk = 255 }", "FRAME FBMSK=255"},
        {"'FRAME', { fbw = 1, fbp = 100 }", "FRAME FBP=100"},
        {"'FRAME', { fbw = 2 }", "FRAME FBW=2"},
        {"'ZBUF', { zbp = 2, psm = 1 }", "ZBUF PSM=1"},
        {"'ZBUF', { zbp = 100 }", "ZBUF ZBP=100"},
        {"'TEST', { zte = 1, ztst = 1, date = 1 }", "TEST DATE=1"},
        {"'TEST', {}", "TEST ZTE=0"},
        {"'SCANMSK', 2", "SCANMSK MSK=2"},
        {"'DTHE', 1", "DTHE DTHE=1"},
        {"'FBA', 1", "FBA FBA=1"},
        {"'PABE', 1", "PABE PABE=1"},
        {"'PRMODECONT', 0", "PRMODECONT AC=0"},
        {"'ALPHA', { c = 3 }", "ALPHA C=3"},
        {"'TEX1', { mxl = 1 }", "TEX1 MXL=1"},
        {"'TEX1', { mmag = 1 }", "TEX1 MMIN=NEAREST"},
        {"'TEX0', { psm = 'psmt4' }", "TEX0 PSM=PSMT4"},
        {"'TEX2', { psm = 'psmct24' }", "TEX0 PSM=PSMCT24"},
        {"'TEX0', { th = 11 }", "TEX0 TH=11"},
        {"'CLAMP', { wmt = 2, minv = 5, maxv = 4 }", "CLAMP MINV=5"},
        {"'TEX0', { tbp0 = 2000 }", "nothing was uploaded to block 2000"},
        {"'TEX0', { psm = 'psmt8' }", "none was loaded"},
        {"'TEX0', { psm = 'psmt8', cld = 1, cbp = 2000 }", "TEX0 CBP=2000"},
        {"'TEX0', { psm = 'psmt8', cld = 1, cpsm = 2 }", "TEX0 CPSM=PSMCT16"},
        {"'TEX0', { psm = 'psmt8', cld = 1, csm = 1 }", "TEX0 CSM=1"},
        {"'TEX0', { psm = 'psmt8', cld = 1, csa = 1 }", "TEX0 CSA=1"},
        {"'TEX0_2', { psm = 'psmt8', cld = 4 }, 'TEX0', { psm = 'psmt8' }", "TEX0 CLD=4"},
    };
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        record_lines(formatted(START "box { tme = 1, abe = 1 } set(%s)", states[i].lines));
        const char *message =
            failure_of_lines(formatted(START "set(%s) box { tme = 1, abe = 1 }", states[i].lines));
        assert_contains(message, states[i].cause);
        assert_contains(message, "byte 80 (quadword 5)");
    }
}

Test(refusals, primitives)
{
    assert_refusals((const refusal[]){
        {"box { type = 'point' }", "PRIM TYPE=POINT"},
        {"box { type = 'line_strip' }", "PRIM TYPE=LINE_STRIP"},
        {"set('PRIM', 7, 'XYZ3', 0)", "PRIM TYPE=7"},
        {"box { fge = 1 }", "PRIM FGE=1"},
        {"box { aa1 = 1 }", "PRIM AA1=1"},
        {"box { ctxt = 1 }", "PRIM CTXT=1"},
        {"box { fix = 1 }", "PRIM FIX=1"},
        {"set('RGBAQ', 0) box { tme = 1, fst = false }", "RGBAQ Q=0"},
        {"set('ST', 0x7fc00000) box { tme = 1, fst = false }", "ST S=nan"},
        {0},
    });
    assert_contains(failure_of_lines("box {}"), "FRAME was never written");
    assert_contains(failure_of_lines("set('FRAME', { fbw = 1 }) box {}"), "SCISSOR was never written");
}

Test(refusals, streams_and_transfers)
{
    assert_refusals((const refusal[]){
        {"gs.send(gs.tag { regs = {'A+D'} } .. string.pack('<i8i8', 0, 0x55))", "address 0x55"},
        {"gs.send(gs.tag { regs = {'XYZ3'} } .. gs.packed('NOP', 0))", "XYZ3 as a PACKED descriptor"},
        {"gs.send(gs.tag { flg = 'reglist', nloop = 3, regs = {'UV'} } .. gs.packed('NOP', 0))",
         "promises 2"},
        {"gs.send(gs.tag { flg = 'image' } .. ('x'):rep(16))", "TRXDIR has opened no transfer"},
        {"set('TRXDIR', 0) gs.send(gs.tag { flg = 3, nloop = 17 } .. ('x'):rep(272))", "has room for 256"},
        {"set('TRXDIR', 0, 'HWREG', 0)", "TRXREG promises 64 pixels, and 2 came"},
        {"set('TRXDIR', 0, 'TRXDIR', 0, 'TRXDIR', 3)", "TRXREG promises 64 pixels, and 0 came"},
        {"set('TRXDIR', 1)", "TRXDIR XDIR=1"},
        {"set('TRXDIR', 2)", "TRXDIR XDIR=2"},
        {"upload(2000, 1, 2, 8, 8)", "BITBLTBUF DPSM=PSMCT16"},
        {"upload(2000, 1, 0, 65, 1)", "out of bounds"},
        {"upload(2000, 1, 0, 1, 2, 0, 2047)", "out of bounds"},
        {"upload(16383, 1, 0, 9, 1)", "block 16384 is out of bounds"},
        {0},
    });
    record_lines(START "upload(16383, 1, 0, 8, 8) set('TRXDIR', 0, 'TRXDIR', 3)");
}

#define WIDE "upload(2000, 2, 0, 128, 64) "
#define SELECT(fields) "set('TEX0', { tw = 7, th = 6, " fields " }) "

Test(refusals, memory_whose_shuffle_would_show)
{
    assert_refusals((const refusal[]){
        {WIDE SELECT("tbp0 = 2000, tbw = 1") "box({ tme = 1 }, 8, 40)", "TBP0=2000 TBW=1"},
        {WIDE SELECT("tbp0 = 2032, tbw = 2") "box { tme = 1 }", "holds pixel 64, 0 of the upload"},
        {WIDE SELECT("tbp0 = 2000, tbw = 2, psm = 'psmt8', cbp = 1000, cld = 1") "box { tme = 1 }",
         "another base"},
        {WIDE "upload(2001, 1, 0, 8, 8) " SELECT("tbp0 = 2000, tbw = 2") "box({ tme = 1 }, 16)", "DBP=2001"},
        {"box { tme = 1 } upload(999, 1, 0, 16, 8) box { tme = 1 }", "DBP=999"},
        {"upload(1000, 2, 'psmt8', 16, 16) upload(1000, 1, 0, 8, 7) box { tme = 1 }",
         "left from another buffer"},
        {SELECT("tbp0 = 0, tbw = 1") "box { tme = 1 }", "drawing to a texture"},
        {"upload(0, 1, 0, 8, 8)", "the frame buffer at FRAME FBP=0"},
        {"upload(64 + 24, 1, 0, 8, 8)", "the Z buffer at ZBUF ZBP=2"},
        {"set('SCISSOR', { x1 = 99, y1 = 47 }, 'XYOFFSET', { ofx = 1990, ofy = 2048 }) box {}", "is 64 wide"},
        {"set('SCISSOR', { x1 = 63, y1 = 99 }, 'XYOFFSET', { ofx = 2048, ofy = 1984 }) box {}",
         "also holds the Z"},
        {0},
    });
    assert_contains(failure_of_lines("upload(0, 1, 0, 8, 8) gs.send(setup)"), "overlapping buffers");
    assert_contains(failure_of_lines("set('FRAME', { fbw = 1 }) upload(0, 1, 0, 8, 8)"),
                    "overlapping buffers");
}

Test(refusals, tight_packing_is_accepted_while_no_draw_reads_a_neighbour)
{
    record_lines(START WIDE SELECT("tbp0 = 2000, tbw = 1") "box({ tme = 1 }, 64, 32)");
    record_lines(START WIDE "upload(2001, 1, 0, 8, 8) " SELECT("tbp0 = 2000, tbw = 2") "box { tme = 1 }");
    record_lines(START "upload(1000, 2, 'psmt8', 16, 16) upload(1000, 1, 0, 8, 7) box({ tme = 1 }, 8, 7)");
    /* The picture's last 16 rows leave half a page free. */
    record_lines(START "upload(32 + 8, 1, 0, 16, 16) box {}");
}
