/* Decoding views at replay, where TMEM holds what was drawn. The formulas are those of tmem.c. */
#include "rdp/engine.h"
#include "rdp/stages.h"

enum { COPIES = 4, TMEM_ROW_BITS = 6 };
enum { START, COLUMNS, ROWS, LINE, ADDRESS, PALETTE, UNIFORMS };

static term byte_at(term address)
{
    term byte = rg_term_read(address.terms, RG_OP_FETCH, 0, bits_at(address, 0, TMEM_ROW_BITS),
                             down(address, TMEM_ROW_BITS));
    return within(byte, 0, 255);
}

static term halfword_at(term address)
{
    return either(up(byte_at(address), 8), byte_at(plus(address, 1)));
}

static term bytes_of(term red, term green, term blue, term alpha)
{
    return packed_rgba(&(rg_rdp_color){.channels = {red, green, blue, alpha}});
}

static term grey(term intensity, term alpha)
{
    return bytes_of(intensity, intensity, intensity, alpha);
}

static term expanded(int32_t format, int32_t size, term texel)
{
    term high = down(texel, 8), low = masked(texel, 255), is_solid = mul(masked(texel, 1), K(255));
    if (size == RG_RDP_4_BITS && format != RG_RDP_CI)
        return format == RG_RDP_IA ? grey(down(mul(down(texel, 1), K(73)), 1), is_solid)
                                   : mul(texel, K(0x11111111));
    if (size <= RG_RDP_8_BITS)
        return format == RG_RDP_IA ? grey(mul(down(texel, 4), K(17)), mul(masked(texel, 15), K(17)))
                                   : grey(texel, texel);
    if (format == RG_RDP_RGBA)
        return bytes_of(widen5(texel, 11), widen5(texel, 6), widen5(texel, 1), is_solid);
    return format == RG_RDP_IA && size == RG_RDP_16_BITS ? grey(high, low) : bytes_of(high, low, high, low);
}

static term split_texel(const rg_rdp_reading *reading, term address)
{
    term first = masked(address, ~1), upper = plus(address, RG_RDP_TMEM_HALF);
    if (reading->is_raw)
        return halfword_at(first);
    return bytes_of(byte_at(first), byte_at(plus(first, 1)), byte_at(upper),
                    byte_at(plus(upper, !rg_rdp_reads_yuv(reading))));
}

static term decoded(const rg_rdp_reading *reading, term address, term i, term palette, term copy)
{
    if (rg_rdp_is_split(reading))
        return split_texel(reading, address);
    term texel = reading->size >= RG_RDP_16_BITS ? halfword_at(address) : byte_at(address),
         entry = byte_at(address);
    if (reading->size == RG_RDP_4_BITS) {
        texel = masked(down_by(texel, up(masked(inverse(i), 1), 2)), 15);
        entry = add(up(palette, 4), texel);
    }
    if (reading->tlut) {
        texel = halfword_at(plus(add(up(entry, 3), up(copy, 1)), RG_RDP_TMEM_HALF));
        return reading->is_raw ? texel
                               : expanded(reading->tlut_ia ? RG_RDP_IA : RG_RDP_RGBA, RG_RDP_16_BITS, texel);
    }
    if (reading->is_raw)
        return mul(texel, K(reading->size == RG_RDP_4_BITS   ? 0x1111
                            : reading->size == RG_RDP_8_BITS ? 0x101
                                                             : 1));
    bool is_index = reading->format == RG_RDP_CI && reading->size == RG_RDP_4_BITS;
    return expanded(reading->format, reading->size, is_index ? entry : texel);
}

static void emit_decoder(rg_builder *b, const void *key)
{
    const rg_rdp_reading *reading = key;
    rg_terms terms = {.builder = b};
    term uniforms[UNIFORMS];
    for (uint32_t i = 0; i < UNIFORMS; i++)
        uniforms[i] = input(&terms, RG_OP_UNIFORM, i);
    term index =
        add(up(input(&terms, RG_OP_PIXEL_Y, 0), RG_RDP_VIEW_ROW_BITS), input(&terms, RG_OP_PIXEL_X, 0));
    index = sub(index, uniforms[START]);
    term row = apply(RG_OP_UDIV, index, uniforms[COLUMNS]), i = sub(index, mul(row, uniforms[COLUMNS]));
    term copy = reading->tlut ? apply(RG_OP_UDIV, row, uniforms[ROWS]) : K(0),
         j = sub(row, mul(copy, uniforms[ROWS]));
    term address = add(up(add(uniforms[ADDRESS], mul(uniforms[LINE], j)), 3),
                       down(mul(i, K(rg_rdp_texel_bits(reading))), 3));
    address = masked(flipped(address, up(masked(j, 1), 2)), rg_rdp_texel_room(reading) - 1);
    rg_term_output(&terms, RG_OUTPUT_PLANE + RG_PLANE_EXTRA,
                   decoded(reading, address, i, uniforms[PALETTE], copy));
    rg_terms_free(&terms);
}

static uint32_t texels_in(const rg_rdp_window *window)
{
    return (uint32_t)(window->columns * window->rows);
}

static uint32_t rows_for(const rg_rdp_window *window)
{
    return (texels_in(window) * (window->reading.tlut ? COPIES : 1) + RG_RDP_VIEW_ROW - 1) / RG_RDP_VIEW_ROW;
}

static bool draw_view(rg_rdp *rdp, rg_target target, const rg_rdp_window *window, uint32_t start,
                      rg_error *error)
{
    rg_rdp_reading key = window->reading;
    const uint32_t uniforms[UNIFORMS] = {start,
                                         (uint32_t)window->columns,
                                         (uint32_t)window->rows,
                                         (uint32_t)key.line,
                                         (uint32_t)key.address,
                                         (uint32_t)key.palette};
    key.line = key.address = key.palette = 0;
    rg_console_queue *queue = &rdp->console.queue;
    rg_console_state state = {
        .target = target,
        .program = rg_console_program(queue, "texels from TMEM", emit_decoder, &key, sizeof key, error),
        .uniform_count = UNIFORMS,
        .textures = {rdp->tmem.copy},
    };
    rg_rect rect = {0, (int32_t)(start / RG_RDP_VIEW_ROW), RG_RDP_VIEW_ROW, (int32_t)rows_for(window)};
    return rg_console_draw_now(queue, &state, uniforms, (rg_buffer){0}, rect, rdp->console.origin, error);
}

bool rg_rdp_draw_views(rg_rdp *rdp, const rg_rdp_window windows[RG_RDP_TILES],
                       rg_rdp_view views[RG_RDP_TILES], rg_texture *texture, rg_error *error)
{
    uint32_t rows = 0;
    for (uint32_t tile = 0; tile < RG_RDP_TILES; tile++) {
        views[tile].start = rows * RG_RDP_VIEW_ROW;
        views[tile].copy_stride =
            windows[tile].reading.tlut && !rdp->state.wide ? texels_in(&windows[tile]) : 0;
        rows += rows_for(&windows[tile]);
    }
    rg_rdp_drawn_views *kept = &rdp->drawn_views;
    *texture = kept->texture;
    if (kept->texture.id && kept->version == rdp->tmem.version &&
        memcmp(kept->windows, windows, sizeof kept->windows) == 0)
        return true;

    rg_frame *frame = rdp->console.queue.frame;
    rg_target target = rg_frame_add_target(frame, RG_RDP_VIEW_ROW, rows, error);
    if (!target.id || !rg_rdp_copy_tmem(rdp, error))
        return false;
    for (uint32_t tile = 0; tile < RG_RDP_TILES; tile++)
        if (windows[tile].rows && !draw_view(rdp, target, &windows[tile], views[tile].start, error))
            return false;
    rg_snapshot_desc plane = {.source = RG_SNAPSHOT_PLANE, .number = RG_PLANE_EXTRA};
    *texture = kept->texture = rg_frame_snapshot_of(frame, target, rdp->console.origin, &plane, error);
    kept->version = rdp->tmem.version;
    memcpy(kept->windows, windows, sizeof kept->windows);
    rdp->work += 8 * (uint64_t)rows * RG_RDP_VIEW_ROW;
    return texture->id;
}
