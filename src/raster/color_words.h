/* A colour's four floats and the words that hold it in each format, as lane operations. */
#ifndef RG_RASTER_COLOR_WORDS_H
#define RG_RASTER_COLOR_WORDS_H

#include "raster/frame.h"

/* Each has rg_format_words(format) words. */
void rg_encode_color(rg_builder *b, rg_pixel_format format, const rg_value channels[4], rg_value words[]);
void rg_decode_color(rg_builder *b, rg_pixel_format format, const rg_value words[], rg_value channels[4]);

/* Each to the nearest half, ties to even; every NaN gives 0x7e00. */
rg_value rg_to_halves(rg_builder *b, rg_value low, rg_value high);
rg_value rg_from_half(rg_builder *b, rg_value pair, bool high);

#endif
