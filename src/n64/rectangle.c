#include "n64/state.h"

/* One axis of a rectangle. RG_RDPQ_MAX_COORDINATE keeps every product here within 64 bits. */
typedef struct {
    int64_t from, to; /* corners, in quarter pixels */
    int64_t texel;    /* at `from`, in 1/32 texels */
    int64_t step;     /* in 1/1024 texels per pixel */
} side;

static int64_t quarters(float pixels)
{
    return (int64_t)(4 * pixels);
}

static int64_t texel_units(float texels)
{
    return (int64_t)(32 * texels);
}

static side plain_side(float from, float to, float texel)
{
    int64_t a = quarters(from), b = quarters(to), s = texel_units(texel);
    return a > b ? (side){b + 4, a + 4, s + 8 * (a - b - 4), -1024} : (side){a, b, s, 1024};
}

static side scaled_side(float from, float to, float first_texel, float last_texel)
{
    int64_t a = quarters(from), b = quarters(to), s = texel_units(first_texel);
    int64_t step = a == b ? 0 : 128 * (texel_units(last_texel) - s) / (b - a);
    return a > b ? (side){b, a, s + (((b - a - 4) * step) >> 7), step} : (side){a, b, s, step};
}

/* The RDP has no negative corners. */
static side from_zero(side axis)
{
    if (axis.from < 0) {
        axis.texel -= (axis.from * axis.step) >> 7;
        axis.from = 0;
    }
    return axis;
}

/* Pixels are sampled at their top-left corners, but fill mode rounds down. */
static rg_n64_walk pixels_of(const rg_rdpq *rdpq, side axis, uint32_t target_size)
{
    int64_t rounding = rdpq->mode.kind == RG_N64_FILL_MODE ? 0 : 3;
    int64_t first = (axis.from + rounding) >> 2, end = (axis.to + rounding) >> 2;
    return (rg_n64_walk){(int32_t)first, (int32_t)((end < target_size ? end : target_size) - first), 0, 0};
}

static bool draw(rg_rdpq *rdpq, uint32_t tile, side x, side y, rg_error *error)
{
    rg_n64_primitive primitive;
    if (!rg_n64_check_tile(tile, error) || !rg_n64_begin_primitive(rdpq, RG_N64_RECTANGLE, &primitive, error))
        return false;
    x = from_zero(x);
    y = from_zero(y);
    rg_size size = rdpq->queue.frame->targets[rdpq->target.id];
    rg_n64_walk walks[] = {pixels_of(rdpq, x, size.width), pixels_of(rdpq, y, size.height)};
    for (int axis = 0; axis < RG_N64_AXES; axis++) {
        if (walks[axis].count <= 0)
            return true;
        primitive.corners[0][axis] = (float)walks[axis].first;
        primitive.corners[1][axis] = (float)(walks[axis].first + walks[axis].count);
    }

    if (rg_n64_reads_texture(&primitive.settings.program)) {
        /* Only S is corrected for a fractional corner. Planes wrap at 32 bits, so the starts may too. */
        rg_n64_walk *s = &walks[RG_N64_S], *t = &walks[RG_N64_T];
        s->start = (uint32_t)x.texel * 65536U - (uint32_t)(x.from * x.step) * 512U;
        t->start = (uint32_t)y.texel * 65536U - (uint32_t)((y.from >> 2) * y.step) * 2048U;
        s->step = x.step * 2048;
        t->step = y.step * 2048;
        rg_n64_set_plane(primitive.words + RG_N64_RECTANGLE_S, s->start, s->step, 0);
        rg_n64_set_plane(primitive.words + RG_N64_RECTANGLE_T, t->start, 0, t->step);
        if (!rg_n64_bind_tile(rdpq, tile, walks, &primitive, error))
            return false;
    }
    return rg_n64_queue_add(&rdpq->queue, &primitive, error);
}

/* With a combiner that reads a texture, every pixel gets tile 0 at (0, 0). */
bool rg_rdpq_fill_rectangle(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error)
{
    if (!rg_n64_check_box(box, NULL, error))
        return false;
    side x = from_zero((side){quarters(box.x0), quarters(box.x1), 0, 0});
    side y = from_zero((side){quarters(box.y0), quarters(box.y1), 0, 0});
    if (x.to - x.from < 4 || y.to - y.from < 4)
        x.to = x.from;
    return draw(rdpq, 0, x, y, error);
}

bool rg_rdpq_texture_rectangle(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_box box, float s, float t,
                               rg_error *error)
{
    return rg_n64_check_box(box, NULL, error) && rg_n64_check_coordinate(s, "s", error) &&
           rg_n64_check_coordinate(t, "t", error) &&
           draw(rdpq, tile, plain_side(box.x0, box.x1, s), plain_side(box.y0, box.y1, t), error);
}

bool rg_rdpq_texture_rectangle_scaled(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_box box, rg_rdpq_box texels,
                                      rg_error *error)
{
    static const char *const texel_names[] = {"s0", "t0", "s1", "t1"};
    return rg_n64_check_box(box, NULL, error) && rg_n64_check_box(texels, texel_names, error) &&
           draw(rdpq, tile, scaled_side(box.x0, box.x1, texels.x0, texels.x1),
                scaled_side(box.y0, box.y1, texels.y0, texels.y1), error);
}
