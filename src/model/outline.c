#include "model/outline.h"

#include <math.h>
#include <stdlib.h>

enum { CORNERS_PER_LEAF = 8, BOX_STEPS = 8, CORNER_STEPS = 4 };

bool rg_outline_create(uint32_t count, rg_outline *outline)
{
    *outline = (rg_outline){.count = count, .leaf_count = 1};
    while (outline->leaf_count * CORNERS_PER_LEAF < count)
        outline->leaf_count *= 2;
    outline->corners = calloc(count, sizeof *outline->corners);
    outline->boxes = calloc(outline->leaf_count, 2 * sizeof *outline->boxes);
    return outline->corners && outline->boxes;
}

void rg_outline_free(rg_outline *outline)
{
    free(outline->corners);
    free(outline->boxes);
}

static rg_outline_box around(rg_outline_box a, rg_outline_box b)
{
    for (size_t axis = 0; axis < 2; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

/* Past the last corner comes the first, which closes the outline. */
static rg_outline_box box_of_corner(const rg_outline *outline, size_t i)
{
    const rg_corner *corner = &outline->corners[i < outline->count ? i : 0];
    return (rg_outline_box){{corner->x, corner->y}, {corner->x, corner->y}};
}

void rg_outline_measure(rg_outline *outline)
{
    for (size_t leaf = 0; leaf < outline->leaf_count; leaf++) {
        rg_outline_box box = box_of_corner(outline, leaf * CORNERS_PER_LEAF);
        for (size_t i = 1; i <= CORNERS_PER_LEAF; i++)
            box = around(box, box_of_corner(outline, leaf * CORNERS_PER_LEAF + i));
        outline->boxes[outline->leaf_count + leaf] = box;
    }
    for (size_t i = outline->leaf_count - 1; i > 0; i--)
        outline->boxes[i] = around(outline->boxes[2 * i], outline->boxes[2 * i + 1]);
}

static bool may_reach(const rg_outline_box *box, const rg_outline_search *search)
{
    const double origin[2] = {search->origin->x, search->origin->y};
    for (size_t i = 0; i < sizeof search->bounds / sizeof *search->bounds; i++) {
        const rg_half_plane *bound = &search->bounds[i];
        double most = bound->offset;
        for (size_t axis = 0; axis < 2; axis++) {
            double low = box->low[axis] - origin[axis], high = box->high[axis] - origin[axis];
            low = bound->normal[axis] * low + bound->slack[axis] * fabs(low);
            high = bound->normal[axis] * high + bound->slack[axis] * fabs(high);
            most += low > high ? low : high;
        }
        if (most < 0)
            return false;
    }
    return true;
}

/* The box that comes after this one and all within it, or 0 if none does. */
static uint32_t box_after(uint32_t box)
{
    while (box % 2)
        box /= 2;
    return box ? box + 1 : 0;
}

const rg_corner *rg_outline_next(rg_outline *outline, rg_outline_search *search)
{
    if (search->next == search->end) {
        uint32_t box = search->box ? box_after(search->box) : 1;
        for (; box; outline->steps += BOX_STEPS) {
            if (!may_reach(&outline->boxes[box], search))
                box = box_after(box);
            else if (box < outline->leaf_count)
                box *= 2;
            else
                break;
        }
        if (!box)
            return NULL;
        search->box = box;
        search->next = (box - outline->leaf_count) * CORNERS_PER_LEAF;
        search->end = search->next + CORNERS_PER_LEAF;
    }
    outline->steps += CORNER_STEPS;
    return search->next < outline->count ? &outline->corners[search->next++] : NULL;
}
