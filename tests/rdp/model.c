/* The model's primitives and pixels. */
#include "rdp/model.h"

#include <stddef.h>

enum { ONE_CYCLE, TWO_CYCLES, COPY, FILL };
enum { L, H, M };
enum { S = 4, T, W, Z, ATTRIBUTES };
enum { A, DX, DE, DY };

typedef struct {
    int left, levels, tile, yl, ym, yh, x[3], slope[3], late;
    int attributes[ATTRIBUTES][4];
} primitive;

typedef struct {
    const primitive *p;
    bool is_drawn, valid[4];
    int y, left[4], right[4], x0, x1, e, d;
} row;

static int log2_of(int value)
{
    return value ? 31 - __builtin_clz((unsigned)value) : 0;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

static int magnitude(int n)
{
    return n < 0 ? ~n : n;
}

static int clamp9(int64_t n)
{
    return (n & 511) >= 384 ? 0 : least((int)(n & 511), 255);
}

/* ---- Edges and attributes ---- */

static int edge_at(const primitive *p, int edge, int k)
{
    int64_t rows = k - (edge == L ? p->ym : p->yh & ~3);
    return signed_bits((p->x[edge] & ~1) + rows * ((p->slope[edge] >> 2) & ~1), 28);
}

static row row_of(const rdp_model *m, const primitive *p, int y)
{
    uint64_t scissor = m->last[0x2d];
    int low = 2 * bits(scissor, 55, 44), high = 2 * bits(scissor, 23, 12), below = 0, above = 0;
    row r = {p, .y = y, .x0 = 4096, .x1 = -1, .e = edge_at(p, H, 4 * y + 3 * p->late), .d = p->left ? 1 : -1};
    for (int j = 0; j < 4; j++) {
        int k = 4 * y + j, x[2];
        x[!p->left] = edge_at(p, H, k);
        x[p->left] = edge_at(p, (p->yh & ~3) <= p->ym && p->ym <= k ? L : M, k);
        r.valid[j] = most(p->yh, bits(scissor, 43, 32)) <= k && k < least(p->yl, bits(scissor, 11, 0)) &&
                     x[0] >> 14 <= x[1] >> 14;
        for (int side = 0; side < 2; side++) {
            int e = 2 * (x[side] >> 14) + ((x[side] & 16383) != 0);
            below += e < low;
            above += e >= high;
            (side ? r.right : r.left)[j] = clamped(e, low, high);
        }
        r.is_drawn |= r.valid[j];
        r.x0 = r.valid[j] ? least(r.x0, r.left[j] >> 3) : r.x0;
        r.x1 = r.valid[j] ? most(r.x1, r.right[j] >> 3) : r.x1;
    }
    r.is_drawn &= below < 8 && above < 8 && !(bits(scissor, 25, 25) && (y & 1) != bits(scissor, 24, 24));
    return r;
}

typedef struct {
    int count, ox, oy;
} coverage;

static coverage coverage_at(const row *r, int x)
{
    coverage c = {0};
    for (int j = 3; j >= 0; j--)
        for (int q = 2 + j % 2; q >= 0; q -= 2)
            if (r->valid[j] && r->left[j] <= 8 * x + 2 * q && 8 * x + 2 * q < r->right[j])
                c = (coverage){c.count + 1, q, j};
    return c;
}

static int value_after(const row *r, int attribute, int steps, int fraction)
{
    const int *a = r->p->attributes[attribute];
    int64_t base =
        ((a[A] + (int64_t)(r->y - (r->p->yh >> 2)) * a[DE]) & ~511) - (int64_t)fraction * ((a[DX] >> 8) & ~1);
    if (r->p->late)
        base += 3 * ((int64_t)(a[DE] & ~511) - (a[DY] & ~511)) / 4;
    return signed_bits((base & ~1023) + (int64_t)steps * (attribute == Z ? a[DX] : a[DX] & ~31), 32);
}

static int value_at(const row *r, int attribute, int x)
{
    return value_after(r, attribute, x - (r->e >> 16), r->e >> 8 & 255);
}

static int centred(const row *r, int attribute, int x, int shift)
{
    const int *a = r->p->attributes[attribute];
    coverage c = coverage_at(r, x);
    return 4 * (value_at(r, attribute, x) >> shift) + c.ox * (a[DX] >> shift) + c.oy * (a[DY] >> shift);
}

/* ---- Texture coordinates ---- */

typedef struct {
    int st[2];
    bool is_bad;
} point;

static int reciprocal(int i)
{
    return i == 6 ? 14979 : (2097152 / (64 + i) + 1) / 2;
}

static point divided(const rdp_model *m, const int v[3])
{
    point p = {{v[0] >> 16, v[1] >> 16}, false};
    int w = v[2] >> 16;
    if (!mode(m, PERSP) || w <= 0)
        return mode(m, PERSP) ? (point){{32767, 32767}, true} : p;
    int k = 14 - log2_of(w), n = (w << k) - 16384, i = n >> 8;
    int64_t r = reciprocal(i) + (((reciprocal(i + 1) - reciprocal(i)) * (n % 256)) >> 8);
    for (int axis = 0; axis < 2; axis++) {
        p.st[axis] = (int)(p.st[axis] * (r << k) >> 13);
        p.is_bad |= p.st[axis] < -65536 || p.st[axis] > 65535;
    }
    return p;
}

static point point_at(const rdp_model *m, const row *r, int x, bool is_lower)
{
    int v[3];
    for (int i = 0; i < 3; i++)
        v[i] = signed_bits(
            (int64_t)value_at(r, S + i, x) + (is_lower ? r->p->attributes[S + i][DY] & ~32767 : 0), 32);
    return divided(m, v);
}

static int distance(point own, point other)
{
    int d = most(magnitude(other.st[0] - own.st[0]), magnitude(other.st[1] - own.st[1]));
    return own.is_bad || other.is_bad ? 1 << 30 : d;
}

static int span_end(const row *r)
{
    return r->d > 0 ? r->x1 : r->x0;
}

static int span_length(const row *r)
{
    return r->d * (span_end(r) - (r->e >> 16));
}

static int measure_lod(const rdp_model *m, const row *r, int x)
{
    point own = point_at(m, r, x, false), next = point_at(m, r, x + r->d, false);
    if (wide_mode(m, CYCLE_TYPE) == TWO_CYCLES)
        return most(distance(own, next), distance(own, point_at(m, r, x, true)));
    row below = row_of(m, r->p, r->y + 1);
    int end = span_end(r), length = below.is_drawn ? span_length(r) : 0, start = below.e >> 16;
    if (length > 7 && x == end)
        return distance(point_at(m, &below, start, false), point_at(m, &below, start + r->d, false));
    bool turns = (length > 7 && x == end - r->d) || (length == 7 && x == end);
    return distance(next, point_at(m, r, turns ? x - r->d : x + 2 * r->d, false));
}

/* What the combiner gets for one pixel. */
typedef struct {
    color combined, texels[2], shade;
    int lod_fraction;
} inputs;

static int choose_tiles(const rdp_model *m, const primitive *p, int lod, int tiles[2])
{
    lod = lod == 1 << 30 ? 16384 : lod;
    int level = log2_of(lod >> 5 & 255), detail = mode(m, DETAIL), sharpen = mode(m, SHARPEN);
    bool magnified = lod < 32, distant = lod >= 8192 || level >= p->levels, plain = !detail && !sharpen;
    tiles[0] = p->tile + (mode(m, LOD) ? (distant ? p->levels : level) + (detail && !magnified) : 0);
    tiles[1] =
        tiles[0] + (!mode(m, LOD) || (detail ? magnified || !distant : !distant && (!magnified || sharpen)));
    if (lod >= 16384 || (plain && distant))
        return 255;
    if (magnified)
        return plain ? 0 : 8 * most(lod, bits(m->last[0x3a], 44, 40)) + 256 * sharpen;
    return 8 * lod >> level & 255;
}

static inputs inputs_at(const rdp_model *m, const row *r, int x)
{
    int tiles[2];
    inputs in = {.lod_fraction = choose_tiles(m, r->p, measure_lod(m, r, x), tiles)};
    point own = point_at(m, r, x, false);
    in.texels[0] = model_sample(m, tiles[0] % 8, own.st, NULL);
    in.texels[1] = model_sample(m, tiles[1] % 8, own.st, &in.texels[0]);
    for (int k = 0; k < 4; k++)
        in.shade.c[k] = clamp9(centred(r, k, x, 14) >> 4);
    return in;
}

/* ---- The combiner ---- */

static int channel_of(const rdp_model *m, int id, int k)
{
    return bits(m->last[id], 31 - 8 * k, 24 - 8 * k);
}

/* `field` is 0 for the scale, 1 for the centre and 2 for the width. */
static int key_of(const rdp_model *m, int field, int k)
{
    uint64_t word = m->last[k ? 0x2a : 0x2b];
    int low = field == 2 ? (k ? 56 - 12 * k : 16) : 8 * field + (k == 1 ? 16 : 0);
    return bits(word, low + (field == 2 ? 11 : 7), low);
}

static int selector(const rdp_model *m, int cycle, int place, bool is_alpha)
{
    static const int lows[2][8] = {{52, 28, 47, 15, 44, 12, 41, 9}, {37, 24, 32, 6, 21, 3, 18, 0}};
    static const int widths[8] = {4, 4, 5, 3, 3, 3, 3, 3};
    int i = place + 4 * is_alpha;
    return bits(m->last[0x3c], lows[cycle][i] + widths[i] - 1, lows[cycle][i]);
}

static int term(const rdp_model *m, const inputs *in, int cycle, int place, int k)
{
    int n = selector(m, cycle, place, k == 3), prim_fraction = bits(m->last[0x3a], 39, 32);
    if (k == 3 && place == 2 && n % 6 == 0)
        return n ? prim_fraction : in->lod_fraction;
    if (k < 3 && place == 2 && n >= 7 && n <= 12)
        n -= 7, k = 3;
    const int common[] = {in->combined.c[k],      in->texels[0].c[k], in->texels[1].c[k],
                          channel_of(m, 0x3a, k), in->shade.c[k],     channel_of(m, 0x3b, k)};
    if (n < 6)
        return common[n];
    if (k == 3 || place % 3 == 0)
        return n == 6 ? 256 : 0;
    if (n == 6)
        return key_of(m, place == 1, k);
    if (place == 1)
        return n == 7 ? bits(m->last[0x2c], 17, 9) : 0;
    return n == 13 ? in->lod_fraction : n == 14 ? prim_fraction : n == 15 ? bits(m->last[0x2c], 8, 0) : 0;
}

static int combiner_sum(const rdp_model *m, const inputs *in, int cycle, int k)
{
    int v[4];
    for (int place = 0; place < 4; place++) {
        v[place] = term(m, in, cycle, place, k);
        v[place] -= v[place] >= (place == 2 ? 256 : 384) ? 512 : 0;
    }
    return (v[0] - v[1]) * v[2] + 256 * v[3] + 128;
}

/* Returns the key's alpha. */
static int combine(const rdp_model *m, const row *r, int x, color *result)
{
    inputs in = inputs_at(m, r, x);
    row below = row_of(m, r->p, r->y + 1);
    bool has_two = wide_mode(m, CYCLE_TYPE) == TWO_CYCLES;
    if (has_two) {
        for (int k = 0; k < 4; k++)
            result->c[k] = combiner_sum(m, &in, 0, k) >> 8 & 511;
        in.combined = *result;
        in.texels[0] = in.texels[1];
    }
    bool goes_down = !has_two && x == span_end(r) && span_length(r) > 7 && below.is_drawn;
    in.texels[1] = (goes_down ? inputs_at(m, &below, below.e >> 16) : inputs_at(m, r, x + r->d)).texels[0];
    int key_alpha = 255;
    for (int k = 0; k < 4; k++) {
        int sum = combiner_sum(m, &in, 1, k), n = signed_bits(sum, 17);
        result->c[k] = clamp9(k < 3 && mode(m, KEY) ? term(m, &in, 1, 0, k) : sum >> 8);
        if (k < 3)
            key_alpha = clamped((n > 0 ? (n % 16 == 8) * 16 - n : n) + 16 * key_of(m, 2, k), 0, key_alpha);
    }
    return key_alpha;
}

/* `key_alpha` is negative if there is none. */
static int final_alpha(const rdp_model *m, int a, int *cvg, int ad, int key_alpha)
{
    a += a == 255;
    int t = (a * *cvg + 4) >> 3;
    *cvg = mode(m, CVG_TIMES_ALPHA) ? t >> 5 : *cvg;
    if (mode(m, ALPHA_FROM_CVG))
        return least(mode(m, CVG_TIMES_ALPHA) ? t : 32 * *cvg, 255);
    return key_alpha >= 0 ? key_alpha : least(a + ad, 255);
}

/* ---- Memory ---- */

static int half_at(const rdp_model *m, int address)
{
    return m->ram[address] << 8 | m->ram[address + 1];
}

static void write_half(rdp_model *m, int address, int value, int hidden)
{
    m->ram[address] = (uint8_t)(value >> 8);
    m->ram[address + 1] = (uint8_t)value;
    m->hidden[address / 2] = (uint8_t)hidden;
}

static int pixel_bytes(const rdp_model *m)
{
    return 1 << bits(m->last[0x3f], 52, 51) >> 1;
}

static int address_of(const rdp_model *m, int image, int bytes, int x, int y)
{
    return ((bits(m->last[image], 23, 0) & -bytes) + (y * (bits(m->last[0x3f], 41, 32) + 1) + x) * bytes) %
           MODEL_MEMORY;
}

/* With the coverage for alpha. */
static color read_color(const rdp_model *m, int at)
{
    const uint8_t *b = m->ram + at;
    if (pixel_bytes(m) == 4)
        return (color){{b[0], b[1], b[2], b[3] >> 5}};
    if (pixel_bytes(m) == 1 || bits(m->last[0x3f], 55, 53))
        return (color){{b[0], b[0], b[0], pixel_bytes(m) == 1 ? 7 : b[1] >> 5}};
    int v = half_at(m, at);
    return (color){{v >> 8 & 248, v >> 3 & 248, v << 2 & 248, v % 2 * 4 + m->hidden[at / 2]}};
}

static void write_color(rdp_model *m, int at, const int c[4])
{
    if (pixel_bytes(m) == 1) {
        m->ram[at] = (uint8_t)c[at % 2];
    } else if (pixel_bytes(m) == 4) {
        write_half(m, at, c[0] << 8 | c[1], c[1] % 2 * 3);
        write_half(m, at + 2, c[2] << 8 | c[3] << 5, 0);
    } else if (bits(m->last[0x3f], 55, 53)) {
        write_half(m, at, c[0] << 8 | c[3] << 5, 0);
    } else {
        write_half(m, at, c[0] >> 3 << 11 | c[1] >> 3 << 6 | c[2] >> 3 << 1 | c[3] >> 2, c[3] % 4);
    }
}

uint32_t model_pixel(const rdp_model *m, int x, int y)
{
    int at = address_of(m, 0x3f, pixel_bytes(m), x, y);
    color c = pixel_bytes(m) == 2 ? model_rgba16(half_at(m, at)) : read_color(m, at);
    return 0xff000000 | (uint32_t)(c.c[2] << 16 | c.c[1] << 8 | c.c[0]);
}

/* ---- Depth and the blender ---- */

typedef struct {
    color pixel, memory;
    int cvg, z, dz, code, stored_code;
    bool wraps, behind;
} fragment;

static void find_depth(const rdp_model *m, const row *r, int x, fragment *f)
{
    const int *a = r->p->attributes[Z];
    int z = centred(r, Z, x, 10) >> 5 & 0x7ffff, sum = magnitude(a[DX] >> 16) + magnitude(a[DY] >> 16);
    f->z = mode(m, Z_PRIM) ? 8 * bits(m->last[0x2e], 30, 16) : z >= 0x60000 ? 0 : least(z, 0x3ffff);
    f->dz = mode(m, Z_PRIM) ? bits(m->last[0x2e], 15, 0) : sum ? least(2 << log2_of(sum), 32768) : 1;
    for (int bit = 0; bit < 16; bit++)
        f->code |= f->dz >> bit & 1 ? bit : 0;
}

static bool test_depth(const rdp_model *m, int at, fragment *f)
{
    int word = half_at(m, at), e = word >> 13;
    int oz = 262144 - (262144 >> e) + ((word >> 2 & 2047) << most(6 - e, 0));
    f->stored_code = word % 4 * 4 + m->hidden[at / 2];
    int mdz = e < 3 ? least(most(2 << f->stored_code, 16 >> e), 32768) : 1 << f->stored_code;
    int k = log2_of(mdz | f->dz), kind = wide_mode(m, Z_MODE);
    bool front = f->z < oz, near = f->z - (8 << k) <= oz, empty = oz == 0x3ffff;
    f->behind = f->z + (8 << k) >= oz;
    if (kind == 1 && front && f->behind && f->wraps)
        f->cvg = ((oz >> k) - (f->z >> k)) * f->cvg >> 3;
    return kind == 3 ? near && f->behind && !empty : empty || (kind == 2 || f->wraps ? front : near);
}

static void write_depth(rdp_model *m, int at, const fragment *f)
{
    int e = 0;
    while (e < 7 && f->z >> (17 - e) & 1)
        e++;
    write_half(m, at, e << 13 | (f->z >> most(6 - e, 0) & 2047) << 2 | f->code >> 2, f->code % 4);
}

static int divide(int n, int d)
{
    int rest = ((n >> 8) - d) & 7, quotient = 0;
    for (int bit = 7; bit >= 0; bit--) {
        int t = 2 * rest + (n >> bit & 1) + (quotient & 1 ? 16 - d : d);
        quotient = 2 * quotient + (t >= 16);
        rest = t % 8;
    }
    return quotient;
}

static bool blends(const rdp_model *m, const fragment *f)
{
    return mode(m, FORCE_BLEND) || (mode(m, AA) && !f->wraps && f->behind);
}

static void blend(const rdp_model *m, int cycle, int shade_alpha, fragment *f)
{
    int a = wide_mode(m, 26 - 2 * cycle), b = wide_mode(m, 18 - 2 * cycle);
    int weight = (int[]){f->pixel.c[3], channel_of(m, 0x38, 3), least(shade_alpha, 255), 0}[a];
    int wa = weight >> 3, wb = (int[]){255 - weight, 32 * f->memory.c[3], 255, 0}[b] >> 3;
    if (b == 1) {
        wa = wa >> clamped(f->code - f->stored_code, 0, 4) & 28;
        wb = wb >> clamped(f->stored_code - f->code, 0, 4) | 3;
    }
    bool is_last = cycle == wide_mode(m, CYCLE_TYPE);
    for (int k = 0; k < 3; k++) {
        const int colors[] = {f->pixel.c[k], f->memory.c[k], channel_of(m, 0x39, k), channel_of(m, 0x38, k)};
        int p = colors[wide_mode(m, 30 - 2 * cycle)], other = colors[wide_mode(m, 22 - 2 * cycle)];
        int sum = p * wa + other * (wb + 1);
        if (is_last && mode(m, COLOR_ON_CVG) && !f->wraps)
            f->pixel.c[k] = other;
        else if (is_last && (!blends(m, f) || (!a && !b && weight == 255)))
            f->pixel.c[k] = p;
        else if (is_last && !mode(m, FORCE_BLEND))
            f->pixel.c[k] = divide(sum >> 2 & 2047, (wa >> 2) + (wb >> 2) + 1);
        else
            f->pixel.c[k] = sum >> 5 & 255;
    }
}

/* ---- Pixels ---- */

static void shade_pixel(rdp_model *m, const row *r, int x)
{
    static const char *const patterns[] = {"0617425335247160", "0415405137267362"};
    coverage own = coverage_at(r, x);
    if (!own.count)
        return;
    int pat =
        patterns[wide_mode(m, COLOR_DITHER) % 2][(r->y >> bits(m->last[0x2d], 25, 25)) % 4 * 4 + x % 4] - '0';
    int ad = (int[]){pat, 7 - pat, 0, 0}[wide_mode(m, ALPHA_DITHER)];
    int at = address_of(m, 0x3f, pixel_bytes(m), x, r->y), depth_at = address_of(m, 0x3e, 2, x, r->y);
    fragment f = {.memory = read_color(m, at), .cvg = own.count, .stored_code = 15, .behind = true};
    int key_alpha = combine(m, r, x, &f.pixel);
    int tested = f.pixel.c[3] = final_alpha(m, f.pixel.c[3], &f.cvg, ad, mode(m, KEY) ? key_alpha : -1);
    int mc = f.memory.c[3] = mode(m, IMAGE_READ) ? f.memory.c[3] : 7;
    f.wraps = f.cvg + mc >= 8;
    find_depth(m, r, x, &f);

    bool has_two = wide_mode(m, CYCLE_TYPE) == TWO_CYCLES;
    inputs next = inputs_at(m, r, x + r->d);
    int next_cvg = coverage_at(r, x + r->d).count;
    if (has_two)
        tested = final_alpha(m, clamp9(combiner_sum(m, &next, 0, 3) >> 8), &next_cvg, ad, -1);
    if ((mode(m, Z_TEST) && !test_depth(m, depth_at, &f)) || (mode(m, AA) ? !f.cvg : own.ox || own.oy) ||
        (mode(m, ALPHA_TEST) && tested < channel_of(m, 0x39, 3)))
        return;

    blend(m, 0, clamp9(centred(r, 3, x, 14) >> 4) + ad, &f);
    if (has_two)
        blend(m, 1, next.shade.c[3] + ad, &f);
    for (int k = 0; k < 3; k++)
        if (wide_mode(m, COLOR_DITHER) < 2 && f.pixel.c[k] % 8 > pat)
            f.pixel.c[k] = least((f.pixel.c[k] & ~7) + 8, 255);
    int clamping = blends(m, &f) ? least(f.cvg + mc, 7) : (f.cvg - 1) & 7;
    f.pixel.c[3] = (int[]){clamping, (f.cvg + mc) % 8, 7, mc}[wide_mode(m, COVERAGE_MODE)];
    write_color(m, at, f.pixel.c);
    if (mode(m, Z_WRITE))
        write_depth(m, depth_at, &f);
}

static void fill_pixel(rdp_model *m, const row *r, int x)
{
    for (int i = 0, at = address_of(m, 0x3f, pixel_bytes(m), x, r->y); i < pixel_bytes(m); i++, at++) {
        m->ram[at] = (uint8_t)channel_of(m, 0x37, at % 4);
        if (i % 2)
            m->hidden[at / 2] = m->ram[at] % 2 * 3;
    }
}

static void copy_pixel(rdp_model *m, const row *r, int x)
{
    int v[3];
    for (int i = 0; i < 3; i++)
        v[i] = value_after(r, S + i, (x - r->x0) / 4, 0);
    int texel = model_copy(m, r->p->tile, divided(m, v).st, (x - r->x0) % 4);
    if (texel % 2 || !mode(m, ALPHA_TEST))
        write_half(m, address_of(m, 0x3f, 2, x, r->y), texel, texel % 2 * 3);
}

/* ---- Commands ---- */

static bool is_settled(const rdp_model *m, const primitive *p)
{
    int cycle_type = wide_mode(m, CYCLE_TYPE);
    uint64_t tile = m->tiles[p->tile];
    if (cycle_type == COPY)
        return p->left && pixel_bytes(m) == 2 && !mode(m, LOD) && bits(tile, 55, 53) != 1 &&
               (mode(m, TLUT) || bits(tile, 52, 51) == 2);
    if (cycle_type == FILL)
        return true;
    bool picks_tiles = mode(m, LOD) && (p->levels || mode(m, DETAIL)),
         reads_next = selector(m, 1, 2, false) == 9;
    for (int place = 0; place < 8; place++)
        reads_next |= selector(m, 1, place % 4, place >= 4) == 2;
    for (int i = 0; i <= (picks_tiles ? p->levels + 1 : 1); i++)
        if (mode(m, TLUT) && bits(m->tiles[(p->tile + i) % 8], 55, 53) == 1)
            return false;
    return !(reads_next && picks_tiles && cycle_type == ONE_CYCLE);
}

static bool draw(rdp_model *m, primitive p)
{
    if (!is_settled(m, &p))
        return false;
    int cycle_type = wide_mode(m, CYCLE_TYPE);
    for (int y = most(p.yh >> 2, 0); 4 * y < least(p.yl, bits(m->last[0x2d], 11, 0)); y++) {
        row r = row_of(m, &p, y);
        for (int x = r.x0; r.is_drawn && x <= r.x1; x++)
            (cycle_type == FILL ? fill_pixel : cycle_type == COPY ? copy_pixel : shade_pixel)(m, &r, x);
    }
    return true;
}

static primitive triangle_of(const uint64_t *words)
{
    uint64_t first = words[0];
    primitive p = {bits(first, 55, 55),
                   bits(first, 53, 51),
                   bits(first, 50, 48),
                   signed_bits(bits(first, 45, 32), 14),
                   signed_bits(bits(first, 29, 16), 14),
                   signed_bits(bits(first, 13, 0), 14),
                   .late = bits(first, 55, 55) == bits(words[1 + H], 31, 31)};
    for (int edge = 0; edge < 3; edge++) {
        p.x[edge] = signed_bits(bits(words[1 + edge], 59, 32), 28);
        p.slope[edge] = signed_bits(bits(words[1 + edge], 29, 0), 30);
    }
    words += 4;
    for (int block = 0; block < 2; block++) {
        if (!bits(first, 58 - block, 58 - block))
            continue;
        for (int lane = 0; lane < 4 - block; lane++)
            for (int i = 0, low = 48 - 16 * lane; i < 4; i++)
                p.attributes[4 * block + lane][i] =
                    signed_bits(bits(words[i + (i & 2)], low + 15, low), 16) * 65536 +
                    bits(words[i + (i & 2) + 2], low + 15, low);
        words += 8;
    }
    for (int i = 0; i < 4 && bits(first, 56, 56); i++)
        p.attributes[Z][i] = (int)(uint32_t)(words[i / 2] >> (i % 2 ? 0 : 32));
    return p;
}

static primitive rectangle_of(const rdp_model *m, const uint64_t *words, int id)
{
    int bottom = bits(*words, 43, 32) | (wide_mode(m, CYCLE_TYPE) >= COPY ? 3 : 0),
        right = bits(*words, 55, 44) << 14;
    primitive p = {1,
                   0,
                   id == 0x36 ? 0 : bits(*words, 26, 24),
                   bottom,
                   bottom,
                   bits(*words, 11, 0),
                   .x = {right, bits(*words, 23, 12) << 14, right}};
    for (int axis = 0; axis < 2 && id != 0x36; axis++) {
        int *a = p.attributes[S + axis], step = signed_bits(bits(words[1] << 16 * axis, 31, 16), 16) * 2048;
        a[A] = signed_bits(bits(words[1] << 16 * axis, 63, 48), 16) * 65536;
        if (axis == id % 2)
            a[DX] = step;
        else
            a[DE] = a[DY] = step;
    }
    return p;
}

bool model_run(rdp_model *m, const uint64_t *words)
{
    int id = bits(*words, 61, 56), tile = bits(*words, 26, 24);
    if (id >> 3 == 1)
        return draw(m, triangle_of(words));
    if (id == 0x24 || id == 0x25 || id == 0x36)
        return draw(m, rectangle_of(m, words, id));
    m->last[id] = *words;
    if (id == 0x35)
        m->tiles[tile] = *words;
    if (id == 0x30 || (id >= 0x32 && id <= 0x34))
        m->tile_sizes[tile] = *words;
    if (id == 0x30 || id == 0x33 || id == 0x34)
        model_load(m, *words);
    return true;
}
