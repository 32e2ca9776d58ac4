#include "ps2/line.h"

#include "console/rects.h"

#include <stdlib.h>

/* Whether an end has left the diamond of its pixel, going in `direction`. */
static bool is_past(const int32_t end[2], int axis, int32_t direction)
{
    int32_t along = end[axis] - 16 * rg_gs_nearest_pixel(end[axis]);
    int32_t across = end[!axis] - 16 * rg_gs_nearest_pixel(end[!axis]);
    int32_t distance = abs(along) + abs(across);
    return along * direction > 0 && (distance > 8 || (distance == 8 && across >= 0));
}

rg_gs_line rg_gs_line_between(const int32_t start[2], const int32_t finish[2])
{
    int axis = abs(finish[0] - start[0]) < abs(finish[1] - start[1]);
    int32_t direction = finish[axis] >= start[axis] ? 1 : -1;
    int32_t first = rg_gs_nearest_pixel(start[axis]) + (is_past(start, axis, direction) ? direction : 0);
    int32_t last = rg_gs_nearest_pixel(finish[axis]) - (is_past(finish, axis, direction) ? 0 : direction);
    return (rg_gs_line){axis,
                        {{start[0], start[1]}, {finish[0], finish[1]}},
                        direction > 0 ? first : last,
                        direction > 0 ? last : first};
}

static int64_t value_at(const rg_gs_line *line, int32_t sixteenths, int64_t start, int64_t finish)
{
    int64_t length = line->ends[1][line->axis] - line->ends[0][line->axis];
    int64_t rise = (finish - start) * (sixteenths - line->ends[0][line->axis]);
    return start + rise / length - (rise % length && (rise < 0) != (length < 0));
}

int64_t rg_gs_line_value(const rg_gs_line *line, int32_t pixel, int64_t start, int64_t finish)
{
    return value_at(line, 16 * pixel, start, finish);
}

double rg_gs_line_share(const rg_gs_line *line, int32_t pixel)
{
    int32_t start = line->ends[0][line->axis];
    return (double)(16 * pixel - start) / (line->ends[1][line->axis] - start);
}

static int32_t across_at(const rg_gs_line *line, int32_t sixteenths)
{
    return (int32_t)value_at(line, sixteenths, line->ends[0][!line->axis], line->ends[1][!line->axis]);
}

rg_rect rg_gs_line_box(const rg_gs_line *line, int32_t low, int32_t high)
{
    int32_t a = rg_gs_nearest_pixel(across_at(line, 16 * low)),
            b = rg_gs_nearest_pixel(across_at(line, 16 * high));
    return line->axis ? rg_rect_between(rg_min(a, b), low, rg_max(a, b) + 1, high + 1)
                      : rg_rect_between(low, rg_min(a, b), high + 1, rg_max(a, b) + 1);
}

/* The strip ends between two pixels. The line's pixels are within 8 of it, and rounding moves it by under 1.
 */
void rg_gs_line_outline(const rg_gs_line *line, int32_t low, int32_t high, int32_t outline[4][2])
{
    enum { HALF_WIDTH = 10 };
    for (int i = 0; i < 4; i++) {
        int32_t along = i < 2 ? 16 * low - 8 : 16 * high + 8;
        outline[i][line->axis] = along;
        outline[i][!line->axis] = across_at(line, along) + (i % 2 ? HALF_WIDTH : -HALF_WIDTH);
    }
}
