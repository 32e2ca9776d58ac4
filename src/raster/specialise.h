/* Rewriting a program for the state of one draw. Frames hold only the general operations, so what these turn
   into may change from release to release. */
#ifndef RG_RASTER_SPECIALISE_H
#define RG_RASTER_SPECIALISE_H

#include "raster/ending.h"

/* A texture and its sampler, as the enums of frame.h. */
typedef struct {
    uint8_t format, kind, min_filter, mag_filter, mipmap, wraps[3], compare;
    bool is_shifted; /* it is packed, and read with offsets; of the rest only `mipmap` is set */
} rg_texture_state;

/* All that a rewriting may depend on, beside the program. It is hashed and compared as memory, so it is made
   of bytes alone. All zero means that the program runs as it is. */
typedef struct {
    rg_texture_state textures[RG_MAX_BINDINGS];
    rg_ending_state ending;
} rg_kernel_state;

/* A colour as four floats. */
typedef struct {
    rg_value values[4];
} rg_channels;

rg_value rg_emit_pack(rg_builder *b, rg_channels channels);

/* The line of operations that only a rewriting made. Traces leave out those without a label. */
#define RG_INNER_LINE UINT32_MAX

/* The immediate of RG_OP_TEXTURE_NOTE, modulo RG_NOTE_KINDS. A read's notes come in this order. */
typedef enum {
    RG_NOTE_READ,   /* the read's operands; the rest of the immediate is its op x RG_MAX_BINDINGS + texture */
    RG_NOTE_TEXEL,  /* the word where one starts, and the condition that it has weight */
    RG_NOTE_RESULT, /* four floats, and the same packed */
    RG_NOTE_KINDS
} rg_note_kind;

/* A copy under way. */
typedef struct {
    rg_builder *builder;
    const rg_kernel_state *state;
    rg_stage stage;
    bool tracing;
    /* By value of the original: the floats that a packed colour was made from, or zeros. */
    rg_channels *channels;
    /* Held back until the end, so that an ending can read and change them; 0 where there is none. */
    rg_value outputs[RG_VERTEX_OUTPUTS];
} rg_rewriting;

rg_kernel_state rg_kernel_state_of(const rg_frame *frame, const rg_command *command, rg_stage stage);
bool rg_kernel_state_is_plain(const rg_kernel_state *state);

/* Builds the rewritten `program` in `builder`, which remembers any failure. The copy's inputs need the names
   of the original's. False when memory is short. */
bool rg_specialise(const rg_program_desc *program, const rg_kernel_state *state, bool tracing,
                   rg_builder *builder);

#endif
