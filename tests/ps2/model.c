#include "ps2/model.h"

#include "ps2/gif.h"
#include "raster/bits.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

typedef __int128 wide;

typedef struct {
    int64_t position[2], z, fog, color[4], uv[2], st[2], q; /* S, T and Q in 1/1024 */
} vertex;

typedef struct {
    model_memory *memory;
    vertex queue[3];
    int queued;
    rg_gs_buffer frame;
    int at[2]; /* the pixel in hand */
} model;

/* For the registers that both contexts share. */
static int bits(const model *m, int address, int first, int last)
{
    return model_bits(m->memory, address, first, last);
}

static int in_context(const model *m, int address)
{
    return address + bits(m, 0x00, 9, 9);
}

static int own_bits(const model *m, int address, int first, int last)
{
    return bits(m, in_context(m, address), first, last);
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* Notes a quotient that lies less than `margin` under an integer. */
static int64_t floor_of(model *m, wide dividend, wide divisor, double margin)
{
    if (divisor < 0) {
        dividend = -dividend;
        divisor = -divisor;
    }
    wide rest = (dividend % divisor + divisor) % divisor;
    m->memory->uncertain |= (double)(divisor - rest) < margin * (double)divisor;
    return (int64_t)((dividend - rest) / divisor);
}

static uint32_t unpack(uint32_t half)
{
    return (half & 31) << 3 | (half >> 5 & 31) << 11 | (half >> 10 & 31) << 19 | half >> 15 << 31;
}

static uint32_t pack(uint32_t color)
{
    return (color >> 3 & 31) | (color >> 11 & 31) << 5 | (color >> 19 & 31) << 10 | color >> 31 << 15;
}

/* ---- Textures ---- */

static int wrap(const model *m, int level, int axis, int i)
{
    int last = ((1 << own_bits(m, 0x06, 26 + 4 * axis, 29 + 4 * axis)) - 1) >> level;
    int min = own_bits(m, 0x08, 4 + 20 * axis, 13 + 20 * axis) >> level,
        max = own_bits(m, 0x08, 14 + 20 * axis, 23 + 20 * axis) >> level;
    const int64_t results[] = {i & last, clamp(i, 0, last), clamp(i, min, max), (i & min) | max};
    return (int)results[own_bits(m, 0x08, 2 * axis, 2 * axis + 1)];
}

static int texel(model *m, int level, int i, int j, int channel)
{
    int address = level ? 0x34 + (level - 1) / 3 * 2 : 0x06, first = level ? (level - 1) % 3 * 20 : 0;
    rg_gs_buffer buffer = {own_bits(m, address, first, first + 13),
                           own_bits(m, address, first + 14, first + 19), own_bits(m, 0x06, 20, 25)};
    uint32_t value = model_read_old(m->memory, buffer, wrap(m, level, 0, i), wrap(m, level, 1, j));
    int depth = model_depth(buffer.format);
    if (depth <= 8) {
        value = model_palette_entry(m->memory, in_context(m, 0x06), value);
        depth = model_depth(own_bits(m, 0x06, 51, 54));
    }
    if (channel < 3 || depth == 32)
        return (int)((depth == 16 ? unpack(value) : value) >> 8 * channel & 255);
    if (depth == 16 && value >> 15)
        return bits(m, 0x3b, 32, 39);
    return !value && bits(m, 0x3b, 15, 15) ? 0 : bits(m, 0x3b, 0, 7);
}

static int mix(int a, int b, int f)
{
    return a + ((b - a) * f >> 4);
}

static int sample_level(model *m, int level, bool bilinear, const int uv[2], int c)
{
    int u = uv[0] >> level, v = uv[1] >> level;
    if (!bilinear)
        return texel(m, level, u >> 4, v >> 4, c);
    int i = (u - 8) >> 4, j = (v - 8) >> 4, fu = (u - 8) & 15, fv = (v - 8) & 15;
    return mix(mix(texel(m, level, i, j, c), texel(m, level, i + 1, j, c), fu),
               mix(texel(m, level, i, j + 1, c), texel(m, level, i + 1, j + 1, c), fu), fv);
}

static int sample_at_detail(model *m, double detail, const int uv[2], int channel)
{
    int last = own_bits(m, 0x14, 2, 4), filter = own_bits(m, 0x14, 6, 8);
    if (!last || detail <= 0)
        return sample_level(m, 0, own_bits(m, 0x14, 5, 5), uv, channel);
    detail = fmin(detail, last);
    if (filter < 2 || filter % 2 == 0)
        return sample_level(m, filter < 2 ? 0 : (int)(detail + 0.5), filter == 1 || filter == 4, uv, channel);
    int level = (int)detail, a = sample_level(m, level, filter == 5, uv, channel);
    int b = level == last ? a : sample_level(m, level + 1, filter == 5, uv, channel);
    return a + (int)floor((b - a) * (detail - level));
}

static int sample(model *m, double q, const int uv[2], int channel)
{
    double detail = ((own_bits(m, 0x14, 32, 43) ^ 0x800) - 0x800) / 16.0, margin = 0x1p-14;
    if (!own_bits(m, 0x14, 2, 4) || own_bits(m, 0x14, 0, 0) || bits(m, 0x00, 8, 8))
        return sample_at_detail(m, detail, uv, channel);
    detail -= (1 << own_bits(m, 0x14, 19, 20)) * log2(fabs(q));
    int value = sample_at_detail(m, detail - margin, uv, channel);
    m->memory->uncertain |= value != sample_at_detail(m, detail + margin, uv, channel) ||
                            value != sample_at_detail(m, detail, uv, channel);
    return value;
}

static void apply_texture(model *m, double q, const int uv[2], int color[4])
{
    int function = own_bits(m, 0x06, 35, 36), av = color[3];
    for (int c = 0; c < 3; c++) {
        int ct = sample(m, q, uv, c), product = ct * color[c] >> 7;
        const int results[] = {product, ct, product + av, product + av};
        color[c] = (int)clamp(results[function], 0, 255);
    }
    int at = sample(m, q, uv, 3);
    const int alphas[] = {at * av >> 7, at, at + av, at};
    color[3] = own_bits(m, 0x06, 34, 34) ? (int)clamp(alphas[function], 0, 255) : av;
}

/* ---- Pixels ---- */

static uint32_t blend(const model *m, const int color[4], uint32_t old)
{
    int depth = model_depth(m->frame.format), place = 16 * (m->at[1] & 3) + 4 * (m->at[0] & 3);
    const int alphas[] = {color[3], depth == 24 ? 0x80 : (int)(old >> 24), own_bits(m, 0x42, 32, 39)};
    uint32_t result = (uint32_t)(color[3] | own_bits(m, 0x4a, 0, 0) << 7) << 24;
    for (int c = 0; c < 3; c++) {
        const int inputs[] = {color[c], (int)(old >> 8 * c & 255), 0};
        int value = color[c];
        if (bits(m, 0x00, 6, 6) && (!bits(m, 0x49, 0, 0) || color[3] >= 0x80)) {
            int difference = inputs[own_bits(m, 0x42, 0, 1)] - inputs[own_bits(m, 0x42, 2, 3)];
            value = (difference * alphas[own_bits(m, 0x42, 4, 5)] >> 7) + inputs[own_bits(m, 0x42, 6, 7)];
        }
        if (depth == 16 && bits(m, 0x45, 0, 0))
            value += (bits(m, 0x44, place, place + 2) ^ 4) - 4;
        result |= (uint32_t)(bits(m, 0x46, 0, 0) ? clamp(value, 0, 255) : value & 255) << 8 * c;
    }
    return result;
}

static void write_pixel(model *m, const int color[4], uint32_t z)
{
    model_memory *memory = m->memory;
    int x = m->at[0], y = m->at[1], depth = model_depth(m->frame.format);
    const rg_gs_buffer zbuf = {32 * own_bits(m, 0x4e, 0, 8), m->frame.width,
                               (m->frame.format < 0x30 ? 0x30 : 0) + own_bits(m, 0x4e, 24, 27)};
    bool has_z = own_bits(m, 0x47, 16, 16);
    z = rg_umin(z, UINT32_MAX >> (32 - model_depth(zbuf.format)));
    uint32_t old = model_read(memory, m->frame, x, y), old_z = has_z ? model_read(memory, zbuf, x, y) : 0;
    old = depth == 16 ? unpack(old) : old;

    int a = color[3], reference = own_bits(m, 0x47, 4, 11), on_failure = own_bits(m, 0x47, 12, 13);
    const bool alpha_tests[] = {false,          true,           (a < reference), a <= reference,
                                a == reference, a >= reference, a > reference,   a != reference};
    const bool depth_tests[] = {false, true, z >= old_z, z > old_z};
    const uint32_t masks_on_failure[] = {0, UINT32_MAX, 0, depth == 32 ? 0xffffff : UINT32_MAX};
    bool passes = !own_bits(m, 0x47, 0, 0) || alpha_tests[own_bits(m, 0x47, 1, 3)];
    bool dropped =
        (has_z && !depth_tests[own_bits(m, 0x47, 17, 18)]) ||
        (own_bits(m, 0x47, 14, 14) && (depth == 24 || (int)(old >> 31) != own_bits(m, 0x47, 15, 15)));
    uint32_t mask = dropped ? 0 : passes ? UINT32_MAX : masks_on_failure[on_failure];
    mask &= ~(uint32_t)(memory->registers[in_context(m, 0x4c)] >> 32);

    /* Both are written in any case, to pass on what is uncertain. */
    uint32_t result = (blend(m, color, old) & mask) | (old & ~mask);
    model_write(memory, m->frame, x, y, depth == 16 ? pack(result) : result);
    if (has_z && !own_bits(m, 0x4e, 32, 32))
        model_write(memory, zbuf, x, y, !dropped && (passes || on_failure == 2) ? z : old_z);
}

#define WEIGH(weights, field)                                                                                \
    ((wide)(weights)[0] * v[0].field + (wide)(weights)[1] * v[1].field + (wide)(weights)[2] * v[2].field)

static const double linear_margin = 0x1p-20;

static int coordinate(model *m, const vertex v[3], const int64_t w[3], int axis)
{
    if (bits(m, 0x00, 8, 8))
        return (int)floor_of(m, WEIGH(w, uv[axis]), w[0] + w[1] + w[2], linear_margin);
    int scale = 16 << own_bits(m, 0x06, 26 + 4 * axis, 29 + 4 * axis);
    double largest =
        (double)(llabs(v[0].st[axis]) + llabs(v[1].st[axis]) + llabs(v[2].st[axis])) * scale / 128;
    bool perspective = v[0].q != v[1].q || v[0].q != v[2].q;
    if (!WEIGH(w, q))
        return m->memory->uncertain = true;
    return (int)floor_of(m, WEIGH(w, st[axis]) * scale, WEIGH(w, q),
                         perspective ? largest * 0x1p-21 : linear_margin);
}

/* Each vertex's weight for u, and for v; they differ only in a sprite. */
static void shade(model *m, const vertex v[3], int64_t weights[2][3])
{
    int x = m->at[0], y = m->at[1], color[4];
    if (x < own_bits(m, 0x40, 0, 10) || x > own_bits(m, 0x40, 16, 26) || y < own_bits(m, 0x40, 32, 42) ||
        y > own_bits(m, 0x40, 48, 58) || bits(m, 0x22, 0, 1) == 2 + y % 2)
        return;
    const int64_t *w = weights[0];
    int64_t total = w[0] + w[1] + w[2];
    m->memory->uncertain = false;
    for (int c = 0; c < 4; c++)
        color[c] =
            (int)(bits(m, 0x00, 3, 3) ? clamp(floor_of(m, WEIGH(w, color[c]), total, linear_margin), 0, 255)
                                      : v[2].color[c]);
    if (bits(m, 0x00, 4, 4)) {
        const int uv[2] = {coordinate(m, v, weights[0], 0), coordinate(m, v, weights[1], 1)};
        apply_texture(m, (double)WEIGH(w, q) / (double)total / 1024, uv, color);
    }
    for (int c = 0; c < 3 && bits(m, 0x00, 5, 5); c++) {
        int fog = (int)clamp(floor_of(m, WEIGH(w, fog), total, linear_margin), 0, 255);
        color[c] = (fog * color[c] + (256 - fog) * bits(m, 0x3d, 8 * c, 8 * c + 7)) >> 8;
    }
    write_pixel(m, color, (uint32_t)clamp(floor_of(m, WEIGH(w, z), total, linear_margin), 0, UINT32_MAX));
}

/* ---- Shapes ---- */

static bool weigh_sprite(const vertex v[3], const int64_t at[2], int64_t weights[2][3])
{
    for (int axis = 0; axis < 2; axis++) {
        int64_t from = v[0].position[axis], to = v[2].position[axis];
        if ((from <= at[axis]) == (to <= at[axis]))
            return false;
        weights[axis][0] = to - at[axis];
        weights[axis][1] = 0;
        weights[axis][2] = at[axis] - from;
    }
    return true;
}

static bool weigh_triangle(const vertex v[3], const int64_t at[2], int64_t weights[2][3])
{
    for (int i = 0; i < 3; i++) {
        const int64_t *a = v[(i + 1) % 3].position, *b = v[(i + 2) % 3].position;
        int64_t normal[2] = {a[1] - b[1], b[0] - a[0]};
        int64_t opposite = normal[0] * (v[i].position[0] - a[0]) + normal[1] * (v[i].position[1] - a[1]);
        int inward = opposite < 0 ? -1 : 1;
        int64_t weight = inward * (normal[0] * (at[0] - a[0]) + normal[1] * (at[1] - a[1]));
        bool top_or_left = inward * (normal[0] ? normal[0] : normal[1]) > 0;
        if (!opposite || weight < !top_or_left)
            return false;
        weights[0][i] = weights[1][i] = weight;
    }
    return true;
}

static void draw_area(model *m, vertex v[3], bool sprite)
{
    if (sprite) {
        v[0].z = v[2].z;
        v[0].q = v[2].q;
        v[0].fog = v[2].fog;
        memcpy(v[0].color, v[2].color, sizeof v[0].color);
    }
    for (m->at[1] = 0; m->at[1] <= own_bits(m, 0x40, 48, 58); m->at[1]++) {
        for (m->at[0] = 0; m->at[0] <= own_bits(m, 0x40, 16, 26); m->at[0]++) {
            int64_t at[2] = {(int64_t)m->at[0] * 16, (int64_t)m->at[1] * 16}, weights[2][3];
            if (sprite ? weigh_sprite(v, at, weights) : weigh_triangle(v, at, weights))
                shade(m, v, weights);
        }
    }
}

static int64_t nearest(int64_t sixteenths)
{
    return (sixteenths + 8) >> 4;
}

static bool is_past(const int64_t end[2], int major, int direction)
{
    int64_t a = end[major] - 16 * nearest(end[major]), b = end[!major] - 16 * nearest(end[!major]);
    return a * direction > 0 && (llabs(a) + llabs(b) > 8 || (llabs(a) + llabs(b) == 8 && b >= 0));
}

static void draw_line(model *m, const vertex v[3])
{
    const int64_t *from = v[0].position, *to = v[2].position;
    int major = llabs(to[0] - from[0]) < llabs(to[1] - from[1]),
        direction = to[major] >= from[major] ? 1 : -1;
    int64_t first = nearest(from[major]) + (is_past(from, major, direction) ? direction : 0);
    int64_t last = nearest(to[major]) - (is_past(to, major, direction) ? 0 : direction);
    for (int64_t step = 0; step <= (last - first) * direction; step++) {
        int64_t k = from[1] <= to[1] ? first + step * direction : last - step * direction; /* row by row */
        int64_t weights[2][3] = {{to[major] - 16 * k, 0, 16 * k - from[major]}};
        memcpy(weights[1], weights[0], sizeof weights[0]);
        m->at[major] = (int)k;
        m->at[!major] =
            (int)nearest(floor_of(m, WEIGH(weights[0], position[!major]), to[major] - from[major], 0));
        shade(m, v, weights);
    }
}

static void draw(model *m, int type)
{
    vertex v[3] = {m->queue[0], m->queue[m->queued / 2], m->queue[m->queued - 1]};
    for (int i = 0; i < 6; i++)
        v[i / 2].position[i % 2] -= own_bits(m, 0x18, 32 * (i % 2), 32 * (i % 2) + 15);
    m->frame =
        (rg_gs_buffer){32 * own_bits(m, 0x4c, 0, 8), own_bits(m, 0x4c, 16, 21), own_bits(m, 0x4c, 24, 29)};
    m->memory->job++;
    if (type >= 3) {
        draw_area(m, v, type == 6);
    } else if (type) {
        draw_line(m, v);
    } else {
        m->at[0] = (int)nearest(v[0].position[0]);
        m->at[1] = (int)nearest(v[0].position[1]);
        shade(m, v, (int64_t[2][3]){{1}, {1}});
    }
}

/* ---- Registers ---- */

static int64_t in_1024ths(uint64_t float_bits)
{
    return (int64_t)(rg_float_of((uint32_t)float_bits) * 1024);
}

static void kick(model *m, uint64_t xyz, bool draws)
{
    static const int full[] = {1, 2, 2, 3, 3, 3, 2}, kept[] = {0, 0, 1, 0, 2, 2, 0};
    const uint64_t *registers = m->memory->registers;
    m->queue[m->queued++] = (vertex){
        {(uint16_t)xyz, (uint16_t)(xyz >> 16)},
        (uint32_t)(xyz >> 32),
        bits(m, 0x0a, 56, 63),
        {bits(m, 0x01, 0, 7), bits(m, 0x01, 8, 15), bits(m, 0x01, 16, 23), bits(m, 0x01, 24, 31)},
        {bits(m, 0x03, 0, 13), bits(m, 0x03, 16, 29)},
        {in_1024ths(registers[0x02]), in_1024ths(registers[0x02] >> 32)},
        in_1024ths(registers[0x01] >> 32),
    };
    int type = bits(m, 0x00, 0, 2);
    if (m->queued < full[type])
        return;
    if (draws)
        draw(m, type);
    m->queue[0] = m->queue[type != 5];
    m->queue[1] = m->queue[2];
    m->queued = kept[type];
}

static void fill_in_levels(model *m, int context)
{
    uint32_t format = bits(m, 0x06 + context, 20, 25);
    int depth = format == 0x13 || format == 0x14 || model_depth(format) == 16 ? model_depth(format) : 32;
    int base = bits(m, 0x06 + context, 0, 13), width = 1 << bits(m, 0x06 + context, 26, 29);
    if (!bits(m, 0x14 + context, 9, 9) || width < 32)
        return;
    uint64_t levels = 0;
    for (int i = 0; i < 3; i++, width /= 2) {
        base += rg_max(1, width * width * depth / 2048);
        levels |= (uint64_t)(base % 16384 | rg_max(1, width / 128) << 14) << 20 * i;
    }
    m->memory->registers[0x34 + context] = levels;
}

static void replace_bits(uint64_t *old, uint64_t value, uint64_t mask)
{
    *old = (*old & ~mask) | (value & mask);
}

static void write_register(model *m, int address, uint64_t value)
{
    uint64_t *registers = m->memory->registers;
    bool prim_has_attributes = bits(m, 0x1a, 0, 0);
    replace_bits(&registers[address], value, address || prim_has_attributes ? UINT64_MAX : 7);
    switch (address) {
    case 0x00: m->queued = 0; break;
    case 0x1b: replace_bits(&registers[0x00], value, prim_has_attributes ? 0 : 0x7f8); break;
    case 0x04:
    case 0x0c:
        registers[0x0a] = value;
        kick(m, value << 8 >> 8, address == 0x04);
        break;
    case 0x05:
    case 0x0d: kick(m, value, address == 0x05); break;
    case 0x06:
    case 0x07:
        fill_in_levels(m, address - 0x06);
        model_load_palette(m->memory, address);
        break;
    case 0x16:
    case 0x17:
        replace_bits(&registers[address - 0x10], value, 0x3full << 20 | UINT64_MAX << 37);
        model_load_palette(m->memory, address - 0x10);
        break;
    case 0x53:
        m->memory->uploaded_bits = 0;
        if (value == 2)
            model_copy(m->memory);
        break;
    default: break;
    }
}

static bool handle(void *context, const rg_gif_event *event, rg_error *error)
{
    (void)error;
    model *m = context;
    if (event->kind == RG_GIF_PIXELS)
        model_upload(m->memory, event->pixels, event->pixel_bytes);
    if (event->kind == RG_GIF_WRITE)
        write_register(m, (int)event->address, event->value);
    return true;
}

model_memory *model_draw(const uint8_t *stream, size_t size, rg_gs_buffer *shown)
{
    model m = {.memory = calloc(1, sizeof *m.memory)};
    if (!m.memory)
        abort();
    m.memory->registers[0x1a] = 1;
    rg_error error;
    cr_assert(rg_gif_read(stream, size, handle, &m, &error), "%s", error.message);
    *shown = m.frame;
    return m.memory;
}

uint32_t model_shown_pixel(model_memory *memory, rg_gs_buffer buffer, int x, int y)
{
    memory->uncertain = false;
    uint32_t pixel = x < 64 * (int)buffer.width ? model_read(memory, buffer, x, y) : 0;
    return (model_depth(buffer.format) == 16 ? unpack(pixel) : pixel) | 0xff000000;
}
