/* Snapped vertices and the integer edge functions that decide coverage. */
#ifndef RG_RASTER_EDGES_H
#define RG_RASTER_EDGES_H

#include "raster/bits.h"

enum {
    RG_SUBPIXEL_BITS = 8,
    RG_SUBPIXELS = 1 << RG_SUBPIXEL_BITS,
    /* Snapped coordinates stay within this many subpixels (two million pixels) of the origin. Their
       differences are then at most 2^30, and a sum of two products fits 64 bits. */
    RG_GUARD_BAND = 1 << 29,
};

/* In subpixels from the centre of pixel (0, 0), so that samples lie at multiples of RG_SUBPIXELS. */
typedef struct {
    int32_t x, y;
} rg_point;

/* Pixels, with both ends included. */
typedef struct {
    int32_t left, top, right, bottom;
} rg_box;

/* Pixel (x, y), counted from some origin, is inside when at_origin + x per_x + y per_y >= 0. */
typedef struct {
    int64_t at_origin;
    int32_t per_x, per_y;
} rg_edge;

RG_INLINE bool rg_box_is_empty(rg_box box)
{
    return ((box.right - box.left) | (box.bottom - box.top)) < 0;
}

RG_INLINE rg_box rg_box_intersect(rg_box a, rg_box b)
{
    return (rg_box){rg_max(a.left, b.left), rg_max(a.top, b.top), rg_min(a.right, b.right),
                    rg_min(a.bottom, b.bottom)};
}

/* The pixels that a shape with these corners can cover; the fill rule leaves out the far sides. */
RG_INLINE rg_box rg_box_around(rg_point a, rg_point b, rg_point c)
{
    return (rg_box){
        (rg_min(a.x, rg_min(b.x, c.x)) + RG_SUBPIXELS - 1) >> RG_SUBPIXEL_BITS,
        (rg_min(a.y, rg_min(b.y, c.y)) + RG_SUBPIXELS - 1) >> RG_SUBPIXEL_BITS,
        (rg_max(a.x, rg_max(b.x, c.x)) - 1) >> RG_SUBPIXEL_BITS,
        (rg_max(a.y, rg_max(b.y, c.y)) - 1) >> RG_SUBPIXEL_BITS,
    };
}

/* Twice the area; negative when the corners run counter-clockwise as seen in the picture. */
RG_INLINE int64_t rg_signed_area(rg_point a, rg_point b, rg_point c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

/* `winding` is 1 for a clockwise triangle and -1 for the other kind. */
RG_INLINE rg_edge rg_edge_between(rg_point from, rg_point to, int32_t winding, int32_t origin_x,
                                  int32_t origin_y)
{
    int32_t per_x = (from.y - to.y) * winding, per_y = (to.x - from.x) * winding;
    bool top_or_left = (per_x > 0) | ((per_x == 0) & (per_y > 0));
    int64_t exact = (int64_t)per_x * (origin_x * RG_SUBPIXELS - from.x) +
                    (int64_t)per_y * (origin_y * RG_SUBPIXELS - from.y);
    /* Samples are whole pixels apart, so the bits that the shift drops can never change a sign. */
    return (rg_edge){(exact - !top_or_left) >> RG_SUBPIXEL_BITS, per_x, per_y};
}

RG_INLINE void rg_triangle_edges(const rg_point corners[3], int64_t area, int32_t origin_x, int32_t origin_y,
                                 rg_edge edges[3])
{
    int32_t winding = area < 0 ? -1 : 1;
    edges[0] = rg_edge_between(corners[0], corners[1], winding, origin_x, origin_y);
    edges[1] = rg_edge_between(corners[1], corners[2], winding, origin_x, origin_y);
    edges[2] = rg_edge_between(corners[2], corners[0], winding, origin_x, origin_y);
}

RG_INLINE int64_t rg_edge_at(rg_edge edge, int32_t x, int32_t y)
{
    return edge.at_origin + (int64_t)edge.per_x * x + (int64_t)edge.per_y * y;
}

RG_INLINE bool rg_edge_rejects(rg_edge edge, rg_box box)
{
    return rg_edge_at(edge, edge.per_x > 0 ? box.right : box.left, edge.per_y > 0 ? box.bottom : box.top) < 0;
}

RG_INLINE bool rg_edge_accepts(rg_edge edge, rg_box box)
{
    return rg_edge_at(edge, edge.per_x > 0 ? box.left : box.right, edge.per_y > 0 ? box.top : box.bottom) >=
           0;
}

#endif
