/* Reading a packed texture with offsets, by moving the coordinates of plain reads. */
#ifndef RG_RASTER_SHIFTED_READS_H
#define RG_RASTER_SHIFTED_READS_H

#include "raster/frame.h"

/* Emits what stands for an RG_OP_LOOKUP or RG_OP_LOOKUP_LEVEL, and returns its colour. */
rg_value rg_emit_shifted_read(rg_builder *b, const rg_instruction *lookup, rg_mipmap mipmap);

#endif
