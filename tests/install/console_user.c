/* Built by ci/installed-libraries.sh against an install alone: each console fills one pixel of two. */
#include <n64/rdpq.h>
#include <ps2/gs.h>
#include <raster/rastergate.h>

#include <stdio.h>

static bool fill_left_on_n64(rg_frame *frame, rg_error *error)
{
    rg_rdpq *rdpq = rg_rdpq_create(frame, error);
    if (!rdpq)
        return false;
    rg_rdpq_set_mode_fill(rdpq, 0xff0000ff);
    bool ok = rg_rdpq_fill_rectangle(rdpq, (rg_rdpq_box){0, 0, 1, 1}, error) && rg_rdpq_flush(rdpq, error);
    rg_rdpq_destroy(rdpq);
    return ok;
}

static bool fill_right_on_ps2(rg_frame *frame, rg_error *error)
{
    static const uint64_t packet[][2] = {
        {0x100000000000800a, 0xe}, /* a tag for ten writes of address and data */
        {0x10000, 0x4c},           /* FRAME_1: 64 pixels wide */
        {0x100000010, 0x4e},       /* ZBUF_1: never written */
        {0, 0x18},                 /* XYOFFSET_1 */
        {0x10000, 0x40},           /* SCISSOR_1: x from 0 to 1 */
        {0x30000, 0x47},           /* TEST_1: depth always passes */
        {1, 0x1a},                 /* PRMODECONT */
        {6, 0x00},                 /* PRIM: sprite */
        {0x8000ff00, 0x01},        /* RGBAQ: green */
        {0x000010, 0x05},          /* XYZ2: (1, 0) */
        {0x100020, 0x05},          /* XYZ2: (2, 1) */
    };
    rg_gs *gs = rg_gs_create(frame, (rg_target){0}, error);
    bool ok = gs && rg_gs_send(gs, packet, sizeof packet, (rg_origin){0}, error) && rg_gs_finish(gs, error);
    rg_gs_destroy(gs);
    return ok;
}

int main(void)
{
    rg_error error = {0};
    uint8_t pixels[8] = {0};
    rg_frame *frame = rg_frame_create(2, 1, &error);
    bool ok = frame && fill_left_on_n64(frame, &error) && fill_right_on_ps2(frame, &error) &&
              rg_render(frame, rg_pipeline_widest(), 1, pixels, &error);
    rg_frame_destroy(frame);
    fputs(error.message, stderr);
    return ok && pixels[0] == 255 && pixels[1] == 0 && pixels[4] == 0 && pixels[5] == 255 ? 0 : 1;
}
