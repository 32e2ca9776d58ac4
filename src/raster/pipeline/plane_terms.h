/* Planes over large primitives. A plane's value is the sum of a term that depends on the column and one that
   depends on the row, so both are worked out once. The bits are those of plane_at. */
#ifndef RG_RASTER_PIPELINE_PLANE_TERMS_H
#define RG_RASTER_PIPELINE_PLANE_TERMS_H

#include "raster/pipeline/pipeline.h"

enum { LONG_RUN = 48 }; /* stamps; fewer do not repay the tables */

/* For the stamps of the primitive's box, and of the quads that it touches. */
RG_INLINE void tabulate(const rg_setups *setups, size_t setup, const rg_planes *planes, rg_plane_terms *terms)
{
    plane values = plane_of(planes, setup);
    position first = first_stamp_of(setups, setup);
    size_t column = (setups->left[setup] & ~1u) / STAMP_WIDTH,
           row = (setups->top[setup] & ~1u) / STAMP_HEIGHT;
    size_t last_column = (setups->right[setup] | 1) / STAMP_WIDTH,
           last_row = (setups->bottom[setup] | 1) / STAMP_HEIGHT;
    lanes_f x = first.x + (float)(int32_t)(column * STAMP_WIDTH),
            y = first.y + (float)(int32_t)(row * STAMP_HEIGHT);
    for (; column <= last_column; column++) {
        store_f(terms->columns + column * LANES, values.at_origin + values.per_x * x);
        x += (float)STAMP_WIDTH;
    }
    for (; row <= last_row; row++) {
        store_f(terms->rows + row * LANES, values.per_y * y);
        y += (float)STAMP_HEIGHT;
    }
}

RG_INLINE lanes_f sum_of_terms(const rg_plane_terms *terms, rg_stamp stamp)
{
    /* In bytes, each offset is a shift and a mask away from the stamp. */
    size_t column = stamp >> 14 & (STAMP_COLUMNS - 1) * LANES * 4;
    size_t row = stamp / (STAMP_COLUMNS << 14) & (RG_TILE / STAMP_HEIGHT - 1) * LANES * 4;
    return load_f((const uint32_t *)((const char *)terms->columns + column)) +
           load_f((const uint32_t *)((const char *)terms->rows + row));
}

#endif
