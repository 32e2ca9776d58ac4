#include "ps2/primitive.h"

#include "raster/bits.h"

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

/* A neighbour with weight 0 does not count as read. */
static rg_gs_range texels_between(bounds sixteenths, bool bilinear)
{
    return (rg_gs_range){(int32_t)(sixteenths.low >> 32) >> 4,
                         ((int32_t)(sixteenths.high >> 32) + (bilinear ? 15 : 0)) >> 4};
}

static void set_up_linear(rg_gs_primitive *p, uint32_t axis, const wide sixteenths[3], bool bilinear)
{
    wide_plane plane = fit_plane(p, sixteenths);
    p->texture[axis] = narrow(p, plane);

    /* The box is the tighter bound of an upright shape, whose far edge is not sampled. */
    wide across = plane.dx * (p->box.width - 1), down = plane.dy * (p->box.height - 1);
    bounds range = corner_bounds(sixteenths);
    range.low = most(range.low, least(range.high, plane.c + least(across, 0) + least(down, 0)));
    range.high = least(range.high, most(range.low, plane.c + most(across, 0) + most(down, 0)));
    p->texels[axis] = texels_between(range, bilinear);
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

static bool set_up_texture(rg_gs_primitive *p, const rg_gs_vertex corners[3], const rg_gs_state *state,
                           bool bilinear, rg_error *error)
{
    coordinates at = {.q = {1, 1, 1}};
    if (rg_gs_state_get(state, RG_GS_PRIM_FST)) {
        for (uint32_t i = 0; i < 6; i++)
            at.st[i / 3][i % 3] = rg_gs_get(corners[i % 3].uv, RG_GS_UV_U + i / 3);
    } else if (!read_stq(corners, state, &at, error)) {
        return false;
    }

    p->perspective = at.q[0] != at.q[1] || at.q[0] != at.q[2];
    int q_exponent = p->perspective ? fit_scaled(p, at.q, UNIT / 2, &p->texture[2]) : 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        wide sixteenths[3];
        for (int i = 0; i < 3; i++)
            sixteenths[i] = to_fixed(at.st[axis][i] / at.q[i]) - (bilinear ? 8 * UNIT : 0);
        if (p->perspective) {
            /* S and T round up, for the same reason as the planes do. */
            int exponent = fit_scaled(p, at.st[axis], UNIT, &p->texture[axis]);
            bool is_zero = at.st[axis][0] == 0 && at.st[axis][1] == 0 && at.st[axis][2] == 0;
            p->scale[axis] = is_zero ? 0 : (float)ldexp(1, q_exponent - exponent);
            p->texels[axis] = texels_between(corner_bounds(sixteenths), bilinear);
        } else {
            set_up_linear(p, axis, sixteenths, bilinear);
        }
    }
    return true;
}

/* `from`'s x, U and S with everything else of `to`. */
static rg_gs_vertex with_horizontal(rg_gs_vertex to, rg_gs_vertex from)
{
    uint64_t x = rg_gs_put(RG_GS_XYZ2_X, UINT32_MAX), u = rg_gs_put(RG_GS_UV_U, UINT32_MAX),
             s = rg_gs_put(RG_GS_ST_S, UINT32_MAX);
    return (rg_gs_vertex){(to.xyz & ~x) | (from.xyz & x), to.rgbaq, (to.st & ~s) | (from.st & s),
                          (to.uv & ~u) | (from.uv & u)};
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

bool rg_gs_primitive_set_up(rg_gs_primitive *primitive, const rg_gs_vertex *vertices,
                            const rg_gs_state *state, const rg_gs_mode *mode, rg_error *error)
{
    bool sprite = mode->topology == RG_TOPOLOGY_RECTANGLES;
    rg_gs_vertex corners[3] = {vertices[0], vertices[1], vertices[sprite ? 1 : 2]};
    if (sprite) { /* three of its corners give the planes */
        corners[0].rgbaq = corners[2].rgbaq;
        corners[1] = with_horizontal(corners[2], corners[0]);
    }
    bool gouraud = rg_gs_state_get(state, RG_GS_PRIM_IIP);
    rg_gs_primitive *p = primitive;
    *p = (rg_gs_primitive){.box = mode->scissor};
    for (int i = 0; i < 3; i++) {
        p->x[i] = (int32_t)rg_gs_get(corners[i].xyz, RG_GS_XYZ2_X) -
                  (int32_t)rg_gs_state_get(state, RG_GS_XYOFFSET_OFX);
        p->y[i] = (int32_t)rg_gs_get(corners[i].xyz, RG_GS_XYZ2_Y) -
                  (int32_t)rg_gs_state_get(state, RG_GS_XYOFFSET_OFY);
        p->z[i] = rg_gs_get(corners[sprite ? 2 : i].xyz, RG_GS_XYZ2_Z);
        p->color[i] = (uint32_t)corners[gouraud ? i : 2].rgbaq;
    }
    clip_span(p->x, &p->box.x, &p->box.width);
    clip_span(p->y, &p->box.y, &p->box.height);
    if (p->box.width <= 0 || p->box.height <= 0 || !doubled_area(p)) {
        p->box = (rg_rect){0};
        return true;
    }
    return !mode->rules.textured || set_up_texture(p, corners, state, mode->rules.bilinear, error);
}
