/* The pixels of a line, by the diamond-exit rule. Ties fall as if the line lay a very little to the left, and
   far less than that higher up. The fill rule of triangles breaks them in the same way. */
#ifndef RG_RASTER_LINES_H
#define RG_RASTER_LINES_H

#include "raster/edges.h"

#include <stdlib.h>

enum { RG_HALF_PIXEL = RG_SUBPIXELS / 2 };

RG_INLINE int32_t rg_nearest_pixel(int32_t subpixels)
{
    return (subpixels + RG_HALF_PIXEL - 1) >> RG_SUBPIXEL_BITS;
}

RG_INLINE bool rg_is_in_diamond(rg_point point)
{
    int32_t x = point.x - rg_nearest_pixel(point.x) * RG_SUBPIXELS,
            y = point.y - rg_nearest_pixel(point.y) * RG_SUBPIXELS;
    return abs(x) + abs(y) < RG_HALF_PIXEL + (x > 0);
}

/* A line that is at least as wide as tall can meet a diamond only by crossing its upright diagonal, or by
   ending in it. So it has one pixel in each of a range of columns: the one between two edges half a pixel
   above and below it. A taller line has rows for columns. Gives those edges, and a third that accepts
   everything, and returns a box that holds just that range. */
static inline rg_box rg_line_edges(rg_point from, rg_point to, int32_t origin_x, int32_t origin_y,
                                   rg_edge edges[3])
{
    bool wide = abs(to.x - from.x) >= abs(to.y - from.y);
    bool forwards = wide ? from.x < to.x : from.y < to.y;
    rg_point low = forwards ? from : to, high = forwards ? to : from;
    rg_point side = wide ? (rg_point){0, -RG_HALF_PIXEL} : (rg_point){RG_HALF_PIXEL, 0};
    edges[0] = rg_edge_between((rg_point){low.x + side.x, low.y + side.y},
                               (rg_point){high.x + side.x, high.y + side.y}, 1, origin_x, origin_y);
    edges[1] = rg_edge_between((rg_point){high.x - side.x, high.y - side.y},
                               (rg_point){low.x - side.x, low.y - side.y}, 1, origin_x, origin_y);
    edges[2] = (rg_edge){0};

    int32_t least = wide ? low.x : low.y, greatest = wide ? high.x : high.y;
    int32_t first = rg_is_in_diamond(low) ? rg_nearest_pixel(least) + !forwards
                                          : (least + RG_SUBPIXELS - 1) >> RG_SUBPIXEL_BITS;
    int32_t last =
        rg_is_in_diamond(high) ? rg_nearest_pixel(greatest) - forwards : (greatest - 1) >> RG_SUBPIXEL_BITS;
    if (wide)
        return (rg_box){first, rg_nearest_pixel(rg_min(from.y, to.y)), last,
                        rg_nearest_pixel(rg_max(from.y, to.y))};
    return (rg_box){rg_nearest_pixel(rg_min(from.x, to.x)), first, rg_nearest_pixel(rg_max(from.x, to.x)),
                    last};
}

#endif
