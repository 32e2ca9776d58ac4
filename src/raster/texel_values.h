/* Single texels as numbers, in the form in which texture_words.h stores them. */
#ifndef RG_RASTER_TEXEL_VALUES_H
#define RG_RASTER_TEXEL_VALUES_H

#include "raster/bits.h"
#include "raster/frame.h"

enum { RG_DECODED_SRGB_ONE = 65535 };

/* Each sRGB byte, decoded to the nearest 1 / RG_DECODED_SRGB_ONE. */
extern const uint16_t rg_decoded_srgb[256];

/* sRGB texels are stored decoded, with 16 bits a channel. */
static inline uint32_t rg_stored_words(rg_pixel_format format)
{
    return format == RG_FORMAT_SRGB8 ? 2 : rg_format_words(format);
}

/* What a stored channel holds for 1. */
static inline float rg_stored_one(rg_pixel_format format)
{
    return format == RG_FORMAT_RGBA8 ? 255.0f : format == RG_FORMAT_SRGB8 ? (float)RG_DECODED_SRGB_ONE : 1.0f;
}

float rg_float_of_half(uint32_t half);
/* The nearest, with ties to even; infinity past the largest. */
uint16_t rg_half_of(double value);

/* Channels run from 0 to rg_stored_one, or are floats. Storing rounds to the nearest: integers with halves
   up, and floats with ties to even. */
void rg_texel_load(rg_pixel_format format, const uint32_t *texel, double channels[4]);
void rg_texel_store(rg_pixel_format format, const double channels[4], uint32_t *texel);

#endif
