/* Taking queued stamps through the tests, the fragment kernel and the blender, a batch at a time. */
#include "raster/compile/compiled.h"
#include "raster/pipeline/pipeline.h"

static void bind_constants(rg_worker *worker)
{
    const rg_job *job = worker->job;
    worker->kernel = job->fragment.kernel;
    if (worker->bound == job)
        return;
    worker->bound = job;
    const uint32_t *values = worker->pass->words + worker->constants;
    for (size_t slot = 0; slot < worker->kernel->slot_count; slot++)
        fill(worker->memory + slot * GROUP, GROUP, values[slot]);
}

/* A kernel that reads the target must see earlier writes, so its batch ends before a pixel comes again. */
static uint32_t count_until_overlap(rg_worker *worker, const rg_stamp *stamps, uint32_t most)
{
    uint32_t count = 0;
    for (; count < most; count++) {
        uint16_t *taken = &worker->in_batch[stamp_offset(stamps[count]) / LANES];
        if (*taken & stamps[count])
            break;
        *taken |= (uint16_t)stamps[count];
    }
    for (uint32_t i = 0; i < count; i++)
        worker->in_batch[stamp_offset(stamps[i]) / LANES] = 0;
    return count;
}

/* A flat colour needs no registers, so nothing limits its batch. */
static uint32_t most_lanes(const rg_worker *worker)
{
    const rg_job *job = worker->job;
    const rg_compiled *compiled = job->fragment.compiled;
    if (job->is_flat && worker->run_count == 1)
        return RG_TILE_PIXELS;
    return compiled && compiled->runs ? RG_BATCH : worker->kernel->batch_lanes;
}

/* Where what helper lanes read of the target can reach a derivative, a batch holds one primitive. */
static uint32_t batch_length(rg_worker *worker, const rg_stamp *stamps, uint32_t remaining,
                             const rg_stamp_run *run)
{
    uint32_t most = rg_umin(remaining, most_lanes(worker) / LANES);
    if (!worker->kernel->planes_read || run->count >= most)
        return most;
    if (worker->job->helpers_read_target)
        return rg_umax(run->count, STAMPS_PER_QUAD);
    uint32_t count = count_until_overlap(worker, stamps, most);
    return worker->job->needs_quads ? count - count % STAMPS_PER_QUAD : count;
}

/* Moves runs for the batch's stamps out of the queue, and returns the first that has stamps left. */
static rg_stamp_run *take_runs(rg_batch *batch, rg_stamp_run *run)
{
    rg_stamp_run *taken = batch->runs;
    uint32_t wanted = batch->stamp_count;
    for (; wanted > run->count; run++) {
        wanted -= run->count;
        *taken++ = *run;
    }
    *taken++ = (rg_stamp_run){run->setup, wanted + batch->lanes / LANES - batch->stamp_count};
    batch->run_count = (uint32_t)(taken - batch->runs);
    run->count -= wanted;
    return run + (run->count == 0);
}

/* Of the low LANES bits of each lane. */
RG_INLINE lanes_u count_bits(lanes_u bits)
{
    if (LANES == 1)
        return bits;
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    if (LANES > 4)
        bits = (bits + (bits >> 4)) & 0x0f0f;
    return LANES > 8 ? (bits + (bits >> 8)) & 0xff : bits;
}

static uint64_t queued_fragments(const rg_worker *worker)
{
    lanes_u sums = splat(0);
    FOR_EACH_VECTOR (i, worker->queue_count)
        sums += count_bits(load(worker->queue + i) & ALL_LANES);
    uint32_t totals[LANES];
    store(totals, sums);
    uint64_t count = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        count += totals[lane];
    return count;
}

/* A batch is padded to whole groups with the stamps after it, which are shaded but not written. */
static void pad_queue(rg_worker *worker)
{
    memset(worker->queue + worker->queue_count, 0, RG_MOST_LANES * sizeof(rg_stamp));
}

/* Fragments whose shading can have no effect still count, each with one lane: that of its test. */
static void drop_needless_fragments(rg_worker *worker)
{
    uint64_t before = queued_fragments(worker);
    if (worker->job->skips_shading)
        worker->queue_count = 0;
    else
        RG_ISA(rg_test_queue_depth)(worker);
    pad_queue(worker);
    worker->lanes += before - queued_fragments(worker);
}

static void count_fragments(rg_worker *worker, bool is_solid)
{
    worker->queued_fragments = is_solid ? (uint64_t)worker->queue_count * LANES : queued_fragments(worker);
    worker->fragments += worker->queued_fragments;
    for (uint32_t i = 0; worker->pass->maps && i < worker->queue_count; i++)
        RG_ISA(rg_count_overdraw)(worker, worker->queue[i], 1);
}

static source incoming_depths(rg_worker *worker)
{
    if (worker->kernel->has_output[RG_OUTPUT_DEPTH])
        return source_of(worker, worker->kernel->outputs[RG_OUTPUT_DEPTH]);
    RG_ISA(rg_interpolate_z)(worker, worker->scratch[0]);
    return (source){worker->scratch[0], LANES};
}

/* When tracing: if the pixel has just lost its lane, `outcome` is the reason. */
RG_INLINE void note_rejection(const rg_worker *worker, rg_outcome outcome)
{
    rg_tracer *tracer = worker->tracer;
    if (tracer && tracer->event.outcome == RG_OUTCOME_WRITTEN &&
        !(worker->batch.stamps[tracer->lane / LANES] >> tracer->lane % LANES & 1))
        tracer->event.outcome = outcome;
}

static void trace_outputs(const rg_worker *worker)
{
    rg_tracer *tracer = worker->tracer;
    const rg_kernel *kernel = worker->kernel;
    note_rejection(worker, RG_OUTCOME_DISCARD);
    if (tracer->event.outcome == RG_OUTCOME_DISCARD)
        return;
    tracer->event.color_shaded = rg_lane_of(worker->memory, kernel->outputs[RG_OUTPUT_COLOR], tracer->lane);
    for (uint32_t i = 0; i < 4 * RG_MAX_COLORS; i++) {
        if (!kernel->has_output[RG_OUTPUT_FLOAT + i])
            continue;
        tracer->event.floats_shaded[i / 4][i % 4] =
            rg_lane_of(worker->memory, kernel->outputs[RG_OUTPUT_FLOAT + i], tracer->lane);
        tracer->event.colors_shaded |= 1u << i / 4;
    }
    if (kernel->has_output[RG_OUTPUT_DEPTH])
        tracer->event.depth_incoming =
            rg_lane_of(worker->memory, kernel->outputs[RG_OUTPUT_DEPTH], tracer->lane);
}

static void shade_batch(rg_worker *worker)
{
    const rg_job *job = worker->job;
    const rg_draw_desc *draw = &job->command->draw;
    rg_set_activity(worker, RG_ACTIVITY_SHADE);
    worker->lanes += worker->batch.lanes;
    if (worker->fetched_rows < RG_TILE)
        RG_ISA(rg_fetch_rows)(worker);
    if (!job->is_flat) {
        RG_ISA(rg_interpolate_varyings)(worker);
        if (!RG_ISA(rg_run_kernel)(worker, &job->fragment))
            return;
    }

    rg_set_activity(worker, RG_ACTIVITY_OUTPUT);
    if (worker->tracer)
        trace_outputs(worker);
    if (draw->alpha_test != RG_COMPARE_OFF) {
        RG_ISA(rg_test_batch_alpha)(worker);
        note_rejection(worker, RG_OUTCOME_ALPHA);
    }
    bool tests_late = !job->tests_early && (job->tests_stencil || draw->depth_test != RG_COMPARE_OFF);
    if (tests_late && job->tests_stencil)
        RG_ISA(rg_test_batch_stencil)(worker, incoming_depths(worker));
    else if (tests_late)
        RG_ISA(rg_test_batch_depth)(worker, incoming_depths(worker));
    note_rejection(worker, RG_OUTCOME_DEPTH);
    if (worker->batch.is_solid &&
        (worker->kernel->discards || draw->alpha_test != RG_COMPARE_OFF || tests_late))
        worker->batch.is_solid = are_solid(worker->batch.stamps, worker->batch.stamp_count);
    RG_ISA(rg_write_batch)(worker);
    if (worker->pass->maps)
        RG_ISA(rg_note_owners)(worker);
}

void RG_ISA(rg_shade_queue)(rg_worker *worker)
{
    const rg_job *job = worker->job;
    if (job->tests_early && job->tests_stencil)
        RG_ISA(rg_test_queue_stencil)(worker);
    else if (job->tests_early)
        RG_ISA(rg_test_queue_depth)(worker);
    if (worker->tracer && !worker->queue_count && worker->tracer->event.outcome == RG_OUTCOME_WRITTEN)
        worker->tracer->event.outcome = RG_OUTCOME_DEPTH;
    pad_queue(worker);
    bool is_solid = worker->run_count == 1 && are_solid(worker->queue, worker->queue_count);
    count_fragments(worker, is_solid);
    if (job->skips_shading || job->drops_hidden) {
        drop_needless_fragments(worker);
        is_solid = false;
    }

    rg_batch *batch = &worker->batch;
    rg_stamp_run *run = worker->runs;
    for (uint32_t done = 0; done < worker->queue_count && !worker->endless_loop; done += batch->stamp_count) {
        bind_constants(worker);
        batch->stamps = worker->queue + done;
        batch->stamp_count = batch_length(worker, batch->stamps, worker->queue_count - done, run);
        batch->lanes = (batch->stamp_count * LANES + GROUP - 1) / GROUP * GROUP;

        run = take_runs(batch, run);
        is_solid &= batch->stamp_count % STAMP_COLUMNS == 0;
        batch->is_solid = is_solid || (batch->run_count == 1 && are_solid(batch->stamps, batch->stamp_count));
        shade_batch(worker);
    }
    worker->queue_count = worker->run_count = 0;
    rg_set_activity(worker, RG_ACTIVITY_COVER);
}
