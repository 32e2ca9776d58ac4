/* The vertex stage: runs a draw's vertex kernel, then projects and snaps. */
#include "raster/pipeline/pipeline.h"

RG_INLINE lanes_u snap(lanes_f subpixels)
{
    lanes_f limited = f_min(f_max(subpixels, splat_f(-(float)RG_GUARD_BAND)), splat_f((float)RG_GUARD_BAND));
    return (lanes_u)(round_to_int(limited) - RG_SUBPIXELS / 2);
}

/* Leaves the four fields of an rg_vertex in the first scratch registers. */
static void project(rg_worker *worker, rg_viewport viewport, uint32_t *clip_positions)
{
    source position_of[4];
    for (size_t i = 0; i < 4; i++)
        position_of[i] = source_of(worker, worker->kernel->outputs[RG_OUTPUT_POSITION + i]);
    FOR_EACH_VECTOR (lane, worker->batch.lanes) {
        lanes_f clip[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            clip[i] = as_f(next_vector(&position_of[i]));
            store_f(clip_positions + i * RG_BATCH + lane, clip[i]);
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

static void write_vertices(const rg_worker *worker, uint32_t *vertices, size_t vertex_words)
{
    size_t count = worker->batch.vertex_count;
    for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (size_t field = 0; field < RG_VERTEX_WORDS; field++)
            vertices[i * vertex_words + field] = worker->scratch[field][i];
    }
    const rg_kernel *fragment = worker->job->fragment.kernel;
    for (size_t varying = 0; varying < fragment->varying_count; varying++) {
        rg_operand output = worker->kernel->outputs[RG_OUTPUT_VARYING + fragment->varyings[varying]];
        const uint32_t *values = worker->memory + output.offset;
        size_t step = output.stride != 0;
        for (size_t i = 0; i < count; i++)
            vertices[i * vertex_words + RG_VERTEX_WORDS + varying] = values[i * step];
    }
}

void RG_ISA(rg_shade_vertices)(rg_worker *worker, const rg_vertex_output *output)
{
    const rg_job *job = worker->job;
    const rg_kernel *kernel = job->vertex.kernel;
    rg_batch *batch = &worker->batch;
    RG_ISA(rg_compute_slots)(worker, &job->vertex, NULL);
    batch->stamp_count = 0;
    for (uint32_t first = 0; first < job->mesh->vertex_count; first += RG_BATCH) {
        batch->first_vertex = first;
        batch->vertex_count = rg_umin(job->mesh->vertex_count - first, RG_BATCH);
        batch->lanes = (batch->vertex_count + GROUP - 1) / GROUP * GROUP;
        if (!RG_ISA(rg_execute)(worker, kernel->steps, kernel->step_count))
            return;
        project(worker, output->viewport, output->clip_positions + (size_t)first * 4);
        write_vertices(worker, output->vertices + (size_t)first * output->vertex_words, output->vertex_words);
    }
    batch->vertex_count = 0;
}
