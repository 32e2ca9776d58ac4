/* Which pixels a line has. */
#ifndef RG_PS2_LINE_H
#define RG_PS2_LINE_H

#include "raster/frame.h"

typedef struct {
    int axis;           /* the major one: 0 for x */
    int32_t ends[2][2]; /* x and y, in sixteenths */
    int32_t low, high;  /* its first and last pixel along that axis, in rising order; none if low > high */
} rg_gs_line;

static inline int32_t rg_gs_nearest_pixel(int32_t sixteenths)
{
    return (sixteenths + 8) >> 4;
}

rg_gs_line rg_gs_line_between(const int32_t start[2], const int32_t finish[2]);

/* What runs from `start` to `finish` along the line has at a pixel of the major axis, rounded down. */
int64_t rg_gs_line_value(const rg_gs_line *line, int32_t pixel, int64_t start, int64_t finish);
/* How far along that is: 0 at the start and 1 at the finish. */
double rg_gs_line_share(const rg_gs_line *line, int32_t pixel);

/* For the pixels from `low` to `high` of the major axis: their box, and a strip of two triangles round them.
 */
rg_rect rg_gs_line_box(const rg_gs_line *line, int32_t low, int32_t high);
void rg_gs_line_outline(const rg_gs_line *line, int32_t low, int32_t high, int32_t outline[4][2]);

#endif
