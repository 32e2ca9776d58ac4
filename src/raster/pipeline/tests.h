/* What the alpha, depth and stencil tests share. */
#ifndef RG_RASTER_PIPELINE_TESTS_H
#define RG_RASTER_PIPELINE_TESTS_H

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

RG_INLINE lanes_u depth_at(const rg_worker *worker, plane z, rg_stamp stamp, position corner)
{
    return as_u(f_saturate(plane_at(z, stamp_position(worker, stamp, corner))));
}

/* Which lanes of a shaded batch may write their depth. */
typedef struct {
    source condition;
    uint32_t always, allowed;
} depth_writes;

RG_INLINE depth_writes depth_writes_of(const rg_worker *worker)
{
    const rg_kernel *kernel = worker->kernel;
    return (depth_writes){source_of(worker, kernel->outputs[RG_OUTPUT_DEPTH_WRITE]),
                          kernel->has_output[RG_OUTPUT_DEPTH_WRITE] ? 0 : SIGN_BIT,
                          worker->job->command->draw.keep_depth ? 0 : SIGN_BIT};
}

RG_INLINE lanes_mask next_writes(depth_writes *writes)
{
    return mask_of_sign((next_vector(&writes->condition) | writes->always) & writes->allowed);
}

#endif
