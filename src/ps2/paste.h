/* Transfers that are made by drawing, because their source or their target was drawn. */
#ifndef RG_PS2_PASTE_H
#define RG_PS2_PASTE_H

#include "ps2/picture.h"
#include "ps2/swizzle.h"

typedef struct {
    const char *name; /* of the program, for `explain` */
    rg_origin origin;
    rg_gs_reader reader;
    int32_t offset[2]; /* from the target to the reader's pixels */
    rg_gs_buffer to;
} rg_gs_pasting;

bool rg_gs_paste(rg_gs_local *local, rg_gs_picture *picture, const rg_gs_pasting *pasting, rg_rect box,
                 rg_error *error);

/* Whether a box is a small part of a frame that is being drawn. Pasting it then spares moving the whole frame
   to memory and back. */
bool rg_gs_is_patch(const rg_gs_local *local, rg_gs_buffer buffer, rg_rect box);

#endif
