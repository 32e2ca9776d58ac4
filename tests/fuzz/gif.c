/* libFuzzer entry: lists a GIF stream, sends it, and draws whatever was accepted. Seed it with the .bin files
   under cases/ps2/. */
#include "ps2/gif.h"
#include "ps2/gs.h"
#include "raster/replay.h"

#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 48 };

static void ignore(void *context, rg_origin origin, rg_gs_warning kind, const char *text)
{
    (void)context;
    (void)origin;
    (void)kind;
    (void)text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *nowhere;
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    rg_error error;
    if (!nowhere)
        nowhere = fopen("/dev/null", "w");
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, &error);
    rg_gs *gs = frame ? rg_gs_create(frame, (rg_target){0}, &error) : NULL;
    if (!nowhere || !gs)
        abort();
    rg_gs_on_warning(gs, ignore, NULL); /* without a handler nothing is checked */

    bool well_formed = rg_gif_list(bytes, size, nowhere, &error);
    bool accepted = rg_gs_send(gs, bytes, size, (rg_origin){0}, &error) && rg_gs_finish(gs, &error);
    if (accepted && !(well_formed && rg_render(frame, rg_pipeline_widest(), 1, pixels, &error)))
        abort();
    rg_gs_destroy(gs);
    rg_frame_destroy(frame);
    return 0;
}
