#include "raster/binner.h"

#include "raster/clip.h"
#include "raster/lines.h"

enum { STEP_BYTES = 1 << 20 };

/* The chunk and the binner are copies, because their neighbours in memory belong to other threads. */
typedef struct {
    rg_chunk chunk;
    rg_binner binner;
    const rg_pass *pass;
    const rg_slice *slice;
    size_t most_bytes;
} binning;

static bool is_full(const binning *self)
{
    return self->chunk.out_of_memory ||
           rg_chunk_bytes(&self->chunk) + self->binner.listings.count * sizeof(uint32_t) >= self->most_bytes;
}

static bool add_span(binning *self, uint32_t tile)
{
    self->chunk.out_of_memory |=
        !rg_array_push(&self->chunk.spans, (rg_span){.slice = self->chunk.next.slice, .tile = tile});
    return !self->chunk.out_of_memory;
}

/* Where the next entry and listing go. A local copy stays in registers. */
typedef struct {
    uint32_t *counts;
    rg_listing *listing;
    uint32_t entry;
} cursor;

static bool make_room(binning *self, size_t entries, size_t listings)
{
    rg_chunk *chunk = &self->chunk;
    rg_binner *binner = &self->binner;
    chunk->out_of_memory |= !rg_array_reserve(&chunk->entries.items, &chunk->entries.capacity,
                                              chunk->entries.count + entries, sizeof(rg_entry)) ||
                            !rg_array_reserve(&binner->listings.items, &binner->listings.capacity,
                                              binner->listings.count + listings, sizeof(rg_listing));
    return !chunk->out_of_memory;
}

RG_INLINE cursor take_cursor(const binning *self)
{
    return (cursor){self->binner.counts, self->binner.listings.items + self->binner.listings.count,
                    (uint32_t)self->chunk.entries.count};
}

RG_INLINE void put_cursor(binning *self, cursor at)
{
    self->binner.listings.count = (size_t)(at.listing - self->binner.listings.items);
    self->chunk.entries.count = at.entry;
}

/* Lists the entry that is added next. */
RG_INLINE void list_in_tile(binning *self, cursor *at, uint32_t tile)
{
    uint32_t rank = at->counts[tile];
    if (__builtin_expect(rank == 0, 0) && !add_span(self, tile))
        return;
    at->counts[tile] = rank + 1;
    *at->listing++ = (rg_listing){tile, at->entry, rank};
}

/* `edges` count from the target's corner; NULL takes every tile of the box. */
static void add_to_tiles(binning *self, rg_box box, const rg_edge *edges, rg_entry entry)
{
    if (!make_room(self, 1, self->pass->tile_count))
        return;
    cursor at = take_cursor(self);
    for (int32_t top = box.top / RG_TILE * RG_TILE; top <= box.bottom; top += RG_TILE) {
        for (int32_t left = box.left / RG_TILE * RG_TILE; left <= box.right; left += RG_TILE) {
            rg_box tile = {left, top, left + RG_TILE - 1, top + RG_TILE - 1};
            if (!edges || !(rg_edge_rejects(edges[0], tile) || rg_edge_rejects(edges[1], tile) ||
                            rg_edge_rejects(edges[2], tile)))
                list_in_tile(self, &at,
                             (uint32_t)top / RG_TILE * self->pass->tile_columns + (uint32_t)left / RG_TILE);
        }
    }
    self->chunk.entries.items[at.entry++] = entry;
    put_cursor(self, at);
}

RG_INLINE bool is_culled(rg_cull cull, int64_t area)
{
    return area == 0 || cull == (area < 0 ? RG_CULL_FRONT : RG_CULL_BACK);
}

static bool bin_triangle(binning *self, rg_point a, rg_point b, rg_point c, rg_entry entry)
{
    const rg_job *job = self->slice->job;
    int64_t area = rg_signed_area(a, b, c);
    if (is_culled(job->command->draw.cull, area))
        return false;
    rg_box box = rg_box_intersect(rg_box_around(a, b, c), job->bounds);
    if (rg_box_is_empty(box))
        return false;
    if (box.right - box.left < RG_TILE || box.bottom - box.top < RG_TILE) {
        add_to_tiles(self, box, NULL, entry);
    } else {
        rg_edge edges[3];
        rg_triangle_edges((rg_point[3]){a, b, c}, area, 0, 0, edges);
        add_to_tiles(self, box, edges, entry);
    }
    return true;
}

static bool bin_line(binning *self, rg_point from, rg_point to, rg_entry entry)
{
    rg_edge edges[3];
    rg_box box = rg_box_intersect(rg_line_edges(from, to, 0, 0, edges), self->slice->job->bounds);
    if (rg_box_is_empty(box))
        return false;
    add_to_tiles(self, box, edges, entry);
    return true;
}

static bool bin_line_or_triangle(binning *self, rg_point a, rg_point b, rg_point c, rg_entry entry)
{
    return self->slice->job->kind == RG_LINE ? bin_line(self, b, c, entry)
                                             : bin_triangle(self, a, b, c, entry);
}

static bool bin_clipped(binning *self, rg_entry entry)
{
    const rg_slice *slice = self->slice;
    rg_clip_vertex triangle[3];
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *values = self->pass->words + slice->clip_values +
                                 (entry.vertices[i] - slice->vertices) / slice->job->vertex_words;
        for (size_t k = 0; k < slice->job->clip_words; k++)
            triangle[i].position[k] = rg_float_of(values[k * slice->clip_stride]);
        triangle[i].projected = rg_vertex_at(self->pass->words, entry.vertices[i]);
    }
    rg_piece pieces[RG_MOST_PIECES];
    uint32_t count = rg_clip(slice->job, triangle, pieces);
    bool drawn = false;
    for (rg_piece *piece = pieces; piece < pieces + count; piece++) {
        rg_piece_corner *corners = piece->corners;
        for (size_t i = 0; i < 3; i++)
            corners[i].vertex = entry.vertices[i];
        uint32_t number = (uint32_t)self->chunk.entries.count;
        if (!bin_line_or_triangle(self, corners[0].at, corners[1].at, corners[2].at,
                                  (rg_entry){.primitive = entry.primitive | RG_PIECE}))
            continue;
        self->chunk.out_of_memory |= !rg_array_push(&self->chunk.pieces, (rg_waiting_piece){*piece, number});
        drawn = true;
    }
    return drawn;
}

static bool bin_with_care(binning *self, rg_entry entry)
{
    const rg_job *job = self->slice->job;
    const rg_vertex *a = rg_vertex_at(self->pass->words, entry.vertices[0]);
    const rg_vertex *b = rg_vertex_at(self->pass->words, entry.vertices[1]);
    const rg_vertex *c = rg_vertex_at(self->pass->words, entry.vertices[2]);
    if (job->kind == RG_RECTANGLE || job->kind == RG_POINT) {
        int32_t half = job->kind == RG_POINT ? (int32_t)a->varyings[job->fragment.kernel->varying_count] : 0;
        rg_point first = {a->at.x - half, a->at.y - half}, last = {c->at.x + half, c->at.y + half};
        add_to_tiles(self, rg_box_intersect(rg_box_around(first, last, last), job->bounds), NULL, entry);
        return true;
    }
    if (a->q < 0 || b->q < 0 || c->q < 0)
        return bin_clipped(self, entry);
    return bin_line_or_triangle(self, a->at, b->at, c->at, entry);
}

RG_INLINE void list_small(binning *self, cursor *at, uint32_t tiles, uint32_t columns)
{
    uint32_t tile = tiles % RG_TWO_COLUMNS;
    list_in_tile(self, at, tile);
    if (tiles == tile)
        return;
    if (tiles & RG_TWO_COLUMNS)
        list_in_tile(self, at, tile + 1);
    if (tiles & RG_TWO_ROWS)
        list_in_tile(self, at, tile + columns);
    if (tiles & RG_TWO_ROWS && tiles & RG_TWO_COLUMNS)
        list_in_tile(self, at, tile + columns + 1);
}

/* Bins the small primitives among `*kept` up to the first other one, and takes them out of it. */
static void bin_small(binning *self, const rg_survey *survey, uint32_t first, uint64_t *kept)
{
    cursor at = take_cursor(self);
    rg_entry *entries = self->chunk.entries.items;
    uint32_t columns = self->pass->tile_columns, before = at.entry;
    uint64_t left = *kept;
    for (; left; left &= left - 1) {
        size_t n = first + (size_t)__builtin_ctzll(left);
        uint32_t tiles = survey->tiles[n];
        if (tiles == RG_UNKNOWN_TILES)
            break;
        entries[at.entry] = survey->entries[n];
        list_small(self, &at, tiles, columns);
        at.entry++;
    }
    *kept = left;
    self->chunk.triangles_drawn += (at.entry - before) * rg_triangles_in(self->slice->job->kind);
    put_cursor(self, at);
}

/* Returns how many of the `count` primitives it got through before the chunk was full. */
static uint32_t bin_surveyed(binning *self, const rg_survey *survey, uint32_t count)
{
    if (!make_room(self, count, (size_t)4 * count))
        return 0;
    for (uint32_t first = 0; first < count; first += 64) {
        for (uint64_t kept = survey->kept[first / 64]; kept; kept &= kept - 1) {
            bin_small(self, survey, first, &kept);
            if (!kept)
                break;
            uint32_t n = first + (uint32_t)__builtin_ctzll(kept);
            if (bin_with_care(self, survey->entries[n]))
                self->chunk.triangles_drawn += rg_triangles_in(self->slice->job->kind);
            if (is_full(self) || !make_room(self, count - n, (size_t)4 * (count - n)))
                return n + 1;
        }
    }
    return count;
}

/* Four at a time, because some machines hold each load back until earlier stores know their addresses. */
static void place_listings(const rg_listing *listings, size_t count, const uint32_t *firsts, uint32_t *order)
{
    size_t done = 0;
    for (; done + 4 <= count; done += 4) {
        uint32_t places[4], entries[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            places[i] = firsts[listings[done + i].tile] + listings[done + i].rank;
            entries[i] = listings[done + i].entry;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            order[places[i]] = entries[i];
    }
    for (; done < count; done++)
        order[firsts[listings[done].tile] + listings[done].rank] = listings[done].entry;
}

/* Sorts the listings into the spans from `first` on, keeping their order. */
static void fill_spans(binning *self, size_t first)
{
    rg_chunk *chunk = &self->chunk;
    uint32_t *counts = self->binner.counts;
    for (size_t i = first; i < chunk->spans.count; i++) {
        rg_span *span = &chunk->spans.items[i];
        span->count = counts[span->tile];
        span->first = counts[span->tile] = (uint32_t)chunk->order.count;
        chunk->order.count += span->count;
    }
    chunk->out_of_memory |=
        !rg_array_reserve(&chunk->order.items, &chunk->order.capacity, chunk->order.count, sizeof(uint32_t));
    if (!chunk->out_of_memory)
        place_listings(self->binner.listings.items, self->binner.listings.count, counts, chunk->order.items);
    for (size_t i = first; i < chunk->spans.count; i++)
        counts[chunk->spans.items[i].tile] = 0;
    self->binner.listings.count = 0;
}

static void bin_slice(binning *self, const rg_pipeline_functions *pipeline)
{
    rg_chunk *chunk = &self->chunk;
    const rg_slice *slice = self->slice = &self->pass->slices[chunk->next.slice];
    uint32_t total = slice->instance_count * slice->primitive_count;
    uint32_t end = chunk->next.slice == chunk->end.slice ? chunk->end.at : total;
    size_t first_span = chunk->spans.count;
    for (uint32_t tile = 0; !slice->job->mesh && tile < self->pass->tile_count; tile++)
        add_span(self, tile);
    while (chunk->next.at < end && !is_full(self)) {
        uint32_t count = rg_umin(end - chunk->next.at, RG_BATCH);
        rg_survey survey;
        pipeline->survey(self->pass, slice, chunk->next.at, count, &survey);
        chunk->next.at += bin_surveyed(self, &survey, count);
    }
    fill_spans(self, first_span);
    if (chunk->next.at == total)
        chunk->next = (rg_place){chunk->next.slice + 1, 0};
}

void rg_bin_chunk(rg_binner *binner, const rg_pipeline_functions *pipeline, const rg_pass *pass,
                  rg_chunk *chunk)
{
    binning self = {*chunk, *binner, pass, NULL, rg_chunk_bytes(chunk) + STEP_BYTES};
    while (!rg_chunk_is_done(&self.chunk) && !is_full(&self))
        bin_slice(&self, pipeline);
    *chunk = self.chunk;
    *binner = self.binner;
}
