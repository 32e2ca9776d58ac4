/* Varyings, depth and 1 / w at the pixels of a batch. */
#include "raster/pipeline/plane_terms.h"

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
    bool tabulated; /* the worker has their terms */
} weighing;

RG_INLINE weighing weighing_of(const rg_setups *setups, size_t setup, bool affine)
{
    bool perspective = setups->perspective[setup];
    const rg_planes *weights = affine && perspective ? setups->affine_weights : setups->weights;
    return (weighing){plane_of(&weights[0], setup), plane_of(&weights[1], setup),
                      plane_of(&setups->q, setup),  first_stamp_of(setups, setup),
                      perspective && !affine,       false};
}

RG_INLINE void weigh(const rg_worker *worker, const weighing *planes, rg_stamp stamp, lanes_f weights[2])
{
    position at = stamp_position(worker, stamp, planes->corner);
    bool tabulated = planes->tabulated;
    weights[0] = tabulated ? sum_of_terms(&worker->weight_terms[0], stamp) : plane_at(planes->second, at);
    weights[1] = tabulated ? sum_of_terms(&worker->weight_terms[1], stamp) : plane_at(planes->third, at);
    if (planes->perspective) {
        lanes_f w = 1.0f / (tabulated ? sum_of_terms(&worker->q_terms, stamp) : plane_at(planes->q, at));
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

/* A solid batch needs no look at its stamps. Each division comes a row early, so that nothing waits for it.
 */
RG_INLINE void interpolate_rows(const rg_worker *worker, span run, bool perspective, const slopes *varyings,
                                uint32_t *const *registers, size_t count)
{
    enum { ROW = STAMP_COLUMNS * LANES };
    const rg_plane_terms *terms = worker->weight_terms, *q = &worker->q_terms;
    size_t row = (size_t)stamp_row(*run.stamps) * LANES, end = run.count * LANES;
    lanes_f w[STAMP_COLUMNS];
    FOR_EACH_VECTOR (lane, perspective ? ROW : 0)
        w[lane / LANES] = 1.0f / (load_f(q->columns + lane) + load_f(q->rows + row));
    for (size_t done = 0; done < end; done += ROW, row += LANES) {
        lanes_f second = load_f(terms[0].rows + row), third = load_f(terms[1].rows + row);
        bool is_last = done + ROW == end;
        lanes_f next_q = load_f(q->rows + row + (is_last ? 0 : LANES));
#pragma GCC unroll 2
        for (size_t lane = 0; lane < ROW; lane += LANES) {
            lanes_f weights[2] = {load_f(terms[0].columns + lane) + second,
                                  load_f(terms[1].columns + lane) + third};
            if (perspective) {
                weights[0] *= w[lane / LANES];
                weights[1] *= w[lane / LANES];
                if (!is_last)
                    w[lane / LANES] = 1.0f / (load_f(q->columns + lane) + next_q);
            }
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++)
                store_f(registers[i] + done + lane, value_at(varyings[i], weights));
        }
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
    if (planes.tabulated && worker->batch.is_solid) {
        interpolate_rows(worker, run, planes.perspective, varyings, registers, count);
        return;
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
    planes.tabulated = !affine && worker->tabulated == run.setup + 1;
    /* Each call gives the loop a copy without the branches. */
    /* NOLINTBEGIN(bugprone-branch-clone) */
    if (planes.tabulated && planes.perspective)
        interpolate_chosen(worker, run, planes, chosen, count);
    else if (planes.tabulated)
        interpolate_chosen(worker, run, planes, chosen, count);
    else if (planes.perspective)
        interpolate_chosen(worker, run, planes, chosen, count);
    else
        interpolate_chosen(worker, run, planes, chosen, count);
    /* NOLINTEND(bugprone-branch-clone) */
}

/* One loop serves a whole constant colour, because the end of each is mispredicted. */
RG_INLINE void fill_constants(const rg_varying_setups *varyings, span run, size_t first, size_t count)
{
    uint32_t *registers = run.registers + first * RG_REGISTER_WORDS, values[AT_ONCE];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        values[i] = varyings[first + i].first[run.setup];
    FOR_EACH_VECTOR (lane, run.count * LANES) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            store(registers + i * RG_REGISTER_WORDS + lane, splat(values[i]));
    }
}

static void interpolate_range(const rg_worker *worker, span run, bool affine, uint32_t next, uint32_t end)
{
    const rg_varying_setups *varyings = worker->setups.varyings;
    while (next < end) {
        uint32_t chosen[AT_ONCE], count = 0;
        for (; next < end && count < AT_ONCE; next++) {
            const rg_varying_setups *varying = &varyings[next];
            if (!varying->constant[run.setup]) {
                chosen[count++] = next;
            } else if (end - next >= AT_ONCE && varying[1].constant[run.setup] &
                                                    varying[2].constant[run.setup] &
                                                    varying[3].constant[run.setup]) {
                fill_constants(varyings, run, next, AT_ONCE);
                next += AT_ONCE - 1;
            } else {
                fill(run.registers + (size_t)next * RG_REGISTER_WORDS, run.count * LANES,
                     varying->first[run.setup]);
            }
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

static void tabulate_weights(rg_worker *worker, size_t setup)
{
    const rg_setups *setups = &worker->setups;
    worker->tabulated = (uint32_t)setup + 1;
    for (size_t vertex = 0; vertex < 2; vertex++)
        tabulate(setups, setup, &setups->weights[vertex], &worker->weight_terms[vertex]);
    if (setups->perspective[setup])
        tabulate(setups, setup, &setups->q, &worker->q_terms);
}

/* `few` is the number of varyings if they are all smooth and fit one evaluation, and otherwise 0. */
RG_INLINE void interpolate_runs(rg_worker *worker, uint32_t few)
{
    static const uint32_t in_order[AT_ONCE] = {0, 1, 2, 3};
    const rg_kernel *kernel = worker->kernel;
    const rg_batch *batch = &worker->batch;
    uint32_t smooth = few ? few : kernel->smooth_count, all = few ? few : smooth + kernel->affine_count;
    span run = {.stamps = batch->stamps, .registers = worker->memory + kernel->first_register};
    for (const rg_stamp_run *next = batch->runs, *end = next + batch->run_count; next < end; next++) {
        run.setup = next->setup;
        run.count = next->count;
        if ((run.count >= LONG_RUN || batch->is_solid) && worker->tabulated != run.setup + 1)
            tabulate_weights(worker, run.setup);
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
