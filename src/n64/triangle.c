/* libdragon's triangle set-up. Every operation rounds to a 32-bit float, and their order decides pixels. */
#include "n64/state.h"

#include <math.h>

typedef struct {
    float x, y; /* whole quarter pixels */
    float attributes[RG_RDP_ATTRIBUTES];
} corner;

typedef struct {
    corner top, middle, bottom;
    float hx, hy, mx, my; /* from the top to the bottom corner, and to the middle one */
    float nz;             /* negative if the long edge is the left one */
    float long_slope;
    float fy; /* from the top corner up to the start of its row */
} triangle;

static bool check_vertex(const rg_rdpq_vertex *vertex, rg_rdpq_trifmt format, rg_error *error)
{
    const float limit = RG_RDPQ_MAX_VERTEX;
    if (!(vertex->x >= -limit && vertex->x < limit && vertex->y >= -limit && vertex->y < limit))
        return rg_fail(error, RG_ERROR_LIMIT, "a vertex lies at (%g, %g); the limit is %d either side of 0",
                       vertex->x, vertex->y, RG_RDPQ_MAX_VERTEX);
    for (int channel = 0; channel < 4 && (format & RG_RDPQ_TRIFMT_SHADE); channel++)
        if (!rg_n64_check_coordinate(vertex->color[channel], "a vertex colour", error))
            return false;
    if (format & RG_RDPQ_TRIFMT_ZBUF && !rg_n64_check_coordinate(vertex->z, "z", error))
        return false;
    return !(format & RG_RDPQ_TRIFMT_TEX) || (rg_n64_check_coordinate(vertex->s, "s", error) &&
                                              rg_n64_check_coordinate(vertex->t, "t", error) &&
                                              rg_n64_check_coordinate(vertex->inv_w, "inv_w", error));
}

/* Attributes that the format lacks are zero. */
static corner make_corner(const rg_rdpq_vertex *vertex, rg_rdpq_trifmt format, float largest_inv_w)
{
    corner result = {floorf(4 * vertex->x) / 4, floorf(4 * vertex->y) / 4, {0}};
    for (int channel = 0; channel < 4 && (format & RG_RDPQ_TRIFMT_SHADE); channel++)
        result.attributes[RG_RDP_RED + channel] = 255 * vertex->color[channel];
    if (format & RG_RDPQ_TRIFMT_ZBUF)
        result.attributes[RG_RDP_Z] = 32767 * vertex->z;
    if (format & RG_RDPQ_TRIFMT_TEX) {
        float q = vertex->inv_w / largest_inv_w;
        result.attributes[RG_RDP_S] = truncf(32 * vertex->s) * q;
        result.attributes[RG_RDP_T] = truncf(32 * vertex->t) * q;
        result.attributes[RG_RDP_W] = 32767 * q;
    }
    return result;
}

static void order(corner *upper, corner *lower)
{
    if (upper->y > lower->y) {
        corner kept = *upper;
        *upper = *lower;
        *lower = kept;
    }
}

static float slope(const corner *from, const corner *to)
{
    return to->y == from->y ? 0 : (to->x - from->x) / (to->y - from->y);
}

static triangle make_triangle(const rg_rdpq_vertex vertices[3], rg_rdpq_trifmt format, float largest_inv_w)
{
    triangle t = {.top = make_corner(&vertices[0], format, largest_inv_w),
                  .middle = make_corner(&vertices[1], format, largest_inv_w),
                  .bottom = make_corner(&vertices[2], format, largest_inv_w)};
    order(&t.top, &t.middle);
    order(&t.middle, &t.bottom);
    order(&t.top, &t.middle);
    t.hx = t.bottom.x - t.top.x;
    t.hy = t.bottom.y - t.top.y;
    t.mx = t.middle.x - t.top.x;
    t.my = t.middle.y - t.top.y;
    t.nz = t.hx * t.my - t.hy * t.mx;
    t.long_slope = slope(&t.top, &t.bottom);
    t.fy = floorf(t.top.y) - t.top.y;
    return t;
}

/* To 16 bits of fraction, saturating at 32 bits. */
static int32_t fix(float value)
{
    if (value >= 32768)
        return INT32_MAX;
    return value > -32768 ? (int32_t)floorf(value * 65536) : INT32_MIN;
}

static rg_rdp_attribute attribute_of(const triangle *t, int attribute)
{
    float start = t->top.attributes[attribute];
    float to_middle = t->middle.attributes[attribute] - start;
    float to_bottom = t->bottom.attributes[attribute] - start;
    float factor = t->nz == 0 ? 0 : -1 / t->nz;
    float across = (t->hy * to_middle - t->my * to_bottom) * factor;
    float down = (t->mx * to_bottom - t->hx * to_middle) * factor;
    float along_edge = down + across * t->long_slope;
    return (rg_rdp_attribute){fix(start + t->fy * along_edge), fix(across), fix(along_edge), fix(down)};
}

static rg_rdp_primitive primitive_of(const triangle *t, rg_rdpq_trifmt format)
{
    float upper_slope = slope(&t->top, &t->middle);
    rg_rdp_primitive primitive = {
        .left = t->nz < 0,
        .yl = (int32_t)(4 * t->bottom.y),
        .ym = (int32_t)(4 * t->middle.y),
        .yh = (int32_t)(4 * t->top.y),
        .edges = {[RG_RDP_LOWER] = {fix(t->middle.x), fix(slope(&t->middle, &t->bottom))},
                  [RG_RDP_LONG] = {fix(t->top.x + t->fy * t->long_slope), fix(t->long_slope)},
                  [RG_RDP_UPPER] = {fix(t->top.x + t->fy * upper_slope), fix(upper_slope)}},
        .given = (format & RG_RDPQ_TRIFMT_SHADE ? RG_RDP_SHADED : 0u) |
                 (format & RG_RDPQ_TRIFMT_TEX ? RG_RDP_TEXTURED : 0u) |
                 (format & RG_RDPQ_TRIFMT_ZBUF ? RG_RDP_HAS_DEPTH : 0u),
        .leans_left = t->long_slope < 0,
    };
    for (int i = 0; i < RG_RDP_ATTRIBUTES; i++)
        if (primitive.given >> i & 1)
            primitive.attributes[i] = attribute_of(t, i);
    return primitive;
}

static float greatest(float a, float b, float c)
{
    float ab = a > b ? a : b;
    return ab > c ? ab : c;
}

bool rg_n64_triangle(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3],
                     rg_error *error)
{
    if (rdpq->mode.kind == RG_N64_COPY_MODE)
        return rg_fail(error, RG_ERROR_INPUT,
                       "copy mode cannot draw triangles; call set_mode_standard first");
    for (int i = 0; i < 3; i++)
        if (!check_vertex(&vertices[i], format, error))
            return false;
    bool textured = format & RG_RDPQ_TRIFMT_TEX;
    float largest_inv_w = greatest(vertices[0].inv_w, vertices[1].inv_w, vertices[2].inv_w);
    if (textured && largest_inv_w == 0)
        return rg_fail(error, RG_ERROR_INPUT, "the largest inv_w is 0; use 1 where there is no perspective");
    if (!rg_n64_begin_primitive(rdpq, error))
        return false;
    rdpq->rdp->state.modes.persp = textured && rdpq->mode.persp;
    triangle t = make_triangle(vertices, format, largest_inv_w);
    rg_rdp_primitive primitive = primitive_of(&t, format);
    primitive.tile = (int32_t)tile;
    primitive.levels = rdpq->mode.last_level;
    return rg_n64_draw(rdpq, &primitive, error);
}

bool rg_rdpq_triangle(rg_rdpq *rdpq, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3], rg_error *error)
{
    return rg_n64_triangle(rdpq, 0, format, vertices, error);
}
