/* What a console would draw all the same. */
#include "ps2/scenes.h"

#include <string.h>

/* A cleared picture with an 8x8 texture selected. */
#define START "gs.send(setup) upload(1000, 1, 0, 8, 8) set('TEX0', { tbp0 = 1000, tbw = 1, tw = 3, th = 3 }) "
#define WIDE "upload(2000, 2, 0, 128, 64) "
#define SELECT(fields) "set('TEX0', { tw = 7, th = 6, " fields " }) "
#define INDEXED(fields)                                                                                      \
    "upload(3000, 2, 'psmt8', 8, 8) " SELECT("tbp0 = 3000, tbw = 2, psm = 'psmt8', cld = 1, " fields)
#define DRAW "box { tme = 1 } "

Test(warnings, name_the_cause_and_can_be_switched_off)
{
    static const char *const cases[][2] = {
        {SELECT("tbp0 = 3000, tbw = 1") DRAW, "TBP=3000 TBW=1 PSM=PSMCT32: texel 1, 1 was never uploaded"},
        {"upload(3000, 1, 0, 8, 4) " SELECT("tbp0 = 3000, tbw = 1") DRAW, "texel 1, 6 was never uploaded"},
        {SELECT("tbp0 = 1000, tbw = 1, psm = 'psmct16'") DRAW,
         "another format than that of the upload to BITBLTBUF DBP=1000 DBW=1 DPSM=PSMCT32"},
        {WIDE SELECT("tbp0 = 2000, tbw = 1") "box({ tme = 1 }, 8, 40)", "another width"},
        {DRAW "upload(999, 1, 0, 16, 8) " DRAW, "overwritten by the upload to BITBLTBUF DBP=999"},
        {DRAW "set('BITBLTBUF', { dbp = 999, dbw = 1 }, 'TRXREG', { rrw = 16, rrh = 8 }, 'TRXDIR', 2) " DRAW,
         "overwritten by the copy"},
        {"set('FRAME', { fbp = 31, fbw = 1 }, 'XYOFFSET', { ofx = 2048, ofy = 2032 }) box {} " DRAW,
         "overwritten by drawing to the PSMCT32 buffer at page 31"},
        {"upload(3000, 2, 'psmt8', 8, 8) " SELECT("tbp0 = 3000, tbw = 2, psm = 'psmt8'") DRAW,
         "none was loaded"},
        {INDEXED("cbp = 4000") DRAW, "its palette at CBP=4000 was never uploaded"},
        {INDEXED("cbp = 1000, cpsm = 2") DRAW,
         "CBP=1000 CPSM=PSMCT16 is read in another format than that of the upload"},
        {"upload(4000, 1, 0, 16, 16) upload(4003, 1, 0, 8, 8) " INDEXED("cbp = 4000") DRAW,
         "its palette at CBP=4000 was overwritten by the upload to BITBLTBUF DBP=4003"},
        {"for i = 1, 9 do box({ tme = 1 }, 8, 8, i % 2 * 4) box({ tme = 1 }, 4) end upload(999, 1, 0, 16, "
         "8) " DRAW,
         "overwritten"},
        {"set('TEX0', { tbp0 = 1000, tbw = 1, tw = 4, th = 3 }) for i = 1, 99 do box({ tme = 1 }, 8, 8, 4) "
         "box({ tme = 1 }, 4) end box({ tme = 1 }, 16)",
         "texel 8, 1 was never uploaded"},
        {"set('TRXDIR', 0, 'TRXDIR', 0, 'TRXDIR', 3)", "TRXREG promises 64 pixels, and 0 came"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *text = warnings_of_lines(formatted(START "%s", cases[i][0]));
        assert_contains(text, cases[i][1]);
        assert_contains(text, "byte ");
        assert_contains(text, "gs.allow_stale(true)");
        cr_assert_str_empty(warnings_of_lines(formatted("gs.allow_stale(true) " START "%s", cases[i][0])));
    }
}

Test(warnings, sound_uses_of_memory_are_quiet)
{
    static const char *const cases[] = {
        DRAW,
        WIDE SELECT("tbp0 = 2000, tbw = 1") "box({ tme = 1 }, 64, 32)",
        WIDE SELECT("tbp0 = 2032, tbw = 2") DRAW,
        WIDE "upload(2001, 1, 0, 8, 8) " SELECT("tbp0 = 2000, tbw = 2") DRAW,
        SELECT("tbp0 = 1000, tbw = 1, psm = 'psmct24'") DRAW,
        SELECT("tbp0 = 1000, tbw = 1") "set('TEX1', { mmag = 1 }) " DRAW,
        SELECT("tbp0 = 0, tbw = 1, psm = 'psmct16'") DRAW,
        INDEXED("cbp = 1000") "upload(999, 1, 0, 16, 8) " DRAW,
        "box { aa1 = 1 }",
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_assert_str_empty(warnings_of_lines(formatted(START "%s", cases[i])), "%s", cases[i]);
}

Test(warnings, antialiasing_is_left_out_with_one_warning)
{
    const char *text = warnings_of_lines("gs.allow_stale(true) " START "box { type = 'line', aa1 = 1 }\n"
                                         "box { type = 'line_strip', aa1 = 1, abe = 1 }");
    assert_contains(text, "byte 80: PRIM AA1=1: antialiasing is not implemented");
    cr_assert_eq(strchr(text, '\n')[1], '\0', "%s", text);
}
