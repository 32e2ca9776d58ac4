/* Draws a sprite as a Nintendo 64 would, mirrored over a 64x48 picture.
   cc n64.c $(pkg-config --cflags --libs rastergate-consoles) -o n64 && ./n64 SPRITE.png OUT.png */
#include "n64/rdpq.h"
#include "raster/rastergate.h"

#include <stdio.h>

enum { WIDTH = 64, HEIGHT = 48 };

static bool draw(rg_frame *frame, const rg_n64_sprite *sprite, rg_error *error)
{
    rg_rdpq *rdpq = rg_rdpq_create(frame, error);
    if (!rdpq)
        return false;
    rg_rdpq_set_mode_fill(rdpq, 0xff483830); /* red is the low byte */
    bool drawn = rg_rdpq_fill_rectangle(rdpq, (rg_rdpq_box){0, 0, WIDTH, HEIGHT}, error);

    rg_rdpq_set_mode_standard(rdpq);
    rg_rdpq_texparms parms = {.s = {.repeats = RG_RDPQ_REPEAT_INFINITE, .mirror = true},
                              .t = {.repeats = RG_RDPQ_REPEAT_INFINITE}};
    drawn = drawn && rg_rdpq_sprite_upload(rdpq, 0, sprite, &parms, error) &&
            rg_rdpq_texture_rectangle(rdpq, 0, (rg_rdpq_box){8, 8, WIDTH - 8, HEIGHT - 8}, 0, 0, error) &&
            rg_rdpq_flush(rdpq, error);
    rg_rdpq_destroy(rdpq);
    return drawn;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s SPRITE.png OUT.png\n", argv[0]);
        return 2;
    }
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    rg_image picture = {.width = WIDTH, .height = HEIGHT, .pixels = pixels};
    rg_error error;
    rg_n64_sprite *sprite = rg_n64_sprite_load(argv[1], RG_N64_RGBA16, &error);
    rg_frame *frame = sprite ? rg_frame_create(WIDTH, HEIGHT, &error) : NULL;
    bool saved = frame && draw(frame, sprite, &error) &&
                 rg_render(frame, rg_pipeline_widest(), 1, pixels, &error) &&
                 rg_png_save(argv[2], &picture, RG_PNG_SMALL, &error);
    if (!saved)
        fprintf(stderr, "%s\n", error.message);
    rg_frame_destroy(frame);
    rg_n64_sprite_destroy(sprite);
    return saved ? 0 : 1;
}
