#include "raster/chunk.h"

#include <stdlib.h>

void rg_chunk_reset(rg_chunk *chunk, rg_place start, rg_place end)
{
    chunk->next = start;
    chunk->end = end;
    chunk->entries.count = chunk->order.count = chunk->spans.count = chunk->pieces.count = 0;
    chunk->triangles_drawn = 0;
    chunk->out_of_memory = false;
}

void rg_chunk_release(rg_chunk *chunk)
{
    free(chunk->entries.items);
    free(chunk->order.items);
    free(chunk->spans.items);
    free(chunk->pieces.items);
    *chunk = (rg_chunk){0};
}

size_t rg_chunk_bytes_held(const rg_chunk *chunk)
{
    return chunk->entries.capacity * sizeof(rg_entry) + chunk->order.capacity * sizeof(uint32_t) +
           chunk->spans.capacity * sizeof(rg_span) + chunk->pieces.capacity * sizeof(rg_waiting_piece);
}

void rg_chunk_store_pieces(rg_chunk *chunk, uint32_t *words, uint32_t first)
{
    for (size_t n = 0; n < chunk->pieces.count; n++, first += RG_PIECE_WORDS) {
        const rg_waiting_piece *waiting = &chunk->pieces.items[n];
        memcpy(words + first, &waiting->piece, sizeof waiting->piece);
        for (uint32_t i = 0; i < 3; i++)
            chunk->entries.items[waiting->entry].vertices[i] = first + i * (RG_PIECE_WORDS / 3);
    }
}

bool rg_read_bin(rg_bin_reader *reader, rg_entry *entries, uint32_t most)
{
    const rg_span *span = reader->span;
    const rg_slice *slices = reader->pass->slices;
    if (!span)
        return false;
    reader->slice = &slices[span->slice];
    uint32_t count = 0, taken = reader->taken;
    while (span && count < most && slices[span->slice].job == reader->slice->job) {
        const rg_entry *all = span->chunk->entries.items;
        const uint32_t *order = span->chunk->order.items;
        uint32_t first = span->first, end = rg_umin(span->count, taken + most - count);
        for (; taken < end; taken++)
            entries[count++] = all[order[first + taken]];
        if (taken == span->count) {
            span = span->next;
            taken = 0;
        }
    }
    /* Vertices lie far apart, and asking for them all at once hides much of the wait. */
    for (uint32_t i = 0; i < count; i++) {
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++)
            __builtin_prefetch(reader->pass->words + entries[i].vertices[k] + RG_VERTEX_WORDS);
    }
    reader->span = span;
    reader->taken = taken;
    reader->count = count;
    return true;
}
