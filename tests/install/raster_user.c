/* Built by ci/installed-libraries.sh against the installed library alone. */
#include <raster/rastergate.h>

#include <stdio.h>

int main(void)
{
    rg_error error = {0};
    uint8_t pixel[4] = {0};
    rg_frame *frame = rg_frame_create(1, 1, &error);
    rg_clear_desc clear = {.has_color = true, .color = 0xff332211};
    bool ok = frame && rg_frame_clear(frame, (rg_target){0}, (rg_origin){0}, &clear, &error) &&
              rg_render(frame, rg_pipeline_widest(), 2, pixel, &error);
    rg_frame_destroy(frame);
    fputs(error.message, stderr);
    return ok && pixel[0] == 0x11 && pixel[2] == 0x33 ? 0 : 1;
}
