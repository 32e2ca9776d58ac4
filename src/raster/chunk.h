/* What binning makes of a chunk of primitives, and how tiles read it. */
#ifndef RG_RASTER_CHUNK_H
#define RG_RASTER_CHUNK_H

#include "raster/array.h"
#include "raster/pass.h"

/* A vertex or primitive of a part, counted through all the instances of its slice. */
typedef struct {
    uint32_t slice, at;
} rg_place;

static inline bool rg_place_is_before(rg_place place, rg_place other)
{
    return place.slice != other.slice ? place.slice < other.slice : place.at < other.at;
}

/* The primitives that one slice has in one tile, within one chunk. A clear's span has none. */
typedef struct rg_span {
    const struct rg_span *next; /* in the tile's bin */
    const struct rg_chunk *chunk;
    uint32_t slice, tile;
    uint32_t first, count; /* in the chunk's `order` */
} rg_span;

typedef struct {
    rg_piece piece;
    uint32_t entry; /* whose offsets are set once the piece has a place in the pass's words */
} rg_waiting_piece;

typedef struct rg_chunk {
    rg_place next, end;
    RG_ARRAY(rg_entry) entries;
    RG_ARRAY(uint32_t) order; /* numbers of entries */
    RG_ARRAY(rg_span) spans;
    RG_ARRAY(rg_waiting_piece) pieces;
    uint32_t triangles_drawn;
    bool out_of_memory;
} rg_chunk;

void rg_chunk_reset(rg_chunk *chunk, rg_place start, rg_place end);
void rg_chunk_release(rg_chunk *chunk);

static inline bool rg_chunk_is_done(const rg_chunk *chunk)
{
    return !rg_place_is_before(chunk->next, chunk->end) || chunk->out_of_memory;
}

/* In use. The sizes are written out so that every machine cuts a pass at the same places. */
static inline size_t rg_chunk_bytes(const rg_chunk *chunk)
{
    return chunk->entries.count * 16 + chunk->order.count * 4 + chunk->spans.count * 32 +
           chunk->pieces.count * 2 * 112;
}

size_t rg_chunk_bytes_held(const rg_chunk *chunk);

/* Copies the pieces to the words from `first` on, and points their entries there. */
void rg_chunk_store_pieces(rg_chunk *chunk, uint32_t *words, uint32_t first);

/* Reads a tile's bin in drawing order. Start with `pass` and `span` set, and the rest zero. */
typedef struct {
    const rg_pass *pass;
    const rg_span *span;
    uint32_t taken; /* of that span's entries */
    const rg_slice *slice;
    uint32_t count;
} rg_bin_reader;

/* Takes a clear, or up to `most` entries of one job, however chunks divided them. False at the bin's end. */
bool rg_read_bin(rg_bin_reader *reader, rg_entry *entries, uint32_t most);

#endif
