#include "ps2/writers.h"

#include <stdlib.h>

enum { WORD_NIBBLES = 8, TOP_BYTE = 24 };

void rg_gs_writers_free(rg_gs_writers *writers)
{
    for (uint32_t i = 0; writers->list.count && i < RG_GS_MEMORY_BLOCKS; i++)
        free(writers->blocks[i].nibbles);
    free(writers->list.items);
}

/* The blocks that a box touches, row by row. */
typedef struct {
    const rg_gs_map *map;
    rg_rect box;
    rg_rect pixels; /* of the block in hand */
    uint32_t number;
} block_walk;

static void begin_blocks(block_walk *walk, rg_gs_map *map, rg_gs_buffer buffer, rg_rect box)
{
    rg_gs_map_reuse(map, buffer);
    walk->map = map;
    const uint32_t *log2 = map->format->layout->block_log2;
    int32_t width = 1 << log2[0], height = 1 << log2[1];
    walk->box = box;
    walk->pixels = (rg_rect){(box.x & -width) - width, box.y & -height, width, height};
}

static bool next_block(block_walk *walk)
{
    rg_rect *pixels = &walk->pixels, box = walk->box;
    pixels->x += pixels->width;
    if (pixels->x >= box.x + box.width) {
        pixels->x = box.x & -pixels->width;
        pixels->y += pixels->height;
    }
    walk->number = rg_gs_locate(walk->map, (uint32_t)pixels->x, (uint32_t)pixels->y).cell / RG_GS_BLOCK_CELLS;
    return pixels->y < box.y + box.height;
}

static size_t nibble_of(rg_gs_place place)
{
    return place.cell % RG_GS_BLOCK_CELLS * WORD_NIBBLES + place.first_bit / 4;
}

static bool mark_pixels(rg_gs_block_writers *block, const rg_gs_map *map, rg_rect part, uint32_t number)
{
    if (!block->nibbles)
        block->nibbles = calloc((size_t)RG_GS_BLOCK_CELLS * WORD_NIBBLES, sizeof *block->nibbles);
    for (int32_t y = part.y; block->nibbles && y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            uint32_t *first = block->nibbles + nibble_of(rg_gs_locate(map, (uint32_t)x, (uint32_t)y));
            for (uint32_t i = 0; i < map->format->bits / 4; i++)
                first[i] = number;
        }
    }
    return block->nibbles;
}

bool rg_gs_writers_add_transfer(rg_gs_writers *writers, rg_gs_writer transfer, rg_error *error)
{
    if (!rg_array_push(&writers->list, transfer))
        return rg_fail_memory(error);
    uint32_t number = writers->last_transfers[transfer.buffer.base] = (uint32_t)writers->list.count;
    bool fills_words = rg_gs_word_mask(transfer.buffer.format) == UINT32_MAX;
    block_walk walk;
    for (begin_blocks(&walk, &writers->maps[0], transfer.buffer, transfer.box); next_block(&walk);) {
        rg_gs_block_writers *block = &writers->blocks[walk.number];
        if (fills_words && rg_rect_holds(transfer.box, walk.pixels)) {
            free(block->nibbles);
            *block = (rg_gs_block_writers){.transfer = number};
        } else if (!mark_pixels(block, walk.map, rg_rect_within(transfer.box, walk.pixels), number)) {
            return rg_fail_memory(error);
        }
    }
    return true;
}

/* A frame and its Z buffer take turns, so look two back. */
static uint32_t recent_draw(const rg_gs_writers *writers, rg_gs_buffer buffer)
{
    uint32_t count = (uint32_t)writers->list.count;
    for (uint32_t number = count; number && number + 2 > count; number--) {
        const rg_gs_writer *writer = &writers->list.items[number - 1];
        if (writer->source.kind != RG_CONSOLE_DRAWN)
            break;
        if (rg_gs_same_buffer(writer->buffer, buffer))
            return number;
    }
    return 0;
}

bool rg_gs_writers_add_draw(rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box, uint32_t mask,
                            rg_error *error)
{
    uint32_t number = recent_draw(writers, buffer);
    if (!number && !rg_array_push(&writers->list, (rg_gs_writer){{.kind = RG_CONSOLE_DRAWN}, buffer, box}))
        return rg_fail_memory(error);
    number = number ? number : (uint32_t)writers->list.count;
    block_walk walk;
    for (begin_blocks(&walk, &writers->maps[rg_gs_format_of(buffer.format)->is_z], buffer, box);
         next_block(&walk);) {
        uint32_t *draws = writers->blocks[walk.number].draws;
        draws[0] = mask << (32 - TOP_BYTE) ? number : draws[0];
        draws[1] = mask >> TOP_BYTE ? number : draws[1];
    }
    return true;
}

uint32_t rg_gs_transfer_at(const rg_gs_writers *writers, rg_gs_place place)
{
    const rg_gs_block_writers *block = &writers->blocks[place.cell / RG_GS_BLOCK_CELLS];
    return rg_umax(block->transfer, block->nibbles ? block->nibbles[nibble_of(place)] : 0);
}

uint32_t rg_gs_writer_at(const rg_gs_writers *writers, rg_gs_place place)
{
    const rg_gs_block_writers *block = &writers->blocks[place.cell / RG_GS_BLOCK_CELLS];
    return rg_umax(rg_gs_transfer_at(writers, place), block->draws[place.first_bit >= TOP_BYTE]);
}

bool rg_gs_block_has_one_writer(const rg_gs_writers *writers, rg_gs_place place)
{
    return !writers->blocks[place.cell / RG_GS_BLOCK_CELLS].nibbles;
}

bool rg_gs_list_transfers(const rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box, rg_gs_areas *areas)
{
    block_walk walk;
    uint32_t before = 0;
    for (begin_blocks(&walk, &(rg_gs_map){0}, buffer, box); next_block(&walk);) {
        const rg_gs_block_writers *block = &writers->blocks[walk.number];
        uint32_t number = block->nibbles ? 0 : block->transfer;
        if (number && number == before && walk.pixels.x > box.x)
            areas->items[areas->count - 1].box.width += walk.pixels.width;
        else if (number &&
                 !rg_array_push(
                     areas, (rg_console_area){walk.pixels, rg_gs_writer_numbered(writers, number).source}))
            return false;
        before = number;
    }
    return true;
}

bool rg_gs_is_unwritten(const rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box)
{
    block_walk walk;
    for (begin_blocks(&walk, &(rg_gs_map){0}, buffer, box); next_block(&walk);) {
        const rg_gs_block_writers *block = &writers->blocks[walk.number];
        if (block->transfer || block->nibbles || block->draws[0] || block->draws[1])
            return false;
    }
    return true;
}

rg_gs_writer rg_gs_writer_numbered(const rg_gs_writers *writers, uint32_t number)
{
    return number ? writers->list.items[number - 1] : (rg_gs_writer){0};
}

bool rg_gs_reads_as_written(uint32_t read, uint32_t written)
{
    return read == written || (read == RG_GS_PSMCT24 && written == RG_GS_PSMCT32) ||
           (read == RG_GS_PSMZ24 && written == RG_GS_PSMZ32);
}

bool rg_gs_was_overwritten(const rg_gs_writers *writers, const rg_gs_map *map, int32_t x, int32_t y)
{
    rg_gs_buffer buffer = map->buffer;
    uint32_t last = rg_gs_writer_at(writers, rg_gs_locate(map, (uint32_t)x, (uint32_t)y));
    rg_gs_writer own = rg_gs_writer_numbered(writers, writers->last_transfers[buffer.base]);
    return rg_gs_writer_numbered(writers, last).buffer.base != buffer.base &&
           rg_gs_reads_as_written(buffer.format, own.buffer.format) && own.buffer.width == buffer.width &&
           rg_rect_holds(own.box, (rg_rect){x, y, 1, 1});
}
