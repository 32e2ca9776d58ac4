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

static side starting_at(side axis, int64_t least)
{
    if (axis.from < least) {
        axis.texel -= ((axis.from - least) * axis.step) >> 7;
        axis.from = least;
    }
    return axis;
}

/* Fill and copy modes round down, and include the last pixel. False if no pixel is left. */
static bool fit(const rg_rdp_modes *modes, side *axis, int32_t first_pixel, uint32_t size)
{
    *axis = starting_at(*axis, modes->cycle_type == RG_RDP_COPY ? 4 * first_pixel : 0);
    axis->to = axis->to < 4 * (int64_t)size ? axis->to : 4 * (int64_t)size;
    if (!rg_rdp_writes_spans(modes))
        return modes->aa ? axis->from < axis->to : (axis->from + 3) >> 2 < (axis->to + 3) >> 2;
    axis->from &= ~3;
    axis->to = (axis->to & ~3) - 4;
    return axis->from <= axis->to;
}

static bool draw(rg_rdpq *rdpq, uint32_t tile, side x, side y, rg_error *error)
{
    if (!rg_n64_check_tile(tile, error) || !rg_n64_begin_primitive(rdpq, error))
        return false;
    const rg_rdp_state *state = &rdpq->rdp->state;
    rg_size size = rg_n64_drawing_size(rdpq);
    if (!fit(&state->modes, &x, state->clip.x, size.width) ||
        !fit(&state->modes, &y, state->clip.y, size.height))
        return true;
    /* Coordinates wrap, in the engine too. Copy mode takes one step for four pixels. */
    rg_rdp_rectangle rectangle = {
        (int32_t)x.from,  (int32_t)y.from,
        (int32_t)x.to,    (int32_t)y.to,
        (int32_t)tile,    (int32_t)x.texel,
        (int32_t)y.texel, (int32_t)(x.step * (state->modes.cycle_type == RG_RDP_COPY ? 4 : 1)),
        (int32_t)y.step};
    rg_rdp_primitive primitive = rg_rdp_rectangle_of(&state->modes, &rectangle, true, false);
    return rg_n64_draw(rdpq, &primitive, error);
}

/* With a combiner that reads a texture, every pixel gets tile 0 at (0, 0). */
bool rg_rdpq_fill_rectangle(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error)
{
    if (!rg_n64_check_box(box, NULL, error))
        return false;
    side x = starting_at((side){quarters(box.x0), quarters(box.x1), 0, 0}, 0);
    side y = starting_at((side){quarters(box.y0), quarters(box.y1), 0, 0}, 0);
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
