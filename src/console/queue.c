#include "console/queue.h"

#include "raster/record.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRIMITIVES = 1 << 14, MOST_POOL_WORDS = 1 << 20, FIRST_BUCKETS = 64 };

/* Its uniforms, and then its primitives' words, start at `first_word`. */
typedef struct rg_console_run {
    rg_console_state state;
    size_t first_word, first_corner, first_origin;
    uint32_t count;
} run;

typedef struct rg_console_entry {
    uint32_t hash, first, count;
    uint32_t next; /* 1 + the entry that follows in its bucket, or 0 */
    rg_program program;
} entry;

void rg_console_queue_free(rg_console_queue *queue)
{
    free(queue->runs.items);
    free(queue->corners.items);
    free(queue->origins.items);
    free(queue->words.items);
    free(queue->pool.items);
    free(queue->keys.items);
    free(queue->pooled.entries.items);
    free(queue->pooled.buckets);
    free(queue->programs.entries.items);
    free(queue->programs.buckets);
}

/* ---- Runs of words, kept once ---- */

static void link_entry(rg_console_index *index, size_t number)
{
    entry *added = &index->entries.items[number];
    uint32_t *bucket = &index->buckets[added->hash % index->bucket_count];
    added->next = *bucket;
    *bucket = (uint32_t)number + 1;
}

/* Makes room for one more entry, and for its words after those of `store`. */
static uint32_t *begin_entry(rg_console_index *index, rg_console_words *store, size_t count, rg_error *error)
{
    size_t entries = index->entries.count;
    if (entries == index->bucket_count) {
        size_t bucket_count = 2 * entries + FIRST_BUCKETS;
        uint32_t *buckets = calloc(bucket_count, sizeof *buckets);
        if (!buckets) {
            rg_fail_memory(error);
            return NULL;
        }
        free(index->buckets);
        index->buckets = buckets;
        index->bucket_count = bucket_count;
        for (size_t i = 0; i < entries; i++)
            link_entry(index, i);
    }
    if (rg_array_reserve(&index->entries.items, &index->entries.capacity, entries + 1, sizeof(entry)) &&
        rg_array_reserve(&store->items, &store->capacity, store->count + count + 1, sizeof(uint32_t)))
        return store->items + store->count;
    rg_fail_memory(error);
    return NULL;
}

static entry *end_entry(rg_console_index *index, rg_console_words *store, uint32_t count)
{
    const uint32_t *words = store->items + store->count;
    uint64_t mixed = count;
    for (uint32_t i = 0; i < count; i++)
        mixed = (mixed + words[i]) * 0x9e3779b97f4a7c15;
    uint32_t hash = (uint32_t)(mixed >> 32);
    for (uint32_t at = index->buckets[hash % index->bucket_count]; at;) {
        entry *known = &index->entries.items[at - 1];
        if (known->hash == hash && known->count == count &&
            memcmp(store->items + known->first, words, count * sizeof *words) == 0)
            return known;
        at = known->next;
    }
    size_t number = index->entries.count++;
    index->entries.items[number] = (entry){.hash = hash, .first = (uint32_t)store->count, .count = count};
    store->count += count;
    link_entry(index, number);
    return &index->entries.items[number];
}

uint32_t *rg_console_pool_begin(rg_console_queue *queue, uint32_t count, rg_error *error)
{
    return begin_entry(&queue->pooled, &queue->pool, count, error);
}

uint32_t rg_console_pool_end(rg_console_queue *queue, uint32_t count)
{
    return end_entry(&queue->pooled, &queue->pool, count)->first;
}

rg_program rg_console_program(rg_console_queue *queue, const char *name, rg_console_emitter *emit,
                              const void *key, size_t size, rg_error *error)
{
    uint32_t count = (uint32_t)((sizeof emit + size + 3) / 4);
    uint32_t *words = begin_entry(&queue->programs, &queue->keys, count, error);
    if (!words)
        return (rg_program){0};
    words[count - 1] = 0;
    memcpy(words, (const void *)&emit, sizeof emit);
    memcpy((char *)words + sizeof emit, key, size);
    entry *known = end_entry(&queue->programs, &queue->keys, count);
    if (!known->program.id) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        emit(builder, key);
        known->program = rg_record_program(queue->frame, builder, name, error);
    }
    return known->program;
}

/* ---- Primitives ---- */

static uint32_t corners_of(const rg_console_state *state)
{
    return state->topology == RG_TOPOLOGY_RECTANGLES ? 2 : 3;
}

static void append_words(rg_console_words *list, const uint32_t *words, size_t count)
{
    if (count)
        memcpy(list->items + list->count, words, count * sizeof *words);
    list->count += count;
}

static bool continues_run(const rg_console_queue *queue, const rg_console_state *state,
                          const uint32_t *uniforms)
{
    if (!queue->runs.count)
        return false;
    const run *last = &queue->runs.items[queue->runs.count - 1];
    return memcmp(&last->state, state, sizeof *state) == 0 &&
           (!state->uniform_count || memcmp(queue->words.items + last->first_word, uniforms,
                                            state->uniform_count * sizeof *uniforms) == 0);
}

bool rg_console_queue_add(rg_console_queue *queue, const rg_console_state *state, const uint32_t *uniforms,
                          const float *corners, const uint32_t *words, rg_origin origin, rg_error *error)
{
    size_t floats = 2 * (size_t)corners_of(state);
    if (!rg_array_reserve(&queue->runs.items, &queue->runs.capacity, queue->runs.count + 1, sizeof(run)) ||
        !rg_array_reserve(&queue->words.items, &queue->words.capacity,
                          queue->words.count + state->uniform_count + state->word_count + 1, sizeof *words) ||
        !rg_array_reserve(&queue->corners.items, &queue->corners.capacity, queue->corners.count + floats,
                          sizeof *corners) ||
        !rg_array_push(&queue->origins, origin))
        return rg_fail_memory(error);
    if (!continues_run(queue, state, uniforms)) {
        queue->runs.items[queue->runs.count++] =
            (run){*state, queue->words.count, queue->corners.count, queue->origins.count - 1, 0};
        append_words(&queue->words, uniforms, state->uniform_count);
    }
    queue->runs.items[queue->runs.count - 1].count++;
    append_words(&queue->words, words, state->word_count);
    memcpy(queue->corners.items + queue->corners.count, corners, floats * sizeof *corners);
    queue->corners.count += floats;
    return true;
}

typedef struct {
    float values[4];
} rect_corners;

static rect_corners corners_of_rect(rg_rect rect)
{
    return (rect_corners){
        {(float)rect.x, (float)rect.y, (float)(rect.x + rect.width), (float)(rect.y + rect.height)}};
}

bool rg_console_queue_add_rect(rg_console_queue *queue, const rg_console_state *state,
                               const uint32_t *uniforms, rg_rect rect, const uint32_t *words,
                               rg_origin origin, rg_error *error)
{
    rect_corners corners = corners_of_rect(rect);
    return rg_console_queue_add(queue, state, uniforms, corners.values, words, origin, error);
}

bool rg_console_queue_is_full(const rg_console_queue *queue)
{
    return queue->origins.count >= MOST_PRIMITIVES || queue->pool.count >= MOST_POOL_WORDS;
}

/* `words` holds the uniforms first. */
static bool record(rg_frame *frame, const rg_console_state *state, uint32_t count, const float *corners,
                   const uint32_t *words, const rg_origin *origins, rg_buffer buffer, rg_error *error)
{
    rg_mesh_desc mesh = {
        .topology = state->topology,
        .vertex_count = count * corners_of(state),
        .attributes = &(rg_attribute){.name = {"position"}, .components = 2, .values = corners},
        .attribute_count = 1,
        .primitive_words = state->word_count ? words + state->uniform_count : NULL,
        .words_per_primitive = state->word_count,
        .primitive_origins = count > 1 ? origins : NULL,
    };
    rg_texture_binding textures[RG_CONSOLE_TEXTURES];
    rg_draw_desc draw = {
        .mesh = rg_frame_add_mesh(frame, &mesh, error),
        .fragment_program = state->program,
        .uniforms = words,
        .uniform_count = state->uniform_count,
        .textures = textures,
        .buffers = &buffer,
        .buffer_count = buffer.id != 0,
        .affine = true,
        .has_scissor = state->scissor.width != 0,
        .scissor = state->scissor,
        .alpha_test = state->alpha_test,
        .alpha_reference = (uint8_t)state->alpha_reference,
        .depth_test = state->depth_test,
        .keep_depth = state->keep_depth,
        .keep_color = state->keep_color,
    };
    for (uint32_t i = 0; i < RG_CONSOLE_TEXTURES && state->buffers[i].id; i++) {
        draw.buffers = state->buffers;
        draw.buffer_count = i + 1;
    }
    for (; draw.texture_count < RG_CONSOLE_TEXTURES && state->textures[draw.texture_count].id;
         draw.texture_count++)
        textures[draw.texture_count] = (rg_texture_binding){.texture = state->textures[draw.texture_count]};
    return draw.mesh.id && rg_frame_draw(frame, state->target, origins[0], &draw, error);
}

bool rg_console_draw_now(rg_console_queue *queue, const rg_console_state *state, const uint32_t *uniforms,
                         rg_buffer buffer, rg_rect rect, rg_origin origin, rg_error *error)
{
    queue->pixels_ahead += (uint64_t)rect.width * (uint64_t)rect.height;
    rg_console_state plain = *state;
    plain.topology = RG_TOPOLOGY_RECTANGLES;
    rect_corners corners = corners_of_rect(rect);
    return state->program.id &&
           record(queue->frame, &plain, 1, corners.values, uniforms, &origin, buffer, error);
}

bool rg_console_queue_flush(rg_console_queue *queue, rg_error *error)
{
    rg_buffer pool = {0};
    bool ok = true;
    if (queue->pool.count && queue->runs.count) {
        rg_buffer_desc desc = {queue->pool.items, (uint32_t)queue->pool.count};
        pool = rg_frame_add_buffer(queue->frame, &desc, error);
        ok = pool.id;
    }
    for (size_t i = 0; ok && i < queue->runs.count; i++) {
        const run *next = &queue->runs.items[i];
        ok = record(queue->frame, &next->state, next->count, queue->corners.items + next->first_corner,
                    queue->words.items + next->first_word, queue->origins.items + next->first_origin, pool,
                    error);
    }
    for (size_t i = 0; i < queue->pooled.entries.count; i++)
        queue->pooled.buckets[queue->pooled.entries.items[i].hash % queue->pooled.bucket_count] = 0;
    queue->runs.count = queue->corners.count = queue->origins.count = queue->words.count = 0;
    queue->pool.count = queue->pooled.entries.count = 0;
    queue->flushes++;
    return ok;
}
