/* Local memory, with all that must hear of a write to it. */
#ifndef RG_PS2_LOCAL_H
#define RG_PS2_LOCAL_H

#include "ps2/windows.h"

/* A box of which all is known already. */
typedef struct {
    rg_gs_buffer buffer;
    rg_rect box;
    uint32_t mask;
    uint32_t windows_taken;
    size_t writer_count;
} rg_gs_noted_draw;

typedef struct {
    rg_gs_storage storage;
    rg_gs_windows windows;
    rg_gs_noted_draw noted[2];
    uint64_t work; /* of transfers, in pixels moved */
    uint32_t targets_before;
} rg_gs_local;

/* Takes it zeroed. Free it even if this fails. */
bool rg_gs_local_init(rg_gs_local *local, rg_frame *frame, rg_error *error);
void rg_gs_local_free(rg_gs_local *local);

/* A few bytes of a stream can move megabytes, so the sum is limited. These are in pixels moved by a draw. */
enum { RG_GS_WORK_OF_A_HOST_PIXEL = 16, RG_GS_WORK_OF_A_MOVE = 16384 };
bool rg_gs_check_work(const rg_gs_local *local, rg_error *error);

/* Notes that a draw may change the bits of `mask` in each word of a box. */
bool rg_gs_note_draw(rg_gs_local *local, bool is_depth, rg_gs_buffer buffer, rg_rect box, uint32_t mask,
                     rg_error *error);
/* Notes that a transfer has changed a box. */
void rg_gs_note_change(rg_gs_local *local, rg_gs_buffer buffer, rg_rect box);

#endif
