/* libdragon's triangle set-up. Every operation rounds to a 32-bit float, and their order decides pixels. */
#include "n64/state.h"

#include <math.h>
#include <string.h>

enum { RED, GREEN, BLUE, ALPHA, S, T, W, ATTRIBUTES };

typedef struct {
    float x, y; /* whole quarter pixels */
    float attributes[ATTRIBUTES];
} corner;

typedef struct {
    corner top, middle, bottom;
    float hx, hy, mx, my; /* from the top to the bottom corner, and to the middle one */
    float nz;             /* negative if the long edge is the left one */
    float long_slope;
    int32_t first_row;
    float fy; /* from the top corner up to the start of its row */
    bool late;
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
    return !(format & RG_RDPQ_TRIFMT_TEX) || (rg_n64_check_coordinate(vertex->s, "s", error) &&
                                              rg_n64_check_coordinate(vertex->t, "t", error) &&
                                              rg_n64_check_coordinate(vertex->inv_w, "inv_w", error));
}

/* Attributes that the format lacks are zero. */
static corner make_corner(const rg_rdpq_vertex *vertex, rg_rdpq_trifmt format, float largest_inv_w)
{
    corner result = {floorf(4 * vertex->x) / 4, floorf(4 * vertex->y) / 4, {0}};
    for (int channel = 0; channel < 4 && (format & RG_RDPQ_TRIFMT_SHADE); channel++)
        result.attributes[RED + channel] = 255 * vertex->color[channel];
    if (format & RG_RDPQ_TRIFMT_TEX) {
        float q = vertex->inv_w / largest_inv_w;
        result.attributes[S] = truncf(32 * vertex->s) * q;
        result.attributes[T] = truncf(32 * vertex->t) * q;
        result.attributes[W] = 32767 * q;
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
    t.first_row = (int32_t)floorf(t.top.y);
    t.fy = (float)t.first_row - t.top.y;
    t.late = (t.long_slope < 0) == (t.nz < 0);
    return t;
}

/* To 16 bits of fraction, saturating at 32 bits. */
static int64_t fix(float value)
{
    if (value >= 32768)
        return INT32_MAX;
    return value > -32768 ? (int64_t)floorf(value * 65536) : INT32_MIN;
}

/* The edge is at `x` on quarter row `quarter`. Returns its step per quarter row. */
static int64_t write_edge(uint32_t *words, uint32_t edge, float x, int32_t quarter, float edge_slope)
{
    words += RG_N64_TRIANGLE_EDGES + edge * RG_N64_EDGE_WORDS;
    int64_t step = (fix(edge_slope) >> 2) & ~1;
    rg_n64_set_plane(words + RG_N64_EDGE_PLANE, (fix(x) & ~1) - quarter * step, 0, 4 * step);
    words[RG_N64_EDGE_STEP] = (uint32_t)step;
    return step;
}

static void write_edges(uint32_t *words, const triangle *t)
{
    int32_t start = 4 * t->first_row, middle = (int32_t)(4 * t->middle.y);
    float upper_slope = slope(&t->top, &t->middle);
    int64_t step =
        write_edge(words, RG_N64_LONG_EDGE, t->top.x + t->fy * t->long_slope, start, t->long_slope);
    write_edge(words, RG_N64_UPPER_EDGE, t->top.x + t->fy * upper_slope, start, upper_slope);
    write_edge(words, RG_N64_LOWER_EDGE, t->middle.x, middle, slope(&t->middle, &t->bottom));
    words[RG_N64_TRIANGLE_TOP] = (uint32_t)(int32_t)(4 * t->top.y);
    words[RG_N64_TRIANGLE_MIDDLE] = (uint32_t)middle;
    words[RG_N64_TRIANGLE_BOTTOM] = (uint32_t)(int32_t)(4 * t->bottom.y);
    words[RG_N64_TRIANGLE_LONG_IS_LEFT] = t->nz < 0 ? UINT32_MAX : 0;
    words[RG_N64_TRIANGLE_LATE] = t->late ? (uint32_t)(3 * step) : 0;
}

static void write_attribute(uint32_t *words, const triangle *t, int attribute)
{
    float start = t->top.attributes[attribute];
    float to_middle = t->middle.attributes[attribute] - start;
    float to_bottom = t->bottom.attributes[attribute] - start;
    float factor = t->nz == 0 ? 0 : -1 / t->nz;
    float across = (t->hy * to_middle - t->my * to_bottom) * factor;
    float down = (t->mx * to_bottom - t->hx * to_middle) * factor;
    float along_edge = down + across * t->long_slope;

    int64_t dx = fix(across), dy = fix(down), de = fix(along_edge);
    rg_n64_set_plane(words + RG_N64_ATTRIBUTE_PLANE, fix(start + t->fy * along_edge) - t->first_row * de, 0,
                     de);
    words[RG_N64_ATTRIBUTE_SUBSTEP] = (uint32_t)((dx >> 8) & ~1);
    words[RG_N64_ATTRIBUTE_LATE] = t->late ? (uint32_t)(3 * ((de & ~511) - (dy & ~511)) / 4) : 0;
    words[RG_N64_ATTRIBUTE_STEP] = (uint32_t)(dx & ~31);
}

static void write_attributes(rg_n64_primitive *primitive, const triangle *t)
{
    const rg_n64_program_key *key = &primitive->settings.program;
    uint32_t *words = primitive->words + RG_N64_TRIANGLE_ATTRIBUTES;
    int end = rg_n64_reads_texture(key) ? ATTRIBUTES : S;
    for (int attribute = rg_n64_reads_shade(key) ? RED : S; attribute < end; attribute++) {
        write_attribute(words, t, attribute);
        words += RG_N64_ATTRIBUTE_WORDS;
    }
}

/* ---- Covering shapes: the program decides which of their pixels belong to the triangle ---- */

static double distance(const corner *a, const corner *b)
{
    double dx = a->x - b->x, dy = a->y - b->y;
    return sqrt(dx * dx + dy * dy);
}

/* Moves each edge out by `margin`, by scaling about the centre of the inscribed circle. False for a sliver
   that would grow by more than a few times. */
static bool cover_closely(rg_n64_primitive *primitive, const triangle *t, double margin)
{
    const corner *corners[] = {&t->top, &t->middle, &t->bottom};
    double perimeter = 0, centre_x = 0, centre_y = 0;
    for (int i = 0; i < 3; i++) {
        double opposite = distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        perimeter += opposite;
        centre_x += opposite * corners[i]->x;
        centre_y += opposite * corners[i]->y;
    }
    double twice_area = fabs((double)t->hx * t->my - (double)t->hy * t->mx);
    if (twice_area <= margin * perimeter)
        return false;
    double growth = margin * perimeter / twice_area;
    for (int i = 0; i < 3; i++) {
        /* The rasterizer samples pixel centres, and the RDP top-left corners. */
        double x = corners[i]->x, y = corners[i]->y;
        primitive->corners[i][0] = (float)(x + (x - centre_x / perimeter) * growth + 0.5);
        primitive->corners[i][1] = (float)(y + (y - centre_y / perimeter) * growth + 0.5);
    }
    return true;
}

static float least(float a, float b, float c)
{
    float ab = a < b ? a : b;
    return ab < c ? ab : c;
}

static float greatest(float a, float b, float c)
{
    return -least(-a, -b, -c);
}

static bool queue_covered(rg_rdpq *rdpq, rg_n64_primitive *primitive, const triangle *t, rg_error *error)
{
    /* An edge loses under 2 / 65536 pixel each quarter row; 1 / 32 covers every other rounding. */
    float margin = t->hy / 8192 + 1.0F / 32;
    if (primitive->settings.program.shape == RG_N64_TRIANGLE && cover_closely(primitive, t, margin))
        return rg_n64_queue_add(&rdpq->queue, primitive, error);

    float left = floorf(least(t->top.x, t->middle.x, t->bottom.x) - margin);
    float right = floorf(greatest(t->top.x, t->middle.x, t->bottom.x) + margin) + 1;
    float top = (float)t->first_row, bottom = floorf(t->bottom.y) + 1;
    const float halves[2][3][2] = {{{left, top}, {right, top}, {left, bottom}},
                                   {{right, top}, {right, bottom}, {left, bottom}}};
    for (int half = 0; half < 2; half++) {
        memcpy(primitive->corners, halves[half], sizeof primitive->corners);
        if (!rg_n64_queue_add(&rdpq->queue, primitive, error))
            return false;
    }
    return true;
}

bool rg_rdpq_triangle(rg_rdpq *rdpq, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3], rg_error *error)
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

    rg_n64_primitive primitive;
    rg_n64_shape shape = rdpq->mode.kind == RG_N64_FILL_MODE ? RG_N64_FILL_TRIANGLE : RG_N64_TRIANGLE;
    if (!rg_n64_begin_primitive(rdpq, shape, &primitive, error))
        return false;
    rg_n64_program_key *key = &primitive.settings.program;
    if (rg_n64_reads_texture(key)) {
        key->divides = textured && rdpq->mode.persp;
        if (!rg_n64_bind_tile(rdpq, 0, NULL, &primitive, error))
            return false;
    }
    triangle t = make_triangle(vertices, format, largest_inv_w);
    write_edges(primitive.words, &t);
    write_attributes(&primitive, &t);
    return queue_covered(rdpq, &primitive, &t, error);
}
