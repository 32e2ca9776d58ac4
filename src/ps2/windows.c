#include "ps2/windows.h"

/* A texture that keeps changing must not cost its whole size at each small draw. So a window holds only what
   is read, until such windows have cost a fair share of the whole. Both figures are in texels. */
enum { SMALL_TEXTURE = 128 * 128, COST_OF_A_WINDOW = 2048 };

typedef struct {
    const rg_gs_texture *texture;
    const rg_gs_palette *palette;
    bool has_looked; /* for the colours */
    uint32_t color_count;
    uint32_t colors[RG_GS_PALETTE_SIZE];
} request;

static uint32_t count_colors(request *wanted)
{
    if (!wanted->has_looked && rg_gs_is_indexed(wanted->texture->buffer.format))
        wanted->color_count = rg_gs_known_colors(wanted->palette, wanted->texture, wanted->colors);
    wanted->has_looked = true;
    return wanted->color_count;
}

static bool shows(rg_gs_kept_window *kept, request *wanted)
{
    if (!kept->window.buffer.id || memcmp(&kept->texture, wanted->texture, sizeof kept->texture) != 0)
        return false;
    if (!rg_gs_is_indexed(kept->texture.buffer.format) || kept->palette_version == wanted->palette->version)
        return true;
    if (!kept->color_count || count_colors(wanted) != kept->color_count ||
        memcmp(kept->colors, wanted->colors, kept->color_count * sizeof *kept->colors) != 0)
        return false;
    kept->palette_version = wanted->palette->version;
    return true;
}

static bool serves(const rg_gs_kept_window *kept, const rg_gs_range indices[2])
{
    for (int axis = 0; axis < 2; axis++) {
        rg_gs_range has = kept->window.indices[axis];
        if (!rg_gs_range_contains(has, indices[axis]) &&
            !rg_gs_range_contains(has, rg_gs_whole_range(kept->texture.wrap[axis])))
            return false;
    }
    return true;
}

static rg_console_range cells_of(const rg_gs_texture *texture, const rg_gs_range indices[2])
{
    return rg_gs_cells_of(texture->buffer, rg_gs_texel_box(texture, indices));
}

static bool is_known(const rg_gs_storage *storage, request *wanted, const rg_gs_range indices[2])
{
    uint32_t format = wanted->texture->buffer.format;
    return (!rg_gs_is_indexed(format) || count_colors(wanted)) &&
           rg_console_is_known(&storage->console, cells_of(wanted->texture, indices),
                               rg_gs_word_mask(format));
}

static bool decode(rg_gs_windows *windows, rg_gs_storage *storage, request *wanted,
                   const rg_gs_range indices[2], uint64_t spent, rg_error *error)
{
    const rg_gs_texture *texture = wanted->texture;
    const rg_gs_range whole[2] = {rg_gs_whole_range(texture->wrap[0]), rg_gs_whole_range(texture->wrap[1])};
    bool known = is_known(storage, wanted, indices);
    uint64_t affordable = 4 * spent + (known ? SMALL_TEXTURE + 2 * rg_gs_window_size(texture, indices) : 0);
    if (rg_gs_window_size(texture, whole) <= affordable) {
        bool all_known = known && is_known(storage, wanted, whole);
        if (all_known == known || rg_gs_window_size(texture, whole) <= 4 * spent) {
            indices = whole;
            known = all_known;
        }
    }

    windows->last_found = windows->taken++ % RG_GS_KEPT_WINDOWS;
    rg_gs_kept_window *kept = &windows->slots[windows->last_found];
    kept->texture = *texture;
    kept->window = (rg_gs_window){.indices = {indices[0], indices[1]}};
    kept->cells = cells_of(texture, indices);
    kept->palette_version = wanted->palette->version;
    kept->color_count = count_colors(wanted);
    memcpy(kept->colors, wanted->colors, kept->color_count * sizeof *kept->colors);
    if (!known)
        return rg_gs_decode_drawn(storage, texture, &kept->window, error);
    windows->texels += rg_gs_window_size(texture, indices);
    return rg_within_limit(windows->texels, RG_GS_MAX_DECODED_TEXELS, "texels in the versions of GS textures",
                           error) &&
           rg_gs_decode_known(storage, texture, kept->colors, &kept->window, error);
}

bool rg_gs_windows_get(rg_gs_windows *windows, rg_gs_storage *storage, const rg_gs_texture *texture,
                       const rg_gs_range indices[2], rg_gs_window *window, rg_error *error)
{
    request wanted; /* its colours are filled in only if they are needed */
    wanted.texture = texture;
    wanted.palette = &storage->palette;
    wanted.has_looked = false;
    wanted.color_count = 0;
    uint64_t spent = 0;
    uint32_t count = rg_umin(windows->taken, RG_GS_KEPT_WINDOWS);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = (windows->last_found + count - i) % count;
        rg_gs_kept_window *kept = &windows->slots[slot];
        if (!shows(kept, &wanted))
            continue;
        if (serves(kept, indices)) {
            windows->last_found = slot;
            *window = kept->window;
            return true;
        }
        spent += COST_OF_A_WINDOW + rg_gs_window_size(texture, kept->window.indices);
    }
    if (!decode(windows, storage, &wanted, indices, spent, error))
        return false;
    *window = windows->slots[windows->last_found].window;
    return true;
}

void rg_gs_windows_forget(rg_gs_windows *windows, const rg_console_pages *pages, rg_console_range cells,
                          uint32_t mask)
{
    for (uint32_t i = 0; i < rg_umin(windows->taken, RG_GS_KEPT_WINDOWS); i++) {
        rg_gs_kept_window *kept = &windows->slots[i];
        if (kept->window.buffer.id && rg_console_ranges_meet(pages, kept->cells, cells) &&
            rg_gs_word_mask(kept->texture.buffer.format) & mask)
            kept->window.buffer.id = 0;
    }
}
