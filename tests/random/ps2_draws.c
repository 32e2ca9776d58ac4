#include "random/ps2_draws.h"

#include "ps2/gs.h"
#include "random/dice.h"

enum { STEPS = 10, WIDEST = 512, FRAMES = 3, BUFFERS = 6, TEXTURE_SIDE = 128, HALF = PS2_RANDOM_PAGES / 2 };

typedef struct {
    dice d;
    rg_gs_packet *stream;
    rg_size size;
    uint32_t offset[2], first_page, spread;
    rg_gs_buffer buffers[BUFFERS]; /* the first few can be frames */
    uint32_t context;
    bool is_plain; /* it leaves out the rarer state, which would otherwise hide the quick paths */
} generator;

static const uint32_t frame_formats[] = {RG_GS_PSMCT32, RG_GS_PSMCT32,  RG_GS_PSMCT24,
                                         RG_GS_PSMCT16, RG_GS_PSMCT16S, RG_GS_PSMZ32,
                                         RG_GS_PSMZ24,  RG_GS_PSMZ16,   RG_GS_PSMZ16S};
static const uint32_t indexed_formats[] = {RG_GS_PSMT8,  RG_GS_PSMT8,   RG_GS_PSMT4,  RG_GS_PSMT4,
                                           RG_GS_PSMT8H, RG_GS_PSMT4HL, RG_GS_PSMT4HH};

static uint32_t below(generator *g, uint32_t limit)
{
    return roll_below(&g->d, limit);
}

static bool rarely(generator *g, uint32_t chances)
{
    return !g->is_plain && one_in(&g->d, chances);
}

static uint32_t random_color(generator *g)
{
    static const uint8_t extremes[] = {0, 1, 0x7f, 0x80, 0x80, 0x81, 0xff};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (below(g, 2) ? below(g, 256) : ONE_OF(&g->d, extremes));
    return color;
}

static uint64_t random_bits(generator *g)
{
    uint64_t high = roll(&g->d);
    return high << 32 | roll(&g->d);
}

static uint64_t field_below(generator *g, rg_gs_field field, uint32_t limit)
{
    return rg_gs_put(field, below(g, limit));
}

static void set(generator *g, uint32_t address, uint64_t value)
{
    rg_gs_packet_set(g->stream, &(rg_gs_write){address, value}, 1);
}

static void set_own(generator *g, uint32_t address, uint64_t value)
{
    set(g, address + g->context, value);
}

/* ---- Memory ---- */

uint32_t ps2_random_first_page(uint64_t seed)
{
    return seed % 4 ? 0 : RG_GS_MEMORY_BLOCKS / RG_GS_PAGE_BLOCKS - 3;
}

static uint32_t first_block(const generator *g, uint32_t page)
{
    return (g->first_page + page % PS2_RANDOM_PAGES) * RG_GS_PAGE_BLOCKS % RG_GS_MEMORY_BLOCKS;
}

static uint32_t random_page(generator *g)
{
    uint32_t half = HALF * below(g, 2);
    return half + below(g, g->spread);
}

static uint32_t random_format(generator *g)
{
    return below(g, 2) ? ONE_OF(&g->d, frame_formats) : ONE_OF(&g->d, indexed_formats);
}

static void place_buffers(generator *g)
{
    for (uint32_t i = 0; i < BUFFERS; i++) {
        rg_gs_buffer *buffer = &g->buffers[i];
        buffer->base = first_block(g, random_page(g));
        buffer->base += i >= FRAMES && below(g, 2) ? below(g, RG_GS_PAGE_BLOCKS) : 0;
        buffer->width = i < FRAMES ? (g->size.width + 63) / 64 : TEXTURE_SIDE / 64;
        buffer->width = rarely(g, 4) ? 1 + below(g, 3) : buffer->width;
        buffer->format = i < FRAMES ? ONE_OF(&g->d, frame_formats) : random_format(g);
    }
}

static rg_gs_buffer any_buffer(generator *g)
{
    rg_gs_buffer buffer = ONE_OF(&g->d, g->buffers);
    buffer.format = rarely(g, 4) ? random_format(g) : buffer.format;
    return buffer;
}

static void upload(generator *g, rg_gs_buffer buffer, rg_rect box)
{
    uint32_t pixels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (int i = 0; i < box.width * box.height; i++)
        pixels[i] = below(g, 16) ? roll(&g->d) : 0;
    rg_gs_packet_upload(g->stream, buffer, box, pixels);
}

static rg_rect random_box(generator *g)
{
    uint32_t side = below(g, 2) ? TEXTURE_SIDE : 32;
    rg_rect box;
    box.x = (int32_t)below(g, side / 2);
    box.y = (int32_t)below(g, side / 2);
    box.width = 1 + (int32_t)below(g, side - (uint32_t)box.x);
    box.height = 1 + (int32_t)below(g, side - (uint32_t)box.y);
    return box;
}

static void copy(generator *g)
{
    rg_gs_buffer from = any_buffer(g), to = any_buffer(g);
    if (rg_gs_pixel_bits(from.format) != rg_gs_pixel_bits(to.format))
        to.format = from.format;
    rg_rect box = random_box(g);
    set(g, RG_GS_BITBLTBUF,
        rg_gs_put(RG_GS_BITBLTBUF_SBP, from.base) | rg_gs_put(RG_GS_BITBLTBUF_SBW, from.width) |
            rg_gs_put(RG_GS_BITBLTBUF_SPSM, from.format) | rg_gs_put(RG_GS_BITBLTBUF_DBP, to.base) |
            rg_gs_put(RG_GS_BITBLTBUF_DBW, to.width) | rg_gs_put(RG_GS_BITBLTBUF_DPSM, to.format));
    uint64_t position =
        rg_gs_put(RG_GS_TRXPOS_DSAX, (uint32_t)box.x) | rg_gs_put(RG_GS_TRXPOS_DSAY, (uint32_t)box.y);
    position |= field_below(g, RG_GS_TRXPOS_SSAX, 16);
    position |= field_below(g, RG_GS_TRXPOS_SSAY, 16);
    /* Where the rows of a box lie on one another, only the forward order is promised. */
    bool is_too_wide =
        (uint32_t)(box.x + box.width) > (rg_gs_pixel_bits(to.format) > 8 ? to.width : to.width & ~1u) * 64;
    set(g, RG_GS_TRXPOS, position | field_below(g, RG_GS_TRXPOS_DIR, is_too_wide ? 1 : 4));
    set(g, RG_GS_TRXREG,
        rg_gs_put(RG_GS_TRXREG_RRW, (uint32_t)box.width) | rg_gs_put(RG_GS_TRXREG_RRH, (uint32_t)box.height));
    set(g, RG_GS_TRXDIR, 2);
}

/* ---- State ---- */

static uint64_t random_palette(generator *g, uint32_t format)
{
    static const uint32_t formats[] = {RG_GS_PSMCT32, RG_GS_PSMCT32, RG_GS_PSMCT16, RG_GS_PSMCT16S};
    uint32_t entry_format = ONE_OF(&g->d, formats);
    uint64_t fields = rg_gs_put(RG_GS_TEX0_PSM, format) | rg_gs_put(RG_GS_TEX0_CPSM, entry_format);
    fields |= rg_gs_put(RG_GS_TEX0_CBP, ONE_OF(&g->d, g->buffers).base);
    fields |= rg_gs_put(RG_GS_TEX0_CSM, entry_format == RG_GS_PSMCT16 && below(g, 2));
    fields |= field_below(g, RG_GS_TEX0_CSA, rg_gs_pixel_bits(format) != 4 ? 1 : entry_format ? 32 : 16);
    return fields | rg_gs_put(RG_GS_TEX0_CLD, below(g, 2) ? 1 : below(g, 6));
}

static void choose_filters(generator *g)
{
    for (uint32_t address = RG_GS_MIPTBP1; address <= RG_GS_MIPTBP2; address += 2) {
        uint64_t levels = 0;
        for (uint32_t i = 0; i < 3; i++) {
            rg_gs_buffer level = ONE_OF(&g->d, g->buffers);
            levels |= rg_gs_put(RG_GS_MIPTBP1_TBP1 + 2 * i, level.base) |
                      rg_gs_put(RG_GS_MIPTBP1_TBW1 + 2 * i, level.width);
        }
        set_own(g, address, levels);
    }
    uint64_t tex1 = field_below(g, RG_GS_TEX1_MMAG, 2);
    tex1 |= field_below(g, RG_GS_TEX1_MMIN, 6);
    tex1 |= field_below(g, RG_GS_TEX1_MXL, rarely(g, 2) ? 7 : 1);
    tex1 |= rg_gs_put(RG_GS_TEX1_LCM, rarely(g, 4));
    tex1 |= rg_gs_put(RG_GS_TEX1_MTBA, rarely(g, 4));
    tex1 |= field_below(g, RG_GS_TEX1_L, 3);
    set_own(g, RG_GS_TEX1, tex1 | rg_gs_put(RG_GS_TEX1_K, below(g, 80) - 16));
}

static void choose_wrapping(generator *g)
{
    uint64_t clamp = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t wrap = below(g, 4), min = below(g, TEXTURE_SIDE);
        uint32_t max =
            wrap == RG_GS_WRAP_REGION_CLAMP ? min + below(g, TEXTURE_SIDE - min) : below(g, TEXTURE_SIDE);
        clamp |= rg_gs_put(RG_GS_CLAMP_WMS + axis, wrap) | rg_gs_put(RG_GS_CLAMP_MINU + 2 * axis, min) |
                 rg_gs_put(RG_GS_CLAMP_MAXU + 2 * axis, max);
    }
    set_own(g, RG_GS_CLAMP, clamp);
}

static void choose_texture(generator *g)
{
    choose_filters(g);
    choose_wrapping(g);
    set(g, RG_GS_TEXA, random_bits(g));
    uint64_t texclut = rg_gs_put(RG_GS_TEXCLUT_CBW, 1 + below(g, 2));
    texclut |= field_below(g, RG_GS_TEXCLUT_COU, 4);
    set(g, RG_GS_TEXCLUT, texclut | field_below(g, RG_GS_TEXCLUT_COV, 32));

    rg_gs_buffer buffer = any_buffer(g);
    uint64_t tex0 = rg_gs_put(RG_GS_TEX0_TBP0, buffer.base) | rg_gs_put(RG_GS_TEX0_TBW, buffer.width) |
                    random_palette(g, buffer.format);
    tex0 |= field_below(g, RG_GS_TEX0_TW, 8);
    tex0 |= field_below(g, RG_GS_TEX0_TH, 8);
    tex0 |= field_below(g, RG_GS_TEX0_TCC, 2);
    set_own(g, RG_GS_TEX0, tex0 | field_below(g, RG_GS_TEX0_TFX, 4));
    if (rarely(g, 6))
        set_own(g, RG_GS_TEX2, random_palette(g, random_format(g)));
}

/* A Z buffer overlaps its own frame only if the two have one layout. Otherwise the order of pixels would
   show. */
static void choose_frame(generator *g)
{
    static const uint32_t z_formats[] = {RG_GS_PSMCT32, RG_GS_PSMCT24, RG_GS_PSMCT16, RG_GS_PSMCT16S};
    rg_gs_buffer frame = g->buffers[below(g, 2) ? 0 : below(g, FRAMES)];
    frame.format = rarely(g, 6) ? ONE_OF(&g->d, frame_formats) : frame.format;
    uint32_t page = frame.base / RG_GS_PAGE_BLOCKS, z_format = ONE_OF(&g->d, z_formats);
    set_own(g, RG_GS_FRAME,
            rg_gs_put(RG_GS_FRAME_FBP, page) | rg_gs_put(RG_GS_FRAME_FBW, frame.width) |
                rg_gs_put(RG_GS_FRAME_PSM, frame.format) |
                rg_gs_put(RG_GS_FRAME_FBMSK, rarely(g, 4) ? random_color(g) : 0));
    uint32_t z_page = page - g->first_page + HALF;
    if (rarely(g, 6)) {
        z_format = frame.format % 16;
        z_page = random_page(g);
    }
    set_own(g, RG_GS_ZBUF,
            rg_gs_put(RG_GS_ZBUF_ZBP, first_block(g, z_page) / RG_GS_PAGE_BLOCKS) |
                rg_gs_put(RG_GS_ZBUF_PSM, z_format) | rg_gs_put(RG_GS_ZBUF_ZMSK, below(g, 3) == 0));
}

static void choose_tests(generator *g)
{
    uint64_t test = rg_gs_put(RG_GS_TEST_ZTE, !rarely(g, 6));
    test |= field_below(g, RG_GS_TEST_ATE, 2);
    test |= field_below(g, RG_GS_TEST_ATST, 8);
    test |= rg_gs_put(RG_GS_TEST_AREF, random_color(g));
    test |= field_below(g, RG_GS_TEST_AFAIL, 4);
    test |= rg_gs_put(RG_GS_TEST_DATE, rarely(g, 6));
    test |= field_below(g, RG_GS_TEST_DATM, 2);
    set_own(g, RG_GS_TEST, test | rg_gs_put(RG_GS_TEST_ZTST, below(g, 16) ? 1 + below(g, 3) : RG_GS_Z_NEVER));
    set(g, RG_GS_SCANMSK, rarely(g, 4) ? below(g, 4) : 0);

    uint64_t scissor = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t side = axis ? g->size.height : g->size.width;
        uint32_t first = below(g, 4) ? 0 : below(g, side);
        uint32_t last = below(g, 4) ? side - 1 : below(g, side + side / 2);
        scissor |=
            rg_gs_put(RG_GS_SCISSOR_X0 + 2 * axis, first) | rg_gs_put(RG_GS_SCISSOR_X1 + 2 * axis, last);
    }
    set_own(g, RG_GS_SCISSOR, scissor);
}

static void choose_blending(generator *g)
{
    uint64_t alpha = rg_gs_put(RG_GS_ALPHA_FIX, random_color(g));
    for (uint32_t i = 0; i < 4; i++)
        alpha |= field_below(g, RG_GS_ALPHA_A + i, 3);
    set_own(g, RG_GS_ALPHA, alpha);
    set_own(g, RG_GS_FBA, rarely(g, 4));
    set(g, RG_GS_COLCLAMP, below(g, 4) != 0);
    set(g, RG_GS_PABE, rarely(g, 4));
    set(g, RG_GS_DTHE, rarely(g, 2));
    set(g, RG_GS_DIMX, random_bits(g));
    set(g, RG_GS_FOGCOL, random_color(g));
}

/* ---- Primitives ---- */

/* What the vertices of one run have in common. */
typedef struct {
    uint32_t position_mask, texel_start, texel_span, color_mask, color, z_mask, z;
    bool varies_q, gives_fog;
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
    uint64_t st = 0, uv = 0, xyz = rg_gs_put(RG_GS_XYZ2_Z, s->z | (roll(&g->d) & s->z_mask));
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t at = s->texel_start + (below(g, s->texel_span) & s->position_mask);
        st |= rg_gs_put(RG_GS_ST_S + axis, rg_bits_of(((float)at - 1024) / 1024));
        uv |= rg_gs_put(RG_GS_UV_U + axis, at);
        xyz |= rg_gs_put(RG_GS_XYZ2_X + axis, random_position(g, s, axis));
    }
    static const uint32_t kicks[2][2] = {{RG_GS_XYZ3, RG_GS_XYZ2}, {RG_GS_XYZF3, RG_GS_XYZF2}};
    const rg_gs_write writes[] = {{RG_GS_RGBAQ, color | rg_gs_put(RG_GS_RGBAQ_Q, rg_bits_of(q))},
                                  {RG_GS_ST, st},
                                  {RG_GS_UV, uv},
                                  {kicks[s->gives_fog][below(g, 8) != 0], xyz}};
    rg_gs_packet_set(g->stream, writes, 4);
}

static void start_primitives(generator *g)
{
    uint64_t type = rarely(g, 4) ? below(g, RG_GS_TRIANGLES) : RG_GS_TRIANGLES + below(g, 4);
    uint64_t attributes = rg_gs_put(RG_GS_PRIM_CTXT, g->context) | field_below(g, RG_GS_PRIM_IIP, 2);
    attributes |= rg_gs_put(RG_GS_PRIM_TME, below(g, 4) != 0);
    attributes |= rg_gs_put(RG_GS_PRIM_FGE, rarely(g, 3));
    attributes |= field_below(g, RG_GS_PRIM_ABE, 2);
    attributes |= field_below(g, RG_GS_PRIM_FST, 2);
    uint64_t ignored = (uint64_t)below(g, 256) << 3;
    bool uses_prmode = rarely(g, 4);
    set(g, RG_GS_PRMODECONT, !uses_prmode);
    set(g, RG_GS_PRIM, type | (uses_prmode ? ignored : attributes));
    set(g, RG_GS_PRMODE, uses_prmode ? attributes : ignored);
    set(g, RG_GS_FOG, random_bits(g));
}

static void add_primitives(generator *g)
{
    static const uint32_t color_masks[] = {0, 0x7f7f7f7f, UINT32_MAX, UINT32_MAX},
                          z_masks[] = {0, 3, 0x1ffff, UINT32_MAX};
    start_primitives(g);
    style s;
    s.position_mask = below(g, 2) ? UINT32_MAX : ~15u;
    s.texel_start = below(g, 2048);
    s.texel_span = 16u << below(g, 10);
    s.color_mask = ONE_OF(&g->d, color_masks);
    s.color = s.color_mask ? 0 : 0x80808080;
    s.z_mask = ONE_OF(&g->d, z_masks);
    s.z = below(g, 4) << 30 & ~s.z_mask;
    s.varies_q = below(g, 2);
    s.gives_fog = rarely(g, 3);
    s.q_sign = below(g, 8) ? 1 : -1;
    for (uint32_t count = 3 + below(g, 6); count; count--)
        add_vertex(g, &s);
}

static void take_step(generator *g)
{
    if (below(g, 4) == 0) {
        rg_gs_buffer buffer = any_buffer(g);
        upload(g, buffer, random_box(g));
    }
    if (below(g, 5) == 0)
        copy(g);
    g->context ^= rarely(g, 3);
    void (*const choices[])(generator *) = {choose_frame, choose_texture, choose_tests, choose_blending};
    for (uint32_t i = 0; i < COUNT(choices); i++)
        if (below(g, 2))
            choices[i](g);
    add_primitives(g);
}

bool ps2_random_stream(rg_gs_packet *stream, rg_size picture, uint64_t seed, rg_error *error)
{
    generator g = {.d = {seed},
                   .stream = stream,
                   .size = {rg_umin(picture.width, WIDEST), rg_umin(picture.height, WIDEST)},
                   .first_page = ps2_random_first_page(seed)};
    g.is_plain = below(&g, 4) == 0;
    g.spread = below(&g, 2) ? 3 : 16;
    for (uint32_t axis = 0; axis < 2; axis++)
        g.offset[axis] = 16384 + below(&g, 16384);
    place_buffers(&g);
    for (uint32_t i = 0; i < BUFFERS; i++)
        if (below(&g, 4) < (i < FRAMES ? 1 : 3))
            upload(&g, g.buffers[i], (rg_rect){0, 0, TEXTURE_SIDE, TEXTURE_SIDE});
    for (g.context = 0; g.context < 2; g.context++) {
        set_own(&g, RG_GS_XYOFFSET,
                rg_gs_put(RG_GS_XYOFFSET_OFX, g.offset[0]) | rg_gs_put(RG_GS_XYOFFSET_OFY, g.offset[1]));
        choose_frame(&g);
        choose_texture(&g);
        choose_tests(&g);
        choose_blending(&g);
    }
    g.context = 0;
    for (int step = 0; step < STEPS; step++)
        take_step(&g);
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
