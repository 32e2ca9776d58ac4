/* The whole public interface of librastergate. */
#ifndef RG_RASTER_RASTERGATE_H
#define RG_RASTER_RASTERGATE_H

#include "raster/frame.h"
#include "raster/inspect.h"
#include "raster/program.h"
#include "raster/replay.h"

#endif
