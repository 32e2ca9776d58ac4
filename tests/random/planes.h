/* Seeded random work on targets of every format, with stencil, several colours, extra planes and snapshots.
 */
#ifndef RG_TESTS_PLANES_H
#define RG_TESTS_PLANES_H

#include "raster/frame.h"

/* Adds a target, draws on it, and folds the bits of its planes into the picture. */
void random_plane_draws(rg_frame *frame, uint64_t seed, rg_error *error);

#endif
