#include "n64/tmem.h"

enum { ENTRY_SIZE = 8 };

int32_t rg_n64_capacity(rg_n64_format format)
{
    return rg_n64_is_indexed(format) || format == RG_N64_RGBA32 ? RG_N64_TMEM_HALF : RG_N64_TMEM_SIZE;
}

rg_rdpq_slice rg_n64_loaded_slice(rg_n64_format format, rg_rdpq_slice slice)
{
    if (rg_n64_texel_bits(format) == 4) {
        slice.s0 &= ~1;
        slice.s1 = (slice.s1 + 1) & ~1;
    }
    return slice;
}

/* RGBA32 is split between the halves, with 16 bits of a texel in each. */
static int32_t bits_in_row(rg_n64_format format)
{
    return format == RG_N64_RGBA32 ? 16 : rg_n64_texel_bits(format);
}

int32_t rg_n64_pitch(rg_n64_format format, int32_t width)
{
    return (width * bits_in_row(format) + 63) / 64 * 8;
}

/* Odd rows swap the halves of each 8 bytes. */
static uint32_t address_in_row(const rg_n64_tile *tile, int32_t row, int32_t byte, uint32_t memory_size)
{
    uint32_t address = (uint32_t)(tile->address + row * tile->pitch + byte);
    return (row & 1 ? address ^ 4 : address) & (memory_size - 1);
}

static void write_byte(rg_n64_tmem *tmem, uint32_t address, uint8_t byte, const rg_n64_load *load)
{
    tmem->bytes[address] = byte;
    if (address % RG_N64_CELL_SIZE == 0)
        tmem->writers[address / RG_N64_CELL_SIZE] = *load;
}

/* A row's padding is whatever follows it in the source. */
static uint8_t source_byte(const rg_n64_sprite *sprite, int32_t offset)
{
    return offset < sprite->row_bytes * sprite->height ? sprite->bytes[offset] : 0;
}

int32_t rg_n64_write_texture(rg_n64_tmem *tmem, const rg_n64_tile *tile, const rg_n64_sprite *sprite,
                             rg_rdpq_slice slice, rg_n64_load load)
{
    bool split = sprite->format == RG_N64_RGBA32;
    int32_t row_size = split ? (slice.s1 - slice.s0 + 1) / 2 * 8 : tile->pitch;
    int32_t rows = slice.t1 - slice.t0;
    for (int32_t row = 0; row < rows; row++) {
        int32_t source =
            (slice.t0 + row) * sprite->row_bytes + slice.s0 * rg_n64_texel_bits(sprite->format) / 8;
        for (int32_t byte = 0; byte < row_size; byte++) {
            uint32_t address = split ? address_in_row(tile, row, byte / 4 * 2 + byte % 2, RG_N64_TMEM_HALF)
                                     : address_in_row(tile, row, byte, RG_N64_TMEM_SIZE);
            if (split && byte % 4 >= 2)
                address += RG_N64_TMEM_HALF;
            write_byte(tmem, address, source_byte(sprite, source + byte), &load);
        }
    }
    return rows * row_size;
}

uint32_t rg_n64_entry_address(uint32_t entry)
{
    return (RG_N64_TMEM_HALF + ENTRY_SIZE * entry) % RG_N64_TMEM_SIZE;
}

int32_t rg_n64_write_palette(rg_n64_tmem *tmem, const uint16_t *colors, int32_t first, int32_t count,
                             rg_n64_load load)
{
    for (int32_t color = 0; color < count; color++) {
        uint32_t address = rg_n64_entry_address((uint32_t)(first + color));
        for (uint32_t byte = 0; byte < ENTRY_SIZE; byte++)
            write_byte(tmem, address + byte, (uint8_t)(byte % 2 ? colors[color] : colors[color] >> 8), &load);
    }
    return count * ENTRY_SIZE;
}

uint32_t rg_n64_texel_address(const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i, int32_t j)
{
    bool lower_half = tile->format == RG_N64_RGBA32 || tlut != RG_RDPQ_TLUT_NONE;
    return address_in_row(tile, j, (i * bits_in_row(tile->format)) >> 3,
                          lower_half ? RG_N64_TMEM_HALF : RG_N64_TMEM_SIZE);
}

static uint32_t read16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

uint32_t rg_n64_texel_at(const uint8_t *bytes, const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i,
                         int32_t j)
{
    const uint8_t *texel = bytes + rg_n64_texel_address(tile, tlut, i, j);
    switch (rg_n64_texel_bits(tile->format)) {
    case 4: return i & 1 ? *texel & 15U : *texel / 16U;
    case 8: return *texel;
    case 16: return read16(texel);
    default: return read16(texel) << 16 | read16(texel + RG_N64_TMEM_HALF);
    }
}

/* A TLUT mode applies to every format: wide texels give their first byte. */
uint32_t rg_n64_entry_of(const rg_n64_tile *tile, uint32_t texel)
{
    int32_t bits = rg_n64_texel_bits(tile->format);
    return bits == 4 ? 16 * (uint32_t)tile->palette + texel : texel >> (bits - 8);
}

uint16_t rg_n64_entry_at(const uint8_t *bytes, uint32_t entry)
{
    return (uint16_t)read16(bytes + rg_n64_entry_address(entry));
}

uint32_t rg_n64_texel_color(const rg_n64_tmem *tmem, const rg_n64_tile *tile, rg_rdpq_tlut tlut, int32_t i,
                            int32_t j)
{
    uint32_t texel = rg_n64_texel_at(tmem->bytes, tile, tlut, i, j);
    if (tlut != RG_RDPQ_TLUT_NONE)
        return rg_n64_expand(tlut == RG_RDPQ_TLUT_IA16 ? RG_N64_IA16 : RG_N64_RGBA16,
                             rg_n64_entry_at(tmem->bytes, rg_n64_entry_of(tile, texel)));
    return rg_n64_expand(tile->format, tile->format == RG_N64_CI4 ? rg_n64_entry_of(tile, texel) : texel);
}
