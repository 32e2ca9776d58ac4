#include "n64/stale.h"

#include <stdio.h>
#include <string.h>

static rg_n64_load writer_of(const rg_n64_tmem *tmem, uint32_t address)
{
    return tmem->writers[address / RG_N64_CELL_SIZE];
}

static bool is_palette(rg_n64_load load)
{
    return load.kind == RG_N64_PALETTE || load.kind == RG_N64_SPRITE_PALETTE;
}

void rg_n64_note_texture(rg_n64_history *history, const rg_n64_tmem *tmem, const rg_n64_sprite *sprite,
                         rg_rdpq_slice slice, rg_n64_load load)
{
    if (load.kind == RG_N64_UPLOAD)
        history->upload = load;
    history->described = load;
    history->borrowed = false;
    history->width = slice.s1 - slice.s0;
    history->height = slice.t1 - slice.t0;
    memcpy(history->bytes, tmem->bytes, sizeof history->bytes);
    for (uint32_t entry = 0; entry < RG_N64_PALETTE_SIZE; entry++) {
        uint16_t own = sprite->palette[sprite->format == RG_N64_CI4 ? entry % 16 : entry];
        uint16_t color = (uint16_t)rg_rdp_entry_at(tmem->bytes, entry, 0);
        history->entries[entry].own = own;
        history->entries[entry].expected = color;
        history->entries[entry].has_own =
            color == own && is_palette(writer_of(tmem, rg_rdp_entry_address(entry)));
    }
}

/* A palette may well follow its texture. It is taken as meant for the tile if it is the sprite's own, or if
   it was asked for by name and does not replace the sprite's own. */
void rg_n64_note_palette(rg_n64_history *history, const uint16_t *colors, int32_t first, int32_t count,
                         rg_n64_load load)
{
    for (int32_t entry = first; entry < first + count && entry < RG_N64_PALETTE_SIZE; entry++) {
        uint16_t color = colors[entry - first];
        bool is_own = color == history->entries[entry].own;
        if (is_own || (load.kind == RG_N64_PALETTE && !history->entries[entry].has_own)) {
            history->entries[entry].expected = color;
            history->entries[entry].has_own = is_own;
        }
    }
}

void rg_n64_note_borrowed(rg_n64_history *history, rg_n64_load load)
{
    history->described = load;
    history->borrowed = true;
}

typedef struct {
    char text[640];
} phrase;

/* Such as "the blit at a.lua:12". */
static phrase name_load(const rg_n64_tile_use *use, rg_n64_load load)
{
    static const char *const names[] = {[RG_N64_UPLOAD] = "upload",
                                        [RG_N64_BLIT] = "blit",
                                        [RG_N64_PALETTE] = "palette upload",
                                        [RG_N64_SPRITE_PALETTE] = "sprite's palette upload"};
    phrase result;
    snprintf(result.text, sizeof result.text, "the %s at %s:%u", names[load.kind],
             rg_frame_file_name(use->frame, load.origin.file), load.origin.line);
    return result;
}

static bool report(const rg_n64_tile_use *use, const char *problem, rg_n64_load culprit, rg_error *warning)
{
    rg_n64_load own = use->blitting ? use->history->described : use->history->upload;
    bool loaded = own.kind != RG_N64_NO_LOAD;
    return rg_fail(warning, RG_ERROR_INPUT, "tile %u %s%s%s%s%s", use->tile_number,
                   loaded ? "was loaded by " : "was never loaded", loaded ? name_load(use, own).text : "",
                   *problem ? (loaded ? ", but " : "; ") : "", problem,
                   culprit.kind != RG_N64_NO_LOAD ? name_load(use, culprit).text : "");
}

static bool entry_is_fresh(const rg_n64_tile_use *use, uint32_t entry, rg_error *warning)
{
    rg_n64_load writer = writer_of(use->tmem, rg_rdp_entry_address(entry));
    if (is_palette(writer) &&
        rg_rdp_entry_at(use->tmem->bytes, entry, 0) == use->history->entries[entry].expected)
        return true;
    phrase problem;
    snprintf(problem.text, sizeof problem.text, "its palette entry %u was %s", entry,
             writer.kind == RG_N64_NO_LOAD ? "never loaded" : "overwritten by ");
    return report(use, problem.text, writer, warning);
}

static bool texel_is_fresh(const rg_n64_tile_use *use, int32_t i, int32_t j, rg_error *warning)
{
    const rg_n64_history *history = use->history;
    uint32_t address = rg_rdp_texel_address(&use->reading, i, j);
    rg_rdp_reading without_palette = use->reading;
    without_palette.tlut = false;
    if (address != rg_rdp_texel_address(&without_palette, i, j))
        return report(use, "it reaches past byte 2048, and a TLUT mode reads texels only below that",
                      (rg_n64_load){0}, warning);

    uint32_t texel = rg_rdp_texel_at(use->tmem->bytes, &use->reading, i, j);
    uint32_t changed = texel ^ rg_rdp_texel_at(history->bytes, &use->reading, i, j);
    if (changed) {
        bool in_upper_half = rg_rdp_is_split(&use->reading) && changed >> 16 == 0;
        return report(use, "its bytes in TMEM were overwritten by ",
                      writer_of(use->tmem, in_upper_half ? address + RG_RDP_TMEM_HALF : address), warning);
    }
    return true;
}

bool rg_n64_is_fresh(const rg_n64_tile_use *use, rg_error *warning)
{
    const rg_n64_history *history = use->history;
    if (history->described.kind == RG_N64_NO_LOAD)
        return report(use, "", history->described, warning);
    if (history->borrowed)
        return report(use, "its descriptor was borrowed and overwritten by ", history->described, warning);
    if (history->described.kind == RG_N64_BLIT && !use->blitting)
        return report(use, "its descriptor was overwritten by ", history->described, warning);

    bool used[RG_N64_PALETTE_SIZE] = {false};
    for (int32_t j = 0; j < history->height; j++) {
        for (int32_t i = 0; i < history->width; i++) {
            if (!texel_is_fresh(use, i, j, warning))
                return false;
            if (use->reading.tlut)
                used[rg_rdp_entry_of(&use->reading, rg_rdp_texel_at(use->tmem->bytes, &use->reading, i, j))] =
                    true;
        }
    }
    for (uint32_t entry = 0; entry < RG_N64_PALETTE_SIZE; entry++)
        if (used[entry] && !entry_is_fresh(use, entry, warning))
            return false;
    return true;
}
