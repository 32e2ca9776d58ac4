/* The PlayStation 2's Graphics Synthesizer: GIF packet streams in, draws in a frame out.

       rg_gs *gs = rg_gs_create(frame, (rg_target){0}, &error);
       bool drawn = gs && rg_gs_send(gs, bytes, size, (rg_origin){0}, &error) && rg_gs_finish(gs, &error);
       rg_gs_destroy(gs);

   Anything that is not implemented fails at the draw that needs it. After a failure, only destroy. */
#ifndef RG_PS2_GS_H
#define RG_PS2_GS_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rg_gs rg_gs;

/* The target shows the top left of the frame buffer, and the frame must have its final size. */
rg_gs *rg_gs_create(rg_frame *frame, rg_target target, rg_error *error);
void rg_gs_destroy(rg_gs *gs);

/* Takes whole tags with their payloads. Registers, memory, queued vertices and an open transfer carry over
   to the next call. Messages start with the byte offset. */
bool rg_gs_send(rg_gs *gs, const void *bytes, size_t size, rg_origin origin, rg_error *error);

/* Records the primitives that are held back to share a draw. Call before adding other commands. */
bool rg_gs_flush(rg_gs *gs, rg_error *error);
/* Flushes, and fails if a transfer still waits for pixels. */
bool rg_gs_finish(rg_gs *gs, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
