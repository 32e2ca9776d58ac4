#include "ps2/memory.h"

#include "ps2/registers.h"
#include "raster/bits.h"

#include <stdio.h>

/* Blocks are square, with sides of 1 << this. */
static uint32_t block_shift(rg_gs_buffer buffer)
{
    return buffer.format == RG_GS_PSMT8 ? 4 : 3;
}

/* A page is 8 blocks by 4, numbered by interleaving the bits of column and row. Z pages start from the
   opposite quarter. The result may lie past the end of memory. */
static uint32_t block_address(rg_gs_buffer buffer, uint32_t column, uint32_t row)
{
    uint32_t pages_across = buffer.format == RG_GS_PSMT8 ? buffer.width / 2 : buffer.width;
    uint32_t page = row / 4 * pages_across + column / 8;
    uint32_t block = (column & 1) | (row & 1) << 1 | (column & 2) << 1 | (row & 2) << 2 | (column & 4) << 2;
    return buffer.base + page * RG_GS_PAGE_BLOCKS + (buffer.format == RG_GS_PSMZ32 ? block ^ 24 : block);
}

/* Widths may differ where they lead to the same block, as they do within the first row of pages. */
static bool holds(const rg_gs_block *block, rg_gs_block_use use, rg_gs_buffer buffer, uint32_t column,
                  uint32_t row)
{
    return block->use == use && block->buffer.base == buffer.base && block->buffer.format == buffer.format &&
           block->column == column && block->row == row;
}

static uint32_t offset_in_block(rg_gs_buffer buffer, uint32_t x, uint32_t y)
{
    uint32_t side = 1u << block_shift(buffer);
    return (y % side * side + x % side) * rg_gs_pixel_bytes(buffer.format);
}

typedef struct {
    char text[128];
} block_text;

static block_text describe(const rg_gs_block *block)
{
    block_text out;
    rg_gs_buffer buffer = block->buffer;
    if (block->use == RG_GS_BLOCK_DRAWN)
        snprintf(out.text, sizeof out.text, "the %s=%u",
                 buffer.format == RG_GS_PSMZ32 ? "Z buffer at ZBUF ZBP" : "frame buffer at FRAME FBP",
                 buffer.base / RG_GS_PAGE_BLOCKS);
    else
        snprintf(out.text, sizeof out.text, "pixel %u, %u of the upload to BITBLTBUF DBP=%u DBW=%u DPSM=%s",
                 block->column << block_shift(buffer), block->row << block_shift(buffer), buffer.base,
                 buffer.width, rg_gs_value_name(RG_GS_BITBLTBUF_DPSM, buffer.format));
    return out;
}

static bool fail_overlap(const rg_gs_memory *memory, uint32_t address, rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT,
                   "block %u also holds %s, and overlapping buffers are not implemented", address,
                   describe(&memory->blocks[address]).text);
}

static bool fail_past_memory(uint32_t address, rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT, "block %u is out of bounds: the 4 MiB of memory end at block %d",
                   address, RG_GS_MEMORY_BLOCKS - 1);
}

static void take_for_upload(rg_gs_block *block, rg_gs_buffer buffer, uint32_t column, uint32_t row)
{
    uint32_t side = 1u << block_shift(buffer);
    uint16_t stale = (uint16_t)(block->use == RG_GS_BLOCK_UNTOUCHED ? 0 : (1u << side) - 1);
    *block = (rg_gs_block){.use = RG_GS_BLOCK_UPLOADED, .buffer = buffer, .column = column, .row = row};
    for (uint32_t y = 0; y < side; y++)
        block->stale[y] = stale;
}

bool rg_gs_memory_write(rg_gs_memory *memory, rg_gs_buffer buffer, uint32_t x, uint32_t y,
                        const uint8_t *pixels, uint32_t count, bool *changed, rg_error *error)
{
    uint32_t side = 1u << block_shift(buffer);
    memory->has_upload[buffer.base] = true;
    for (uint32_t end = x + count; x < end;) {
        uint32_t address = block_address(buffer, x / side, y / side);
        if (address >= RG_GS_MEMORY_BLOCKS)
            return fail_past_memory(address, error);
        rg_gs_block *block = &memory->blocks[address];
        if (block->shown)
            return fail_overlap(memory, address, error);
        if (!holds(block, RG_GS_BLOCK_UPLOADED, buffer, x / side, y / side)) {
            take_for_upload(block, buffer, x / side, y / side);
            *changed = true;
        }
        uint32_t run = rg_umin(end - x, side - x % side);
        uint32_t size = run * rg_gs_pixel_bytes(buffer.format);
        uint8_t *stored = block->bytes + offset_in_block(buffer, x, y);
        *changed |= memcmp(stored, pixels, size) != 0;
        memcpy(stored, pixels, size);
        block->stale[y % side] &= (uint16_t) ~(((1u << run) - 1) << x % side);
        pixels += size;
        x += run;
    }
    return true;
}

bool rg_gs_memory_claim(rg_gs_memory *memory, rg_gs_buffer buffer, rg_rect box, rg_size picture,
                        bool *overwrote, rg_error *error)
{
    for (uint32_t row = (uint32_t)box.y / 8; row * 8 < (uint32_t)(box.y + box.height); row++) {
        for (uint32_t column = (uint32_t)box.x / 8; column * 8 < (uint32_t)(box.x + box.width); column++) {
            uint32_t address = block_address(buffer, column, row);
            if (address >= RG_GS_MEMORY_BLOCKS)
                return fail_past_memory(address, error);
            rg_gs_block *block = &memory->blocks[address];
            if (holds(block, RG_GS_BLOCK_DRAWN, buffer, column, row))
                continue;
            bool shown = column * 8 < picture.width && row * 8 < picture.height;
            if (block->use != RG_GS_BLOCK_UNTOUCHED && (shown || block->shown))
                return fail_overlap(memory, address, error);
            *overwrote |= block->use == RG_GS_BLOCK_UPLOADED;
            *block = (rg_gs_block){
                .use = RG_GS_BLOCK_DRAWN, .buffer = buffer, .column = column, .row = row, .shown = shown};
        }
    }
    return true;
}

static uint32_t lines_in_block(const rg_gs_lines *lines, uint32_t block, uint32_t side)
{
    return (uint32_t)lines->bits[block * side / 16] >> block * side % 16 & ((1u << side) - 1);
}

static bool check_block(const rg_gs_memory *memory, rg_gs_buffer buffer, uint32_t column, uint32_t row,
                        uint32_t columns_read, uint32_t rows_read, rg_error *error)
{
    uint32_t address = block_address(buffer, column, row), shift = block_shift(buffer);
    if (address >= RG_GS_MEMORY_BLOCKS)
        return fail_past_memory(address, error);
    const rg_gs_block *block = &memory->blocks[address];
    if (block->use == RG_GS_BLOCK_DRAWN)
        return rg_fail(error, RG_ERROR_INPUT,
                       "block %u holds %s, and drawing to a texture is not implemented", address,
                       describe(block).text);
    if (block->use == RG_GS_BLOCK_UPLOADED && !holds(block, RG_GS_BLOCK_UPLOADED, buffer, column, row))
        return rg_fail(error, RG_ERROR_INPUT,
                       "pixel %u, %u lies in block %u, which holds %s; reading an upload with another base, "
                       "width or format is not implemented",
                       column << shift, row << shift, address, describe(block).text);
    for (uint32_t y = 0; y < 1u << shift; y++)
        if (rows_read >> y & 1 && block->stale[y] & columns_read)
            return rg_fail(
                error, RG_ERROR_INPUT,
                "part of block %u is left from another buffer, and overlapping buffers are not implemented",
                address);
    return true;
}

bool rg_gs_memory_check_read(const rg_gs_memory *memory, rg_gs_buffer buffer, const rg_gs_lines *columns,
                             const rg_gs_lines *rows, rg_error *error)
{
    uint32_t side = 1u << block_shift(buffer), blocks_across = RG_GS_MAX_TEXTURE_SIZE / side;
    uint32_t used[RG_GS_MAX_TEXTURE_SIZE / 8], used_count = 0;
    for (uint32_t column = 0; column < blocks_across; column++)
        if (lines_in_block(columns, column, side))
            used[used_count++] = column;
    for (uint32_t row = 0; row < blocks_across; row++) {
        uint32_t rows_read = lines_in_block(rows, row, side);
        for (uint32_t i = 0; rows_read && i < used_count; i++)
            if (!check_block(memory, buffer, used[i], row, lines_in_block(columns, used[i], side), rows_read,
                             error))
                return false;
    }
    return memory->has_upload[buffer.base] ||
           rg_fail(error, RG_ERROR_INPUT, "nothing was uploaded to block %u", buffer.base);
}

uint32_t rg_gs_memory_read(const rg_gs_memory *memory, rg_gs_buffer buffer, uint32_t x, uint32_t y)
{
    uint32_t column = x >> block_shift(buffer), row = y >> block_shift(buffer);
    uint32_t address = block_address(buffer, column, row);
    if (address >= RG_GS_MEMORY_BLOCKS ||
        !holds(&memory->blocks[address], RG_GS_BLOCK_UPLOADED, buffer, column, row))
        return 0;
    const uint8_t *stored = memory->blocks[address].bytes + offset_in_block(buffer, x, y);
    if (buffer.format == RG_GS_PSMT8)
        return *stored;
    uint32_t color;
    memcpy(&color, stored, sizeof color);
    return color;
}
