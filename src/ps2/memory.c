#include "ps2/layout.h"

uint32_t rg_gs_pixel_bits(uint32_t format)
{
    return rg_gs_format_of(format)->bits;
}

uint32_t rg_gs_pixel_bytes(uint32_t format)
{
    return (rg_gs_pixel_bits(format) + 7) / 8;
}

uint32_t rg_gs_buffer_end(rg_gs_buffer buffer, rg_size size)
{
    rg_console_range cells =
        rg_gs_cells_of(buffer, (rg_rect){0, 0, (int32_t)size.width, (int32_t)size.height});
    return (cells.first + cells.count) / RG_GS_BLOCK_CELLS;
}

uint32_t rg_gs_palette_place(uint32_t index)
{
    return (index & ~24u) | (index & 8) << 1 | (index & 16) >> 1;
}

bool rg_gs_check_box(rg_gs_buffer buffer, rg_rect box, rg_error *error)
{
    rg_size end = {(uint32_t)(box.x + box.width), (uint32_t)(box.y + box.height)};
    uint32_t width = rg_umin(buffer.width * 64, RG_GS_MAX_BUFFER_SIZE);
    if (end.width > width || end.height > RG_GS_MAX_BUFFER_SIZE)
        return rg_fail(error, RG_ERROR_INPUT,
                       "%dx%d pixels at %d, %d are out of bounds: the buffer is %u wide and at most %d high",
                       box.width, box.height, box.x, box.y, width, RG_GS_MAX_BUFFER_SIZE);
    return true;
}
