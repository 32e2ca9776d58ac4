/* The PlayStation 2's Graphics Synthesizer: GIF packet streams in, draws in a frame out.

       rg_gs *gs = rg_gs_create(frame, (rg_target){0}, &error);
       bool drawn = gs && rg_gs_send(gs, bytes, size, (rg_origin){0}, &error) && rg_gs_finish(gs, &error);
       rg_gs_destroy(gs);

   Anything that is not implemented fails at the draw that needs it. After a failure, only destroy. */
#ifndef RG_PS2_GS_H
#define RG_PS2_GS_H

#include "ps2/memory.h"
#include "ps2/registers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rg_gs rg_gs;

/* The target shows the top left of the last primitive's frame buffer, and the frame must have its final size.
 */
rg_gs *rg_gs_create(rg_frame *frame, rg_target target, rg_error *error);
void rg_gs_destroy(rg_gs *gs);

/* Takes whole tags with their payloads. Registers, memory, queued vertices and an open transfer carry over
   to the next call. Messages start with the byte offset. */
bool rg_gs_send(rg_gs *gs, const void *bytes, size_t size, rg_origin origin, rg_error *error);

/* Sends the joined data of the DMA source chain that starts at byte `address` of `memory`. Offsets in
   messages and origins are then addresses in that memory. */
bool rg_gs_send_chain(rg_gs *gs, const void *memory, size_t size, uint32_t address, rg_origin origin,
                      rg_error *error);

/* Makes the target show this buffer from now on, whatever is drawn later. It has a PSMCT or PSMZ format. */
bool rg_gs_show(rg_gs *gs, rg_gs_buffer buffer, rg_origin origin, rg_error *error);

typedef enum {
    RG_GS_WARNING_AA1,   /* edges are drawn without antialiasing */
    RG_GS_WARNING_STALE, /* texels or a palette were overwritten, never uploaded, or uploaded otherwise */
} rg_gs_warning;

/* Without a handler, warnings are dropped. The text starts with the byte offset. */
typedef void rg_gs_warning_handler(void *context, rg_origin origin, rg_gs_warning kind, const char *text);
void rg_gs_on_warning(rg_gs *gs, rg_gs_warning_handler *handler, void *context);
/* While on, there is no RG_GS_WARNING_STALE. */
void rg_gs_allow_stale(rg_gs *gs, bool on);

/* Records the primitives that are held back to share a draw, and brings the target up to date. Call before
   adding other commands; what those draw on the target becomes part of the buffer that it shows. */
bool rg_gs_flush(rg_gs *gs, rg_error *error);
/* Flushes, and fails if a transfer still waits for pixels. */
bool rg_gs_finish(rg_gs *gs, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
