/* Texture memory, and the tiles that say how to read it. */
#ifndef RG_N64_TMEM_H
#define RG_N64_TMEM_H

#include "n64/rdpq.h"

enum {
    RG_N64_TMEM_SIZE = 4096,
    RG_N64_TMEM_HALF = 2048,
    RG_N64_CELL_SIZE = 4, /* every load writes whole cells of this many bytes */
};

/* One load of TMEM. */
typedef struct {
    enum { RG_N64_NO_LOAD, RG_N64_UPLOAD, RG_N64_BLIT, RG_N64_PALETTE, RG_N64_SPRITE_PALETTE } kind;
    rg_origin origin;
} rg_n64_load;

typedef struct {
    uint8_t bytes[RG_N64_TMEM_SIZE];
    rg_n64_load writers[RG_N64_TMEM_SIZE / RG_N64_CELL_SIZE];
} rg_n64_tmem;

typedef struct {
    int32_t lo, hi; /* in quarter texels */
    int32_t shift;
    int32_t period; /* a power of two, or 0 */
    bool mirror, clamp;
} rg_n64_axis;

enum { RG_N64_S, RG_N64_T, RG_N64_AXES };

typedef struct {
    rg_n64_format format;
    int32_t address, pitch, palette;
    rg_n64_axis axes[RG_N64_AXES];
} rg_n64_tile;

/* How many bytes one texture may take. */
int32_t rg_n64_capacity(rg_n64_format format);
/* 4-bit formats load whole bytes, so their slices grow to even columns. */
rg_rdpq_slice rg_n64_loaded_slice(rg_n64_format format, rg_rdpq_slice slice);
int32_t rg_n64_pitch(rg_n64_format format, int32_t width);

/* These return the number of bytes written. The slice is a loaded one. */
int32_t rg_n64_write_texture(rg_n64_tmem *tmem, const rg_n64_tile *tile, const rg_n64_sprite *sprite,
                             rg_rdpq_slice slice, rg_n64_load load);
int32_t rg_n64_write_palette(rg_n64_tmem *tmem, const uint16_t *colors, int32_t first, int32_t count,
                             rg_n64_load load);

/* Where texel (i, j) starts; RGBA32 keeps blue and alpha RG_N64_TMEM_HALF higher. */
uint32_t rg_n64_texel_address(const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i, int32_t j);
/* The texel's bits, from the bytes of TMEM or a copy of them. */
uint32_t rg_n64_texel_at(const uint8_t *bytes, const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i,
                         int32_t j);
/* The palette entry that those bits select. */
uint32_t rg_n64_entry_of(const rg_n64_tile *tile, uint32_t texel);
uint32_t rg_n64_entry_address(uint32_t entry);
uint16_t rg_n64_entry_at(const uint8_t *bytes, uint32_t entry);

/* The packed colour of texel (i, j), after any palette look-up. */
uint32_t rg_n64_texel_color(const rg_n64_tmem *tmem, const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i,
                            int32_t j);

#endif
