/* The end of a fragment kernel that turns a program's colours into the words of a target. Packed colours for
   an rgba8 target go on to pipeline/blend.c; every other format is blended and encoded here, in lanes. */
#ifndef RG_RASTER_ENDING_H
#define RG_RASTER_ENDING_H

#include "raster/frame.h"

typedef struct {
    uint8_t source, destination, equation;
} rg_ending_rule;

/* Part of rg_kernel_state. All zero if the outputs can stay as they are. */
typedef struct {
    uint8_t colors, format;
    uint8_t kept_channels; /* a bit each */
    uint8_t tests_alpha;
    rg_ending_rule color, alpha;
} rg_ending_state;

rg_ending_state rg_ending_state_of(const rg_frame *frame, const rg_command *command);

/* Rewrites a fragment program's `outputs`, which have 0 for those that it leaves out. `unrounded` is what its
   packed colour was made from, or zeros. For tracing, the float outputs stay. */
void rg_append_ending(rg_builder *builder, const rg_ending_state *state, bool tracing,
                      const rg_value unrounded[4], rg_value outputs[]);

/* The words that a clear gives each colour. */
bool rg_encode_clear(rg_pixel_format format, const rg_clear_desc *clear, uint32_t words[4], rg_error *error);

#endif
