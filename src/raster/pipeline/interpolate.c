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

/* The weights of a primitive's second and third vertex. */
typedef struct {
    plane second, third, q;
    position corner;
    bool perspective;
} weighing;

RG_INLINE weighing weighing_of(const rg_setups *setups, size_t setup, bool affine)
{
    bool perspective = setups->perspective[setup];
    const rg_planes *weights = affine && perspective ? setups->affine_weights : setups->weights;
    return (weighing){plane_of(&weights[0], setup), plane_of(&weights[1], setup), plane_of(&setups->q, setup),
                      first_stamp_of(setups, setup), perspective && !affine};
}

RG_INLINE void weigh(const rg_worker *worker, const weighing *planes, rg_stamp stamp, lanes_f weights[2])
{
    position at = stamp_position(worker, stamp, planes->corner);
    weights[0] = plane_at(planes->second, at);
    weights[1] = plane_at(planes->third, at);
    if (planes->perspective) {
        lanes_f w = 1.0f / plane_at(planes->q, at);
        weights[0] *= w;
        weights[1] *= w;
    }
}

typedef struct {
    float first, to_second, to_third;
} slopes;

RG_INLINE slopes slopes_of(const rg_varying_setups *varying, size_t setup)
{
    return (slopes){rg_float_of(varying->first[setup]), rg_float_of(varying->to_second[setup]),
                    rg_float_of(varying->to_third[setup])};
}

/* Of a constant this would spoil infinity and -0, so constants are copied. */
RG_INLINE lanes_f value_at(slopes varying, const lanes_f weights[2])
{
    return varying.first + weights[0] * varying.to_second + weights[1] * varying.to_third;
}

/* For small primitives: no branch depends on which varyings are constant. */
RG_INLINE void interpolate_stamp(const rg_worker *worker, span run, bool affine, size_t first, size_t end)
{
    const rg_varying_setups *varyings = worker->setups.varyings;
    weighing planes = weighing_of(&worker->setups, run.setup, affine);
    lanes_f weights[2];
    weigh(worker, &planes, *run.stamps, weights);
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++) {
        slopes varying = slopes_of(&varyings[i], run.setup);
        store_f(run.registers + i * RG_REGISTER_WORDS,
                choose_f(mask_of_sign(splat(varyings[i].constant[run.setup])), splat_f(varying.first),
                         value_at(varying, weights)));
    }
}

RG_INLINE void interpolate_chosen(const rg_worker *worker, span run, weighing planes, const uint32_t *chosen,
                                  size_t count)
{
    slopes varyings[AT_ONCE];
    uint32_t *registers[AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        varyings[i] = slopes_of(&worker->setups.varyings[chosen[i]], run.setup);
        registers[i] = run.registers + (size_t)chosen[i] * RG_REGISTER_WORDS;
    }
    for (size_t stamp = 0; stamp < run.count; stamp++) {
        lanes_f weights[2];
        weigh(worker, &planes, run.stamps[stamp], weights);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            store_f(registers[i] + stamp * LANES, value_at(varyings[i], weights));
    }
}

RG_INLINE void interpolate_count(const rg_worker *worker, span run, bool affine, const uint32_t *chosen,
                                 size_t count)
{
    weighing planes = weighing_of(&worker->setups, run.setup, affine);
    /* The two calls give the loop a copy without the branch. */
    if (planes.perspective)
        interpolate_chosen(worker, run, planes, chosen, count); /* NOLINT(bugprone-branch-clone) */
    else
        interpolate_chosen(worker, run, planes, chosen, count);
}

static void interpolate_range(const rg_worker *worker, span run, bool affine, uint32_t next, uint32_t end)
{
    while (next < end) {
        uint32_t chosen[AT_ONCE], count = 0;
        for (; next < end && count < AT_ONCE; next++) {
            const rg_varying_setups *varying = &worker->setups.varyings[next];
            if (varying->constant[run.setup])
                fill(run.registers + (size_t)next * RG_REGISTER_WORDS, run.count * LANES,
                     varying->first[run.setup]);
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

RG_INLINE bool all_vary(const rg_setups *setups, size_t setup, size_t count)
{
    uint32_t constant = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        constant |= setups->varyings[i].constant[setup];
    return !constant;
}

/* `few` is the number of varyings if they are all smooth and fit one evaluation, and otherwise 0. */
RG_INLINE void interpolate_runs(const rg_worker *worker, uint32_t few)
{
    static const uint32_t in_order[AT_ONCE] = {0, 1, 2, 3};
    const rg_kernel *kernel = worker->kernel;
    const rg_batch *batch = &worker->batch;
    uint32_t smooth = few ? few : kernel->smooth_count, all = few ? few : smooth + kernel->affine_count;
    span run = {.stamps = batch->stamps, .registers = worker->memory + kernel->first_register};
    for (const rg_stamp_run *next = batch->runs, *end = next + batch->run_count; next < end; next++) {
        run.setup = next->setup;
        run.count = next->count;
        if (run.count == 1) {
            interpolate_stamp(worker, run, false, 0, smooth);
            if (all > smooth)
                interpolate_stamp(worker, run, true, smooth, all);
        } else if (few && all_vary(&worker->setups, run.setup, few)) {
            interpolate_count(worker, run, false, in_order, few);
        } else {
            interpolate_range(worker, run, false, 0, smooth);
            if (all > smooth)
                interpolate_range(worker, run, true, smooth, all);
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

RG_INLINE void interpolate_plane(const rg_worker *worker, const rg_planes *planes, bool depth,
                                 uint32_t *result)
{
    const rg_batch *batch = &worker->batch;
    const rg_stamp *stamp = batch->stamps;
    for (const rg_stamp_run *run = batch->runs, *end = run + batch->run_count; run < end; run++) {
        plane values = plane_of(planes, run->setup);
        position corner = first_stamp_of(&worker->setups, run->setup);
        for (const rg_stamp *last = stamp + run->count; stamp < last; stamp++, result += LANES) {
            lanes_f value = plane_at(values, stamp_position(worker, *stamp, corner));
            store_f(result, depth ? f_saturate(value) : value);
        }
    }
}

void RG_ISA(rg_interpolate_z)(const rg_worker *worker, uint32_t *result)
{
    interpolate_plane(worker, &worker->setups.z, true, result);
}

void RG_ISA(rg_interpolate_q)(const rg_worker *worker, uint32_t *result)
{
    interpolate_plane(worker, &worker->setups.q, false, result);
}

void RG_ISA(rg_interpolate_point_coord)(const rg_worker *worker, uint32_t axis, uint32_t *result)
{
    if (worker->job->kind == RG_POINT)
        interpolate_plane(worker, &worker->setups.weights[axis], false, result);
    else
        fill(result, worker->batch.lanes, 0);
}
