#include "ps2/surface.h"

#include "raster/bits.h"

bool rg_gs_surface_bind(rg_gs_surface *surface, const rg_gs_state *state, bool is_depth, rg_error *error)
{
    rg_gs_field base_field = is_depth ? RG_GS_ZBUF_ZBP : RG_GS_FRAME_FBP;
    uint32_t page = rg_gs_state_get(state, base_field);
    rg_gs_buffer buffer = {page * RG_GS_PAGE_BLOCKS, rg_gs_state_get(state, RG_GS_FRAME_FBW),
                           is_depth ? RG_GS_PSMZ32 : RG_GS_PSMCT32};
    if (surface->bound && surface->buffer.base != buffer.base)
        return rg_gs_refuse(base_field, page, "drawing to a second buffer", error);
    if (surface->bound && surface->buffer.width != buffer.width)
        return rg_gs_refuse(RG_GS_FRAME_FBW, buffer.width, "changing the width between draws", error);
    surface->bound = true;
    surface->buffer = buffer;
    return true;
}

bool rg_gs_surface_has(const rg_gs_surface *surface, rg_rect box)
{
    rg_rect known = surface->drawn;
    return known.x <= box.x && box.x + box.width <= known.x + known.width && known.y <= box.y &&
           box.y + box.height <= known.y + known.height;
}

bool rg_gs_surface_mark_drawn(rg_gs_surface *surface, rg_rect box, rg_size picture, rg_gs_memory *memory,
                              bool *overwrote, rg_error *error)
{
    rg_gs_buffer buffer = surface->buffer;
    if (rg_gs_surface_has(surface, box))
        return true;
    if (!rg_gs_check_box(buffer, box, error) ||
        !rg_gs_memory_claim(memory, buffer, box, picture, overwrote, error))
        return rg_fail_in(error, "drawing within SCISSOR to %s=%u %sFBW=%u",
                          buffer.format == RG_GS_PSMZ32 ? "ZBUF ZBP" : "FRAME FBP",
                          buffer.base / RG_GS_PAGE_BLOCKS, buffer.format == RG_GS_PSMZ32 ? "with FRAME " : "",
                          buffer.width);
    if (box.width * box.height > surface->drawn.width * surface->drawn.height)
        surface->drawn = box;
    return true;
}

rg_rect rg_gs_surface_shown(const rg_gs_surface *surface, rg_size picture)
{
    rg_gs_buffer buffer = surface->buffer;
    if (!buffer.width)
        return (rg_rect){0};
    uint32_t rows_in_memory = (RG_GS_MEMORY_BLOCKS - buffer.base) / RG_GS_PAGE_BLOCKS / buffer.width * 32;
    return (rg_rect){0, 0, (int32_t)rg_umin(picture.width, rg_umin(buffer.width * 64, RG_GS_MAX_BUFFER_SIZE)),
                     (int32_t)rg_umin(picture.height, rg_umin(rows_in_memory, RG_GS_MAX_BUFFER_SIZE))};
}
