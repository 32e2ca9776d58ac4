/* Reading a lane's neighbours. A vector is a stamp, row after row: 2x2, 4x2 or 4x4. */
#include "raster/compile/lowering.h"

static uint32_t bytes_of_lane(uint32_t lane)
{
    return 0x03020100 + lane * 0x04040404;
}

rg_ref rg_quad_side(rg_ref value, bool rows, bool second)
{
    if (rows && rg_recording->target->lanes > 4)
        return rg_graph_do(rg_recording, second ? RG_DO_ODD_FOURS : RG_DO_EVEN_FOURS, value, 0);
    uint32_t bit = rows ? 2 : 1, side = second ? bit : 0;
    return shuffle_bytes(value, bytes_of_lane(side), bytes_of_lane((1 & ~bit) | side),
                         bytes_of_lane((2 & ~bit) | side), bytes_of_lane((3 & ~bit) | side));
}

rg_ref rg_quad_difference(rg_ref value, bool rows)
{
    rg_ref first = rg_quad_side(value, rows, false);
    return f_sub(rg_quad_side(value, rows, true), first);
}
