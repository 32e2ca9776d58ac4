/* The depth test, and the alpha test that shares its comparisons. Stamps pass through in queue order, which
   is primitive order. */
#include "raster/pipeline/plane_terms.h"
#include "raster/pipeline/tests.h"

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

/* For the usual two tests, with writing: where every lane is covered, the nearer depth is simply the lesser.
 */
RG_INLINE rg_stamp *test_solid_row(rg_worker *worker, rg_compare compare, const rg_plane_terms *z,
                                   const rg_stamp *row, rg_stamp *kept)
{
    uint32_t *depths = worker->depths + stamp_offset(*row);
    lanes_f of_row = load_f(z->rows + (size_t)stamp_row(*row) * LANES);
    /* Equality with the lesser is one instruction: it marks the lanes that fail "less", or pass the other. */
    uint32_t flip = compare == RG_COMPARE_LESS ? ALL_LANES : 0;
    lanes_mask marked[STAMP_COLUMNS], summary = mask_from_bits(ALL_LANES ^ flip);
#pragma GCC unroll 16
    for (size_t i = 0; i < STAMP_COLUMNS; i++) {
        lanes_u depth = as_u(f_saturate(load_f(z->columns + i * LANES) + of_row)),
                stored = load(depths + i * LANES), lesser = u_min(depth, stored);
        marked[i] = u_equal(lesser, flip ? stored : depth);
        summary = flip ? summary | marked[i] : summary & marked[i];
        store(depths + i * LANES, lesser);
    }
    if ((mask_bits(summary) ^ flip) == ALL_LANES) {
        if (kept != row)
            memmove(kept, row, STAMP_COLUMNS * sizeof *row);
        return kept + STAMP_COLUMNS;
    }
    for (size_t i = 0; i < STAMP_COLUMNS; i++) {
        *kept = stamp_keeping(row[i], mask_bits(marked[i]) ^ flip);
        kept += stamp_lanes(*kept) != 0;
    }
    return kept;
}

RG_INLINE rg_stamp *test_long_run(rg_worker *worker, rg_compare compare, rg_stamp_run run,
                                  const rg_stamp *next, rg_stamp *kept)
{
    rg_plane_terms *z = &worker->z_terms;
    tabulate(&worker->setups, run.setup, &worker->setups.z, z);
    const rg_stamp *last = next + run.count;
    for (; last - next >= STAMP_COLUMNS && are_solid(next, STAMP_COLUMNS); next += STAMP_COLUMNS)
        kept = test_solid_row(worker, compare, z, next, kept);
    for (; next < last; next++) {
        *kept = test_depth(worker, compare, *next, as_u(f_saturate(sum_of_terms(z, *next))),
                           mask_from_bits(ALL_LANES));
        kept += stamp_lanes(*kept) != 0;
    }
    return kept;
}

static __attribute__((noinline)) rg_stamp *test_long_run_apart(rg_worker *worker, rg_compare compare,
                                                               rg_stamp_run run, const rg_stamp *next,
                                                               rg_stamp *kept)
{
    return compare == RG_COMPARE_LESS ? test_long_run(worker, RG_COMPARE_LESS, run, next, kept)
                                      : test_long_run(worker, RG_COMPARE_LESS_EQUAL, run, next, kept);
}

/* RG_COMPARE_OFF only drops the stamps that are empty already. */
RG_INLINE void test_queue(rg_worker *worker, rg_compare compare, bool writes_depth, bool keeps_quads)
{
    bool is_usual =
        writes_depth && !keeps_quads && (compare == RG_COMPARE_LESS || compare == RG_COMPARE_LESS_EQUAL);
    lanes_mask writes = mask_from_bits(writes_depth ? ALL_LANES : 0);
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
        const rg_stamp *last = next + count;
        if (count >= LONG_RUN && is_usual) {
            kept = test_long_run_apart(worker, compare, *run, next, kept);
            next = last;
        }
        for (; next < last; next++) {
            rg_stamp stamp =
                compare == RG_COMPARE_OFF
                    ? *next
                    : test_depth(worker, compare, *next, depth_at(worker, z, *next, corner), writes);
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
    bool writes = !worker->job->command->draw.keep_depth && !worker->job->drops_hidden;
    if (LANES == 1 && worker->job->needs_quads)
        test_queue(worker, compare, writes, true);
    else if (compare == RG_COMPARE_LESS && writes)
        test_queue(worker, RG_COMPARE_LESS, true, false);
    else if (compare == RG_COMPARE_LESS_EQUAL && writes)
        test_queue(worker, RG_COMPARE_LESS_EQUAL, true, false);
    else if (compare == RG_COMPARE_LESS)
        test_queue(worker, RG_COMPARE_LESS, false, false);
    else
        test_queue(worker, compare, writes, false);
}

void RG_ISA(rg_drop_empty_stamps)(rg_worker *worker)
{
    test_queue(worker, RG_COMPARE_OFF, false, LANES == 1 && worker->job->needs_quads);
}

void RG_ISA(rg_test_batch_depth)(rg_worker *worker, source depths)
{
    rg_compare compare = worker->job->command->draw.depth_test;
    depth_writes writes = depth_writes_of(worker);
    for (rg_stamp *stamp = worker->batch.stamps, *end = stamp + worker->batch.stamp_count; stamp < end;
         stamp++)
        *stamp = test_depth(worker, compare, *stamp, next_vector(&depths), next_writes(&writes));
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
