#include "rdp/tmem.h"

#include "raster/bits.h"

enum { S, T };

/* ---- Loads ---- */

static int32_t texel_bytes(const rg_rdp_load *load)
{
    return 1 << (load->texel_size - 1);
}

/* A palette takes one 16-bit entry from each group. */
static int32_t texels_per_group(const rg_rdp_load *load)
{
    bool takes_one = load->kind == RG_RDP_LOAD_PALETTE && load->texel_size == RG_RDP_16_BITS;
    return takes_one ? 1 : RG_RDP_GROUP / texel_bytes(load);
}

static int32_t groups_per_row(const rg_rdp_load *load)
{
    return (load->texels + texels_per_group(load) - 1) / texels_per_group(load);
}

rg_rdp_load rg_rdp_plan_load(rg_rdp_load_kind kind, const rg_rdp_tile *tile, rg_rdp_image image)
{
    bool is_block = kind == RG_RDP_LOAD_BLOCK;
    int32_t bits = is_block ? 0 : 2, left = tile->axes[S].lo >> bits, top = tile->axes[T].lo >> bits;
    rg_rdp_load load = {
        .kind = kind,
        .tile = *tile,
        .texel_size = image.size,
        .rows = is_block ? 1 : rg_max((tile->axes[T].hi >> bits) - top + 1, 0),
        .texels = rg_max((tile->axes[S].hi >> bits) - left + 1, 0),
        .dxt = is_block ? tile->axes[T].hi : 0,
    };
    load.first = (uint32_t)(image.address + (top * image.width + left) * texel_bytes(&load));
    load.stride = (uint32_t)(image.width * texel_bytes(&load));
    return load;
}

uint32_t rg_rdp_load_size(const rg_rdp_load *load)
{
    return (uint32_t)(load->rows * groups_per_row(load) * RG_RDP_GROUP);
}

uint32_t rg_rdp_load_end(const rg_rdp_load *load)
{
    if (!rg_rdp_load_size(load))
        return load->first;
    uint32_t last = load->first + (uint32_t)(load->rows - 1) * load->stride +
                    (uint32_t)((groups_per_row(load) - 1) * texels_per_group(load) * texel_bytes(load));
    return last + (load->kind == RG_RDP_LOAD_PALETTE && last % 2 == 0 ? 2 : RG_RDP_GROUP);
}

/* Odd rows swap the halves of each 8 bytes. */
static uint32_t address_in_row(int32_t address, int32_t line, int32_t byte, int32_t j, int32_t room)
{
    return (uint32_t)((RG_RDP_GROUP * (address + line * j) + byte) ^ (j & 1) << 2) & (uint32_t)(room - 1);
}

static bool splits(const rg_rdp_tile *tile)
{
    return tile->format == RG_RDP_YUV || (tile->format == RG_RDP_RGBA && tile->size == RG_RDP_32_BITS);
}

/* Where a group goes in its row, in bytes. */
static int32_t offset_of(const rg_rdp_load *load, int32_t group)
{
    const rg_rdp_tile *tile = &load->tile;
    int32_t s = group * RG_RDP_GROUP >> (load->texel_size - 1) << (load->kind == RG_RDP_LOAD_PALETTE ? 2 : 0);
    return 2 * (tile->format == RG_RDP_YUV || tile->size == RG_RDP_8_BITS ? s >> 1
                : tile->size == RG_RDP_4_BITS                             ? s >> 2
                                                                          : s);
}

static int32_t row_of(const rg_rdp_load *load, int32_t row, int32_t group)
{
    return row + ((group * load->dxt) >> 11);
}

static void trace_group(const rg_rdp_load *load, uint32_t source, int32_t offset, int32_t j,
                        uint32_t *addresses)
{
    const rg_rdp_tile *tile = &load->tile;
    uint32_t taken = load->kind == RG_RDP_LOAD_PALETTE && source % 2 == 0 ? 1 : 7;
    if (!splits(tile)) {
        uint32_t first = address_in_row(tile->address, tile->line, offset & ~7, j, RG_RDP_TMEM_SIZE);
        for (uint32_t k = 0; k < RG_RDP_GROUP; k++)
            addresses[first ^ k] = 1 + source + (k & taken);
        return;
    }
    bool is_yuv = tile->format == RG_RDP_YUV;
    for (int32_t k = 0; k < RG_RDP_GROUP; k++) {
        int32_t half = is_yuv ? k & 1 : k >> 1 & 1, place = is_yuv ? k >> 1 : (k & 1) + (k >> 2 << 1);
        uint32_t address = address_in_row(tile->address, tile->line, offset + place, j, RG_RDP_TMEM_HALF);
        addresses[address + (uint32_t)half * RG_RDP_TMEM_HALF] = 1 + source + ((uint32_t)k & taken);
    }
}

void rg_rdp_trace_load(const rg_rdp_load *load, rg_rdp_sources *sources)
{
    int32_t groups = groups_per_row(load), advance = texels_per_group(load) * texel_bytes(load);
    sources->first = sources->end = (uint32_t)(RG_RDP_GROUP * load->tile.address);
    if (groups && load->rows)
        sources->end +=
            (uint32_t)(RG_RDP_GROUP * (load->tile.line * row_of(load, load->rows - 1, groups - 1) + 1) +
                       (offset_of(load, groups - 1) & ~7));
    if (splits(&load->tile) || sources->end > RG_RDP_TMEM_SIZE) {
        sources->first = 0;
        sources->end = RG_RDP_TMEM_SIZE;
    }
    memset(sources->addresses + sources->first, 0,
           (sources->end - sources->first) * sizeof *sources->addresses);
    for (int32_t row = 0; row < load->rows; row++)
        for (int32_t group = 0; group < groups; group++)
            trace_group(load, load->first + (uint32_t)row * load->stride + (uint32_t)(group * advance),
                        offset_of(load, group), row_of(load, row, group), sources->addresses);
}

/* ---- Texels ---- */

rg_rdp_reading rg_rdp_reading_of(const rg_rdp_tile *tile, const rg_rdp_modes *modes)
{
    return (rg_rdp_reading){tile->format,  tile->size,  tile->line,     tile->address,
                            tile->palette, modes->tlut, modes->tlut_ia, modes->cycle_type == RG_RDP_COPY};
}

uint32_t rg_rdp_texel_address(const rg_rdp_reading *reading, int32_t i, int32_t j)
{
    return address_in_row(reading->address, reading->line, (i * rg_rdp_texel_bits(reading)) >> 3, j,
                          rg_rdp_texel_room(reading));
}

static uint32_t read16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

uint32_t rg_rdp_texel_at(const uint8_t *bytes, const rg_rdp_reading *reading, int32_t i, int32_t j)
{
    uint32_t address = rg_rdp_texel_address(reading, i, j);
    if (rg_rdp_reads_yuv(reading))
        return read16(bytes + (address & ~1u)) << 16 | bytes[address + RG_RDP_TMEM_HALF] * 0x101u;
    if (rg_rdp_is_split(reading))
        return read16(bytes + address) << 16 | read16(bytes + address + RG_RDP_TMEM_HALF);
    if (reading->size == RG_RDP_4_BITS)
        return i & 1 ? bytes[address] % 16u : bytes[address] / 16u;
    return reading->size == RG_RDP_8_BITS ? bytes[address] : read16(bytes + address);
}

/* A TLUT mode applies to every format: wide texels give their first byte. */
uint32_t rg_rdp_entry_of(const rg_rdp_reading *reading, uint32_t texel)
{
    if (reading->size == RG_RDP_4_BITS)
        return 16 * (uint32_t)reading->palette + texel;
    return reading->size == RG_RDP_8_BITS ? texel : texel >> 8;
}

uint32_t rg_rdp_entry_at(const uint8_t *bytes, uint32_t entry, uint32_t copy)
{
    return read16(bytes + rg_rdp_entry_address(entry) + 2 * copy);
}

static uint32_t widen5(uint32_t bits)
{
    bits &= 31;
    return bits << 3 | bits >> 2;
}

static uint32_t widen3(uint32_t bits)
{
    return bits << 5 | bits << 2 | bits >> 1;
}

static uint32_t grey(uint32_t intensity, uint32_t alpha)
{
    return intensity * 0x010101 | alpha << 24;
}

uint32_t rg_rdp_expand(int32_t format, int32_t size, uint32_t texel)
{
    if (format == RG_RDP_YUV || (format == RG_RDP_RGBA && size == RG_RDP_32_BITS))
        return __builtin_bswap32(texel);
    if (size == RG_RDP_4_BITS && format != RG_RDP_CI)
        return format == RG_RDP_IA ? grey(widen3(texel >> 1), (texel & 1) * 255) : texel * 0x11111111;
    if (size <= RG_RDP_8_BITS)
        return format == RG_RDP_IA ? grey((texel >> 4) * 17, (texel & 15) * 17) : grey(texel, texel);
    if (format == RG_RDP_RGBA)
        return widen5(texel >> 11) | widen5(texel >> 6) << 8 | widen5(texel >> 1) << 16 |
               (texel & 1) * 0xff000000;
    if (format == RG_RDP_IA && size == RG_RDP_16_BITS)
        return grey(texel >> 8, texel & 255);
    return __builtin_bswap32(texel * 0x10001);
}

uint32_t rg_rdp_decode(const uint8_t *bytes, const rg_rdp_reading *reading, uint32_t texel, uint32_t copy)
{
    if (reading->tlut) {
        uint32_t entry = rg_rdp_entry_at(bytes, rg_rdp_entry_of(reading, texel), copy);
        return reading->is_raw
                   ? entry
                   : rg_rdp_expand(reading->tlut_ia ? RG_RDP_IA : RG_RDP_RGBA, RG_RDP_16_BITS, entry);
    }
    if (reading->is_raw && rg_rdp_is_split(reading))
        return texel >> 16;
    if (reading->is_raw)
        return texel * (reading->size == RG_RDP_4_BITS ? 0x1111 : reading->size == RG_RDP_8_BITS ? 0x101 : 1);
    bool is_index = reading->format == RG_RDP_CI && reading->size == RG_RDP_4_BITS;
    return rg_rdp_expand(reading->format, reading->size, is_index ? rg_rdp_entry_of(reading, texel) : texel);
}
