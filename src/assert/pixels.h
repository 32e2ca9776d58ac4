#ifndef RG_ASSERT_PIXELS_H
#define RG_ASSERT_PIXELS_H

#include "assert/golden.h"
#include "image/compare.h"

/* Checks every field, and copies the pixels as RGBA from the top. A failure leaves the image empty. */
bool rg_read_pixels(const rg_pixels *pixels, rg_image *image, rg_tolerance *tolerance, rg_error *error);

#endif
