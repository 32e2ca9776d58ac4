#include "timing/heat_map.h"

#include "image/image.h"
#include "raster/inspect.h"

#include <stdlib.h>

/* page/bench.css repeats these in the legend. */
static const struct {
    uint32_t fragments;
    uint8_t color[3];
} STOPS[] = {
    {0, {0, 0, 0}},      {1, {32, 64, 160}},  {2, {24, 160, 144}},   {4, {232, 216, 64}},
    {8, {240, 136, 32}}, {16, {208, 32, 48}}, {32, {255, 255, 255}},
};
enum { LAST_STOP = sizeof STOPS / sizeof *STOPS - 1 };

static void paint(uint32_t fragments, uint8_t *pixel)
{
    fragments = fragments < STOPS[LAST_STOP].fragments ? fragments : STOPS[LAST_STOP].fragments;
    int upper = 1;
    while (STOPS[upper].fragments < fragments)
        upper++;
    uint32_t above = fragments - STOPS[upper - 1].fragments;
    uint32_t below = STOPS[upper].fragments - fragments;
    for (int c = 0; c < 3; c++)
        pixel[c] =
            (uint8_t)((STOPS[upper - 1].color[c] * below + STOPS[upper].color[c] * above) / (above + below));
    pixel[3] = 255;
}

static rg_overdraw paint_all(const uint32_t *counts, size_t pixels, rg_image *map)
{
    uint64_t total = 0;
    uint64_t covered = 0;
    uint32_t most = 0;
    for (size_t i = 0; i < pixels; i++) {
        paint(counts[i], map->pixels + 4 * i);
        total += counts[i];
        covered += counts[i] > 0;
        most = counts[i] > most ? counts[i] : most;
    }
    return (rg_overdraw){
        .mean = (double)total / (double)pixels, .most = most, .covered = (double)covered / (double)pixels};
}

bool rg_save_heat_map(const rg_frame *frame, const char *path, rg_overdraw *overdraw, rg_error *error)
{
    rg_size size = frame->targets[0];
    size_t pixels = (size_t)size.width * size.height;
    uint32_t *counts = calloc(pixels, sizeof *counts);
    if (!counts)
        return rg_fail_memory(error);
    rg_image map = {0};
    bool saved = rg_inspect_maps(frame, rg_pipeline_widest(), &(rg_pixel_maps){.overdraw = counts}, error) &&
                 rg_image_create(&map, size.width, size.height, error);
    if (saved) {
        *overdraw = paint_all(counts, pixels, &map);
        map.pixel_aspect = frame->pixel_aspect;
        saved = rg_png_save(path, &map, RG_PNG_QUICK, error);
    }
    rg_image_free(&map);
    free(counts);
    return saved;
}
