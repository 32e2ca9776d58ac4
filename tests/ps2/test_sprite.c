#include "maths/maths.h"
#include "ps2/sincos.h"
#include "ps2/sprite.h"
#include "support/support.h"

#include <math.h>

static void assert_packet(rg_gs_sprite sprite, const uint64_t expected[RG_GS_SPRITE_QUADWORDS][2])
{
    rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS];
    rg_error error;
    cr_assert(rg_gs_sprite_packet(&sprite, packet, &error), "%s", error.message);
    for (int i = 0; i < RG_GS_SPRITE_QUADWORDS; i++)
        cr_assert_arr_eq(packet[i].half, expected[i], 16, "quadword %d is %016llx %016llx", i,
                         (unsigned long long)packet[i].half[0], (unsigned long long)packet[i].half[1]);
}

/* NLOOP 1, EOP, PRE, NREG 9. PRIM is a strip (4) with TME (0x10), ABE (0x40) and FST (0x100), at bit 47. */
#define TAG                                                                                                  \
    {                                                                                                        \
        0x90aa400000008001, 0x535353531                                                                      \
    }

Test(sprite, upright_packet)
{
    /* The centre is 2058.5, 2027.75, or 0x80a8, 0x7ebc in sixteenths; corners lie 0x100 and 0x80 from it.
       Tick 25 at 4 ticks a frame is frame 6, which of 4 frames is 2: U runs from 8 + 64 to 8 + 96. */
    const uint64_t expected[][2] = {
        TAG,
        {0x0000002200000011, 0x0000004400000033},
        {0x0000030000000480, 0},
        {0x00007e3c00007fa8, 0xfedcba98},
        {0x0000040000000480, 0},
        {0x00007f3c00007fa8, 0xfedcba98},
        {0x0000030000000680, 0},
        {0x00007e3c000081a8, 0xfedcba98},
        {0x0000040000000680, 0},
        {0x00007f3c000081a8, 0xfedcba98},
    };
    assert_packet((rg_gs_sprite){.x = 10.5f,
                                 .y = -20.25f,
                                 .z = 0xfedcba98,
                                 .width = 32,
                                 .height = 16,
                                 .color = 0x44332211,
                                 .u = 8,
                                 .v = 48,
                                 .frames = 4,
                                 .ticks_per_frame = 4,
                                 .tick = 25},
                  expected);
}

Test(sprite, rotated_packet_is_scaled_before_rounding)
{
    /* At 30 degrees (-16, -8) goes to (-9.856, -14.928), or (-158, -239) sixteenths, and (-16, 8) to
       (-17.856, -1.072), or (-286, -17). The other two corners are opposite these. */
    const uint64_t expected[][2] = {
        TAG,
        {0, 0},
        {0x0000000000000000, 0},
        {0x00007f1100007f62, 0},
        {0x0000004000000000, 0},
        {0x00007fef00007ee2, 0},
        {0x0000000000000080, 0},
        {0x000080110000811e, 0},
        {0x0000004000000080, 0},
        {0x000080ef0000809e, 0},
    };
    assert_packet((rg_gs_sprite){.width = 32,
                                 .height = 16,
                                 .rotation = (float)(RG_PI / 6),
                                 .texture_width = 8,
                                 .texture_height = 4},
                  expected);
}

Test(sprite, moves_toward_its_own_top_edge)
{
    for (int degrees = -360; degrees <= 360; degrees += 15) {
        rg_gs_sprite sprite = {.width = 10, .height = 200, .rotation = (float)(degrees * RG_PI / 180)};
        rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS];
        rg_error error;
        cr_assert(rg_gs_sprite_packet(&sprite, packet, &error));
        rg_gs_sprite_move(&sprite, 100);
        for (int axis = 0; axis < 2; axis++) {
            uint32_t top_left = rg_gs_quadword_get(packet[3], RG_GS_PACKED_XYZ2_X + axis);
            uint32_t top_right = rg_gs_quadword_get(packet[7], RG_GS_PACKED_XYZ2_X + axis);
            cr_assert_float_eq(axis ? sprite.y : sprite.x, (top_left + top_right) / 32.0 - 2048, 1 / 16.0);
        }
    }
}

Test(sprite, corners_out_of_range_are_refused)
{
    const rg_gs_sprite sprites[] = {
        {.x = 2040, .width = 16, .height = 16},
        {.y = -2041, .width = 16, .height = 16},
        {.u = 1000, .width = 16, .height = 16, .frames = 2, .tick = 1},
        {.rotation = INFINITY, .width = 16, .height = 16},
    };
    const char *const causes[] = {"X=4096", "Y=-1", "U=1032", "nan"};
    for (int i = 0; i < 4; i++) {
        rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS];
        rg_error error;
        cr_assert_not(rg_gs_sprite_packet(&sprites[i], packet, &error));
        assert_contains(error.message, causes[i]);
    }
}

Test(sincos, error_is_within_its_bound)
{
    double worst = 0;
    for (int i = -200000; i <= 200000; i++) {
        const float angles[] = {(float)i * 1e-4f, (float)i * 499.9f};
        for (int j = 0; j < 2; j++) {
            rg_gs_rotation turn = rg_gs_sincos(angles[j]);
            worst = fmax(worst, fabs(turn.sine - sin((double)angles[j])));
            worst = fmax(worst, fabs(turn.cosine - cos((double)angles[j])));
        }
    }
    cr_assert_lt(worst, 1e-7);
}

Test(sincos, zero_is_exact_and_huge_angles_stay_on_the_circle)
{
    cr_assert(rg_gs_sincos(0).sine == 0 && rg_gs_sincos(0).cosine == 1);
    rg_gs_rotation turn = rg_gs_sincos(3e38f);
    cr_assert_float_eq(turn.sine * turn.sine + turn.cosine * turn.cosine, 1, 1e-6);
}
