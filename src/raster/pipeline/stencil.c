/* The stencil test, with the depth test that decides its action. Stamps pass through in primitive order. */
#include "raster/pipeline/tests.h"

/* An action gives ((stored & a) ^ b) + c. One word holds a and b as its low bytes and c as its top byte, so
   that each lane can choose its own action. */
enum { FLIP_SHIFT = 8, SATURATES = 1 << 16, STEP_SHIFT = 24 };

static uint32_t action_word(rg_stencil_action action, uint32_t reference)
{
    const uint32_t up = 1u << STEP_SHIFT, down = 255u << STEP_SHIFT;
    switch (action) {
    case RG_STENCIL_KEEP: return 255;
    case RG_STENCIL_ZERO: return 0;
    case RG_STENCIL_REPLACE: return reference << FLIP_SHIFT;
    case RG_STENCIL_INCREMENT: return 255 | up | SATURATES;
    case RG_STENCIL_DECREMENT: return 255 | down | SATURATES;
    case RG_STENCIL_INCREMENT_WRAP: return 255 | up;
    case RG_STENCIL_DECREMENT_WRAP: return 255 | down;
    default: return 255 | 255 << FLIP_SHIFT;
    }
}

typedef struct {
    rg_compare compare;
    uint32_t reference, read_mask, write_mask;
    uint32_t fail, depth_fail, pass;
} face;

static face face_of(const rg_stencil *given)
{
    uint32_t read_mask = given->ignore_bits ^ 255u;
    return (face){
        .compare = given->compare,
        .reference = given->reference & read_mask,
        .read_mask = read_mask,
        .write_mask = given->keep_bits ^ 255u,
        .fail = action_word(given->fail, given->reference),
        .depth_fail = action_word(given->depth_fail, given->reference),
        .pass = action_word(given->pass, given->reference),
    };
}

RG_INLINE lanes_u act(lanes_u action, lanes_u stored)
{
    lanes_u result =
        (((stored & action) ^ action >> FLIP_SHIFT) & 255) + (lanes_u)((lanes_i)action >> STEP_SHIFT);
    /* Bit 8 is set only by passing 255 or 0. */
    return choose(mask_of_sign(result << 23 & action << 15), stored, result);
}

RG_INLINE rg_stamp test_stamp(rg_worker *worker, const face *side, rg_compare depth_test, rg_stamp stamp,
                              lanes_u depth, lanes_mask writes_depth)
{
    uint32_t *stencils = worker->planes[RG_PLANE_STENCIL] + stamp_offset(stamp);
    lanes_u stored = load(stencils);
    lanes_mask passed = passes(side->compare, splat(side->reference), stored & side->read_mask);
    rg_stamp kept = stamp_keeping(stamp, mask_bits(passed));
    if (worker->tracer && stamp_lanes(stamp) && !stamp_lanes(kept))
        worker->tracer->event.outcome = RG_OUTCOME_STENCIL;
    if (depth_test != RG_COMPARE_OFF)
        kept = test_depth(worker, depth_test, kept, depth, writes_depth);
    lanes_u action = choose(mask_from_bits(kept), splat(side->pass),
                            choose(passed, splat(side->depth_fail), splat(side->fail)));
    lanes_u changes = (stored ^ act(action, stored)) & side->write_mask;
    store(stencils, choose(mask_from_bits(stamp), stored ^ changes, stored));
    return kept;
}

void RG_ISA(rg_test_queue_stencil)(rg_worker *worker)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    const face sides[2] = {face_of(&draw->back_stencil), face_of(&draw->stencil)};
    rg_compare depth_test = draw->depth_test;
    lanes_mask writes = mask_from_bits(draw->keep_depth ? 0 : ALL_LANES);
    rg_stamp *stamp = worker->queue;
    for (const rg_stamp_run *run = worker->runs, *end = run + worker->run_count; run < end; run++) {
        const face side = sides[faces_front(worker, run->setup)];
        plane z = plane_of(&worker->setups.z, run->setup);
        position corner = first_stamp_of(&worker->setups, run->setup);
        for (const rg_stamp *last = stamp + run->count; stamp < last; stamp++)
            *stamp =
                test_stamp(worker, &side, depth_test, *stamp, depth_at(worker, z, *stamp, corner), writes);
    }
    RG_ISA(rg_drop_empty_stamps)(worker);
}

void RG_ISA(rg_test_batch_stencil)(rg_worker *worker, source depths)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    const face sides[2] = {face_of(&draw->back_stencil), face_of(&draw->stencil)};
    depth_writes writes = depth_writes_of(worker);
    rg_stamp *stamp = worker->batch.stamps, *end = stamp + worker->batch.stamp_count;
    for (const rg_stamp_run *run = worker->batch.runs; stamp < end; run++) {
        const face *side = &sides[faces_front(worker, run->setup)];
        for (uint32_t i = 0; i < run->count && stamp < end; i++, stamp++)
            *stamp = test_stamp(worker, side, draw->depth_test, *stamp, next_vector(&depths),
                                next_writes(&writes));
    }
}
