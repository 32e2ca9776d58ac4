/* Cutting a box into pieces in which no two pixels lie in the same place. That is needed where x passes a
   buffer's width, where a buffer wraps round memory, and where a frame overlaps its Z buffer. */
#ifndef RG_PS2_PIECES_H
#define RG_PS2_PIECES_H

#include "ps2/layout.h"

/* The pixels of `box` in `buffers` are those that were asked for, moved by `shift`. */
typedef struct {
    rg_gs_buffer buffers[2];
    rg_rect box;
    int32_t shift[2];
    bool is_whole;
} rg_gs_piece;

typedef bool rg_gs_piece_visitor(void *context, const rg_gs_piece *piece, rg_error *error);

/* Takes one or two buffers. Pieces that share memory come in the order of their rows. */
bool rg_gs_visit_pieces(const rg_console_pages *pages, const rg_gs_buffer *buffers, uint32_t count,
                        rg_rect box, rg_gs_piece_visitor *visit, void *context, rg_error *error);

#endif
