/* Turning a window of a texture into colours, with wrapping, palette and TEXA applied: while recording if
   only the host wrote it, and otherwise by a draw. */
#ifndef RG_PS2_DECODE_H
#define RG_PS2_DECODE_H

#include "ps2/palette.h"
#include "ps2/texture.h"

/* A window has a colour for each of its indices, and for one more column.

   Known colours start the buffer, row after row. For filtering, each is followed by the one below it, so that
   a sample's four lie together. Drawn colours are in the texture, with one more row for filtering.

   For `explain`, the buffer ends with the address of each texel's rg_console_source, and those. */
typedef struct {
    rg_gs_range indices[2];
    rg_buffer buffer;
    rg_texture drawn;
    uint32_t sources;     /* where the addresses start */
    uint32_t source_step; /* 0 if one address serves all texels, otherwise 1 */
} rg_gs_window;

/* All that a texture is read from. */
typedef struct {
    rg_console console;
    rg_gs_palette palette;
    rg_gs_writers writers;
} rg_gs_storage;

static inline uint32_t rg_gs_window_size(const rg_gs_texture *texture, const rg_gs_range indices[2])
{
    return (rg_gs_range_length(indices[0]) + 1) * rg_gs_range_length(indices[1]) * texture->rows;
}

/* Fills in the colours of an indexed texture, and returns how many there are; 0 if they are not known. */
uint32_t rg_gs_known_colors(const rg_gs_palette *palette, const rg_gs_texture *texture,
                            uint32_t colors[RG_GS_PALETTE_SIZE]);

/* Both fill in a window whose indices are set. */
bool rg_gs_decode_known(rg_gs_storage *storage, const rg_gs_texture *texture, const uint32_t *colors,
                        rg_gs_window *window, rg_error *error);
bool rg_gs_decode_drawn(rg_gs_storage *storage, const rg_gs_texture *texture, rg_gs_window *window,
                        rg_error *error);

#endif
