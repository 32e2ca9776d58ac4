#include "n64/queue.h"

#include "raster/array.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WAITING_PRIMITIVES = 4096, MAX_WAITING_TEXELS = 1 << 20 };

typedef struct rg_n64_stored_view {
    uint32_t hash, first, count;
} view;

typedef struct rg_n64_known_program {
    rg_n64_program_key key;
    rg_program program;
} known_program;

void rg_n64_queue_free(rg_n64_queue *queue)
{
    free(queue->primitives);
    free(queue->texels);
    free(queue->views);
    free(queue->programs);
}

bool rg_n64_queue_make_room(rg_n64_queue *queue, rg_error *error)
{
    return (queue->primitive_count < MAX_WAITING_PRIMITIVES && queue->texel_count < MAX_WAITING_TEXELS) ||
           rg_n64_queue_flush(queue, error);
}

bool rg_n64_queue_add(rg_n64_queue *queue, const rg_n64_primitive *primitive, rg_error *error)
{
    if (!rg_array_reserve(&queue->primitives, &queue->primitive_capacity, queue->primitive_count + 1,
                          sizeof *primitive))
        return rg_fail_memory(error);
    queue->primitives[queue->primitive_count++] = *primitive;
    return true;
}

uint32_t *rg_n64_queue_begin_view(rg_n64_queue *queue, uint32_t count, rg_error *error)
{
    if (rg_array_reserve(&queue->views, &queue->view_capacity, queue->view_count + 1, sizeof(view)) &&
        rg_array_reserve(&queue->texels, &queue->texel_capacity, queue->texel_count + count,
                         sizeof(uint32_t)))
        return queue->texels + queue->texel_count;
    rg_fail_memory(error);
    return NULL;
}

uint32_t rg_n64_queue_end_view(rg_n64_queue *queue, uint32_t count)
{
    const uint32_t *texels = queue->texels;
    view *views = queue->views, added = {.first = queue->texel_count, .count = count};
    for (uint32_t i = 0; i < count; i++)
        added.hash = added.hash * 31 + texels[added.first + i];
    for (uint32_t i = 0; i < queue->view_count; i++)
        if (views[i].hash == added.hash && views[i].count == count &&
            memcmp(texels + views[i].first, texels + added.first, count * sizeof *texels) == 0)
            return views[i].first;
    views[queue->view_count++] = added;
    queue->texel_count += count;
    return added.first;
}

static rg_program program_for(rg_n64_queue *queue, const rg_n64_program_key *key, rg_error *error)
{
    const known_program *known = queue->programs;
    for (uint32_t i = 0; i < queue->program_count; i++)
        if (memcmp(&known[i].key, key, sizeof *key) == 0)
            return known[i].program;
    if (!rg_array_reserve(&queue->programs, &queue->program_capacity, queue->program_count + 1,
                          sizeof *known)) {
        rg_fail_memory(error);
        return (rg_program){0};
    }
    rg_program program = rg_n64_add_program(queue->frame, key, error);
    if (program.id)
        queue->programs[queue->program_count++] = (known_program){*key, program};
    return program;
}

static rg_mesh add_mesh(rg_frame *frame, const rg_n64_program_key *key, const rg_n64_primitive *run,
                        uint32_t count, rg_error *error)
{
    uint32_t corners = rg_n64_is_triangle(key) ? 3 : 2, shape_words = rg_n64_shape_words(key);
    uint32_t state_words = key->shares_state ? 0 : RG_N64_STATE_WORDS, stride = shape_words + state_words;
    float *positions = malloc(count * sizeof run->corners);
    uint32_t *words = malloc((count * stride + 1) * sizeof *words); /* never 0 bytes */
    rg_origin *origins = malloc(count * sizeof *origins);

    rg_mesh mesh = {0};
    if (positions && words && origins) {
        for (uint32_t i = 0; i < count; i++) {
            memcpy(positions + i * corners * 2, run[i].corners, corners * sizeof run->corners[0]);
            memcpy(words + i * stride, run[i].words, shape_words * sizeof *words);
            memcpy(words + i * stride + shape_words, run[i].state, state_words * sizeof *words);
            origins[i] = run[i].origin;
        }
        rg_mesh_desc desc = {
            .topology = corners == 3 ? RG_TOPOLOGY_TRIANGLES : RG_TOPOLOGY_RECTANGLES,
            .vertex_count = count * corners,
            .attributes = &(rg_attribute){.name = {"position"}, .components = 2, .values = positions},
            .attribute_count = 1,
            .primitive_words = stride ? words : NULL,
            .words_per_primitive = stride,
            .primitive_origins = origins,
        };
        mesh = rg_frame_add_mesh(frame, &desc, error);
    } else {
        rg_fail_memory(error);
    }
    free(positions);
    free(words);
    free(origins);
    return mesh;
}

static bool record_run(rg_n64_queue *queue, const rg_n64_primitive *run, uint32_t count, rg_buffer views,
                       rg_error *error)
{
    const rg_n64_settings *settings = &run->settings;
    rg_n64_program_key key = settings->program;
    key.shares_state = true;
    for (uint32_t i = 1; i < count; i++)
        key.shares_state &= memcmp(run[i].state, run->state, sizeof run->state) == 0;

    if (key.divides && !queue->reciprocals.id) {
        queue->reciprocals = rg_n64_add_reciprocals(queue->frame, error);
        if (!queue->reciprocals.id)
            return false;
    }
    rg_buffer buffers[] = {[RG_N64_VIEW_BUFFER] = views, [RG_N64_RECIPROCAL_BUFFER] = queue->reciprocals};
    rg_draw_desc draw = {
        .fragment_program = program_for(queue, &key, error),
        .uniforms = run->state,
        .uniform_count = key.shares_state ? RG_N64_STATE_WORDS : 0,
        .buffers = buffers,
        .buffer_count = (uint32_t)rg_n64_reads_texture(&key) + key.divides,
        .affine = true,
        .has_scissor = settings->has_scissor,
        .scissor = settings->scissor,
        .alpha_test = settings->alpha_threshold ? RG_COMPARE_GREATER_EQUAL : RG_COMPARE_OFF,
        .alpha_reference = settings->alpha_threshold,
    };
    if (draw.fragment_program.id)
        draw.mesh = add_mesh(queue->frame, &key, run, count, error);
    return draw.mesh.id && rg_frame_draw(queue->frame, settings->target, run->origin, &draw, error);
}

static bool same_settings(const rg_n64_settings *a, const rg_n64_settings *b)
{
    return memcmp(&a->program, &b->program, sizeof a->program) == 0 && a->target.id == b->target.id &&
           a->has_scissor == b->has_scissor && memcmp(&a->scissor, &b->scissor, sizeof a->scissor) == 0 &&
           a->alpha_threshold == b->alpha_threshold;
}

static bool record(rg_n64_queue *queue, rg_error *error)
{
    rg_buffer views = {0};
    if (queue->texel_count) {
        rg_buffer_desc desc = {.words = queue->texels, .word_count = queue->texel_count};
        views = rg_frame_add_buffer(queue->frame, &desc, error);
        if (!views.id)
            return false;
    }
    const rg_n64_primitive *primitives = queue->primitives;
    for (uint32_t first = 0, end = 0; first < queue->primitive_count; first = end) {
        while (end < queue->primitive_count &&
               same_settings(&primitives[first].settings, &primitives[end].settings))
            end++;
        if (!record_run(queue, primitives + first, end - first, views, error))
            return false;
    }
    return true;
}

bool rg_n64_queue_flush(rg_n64_queue *queue, rg_error *error)
{
    bool recorded = record(queue, error);
    queue->primitive_count = queue->texel_count = queue->view_count = 0;
    queue->flushes++;
    return recorded;
}
