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
        {"'FRAME', { fbw = 1, psm = 'psmt8' }", "FRAME PSM=PSMT8"},
        {"'ZBUF', { zbp = 2, psm = 3 }", "ZBUF PSM=3"},
        {"'ALPHA', { c = 3 }", "ALPHA C=3"},
        {"'TEX1', { mxl = 1, mmin = 6 }", "TEX1 MMIN=6"},
        {"'TEX2', { psm = 3 }", "TEX0 PSM=3"},
        {"'TEX0', { th = 11 }", "TEX0 TH=11"},
        {"'CLAMP', { wmt = 2, minv = 5, maxv = 4 }", "CLAMP MINV=5"},
        {"'TEX0', { psm = 'psmt8', cld = 1, cpsm = 1 }", "TEX0 CPSM=PSMCT24"},
        {"'TEX0', { psm = 'psmt8', cld = 1, csa = 1 }", "TEX0 CSA=1"},
        {"'TEX0_2', { psm = 'psmt8', cld = 6 }, 'TEX0', { psm = 'psmt8' }", "TEX0 CLD=6"},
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
        {"set('PRIM', 7, 'XYZ3', 0)", "PRIM TYPE=7"},
        {"box { ctxt = 1 }", "FRAME_2 was never written"},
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
        {"set('TRXDIR', 0, 'HWREG', 0)", "TRXREG promises 64 pixels, and 2 came"},
        {"set('TRXDIR', 1)", "TRXDIR XDIR=1"},
        {"upload(2000, 1, 3, 8, 8)", "BITBLTBUF DPSM=3"},
        {"set('BITBLTBUF', { spsm = 2 }, 'TRXDIR', 2)", "a copy between formats of different depths"},
        {"set('TRXREG', { rrw = 4088, rrh = 4088 }) for i = 1, 40 do set('TRXDIR', 0, 'HWREG', 0) end",
         "more work than the limit"},
        {0},
    });
    assert_contains(failure_of_lines("gs.send(gs.tag { flg = 'image' } .. ('x'):rep(16))"),
                    "TRXDIR has opened no transfer");
    record_lines(START "upload(16383, 1, 0, 8, 8) set('TRXDIR', 0, 'TRXDIR', 3)");
}
