/* libFuzzer entry: lists an RDP dump, opens it, and draws its last frame on two pipelines, which must agree.
   Bytes that do not start like a dump are sent as bare command words. Seed it with cases/rdp/. */
#include "raster/replay.h"
#include "rdp/engine.h"
#include "rdp/records.h"

#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 48, MOST_WORK_TO_DRAW = 12 << 20, MOST_TARGET_PIXELS = 1 << 18 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool replay_dump(const uint8_t *bytes, size_t size, rg_rdp *rdp)
{
    static FILE *nowhere;
    if (!nowhere && !(nowhere = fopen("/dev/null", "w")))
        abort();
    rg_error error;
    bool well_formed = rg_rdp_list(bytes, size, nowhere, &error);
    rg_rdp_dump *dump = rg_rdp_dump_open(bytes, size, &error);
    if (dump ? !well_formed : strncmp(error.message, "offset ", strlen("offset ")) != 0)
        abort();
    bool accepted = dump && rg_rdp_dump_replay(dump, rg_rdp_dump_frame_count(dump) - 1, rdp, &error);
    rg_rdp_dump_close(dump);
    return accepted;
}

/* A refused command leaves the RDP usable. */
static bool send_words(const uint8_t *bytes, size_t size, rg_rdp *rdp)
{
    if (!rg_rdp_write(rdp, 0, bytes, size, RG_RDP_CONSOLE_ORDER, NULL))
        abort();
    for (size_t at = 0; at + sizeof(uint64_t) <= size && rdp->work < MOST_WORK_TO_DRAW;
         at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        rg_rdp_send(rdp, &word, 1, NULL);
    }
    return rg_rdp_show(rdp, NULL);
}

static bool is_quick_to_draw(const rg_frame *frame, const rg_rdp *rdp)
{
    uint64_t pixels = 0;
    for (uint32_t i = 0; i < frame->target_count; i++)
        pixels += (uint64_t)frame->targets[i].width * frame->targets[i].height;
    return rdp->work + rdp->console.queue.pixels_ahead < MOST_WORK_TO_DRAW && pixels < MOST_TARGET_PIXELS;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static uint8_t pixels[2][WIDTH * HEIGHT * 4];
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, NULL);
    rg_rdp *rdp = frame ? rg_rdp_create(frame, (rg_target){0}, NULL) : NULL;
    if (!rdp)
        abort();
    bool accepted = (size && *bytes == 'R' ? replay_dump : send_words)(bytes, size, rdp);
    if (accepted && is_quick_to_draw(frame, rdp) &&
        !(rg_render(frame, RG_PIPELINE_SCALAR, 1, pixels[0], NULL) &&
          rg_render(frame, rg_pipeline_widest(), 1, pixels[1], NULL) &&
          memcmp(pixels[0], pixels[1], sizeof *pixels) == 0))
        abort();
    rg_rdp_destroy(rdp);
    rg_frame_destroy(frame);
    return 0;
}
