/* Each installed function for the PS2 fails as usual when it has nowhere to say why. */
#include "ps2/gif.h"
#include "ps2/gs.h"
#include "ps2/sprite.h"
#include "support/support.h"

static bool refuse(void *context, const rg_gif_event *event, rg_error *error)
{
    (void)event;
    *error = *(const rg_error *)context;
    return false;
}

Test(null_error, in_streams_and_packets)
{
    const uint8_t empty_tag[RG_GS_QUADWORD_BYTES] = {0};
    cr_expect_not(rg_gif_read(empty_tag, sizeof empty_tag, refuse, &(rg_error){RG_ERROR_INPUT, "no"}, NULL));
    cr_expect_not(rg_gif_list(empty_tag, 3, stdout, NULL));

    rg_gs_packet packet = {0};
    rg_gs_quadword corners[RG_GS_SPRITE_QUADWORDS];
    cr_expect_not(rg_gs_packet_check(&(rg_gs_packet){.out_of_memory = true}, NULL));
    cr_expect_not(rg_gs_packet_setup(&packet, (rg_size){0}, 0, &(uint32_t){0}, NULL));
    cr_expect_not(rg_gs_packet_texture(&packet, &(rg_image){.width = 4096, .height = 1}, 0, false,
                                       &(rg_gs_uploaded){0}, NULL));
    cr_expect_not(rg_gs_sprite_packet(&(rg_gs_sprite){.x = 1e6F}, corners, NULL));
}

Test(null_error, in_memory)
{
    static rg_gs_memory memory;
    const rg_gs_buffer beyond = {RG_GS_MEMORY_BLOCKS - 1, 1, RG_GS_PSMCT32};
    const rg_gs_lines ninth = {{1 << 8}};
    bool changed = false;
    cr_expect_not(rg_gs_check_box(beyond, (rg_rect){0, 0, 65, 1}, NULL));
    cr_expect_not(rg_gs_memory_write(&memory, beyond, 8, 8, (const uint8_t[4]){0}, 1, &changed, NULL));
    cr_expect_not(
        rg_gs_memory_claim(&memory, beyond, (rg_rect){8, 8, 1, 1}, (rg_size){1, 1}, &changed, NULL));
    cr_expect_not(rg_gs_memory_check_read(&memory, beyond, &ninth, &ninth, NULL));
}

/* Sends a cleared picture and then `writes`, and returns what `last` makes of that. */
static bool succeeds(const rg_gs_write *writes, size_t count, rg_origin origin,
                     bool (*last)(rg_gs *, rg_error *))
{
    rg_gs_packet setup = {0}, packet = {0};
    cr_assert(rg_gs_packet_setup(&setup, (rg_size){64, 32}, 0, &(uint32_t){0}, NULL));
    rg_gs_packet_set(&packet, writes, count);
    rg_frame *frame = rg_frame_create(64, 32, NULL);
    rg_gs *gs = rg_gs_create(frame, (rg_target){0}, NULL);
    cr_assert(rg_gs_send(gs, setup.bytes, setup.size, (rg_origin){0}, NULL) && rg_gs_flush(gs, NULL));
    bool sent = rg_gs_send(gs, packet.bytes, packet.size, origin, NULL);
    cr_assert(sent || !last);
    bool succeeded = last ? last(gs, NULL) : sent;
    rg_gs_destroy(gs);
    rg_frame_destroy(frame);
    rg_gs_packet_free(&packet);
    rg_gs_packet_free(&setup);
    return succeeded;
}

static bool draws_after(rg_gs_write write, rg_origin origin, bool (*last)(rg_gs *, rg_error *))
{
    uint64_t prim =
        RG_GS_SPRITES | rg_gs_put(RG_GS_PRIM_FST, 1) | rg_gs_put(RG_GS_PRIM_TME, write.address == RG_GS_TEX0);
    const rg_gs_write writes[] = {
        write, {RG_GS_PRIM, prim}, {RG_GS_XYZ2, 0x80008000}, {RG_GS_XYZ2, 0x80408040}};
    return succeeds(writes, 4, origin, last);
}

Test(null_error, in_the_gs)
{
    const rg_origin nowhere = {0};
    const rg_gs_write nothing = {RG_GS_TEXFLUSH, 0};
    rg_frame *frame = rg_frame_create(1, 1, NULL);
    cr_expect_null(rg_gs_create(frame, (rg_target){1}, NULL));
    rg_gs *gs = rg_gs_create(frame, (rg_target){0}, NULL);
    cr_expect_not(rg_gs_show(gs, (rg_gs_buffer){0, 1, RG_GS_PSMT8}, nowhere, NULL));
    cr_expect_not(rg_gs_send_chain(gs, "", 0, 0, nowhere, NULL));
    rg_gs_destroy(gs);
    rg_frame_destroy(frame);

    uint64_t too_wide = rg_gs_put(RG_GS_TEX0_TW, 11);
    uint64_t bad_palette = rg_gs_put(RG_GS_TEX0_PSM, RG_GS_PSMT8) | rg_gs_put(RG_GS_TEX0_CLD, 6);
    cr_expect(draws_after(nothing, nowhere, rg_gs_finish));
    cr_expect_not(draws_after((rg_gs_write){RG_GS_TEX0, too_wide}, nowhere, NULL));
    cr_expect_not(draws_after((rg_gs_write){RG_GS_TEX0, bad_palette}, nowhere, NULL));
    cr_expect_not(draws_after(nothing, (rg_origin){.file = {9}}, rg_gs_flush));

    const rg_gs_write unfinished[] = {
        {RG_GS_BITBLTBUF, rg_gs_put(RG_GS_BITBLTBUF_DBW, 1)},
        {RG_GS_TRXREG, rg_gs_put(RG_GS_TRXREG_RRW, 8) | rg_gs_put(RG_GS_TRXREG_RRH, 8)},
        {RG_GS_TRXDIR, 0}};
    cr_expect_not(succeeds(unfinished, 3, nowhere, rg_gs_finish));
}
