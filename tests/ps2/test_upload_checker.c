/* The rg_gs_memory functions, which only programs call. */
#include "ps2/gs.h"
#include "support/support.h"

static rg_gs_memory memory;
static rg_error error;
static const rg_gs_buffer texture = {64, 1, RG_GS_PSMCT32};
static const rg_gs_lines second = {{1 << 1}};

static bool write_changes(uint32_t color)
{
    bool changed = false;
    cr_assert(rg_gs_memory_write(&memory, texture, 1, 1, (const uint8_t *)&color, 1, &changed, &error));
    return changed;
}

Test(upload_checker, reads_an_upload_only_as_it_was_written)
{
    cr_assert_not(rg_gs_memory_check_read(&memory, texture, &second, &second, &error));
    assert_contains(error.message, "nothing was uploaded to block 64");
    cr_assert(write_changes(0x11223344));
    cr_assert_not(write_changes(0x11223344));
    cr_assert(rg_gs_memory_check_read(&memory, texture, &second, &second, &error));
    cr_assert_eq(rg_gs_memory_read(&memory, texture, 1, 1), 0x11223344);
    cr_assert_not(
        rg_gs_memory_check_read(&memory, (rg_gs_buffer){64, 2, RG_GS_PSMT8}, &second, &second, &error));
    assert_contains(error.message, "another base, width or format");
}

Test(upload_checker, a_draw_may_replace_an_upload_only_outside_the_picture)
{
    const rg_gs_buffer frame = {0, 1, RG_GS_PSMCT32};
    const rg_rect third_page = {0, 64, 8, 8};
    bool overwrote = false;
    write_changes(1);
    cr_assert_not(rg_gs_memory_claim(&memory, frame, third_page, (rg_size){64, 96}, &overwrote, &error));
    assert_contains(error.message, "block 64 also holds pixel 0, 0 of the upload");
    cr_assert(rg_gs_memory_claim(&memory, frame, third_page, (rg_size){64, 64}, &overwrote, &error) &&
              overwrote);
    cr_assert_not(rg_gs_memory_check_read(&memory, texture, &second, &second, &error));
    assert_contains(error.message, "the frame buffer at FRAME FBP=0");
}
