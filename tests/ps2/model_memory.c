#include "ps2/model_memory.h"

int model_depth(uint32_t format)
{
    static const int depths[] = {32, 24, 16, 8, 4};
    return depths[format & 7];
}

#define X(n) (x >> (n)&1)
#define Y(n) (y >> (n)&1)

static int binary(int a, int b, int c, int d, int e)
{
    return a << 4 | b << 3 | c << 2 | d << 1 | e;
}

uint32_t model_first_bit(rg_gs_buffer buffer, int x, int y)
{
    int width = (int)buffer.width, page = (y >> 5) * width + (x >> 6), bit = 0;
    int block = binary(X(5), Y(4), X(4), Y(3), X(3)), word = binary(Y(2), Y(1), X(2), X(1), Y(0)) << 1 | X(0);
    int twisted_word = binary(Y(3), Y(2), X(2) ^ Y(1) ^ Y(2), X(1), Y(0)) << 1 | X(0);
    switch (buffer.format) {
    case 0x02:
    case 0x32:
    case 0x0a:
    case 0x3a:
        page = (y >> 6) * width + (x >> 6);
        block =
            buffer.format & 8 ? binary(X(5), Y(4), Y(5), X(4), Y(3)) : binary(Y(5), X(5), Y(4), X(4), Y(3));
        bit = 16 * X(3);
        break;
    case 0x13:
        page = (y >> 6) * (width >> 1) + (x >> 7);
        block = binary(X(6), Y(5), X(5), Y(4), X(4));
        word = twisted_word;
        bit = 8 * binary(0, 0, 0, X(3), Y(1));
        break;
    case 0x14:
        page = (y >> 7) * (width >> 1) + (x >> 7);
        block = binary(Y(6), X(6), Y(5), X(5), Y(4));
        word = twisted_word;
        bit = 4 * binary(0, 0, X(4), X(3), Y(1));
        break;
    case 0x1b:
    case 0x24: bit = 24; break;
    case 0x2c: bit = 28; break;
    default: break;
    }
    block = ((int)buffer.base + 32 * page + block) ^ (buffer.format >= 0x30 ? 24 : 0);
    return (uint32_t)(2048 * (block % 16384) + 32 * word + bit);
}

static uint32_t mask_of(rg_gs_buffer buffer)
{
    return UINT32_MAX >> (32 - model_depth(buffer.format));
}

static uint32_t read_pixel(model_memory *m, rg_gs_buffer buffer, int x, int y, bool old)
{
    uint32_t bit = model_first_bit(buffer, x, y);
    const model_word *word = &m->words[bit / 32];
    m->uncertain |= word->uncertain;
    return (old && word->job == m->job ? word->before : word->value) >> bit % 32 & mask_of(buffer);
}

uint32_t model_read(model_memory *m, rg_gs_buffer buffer, int x, int y)
{
    return read_pixel(m, buffer, x, y, false);
}

uint32_t model_read_old(model_memory *m, rg_gs_buffer buffer, int x, int y)
{
    return read_pixel(m, buffer, x, y, true);
}

void model_write(model_memory *m, rg_gs_buffer buffer, int x, int y, uint32_t value)
{
    uint32_t bit = model_first_bit(buffer, x, y), mask = mask_of(buffer) << bit % 32;
    model_word *word = &m->words[bit / 32];
    if (word->job != m->job)
        word->before = word->value;
    word->job = m->job;
    word->value = (word->value & ~mask) | (value << bit % 32 & mask);
    word->uncertain |= m->uncertain;
}

static rg_gs_buffer transfer_buffer(const model_memory *m, int first)
{
    return (rg_gs_buffer){model_bits(m, 0x50, first, first + 13), model_bits(m, 0x50, first + 16, first + 21),
                          model_bits(m, 0x50, first + 24, first + 29)};
}

void model_upload(model_memory *m, const uint8_t *bytes, uint32_t size)
{
    rg_gs_buffer to = transfer_buffer(m, 32);
    int width = model_bits(m, 0x52, 0, 11), depth = model_depth(to.format);
    m->uncertain = false;
    for (uint32_t i = 0; i < 2 * size; i++, m->uploaded_bits += 4) {
        int pixel = (int)m->uploaded_bits / depth, shift = (int)m->uploaded_bits % depth;
        if (pixel >= width * model_bits(m, 0x52, 32, 43))
            return;
        int x = model_bits(m, 0x51, 32, 42) + pixel % width, y = model_bits(m, 0x51, 48, 58) + pixel / width;
        uint32_t nibble = bytes[i / 2] >> 4 * (i % 2) & 15;
        model_write(m, to, x, y, (model_read(m, to, x, y) & ~(15u << shift)) | nibble << shift);
        m->uncertain = false;
    }
}

void model_copy(model_memory *m)
{
    rg_gs_buffer from = transfer_buffer(m, 0), to = transfer_buffer(m, 32);
    int width = model_bits(m, 0x52, 0, 11), height = model_bits(m, 0x52, 32, 43);
    m->job++;
    for (int i = 0; i < width * height; i++) {
        int x = model_bits(m, 0x51, 60, 60) ? width - 1 - i % width : i % width;
        int y = model_bits(m, 0x51, 59, 59) ? height - 1 - i / width : i / width;
        int from_x = model_bits(m, 0x51, 0, 10) + x, from_y = model_bits(m, 0x51, 16, 26) + y;
        m->uncertain = false;
        uint32_t pixel = model_read(m, from, from_x, from_y);
        /* What a copy makes of its own output is not promised. */
        m->uncertain |= pixel != model_read_old(m, from, from_x, from_y);
        model_write(m, to, model_bits(m, 0x51, 32, 42) + x, model_bits(m, 0x51, 48, 58) + y, pixel);
    }
}

static bool wants_palette(model_memory *m, int tex0)
{
    int control = model_bits(m, tex0, 61, 63);
    uint32_t base = model_bits(m, tex0, 37, 50);
    if (!control || model_depth(model_bits(m, tex0, 20, 25)) > 8 ||
        (control >= 4 && m->remembered[control - 4] == base))
        return false;
    if (control >= 2)
        m->remembered[control % 2] = base;
    return true;
}

void model_load_palette(model_memory *m, int tex0)
{
    if (!wants_palette(m, tex0))
        return;
    bool in_a_row = model_bits(m, tex0, 55, 55);
    rg_gs_buffer from = {model_bits(m, tex0, 37, 50), in_a_row ? model_bits(m, 0x1c, 0, 5) : 1,
                         model_bits(m, tex0, 51, 54)};
    int count = 1 << model_depth(model_bits(m, tex0, 20, 25));
    for (int i = 0; i < count; i++) {
        int j = i % 32 / 8 == 1 ? i + 8 : i % 32 / 8 == 2 ? i - 8 : i;
        m->uncertain = false;
        uint32_t entry =
            in_a_row ? model_read(m, from, 16 * model_bits(m, 0x1c, 6, 11) + i, model_bits(m, 0x1c, 12, 21))
            : count == 16 ? model_read(m, from, i % 8, i / 8)
                          : model_read(m, from, j % 16, j / 16);
        model_word *low = &m->palette[16 * model_bits(m, tex0, 56, 60) + i];
        *low = (model_word){entry & 0xffff, .uncertain = m->uncertain};
        if (!from.format)
            low[256] = (model_word){entry >> 16, .uncertain = m->uncertain};
    }
}

uint32_t model_palette_entry(model_memory *m, int tex0, uint32_t index)
{
    const model_word *low = &m->palette[16 * model_bits(m, tex0, 56, 60) + index];
    const model_word *high = model_bits(m, tex0, 51, 54) ? &(model_word){0} : low + 256;
    m->uncertain |= low->uncertain || high->uncertain;
    return low->value | high->value << 16;
}
