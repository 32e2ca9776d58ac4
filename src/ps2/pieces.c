#include "ps2/pieces.h"

enum {
    BLOCK_ROWS = 8, /* the pixels of a frame and a Z buffer of one layout that collide are further apart */
    LOWEST_PAGE = 32,
    TALLEST_PAGE = 128,
    WIDER_THAN_ANY = 128, /* in 64 pixels */
};

typedef struct {
    rg_gs_piece whole;
    uint32_t count;
    rg_gs_piece_visitor *visit;
    void *context;
    rg_error *error;
} cutting;

static bool is_plain(const cutting *self, rg_rect box)
{
    return rg_gs_is_plain(self->whole.buffers[0], box) &&
           (self->count == 1 || rg_gs_is_plain(self->whole.buffers[1], box));
}

static const uint32_t *page_log2(rg_gs_buffer buffer)
{
    return rg_gs_format_of(buffer.format)->layout->page_log2;
}

static bool visit_moved(const cutting *self, rg_gs_piece piece, rg_rect box, int32_t across, int32_t down)
{
    piece.box = (rg_rect){box.x + across, box.y + down, box.width, box.height};
    piece.shift[0] = across;
    piece.shift[1] = down;
    piece.is_whole = false;
    return self->visit(self->context, &piece, self->error);
}

static bool can_fold(const cutting *self)
{
    rg_gs_buffer first = self->whole.buffers[0], last = self->whole.buffers[self->count - 1];
    rg_rect box = self->whole.box;
    return rg_gs_pages_across(first) && page_log2(first)[1] == page_log2(last)[1] &&
           rg_gs_page_of(first, box.x + box.width - 1, box.y + box.height - 1) < RG_GS_PAGES;
}

/* What passes the width lies at the left of the same buffer, a page further down. So it stays one image. */
static bool fold(const cutting *self)
{
    rg_gs_buffer buffer = self->whole.buffers[0];
    rg_rect box = self->whole.box;
    int32_t width = (int32_t)(rg_gs_pages_across(buffer) << page_log2(buffer)[0]);
    for (int32_t turn = (box.x + box.width - 1) / width; turn >= box.x / width; turn--) {
        rg_rect part = rg_rect_within(box, (rg_rect){turn * width, box.y, width, box.height});
        if (!visit_moved(self, self->whole, part, -turn * width, turn << page_log2(buffer)[1]))
            return false;
    }
    return true;
}

/* A strip lies in one row of pages, so any buffer that is wide enough and starts in the right place has it.
 */
static bool visit_strip(const cutting *self, rg_rect strip)
{
    rg_gs_piece piece = self->whole;
    if (is_plain(self, strip))
        return visit_moved(self, piece, strip, 0, 0);
    int32_t y = strip.y % TALLEST_PAGE;
    for (rg_gs_buffer *buffer = piece.buffers; buffer < piece.buffers + self->count; buffer++) {
        uint32_t page = rg_gs_page_of(*buffer, 0, strip.y);
        buffer->width = WIDER_THAN_ANY;
        buffer->base += (page - rg_gs_page_of(*buffer, 0, y)) * RG_GS_PAGE_BLOCKS;
        buffer->base %= RG_GS_MEMORY_BLOCKS;
    }
    return visit_moved(self, piece, strip, 0, y - strip.y);
}

bool rg_gs_visit_pieces(const rg_console_pages *pages, const rg_gs_buffer *buffers, uint32_t count,
                        rg_rect box, rg_gs_piece_visitor *visit, void *context, rg_error *error)
{
    const cutting self = {
        {{buffers[0], buffers[count - 1]}, box, .is_whole = true}, count, visit, context, error};
    bool overlap = count == 2 && rg_console_ranges_meet(pages, rg_gs_cells_of(buffers[0], box),
                                                        rg_gs_cells_of(buffers[1], box));
    if (!overlap && is_plain(&self, box))
        return visit(context, &self.whole, error);
    if (!overlap && can_fold(&self))
        return fold(&self);
    int32_t rows = overlap ? BLOCK_ROWS : LOWEST_PAGE;
    for (int32_t y = box.y - box.y % rows; y < box.y + box.height; y += rows)
        if (!visit_strip(&self, rg_rect_within(box, (rg_rect){box.x, y, box.width, rows})))
            return false;
    return true;
}
