/* Where the pixels of each format lie in memory, whose cells are its 32-bit words. */
#ifndef RG_PS2_LAYOUT_H
#define RG_PS2_LAYOUT_H

#include "console/pages.h"
#include "console/rects.h"
#include "ps2/memory.h"
#include "ps2/registers.h"

enum {
    RG_GS_BLOCK_CELLS = RG_GS_BLOCK_BYTES / 4,
    RG_GS_CELLS = RG_GS_MEMORY_BLOCKS * RG_GS_BLOCK_CELLS,
    RG_GS_PAGES = RG_GS_MEMORY_BLOCKS / RG_GS_PAGE_BLOCKS,
    RG_GS_PAGE_CELLS_LOG2 = 11,
    RG_GS_Z_BLOCKS = 24, /* the bits of a block's number that Z formats flip */
    RG_GS_WIDEST_PAGE = 128,
};

/* A pixel's index in its page is the number of its block, then of its word, then of its part of that. */
typedef struct {
    const char *order;                    /* the bits of x and y that make the index, highest first */
    uint32_t parts_log2;                  /* pixels in a word */
    uint32_t page_log2[2], block_log2[2]; /* width and height */
    bool twists;                          /* x2 stands for x2 ^ y1 ^ y2 */
} rg_gs_layout;

typedef struct {
    const rg_gs_layout *layout;
    uint32_t bits; /* 0 if there is no such format */
    uint32_t first_bit;
    bool is_z;
} rg_gs_format;

const rg_gs_format *rg_gs_format_of(uint32_t psm);

static inline uint32_t rg_gs_pixel_mask(const rg_gs_format *format)
{
    return (uint32_t)((1ull << format->bits) - 1);
}

/* A 16-bit colour as bytes. Its alpha is 0x80 or 0. */
static inline uint32_t rg_gs_unpacked(uint32_t bits)
{
    return (bits << 3 & 0xf8) | (bits << 6 & 0xf800) | (bits << 9 & 0xf80000) | (bits << 16 & 0x80000000);
}

static inline bool rg_gs_is_indexed(uint32_t psm)
{
    return rg_gs_pixel_bits(psm) == 8 || rg_gs_pixel_bits(psm) == 4;
}

/* The bits of a word that pixels of the format may use. */
uint32_t rg_gs_word_mask(uint32_t psm);
/* The bit of the index that bit `bit` of x (axis 0) or y gives. */
uint32_t rg_gs_index_bit(const rg_gs_layout *layout, uint32_t axis, uint32_t bit);

uint32_t rg_gs_pages_across(rg_gs_buffer buffer);
/* Counted from the buffer's base. */
uint32_t rg_gs_page_of(rg_gs_buffer buffer, int32_t x, int32_t y);
/* At least the cells of a box that is not empty. The range is not wrapped. */
rg_console_range rg_gs_cells_of(rg_gs_buffer buffer, rg_rect box);
/* Whether the box keeps to the buffer's width and to one round of memory, so that no two of its pixels lie in
   the same place. */
bool rg_gs_is_plain(rg_gs_buffer buffer, rg_rect box);

static inline bool rg_gs_same_buffer(rg_gs_buffer a, rg_gs_buffer b)
{
    return a.base == b.base && a.width == b.width && a.format == b.format;
}

/* Tables for finding many pixels of one buffer. */
typedef struct {
    rg_gs_buffer buffer;
    const rg_gs_format *format;
    uint32_t pages_across;
    uint16_t indices[2][RG_GS_WIDEST_PAGE]; /* what x and y give, to be joined by exclusive or */
} rg_gs_map;

typedef struct {
    uint32_t cell, first_bit;
} rg_gs_place;

void rg_gs_map_init(rg_gs_map *map, rg_gs_buffer buffer);
/* The same for a map that is zeroed or in use, and quick if the layout stays. */
void rg_gs_map_reuse(rg_gs_map *map, rg_gs_buffer buffer);

static inline rg_gs_place rg_gs_locate(const rg_gs_map *map, uint32_t x, uint32_t y)
{
    const rg_gs_format *format = map->format;
    const rg_gs_layout *layout = format->layout;
    uint32_t page = (y >> layout->page_log2[1]) * map->pages_across + (x >> layout->page_log2[0]);
    uint32_t index = map->indices[0][x % RG_GS_WIDEST_PAGE] ^ map->indices[1][y % RG_GS_WIDEST_PAGE];
    uint32_t cell = map->buffer.base * RG_GS_BLOCK_CELLS + (page << RG_GS_PAGE_CELLS_LOG2) +
                    (index >> layout->parts_log2);
    return (rg_gs_place){(cell ^ (format->is_z ? RG_GS_Z_BLOCKS * RG_GS_BLOCK_CELLS : 0)) % RG_GS_CELLS,
                         format->first_bit + (index << (5 - layout->parts_log2)) % 32};
}

/* A pixel that is known while recording. */
static inline uint32_t rg_gs_get_pixel(const rg_console_pages *pages, const rg_gs_map *map, uint32_t x,
                                       uint32_t y)
{
    rg_gs_place place = rg_gs_locate(map, x, y);
    return pages->cells[place.cell] >> place.first_bit & rg_gs_pixel_mask(map->format);
}

/* Returns whether the known bits changed. Call rg_console_begin_write first. */
static inline bool rg_gs_put_pixel(rg_console_pages *pages, const rg_gs_map *map, uint32_t x, uint32_t y,
                                   uint32_t value)
{
    rg_gs_place place = rg_gs_locate(map, x, y);
    uint32_t before = pages->cells[place.cell];
    rg_console_put(pages, place.cell, value << place.first_bit,
                   rg_gs_pixel_mask(map->format) << place.first_bit);
    return pages->cells[place.cell] != before;
}

#endif
