/* What the RDP's tests share. */
#ifndef RG_TESTS_RDP_PICTURES_H
#define RG_TESTS_RDP_PICTURES_H

#include "random/rdp_streams.h"
#include "raster/replay.h"
#include "rdp/rdp.h"
#include "support/support.h"

enum { WIDTH = 40, HEIGHT = 24, IMAGE = 0x10000 };

#define FILL_MODE ((uint64_t)RG_RDP_FILL << 52)
#define ONE_CYCLE 0x0cf000000000ULL /* without dither */
#define PRIM_ALONE 0xfffffffffdf6fbULL
#define TEXEL_ALONE 0xfffffffffcf279ULL

typedef struct {
    uint32_t at[HEIGHT][WIDTH];
} picture;

/* RDP_SEEDS=5000 gives a longer run. */
static inline uint64_t seed_count(uint64_t usual)
{
    const char *setting = getenv("RDP_SEEDS");
    return setting ? strtoull(setting, NULL, 10) : usual;
}

/* Destroys both. */
static inline picture picture_of(rg_frame *frame, rg_rdp *rdp)
{
    picture result;
    rg_error error;
    cr_assert(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)result.at, &error), "%s", error.message);
    rg_rdp_destroy(rdp);
    rg_frame_destroy(frame);
    return result;
}

/* A 16-bit image of the picture's size, in fill mode. The next record lies at offset 76. */
static inline rdp_stream begin_filling(void)
{
    rdp_stream stream = rdp_begin();
    rdp_command(&stream, RG_RDP_SET_COLOR_IMAGE, rdp_image(RG_RDP_RGBA, RG_RDP_16_BITS, WIDTH, IMAGE));
    rdp_command(&stream, RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4 * WIDTH, 4 * HEIGHT));
    rdp_command(&stream, RG_RDP_SET_OTHER_MODES, FILL_MODE);
    return stream;
}

static inline void fill(rdp_stream *stream, uint32_t bits, uint64_t left, uint64_t right)
{
    rdp_command(stream, RG_RDP_SET_FILL_COLOR, bits * 0x10001);
    rdp_command(stream, RG_RDP_FILL_RECTANGLE, rdp_corners(4 * right, 4 * HEIGHT, 0, 4 * left, 0));
}

#endif
