/* Draws a turned sprite as a PlayStation 2 would. Usage: ps2 SPRITE.png OUT.png */
#include "ps2/gs.h"
#include "ps2/sprite.h"
#include "raster/replay.h"

#include <stdio.h>

static bool build(rg_gs_packet *packet, rg_size size, const rg_image *png, rg_error *error)
{
    rg_gs_sprite sprite = {
        .width = (float)png->width, .height = (float)png->height, .rotation = 0.5f, .color = 0x80808080};
    rg_gs_quadword strip[RG_GS_SPRITE_QUADWORDS];
    rg_gs_uploaded texture;
    uint32_t free_block;
    if (!rg_gs_packet_setup(packet, size, 0x80402010, &free_block, error) ||
        !rg_gs_packet_texture(packet, png, free_block, true, &texture, error) ||
        !rg_gs_sprite_packet(&sprite, strip, error))
        return false;
    rg_gs_packet_add(packet, strip, sizeof strip);
    return rg_gs_packet_check(packet, error);
}

static bool draw(const rg_gs_packet *packet, rg_image *picture, rg_error *error)
{
    rg_frame *frame = rg_frame_create(picture->width, picture->height, error);
    rg_gs *gs = frame ? rg_gs_create(frame, (rg_target){0}, error) : NULL;
    bool drawn = gs && rg_gs_send(gs, packet->bytes, packet->size, (rg_origin){0}, error) &&
                 rg_gs_finish(gs, error) && rg_render(frame, rg_pipeline_widest(), 1, picture->pixels, error);
    rg_gs_destroy(gs);
    rg_frame_destroy(frame);
    return drawn;
}

int main(int argc, char **argv)
{
    rg_error error = {.message = "usage: ps2 SPRITE.png OUT.png"};
    rg_size size = {320, 224};
    rg_image png = {0}, picture = {0};
    rg_gs_packet packet = {0};
    bool done = argc == 3 && rg_png_load(argv[1], 0, &png, &error) && build(&packet, size, &png, &error) &&
                rg_image_create(&picture, size.width, size.height, &error) &&
                draw(&packet, &picture, &error) && rg_png_save(argv[2], &picture, RG_PNG_SMALL, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    rg_gs_packet_free(&packet);
    rg_image_free(&png);
    rg_image_free(&picture);
    return done ? 0 : 2;
}
