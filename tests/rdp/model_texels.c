/* The model's loads and samples. */
#include "rdp/model.h"

enum { RGBA, YUV, CI, IA };

static int tmem_at(uint64_t tile, int byte, int row)
{
    return ((8 * (bits(tile, 40, 32) + bits(tile, 49, 41) * row) + byte) ^ (row & 1) * 4) & 4095;
}

static void load_group(rdp_model *m, uint64_t tile, int source, int s, int row, bool is_palette)
{
    int format = bits(tile, 55, 53), size = bits(tile, 52, 51);
    int h = format == YUV || size == 1 ? s >> 1 : size == 0 ? s >> 2 : s;
    for (int k = 0; k < 8; k++) {
        uint8_t byte = m->ram[(source + (is_palette && source % 2 == 0 ? k % 2 : k)) % MODEL_MEMORY];
        if (format == YUV)
            m->tmem[tmem_at(tile, 2 * h + k / 2, row) % 2048 + k % 2 * 2048] = byte;
        else if (format == RGBA && size == 3)
            m->tmem[tmem_at(tile, 2 * h + k / 4 * 2 + k % 2, row) % 2048 + (k & 2) * 1024] = byte;
        else
            m->tmem[tmem_at(tile, (2 * h & ~7) + k, row)] = byte;
    }
}

void model_load(rdp_model *m, uint64_t word)
{
    uint64_t image = m->last[0x3d], tile = m->tiles[bits(word, 26, 24)];
    bool is_block = bits(word, 61, 56) == 0x33, is_palette = bits(word, 61, 56) == 0x30;
    int unit = is_block ? 1 : 4, left = bits(word, 55, 44) / unit, top = bits(word, 43, 32) / unit;
    int right = bits(word, 23, 12) / unit, bottom = is_block ? top : bits(word, 11, 0) / 4;
    int bytes = 1 << bits(image, 52, 51) >> 1, n = 8 / bytes, advance = is_palette && bytes == 2 ? 1 : n;
    for (int y = top; y <= bottom; y++)
        for (int g = 0; g * advance <= right - left; g++)
            load_group(
                m, tile, bits(image, 23, 0) + (y * (bits(image, 41, 32) + 1) + left + g * advance) * bytes,
                g * n * (is_palette ? 4 : 1), is_block ? g * bits(word, 11, 0) >> 11 : y - top, is_palette);
}

color model_rgba16(int value)
{
    color result = {{0, 0, 0, value % 2 * 255}};
    for (int i = 0; i < 3; i++)
        result.c[i] = (value >> (11 - 5 * i) & 31) * 33 >> 2;
    return result;
}

static color grey(int level, int alpha)
{
    return (color){{level, level, level, alpha}};
}

static int half_at(const rdp_model *m, int address)
{
    return m->tmem[address] << 8 | m->tmem[address + 1];
}

static int texel_bits(const rdp_model *m, uint64_t tile, int i, int j, int room)
{
    int size = bits(tile, 52, 51);
    if (size >= 2)
        return half_at(m, tmem_at(tile, 2 * i, j) % room);
    int byte = m->tmem[tmem_at(tile, size ? i : i >> 1, j) % room];
    return size ? byte : i & 1 ? byte & 15 : byte >> 4;
}

static int palette_entry(const rdp_model *m, uint64_t tile, int i, int j, int copy)
{
    int size = bits(tile, 52, 51), v = texel_bits(m, tile, i, j, 2048);
    return half_at(m, 2048 +
                          8 * (size == 0   ? 16 * bits(tile, 23, 20) + v
                               : size == 1 ? v
                                           : v >> 8) +
                          2 * copy);
}

static color texel(const rdp_model *m, uint64_t tile, int i, int chroma_i, int j, int copy)
{
    int format = bits(tile, 55, 53), size = bits(tile, 52, 51), v = texel_bits(m, tile, i, j, 4096);
    if (mode(m, TLUT)) {
        v = palette_entry(m, tile, i, j, copy);
        return mode(m, TLUT_IA) ? grey(v >> 8, v & 255) : model_rgba16(v);
    }
    if (format == YUV) {
        int uv = half_at(m, tmem_at(tile, chroma_i & ~1, j) % 2048),
            y = m->tmem[2048 + tmem_at(tile, i, j) % 2048];
        return (color){{(uv >> 8) - 128, (uv & 255) - 128, y, y}};
    }
    if (format == RGBA && size == 3) {
        const uint8_t *low = m->tmem + tmem_at(tile, 2 * i, j) % 2048;
        return (color){{low[0], low[1], low[2048], low[2049]}};
    }
    if (format == RGBA && size == 2)
        return model_rgba16(v);
    if (format == IA && size < 3)
        return size == 2   ? grey(v >> 8, v & 255)
               : size == 1 ? grey((v >> 4) * 17, (v & 15) * 17)
                           : grey((v >> 1) * 73 >> 1, v % 2 * 255);
    if (size >= 2)
        return (color){{v >> 8, v & 255, v >> 8, v & 255}};
    v = size ? v : format == CI ? 16 * bits(tile, 23, 20) + v : 17 * v;
    return grey(v, v);
}

/* In 1/32 texels from the tile's corner. */
static int position(const rdp_model *m, int tile, int axis, int c, bool may_clamp)
{
    uint64_t own = m->tiles[tile] >> 10 * axis, size = m->tile_sizes[tile] << 12 * axis;
    int shift = bits(own, 3, 0), lo = bits(size, 55, 44), hi = bits(size, 23, 12);
    c = clamped(c, -32768, 32767);
    c = shift <= 10 ? c >> shift : signed_bits(c * (1 << (16 - shift)), 16);
    if (!may_clamp || (!bits(own, 9, 9) && bits(own, 7, 4)))
        return c - 8 * lo;
    return c >= 8 * hi ? 32 * (((hi >> 2) - (lo >> 2)) & 1023) : c < 8 * lo ? 0 : c - 8 * lo;
}

static int wrap(uint64_t tile, int axis, int n)
{
    int mask = clamped(bits(tile >> 10 * axis, 7, 4), 0, 10);
    return mask ? (bits(tile >> 10 * axis, 8, 8) && n >> mask & 1 ? ~n : n) & ((1 << mask) - 1) : n;
}

static color converted(const rdp_model *m, color yuv)
{
    int k[4], u = yuv.c[0], v = yuv.c[1], y = yuv.c[2];
    for (int i = 0; i < 4; i++)
        k[i] = 2 * signed_bits(bits(m->last[0x2c], 53 - 9 * i, 45 - 9 * i), 9) + 1;
    return (color){{y + ((k[0] * v + 128) >> 8), y + ((k[1] * u + k[2] * v + 128) >> 8),
                    y + ((k[3] * u + 128) >> 8), y}};
}

/* `yuv` is NULL without convert_one. */
static int filtered(const rdp_model *m, const int corners[4], int fs, int ft, bool lerps, const int *yuv)
{
    int a = corners[0], b = corners[1], c = corners[2], d = corners[3];
    bool upper = fs + ft >= 32, middle = mode(m, MID_TEXEL) && fs == 16 && ft == 16;
    if (yuv && lerps && (mode(m, FILTER) || mode(m, TLUT))) {
        int w = upper ? yuv[0] * (c - d) + yuv[1] * (b - d) : yuv[0] * (b - a) + yuv[1] * (c - a);
        return yuv[2] + ((w + (middle ? 64 * (a - d) : 0) + 128) >> 8);
    }
    if (yuv || !lerps)
        return yuv ? yuv[2] : upper ? d : a;
    return middle  ? (a + b + c + d + 2) >> 2
           : upper ? d + (((32 - fs) * (c - d) + (32 - ft) * (b - d) + 16) >> 5)
                   : a + ((fs * (b - a) + ft * (c - a) + 16) >> 5);
}

color model_sample(const rdp_model *m, int number, const int st[2], const color *first)
{
    uint64_t tile = m->tiles[number];
    int s = position(m, number, 0, st[0], true), t = position(m, number, 1, st[1], true);
    int step = mode(m, FILTER), fraction = step || mode(m, TLUT) ? 31 : 0;
    int i[] = {wrap(tile, 0, s >> 5), wrap(tile, 0, (s >> 5) + step)};
    int j[] = {wrap(tile, 1, t >> 5), wrap(tile, 1, (t >> 5) + step)};
    bool restarts = bits(tile, 17, 14) && !bits(tile, 18, 18) && j[1] == 0;
    j[1] = restarts ? 0 : (j[0] & 255) + j[1] - j[0];
    j[0] &= 255;

    bool lerps = mode(m, first ? LERP1 : LERP0), converts_first = first && mode(m, CONVERT_ONE);
    color result, yuv = {0};
    for (int k = 0; k < 4; k++)
        yuv.c[k] = converts_first ? signed_bits(first->c[k], 9) : 0;
    for (int k = 0; k < 4; k++) {
        int fs = s & fraction, ft = t & fraction, corners[4];
        if (k < 2 && bits(tile, 55, 53) == YUV && fraction)
            fs = (fs >> 1) + 16 * (i[0] & 1);
        for (int n = 0; n < 4; n++)
            corners[n] =
                texel(m, tile, i[n % 2], 2 * i[n % 2] - i[0], j[n / 2], fs + ft >= 32 ? 3 - n : n).c[k];
        result.c[k] = filtered(m, corners, fs, ft, lerps, converts_first ? yuv.c : 0);
    }
    if (!lerps)
        result = converted(m, converts_first ? yuv : result);
    for (int k = 0; k < 4; k++)
        result.c[k] &= 511;
    return result;
}

int model_copy(const rdp_model *m, int number, const int st[2], int k)
{
    uint64_t tile = m->tiles[number];
    int i = wrap(tile, 0, (position(m, number, 0, st[0], false) >> 5) + k);
    int j = wrap(tile, 1, position(m, number, 1, st[1], false) >> 5);
    return mode(m, TLUT) ? palette_entry(m, tile, i, j, k) : texel_bits(m, tile, i, j, 4096);
}
