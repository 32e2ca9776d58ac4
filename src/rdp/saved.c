#include "rdp/saved.h"

#include "raster/replay.h"
#include "raster/shorthand.h"

#include <stdlib.h>

/* The picture has a page in each row, below TMEM. */
enum { TMEM_ROWS = RG_RDP_TMEM_SIZE / RG_CONSOLE_PAGE, CELL_BITS = 0x3ffff };

static void emit_read_back(rg_builder *b, const void *is_tmem)
{
    rg_value row = rg_with_int(b, RG_OP_MUL, rg_op0(b, RG_OP_PIXEL_Y, 0), RG_CONSOLE_PAGE);
    rg_value place = rg_op2(b, RG_OP_ADD, row, rg_op0(b, RG_OP_PIXEL_X, 0)), word;
    if (*(const uint32_t *)is_tmem) {
        rg_value x = rg_field(b, place, 0, RG_RDP_COPY_SIDE - 1);
        word = rg_console_fetch(b, 0, x, rg_with_int(b, RG_OP_UDIV, place, RG_RDP_COPY_SIDE));
    } else {
        rg_value cell = rg_op2(b, RG_OP_ADD, place, rg_uniform_word(b, 1));
        word = rg_console_read_cell(b, RG_CONSOLE_MOST_CELLS, 0, rg_uniform_word(b, 0), cell);
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, word);
}

/* `first` is the cell that goes to the start of row `top`. */
static bool draw_rows(rg_rdp *rdp, rg_console_view view, uint32_t first, uint32_t top, uint32_t rows,
                      rg_error *error)
{
    rg_console_queue *queue = &rdp->console.queue;
    uint32_t is_tmem = top < TMEM_ROWS, uniforms[] = {view.first, first - top * RG_CONSOLE_PAGE};
    rg_console_state state = {.uniform_count = 2, .textures = {view.texture}};
    state.program = rg_console_program(queue, "read back", emit_read_back, &is_tmem, sizeof is_tmem, error);
    return state.program.id && rg_console_draw_now(queue, &state, uniforms, (rg_buffer){0},
                                                   (rg_rect){0, (int32_t)top, RG_CONSOLE_PAGE, (int32_t)rows},
                                                   rdp->console.origin, error);
}

static bool draw_pages(rg_rdp *rdp, const bool has_page[RG_RDP_PAGES], rg_error *error)
{
    for (uint32_t page = 0, row = TMEM_ROWS, end; page < RG_RDP_PAGES; row += end - page, page = end + 1) {
        for (end = page; end < RG_RDP_PAGES && has_page[end];)
            end++;
        rg_console_range range = {page * RG_CONSOLE_PAGE, (end - page) * RG_CONSOLE_PAGE};
        rg_console_view view;
        if (range.count && !(rg_console_view_of(&rdp->console, range, &view, error) &&
                             draw_rows(rdp, view, range.first, row, end - page, error)))
            return false;
    }
    return true;
}

bool rg_rdp_save(rg_rdp *rdp, rg_rdp_saved *saved, rg_error *error)
{
    rg_console *console = &rdp->console;
    if (!rg_console_begin_write(console, (rg_console_range){0, RG_CONSOLE_MOST_CELLS}, error) ||
        !rg_console_flush(console, error) || !rg_rdp_copy_tmem(rdp, error))
        return false;
    uint32_t rows = TMEM_ROWS;
    for (uint32_t page = 0; page < RG_RDP_PAGES; page++) {
        saved->has_page[page] |= console->pages.pages[page].drawn;
        rows += saved->has_page[page];
    }
    if (!(saved->words = calloc(rows, RG_CONSOLE_PAGE * sizeof *saved->words)))
        return rg_fail_memory(error);
    return rg_frame_resize(console->queue.frame, RG_CONSOLE_PAGE, rows, error) &&
           draw_rows(rdp, (rg_console_view){rdp->tmem.copy, 0}, 0, 0, TMEM_ROWS, error) &&
           draw_pages(rdp, saved->has_page, error) &&
           rg_render(console->queue.frame, rg_pipeline_widest(), 1, (uint8_t *)saved->words, error);
}

void rg_rdp_restore(rg_rdp *rdp, const rg_rdp_saved *saved)
{
    const uint32_t *word = saved->words;
    for (uint32_t i = 0; i < RG_RDP_TMEM_SIZE; i++)
        rdp->tmem.bytes[i] = (uint8_t)*word++;
    for (uint32_t page = 0; page < RG_RDP_PAGES; page++)
        for (uint32_t i = 0; saved->has_page[page] && i < RG_CONSOLE_PAGE; i++)
            rg_console_put(&rdp->console.pages, page * RG_CONSOLE_PAGE + i, *word++, CELL_BITS);
}
