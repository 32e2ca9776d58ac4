#include "ps2/model.h"

#include "ps2/gif.h"
#include "raster/bits.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef __int128 wide;

enum { SIDE = 128, BUFFERS = 4 };

typedef struct {
    int64_t position[2], z, color[4], uv[2], st[2], q; /* S, T and Q in 1/1024 */
} vertex;

typedef struct {
    rg_size size;
    model_pixel *pixels, *pixel;
    uint64_t registers[128];
    vertex queue[3];
    int queued;
    uint32_t bases[BUFFERS], buffers[BUFFERS][SIDE][SIDE], palette[256], uploaded;
} model;

static int bits(const model *m, int address, int first, int last)
{
    return (int)(m->registers[address] >> first & ((1u << (last - first + 1)) - 1));
}

static uint32_t *cell(model *m, int base, int x, int y)
{
    int i = 0;
    while (m->bases[i] && m->bases[i] != (uint32_t)base)
        i++;
    m->bases[i] = base;
    return &m->buffers[i][y][x];
}

static int clamp(int value, int low, int high)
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
    m->pixel->uncertain |= (double)(divisor - rest) < margin * (double)divisor;
    return (int64_t)((dividend - rest) / divisor);
}

static int wrap(const model *m, int axis, int i)
{
    int size = 1 << bits(m, 0x06, 26 + 4 * axis, 29 + 4 * axis);
    int min = bits(m, 0x08, 4 + 20 * axis, 13 + 20 * axis),
        max = bits(m, 0x08, 14 + 20 * axis, 23 + 20 * axis);
    const int results[] = {i & (size - 1), clamp(i, 0, size - 1), clamp(i, min, max), (i & min) | max};
    return results[bits(m, 0x08, 2 * axis, 2 * axis + 1)];
}

static int texel(model *m, int i, int j, int channel)
{
    uint32_t value = *cell(m, bits(m, 0x06, 0, 13), wrap(m, 0, i), wrap(m, 1, j));
    return (int)((bits(m, 0x06, 20, 25) ? m->palette[value] : value) >> 8 * channel & 255);
}

static int mix(int a, int b, int f)
{
    return a + ((b - a) * f >> 4);
}

static int sample(model *m, int u, int v, int channel)
{
    if (!bits(m, 0x14, 5, 5))
        return texel(m, u >> 4, v >> 4, channel);
    int i = (u - 8) >> 4, j = (v - 8) >> 4, fu = (u - 8) & 15, fv = (v - 8) & 15;
    return mix(mix(texel(m, i, j, channel), texel(m, i + 1, j, channel), fu),
               mix(texel(m, i, j + 1, channel), texel(m, i + 1, j + 1, channel), fu), fv);
}

static void apply_texture(model *m, const int uv[2], int color[4])
{
    int function = bits(m, 0x06, 35, 36), av = color[3];
    for (int c = 0; c < 3; c++) {
        int ct = sample(m, uv[0], uv[1], c), product = ct * color[c] >> 7;
        const int results[] = {product, ct, product + av, product + av};
        color[c] = clamp(results[function], 0, 255);
    }
    int at = sample(m, uv[0], uv[1], 3);
    const int alphas[] = {at * av >> 7, at, at + av, at};
    color[3] = bits(m, 0x06, 34, 34) ? clamp(alphas[function], 0, 255) : av;
}

static uint32_t blend(const model *m, const int color[4], uint32_t old)
{
    const int alphas[] = {color[3], (int)(old >> 24), bits(m, 0x42, 32, 39)};
    uint32_t result = (uint32_t)color[3] << 24;
    for (int c = 0; c < 3; c++) {
        const int inputs[] = {color[c], (int)(old >> 8 * c & 255), 0};
        int value = color[c];
        if (bits(m, 0x00, 6, 6))
            value =
                ((inputs[bits(m, 0x42, 0, 1)] - inputs[bits(m, 0x42, 2, 3)]) * alphas[bits(m, 0x42, 4, 5)] >>
                 7) +
                inputs[bits(m, 0x42, 6, 7)];
        result |= (uint32_t)(bits(m, 0x46, 0, 0) ? clamp(value, 0, 255) : value & 255) << 8 * c;
    }
    return result;
}

static void write_pixel(model *m, const int color[4], uint32_t z)
{
    model_pixel *pixel = m->pixel;
    int a = color[3], reference = bits(m, 0x47, 4, 11);
    const bool alpha_tests[] = {false,          true,           (a < reference), a <= reference,
                                a == reference, a >= reference, a > reference,   a != reference};
    const bool depth_tests[] = {false, true, z >= pixel->z, z > pixel->z};
    const uint32_t masks_on_failure[] = {0, UINT32_MAX, 0, 0xffffff};
    if (!depth_tests[bits(m, 0x47, 17, 18)])
        return;
    bool passes = !bits(m, 0x47, 0, 0) || alpha_tests[bits(m, 0x47, 1, 3)];
    int on_failure = bits(m, 0x47, 12, 13);
    uint32_t mask = passes ? UINT32_MAX : masks_on_failure[on_failure];
    pixel->color = (blend(m, color, pixel->color) & mask) | (pixel->color & ~mask);
    if ((passes || on_failure == 2) && !bits(m, 0x4e, 32, 32))
        pixel->z = z;
}

#define WEIGH(weights, field)                                                                                \
    ((wide)(weights)[0] * v[0].field + (wide)(weights)[1] * v[1].field + (wide)(weights)[2] * v[2].field)

/* Each vertex's weight for u, and for v; they differ only in a sprite. */
static void shade(model *m, const vertex v[3], int64_t weights[2][3])
{
    const double margin = 0x1p-20;
    int color[4], uv[2];
    int64_t total = weights[0][0] + weights[0][1] + weights[0][2];
    for (int c = 0; c < 4; c++)
        color[c] = (int)(bits(m, 0x00, 3, 3) ? floor_of(m, WEIGH(weights[0], color[c]), total, margin)
                                             : v[2].color[c]);
    for (int axis = 0; axis < 2 && bits(m, 0x00, 4, 4); axis++) {
        const int64_t *w = weights[axis];
        int scale = 16 << bits(m, 0x06, 26 + 4 * axis, 29 + 4 * axis);
        double largest =
            (double)(llabs(v[0].st[axis]) + llabs(v[1].st[axis]) + llabs(v[2].st[axis])) * scale / 128;
        bool perspective = v[0].q != v[1].q || v[0].q != v[2].q;
        uv[axis] = (int)(bits(m, 0x00, 8, 8) ? floor_of(m, WEIGH(w, uv[axis]), w[0] + w[1] + w[2], margin)
                                             : floor_of(m, WEIGH(w, st[axis]) * scale, WEIGH(w, q),
                                                        perspective ? largest * 0x1p-21 : margin));
    }
    if (bits(m, 0x00, 4, 4))
        apply_texture(m, uv, color);
    write_pixel(m, color, (uint32_t)floor_of(m, WEIGH(weights[0], z), total, margin));
}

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

static void draw(model *m, bool sprite)
{
    vertex v[3] = {m->queue[0], m->queue[1], m->queue[sprite ? 1 : 2]};
    if (sprite) {
        v[0].z = v[2].z;
        v[0].q = v[2].q;
        memcpy(v[0].color, v[2].color, sizeof v[0].color);
    }
    for (int y = bits(m, 0x40, 32, 42); y <= bits(m, 0x40, 48, 58) && y < (int)m->size.height; y++) {
        for (int x = bits(m, 0x40, 0, 10); x <= bits(m, 0x40, 16, 26) && x < (int)m->size.width; x++) {
            int64_t at[2] = {x * 16 + bits(m, 0x18, 0, 15), y * 16 + bits(m, 0x18, 32, 47)}, weights[2][3];
            m->pixel = &m->pixels[y * m->size.width + x];
            if (sprite ? weigh_sprite(v, at, weights) : weigh_triangle(v, at, weights))
                shade(m, v, weights);
        }
    }
}

static int64_t in_1024ths(uint64_t float_bits)
{
    return (int64_t)(rg_float_of((uint32_t)float_bits) * 1024);
}

static void kick(model *m, uint64_t xyz, bool draws)
{
    m->queue[m->queued++] = (vertex){
        {(uint16_t)xyz, (uint16_t)(xyz >> 16)},
        (uint32_t)(xyz >> 32),
        {bits(m, 0x01, 0, 7), bits(m, 0x01, 8, 15), bits(m, 0x01, 16, 23), bits(m, 0x01, 24, 31)},
        {bits(m, 0x03, 0, 13), bits(m, 0x03, 16, 29)},
        {in_1024ths(m->registers[0x02]), in_1024ths(m->registers[0x02] >> 32)},
        in_1024ths(m->registers[0x01] >> 32),
    };
    int type = bits(m, 0x00, 0, 2);
    if (m->queued < (type == 6 ? 2 : 3))
        return;
    if (draws)
        draw(m, type == 6);
    m->queue[0] = m->queue[type == 4];
    m->queue[1] = m->queue[2];
    m->queued = type == 4 || type == 5 ? 2 : 0;
}

static void upload(model *m, const uint8_t *bytes, uint32_t size)
{
    uint32_t step = bits(m, 0x50, 56, 61) ? 1 : 4, width = bits(m, 0x52, 0, 11);
    for (uint32_t i = 0; i < size && m->uploaded < width * bits(m, 0x52, 32, 43); i += step, m->uploaded++)
        memcpy(cell(m, bits(m, 0x50, 32, 45), bits(m, 0x51, 32, 42) + (int)(m->uploaded % width),
                    bits(m, 0x51, 48, 58) + (int)(m->uploaded / width)),
               bytes + i, step);
}

static bool handle(void *context, const rg_gif_event *event, rg_error *error)
{
    (void)error;
    model *m = context;
    if (event->kind == RG_GIF_PIXELS)
        upload(m, event->pixels, event->pixel_bytes);
    if (event->kind != RG_GIF_WRITE)
        return true;
    m->registers[event->address] = event->value;
    if (event->address == 0x00)
        m->queued = 0;
    if (event->address == 0x53)
        m->uploaded = 0;
    if (event->address == 0x05 || event->address == 0x0d)
        kick(m, event->value, event->address == 0x05);
    for (int i = 0; event->address == 0x06 && bits(m, 0x06, 61, 63) && i < 256; i++) {
        int j = i % 32 / 8 == 1 ? i + 8 : i % 32 / 8 == 2 ? i - 8 : i;
        m->palette[i] = *cell(m, bits(m, 0x06, 37, 50), j % 16, j / 16);
    }
    return true;
}

model_pixel *model_draw(const uint8_t *stream, size_t size, rg_size picture)
{
    model *m = calloc(1, sizeof *m);
    model_pixel *pixels = calloc((size_t)picture.width * picture.height, sizeof *pixels);
    if (!m || !pixels)
        abort();
    m->size = picture;
    m->pixels = pixels;
    rg_error error;
    cr_assert(rg_gif_read(stream, size, handle, m, &error), "%s", error.message);
    free(m);
    return pixels;
}
