#include "ps2/primitive.h"

#include "ps2/line.h"

#include <float.h>
#include <math.h>

/* Corner values are below 2^32, or 2^64 with their fraction; distances are below 2^17. No product of a
   value and two distances, nor the sum of three, comes near 2^127. */
typedef __int128 wide;

#define UNIT ((wide)1 << 32)

enum { MAX_TEXEL_COORDINATE = 1 << 20 };

/* 32 bits of fraction, counting from the corner of the primitive's box. */
typedef struct {
    wide c, dx, dy;
} wide_plane;

static wide divide_up(wide dividend, int64_t divisor)
{
    wide quotient = dividend / divisor;
    return quotient + (quotient * divisor != dividend && (dividend < 0) == (divisor < 0));
}

static int64_t doubled_area(const rg_gs_primitive *p)
{
    return (int64_t)(p->x[1] - p->x[0]) * (p->y[2] - p->y[0]) -
           (int64_t)(p->x[2] - p->x[0]) * (p->y[1] - p->y[0]);
}

/* Everything rounds up, so inside the box the plane is never below the true value, nor 2^-20 above it:
   a value that lands on an integer rounds down to that integer. */
static wide_plane fit_plane(const rg_gs_primitive *p, const wide values[3])
{
    wide rise1 = values[1] - values[0], rise2 = values[2] - values[0];
    wide along_x = rise1 * (p->y[2] - p->y[0]) - rise2 * (p->y[1] - p->y[0]);
    wide along_y = rise2 * (p->x[1] - p->x[0]) - rise1 * (p->x[2] - p->x[0]);
    wide to_corner = along_x * (p->box.x * 16 - p->x[0]) + along_y * (p->box.y * 16 - p->y[0]);
    int64_t area = doubled_area(p);
    return (wide_plane){values[0] + divide_up(to_corner, area), divide_up(along_x * 16, area),
                        divide_up(along_y * 16, area)};
}

static rg_gs_plane narrow(const rg_gs_primitive *p, wide_plane plane)
{
    return (rg_gs_plane){(uint64_t)(plane.c - plane.dx * p->box.x - plane.dy * p->box.y), (uint64_t)plane.dx,
                         (uint64_t)plane.dy};
}

rg_gs_plane rg_gs_primitive_plane(const rg_gs_primitive *primitive, const uint32_t values[3])
{
    const wide scaled[3] = {values[0] * UNIT, values[1] * UNIT, values[2] * UNIT};
    return narrow(primitive, fit_plane(primitive, scaled));
}

static wide least(wide a, wide b)
{
    return a < b ? a : b;
}

static wide most(wide a, wide b)
{
    return a > b ? a : b;
}

static wide to_fixed(double value)
{
    return (int64_t)ceil(value * 0x1p32);
}

typedef struct {
    wide low, high;
} bounds;

static bounds corner_bounds(const wide values[3])
{
    return (bounds){least(values[0], least(values[1], values[2])),
                    most(values[0], most(values[1], values[2])) + (UNIT >> 20)};
}

static rg_gs_range whole_parts(bounds range)
{
    return (rg_gs_range){(int32_t)(range.low >> 32), (int32_t)(range.high >> 32)};
}

static void set_up_linear(rg_gs_primitive *p, uint32_t axis, const wide sixteenths[3])
{
    wide_plane plane = fit_plane(p, sixteenths);
    p->texture[axis] = narrow(p, plane);

    /* The box is the tighter bound of an upright shape, whose far edge is not sampled. */
    wide across = plane.dx * (p->box.width - 1), down = plane.dy * (p->box.height - 1);
    bounds range = corner_bounds(sixteenths);
    range.low = most(range.low, least(range.high, plane.c + least(across, 0) + least(down, 0)));
    range.high = least(range.high, most(range.low, plane.c + most(across, 0) + most(down, 0)));
    p->sixteenths[axis] = whole_parts(range);
}

/* Fits a plane to the values times the power of two, which it returns, that brings them just under 2^30. */
static int fit_scaled(const rg_gs_primitive *p, const double values[3], wide offset, rg_gs_plane *plane)
{
    int exponent;
    frexp(fmax(fabs(values[0]), fmax(fabs(values[1]), fabs(values[2]))), &exponent);
    wide scaled[3];
    for (int i = 0; i < 3; i++)
        scaled[i] = to_fixed(ldexp(values[i], 30 - exponent)) + offset;
    *plane = narrow(p, fit_plane(p, scaled));
    return 30 - exponent;
}

/* At each corner, u and v in sixteenths are `st` over `q`. */
typedef struct {
    double st[2][3], q[3];
} coordinates;

static bool read_stq(const rg_gs_vertex corners[3], const rg_gs_state *state, coordinates *out,
                     rg_error *error)
{
    float first_q = rg_float_of(rg_gs_get(corners[0].rgbaq, RG_GS_RGBAQ_Q));
    for (uint32_t i = 0; i < 3; i++) {
        float q = rg_float_of(rg_gs_get(corners[i].rgbaq, RG_GS_RGBAQ_Q));
        if (!rg_is_finite(q) || q == 0 || (q < 0) != (first_q < 0))
            return rg_gs_refuse(RG_GS_RGBAQ_Q, rg_bits_of(q),
                                "a Q that is infinite, or reaches zero within the primitive,", error);
        out->q[i] = fabs((double)q);
        for (uint32_t axis = 0; axis < 2; axis++) {
            uint32_t bits = rg_gs_get(corners[i].st, RG_GS_ST_S + axis);
            double texels = (double)rg_float_of(bits) * (1 << rg_gs_state_get(state, RG_GS_TEX0_TW + axis));
            if (!(fabs(texels) <= out->q[i] * (double)MAX_TEXEL_COORDINATE))
                return rg_gs_refuse(RG_GS_ST_S + axis, bits, "a coordinate beyond 2^20 texels", error);
            out->st[axis][i] = texels * (q < 0 ? -16 : 16);
        }
    }
    return true;
}

static bool read_coordinates(const rg_gs_vertex corners[3], const rg_gs_state *state, coordinates *out,
                             rg_error *error)
{
    *out = (coordinates){.q = {1, 1, 1}};
    if (!rg_gs_state_get(state, RG_GS_PRIM_FST))
        return read_stq(corners, state, out, error);
    for (uint32_t i = 0; i < 6; i++)
        out->st[i / 3][i % 3] = rg_gs_get(corners[i % 3].uv, RG_GS_UV_U + i / 3);
    return true;
}

/* The planes keep 30 bits of the largest value. While Q varies by less than 2^10, a quotient therefore strays
   by less than 2^-18 of the largest coordinate. */
static int32_t stray_of(const rg_gs_primitive *p)
{
    if (!(p->most_q < 1024 * p->least_q))
        return -1;
    int32_t largest = 0;
    for (int axis = 0; axis < 2; axis++)
        largest = rg_max(largest, rg_max(-p->sixteenths[axis].first, p->sixteenths[axis].last));
    return 1 + (largest >> 18);
}

static void set_up_texture(rg_gs_primitive *p, const coordinates *at)
{
    p->least_q = (float)fmin(at->q[0], fmin(at->q[1], at->q[2]));
    p->most_q = (float)fmax(at->q[0], fmax(at->q[1], at->q[2]));
    p->perspective = at->q[0] != at->q[1] || at->q[0] != at->q[2];
    int q_exponent = p->perspective ? fit_scaled(p, at->q, UNIT / 2, &p->texture[2]) : 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        wide sixteenths[3];
        for (int i = 0; i < 3; i++)
            sixteenths[i] = to_fixed(at->st[axis][i] / at->q[i]);
        if (p->perspective) {
            /* S and T round up, for the same reason as the planes do. */
            int exponent = fit_scaled(p, at->st[axis], UNIT, &p->texture[axis]);
            bool is_zero = at->st[axis][0] == 0 && at->st[axis][1] == 0 && at->st[axis][2] == 0;
            p->scale[axis] = is_zero ? 0 : (float)ldexp(1, q_exponent - exponent);
            p->sixteenths[axis] = whole_parts(corner_bounds(sixteenths));
        } else {
            set_up_linear(p, axis, sixteenths);
        }
    }
    if (p->perspective) {
        p->scale[2] = (float)ldexp(1, -q_exponent);
        p->stray = stray_of(p);
    }
}

/* ---- Shapes ---- */

/* `from`'s x, U and S with everything else of `to`. */
static rg_gs_vertex with_horizontal(rg_gs_vertex to, rg_gs_vertex from)
{
    uint64_t x = rg_gs_put(RG_GS_XYZ2_X, UINT32_MAX), u = rg_gs_put(RG_GS_UV_U, UINT32_MAX),
             s = rg_gs_put(RG_GS_ST_S, UINT32_MAX);
    return (rg_gs_vertex){(to.xyz & ~x) | (from.xyz & x), to.rgbaq, (to.st & ~s) | (from.st & s),
                          (to.uv & ~u) | (from.uv & u), to.fog};
}

/* The pixels from `start` on, `length` of them at most, that have min <= sample < max. */
static void clip_span(const int32_t sixteenths[3], int32_t *start, int32_t *length)
{
    int32_t min = rg_min(sixteenths[0], rg_min(sixteenths[1], sixteenths[2]));
    int32_t max = rg_max(sixteenths[0], rg_max(sixteenths[1], sixteenths[2]));
    int32_t end = rg_min(*start + *length, (max + 15) >> 4);
    *start = rg_max(*start, (min + 15) >> 4);
    *length = end - *start;
}

/* Three corners give the planes of every shape. */
static void choose_corners(rg_gs_vertex corners[3], const rg_gs_vertex *vertices, uint32_t type)
{
    bool has_two = type == RG_GS_SPRITES || type == RG_GS_LINES || type == RG_GS_LINE_STRIP;
    uint32_t last = type == RG_GS_POINTS ? 0 : has_two ? 1 : 2;
    corners[0] = vertices[0];
    corners[1] = vertices[last / 2];
    corners[2] = vertices[last];
    if (type == RG_GS_SPRITES) {
        corners[0].rgbaq = corners[2].rgbaq;
        corners[0].fog = corners[2].fog;
        corners[1] = with_horizontal(corners[2], corners[0]);
    }
}

static void read_corners(rg_gs_primitive *p, const rg_gs_vertex corners[3], const rg_gs_state *state,
                         uint32_t type)
{
    bool gouraud = rg_gs_state_get(state, RG_GS_PRIM_IIP);
    uint64_t offset = rg_gs_state_value(state, RG_GS_XYOFFSET);
    for (int i = 0; i < 3; i++) {
        p->x[i] =
            (int32_t)rg_gs_get(corners[i].xyz, RG_GS_XYZ2_X) - (int32_t)rg_gs_get(offset, RG_GS_XYOFFSET_OFX);
        p->y[i] =
            (int32_t)rg_gs_get(corners[i].xyz, RG_GS_XYZ2_Y) - (int32_t)rg_gs_get(offset, RG_GS_XYOFFSET_OFY);
        p->z[i] = rg_gs_get(corners[type == RG_GS_SPRITES ? 2 : i].xyz, RG_GS_XYZ2_Z);
        p->color[i] = (uint32_t)corners[gouraud ? i : 2].rgbaq;
        p->fog[i] = corners[i].fog;
    }
}

/* A point is the sprite that covers its pixel. */
static void widen_point(rg_gs_primitive *p)
{
    p->x[0] = p->x[1] = 16 * rg_gs_nearest_pixel(p->x[0]);
    p->y[0] = 16 * rg_gs_nearest_pixel(p->y[0]);
    p->x[2] = p->x[0] + 16;
    p->y[1] = p->y[2] = p->y[0] + 16;
}

static bool shape_area(rg_gs_primitive *p, uint32_t type)
{
    if (type == RG_GS_POINTS)
        widen_point(p);
    p->shape = type == RG_GS_POINTS || type == RG_GS_SPRITES ? RG_GS_BOX : RG_GS_TRIANGLE;
    for (int i = 0; i < 3; i++) {
        int corner = p->shape == RG_GS_BOX && i ? 2 : i;
        p->outline[i][0] = p->x[corner];
        p->outline[i][1] = p->y[corner];
    }
    clip_span(p->x, &p->box.x, &p->box.width);
    clip_span(p->y, &p->box.y, &p->box.height);
    return !rg_rect_is_empty(p->box) && doubled_area(p);
}

/* Makes a copy of the whole line into the part from pixel `low` to `high`. */
static bool shape_line(rg_gs_primitive *p, const rg_gs_line *line, int32_t low, int32_t high)
{
    if (low > high)
        return false;
    p->shape = RG_GS_LINE;
    p->box = rg_rect_within(p->box, rg_gs_line_box(line, low, high));
    if (rg_rect_is_empty(p->box))
        return false;
    rg_gs_line_outline(line, low, high, p->outline);
    /* The second corner is the start again, a pixel to the side, so that values change only along the line.
     */
    (line->axis ? p->x : p->y)[1] += 16;
    p->off_line = narrow(p, fit_plane(p, (const wide[]){UNIT / 2, -UNIT / 2, UNIT / 2}));
    return true;
}

static uint32_t clamped_value(const rg_gs_line *line, int32_t pixel, uint32_t start, uint32_t finish,
                              uint32_t max)
{
    return (uint32_t)least(most(rg_gs_line_value(line, pixel, start, finish), 0), max);
}

static void keep_values_of_pixel(rg_gs_primitive *p, coordinates *at, const rg_gs_line *line, int32_t pixel)
{
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8)
        color |= clamped_value(line, pixel, p->color[0] >> shift & 255, p->color[2] >> shift & 255, 255)
                 << shift;
    p->color[0] = p->color[1] = p->color[2] = color;
    p->z[0] = p->z[1] = p->z[2] = clamped_value(line, pixel, p->z[0], p->z[2], UINT32_MAX);
    p->fog[0] = p->fog[1] = p->fog[2] = clamped_value(line, pixel, p->fog[0], p->fog[2], 255);

    /* Out here Q may reach zero. */
    double share = rg_gs_line_share(line, pixel), q = at->q[0] + share * (at->q[2] - at->q[0]);
    double sign = q < 0 ? -1 : 1;
    q = fmin(fmax(fabs(q), FLT_MIN), FLT_MAX);
    for (int axis = 0; axis < 2; axis++) {
        double *st = at->st[axis], reach = q * 16 * (double)MAX_TEXEL_COORDINATE;
        st[0] = st[1] = st[2] = fmax(-reach, fmin(sign * (st[0] + share * (st[2] - st[0])), reach));
    }
    at->q[0] = at->q[1] = at->q[2] = q;
}

static bool is_beyond_vertices(const rg_gs_line *line, int32_t pixel)
{
    return rg_gs_line_share(line, pixel) < 0 || rg_gs_line_share(line, pixel) > 1;
}

static bool set_up_line(rg_gs_primitive *parts, uint32_t *count, const rg_gs_vertex corners[3],
                        const rg_gs_state *state, bool textured, rg_error *error)
{
    const rg_gs_primitive whole = parts[0];
    rg_gs_line line =
        rg_gs_line_between((int32_t[]){whole.x[0], whole.y[0]}, (int32_t[]){whole.x[2], whole.y[2]});
    if (line.low > line.high)
        return true;
    int32_t low = line.low + is_beyond_vertices(&line, line.low);
    int32_t high = line.high - (line.high >= low && is_beyond_vertices(&line, line.high));
    const int32_t spans[RG_GS_MOST_PARTS][2] = {{low, high}, {line.low, low - 1}, {high + 1, line.high}};
    for (int i = 0; i < RG_GS_MOST_PARTS; i++) {
        rg_gs_primitive *p = &parts[*count];
        coordinates at = {.q = {1, 1, 1}};
        *p = whole;
        if (!shape_line(p, &line, spans[i][0], spans[i][1]))
            continue;
        if (textured && !read_coordinates(corners, state, &at, error))
            return false;
        if (i)
            keep_values_of_pixel(p, &at, &line, spans[i][0]);
        if (textured)
            set_up_texture(p, &at);
        ++*count;
    }
    return true;
}

bool rg_gs_primitive_set_up(rg_gs_primitive parts[RG_GS_MOST_PARTS], uint32_t *count,
                            const rg_gs_vertex *vertices, const rg_gs_state *state, const rg_gs_mode *mode,
                            rg_error *error)
{
    uint32_t type = rg_gs_state_get(state, RG_GS_PRIM_TYPE);
    rg_gs_vertex corners[3];
    choose_corners(corners, vertices, type);
    parts[0] = (rg_gs_primitive){.box = mode->scissor};
    read_corners(parts, corners, state, type);
    *count = 0;
    if (mode->rules.is_line)
        return set_up_line(parts, count, corners, state, mode->rules.textured, error);
    *count = shape_area(parts, type);
    if (!*count || !mode->rules.textured)
        return true;
    coordinates at;
    if (!read_coordinates(corners, state, &at, error))
        return false;
    set_up_texture(parts, &at);
    return true;
}
