/* A console's memory as a run of 32-bit cells, whose meaning is the front end's.

   Bits that only the host wrote are known while recording. Bits that were drawn are not: they lie in
   snapshots, which never change, and each page remembers the one that holds its latest copy. So no work is
   ever in proportion to the size of memory. What is still in a working target is memory.h's concern. */
#ifndef RG_CONSOLE_PAGES_H
#define RG_CONSOLE_PAGES_H

#include "console/queue.h"

enum { RG_CONSOLE_PAGE = 1024, RG_CONSOLE_MOST_CELLS = 1 << 22 };

/* Cells from `first` on, continuing at 0 after the last. */
typedef struct {
    uint32_t first, count;
} rg_console_range;

/* Cells as a program reads them: see rg_console_read_cell. */
typedef struct {
    rg_texture texture;
    uint32_t first; /* the cell in its first texel */
} rg_console_view;

typedef struct {
    rg_console_view copy;
    bool written; /* otherwise it is all zeros */
    bool drawn;   /* it may have unknown bits */
    bool stale;   /* the host has written since `copy` was made */
} rg_console_page;

typedef struct {
    uint32_t cell_count; /* a power of two, from one page to RG_CONSOLE_MOST_CELLS */
    uint32_t *cells;
    uint32_t *unknown; /* for each cell, the bits that only the page's copy has; `cells` has 0 there */
    rg_console_page *pages;
} rg_console_pages;

bool rg_console_pages_init(rg_console_pages *pages, uint32_t cell_count, rg_error *error);
void rg_console_pages_free(rg_console_pages *pages);

/* Writes the bits of `mask`. Call rg_console_begin_write first. */
static inline void rg_console_put(rg_console_pages *pages, uint32_t cell, uint32_t value, uint32_t mask)
{
    cell &= pages->cell_count - 1;
    rg_console_page *page = &pages->pages[cell / RG_CONSOLE_PAGE];
    pages->cells[cell] = (pages->cells[cell] & ~mask) | (value & mask);
    page->written = page->stale = true;
    if (page->drawn)
        pages->unknown[cell] &= ~mask;
}

bool rg_console_ranges_meet(const rg_console_pages *pages, rg_console_range a, rg_console_range b);
bool rg_console_pages_are_blank(const rg_console_pages *pages, rg_console_range range);
bool rg_console_pages_are_known(const rg_console_pages *pages, rg_console_range range, uint32_t mask);

/* Brings the pages of a range that is not empty into one texture, unless they are in one already. */
bool rg_console_pages_view(rg_console_pages *pages, rg_console_queue *queue, rg_console_range range,
                           rg_origin origin, rg_console_view *view, rg_error *error);

/* Changes cells at replay, ahead of what waits in the queue. `state` has no target, and its program runs once
   for each cell of the range's pages. Uniform 0 is filled in here, for rg_console_own_cell. */
bool rg_console_pages_draw(rg_console_pages *pages, rg_console_queue *queue, rg_console_range range,
                           rg_console_state state, uint32_t *uniforms, rg_origin origin, rg_error *error);

/* ---- For programs ---- */

/* Such a program finds its cell's contents in this plane, and leaves the new ones there. */
enum { RG_CONSOLE_CELL_PLANE = RG_PLANE_EXTRA };

/* The number of the cell that it is running for. */
rg_value rg_console_own_cell(rg_builder *b, uint32_t cell_count);

/* A cell of the view that is the draw's texture `texture`; `first` is that view's. */
rg_value rg_console_read_cell(rg_builder *b, uint32_t cell_count, uint32_t texture, rg_value first,
                              rg_value cell);
/* The word at x, y of a snapshot of a plane. */
rg_value rg_console_fetch(rg_builder *b, uint32_t texture, rg_value x, rg_value y);

#endif
