/* The windows of textures that were decoded, for as long as they hold. */
#ifndef RG_PS2_WINDOWS_H
#define RG_PS2_WINDOWS_H

#include "ps2/decode.h"

enum { RG_GS_KEPT_WINDOWS = 256, RG_GS_MAX_DECODED_TEXELS = 1 << 27 };

typedef struct {
    rg_gs_texture texture;
    rg_gs_window window; /* its buffer has id 0 in a free slot */
    rg_console_range cells;
    uint64_t palette_version;
    uint32_t color_count;
    uint32_t colors[RG_GS_PALETTE_SIZE];
} rg_gs_kept_window;

/* Starts zeroed. */
typedef struct {
    rg_gs_kept_window slots[RG_GS_KEPT_WINDOWS];
    uint32_t taken, last_found;
    uint64_t texels; /* decoded while recording */
} rg_gs_windows;

/* Finds or decodes a window that serves two reduced ranges. */
bool rg_gs_windows_get(rg_gs_windows *windows, rg_gs_storage *storage, const rg_gs_texture *texture,
                       const rg_gs_range indices[2], rg_gs_window *window, rg_error *error);
/* Call when these bits of the cells change. */
void rg_gs_windows_forget(rg_gs_windows *windows, const rg_console_pages *pages, rg_console_range cells,
                          uint32_t mask);

#endif
