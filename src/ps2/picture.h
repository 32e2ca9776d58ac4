/* Which target each buffer is drawn in, and what the picture shows.

   The buffer that is expected to be shown is drawn straight into the picture, and its Z buffer into the
   picture's depth. That costs no copy, and lets other front ends draw below, between and above. Whatever is
   shown in the end is moved there. */
#ifndef RG_PS2_PICTURE_H
#define RG_PS2_PICTURE_H

#include "ps2/local.h"
#include "ps2/pieces.h"

typedef struct {
    rg_gs_buffer buffer;
    rg_target target;
} rg_gs_canvas;

/* Starts zeroed but for `target`. */
typedef struct {
    rg_target target;
    bool is_open, has_depth;
    rg_gs_buffer frame, depth;                   /* that belong in it */
    bool depth_was_used;                         /* by any Z buffer */
    bool depth_is_foreign;                       /* before that, another front end may have drawn on it */
    uint32_t commands_seen;                      /* by the end of the last showing */
    bool is_paused;                              /* since then */
    rg_gs_canvas canvases[RG_CONSOLE_RESIDENTS]; /* for all other frames */
    uint32_t canvas_count;
} rg_gs_picture;

/* Gives the picture to a buffer, unless it is open already. A background in it becomes that buffer's pixels.
 */
bool rg_gs_picture_open(rg_gs_picture *picture, rg_gs_local *local, rg_gs_buffer frame, rg_error *error);

/* Puts a piece's first buffer into the colour of a target, and its second, if `count` is 2, into the depth.
   Later pieces are likely to lie within `bounds`. */
bool rg_gs_picture_bind(rg_gs_picture *picture, rg_gs_local *local, const rg_gs_piece *piece,
                        const rg_console_access *access, uint32_t count, rg_rect bounds, rg_target *target,
                        rg_error *error);

/* Records all that waits, and leaves `frame` in the picture. */
bool rg_gs_picture_show(rg_gs_picture *picture, rg_gs_local *local, rg_gs_buffer frame, rg_error *error);
/* Takes into memory what others have drawn on the picture since. Call before anything else after a showing.
 */
bool rg_gs_picture_resume(rg_gs_picture *picture, rg_gs_local *local, rg_error *error);

#endif
