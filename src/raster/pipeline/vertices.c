/* The vertex stage: runs a draw's vertex kernel, then projects and snaps. */
#include "raster/pipeline/pipeline.h"

RG_INLINE lanes_u snap(lanes_f subpixels)
{
    lanes_f limited = f_min(f_max(subpixels, splat_f(-(float)RG_GUARD_BAND)), splat_f((float)RG_GUARD_BAND));
    return (lanes_u)(round_to_int(limited) - RG_SUBPIXELS / 2);
}

/* Leaves the four fields of an rg_vertex in the first scratch registers. */
static void project(rg_worker *worker, uint32_t *clip_values, size_t clip_stride)
{
    rg_viewport viewport = worker->job->viewport;
    source position_of[4];
    for (size_t i = 0; i < 4; i++)
        position_of[i] = source_of(worker, worker->kernel->outputs[RG_OUTPUT_POSITION + i]);
    FOR_EACH_VECTOR (lane, worker->batch.vertex_count) {
        lanes_f clip[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            clip[i] = as_f(next_vector(&position_of[i]));
            store_f(clip_values + i * clip_stride + lane, clip[i]);
        }
        lanes_f z = clip[2], w = clip[3], q = 1.0f / w;
        lanes_f x = clip[0] * q * viewport.scale_x + viewport.offset_x;
        lanes_f y = clip[1] * q * viewport.scale_y + viewport.offset_y;
        lanes_f guard = splat_f((float)RG_GUARD_BAND);
        lanes_mask inside = f_less_equal(f_abs(x), guard) & f_less_equal(f_abs(y), guard) &
                            f_less_equal(splat_f(0), z) & f_less_equal(z, w) &
                            f_less(splat_f(RG_SMALLEST_W), w) & f_less(splat_f(0), q);
        store(worker->scratch[0] + lane, snap(x));
        store(worker->scratch[1] + lane, snap(y));
        store_f(worker->scratch[2] + lane, f_saturate(z * q));
        store_f(worker->scratch[3] + lane, choose_f(inside, q, splat_f(-1)));
    }
}

enum { Q_FIELD = 3, HALF_SIZE = RG_VERTEX_WORDS }; /* scratch registers */

/* Keeps the clip distances, and marks the vertices that one of them cuts off. */
static void apply_clip_distances(rg_worker *worker, uint32_t *clip_values, size_t clip_stride)
{
    for (size_t i = RG_POSITION_WORDS; i < worker->job->clip_words; i++) {
        source distances =
            source_of(worker, worker->kernel->outputs[RG_OUTPUT_CLIP_DISTANCE + i - RG_POSITION_WORDS]);
        FOR_EACH_VECTOR (lane, worker->batch.vertex_count) {
            lanes_f distance = as_f(next_vector(&distances));
            uint32_t *q = worker->scratch[Q_FIELD] + lane;
            store_f(clip_values + i * clip_stride + lane, distance);
            store_f(q, choose_f(f_less_equal(splat_f(0), distance), load_f(q), splat_f(-1)));
        }
    }
}

static void size_points(rg_worker *worker)
{
    bool own = worker->kernel->has_output[RG_OUTPUT_POINT_SIZE];
    source sizes = source_of(worker, worker->kernel->outputs[RG_OUTPUT_POINT_SIZE]);
    FOR_EACH_VECTOR (lane, worker->batch.vertex_count) {
        lanes_f size = own ? as_f(next_vector(&sizes)) : splat_f(worker->job->command->draw.point_size);
        size = f_min(f_max(size, splat_f(1)), splat_f(RG_MAX_POINT_SIZE));
        store(worker->scratch[HALF_SIZE] + lane, (lanes_u)round_to_int(size * (0.5f * (float)RG_SUBPIXELS)));
    }
}

static source field_of(const rg_worker *worker, size_t field)
{
    if (field < RG_VERTEX_WORDS)
        return (source){worker->scratch[field], LANES};
    if (field == RG_VERTEX_WORDS + worker->job->fragment.kernel->varying_count)
        return (source){worker->scratch[HALF_SIZE], LANES};
    uint32_t varying = worker->job->fragment.kernel->varyings[field - RG_VERTEX_WORDS];
    return source_of(worker, worker->kernel->outputs[RG_OUTPUT_VARYING + varying]);
}

/* Nothing is written past the last vertex, where another thread may be writing. */
static void write_four_fields(const rg_worker *worker, size_t first, uint32_t *vertices)
{
    size_t count = worker->batch.vertex_count, words = worker->job->vertex_words;
    source fields[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        fields[i] = field_of(worker, first + i);
    vertices += first;
    for (; count >= LANES; count -= LANES, vertices += LANES * words)
        store_fours(vertices, words,
                    (lanes_u[4]){next_vector(&fields[0]), next_vector(&fields[1]), next_vector(&fields[2]),
                                 next_vector(&fields[3])});
    for (size_t lane = 0; lane < count; lane++) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            vertices[lane * words + i] = fields[i].words[lane];
    }
}

static void number_vertices(rg_batch *batch, const rg_slice *slice, uint32_t first)
{
    const rg_mesh_desc *mesh = slice->job->mesh;
    count_through_instances(
        (instanced_range){slice->first_vertex, slice->vertex_count, slice->first_instance}, first,
        batch->vertex_count, batch->vertices, batch->instances);
    if (!slice->by_corner)
        return;
    if (rg_shape_of(mesh->topology).returns && first + batch->vertex_count == slice->vertex_count)
        fill(batch->vertices + batch->vertex_count - 1, GROUP, 0);
    FOR_EACH_VECTOR (lane, mesh->indices ? batch->lanes : 0)
        store(batch->vertices + lane, gather(mesh->indices, batch->vertices + lane));
}

void RG_ISA(rg_shade_vertices)(rg_worker *worker, const rg_slice *slice, uint32_t first, uint32_t end)
{
    size_t words = worker->job->vertex_words;
    rg_batch *batch = &worker->batch;
    batch->stamp_count = 0;
    for (; first < end; first += RG_BATCH) {
        batch->vertex_count = rg_umin(end - first, RG_BATCH);
        batch->lanes = (batch->vertex_count + GROUP - 1) / GROUP * GROUP;
        batch->unpacked = NULL;
        number_vertices(batch, slice, first);
        if (!RG_ISA(rg_run_kernel)(worker, &worker->job->vertex))
            return;
        uint32_t *clip_values = worker->pass->words + slice->clip_values + first;
        project(worker, clip_values, slice->clip_stride);
        apply_clip_distances(worker, clip_values, slice->clip_stride);
        if (worker->job->kind == RG_POINT)
            size_points(worker);
        /* The last four fields may overlap those before. */
        for (size_t field = 0; field < words; field += 4)
            write_four_fields(worker, field + 4 < words ? field : words - 4,
                              worker->pass->words + slice->vertices + first * words);
    }
    batch->vertex_count = 0;
}
