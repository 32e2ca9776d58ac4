/* A vector of primitives, one in each lane. */
#ifndef RG_RASTER_PIPELINE_TRIANGLES_H
#define RG_RASTER_PIPELINE_TRIANGLES_H

#include "raster/lines.h"
#include "raster/pipeline/pipeline.h"

/* The sides of a small triangle are below 2^14 subpixels, so products of two fit a lane with room for
   sums. Lanes with larger ones compute wrapped values that nothing uses. */
enum { SMALL_SUBPIXELS = 64 * RG_SUBPIXELS };

typedef struct {
    lanes_i x, y;
    lanes_u z, q;
} corner;

typedef struct {
    lanes_i left, top, right, bottom;
} boxes;

typedef struct {
    boxes around; /* as rg_box_around gives it */
    lanes_mask small;
    lanes_i area; /* as rg_signed_area gives it, where `small` */
} outline;

RG_INLINE corner corner_at(const uint32_t *words, const uint32_t *offsets)
{
    lanes_u fields[RG_VERTEX_WORDS];
    gather_four(words, offsets, 1, fields);
    return (corner){(lanes_i)fields[0], (lanes_i)fields[1], fields[2], fields[3]};
}

/* Replaces the corners of lines or points with three that lie as far out as their pixels can. A point's are
   its top left, top right and bottom left. `offsets` are those of the first corners. */
RG_INLINE void widen(const rg_job *job, const uint32_t *words, const uint32_t *offsets, corner at[3])
{
    lanes_i half = job->kind == RG_POINT ? (lanes_i)gather(words + job->vertex_words - 1, offsets)
                                         : splat_i(RG_HALF_PIXEL);
    lanes_i right = i_max(at[0].x, at[1].x) + half, bottom = i_max(at[0].y, at[1].y) + half;
    at[0].x = at[2].x = i_min(at[0].x, at[1].x) - half;
    at[0].y = at[1].y = i_min(at[0].y, at[1].y) - half;
    at[1].x = right;
    at[2].y = bottom;
}

RG_INLINE outline outline_of(corner a, corner b, corner c)
{
    lanes_i left = i_min(a.x, i_min(b.x, c.x)), right = i_max(a.x, i_max(b.x, c.x));
    lanes_i top = i_min(a.y, i_min(b.y, c.y)), bottom = i_max(a.y, i_max(b.y, c.y));
    return (outline){
        .around = {(left + (RG_SUBPIXELS - 1)) >> RG_SUBPIXEL_BITS,
                   (top + (RG_SUBPIXELS - 1)) >> RG_SUBPIXEL_BITS, (right - 1) >> RG_SUBPIXEL_BITS,
                   (bottom - 1) >> RG_SUBPIXEL_BITS},
        .small = i_less((right - left) | (bottom - top), splat_i(SMALL_SUBPIXELS)),
        .area = (lanes_i)((lanes_u)(b.x - a.x) * (lanes_u)(c.y - a.y) -
                          (lanes_u)(c.x - a.x) * (lanes_u)(b.y - a.y)),
    };
}

RG_INLINE boxes boxes_within(boxes all, rg_box limit)
{
    return (boxes){i_max(all.left, splat_i(limit.left)), i_max(all.top, splat_i(limit.top)),
                   i_min(all.right, splat_i(limit.right)), i_min(all.bottom, splat_i(limit.bottom))};
}

RG_INLINE lanes_mask boxes_are_empty(boxes all)
{
    return i_less((all.right - all.left) | (all.bottom - all.top), splat_i(0));
}

#endif
