/* Remembers what each tile was loaded with, to notice a draw that reads something else. */
#ifndef RG_N64_STALE_H
#define RG_N64_STALE_H

#include "n64/formats.h"
#include "n64/rdpq.h"

/* One load of TMEM. */
typedef struct {
    enum { RG_N64_NO_LOAD, RG_N64_UPLOAD, RG_N64_BLIT, RG_N64_PALETTE, RG_N64_SPRITE_PALETTE } kind;
    rg_origin origin;
} rg_n64_load;

enum { RG_N64_CELL_SIZE = 4 }; /* every load writes whole cells of this many bytes */

typedef struct {
    const uint8_t *bytes;
    rg_n64_load writers[RG_RDP_TMEM_SIZE / RG_N64_CELL_SIZE];
} rg_n64_tmem;

/* Zeroed, it describes a tile that was never loaded. */
typedef struct {
    rg_n64_load upload;    /* the last one that was meant for this tile */
    rg_n64_load described; /* whichever load set the descriptor last */
    bool borrowed;         /* that load only needed a spare tile */
    int32_t width, height;
    uint8_t bytes[RG_RDP_TMEM_SIZE]; /* TMEM just after the load */
    struct {
        uint16_t own;      /* what the sprite's palette would put here */
        uint16_t expected; /* what the tile is meant to find */
        bool has_own;      /* a palette upload did put it here */
    } entries[RG_N64_PALETTE_SIZE];
} rg_n64_history;

/* Call each after the load has changed TMEM. */
void rg_n64_note_texture(rg_n64_history *history, const rg_n64_tmem *tmem, const rg_n64_sprite *sprite,
                         rg_rdpq_slice slice, rg_n64_load load);
void rg_n64_note_palette(rg_n64_history *history, const uint16_t *colors, int32_t first, int32_t count,
                         rg_n64_load load);
void rg_n64_note_borrowed(rg_n64_history *history, rg_n64_load load);

typedef struct {
    const rg_frame *frame;
    const rg_n64_tmem *tmem;
    rg_rdp_reading reading;
    const rg_n64_history *history;
    uint32_t tile_number;
    bool blitting; /* the draw is a blit's own */
} rg_n64_tile_use;

/* False, with the reason in `warning`, if the tile does not hold what it was given. */
bool rg_n64_is_fresh(const rg_n64_tile_use *use, rg_error *warning);

#endif
