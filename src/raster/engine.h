/* Choosing a renderer's engine, and compiling the kernels of its draws. */
#ifndef RG_RASTER_ENGINE_H
#define RG_RASTER_ENGINE_H

#include "raster/renderer.h"

/* Call it once the jobs are ready. */
bool rg_prepare_engine(rg_renderer *renderer, const rg_replay_options *options, rg_error *error);

#endif
