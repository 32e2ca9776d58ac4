#include "raster/geometry.h"

#include <stdlib.h>

enum {
    CHUNK_VERTICES = 2048,
    CHUNK_PRIMITIVES = 4096,
    SLICE_COST = 64, /* the vertices or primitives that take as long as starting on a slice */
    PART_SLICES = 1 << 16,
    PART_CHUNKS = 1024,
    BIN_BYTES = 16 << 20, /* once the bins hold this much they are drawn */
};

/* What the threads share while they work through chunks. */
typedef struct {
    rg_geometry *geometry;
    uint32_t chunk_count;
    alignas(64) _Atomic uint32_t next;
    _Atomic size_t bytes;
} sharing;

bool rg_geometry_allocate(rg_geometry *geometry, uint32_t most_tiles)
{
    geometry->pass.bins = (const rg_span **)calloc(most_tiles, sizeof(rg_span *));
    geometry->binners = calloc(geometry->thread_count, sizeof *geometry->binners);
    for (uint32_t i = 0; geometry->binners && i < geometry->thread_count; i++) {
        geometry->binners[i].counts = calloc(most_tiles, sizeof(uint32_t));
        if (!geometry->binners[i].counts)
            return false;
    }
    return geometry->pass.bins && geometry->binners;
}

static void release_chunks(rg_geometry *geometry)
{
    for (size_t i = 0; i < geometry->chunks.count; i++)
        rg_chunk_release(&geometry->chunks.items[i]);
}

void rg_geometry_release(rg_geometry *geometry)
{
    for (uint32_t i = 0; geometry->binners && i < geometry->thread_count; i++) {
        free(geometry->binners[i].counts);
        free(geometry->binners[i].listings.items);
    }
    release_chunks(geometry);
    free(geometry->chunks.items);
    free(geometry->binners);
    free(geometry->slices.items);
    free(geometry->vertex_cuts.starts.items);
    free(geometry->primitive_cuts.starts.items);
    free((void *)geometry->pass.bins);
    free(geometry->pass.words);
}

void rg_geometry_empty(rg_geometry *geometry)
{
    geometry->slices.count = geometry->word_count = geometry->next_chunk = 0;
    geometry->vertex_cuts.starts.count = geometry->primitive_cuts.starts.count = 0;
    geometry->vertex_cuts.room = geometry->primitive_cuts.room = 0;
    geometry->out_of_memory = false;
}

/* Adds a slice's `count` items to the chunks. Within a slice, chunks end at whole batches. */
static bool cut(rg_cuts *cuts, uint32_t slice, uint32_t count, uint32_t chunk_size)
{
    uint32_t at = 0;
    do {
        if (cuts->room <= 0) {
            if (!rg_array_push(&cuts->starts, (rg_place){slice, at}))
                return false;
            cuts->room = chunk_size;
        }
        uint32_t taken = rg_umin(count - at, ((uint32_t)cuts->room + RG_BATCH - 1) / RG_BATCH * RG_BATCH);
        cuts->room -= taken;
        at += taken;
    } while (at < count);
    cuts->room -= SLICE_COST;
    return true;
}

static rg_place end_of_chunk(const rg_geometry *geometry, const rg_cuts *cuts, size_t chunk)
{
    return chunk + 1 < cuts->starts.count ? cuts->starts.items[chunk + 1]
                                          : (rg_place){(uint32_t)geometry->slices.count, 0};
}

bool rg_geometry_add(rg_geometry *geometry, rg_slice slice)
{
    uint32_t number = (uint32_t)geometry->slices.count;
    size_t end = geometry->word_count;
    if (slice.job->mesh) {
        const rg_slice *earlier = geometry->slices.items;
        slice.computes_constants = number == 0 || earlier[number - 1].job != slice.job;
        slice.constants = slice.computes_constants ? (uint32_t)end : earlier[number - 1].constants;
        end += slice.computes_constants ? slice.job->fragment.kernel->slot_count : 0;
        end = rg_slice_place(&slice, rg_whole_vectors(end));
    }
    if (number == PART_SLICES || geometry->primitive_cuts.starts.count >= PART_CHUNKS ||
        (end > RG_PART_WORDS && end > geometry->word_count && geometry->word_count))
        return false;
    geometry->word_count = end;
    geometry->out_of_memory |=
        !rg_array_push(&geometry->slices, slice) ||
        !cut(&geometry->vertex_cuts, number, slice.instance_count * slice.vertex_count, CHUNK_VERTICES) ||
        !cut(&geometry->primitive_cuts, number, slice.instance_count * slice.primitive_count,
             CHUNK_PRIMITIVES);
    return true;
}

/* The words may move. */
static bool reserve_words(rg_geometry *geometry, size_t count)
{
    geometry->out_of_memory |=
        !rg_array_reserve(&geometry->pass.words, &geometry->word_capacity, count + 1, sizeof(uint32_t));
    return !geometry->out_of_memory;
}

static void share(sharing *shared, void (*work)(void *context, uint32_t thread))
{
    if (shared->geometry->thread_count > 1 && shared->chunk_count - shared->next > 1)
        rg_threads_run(shared->geometry->pool, work, shared);
    else
        work(shared, 0);
}

/* `*bound` is the job whose vertex kernel has its slots ready. */
static void shade_chunk(const rg_geometry *geometry, rg_worker *worker, uint32_t chunk, const rg_job **bound)
{
    const rg_pipeline_functions *pipeline = geometry->pipeline;
    rg_place end = end_of_chunk(geometry, &geometry->vertex_cuts, chunk);
    for (rg_place place = geometry->vertex_cuts.starts.items[chunk];
         rg_place_is_before(place, end) && !worker->endless_loop; place = (rg_place){place.slice + 1, 0}) {
        const rg_slice *slice = &geometry->slices.items[place.slice];
        if (!slice->job->mesh)
            continue;
        worker->job = slice->job;
        if (place.at == 0 && slice->computes_constants)
            pipeline->compute_slots(worker, &slice->job->fragment, geometry->pass.words + slice->constants);
        if (*bound != slice->job)
            pipeline->compute_slots(worker, &slice->job->vertex, NULL);
        *bound = slice->job;
        pipeline->shade_vertices(worker, slice, place.at,
                                 place.slice == end.slice ? end.at
                                                          : slice->instance_count * slice->vertex_count);
    }
}

/* Chunks are handed out in order, and each is run to its end or its own failure. So the first that can fail
   has failed, however many threads there are. */
static void shade_chunks(void *context, uint32_t thread)
{
    sharing *shared = context;
    rg_worker *worker = shared->geometry->workers[thread];
    const rg_job *bound = NULL;
    rg_set_activity(worker, RG_ACTIVITY_VERTEX);
    while (!worker->endless_loop && (worker->chunk = shared->next++) < shared->chunk_count)
        shade_chunk(shared->geometry, worker, worker->chunk, &bound);
    if (worker->endless_loop)
        shared->next = shared->chunk_count;
}

const rg_worker *rg_geometry_shade(rg_geometry *geometry)
{
    if (!reserve_words(geometry, geometry->word_count))
        return NULL;
    share(&(sharing){geometry, (uint32_t)geometry->vertex_cuts.starts.count, 0, 0}, shade_chunks);
    const rg_worker *first = NULL;
    for (uint32_t i = 0; i < geometry->thread_count; i++) {
        const rg_worker *worker = geometry->workers[i];
        if (worker->endless_loop && (!first || worker->chunk < first->chunk))
            first = worker;
    }
    return first;
}

static void continue_chunk(rg_geometry *geometry, uint32_t thread, rg_chunk *chunk)
{
    rg_bin_chunk(&geometry->binners[thread], geometry->pipeline, &geometry->pass, chunk);
}

/* Gets ahead of take_chunks, which alone decides where the bins end. */
static void bin_chunks(void *context, uint32_t thread)
{
    sharing *shared = context;
    for (uint32_t next; shared->bytes < BIN_BYTES && (next = shared->next++) < shared->chunk_count;) {
        rg_chunk *chunk = &shared->geometry->chunks.items[next];
        continue_chunk(shared->geometry, thread, chunk);
        shared->bytes += rg_chunk_bytes(chunk);
    }
}

/* Empties the chunks that are still to draw. Their memory is kept, unless different parts have filled
   different ones and it has added up. */
static bool reset_chunks(rg_geometry *geometry)
{
    rg_cuts *cuts = &geometry->primitive_cuts;
    size_t held = 0;
    for (size_t i = 0; i < geometry->chunks.count; i++)
        held += rg_chunk_bytes_held(&geometry->chunks.items[i]);
    if (held > BIN_BYTES)
        release_chunks(geometry);
    while (geometry->chunks.count < cuts->starts.count)
        if (!rg_array_push(&geometry->chunks, (rg_chunk){0}))
            return false;
    for (size_t i = geometry->next_chunk; i < cuts->starts.count; i++)
        rg_chunk_reset(&geometry->chunks.items[i], cuts->starts.items[i], end_of_chunk(geometry, cuts, i));
    return true;
}

/* Finishes chunks in order until the bins are full, and returns the end of those that they hold. */
static uint32_t take_chunks(rg_geometry *geometry)
{
    rg_cuts *cuts = &geometry->primitive_cuts;
    for (size_t bytes = 0; geometry->next_chunk < cuts->starts.count && bytes < BIN_BYTES;) {
        rg_chunk *chunk = &geometry->chunks.items[geometry->next_chunk];
        while (!rg_chunk_is_done(chunk) && bytes + rg_chunk_bytes(chunk) < BIN_BYTES)
            continue_chunk(geometry, 0, chunk);
        bytes += rg_chunk_bytes(chunk);
        if (!rg_chunk_is_done(chunk)) {
            cuts->starts.items[geometry->next_chunk] = chunk->next;
            return geometry->next_chunk + 1;
        }
        geometry->next_chunk++;
    }
    return geometry->next_chunk;
}

/* Going backwards, each span becomes the first of its bin. Pieces go after the part's vertices. */
static void link_chunks(rg_geometry *geometry, uint32_t first, uint32_t end)
{
    rg_pass *pass = &geometry->pass;
    size_t word = geometry->word_count;
    for (uint32_t i = end; i-- > first;) {
        rg_chunk *chunk = &geometry->chunks.items[i];
        size_t piece_words = chunk->pieces.count * RG_PIECE_WORDS;
        geometry->out_of_memory |= chunk->out_of_memory;
        if (!reserve_words(geometry, word + piece_words))
            return;
        rg_chunk_store_pieces(chunk, pass->words, (uint32_t)word);
        word += piece_words;
        geometry->triangles_drawn += chunk->triangles_drawn;
        for (size_t n = chunk->spans.count; n-- > 0;) {
            rg_span *span = &chunk->spans.items[n];
            span->chunk = chunk;
            span->next = pass->bins[span->tile];
            pass->bins[span->tile] = span;
        }
    }
}

const rg_job *rg_geometry_bin(rg_geometry *geometry)
{
    const rg_cuts *cuts = &geometry->primitive_cuts;
    uint32_t first = geometry->next_chunk;
    rg_set_activity(geometry->workers[0], RG_ACTIVITY_BIN);
    for (uint32_t tile = 0; tile < geometry->pass.tile_count; tile++)
        geometry->pass.bins[tile] = NULL;
    geometry->pass.slices = geometry->slices.items;
    geometry->out_of_memory = geometry->out_of_memory || !reset_chunks(geometry);
    if (geometry->out_of_memory)
        return NULL;
    if (geometry->thread_count > 1)
        share(&(sharing){geometry, (uint32_t)cuts->starts.count, first, 0}, bin_chunks);
    link_chunks(geometry, first, take_chunks(geometry));
    if (geometry->next_chunk == cuts->starts.count)
        return NULL;
    return geometry->slices.items[cuts->starts.items[geometry->next_chunk].slice].job;
}
