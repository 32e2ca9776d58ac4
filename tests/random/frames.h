/* Seeded random frames: a few tiles in size, with every kind of state, geometry and program. */
#ifndef RG_TESTS_FRAMES_H
#define RG_TESTS_FRAMES_H

#include "random/glsl.h"

/* Uses src/raster/ alone. A seed gives the same frame everywhere. */
rg_frame *random_raster_frame(uint64_t seed, rg_error *error);

/* Also draws with GLSL shaders and with the consoles' front ends. */
rg_frame *random_frame(uint64_t seed, const glsl_shaders *shaders, rg_error *error);

#endif
