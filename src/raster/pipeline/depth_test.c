/* The depth test, and the alpha test that shares its comparisons. Stamps pass through in queue order, which
   is primitive order. */
#include "raster/pipeline/pipeline.h"

RG_INLINE lanes_mask passes(rg_compare compare, lanes_u value, lanes_u stored)
{
    switch (compare) {
    case RG_COMPARE_LESS: return u_less(value, stored);
    case RG_COMPARE_LESS_EQUAL: return u_less_equal(value, stored);
    case RG_COMPARE_EQUAL: return u_equal(value, stored);
    case RG_COMPARE_GREATER: return u_less(stored, value);
    case RG_COMPARE_GREATER_EQUAL: return u_less_equal(stored, value);
    case RG_COMPARE_NOT_EQUAL: return mask_not(u_equal(value, stored));
    case RG_COMPARE_NEVER: return mask_from_bits(0);
    default: return mask_from_bits(ALL_LANES);
    }
}

/* Returns the stamp with the lanes that pass; those that `writes` also chooses store their depth. */
RG_INLINE rg_stamp test_depth(rg_worker *worker, rg_compare compare, rg_stamp stamp, lanes_u depth,
                              lanes_mask writes)
{
    uint32_t *depths = worker->depths + stamp_offset(stamp);
    lanes_u stored = load(depths);
    lanes_mask passed = passes(compare, depth, stored) & mask_from_bits(stamp);
    store(depths, choose(passed & writes, depth, stored));
    return (stamp & ~ALL_LANES) | mask_bits(passed);
}

/* With one lane, stamps that derivatives tie together must stay or go as a quad. */
static uint32_t drop_empty_quads(rg_stamp *stamps, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += 4) {
        memmove(stamps + kept, stamps + first, 4 * sizeof *stamps);
        kept += 4 * stamp_lanes(stamps[kept] | stamps[kept + 1] | stamps[kept + 2] | stamps[kept + 3]);
    }
    return kept;
}

RG_INLINE void test_queue(rg_worker *worker, rg_compare compare, bool keeps_quads)
{
    lanes_mask writes = mask_from_bits(worker->job->command->draw.keep_depth ? 0 : ALL_LANES);
    const rg_stamp *next = worker->queue;
    rg_stamp *kept = worker->queue;
    rg_stamp_run *kept_run = worker->runs;
    for (const rg_stamp_run *run = worker->runs, *end = run + worker->run_count; run < end; run++) {
        uint32_t setup = run->setup, count = run->count;
        if (keeps_quads && count == 1) {
            count = STAMPS_PER_QUAD;
            run += STAMPS_PER_QUAD - 1;
        }
        plane z = plane_of(&worker->setups.z, setup);
        position corner = first_stamp_of(&worker->setups, setup);
        rg_stamp *first = kept;
        for (const rg_stamp *last = next + count; next < last; next++) {
            lanes_f depth = f_saturate(plane_at(z, stamp_position(worker, *next, corner)));
            rg_stamp stamp = test_depth(worker, compare, *next, as_u(depth), writes);
            *kept = stamp;
            kept += stamp_lanes(stamp) != 0 || keeps_quads;
        }
        if (keeps_quads)
            kept = first + drop_empty_quads(first, count);
        *kept_run = (rg_stamp_run){setup, (uint32_t)(kept - first)};
        kept_run += kept != first;
    }
    worker->queue_count = (uint32_t)(kept - worker->queue);
    worker->run_count = (uint32_t)(kept_run - worker->runs);
}

void RG_ISA(rg_test_queue_depth)(rg_worker *worker)
{
    rg_compare compare = worker->job->command->draw.depth_test;
    if (LANES == 1 && worker->job->needs_quads)
        test_queue(worker, compare, true);
    else if (compare == RG_COMPARE_LESS)
        test_queue(worker, RG_COMPARE_LESS, false);
    else if (compare == RG_COMPARE_LESS_EQUAL)
        test_queue(worker, RG_COMPARE_LESS_EQUAL, false);
    else
        test_queue(worker, compare, false);
}

void RG_ISA(rg_test_batch_depth)(rg_worker *worker, source depths)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    const rg_kernel *kernel = worker->kernel;
    rg_compare compare = draw->depth_test;
    source condition = source_of(worker, kernel->outputs[RG_OUTPUT_DEPTH_WRITE]);
    uint32_t always = kernel->has_output[RG_OUTPUT_DEPTH_WRITE] ? 0 : SIGN_BIT;
    uint32_t allowed = draw->keep_depth ? 0 : SIGN_BIT;
    for (rg_stamp *stamp = worker->batch.stamps, *end = stamp + worker->batch.stamp_count; stamp < end;
         stamp++) {
        lanes_mask writes = mask_of_sign((next_vector(&condition) | always) & allowed);
        *stamp = test_depth(worker, compare, *stamp, next_vector(&depths), writes);
    }
}

void RG_ISA(rg_test_batch_alpha)(rg_worker *worker)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    rg_compare compare = draw->alpha_test;
    lanes_u reference = splat(draw->alpha_reference);
    source colors = source_of(worker, worker->kernel->outputs[RG_OUTPUT_COLOR]);
    for (rg_stamp *stamp = worker->batch.stamps, *end = stamp + worker->batch.stamp_count; stamp < end;
         stamp++)
        *stamp = stamp_keeping(*stamp, mask_bits(passes(compare, next_vector(&colors) >> 24, reference)));
}
