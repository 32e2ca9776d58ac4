/* Rewriting the texture operations of a program, where the texture is not packed or is read with offsets. */
#ifndef RG_RASTER_TEXTURE_REWRITE_H
#define RG_RASTER_TEXTURE_REWRITE_H

#include "raster/specialise.h"

/* All zero for a packed texture that is read without offsets. */
rg_texture_state rg_texture_state_of(const rg_frame *frame, const rg_texture_binding *binding,
                                     bool has_offsets);

/* Emits what stands for an operation that rg_op_uses_texture, and returns its value. A read also fills
   `channels`, with the floats that UNPACK gives of it. */
rg_value rg_rewrite_texture_op(const rg_rewriting *copy, const rg_instruction *instruction,
                               rg_channels *channels);

#endif
