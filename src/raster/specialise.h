/* Rewriting a program for the state of one draw. Frames hold only the general operations, so what these turn
   into may change from release to release. */
#ifndef RG_RASTER_SPECIALISE_H
#define RG_RASTER_SPECIALISE_H

#include "raster/frame.h"

/* All that a rewriting may depend on, beside the program. It is hashed and compared as memory, so it is made
   of bytes alone. All zero means that the program runs as it is. */
typedef struct {
    uint8_t texture_formats[RG_MAX_BINDINGS];
} rg_kernel_state;

/* A copy under way. */
typedef struct {
    rg_builder *builder;
    const rg_kernel_state *state;
    rg_stage stage;
    /* Held back until the end, so that an ending can read and change them; 0 where there is none. */
    rg_value outputs[RG_OUTPUT_VARYING + RG_MAX_VARYINGS];
} rg_rewriting;

rg_kernel_state rg_kernel_state_of(const rg_frame *frame, const rg_command *command, rg_stage stage);
bool rg_kernel_state_is_plain(const rg_kernel_state *state);

/* Builds the rewritten `program` in `builder`, which remembers any failure. The copy's inputs need the names
   of the original's. False when memory is short. */
bool rg_specialise(const rg_program_desc *program, const rg_kernel_state *state, rg_builder *builder);

#endif
