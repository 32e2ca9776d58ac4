#include "raster/clip.h"

#include <float.h>
#include <math.h>

enum { MOST_CORNERS = RG_MOST_PIECES + 2 };

/* X and Y are subpixels times w. The weights are those of the original's second and third vertex. */
enum { X, Y, Z, W, WEIGHT, DISTANCE = WEIGHT + 2, FIELDS = DISTANCE + RG_MAX_CLIP_DISTANCES };

typedef struct {
    double fields[FIELDS];
    const rg_vertex *projected; /* NULL for a corner that clipping made */
} corner;

typedef struct {
    corner corners[MOST_CORNERS];
    uint32_t count;
} polygon;

/* Not negative inside. */
static double distance(const corner *point, uint32_t plane)
{
    const double *at = point->fields;
    switch (plane) {
    case 0: return at[Z];
    case 1: return at[W] - at[Z];
    case 2: return (double)RG_GUARD_BAND * at[W] + at[X];
    case 3: return (double)RG_GUARD_BAND * at[W] - at[X];
    case 4: return (double)RG_GUARD_BAND * at[W] + at[Y];
    case 5: return (double)RG_GUARD_BAND * at[W] - at[Y];
    default: return at[DISTANCE + plane - RG_FIXED_PLANES];
    }
}

/* Always from the inner corner outwards, so that triangles that share the edge get the same point. */
static corner crossing(const corner *inner, const corner *outer, uint32_t plane)
{
    double in = distance(inner, plane), out = -distance(outer, plane);
    corner result = {.projected = NULL};
    for (size_t i = 0; i < FIELDS; i++)
        result.fields[i] = (inner->fields[i] * out + outer->fields[i] * in) / (in + out);
    /* A cut from far away can round its own coordinate off the plane. */
    if (plane >= 2 && plane < RG_FIXED_PLANES)
        result.fields[plane < 4 ? X : Y] = (plane % 2 ? RG_GUARD_BAND : -RG_GUARD_BAND) * result.fields[W];
    return result;
}

static void add_corner(polygon *shape, corner point)
{
    /* Rounding can make a sliver cross a plane more than twice. */
    if (shape->count < MOST_CORNERS)
        shape->corners[shape->count++] = point;
}

static void clip_against_plane(polygon *shape, uint32_t plane)
{
    uint32_t inside = 0;
    for (uint32_t i = 0; i < shape->count; i++)
        inside |= (uint32_t)(distance(&shape->corners[i], plane) >= 0) << i;
    if (inside == (1u << shape->count) - 1)
        return;
    uint32_t count = inside ? shape->count : 0;
    corner whole[MOST_CORNERS];
    memcpy(whole, shape->corners, count * sizeof *whole);
    shape->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = (i + 1) % count;
        const corner *from = &whole[i], *to = &whole[next];
        bool from_inside = inside >> i & 1, to_inside = inside >> next & 1;
        if (from_inside)
            add_corner(shape, *from);
        if (from_inside != to_inside)
            add_corner(shape, from_inside ? crossing(from, to, plane) : crossing(to, from, plane));
    }
}

static void clip_line_against_plane(polygon *line, uint32_t plane)
{
    corner *ends = line->corners;
    bool first_inside = distance(&ends[0], plane) >= 0, second_inside = distance(&ends[1], plane) >= 0;
    if (first_inside != second_inside)
        ends[first_inside] = crossing(&ends[second_inside], &ends[first_inside], plane);
    else if (!first_inside)
        line->count = 0;
}

static int32_t snap(double subpixels)
{
    double limited = subpixels > -RG_GUARD_BAND
                         ? (subpixels < (double)RG_GUARD_BAND ? subpixels : (double)RG_GUARD_BAND)
                         : -RG_GUARD_BAND;
    return (int32_t)lrint(limited) - RG_SUBPIXELS / 2;
}

static void place_corner(const corner *point, const rg_clip_vertex triangle[3], rg_piece_corner *piece)
{
    const double *at = point->fields;
    /* A vertex that needed no clipping lands where its other triangles have it. */
    if (point->projected && point->projected->q > 0) {
        piece->at = point->projected->at;
        piece->z = point->projected->z;
        piece->q = point->projected->q;
    } else {
        piece->at = (rg_point){snap(at[X] / at[W]), snap(at[Y] / at[W])};
        piece->z = (float)(at[Z] / at[W]);
        piece->q = (float)(1 / at[W]);
    }
    for (size_t i = 0; i < 2; i++) {
        piece->weights[i] = (float)(at[WEIGHT + i] * piece->q);
        piece->affine_weights[i] = (float)(at[WEIGHT + i] * triangle[i + 1].position[3] / at[W]);
    }
}

/* False if the primitive is to be dropped. An infinite distance counts as the largest float. */
static bool start_corner(const rg_job *job, const rg_clip_vertex *vertex, size_t number, corner *point)
{
    const float *at = vertex->position;
    if (!rg_is_finite(at[0]) || !rg_is_finite(at[1]) || !rg_is_finite(at[2]) || !rg_is_finite(at[3]))
        return false;
    double w = at[3];
    *point = (corner){
        {(double)at[0] * job->viewport.scale_x + w * job->viewport.offset_x,
         (double)at[1] * job->viewport.scale_y + w * job->viewport.offset_y, at[2], w, number == 1,
         number == 2},
        vertex->projected,
    };
    for (size_t i = RG_POSITION_WORDS; i < job->clip_words; i++) {
        if (isnan(at[i]))
            return false;
        point->fields[DISTANCE + i - RG_POSITION_WORDS] =
            rg_is_finite(at[i]) ? at[i] : copysignf(FLT_MAX, at[i]);
    }
    return true;
}

uint32_t rg_clip(const rg_job *job, const rg_clip_vertex triangle[3], rg_piece pieces[RG_MOST_PIECES])
{
    bool is_line = job->kind == RG_LINE;
    polygon shape;
    uint32_t least = shape.count = is_line ? 2 : 3;
    for (size_t i = 0; i < shape.count; i++)
        if (!start_corner(job, &triangle[i], i, &shape.corners[i]))
            return 0;
    uint32_t planes = RG_FIXED_PLANES + job->clip_words - RG_POSITION_WORDS;
    for (uint32_t plane = 0; plane < planes && shape.count >= least; plane++)
        (is_line ? clip_line_against_plane : clip_against_plane)(&shape, plane);
    /* What is left can touch w = 0 only at the eye, and is then seen edge on. */
    for (uint32_t i = 0; i < shape.count; i++)
        if (!(shape.corners[i].fields[W] > RG_SMALLEST_W))
            return 0;
    uint32_t count = 0;
    for (; count + least <= shape.count; count++) {
        place_corner(&shape.corners[0], triangle, &pieces[count].corners[0]);
        place_corner(&shape.corners[count + 1], triangle, &pieces[count].corners[1]);
        place_corner(&shape.corners[is_line ? 0 : count + 2], triangle, &pieces[count].corners[2]);
    }
    return count;
}
