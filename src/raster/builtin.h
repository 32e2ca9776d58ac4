/* The fixed-function stages, written as lane programs. */
#ifndef RG_RASTER_BUILTIN_H
#define RG_RASTER_BUILTIN_H

#include "raster/pass.h"

enum { RG_BUILTIN_VARIANTS = 1 << 7 };

/* The variant of `stage` that does no more than this draw needs. */
uint32_t rg_builtin_variant(const rg_draw_desc *draw, const rg_mesh_desc *mesh, rg_stage stage);

/* NULL when memory is short. */
rg_kernel *rg_builtin_compile(uint32_t variant, uint32_t lanes, bool tracing);

#endif
