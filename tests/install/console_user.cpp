// Built by ci/installed-libraries.sh against the installed libraries alone: each console fills a picture.
#include <n64/rdpq.h>
#include <ps2/gs.h>
#include <ps2/packet.h>
#include <raster/rastergate.h>

#include <iostream>

static bool fill_on_n64(rg_frame *frame, rg_error *error)
{
    rg_rdpq *rdpq = rg_rdpq_create(frame, error);
    if (!rdpq)
        return false;
    rg_rdpq_set_mode_fill(rdpq, 0xff332211);
    bool ok = rg_rdpq_fill_rectangle(rdpq, {0, 0, 1, 1}, error) && rg_rdpq_flush(rdpq, error);
    rg_rdpq_destroy(rdpq);
    return ok;
}

static bool fill_on_ps2(rg_frame *frame, rg_error *error)
{
    rg_gs_packet packet{};
    uint32_t free_block;
    rg_gs *gs = rg_gs_create(frame, {}, error);
    bool ok = gs && rg_gs_packet_setup(&packet, {1, 1}, 0x80332211, &free_block, error) &&
              rg_gs_send(gs, packet.bytes, packet.size, {}, error) && rg_gs_finish(gs, error);
    rg_gs_destroy(gs);
    rg_gs_packet_free(&packet);
    return ok;
}

int main()
{
    for (auto fill : {fill_on_n64, fill_on_ps2}) {
        rg_error error{};
        uint8_t pixel[4]{};
        rg_frame *frame = rg_frame_create(1, 1, &error);
        bool ok = frame && fill(frame, &error) && rg_render(frame, rg_pipeline_widest(), 1, pixel, &error);
        rg_frame_destroy(frame);
        std::cerr << error.message;
        if (!ok || pixel[0] != 0x11 || pixel[2] != 0x33)
            return 1;
    }
}
