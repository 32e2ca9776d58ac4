/* The layout of every texture that is not packed: one array of words, which rewritten programs read.

   A header is followed by the levels, and each level is layer after layer of rows. Every layer has a border
   of one texel, so that a filter's four texels lie side by side. It repeats the layer's edge, or on a cube
   holds the texels of the faces beside it. */
#ifndef RG_RASTER_TEXTURE_WORDS_H
#define RG_RASTER_TEXTURE_WORDS_H

#include "raster/inspect.h"
#include "raster/texture.h"

/* The words of the header. */
enum {
    RG_WORD_SIDES = 0,         /* width, height and layers of level 0 */
    RG_WORD_FRACTION_BITS = 3, /* of a filter's position along each of those */
    RG_WORD_LAST_LEVEL = 6,
    RG_WORD_LEVEL_STARTS = 8,
    RG_HEADER_WORDS = 32,
};

/* Fills in a zeroed `texture` but for its texels, and ignores desc->texels. False when memory is short. */
bool rg_texture_words_allocate(rg_prepared_texture *texture, const rg_texture_desc *desc, bool mipmaps);
/* From the texels of its descriptor. */
void rg_texture_words_fill(const rg_prepared_texture *texture);

/* Stores texels of `format` as the layout holds them. */
void rg_texture_words_convert(rg_pixel_format format, const void *texels, uint32_t count, uint32_t *to);
/* For a 2D texture that is filled in pieces: a texel of level 0, that level's border, and a row of a smaller
   level. The last needs the default floating-point mode. */
uint32_t *rg_texture_words_place(const rg_prepared_texture *texture, uint32_t x, uint32_t y);
void rg_texture_words_repeat_edges(const rg_prepared_texture *texture);
void rg_texture_words_reduce_row(const rg_prepared_texture *texture, uint32_t level, uint32_t y);

/* The texel that starts at word `index`; for a border, the one that it copies. */
rg_trace_texel rg_texture_words_describe(const rg_prepared_texture *texture, uint32_t index);

#endif
