/* Hands the RDP memory and command words, as an emulator would: a 2x2 texture, enlarged over a 64x48 picture.
   cc rdp.c $(pkg-config --cflags --libs rastergate-consoles) -o rdp && ./rdp > out.pam */
#include "rdp/rdp.h"
#include "raster/rastergate.h"

#include <stdio.h>

enum { WIDTH = 64, HEIGHT = 48, TEXTURE = 0x1000 };

/* Red, green, blue and white in RGBA16, in rows of four texels. */
static const uint8_t texels[] = {0xf8, 0x01, 0x07, 0xc1, 0, 0, 0, 0, 0x00, 0x3f, 0xff, 0xff, 0, 0, 0, 0};

static const uint64_t commands[] = {
    0x3f10003f00100000, /* Set Colour Image: RGBA16, 64 wide, at 0x100000 */
    0x2d000000001000c0, /* Set Scissor: 64x48 */
    0x2f30000000000000, /* Set Other Modes: fill */
    0x3700000031d331d3, /* Set Fill Colour */
    0x360fc0bc00000000, /* Fill Rectangle: all */
    0x3d10000300001000, /* Set Texture Image: RGBA16, 4 wide, at TEXTURE */
    0x3510020000000000, /* Set Tile 0: RGBA16, with rows of 8 bytes */
    0x3400000000004004, /* Load Tile: 2x2 */
    0x2f000cf000000000, /* Set Other Modes: one cycle, no dither */
    0x3cfffffffffcf279, /* Set Combine: TEX0 */
    0x240c00a000040020, /* Texture Rectangle: from 16,8 to 48,40, */
    0x0000000000400040, /* at 1/16 texel a pixel */
};

static void print_warning(void *context, rg_origin command, const char *text)
{
    (void)command;
    fprintf((FILE *)context, "warning: %s\n", text);
}

static bool draw(rg_frame *frame, rg_error *error)
{
    rg_rdp *rdp = rg_rdp_create(frame, (rg_target){0}, error);
    if (!rdp)
        return false;
    rg_rdp_on_warning(rdp, print_warning, stderr);
    bool drawn = rg_rdp_write(rdp, TEXTURE, texels, sizeof texels, RG_RDP_CONSOLE_ORDER, error) &&
                 rg_rdp_send(rdp, commands, sizeof commands / sizeof *commands, error) &&
                 rg_rdp_show(rdp, error);
    rg_rdp_destroy(rdp);
    return drawn;
}

int main(void)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    rg_error error;
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, &error);
    bool drawn = frame && draw(frame, &error) && rg_render(frame, rg_pipeline_widest(), 1, pixels, &error);
    rg_frame_destroy(frame);
    if (!drawn) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
    return fwrite(pixels, sizeof pixels, 1, stdout) == 1 ? 0 : 1;
}
