/* Splitting an OBJ face into triangles. Which triangles it gets shows wherever a face is not flat or its
   attributes are not linear, so the choices here, down to the precision of each step, are those that give
   the first release's triangles. tests/model/version-1/ holds them to that. */
#include "model/obj.h"
#include "model/outline.h"

#include <stdlib.h>
#include <string.h>

/* The first release's test of an ear is so inexact for slivers that it must see most corners. A face of
   under 8,000 corners hardly gets this far; one that does gets careful ears. */
enum { MOST_CARELESS_STEPS = 1 << 29 };

/* Drops the axis along which the face's normal is longest, so that the corners run counter-clockwise. */
static void flatten(const float *positions, rg_outline *outline)
{
    uint32_t count = outline->count;
    float normal[3] = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const float *before = &positions[3 * i], *at = &positions[3 * ((i + 1) % count)];
        const float *after = &positions[3 * ((i + 2) % count)];
        for (size_t axis = 0; axis < 3; axis++)
            normal[axis] += at[(axis + 1) % 3] * (after[(axis + 2) % 3] - before[(axis + 2) % 3]);
    }
    size_t dropped = fabsf(normal[0]) > fabsf(normal[1]) ? 0 : 1;
    if (!(fabsf(normal[dropped]) > fabsf(normal[2])))
        dropped = 2;
    bool backward = normal[dropped] < 0;
    size_t x = (dropped + 1 + backward) % 3, y = (dropped + 2 - backward) % 3;
    for (uint32_t i = 0; i < count; i++)
        outline->corners[i] = (rg_corner){positions[3 * (size_t)i + x], positions[3 * (size_t)i + y],
                                          (i + count - 1) % count, (i + 1) % count, false};
    rg_outline_measure(outline);
}

static bool coincide(const rg_corner *a, const rg_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Twice the triangle's, and negative if it turns right. */
static double area_of(const rg_corner *a, const rg_corner *b, const rg_corner *c)
{
    return a->x * ((double)b->y - c->y) + b->x * ((double)c->y - a->y) + c->x * ((double)a->y - b->y);
}

/* Where `of_b` dot(b, p) + `of_c` dot(c, p) may be positive, if those products are made of floats. Each is
   then off by under 3 parts in 2^24 of its terms, or by a few of the least floats. */
static rg_half_plane where_positive(double of_b, const float b[2], double of_c, const float c[2])
{
    rg_half_plane bound = {.offset = 0x1p-140 * (fabs(of_b) + fabs(of_c))};
    for (size_t axis = 0; axis < 2; axis++) {
        bound.normal[axis] = of_b * b[axis] + of_c * c[axis];
        bound.slack[axis] = 0x1p-22 * (fabs(of_b * b[axis]) + fabs(of_c * c[axis]));
    }
    return bound;
}

/* Where the values of two such bounds may come to less than 1. */
static rg_half_plane where_sum_is_small(const rg_half_plane *u, const rg_half_plane *v)
{
    return (rg_half_plane){{-u->normal[0] - v->normal[0], -u->normal[1] - v->normal[1]},
                           {u->slack[0] + v->slack[0], u->slack[1] + v->slack[1]},
                           1 + u->offset + v->offset};
}

/* Whether any corner, even one that is already cut off, lies strictly inside the triangle. */
static bool holds_corner(rg_outline *outline, const rg_corner *a, const rg_corner *b, const rg_corner *c)
{
    float bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
    double bb = bx * bx + by * by, bc = bx * cx + by * cy, cc = cx * cx + cy * cy;
    double scale = 1 / (bb * cc - bc * bc);
    if (!isfinite(scale))
        return false;
    const float to_b[2] = {bx, by}, to_c[2] = {cx, cy};
    rg_outline_search search = {.origin = a,
                                .bounds = {where_positive(cc * scale, to_b, -bc * scale, to_c),
                                           where_positive(-bc * scale, to_b, bb * scale, to_c)}};
    search.bounds[2] = where_sum_is_small(&search.bounds[0], &search.bounds[1]);
    for (const rg_corner *p; (p = rg_outline_next(outline, &search));) {
        float px = p->x - a->x, py = p->y - a->y;
        double bp = bx * px + by * py, cp = cx * px + cy * py;
        double u = (cc * bp - bc * cp) * scale, v = (bb * cp - bc * bp) * scale;
        if (u > 0 && v > 0 && u + v < 1 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return true;
    }
    return false;
}

/* What lies in the direction (x, y) from the line through `on`, or on that line. */
static rg_half_plane beyond(const rg_corner *origin, const rg_corner *on, double x, double y)
{
    return (rg_half_plane){{x, y},
                           {0x1p-40 * fabs(x), 0x1p-40 * fabs(y)},
                           x * ((double)origin->x - on->x) + y * ((double)origin->y - on->y)};
}

static rg_half_plane left_of(const rg_corner *origin, const rg_corner *from, const rg_corner *to)
{
    return beyond(origin, from, (double)from->y - to->y, (double)to->x - from->x);
}

/* Whether a corner that is left lies inside the triangle or on its edge. */
static bool touches_corner(rg_outline *outline, const rg_corner *a, const rg_corner *b, const rg_corner *c)
{
    rg_outline_search search = {.origin = a,
                                .bounds = {left_of(a, a, b), left_of(a, b, c), left_of(a, c, a)}};
    for (const rg_corner *p; (p = rg_outline_next(outline, &search));)
        if (!p->is_cut && area_of(a, b, p) >= 0 && area_of(b, c, p) >= 0 && area_of(c, a, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return true;
    return false;
}

static bool pay_for_searches(rg_import *import, rg_outline *outline)
{
    uint64_t steps = outline->steps + 1;
    outline->steps = 0;
    return rg_import_spend(import, steps);
}

/* No two triangles in a row start at the same corner. */
static void put_triangle(uint32_t a, uint32_t b, uint32_t c, uint32_t *indices, uint32_t *count)
{
    bool repeats = *count && indices[*count - 3] == a;
    memcpy(&indices[*count], repeats ? (uint32_t[]){c, a, b} : (uint32_t[]){a, b, c}, 3 * sizeof *indices);
    *count += 3;
}

/* Goes round and cuts off each corner that makes an ear. A search ends when it passes corner 0 twice. */
static bool cut_ears(rg_import *import, rg_outline *outline, bool careful, uint32_t *indices,
                     uint32_t *index_count)
{
    rg_corner *corners = outline->corners;
    uint32_t at = 0;
    uint64_t start = import->steps;
    for (uint32_t left = outline->count, laps = 0; left > 3; at = corners[at].after) {
        rg_corner *ear = &corners[at], *before = &corners[ear->before], *after = &corners[ear->after];
        laps += ear->after < at;
        if (laps == 2 || (!careful && import->steps - start > MOST_CARELESS_STEPS))
            return true;
        if (!pay_for_searches(import, outline))
            return false;
        if (area_of(before, ear, after) < 0 ||
            (careful ? touches_corner : holds_corner)(outline, before, ear, after))
            continue;
        ear->is_cut = true;
        put_triangle(ear->before, at, ear->after, indices, index_count);
        before->after = ear->after;
        after->before = ear->before;
        left--;
        laps = 0;
    }
    while (corners[at].before < at)
        at = corners[at].before;
    put_triangle(at, corners[at].after, corners[at].before, indices, index_count);
    return true;
}

static bool has_area_of_face(const rg_outline *outline, const uint32_t *indices, uint32_t index_count)
{
    const rg_corner *corners = outline->corners;
    double face = 0, triangles = 0;
    for (size_t i = 2; i < outline->count; i++)
        face += area_of(&corners[0], &corners[i - 1], &corners[i]);
    for (size_t i = 0; i < index_count; i += 3)
        triangles += fabs(area_of(&corners[indices[i]], &corners[indices[i + 1]], &corners[indices[i + 2]]));
    return fabs(triangles - face) <= 1e-4 * face;
}

static bool side_is_crossed(rg_outline *outline, size_t side)
{
    const rg_corner *a = &outline->corners[side], *b = &outline->corners[(side + 1) % outline->count];
    double x = (double)b->x - a->x, y = (double)b->y - a->y;
    rg_outline_search search = {
        .origin = a,
        .bounds = {left_of(a, a, b), left_of(a, b, a), beyond(a, a, x, y), beyond(a, b, -x, -y)}};
    for (const rg_corner *c; !coincide(a, b) && (c = rg_outline_next(outline, &search)) && c + 1 < a;)
        if (area_of(a, b, c) * area_of(a, b, c + 1) < 0 && area_of(c, c + 1, a) * area_of(c, c + 1, b) < 0 &&
            !coincide(b, c))
            return true;
    return false;
}

/* The first release's ears may pass through a corner, as they do in a plain L, and then spill out of the
   face. Where they do, and careful ones fit, those take their place. `spare` has room for them. */
static bool split_polygon(rg_import *import, const float *positions, rg_outline *outline, uint32_t *spare,
                          uint32_t *indices, uint32_t *index_count)
{
    flatten(positions, outline);
    if (!cut_ears(import, outline, false, indices, index_count))
        return false;
    if (has_area_of_face(outline, indices, *index_count))
        return true;
    for (size_t side = 0; side < outline->count; side++) {
        if (!pay_for_searches(import, outline))
            return false;
        if (side_is_crossed(outline, side))
            return true;
    }
    uint32_t spare_count = 0;
    flatten(positions, outline);
    if (!cut_ears(import, outline, true, spare, &spare_count))
        return false;
    if (spare_count == 3 * (outline->count - 2) && has_area_of_face(outline, spare, spare_count)) {
        memcpy(indices, spare, spare_count * sizeof *spare);
        *index_count = spare_count;
    }
    return true;
}

bool rg_triangulate(rg_import *import, const float *positions, uint32_t count, uint32_t *indices,
                    uint32_t *index_count)
{
    *index_count = 0;
    if (count == 3) {
        put_triangle(0, 1, 2, indices, index_count);
        return true;
    }
    if (count == 4) {
        rg_split_quad(positions, indices);
        *index_count = 6;
        return true;
    }
    if (!rg_within_limit(count, RG_MAX_FACE_CORNERS, "corners of a face", import->error))
        return false;
    rg_outline outline;
    uint32_t *spare = calloc(count, 3 * sizeof *spare);
    bool ok = rg_outline_create(count, &outline) && spare
                  ? split_polygon(import, positions, &outline, spare, indices, index_count)
                  : rg_fail_memory(import->error);
    free(spare);
    rg_outline_free(&outline);
    return ok;
}
