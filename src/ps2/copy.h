/* Copies within local memory. */
#ifndef RG_PS2_COPY_H
#define RG_PS2_COPY_H

#include "ps2/picture.h"

/* Does the copy that the registers describe. */
bool rg_gs_copy(rg_gs_local *local, rg_gs_picture *picture, const rg_gs_state *state, rg_error *error);

#endif
