/* Seeded random textures of every format and kind, and programs that read them. */
#ifndef RG_TESTS_TEXTURES_H
#define RG_TESTS_TEXTURES_H

#include "random/dice.h"
#include "raster/frame.h"

rg_texture random_texture(dice *d, rg_texture_kind kind, rg_frame *frame, rg_error *error);
/* For a 2D texture, without a comparison. */
rg_sampler random_sampler(dice *d);

/* A fragment program that reads texture 0 through a sampler other than sampler2D, and shows every bit of the
   results. Fills `binding` with a new texture that suits it. */
rg_program random_lookups(dice *d, rg_texture_binding *binding, rg_frame *frame, rg_error *error);

#endif
