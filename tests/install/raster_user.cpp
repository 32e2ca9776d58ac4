// Built by ci/installed-libraries.sh against the installed library alone.
#include <raster/rastergate.h>

#include <iostream>
#include <memory>

int main()
{
    rg_error error{};
    std::unique_ptr<rg_frame, decltype(&rg_frame_destroy)> frame(rg_frame_create(1, 1, &error),
                                                                 rg_frame_destroy);
    rg_clear_desc clear{};
    clear.has_color = true;
    clear.color = 0xff332211;
    uint8_t pixel[4]{};
    bool ok = frame && rg_frame_clear(frame.get(), {}, {}, &clear, &error) &&
              rg_render(frame.get(), rg_pipeline_widest(), 2, pixel, &error);
    std::cerr << error.message;
    return ok && pixel[0] == 0x11 && pixel[2] == 0x33 ? 0 : 1;
}
