#include "ps2/sprite.h"

#include "ps2/sincos.h"
#include "raster/bits.h"

uint32_t rg_gs_sprite_frame(const rg_gs_sprite *sprite)
{
    return sprite->tick / rg_umax(sprite->ticks_per_frame, 1) % rg_umax(sprite->frames, 1);
}

void rg_gs_sprite_move(rg_gs_sprite *sprite, float distance)
{
    /* Up is (0, -1), which the rotation takes to (sin, -cos). */
    rg_gs_rotation turn = rg_gs_sincos(sprite->rotation);
    sprite->x += distance * turn.sine;
    sprite->y -= distance * turn.cosine;
}

static bool put_sixteenths(rg_gs_quadword *quadword, rg_gs_field field, double value, rg_error *error)
{
    uint32_t sixteenths;
    if (!rg_gs_to_sixteenths(field, value, &sixteenths))
        return rg_fail(error, RG_ERROR_INPUT,
                       "a corner of the sprite has %s=%g, outside the GS's range of 0 to %.9g",
                       rg_gs_fields[field].name, value, rg_gs_field_max(field) / 16.0);
    rg_gs_quadword_put(quadword, field, sixteenths);
    return true;
}

bool rg_gs_sprite_packet(const rg_gs_sprite *sprite, rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS],
                         rg_error *error)
{
    uint64_t prim = RG_GS_STRIP | rg_gs_put(RG_GS_PRIM_TME, 1) | rg_gs_put(RG_GS_PRIM_ABE, 1) |
                    rg_gs_put(RG_GS_PRIM_FST, 1);
    memset(packet, 0, RG_GS_SPRITE_QUADWORDS * sizeof *packet);
    packet[0] = rg_gs_make_tag((rg_gs_tag){.loops = 1,
                                           .has_prim = true,
                                           .prim = (uint32_t)prim,
                                           .descriptor_count = 9,
                                           .descriptors = 0x535353531});
    for (uint32_t channel = 0; channel < 4; channel++)
        rg_gs_quadword_put(&packet[1], RG_GS_PACKED_RGBAQ_R + channel, sprite->color >> 8 * channel);

    rg_gs_rotation turn = rg_gs_sincos(sprite->rotation);
    double texture_width = sprite->texture_width != 0 ? sprite->texture_width : sprite->width;
    double texture_height = sprite->texture_height != 0 ? sprite->texture_height : sprite->height;
    double u = sprite->u + rg_gs_sprite_frame(sprite) * texture_width;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner / 2, bottom = corner % 2;
        double x = (right - 0.5) * sprite->width, y = (bottom - 0.5) * sprite->height;
        rg_gs_quadword *uv = &packet[2 + 2 * corner], *xyz = uv + 1;
        rg_gs_quadword_put(xyz, RG_GS_PACKED_XYZ2_Z, sprite->z);
        if (!put_sixteenths(uv, RG_GS_PACKED_UV_U, u + right * texture_width, error) ||
            !put_sixteenths(uv, RG_GS_PACKED_UV_V, sprite->v + bottom * texture_height, error) ||
            !put_sixteenths(xyz, RG_GS_PACKED_XYZ2_X,
                            x * turn.cosine - y * turn.sine + sprite->x + (double)RG_GS_CENTER, error) ||
            !put_sixteenths(xyz, RG_GS_PACKED_XYZ2_Y,
                            x * turn.sine + y * turn.cosine + sprite->y + (double)RG_GS_CENTER, error))
            return false;
    }
    return true;
}
