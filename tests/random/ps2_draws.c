#include "random/ps2_draws.h"

#include "ps2/gs.h"
#include "raster/bits.h"

/* C leaves the order of operands and arguments open, so each statement draws at most one random number. */

enum { STEPS = 8, WIDEST = 512, TEXTURES = 2, TEXTURE_SIDE = 128, TEXTURE_BLOCKS = 512 };

typedef struct {
    uint64_t state;
    rg_gs_packet *stream;
    rg_size size;
    uint32_t offset[2];
    rg_gs_buffer textures[TEXTURES], palette;
} generator;

/* SplitMix64. */
static uint64_t next(generator *g)
{
    uint64_t z = g->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static uint32_t below(generator *g, uint32_t limit)
{
    return (uint32_t)(next(g) % limit);
}

static uint32_t random_color(generator *g)
{
    static const uint8_t extremes[] = {0, 1, 0x7f, 0x80, 0x80, 0x81, 0xff};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (below(g, 2) ? below(g, 256) : extremes[below(g, sizeof extremes)]);
    return color;
}

static uint64_t field_below(generator *g, rg_gs_field field, uint32_t limit)
{
    return rg_gs_put(field, below(g, limit));
}

static void set(generator *g, uint32_t address, uint64_t value)
{
    rg_gs_packet_set(g->stream, &(rg_gs_write){address, value}, 1);
}

static void upload(generator *g, rg_gs_buffer buffer, rg_rect box)
{
    uint32_t pixels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (int i = 0; i < box.width * box.height; i++)
        pixels[i] = (uint32_t)next(g);
    rg_gs_packet_upload(g->stream, buffer, box, pixels);
}

static void patch(generator *g, rg_gs_buffer buffer, uint32_t side)
{
    rg_rect box;
    box.x = (int32_t)below(g, side);
    box.y = (int32_t)below(g, side);
    box.width = 1 + (int32_t)below(g, side - (uint32_t)box.x);
    box.height = 1 + (int32_t)below(g, side - (uint32_t)box.y);
    upload(g, buffer, box);
}

static void choose_texture(generator *g, bool loads_palette)
{
    rg_gs_buffer buffer = g->textures[below(g, TEXTURES)];
    if (loads_palette)
        buffer = g->textures[1];
    uint64_t tex0 = rg_gs_put(RG_GS_TEX0_TBP0, buffer.base) | rg_gs_put(RG_GS_TEX0_TBW, buffer.width) |
                    rg_gs_put(RG_GS_TEX0_PSM, buffer.format) | rg_gs_put(RG_GS_TEX0_CBP, g->palette.base) |
                    rg_gs_put(RG_GS_TEX0_CLD, loads_palette);
    tex0 |= field_below(g, RG_GS_TEX0_TW, 8);
    tex0 |= field_below(g, RG_GS_TEX0_TH, 8);
    tex0 |= field_below(g, RG_GS_TEX0_TCC, 2);
    tex0 |= field_below(g, RG_GS_TEX0_TFX, 4);
    set(g, RG_GS_TEX0, tex0);

    uint32_t bilinear = below(g, 2);
    set(g, RG_GS_TEX1, rg_gs_put(RG_GS_TEX1_MMAG, bilinear) | rg_gs_put(RG_GS_TEX1_MMIN, bilinear));
    uint64_t clamp = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t wrap = below(g, 4), min = below(g, TEXTURE_SIDE);
        uint32_t max =
            wrap == RG_GS_WRAP_REGION_CLAMP ? min + below(g, TEXTURE_SIDE - min) : below(g, TEXTURE_SIDE);
        clamp |= rg_gs_put(RG_GS_CLAMP_WMS + axis, wrap) | rg_gs_put(RG_GS_CLAMP_MINU + 2 * axis, min) |
                 rg_gs_put(RG_GS_CLAMP_MAXU + 2 * axis, max);
    }
    set(g, RG_GS_CLAMP, clamp);
}

static void choose_pixel_rules(generator *g, uint64_t zbuf)
{
    uint64_t test = rg_gs_put(RG_GS_TEST_ZTE, 1) | field_below(g, RG_GS_TEST_ATE, 2);
    test |= field_below(g, RG_GS_TEST_ATST, 8);
    test |= rg_gs_put(RG_GS_TEST_AREF, random_color(g));
    test |= field_below(g, RG_GS_TEST_AFAIL, 4);
    test |= rg_gs_put(RG_GS_TEST_ZTST, below(g, 16) ? 1 + below(g, 3) : RG_GS_Z_NEVER);
    set(g, RG_GS_TEST, test);
    set(g, RG_GS_ZBUF, zbuf | rg_gs_put(RG_GS_ZBUF_ZMSK, below(g, 3) == 0));

    uint64_t alpha = rg_gs_put(RG_GS_ALPHA_FIX, random_color(g));
    for (uint32_t i = 0; i < 4; i++)
        alpha |= field_below(g, RG_GS_ALPHA_A + i, 3);
    set(g, RG_GS_ALPHA, alpha);
    set(g, RG_GS_COLCLAMP, below(g, 4) != 0);

    uint64_t scissor = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t side = axis ? g->size.height : g->size.width;
        uint32_t first = below(g, 4) ? 0 : below(g, side);
        uint32_t last = below(g, 4) ? side - 1 : below(g, side);
        scissor |=
            rg_gs_put(RG_GS_SCISSOR_X0 + 2 * axis, first) | rg_gs_put(RG_GS_SCISSOR_X1 + 2 * axis, last);
    }
    set(g, RG_GS_SCISSOR, scissor);
}

/* What the vertices of one run have in common. */
typedef struct {
    uint32_t position_mask, texel_start, texel_span, color_mask, color, z_mask, z;
    bool varies_q;
    float q_sign;
} style;

static uint32_t random_position(generator *g, const style *s, uint32_t axis)
{
    uint32_t side = (axis ? g->size.height : g->size.width) * 16;
    if (below(g, 32) == 0)
        return below(g, 1 << 16);
    return g->offset[axis] + ((below(g, side * 3 / 2) - side / 4) & s->position_mask);
}

static void add_vertex(generator *g, const style *s)
{
    float q = s->q_sign * (float)(s->varies_q ? 128 + below(g, 2048) : 768) / 1024;
    uint32_t color = s->color | (random_color(g) & s->color_mask);
    uint64_t st = 0, uv = 0, xyz = rg_gs_put(RG_GS_XYZ2_Z, s->z | ((uint32_t)next(g) & s->z_mask));
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t at = s->texel_start + (below(g, s->texel_span) & s->position_mask);
        st |= rg_gs_put(RG_GS_ST_S + axis, rg_bits_of(((float)at - 1024) / 1024));
        uv |= rg_gs_put(RG_GS_UV_U + axis, at);
        xyz |= rg_gs_put(RG_GS_XYZ2_X + axis, random_position(g, s, axis));
    }
    const rg_gs_write writes[] = {{RG_GS_RGBAQ, color | rg_gs_put(RG_GS_RGBAQ_Q, rg_bits_of(q))},
                                  {RG_GS_ST, st},
                                  {RG_GS_UV, uv},
                                  {below(g, 8) ? RG_GS_XYZ2 : RG_GS_XYZ3, xyz}};
    rg_gs_packet_set(g->stream, writes, 4);
}

static void add_primitives(generator *g)
{
    static const uint32_t color_masks[] = {0, 0x7f7f7f7f, UINT32_MAX, UINT32_MAX},
                          z_masks[] = {0, 3, UINT32_MAX};
    uint64_t prim = RG_GS_TRIANGLES + below(g, 4);
    prim |= field_below(g, RG_GS_PRIM_IIP, 2);
    prim |= rg_gs_put(RG_GS_PRIM_TME, below(g, 4) != 0);
    prim |= field_below(g, RG_GS_PRIM_ABE, 2);
    prim |= field_below(g, RG_GS_PRIM_FST, 2);
    set(g, RG_GS_PRIM, prim);

    style s;
    s.position_mask = below(g, 2) ? UINT32_MAX : ~15u;
    s.texel_start = below(g, 2048);
    s.texel_span = 16u << below(g, 10);
    s.color_mask = color_masks[below(g, 4)];
    s.color = s.color_mask ? 0 : 0x80808080;
    s.z_mask = z_masks[below(g, 3)];
    s.z = below(g, 4) << 30 & ~s.z_mask;
    s.varies_q = below(g, 2);
    s.q_sign = below(g, 8) ? 1 : -1;
    for (uint32_t count = 3 + below(g, 6); count; count--)
        add_vertex(g, &s);
}

bool ps2_random_stream(rg_gs_packet *stream, rg_size picture, uint64_t seed, rg_error *error)
{
    generator g = {.state = seed, .stream = stream, .size = {rg_umin(picture.width, WIDEST), picture.height}};
    uint32_t end;
    if (!rg_gs_packet_setup(stream, g.size, random_color(&g), &end, error))
        return false;
    uint64_t zbuf = rg_gs_put(RG_GS_ZBUF_ZBP, end / 2 / RG_GS_PAGE_BLOCKS);
    for (uint32_t axis = 0; axis < 2; axis++)
        g.offset[axis] = 16384 + below(&g, 16384);
    set(&g, RG_GS_XYOFFSET,
        rg_gs_put(RG_GS_XYOFFSET_OFX, g.offset[0]) | rg_gs_put(RG_GS_XYOFFSET_OFY, g.offset[1]));

    g.textures[0] = (rg_gs_buffer){end, TEXTURE_SIDE / 64, RG_GS_PSMCT32};
    g.textures[1] = (rg_gs_buffer){end + TEXTURE_BLOCKS, TEXTURE_SIDE / 64, RG_GS_PSMT8};
    g.palette = (rg_gs_buffer){end + 2 * TEXTURE_BLOCKS, 1, RG_GS_PSMCT32};
    for (int i = 0; i < TEXTURES; i++)
        upload(&g, g.textures[i], (rg_rect){0, 0, TEXTURE_SIDE, TEXTURE_SIDE});
    upload(&g, g.palette, (rg_rect){0, 0, 16, 16});
    choose_texture(&g, true);

    for (int step = 0; step < STEPS; step++) {
        if (below(&g, 4) == 0)
            patch(&g, g.textures[below(&g, TEXTURES)], TEXTURE_SIDE);
        if (below(&g, 4) == 0)
            patch(&g, g.palette, 16);
        if (below(&g, 3))
            choose_texture(&g, below(&g, 4) == 0);
        if (below(&g, 3))
            choose_pixel_rules(&g, zbuf);
        add_primitives(&g);
    }
    return rg_gs_packet_check(stream, error);
}

bool ps2_random_draws(rg_frame *frame, uint64_t seed, rg_error *error)
{
    rg_gs_packet stream = {0};
    rg_gs *gs = rg_gs_create(frame, (rg_target){0}, error);
    bool drawn = gs && ps2_random_stream(&stream, frame->targets[0], seed, error) &&
                 rg_gs_send(gs, stream.bytes, stream.size, (rg_origin){0}, error) && rg_gs_finish(gs, error);
    rg_gs_destroy(gs);
    rg_gs_packet_free(&stream);
    return drawn;
}
