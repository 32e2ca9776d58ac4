#include "n64/model.h"

#include <math.h>
#include <string.h>

typedef struct {
    int lo, hi, shift, period;
    bool mirror, endless;
} axis;

typedef struct {
    rg_n64_format format;
    int address, pitch, palette;
    axis s, t;
} tile;

typedef struct {
    int c[4];
} color;

typedef struct {
    uint8_t tmem[4096];
    tile tiles[8];
    const n64_step *step;
    rg_size size;
    uint8_t *pixels;
    uint64_t fragments;
} model;

/* ---- Uploads ---- */

static int pitch_of(int bits, int width)
{
    return (width * (bits == 32 ? 16 : bits) / 8 + 7) / 8 * 8;
}

static int place(const tile *t, int row, int byte, int size)
{
    return ((t->address + row * t->pitch + byte) ^ (row & 1 ? 4 : 0)) & (size - 1);
}

static uint8_t source(const rg_n64_sprite *sprite, int offset)
{
    return offset < sprite->row_bytes * sprite->height ? sprite->bytes[offset] : 0;
}

static axis make_axis(rg_rdpq_axis_parms parms, int c0, int c1, bool s_is_finite)
{
    int n = c1 - c0;
    float repeats = parms.repeats == 0 ? 1 : parms.repeats;
    float extra = s_is_finite ? (repeats - 1) * (float)n : 0;
    int period = repeats > 1 && n > 1 ? n : 0;
    int lo = 4 * c0 + (int)(4 * parms.translate), hi = 4 * c1 - 4 + (int)(4 * (parms.translate + extra));
    return (axis){lo, hi, parms.scale_log, period, parms.mirror, period && repeats * (float)n >= 1024};
}

static void upload(model *m, uint32_t number, const rg_n64_sprite *sprite, rg_rdpq_texparms parms,
                   rg_rdpq_slice r)
{
    int bits = rg_n64_texel_bits(sprite->format);
    if (bits == 4) {
        r.s0 -= r.s0 % 2;
        r.s1 += r.s1 % 2;
    }
    int w = r.s1 - r.s0, h = r.t1 - r.t0, row_bytes = sprite->row_bytes;
    bool finite = parms.s.repeats * (float)w < 1024;
    tile *t = &m->tiles[number], *next = &m->tiles[(number + 1) % 8];
    *t = (tile){sprite->format,
                parms.tmem_addr,
                pitch_of(bits, w),
                parms.palette,
                make_axis(parms.s, r.s0, r.s1, finite),
                make_axis(parms.t, r.t0, r.t1, finite)};
    for (int j = 0; j < h; j++) {
        int start = (r.t0 + j) * row_bytes + r.s0 * bits / 8;
        for (int b = 0; bits != 32 && b < t->pitch; b++)
            m->tmem[place(t, j, b, 4096)] = source(sprite, start + b);
        for (int i = 0; bits == 32 && i < w + w % 2; i++)
            for (int c = 0; c < 4; c++)
                m->tmem[place(t, j, 2 * i, 2048) + c % 2 + c / 2 * 2048] = source(sprite, start + 4 * i + c);
    }
    if (r.s0 == 0 && r.s1 >= sprite->width && r.t0 % 2 == 0 && row_bytes % (bits == 32 ? 16 : 8) == 0)
        *next = (tile){bits >= 16 ? t->format : RG_N64_RGBA16,
                       t->address,
                       0,
                       0,
                       (axis){.hi = row_bytes * h / (bits == 32 ? 4 : 2) - 1},
                       (axis){.lo = r.t0, .hi = (int)ceil(16384.0 / row_bytes)}};
    else if (bits == 4)
        *next = (tile){RG_N64_I8,
                       t->address,
                       t->pitch,
                       0,
                       (axis){.lo = 2 * r.s0, .hi = 2 * r.s1 - 4},
                       (axis){.lo = 4 * r.t0, .hi = 4 * r.t1 - 4}};
}

/* ---- Sampling ---- */

static int word_at(const model *m, int address)
{
    return m->tmem[address] * 256 + m->tmem[address + 1];
}

static color decode(rg_n64_format format, int v)
{
    int r = v >> 11 & 31, g = v >> 6 & 31, b = v >> 1 & 31, three = (v >> 1 << 5) + (v >> 1 << 2) + (v >> 2);
    switch (format) {
    case RG_N64_RGBA16: return (color){{r * 8 + r / 4, g * 8 + g / 4, b * 8 + b / 4, v % 2 * 255}};
    case RG_N64_IA16: return (color){{v / 256, v / 256, v / 256, v % 256}};
    case RG_N64_IA8: return (color){{v / 16 * 17, v / 16 * 17, v / 16 * 17, v % 16 * 17}};
    case RG_N64_IA4: return (color){{three, three, three, v % 2 * 255}};
    case RG_N64_I4: return (color){{v * 17, v * 17, v * 17, v * 17}};
    default: return (color){{v, v, v, v}};
    }
}

static int wrap(const axis *a, int i)
{
    if (!a->period)
        return i;
    int copy = (int)floor((double)i / a->period), rest = i - copy * a->period;
    return a->mirror && copy % 2 ? a->period - 1 - rest : rest;
}

static color texel(const model *m, const tile *t, int i, int j)
{
    i = wrap(&t->s, i);
    j = wrap(&t->t, j);
    rg_rdpq_tlut tlut = m->step->mode.tlut;
    int bits = rg_n64_texel_bits(t->format);
    int at = place(t, j, bits == 4 ? i >> 1 : bits == 8 ? i : 2 * i, tlut || bits == 32 ? 2048 : 4096);
    int v = bits != 4 ? m->tmem[at] : i & 1 ? m->tmem[at] % 16 : m->tmem[at] / 16;
    int index = bits == 4 ? 16 * t->palette + v : v;
    if (tlut)
        return decode(tlut == RG_RDPQ_TLUT_IA16 ? RG_N64_IA16 : RG_N64_RGBA16, word_at(m, 2048 + 8 * index));
    if (bits == 32)
        return (color){{m->tmem[at], m->tmem[at + 1], m->tmem[at + 2048], m->tmem[at + 2049]}};
    return decode(t->format, bits == 16 ? word_at(m, at) : t->format == RG_N64_CI4 ? index : v);
}

/* In 1/32 texels. */
static int position(const model *m, const axis *a, int64_t coordinate)
{
    int c = (int16_t)coordinate;
    c = a->shift >= 0 ? c >> a->shift : (int16_t)(c * (1 << -a->shift));
    bool clamps = !a->endless && m->step->mode.kind != N64_COPY;
    if (clamps && c >= 8 * a->hi)
        return 32 * ((a->hi >> 2) - (a->lo >> 2));
    return clamps && c < 8 * a->lo ? 0 : c - 8 * a->lo;
}

static color sample(const model *m, const tile *t, int64_t s, int64_t tc)
{
    int u = position(m, &t->s, s), v = position(m, &t->t, tc), i = u >> 5, j = v >> 5, fs = u & 31,
        ft = v & 31;
    color a = texel(m, t, i, j);
    if (m->step->mode.kind == N64_COPY || m->step->mode.filter == RG_RDPQ_FILTER_POINT)
        return a;
    color b = texel(m, t, i + 1, j), c = texel(m, t, i, j + 1), d = texel(m, t, i + 1, j + 1);
    for (int k = 0; k < 4; k++) {
        if (fs + ft < 32)
            a.c[k] += (fs * (b.c[k] - a.c[k]) + ft * (c.c[k] - a.c[k]) + 16) >> 5;
        else
            a.c[k] = d.c[k] + (((32 - fs) * (c.c[k] - d.c[k]) + (32 - ft) * (b.c[k] - d.c[k]) + 16) >> 5);
    }
    return a;
}

/* ---- Pixels ---- */

static int combine(const n64_mode *mode, int tex, int flat, int shade)
{
    if (mode->kind != N64_STANDARD)
        return mode->kind == N64_FILL ? flat : tex;
    const int results[] = {tex, flat, shade, (tex * flat + 128) >> 8, (tex * shade + 128) >> 8};
    return results[mode->combiner];
}

static void plot(model *m, int x, int y, color tex, color shade)
{
    const n64_mode *mode = &m->step->mode;
    rg_rdpq_box s = mode->scissor;
    if (4 * x < (int)(4 * s.x0) || 4 * x >= (int)(4 * s.x1) || 4 * y < (int)(4 * s.y0) ||
        4 * y >= (int)(4 * s.y1))
        return;
    m->fragments++;
    color c;
    for (int k = 0; k < 4; k++)
        c.c[k] = combine(mode, tex.c[k], (int)(m->step->color >> 8 * k & 255), shade.c[k]);
    if (mode->kind != N64_FILL && c.c[3] < mode->threshold)
        return;
    int weight = mode->kind == N64_STANDARD && mode->blender && c.c[3] != 255 ? c.c[3] >> 3 : 32;
    uint8_t *pixel = m->pixels + 4 * (y * m->size.width + x);
    for (int k = 0; k < 3; k++)
        pixel[k] = (uint8_t)((c.c[k] * weight + pixel[k] * (32 - weight)) >> 5);
}

/* ---- Rectangles ---- */

typedef struct {
    int64_t a, b, s, d;
} side;

static side prepare(int shape, float from, float to, float s0, float s1)
{
    int64_t a = (int64_t)(4 * from), b = (int64_t)(4 * to), s = (int64_t)(32 * s0);
    side r = {a, b, s, 1024};
    if (shape == N64_FILL_RECTANGLE) {
        a = a < 0 ? 0 : a;
        return b - a < 4 ? (side){0} : (side){a, b, 0, 0};
    }
    if (shape == N64_RECTANGLE && a > b)
        r = (side){b + 4, a + 4, s + 8 * (a - b - 4), -1024};
    if (shape == N64_SCALED_RECTANGLE && a != b) {
        r.d = 128 * ((int64_t)(32 * s1) - s) / (b - a);
        if (a > b)
            r = (side){b, a, s + (((b - a - 4) * r.d) >> 7), r.d};
    }
    return r.a < 0 ? (side){0, r.b, r.s - ((r.a * r.d) >> 7), r.d} : r;
}

static bool covers(const model *m, side r, int64_t p)
{
    return m->step->mode.kind == N64_FILL ? p >= r.a >> 2 && p < r.b >> 2 : r.a <= 4 * p && 4 * p < r.b;
}

static void rectangle(model *m, int shape, uint32_t number, rg_rdpq_box box, rg_rdpq_box texels)
{
    side h = prepare(shape, box.x0, box.x1, texels.x0, texels.x1);
    side v = prepare(shape, box.y0, box.y1, texels.y0, texels.y1);
    for (int y = 0; y < (int)m->size.height; y++)
        for (int x = 0; x < (int)m->size.width; x++)
            if (covers(m, h, x) && covers(m, v, y))
                plot(m, x, y,
                     sample(m, &m->tiles[number], h.s + (((4 * x - h.a) * h.d) >> 7),
                            v.s + (((y - (v.a >> 2)) * v.d) >> 5)),
                     (color){0});
}

static float blit_edge(float at, int k, int k0, int k1, bool flip, float centre, float scale)
{
    scale = scale == 0 ? 1 : scale;
    return scale * (float)(flip ? k0 + k1 - 1 - k : k) + (at - ((float)k0 + centre) * scale);
}

static void blit(model *m, const rg_n64_sprite *sprite, float x, float y, rg_rdpq_blitparms p)
{
    int bits = rg_n64_texel_bits(sprite->format), s1 = p.s0 + p.width, t1 = p.t0 + p.height;
    int rows = (bits == 32 || rg_n64_is_indexed(sprite->format) ? 2048 : 4096) /
               pitch_of(bits, p.width + (bits == 4));
    for (int top = p.t0, end; top < t1; top = end) {
        int first = p.filtering && top > 0 ? top - 1 : top;
        end = first + rows < t1 ? first + rows : t1;
        upload(m, p.tile, sprite, (rg_rdpq_texparms){0}, (rg_rdpq_slice){p.s0, first, s1, end});
        end -= p.filtering && end < t1;
        rg_rdpq_box box = {blit_edge(x, p.s0, p.s0, s1, p.flip_x, p.cx, p.scale_x),
                           blit_edge(y, top, p.t0, t1, p.flip_y, p.cy, p.scale_y),
                           blit_edge(x, s1, p.s0, s1, p.flip_x, p.cx, p.scale_x),
                           blit_edge(y, end, p.t0, t1, p.flip_y, p.cy, p.scale_y)};
        rectangle(m, p.scale_x != 0 || p.scale_y != 0 ? N64_SCALED_RECTANGLE : N64_RECTANGLE, p.tile, box,
                  (rg_rdpq_box){(float)p.s0, (float)top, (float)s1, (float)end});
    }
}

/* ---- Triangles ---- */

typedef struct {
    float x, y, a[7];
} vertex;

static int64_t fix(float v)
{
    return (int64_t)fmax(INT32_MIN, fmin(INT32_MAX, floor(65536.0 * v)));
}

static float slope(vertex a, vertex b)
{
    return a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
}

static float normal(const vertex *v)
{
    return (v[2].x - v[0].x) * (v[1].y - v[0].y) - (v[2].y - v[0].y) * (v[1].x - v[0].x);
}

static int64_t edge(const vertex *v, int from, int to, int quarter)
{
    float d = slope(v[from], v[to]), y = from ? v[1].y : floorf(v[0].y);
    return (fix(v[from].x + (y - v[from].y) * d) & ~1) + (quarter - (int)(4 * y)) * ((fix(d) >> 2) & ~1);
}

static bool row_span(const vertex *v, int quarter, int64_t *left, int64_t *right)
{
    int64_t major = edge(v, 0, 2, quarter);
    int64_t minor = (float)quarter < 4 * v[1].y ? edge(v, 0, 1, quarter) : edge(v, 1, 2, quarter);
    *left = normal(v) < 0 ? major : minor;
    *right = normal(v) < 0 ? minor : major;
    return (float)quarter >= 4 * v[0].y && (float)quarter < 4 * v[2].y;
}

static bool inside(const model *m, const vertex *v, int64_t x, int y)
{
    int64_t left, right;
    if (m->step->mode.kind != N64_FILL)
        return row_span(v, 4 * y, &left, &right) && left <= 65536 * x && 65536 * x < right;
    bool after_left = false, before_right = false;
    for (int quarter = 4 * y; quarter < 4 * y + 4; quarter++) {
        if (row_span(v, quarter, &left, &right) && left >> 14 <= right >> 14) {
            after_left |= x >= left >> 16;
            before_right |= x <= right >> 16;
        }
    }
    return after_left && before_right;
}

static int value_at(const vertex *v, int k, int x, int y)
{
    float hx = v[2].x - v[0].x, hy = v[2].y - v[0].y, mx = v[1].x - v[0].x, my = v[1].y - v[0].y;
    float m = v[1].a[k] - v[0].a[k], g = v[2].a[k] - v[0].a[k], u = normal(v) == 0 ? 0 : -1 / normal(v);
    float fdx = (hy * m - my * g) * u, fdy = (mx * g - hx * m) * u, fde = fdy + fdx * slope(v[0], v[2]);
    int64_t dx = fix(fdx), dy = fix(fdy), de = fix(fde), a = fix(v[0].a[k] + (floorf(v[0].y) - v[0].y) * fde);
    bool late = (slope(v[0], v[2]) < 0) == (normal(v) < 0);
    int64_t e = edge(v, 0, 2, 4 * y + 3 * late);
    int64_t base = ((a + (y - (int)floorf(v[0].y)) * de) & ~511) - (e >> 8 & 255) * ((dx >> 8) & ~1);
    if (late)
        base += 3 * ((de & ~511) - (dy & ~511)) / 4;
    return (int16_t)(((base & ~1023) + (x - (e >> 16)) * (dx & ~31)) >> 16);
}

static int reciprocal(int i)
{
    return i == 6 ? 14979 : (int)round(1048576.0 / (64 + i));
}

static int64_t divide(int64_t s, int w)
{
    if (w <= 0)
        return INT16_MAX;
    int k = 0;
    while (w << k < 16384)
        k++;
    int m = (w << k) - 16384, i = m >> 8;
    int r = reciprocal(i) + (((reciprocal(i + 1) - reciprocal(i)) * (m % 256)) >> 8);
    return (int64_t)fmax(INT16_MIN, fmin(INT16_MAX, floor(ldexp((double)(s * r), k - 13))));
}

static void triangle_pixel(model *m, const vertex *v, int x, int y)
{
    color shade;
    for (int k = 0; k < 4; k++) {
        int c = value_at(v, k, x, y) & 511;
        shade.c[k] = c < 256 ? c : c < 384 ? 255 : 0;
    }
    int s = value_at(v, 4, x, y), t = value_at(v, 5, x, y), w = value_at(v, 6, x, y);
    bool persp = m->step->mode.persp && m->step->format & RG_RDPQ_TRIFMT_TEX;
    plot(m, x, y, sample(m, m->tiles, persp ? divide(s, w) : s, persp ? divide(t, w) : t), shade);
}

static void triangle(model *m, rg_rdpq_trifmt format, const rg_rdpq_vertex *given)
{
    vertex v[3];
    float largest = fmaxf(given[0].inv_w, fmaxf(given[1].inv_w, given[2].inv_w));
    for (int i = 0; i < 3; i++) {
        const rg_rdpq_vertex *g = &given[i];
        float c = format & RG_RDPQ_TRIFMT_SHADE ? 255 : 0,
              q = format & RG_RDPQ_TRIFMT_TEX ? g->inv_w / largest : 0;
        vertex added = {floorf(4 * g->x) / 4,
                        floorf(4 * g->y) / 4,
                        {c * g->color[0], c * g->color[1], c * g->color[2], c * g->color[3],
                         truncf(32 * g->s) * q, truncf(32 * g->t) * q, 32767 * q}};
        int at = i;
        for (; at > 0 && v[at - 1].y > added.y; at--)
            v[at] = v[at - 1];
        v[at] = added;
    }
    for (int y = 0; y < (int)m->size.height; y++)
        for (int x = 0; x < (int)m->size.width; x++)
            if (inside(m, v, x, y))
                triangle_pixel(m, v, x, y);
}

uint64_t model_draw(const n64_step steps[N64_STEPS], rg_size size, uint8_t *pixels)
{
    model m = {.size = size, .pixels = pixels};
    for (uint32_t i = 0; i < size.width * size.height; i++)
        memcpy(pixels + 4 * i, (uint8_t[]){0, 0, 0, 255}, 4);
    for (const n64_step *step = steps; step < steps + N64_STEPS; step++) {
        m.step = step;
        if (step->sprite) {
            upload(&m, step->upload_tile, step->sprite, step->parms, step->slice);
            for (int byte = 0; byte < 8 * step->color_count; byte++)
                m.tmem[2048 + 8 * step->first_color + byte] =
                    (uint8_t)(step->sprite->palette[byte / 8] >> (byte % 2 ? 0 : 8));
        }
        if (step->shape == N64_TRIANGLE)
            triangle(&m, step->format, step->vertices);
        else if (step->shape != N64_BLIT)
            rectangle(&m, step->shape, step->shape == N64_FILL_RECTANGLE ? 0 : step->tile, step->box,
                      step->texels);
        else if (step->sprite)
            blit(&m, step->sprite, step->box.x0, step->box.y0, step->blit);
    }
    return m.fragments;
}
