/* Lane programs that read one level of a texture laid out as texture_words.h says. */
#ifndef RG_RASTER_TEXEL_READS_H
#define RG_RASTER_TEXEL_READS_H

#include "raster/specialise.h"

/* Two levels of eight texels, and eight more where magnifying has the other filter. */
enum { RG_MOST_NOTED_TEXELS = 24 };

/* One read of a program. */
typedef struct {
    rg_builder *builder;
    uint32_t binding;
    rg_texture_state state;
    rg_value at[3];     /* floats, but for a cube's face; a fetch's are all integers */
    rg_value offsets;   /* three signed bytes, or 0 */
    rg_value reference; /* to compare with, or 0 */

    /* For traces: where each texel lies, and the condition that it has any weight. */
    struct {
        rg_value index, counts;
    } noted[RG_MOST_NOTED_TEXELS];
    uint32_t noted_count;
} rg_texel_read;

rg_value rg_emit_header_word(const rg_texel_read *read, uint32_t word);
/* `level` is an integer within range, here and below. */
rg_value rg_emit_level_side(const rg_texel_read *read, uint32_t axis, rg_value level);

/* `counts` is the condition that the result is used. */
rg_channels rg_emit_filter(rg_texel_read *read, rg_filter filter, rg_value level, rg_value counts);
rg_channels rg_emit_fetch(rg_texel_read *read, rg_value level);
/* One channel of the four texels that a linear filter would mix at level 0, in GLSL's order. */
rg_channels rg_emit_gather(rg_texel_read *read, uint32_t channel);

/* from + (to - from) weight */
rg_channels rg_emit_mix(rg_builder *b, rg_channels from, rg_channels to, rg_value weight);

#endif
