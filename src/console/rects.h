/* Boxes of pixels. One without a positive width and height is empty. */
#ifndef RG_CONSOLE_RECTS_H
#define RG_CONSOLE_RECTS_H

#include "raster/bits.h"
#include "raster/frame.h"

static inline rg_rect rg_rect_between(int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    return (rg_rect){left, top, right - left, bottom - top};
}

static inline bool rg_rect_is_empty(rg_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool rg_rect_holds(rg_rect outer, rg_rect inner)
{
    return rg_rect_is_empty(inner) ||
           (inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
            inner.y + inner.height <= outer.y + outer.height);
}

static inline rg_rect rg_rect_around(rg_rect a, rg_rect b)
{
    if (rg_rect_is_empty(a) || rg_rect_is_empty(b))
        return rg_rect_is_empty(a) ? b : a;
    return rg_rect_between(rg_min(a.x, b.x), rg_min(a.y, b.y), rg_max(a.x + a.width, b.x + b.width),
                           rg_max(a.y + a.height, b.y + b.height));
}

static inline rg_rect rg_rect_within(rg_rect a, rg_rect b)
{
    return rg_rect_between(rg_max(a.x, b.x), rg_max(a.y, b.y), rg_min(a.x + a.width, b.x + b.width),
                           rg_min(a.y + a.height, b.y + b.height));
}

#endif
