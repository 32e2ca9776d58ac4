/* TMEM cannot change during a primitive, so texels that the host wrote are decoded once, while recording. */
#include "rdp/engine.h"

enum { COPIES = 4 };

static bool entry_is_drawn(const rg_rdp_tmem *tmem, uint32_t entry)
{
    return memchr(tmem->drawn + rg_rdp_entry_address(entry), true, RG_RDP_GROUP);
}

static bool needs_drawn_bytes(const rg_rdp_tmem *tmem, const rg_rdp_window *window)
{
    const rg_rdp_reading *reading = &window->reading;
    if (!memchr(tmem->drawn, true, sizeof tmem->drawn))
        return false;
    for (int32_t j = 0; j < window->rows; j++) {
        for (int32_t i = 0; i < window->columns; i++) {
            if (rg_rdp_texel_at((const uint8_t *)tmem->drawn, reading, i, j) ||
                tmem->drawn[rg_rdp_texel_address(reading, i, j)])
                return true;
            if (reading->tlut &&
                entry_is_drawn(tmem, rg_rdp_entry_of(reading, rg_rdp_texel_at(tmem->bytes, reading, i, j))))
                return true;
        }
    }
    return false;
}

/* Only a palette that Load TLUT did not write has copies that differ. */
static bool copies_differ(const uint8_t *bytes, const rg_rdp_reading *reading, const uint32_t *texels,
                          uint32_t count)
{
    for (uint32_t i = 0; reading->tlut && i < count; i++) {
        const uint8_t *entry = bytes + rg_rdp_entry_address(rg_rdp_entry_of(reading, texels[i]));
        if (memcmp(entry, entry + 2, RG_RDP_GROUP - 2) != 0)
            return true;
    }
    return false;
}

static bool decode(rg_rdp *rdp, rg_rdp_view *view, rg_error *error)
{
    const rg_rdp_window *window = &view->window;
    const uint8_t *bytes = rdp->tmem.bytes;
    uint32_t count = (uint32_t)(window->columns * window->rows);
    uint32_t *texels = rg_console_pool_begin(&rdp->console.queue, COPIES * count, error), *next = texels;
    if (!texels)
        return false;
    for (int32_t j = 0; j < window->rows; j++)
        for (int32_t i = 0; i < window->columns; i++)
            *next++ = rg_rdp_texel_at(bytes, &window->reading, i, j);
    uint32_t copies = !rdp->state.wide && copies_differ(bytes, &window->reading, texels, count) ? COPIES : 1;
    for (uint32_t copy = copies; copy-- > 0;)
        for (uint32_t i = 0; i < count; i++)
            texels[copy * count + i] = rg_rdp_decode(bytes, &window->reading, texels[i], copy);
    view->start = rg_console_pool_end(&rdp->console.queue, copies * count);
    view->copy_stride = copies > 1 ? count : 0;
    return true;
}

static bool update(rg_rdp *rdp, const rg_rdp_window *window, rg_rdp_view *kept, rg_error *error)
{
    if (kept->version == rdp->tmem.version && kept->flushes == rdp->console.queue.flushes &&
        memcmp(&kept->window, window, sizeof *window) == 0)
        return true;
    rg_rdp_view view = {*window, rdp->tmem.version, rdp->console.queue.flushes,
                        .is_drawn = needs_drawn_bytes(&rdp->tmem, window)};
    rdp->work += 8 * (uint64_t)window->columns * (uint64_t)window->rows;
    if (!view.is_drawn && !decode(rdp, &view, error))
        return false;
    *kept = view;
    return true;
}

bool rg_rdp_prepare_views(rg_rdp *rdp, const rg_rdp_window windows[RG_RDP_TILES],
                          rg_rdp_view views[RG_RDP_TILES], rg_texture *texture, rg_error *error)
{
    texture->id = 0;
    for (uint32_t tile = 0; tile < RG_RDP_TILES; tile++) {
        if (!windows[tile].rows)
            continue;
        if (!update(rdp, &windows[tile], &rdp->views[tile], error))
            return false;
        views[tile] = rdp->views[tile];
        if (views[tile].is_drawn)
            return rg_rdp_draw_views(rdp, windows, views, texture, error);
    }
    return true;
}
