#include "ps2/layout.h"

enum { BLOCK_BITS = 5, TWISTED_BIT = 2 };

static const rg_gs_layout words = {"x5 y4 x4 y3 x3 y2 y1 x2 x1 y0 x0", 0, {6, 5}, {3, 3}, false};
static const rg_gs_layout halves = {"y5 x5 y4 x4 y3 y2 y1 x2 x1 y0 x0 x3", 1, {6, 6}, {4, 3}, false};
static const rg_gs_layout halves_s = {"x5 y4 y5 x4 y3 y2 y1 x2 x1 y0 x0 x3", 1, {6, 6}, {4, 3}, false};
static const rg_gs_layout bytes = {"x6 y5 x5 y4 x4 y3 y2 x2 x1 y0 x0 x3 y1", 2, {7, 6}, {4, 4}, true};
static const rg_gs_layout nibbles = {"y6 x6 y5 x5 y4 y3 y2 x2 x1 y0 x0 x4 x3 y1", 3, {7, 7}, {5, 4}, true};

const rg_gs_format *rg_gs_format_of(uint32_t psm)
{
    static const rg_gs_format none = {&words, 0, 0, false};
    static const rg_gs_format formats[] = {
        [RG_GS_PSMCT32] = {&words, 32, 0, false},   [RG_GS_PSMCT24] = {&words, 24, 0, false},
        [RG_GS_PSMCT16] = {&halves, 16, 0, false},  [RG_GS_PSMCT16S] = {&halves_s, 16, 0, false},
        [RG_GS_PSMT8] = {&bytes, 8, 0, false},      [RG_GS_PSMT4] = {&nibbles, 4, 0, false},
        [RG_GS_PSMT8H] = {&words, 8, 24, false},    [RG_GS_PSMT4HL] = {&words, 4, 24, false},
        [RG_GS_PSMT4HH] = {&words, 4, 28, false},   [RG_GS_PSMZ32] = {&words, 32, 0, true},
        [RG_GS_PSMZ24] = {&words, 24, 0, true},     [RG_GS_PSMZ16] = {&halves, 16, 0, true},
        [RG_GS_PSMZ16S] = {&halves_s, 16, 0, true},
    };
    return psm < sizeof formats / sizeof *formats && formats[psm].bits ? &formats[psm] : &none;
}

uint32_t rg_gs_word_mask(uint32_t psm)
{
    const rg_gs_format *format = rg_gs_format_of(psm);
    return format->layout->parts_log2 ? UINT32_MAX : rg_gs_pixel_mask(format) << format->first_bit;
}

uint32_t rg_gs_index_bit(const rg_gs_layout *layout, uint32_t axis, uint32_t bit)
{
    uint32_t place = RG_GS_PAGE_CELLS_LOG2 + layout->parts_log2 - 1;
    for (const char *name = layout->order; name[0] != "xy"[axis] || name[1] != (char)('0' + bit); name += 3)
        place--;
    return place;
}

uint32_t rg_gs_pages_across(rg_gs_buffer buffer)
{
    return buffer.width >> (rg_gs_format_of(buffer.format)->layout->page_log2[0] - 6);
}

uint32_t rg_gs_page_of(rg_gs_buffer buffer, int32_t x, int32_t y)
{
    const uint32_t *log2 = rg_gs_format_of(buffer.format)->layout->page_log2;
    return ((uint32_t)y >> log2[1]) * rg_gs_pages_across(buffer) + ((uint32_t)x >> log2[0]);
}

static uint32_t block_in_page(const rg_gs_layout *layout, int32_t x, int32_t y)
{
    uint32_t block = 0;
    for (const char *name = layout->order; name < layout->order + (size_t)3 * BLOCK_BITS; name += 3)
        block = block << 1 | ((uint32_t)(name[0] == 'x' ? x : y) >> (name[1] - '0') & 1);
    return block;
}

/* Within a page, and from page to page, numbers grow with both x and y; but in 16S, y4 outweighs y5. */
rg_console_range rg_gs_cells_of(rg_gs_buffer buffer, rg_rect box)
{
    const rg_gs_format *format = rg_gs_format_of(buffer.format);
    int32_t right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    uint32_t first = buffer.base + RG_GS_PAGE_BLOCKS * rg_gs_page_of(buffer, box.x, box.y);
    uint32_t last = buffer.base + RG_GS_PAGE_BLOCKS * rg_gs_page_of(buffer, right, bottom);
    if (rg_gs_pages_across(buffer) || (box.y ^ bottom) >> format->layout->page_log2[1] == 0) {
        int32_t unordered = format->layout == &halves_s && (box.y ^ bottom) >> 5 ? 0x30 : 0;
        first += block_in_page(format->layout, box.x, box.y & ~unordered);
        last += block_in_page(format->layout, right, bottom | unordered);
    } else { /* every row of pages is the same one */
        last += RG_GS_PAGE_BLOCKS - 1;
    }
    if (format->is_z) {
        first -= first % RG_GS_PAGE_BLOCKS;
        last |= RG_GS_PAGE_BLOCKS - 1;
    }
    return (rg_console_range){first * RG_GS_BLOCK_CELLS, (last + 1 - first) * RG_GS_BLOCK_CELLS};
}

bool rg_gs_is_plain(rg_gs_buffer buffer, rg_rect box)
{
    const uint32_t *log2 = rg_gs_format_of(buffer.format)->layout->page_log2;
    int32_t right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    if (!rg_gs_pages_across(buffer))
        return bottom >> log2[1] == 0;
    return (uint32_t)right >> log2[0] < rg_gs_pages_across(buffer) &&
           rg_gs_page_of(buffer, right, bottom) < RG_GS_PAGES;
}

void rg_gs_map_init(rg_gs_map *map, rg_gs_buffer buffer)
{
    map->format = NULL;
    rg_gs_map_reuse(map, buffer);
}

void rg_gs_map_reuse(rg_gs_map *map, rg_gs_buffer buffer)
{
    const rg_gs_layout *layout = rg_gs_format_of(buffer.format)->layout;
    bool has_indices = map->format && map->format->layout == layout;
    map->buffer = buffer;
    map->format = rg_gs_format_of(buffer.format);
    map->pages_across = rg_gs_pages_across(buffer);
    for (uint32_t axis = 0; axis < 2 && !has_indices; axis++) {
        uint16_t *indices = map->indices[axis];
        indices[0] = 0;
        for (uint32_t bit = 0; 1u << bit < RG_GS_WIDEST_PAGE; bit++) {
            uint32_t flips = bit < layout->page_log2[axis] ? 1u << rg_gs_index_bit(layout, axis, bit) : 0;
            if (layout->twists && axis == 1 && (bit == 1 || bit == 2))
                flips |= 1u << rg_gs_index_bit(layout, 0, TWISTED_BIT);
            for (uint32_t i = 0; i < 1u << bit; i++)
                indices[(1u << bit) + i] = (uint16_t)(indices[i] ^ flips);
        }
    }
}
