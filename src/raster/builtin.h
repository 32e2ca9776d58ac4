/* The fixed-function stages, written as lane programs. */
#ifndef RG_RASTER_BUILTIN_H
#define RG_RASTER_BUILTIN_H

#include "raster/pass.h"

enum { RG_BUILTIN_VARIANTS = 1 << 7 };

/* The variant of `stage` that does no more than this draw needs. */
uint32_t rg_builtin_variant(const rg_frame *frame, const rg_draw_desc *draw, rg_stage stage);

/* `builder` is a new one of the variant's stage. The program's name and inputs outlive it. */
bool rg_builtin_build(uint32_t variant, rg_builder *builder, rg_program_desc *program, rg_error *error);

#endif
