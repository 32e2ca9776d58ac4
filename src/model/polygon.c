/* Splitting an OBJ face into triangles. Which triangles it gets shows wherever a face is not flat or its
   attributes are not linear, so the choices here, down to the precision of each step, are those that give
   the first release's triangles. tests/model/version-1/ holds them to that. */
#include "maths/maths.h"
#include "model/obj.h"
#include "raster/bits.h"

#include <stdlib.h>
#include <string.h>

static void direction(const float *from, const float *to, float unit[3])
{
    for (size_t i = 0; i < 3; i++)
        unit[i] = to[i] - from[i];
    float length = sqrtf(unit[0] * unit[0] + unit[1] * unit[1] + unit[2] * unit[2]);
    float scale = length > 0 ? 1 / length : 1;
    for (size_t i = 0; i < 3; i++)
        unit[i] *= scale;
}

/* (asin(x) - x) / x, for z = x x up to 1/4. */
static float arc_excess(float z)
{
    static const float above[] = {3.4793309169e-5F,
                                  7.9153501429e-4F,
                                  -4.0055535734e-2F,
                                  2.0121252537e-1F,
                                  -3.2556581497e-1F,
                                  1.6666667163e-1F,
                                  0};
    static const float below[] = {7.7038154006e-2F, -6.8828397989e-1F, 2.0209457874F, -2.4033949375F, 1};
    float numerator = 0, denominator = 0;
    for (size_t i = 0; i < sizeof above / sizeof *above; i++)
        numerator = above[i] + z * numerator;
    for (size_t i = 0; i < sizeof below / sizeof *below; i++)
        denominator = below[i] + z * denominator;
    return numerator / denominator;
}

/* The last bit decides whether a straight corner counts as a dent, so this is not rg_acos but fdlibm's
   approximation in floats, which the first release got from glibc. */
static float arc_cosine(float x)
{
    const float quarter_turn = 1.5707962513F, remainder = 7.5497894159e-8F;
    if (fabsf(x) == 1)
        return x > 0 ? 0 : (float)RG_PI;
    if (fabsf(x) < 0.5F)
        return quarter_turn - (x - (remainder - x * arc_excess(x * x)));
    float z = (1 - fabsf(x)) / 2, root = sqrtf(z), excess = arc_excess(z) * root;
    if (x < 0)
        return 2 * quarter_turn - 2 * (root + (excess - remainder));
    float head = rg_float_of(rg_bits_of(root) & 0xfffff000);
    return 2 * (head + (excess + (z - head * head) / (root + head)));
}

/* Whether the angles between a corner's sides and its diagonal come to more than half a turn. */
static bool is_dent(const float *positions, size_t corner)
{
    float toward[3][3], cosines[2];
    for (size_t i = 0; i < 3; i++)
        direction(&positions[3 * corner], &positions[3 * ((corner + 1 + i) % 4)], toward[i]);
    for (size_t i = 0; i < 2; i++)
        cosines[i] = toward[2 * i][0] * toward[1][0] + toward[2 * i][1] * toward[1][1] +
                     toward[2 * i][2] * toward[1][2];
    if (cosines[0] + cosines[1] > 0.001F)
        return false;
    return arc_cosine(cosines[0]) + arc_cosine(cosines[1]) > (float)RG_PI;
}

/* A fan from the first dent, or else from the first corner. */
static void split_quad(const float *positions, uint32_t indices[6])
{
    static const uint32_t fan[6] = {0, 1, 2, 0, 2, 3};
    uint32_t start = 0;
    while (start < 4 && !is_dent(positions, start))
        start++;
    for (size_t i = 0; i < 6; i++)
        indices[i] = (start + fan[i]) % 4;
}

typedef struct {
    float x, y;
    uint32_t before, after; /* among the corners that are left */
} corner;

/* Drops the axis along which the face's normal is longest, so that the corners run counter-clockwise. */
static void flatten(const float *positions, uint32_t count, corner *corners)
{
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
        corners[i] = (corner){positions[3 * (size_t)i + x], positions[3 * (size_t)i + y],
                              (i + count - 1) % count, (i + 1) % count};
}

static bool coincide(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Twice the triangle's, and negative if it turns right. */
static double area_of(const corner *a, const corner *b, const corner *c)
{
    return a->x * ((double)b->y - c->y) + b->x * ((double)c->y - a->y) + c->x * ((double)a->y - b->y);
}

/* Whether any corner, even one that is already cut off, lies strictly inside the triangle. */
static bool holds_corner(const corner *corners, uint32_t count, const corner *a, const corner *b,
                         const corner *c)
{
    float bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
    double bb = bx * bx + by * by, bc = bx * cx + by * cy, cc = cx * cx + cy * cy;
    double scale = 1 / (bb * cc - bc * bc);
    for (const corner *p = corners; p < corners + count; p++) {
        float px = p->x - a->x, py = p->y - a->y;
        double bp = bx * px + by * py, cp = cx * px + cy * py;
        double u = (cc * bp - bc * cp) * scale, v = (bb * cp - bc * bp) * scale;
        if (u > 0 && v > 0 && u + v < 1 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return true;
    }
    return false;
}

/* Whether a corner that is left lies inside the triangle or on its edge. */
static bool touches_corner(const corner *corners, const corner *a, const corner *b, const corner *c)
{
    for (const corner *p = &corners[c->after]; p != a; p = &corners[p->after])
        if (area_of(a, b, p) >= 0 && area_of(b, c, p) >= 0 && area_of(c, a, p) >= 0 && !coincide(p, a) &&
            !coincide(p, b) && !coincide(p, c))
            return true;
    return false;
}

/* No two triangles in a row start at the same corner. */
static void put_triangle(uint32_t a, uint32_t b, uint32_t c, uint32_t *indices, uint32_t *count)
{
    bool repeats = *count && indices[*count - 3] == a;
    memcpy(&indices[*count], repeats ? (uint32_t[]){c, a, b} : (uint32_t[]){a, b, c}, 3 * sizeof *indices);
    *count += 3;
}

/* Goes round and cuts off each corner that makes an ear. A search ends when it passes corner 0 twice. */
static bool cut_ears(rg_import *import, corner *corners, uint32_t count, bool careful, uint32_t *indices,
                     uint32_t *index_count)
{
    uint32_t at = 0;
    for (uint32_t left = count, laps = 0; left > 3; at = corners[at].after) {
        corner *ear = &corners[at], *before = &corners[ear->before], *after = &corners[ear->after];
        laps += ear->after < at;
        if (laps == 2)
            return true;
        bool dent = area_of(before, ear, after) < 0;
        if (!rg_import_spend(import, dent ? 1 : count))
            return false;
        if (dent || (careful ? touches_corner(corners, before, ear, after)
                             : holds_corner(corners, count, before, ear, after)))
            continue;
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

static bool has_area_of_face(const corner *corners, uint32_t count, const uint32_t *indices,
                             uint32_t index_count)
{
    double face = 0, triangles = 0;
    for (size_t i = 2; i < count; i++)
        face += area_of(&corners[0], &corners[i - 1], &corners[i]);
    for (size_t i = 0; i < index_count; i += 3)
        triangles += fabs(area_of(&corners[indices[i]], &corners[indices[i + 1]], &corners[indices[i + 2]]));
    return fabs(triangles - face) <= 1e-4 * face;
}

static bool crosses_itself(const corner *corners, uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        const corner *a = &corners[i], *b = &corners[(i + 1) % count];
        for (const corner *c = corners, *d = c + 1; d < a; c++, d++)
            if (area_of(a, b, c) * area_of(a, b, d) < 0 && area_of(c, d, a) * area_of(c, d, b) < 0 &&
                !coincide(b, c))
                return true;
    }
    return false;
}

/* The first release's ears may pass through a corner, as they do in a plain L, and then spill out of the
   face. Where they do, and careful ones fit, those take their place. `spare` has room for them. */
static bool split_polygon(rg_import *import, const float *positions, corner *corners, uint32_t count,
                          uint32_t *spare, uint32_t *indices, uint32_t *index_count)
{
    flatten(positions, count, corners);
    if (!cut_ears(import, corners, count, false, indices, index_count))
        return false;
    if (has_area_of_face(corners, count, indices, *index_count))
        return true;
    if (!rg_import_spend(import, (uint64_t)count * count))
        return false;
    if (crosses_itself(corners, count))
        return true;
    uint32_t spare_count = 0;
    flatten(positions, count, corners);
    if (!cut_ears(import, corners, count, true, spare, &spare_count))
        return false;
    if (spare_count == 3 * (count - 2) && has_area_of_face(corners, count, spare, spare_count)) {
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
        split_quad(positions, indices);
        *index_count = 6;
        return true;
    }
    if (!rg_within_limit(count, RG_MAX_FACE_CORNERS, "corners of a face", import->error))
        return false;
    corner *corners = calloc(count, sizeof *corners);
    uint32_t *spare = calloc(count, 3 * sizeof *spare);
    bool ok = corners && spare ? split_polygon(import, positions, corners, count, spare, indices, index_count)
                               : rg_fail_memory(import->error);
    free(spare);
    free(corners);
    return ok;
}
