/* Varyings, depth and 1 / w at the pixels of a batch. */
#include "raster/pipeline/pipeline.h"

enum { AT_ONCE = 4 }; /* varyings that share one evaluation of the weights */

/* One run's place in the batch. */
typedef struct {
    size_t setup;
    const rg_stamp *stamps;
    size_t count;
    uint32_t *registers; /* the first varying's, at the run's first lane */
} span;

/* first + w1 (second - first) + w2 (third - first): a value shared by all three stays exact. */
RG_INLINE void interpolate(const rg_worker *worker, span run, const rg_planes weights[2], bool perspective,
                           const uint32_t *chosen, size_t count)
{
    const rg_setups *setups = &worker->setups;
    float first[AT_ONCE], to_second[AT_ONCE], to_third[AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        first[i] = rg_float_of(varyings_of(worker, run.setup, 0)[chosen[i]]);
        to_second[i] = rg_float_of(varyings_of(worker, run.setup, 1)[chosen[i]]) - first[i];
        to_third[i] = rg_float_of(varyings_of(worker, run.setup, 2)[chosen[i]]) - first[i];
    }
    plane second = plane_of(&weights[0], run.setup), third = plane_of(&weights[1], run.setup),
          q = plane_of(&setups->q, run.setup);
    position corner = first_stamp_of(setups, run.setup);
    for (size_t stamp = 0; stamp < run.count; stamp++) {
        position at = stamp_position(worker, run.stamps[stamp], corner);
        lanes_f w1 = plane_at(second, at), w2 = plane_at(third, at);
        if (perspective) {
            lanes_f w = 1.0f / plane_at(q, at);
            w1 *= w;
            w2 *= w;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            store_f(run.registers + (size_t)chosen[i] * RG_REGISTER_WORDS + stamp * LANES,
                    first[i] + w1 * to_second[i] + w2 * to_third[i]);
    }
}

RG_INLINE void interpolate_count(const rg_worker *worker, span run, bool affine, const uint32_t *chosen,
                                 size_t count)
{
    const rg_setups *setups = &worker->setups;
    if (setups->perspective[run.setup] && !affine)
        interpolate(worker, run, setups->weights, true, chosen, count);
    else
        interpolate(worker, run, setups->perspective[run.setup] ? setups->affine_weights : setups->weights,
                    false, chosen, count);
}

static void interpolate_range(const rg_worker *worker, span run, bool affine, uint32_t next, uint32_t end)
{
    while (next < end) {
        uint32_t chosen[AT_ONCE], count = 0;
        for (; next < end && count < AT_ONCE; next++) {
            if (next < 32 && worker->setups.constant_varyings[run.setup] >> next & 1)
                fill(run.registers + (size_t)next * RG_REGISTER_WORDS, run.count * LANES,
                     varyings_of(worker, run.setup, 0)[next]);
            else
                chosen[count++] = next;
        }
        switch (count) {
        case 1: interpolate_count(worker, run, affine, chosen, 1); break;
        case 2: interpolate_count(worker, run, affine, chosen, 2); break;
        case 3: interpolate_count(worker, run, affine, chosen, 3); break;
        case 4: interpolate_count(worker, run, affine, chosen, 4); break;
        default: break;
        }
    }
}

/* `few` is the number of varyings if they are all smooth and fit one evaluation, and otherwise 0. */
RG_INLINE void interpolate_runs(const rg_worker *worker, size_t few)
{
    static const uint32_t in_order[AT_ONCE] = {0, 1, 2, 3};
    const rg_kernel *kernel = worker->kernel;
    const rg_batch *batch = &worker->batch;
    span run = {.stamps = batch->stamps, .registers = worker->memory + kernel->first_register};
    for (const rg_stamp_run *next = batch->runs, *end = next + batch->run_count; next < end; next++) {
        run.setup = next->setup;
        run.count = next->count;
        if (few && !worker->setups.constant_varyings[run.setup]) {
            interpolate_count(worker, run, false, in_order, few);
        } else {
            interpolate_range(worker, run, false, 0, kernel->smooth_count);
            interpolate_range(worker, run, true, kernel->smooth_count,
                              kernel->smooth_count + kernel->affine_count);
        }
        run.stamps += run.count;
        run.registers += run.count * LANES;
    }
}

void RG_ISA(rg_interpolate_varyings)(rg_worker *worker)
{
    switch (worker->kernel->affine_count ? UINT32_MAX : worker->kernel->smooth_count) {
    case 0: break;
    case 1: interpolate_runs(worker, 1); break;
    case 2: interpolate_runs(worker, 2); break;
    case 3: interpolate_runs(worker, 3); break;
    case 4: interpolate_runs(worker, 4); break;
    default: interpolate_runs(worker, 0);
    }
}

RG_INLINE void interpolate_plane(const rg_worker *worker, bool depth, uint32_t *result)
{
    const rg_batch *batch = &worker->batch;
    const rg_stamp *stamp = batch->stamps;
    for (const rg_stamp_run *run = batch->runs, *end = run + batch->run_count; run < end; run++) {
        plane values = plane_of(depth ? &worker->setups.z : &worker->setups.q, run->setup);
        position corner = first_stamp_of(&worker->setups, run->setup);
        for (const rg_stamp *last = stamp + run->count; stamp < last; stamp++, result += LANES) {
            lanes_f value = plane_at(values, stamp_position(worker, *stamp, corner));
            store_f(result, depth ? f_saturate(value) : value);
        }
    }
}

void RG_ISA(rg_interpolate_z)(const rg_worker *worker, uint32_t *result)
{
    interpolate_plane(worker, true, result);
}

void RG_ISA(rg_interpolate_q)(const rg_worker *worker, uint32_t *result)
{
    interpolate_plane(worker, false, result);
}
