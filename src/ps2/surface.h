/* The one frame buffer and one Z buffer that the picture stands for, and the memory that they cover. */
#ifndef RG_PS2_SURFACE_H
#define RG_PS2_SURFACE_H

#include "ps2/state.h"

/* Starts zeroed. */
typedef struct {
    bool bound;
    rg_gs_buffer buffer;
    rg_rect drawn; /* a box whose blocks are known to be this buffer's */
} rg_gs_surface;

/* Takes the frame buffer, or the Z buffer, from the registers. Once bound, it cannot move. */
bool rg_gs_surface_bind(rg_gs_surface *surface, const rg_gs_state *state, bool is_depth, rg_error *error);
/* Whether marking the box as drawn is known to change nothing. */
bool rg_gs_surface_has(const rg_gs_surface *surface, rg_rect box);
/* Notes that a box is drawn to. Sets `*overwrote` if uploaded pixels were lost. */
bool rg_gs_surface_mark_drawn(rg_gs_surface *surface, rg_rect box, rg_size picture, rg_gs_memory *memory,
                              bool *overwrote, rg_error *error);
/* The part of a frame buffer that the picture shows. */
rg_rect rg_gs_surface_shown(const rg_gs_surface *surface, rg_size picture);

#endif
