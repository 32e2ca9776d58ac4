/* Rotating, animated sprites, each one packet. */
#ifndef RG_PS2_SPRITE_H
#define RG_PS2_SPRITE_H

#include "ps2/packet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float x, y; /* the centre, in pixels from RG_GS_CENTER; y points down */
    uint32_t z; /* bigger is nearer */
    float width, height;
    float rotation; /* radians, clockwise; at 0 the sprite faces up */
    uint32_t color; /* packed; 0x80808080 leaves the texture as it is */

    /* In texels: the first frame of the animation. The others follow to its right. */
    float u, v;
    float texture_width, texture_height; /* 0: the same as on the screen */
    uint32_t frames, ticks_per_frame;    /* 0 counts as 1 */
    uint32_t tick;                       /* the time since the animation began; it loops */
} rg_gs_sprite;

/* A tag, RGBAQ, then UV and XYZ2 for the top left, bottom left, top right and bottom right corners. */
enum { RG_GS_SPRITE_QUADWORDS = 10 };

/* Fails if a corner lies outside the GS's coordinates, where a console would wrap it round. */
bool rg_gs_sprite_packet(const rg_gs_sprite *sprite, rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS],
                         rg_error *error);

/* Moves it the way it faces; backwards if `distance` is negative. */
void rg_gs_sprite_move(rg_gs_sprite *sprite, float distance);

uint32_t rg_gs_sprite_frame(const rg_gs_sprite *sprite);

#ifdef __cplusplus
}
#endif

#endif
