/* Seeded random meshes that favour what breaks rasterizers. */
#ifndef RG_TESTS_MESHES_H
#define RG_TESTS_MESHES_H

#include "random/dice.h"
#include "raster/frame.h"

/* Positions are in clip space if asked, and otherwise in the pixels of a target of that size. */
rg_mesh random_mesh(dice *d, rg_size size, bool clip_space, rg_frame *frame, rg_error *error);

#endif
