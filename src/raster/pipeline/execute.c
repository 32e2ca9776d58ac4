/* Running a kernel's steps over a batch: control flow, variables and discards. */
#include "raster/pipeline/pipeline.h"

RG_INLINE bool any_lane(lanes_u signs)
{
    return mask_bits(mask_of_sign(signs)) != 0;
}

static bool is_fragment_batch(const rg_worker *worker)
{
    return worker->batch.stamp_count != 0;
}

/* Only what the picture needs runs, so that the shape of a stamp never shows. */
void RG_ISA(rg_activate)(const rg_worker *worker, const rg_step *step)
{
    uint32_t *mask = worker->memory + step->result;
    const rg_batch *batch = &worker->batch;
    size_t stamp_count = batch->stamp_count, count = stamp_count ? stamp_count * LANES : batch->vertex_count;
    bool with_helpers = worker->job->needs_quads && step->immediate == RG_ACTIVATE_NEEDED;
    fill(mask, count, SIGN_BIT);
    for (size_t lane = count; lane < batch->lanes; lane++)
        mask[lane] = 0;
    for (size_t stamp = 0; stamp < (batch->is_solid ? 0 : stamp_count); stamp++) {
        uint32_t lanes = stamp_lanes(batch->stamps[stamp]);
        if (with_helpers)
            lanes = LANES == 1 ? 1 : whole_quads(lanes);
        store(mask + stamp * LANES, choose(mask_from_bits(lanes), splat(SIGN_BIT), splat(0)));
    }
}

/* Opens a construct; false if no lane enters it. */
static bool enter(const rg_worker *worker, const rg_step *step)
{
    uint32_t *mask = worker->memory + step->result;
    source condition = source_of(worker, step->operands[0]);
    uint32_t always = step->op == RG_OP_IF ? 0 : SIGN_BIT;
    lanes_u entered = splat(0);
    FOR_EACH_VECTOR (lane, worker->batch.lanes) {
        lanes_u inside = load(mask - RG_REGISTER_WORDS + lane) & (next_vector(&condition) | always);
        store(mask + lane, inside);
        entered |= inside;
    }
    return any_lane(entered);
}

/* Takes the lanes of the step's condition out of `levels` constructs; false if the innermost is empty. */
static bool leave(const rg_worker *worker, const rg_step *step, uint32_t levels)
{
    uint32_t *innermost = worker->memory + step->result;
    lanes_u remaining = splat(0);
    /* From the outside in, because the innermost mask says who leaves. */
    for (size_t level = levels; level-- > 0;) {
        uint32_t *mask = innermost - level * RG_REGISTER_WORDS;
        source condition = source_of(worker, step->operands[0]);
        remaining = splat(0);
        FOR_EACH_VECTOR (lane, worker->batch.lanes) {
            lanes_u staying = load(mask + lane) & ~(load(innermost + lane) & next_vector(&condition));
            store(mask + lane, staying);
            remaining |= staying;
        }
    }
    return any_lane(remaining);
}

/* False once nothing is left to write. */
static bool discard(rg_worker *worker, const rg_step *step)
{
    rg_batch *batch = &worker->batch;
    source condition = source_of(worker, step->operands[0]);
    const uint32_t *mask = step->mask ? worker->memory + step->mask : NULL;
    bool trims = step->op == RG_OP_TRIM;
    uint32_t remaining = 0, trimmed = 0;
    for (size_t i = 0, count = batch->stamp_count; i < count; i++) {
        lanes_u leaving = next_vector(&condition) & (mask ? load(mask + i * LANES) : splat(SIGN_BIT));
        uint32_t lanes = mask_bits(mask_of_sign(leaving));
        rg_stamp stamp = batch->stamps[i];
        if (trims) {
            trimmed += count_lanes(stamp & lanes);
            if (worker->pass->maps)
                RG_ISA(rg_count_overdraw)(worker, stamp_keeping(stamp, lanes), -1);
        }
        batch->stamps[i] = stamp & ~lanes;
        remaining |= stamp & ~lanes;
    }
    worker->fragments -= trimmed;
    if (worker->tracer && trimmed)
        worker->tracer->trimmed = true;
    if (step->result)
        leave(worker, step, worker->job->needs_quads ? step->immediate : step->length + 1);
    return stamp_lanes(remaining) != 0;
}

static bool will_be_written(const rg_worker *worker, uint32_t lane)
{
    return !is_fragment_batch(worker) || worker->batch.stamps[lane / LANES] >> lane % LANES & 1;
}

static bool helps_a_neighbour(const rg_worker *worker, const uint32_t *mask, uint32_t lane)
{
    const uint32_t neighbours[3] = {lane ^ 1, lane ^ QUAD_ROW, lane ^ 1 ^ QUAD_ROW};
    for (size_t i = 0; i < 3; i++)
        if (mask[neighbours[i]] >> 31 && will_be_written(worker, neighbours[i]))
            return true;
    return false;
}

/* Stops the helper lanes of a long loop, or the whole replay if a real lane is past the limit. */
static void limit_iterations(rg_worker *worker, const rg_step *step)
{
    uint32_t *mask = worker->memory + step->result;
    const uint32_t *counts = worker->memory + worker->kernel->iterations;
    for (uint32_t lane = 0; lane < worker->batch.lanes; lane++) {
        if (!(mask[lane] >> 31) || counts[lane] <= RG_HELPER_ITERATIONS)
            continue;
        if (!will_be_written(worker, lane))
            mask[lane] = helps_a_neighbour(worker, mask, lane) ? mask[lane] : 0;
        else if (counts[lane] > RG_MAX_ITERATIONS)
            worker->endless_loop = step;
    }
}

/* Ends a turn of a loop; false if no lane goes round again. */
static bool repeat(rg_worker *worker, const rg_step *step)
{
    const uint32_t *mask = worker->memory + step->result;
    uint32_t *counts = worker->memory + worker->kernel->iterations;
    bool has_helpers = is_fragment_batch(worker) && worker->job->needs_quads;
    uint32_t unchecked = has_helpers ? RG_HELPER_ITERATIONS : RG_MAX_ITERATIONS;
    lanes_u running = splat(0), overdue = splat(0);
    FOR_EACH_VECTOR (lane, worker->batch.lanes) {
        lanes_u active = load(mask + lane);
        lanes_u count = load(counts + lane) + (active >> 31);
        store(counts + lane, count);
        running |= active;
        overdue |= active & (unchecked - count);
    }
    if (any_lane(overdue))
        limit_iterations(worker, step);
    return any_lane(running) && !worker->endless_loop;
}

static void set_variable(const rg_worker *worker, const rg_step *step)
{
    rg_step as_arithmetic = {.op = RG_STEP_COPY, .result = step->result, .operands = {step->operands[0]}};
    if (step->mask) {
        as_arithmetic.op = RG_OP_SELECT;
        as_arithmetic.operands[0] = (rg_operand){step->mask, GROUP};
        as_arithmetic.operands[1] = step->operands[0];
        as_arithmetic.operands[2] = (rg_operand){step->result, GROUP};
    }
    RG_ISA(rg_compute)(&as_arithmetic, &as_arithmetic + 1, worker->memory, worker->batch.lanes);
}

/* Fills `offsets` with the word that each lane's index chooses, from the array's first variable. */
static void locate_elements(const rg_worker *worker, const rg_step *step, uint32_t *offsets)
{
    source index = source_of(worker, step->operands[0]);
    lanes_i last = splat_i((int32_t)step->length - 1);
    FOR_EACH_VECTOR (lane, worker->batch.lanes) {
        lanes_i element = i_min(i_max((lanes_i)next_vector(&index), splat_i(0)), last);
        store(offsets + lane, (lanes_u)element * RG_REGISTER_WORDS + lane_numbers() + (uint32_t)lane);
    }
}

static void access_array(rg_worker *worker, const rg_step *step)
{
    uint32_t *memory = worker->memory, *offsets = worker->scratch[0];
    locate_elements(worker, step, offsets);
    if (step->op == RG_OP_GET_AT) {
        FOR_EACH_VECTOR (lane, worker->batch.lanes)
            store(memory + step->result + lane, gather(memory + step->operands[1].offset, offsets + lane));
        return;
    }
    for (uint32_t lane = 0; lane < worker->batch.lanes; lane++)
        if (!step->mask || memory[step->mask + lane] >> 31)
            memory[step->result + offsets[lane]] = rg_lane_of(memory, step->operands[1], lane);
}

static void differentiate(rg_worker *worker, const rg_step *step)
{
    const uint32_t *values = spread(worker, step->operands[0], worker->scratch[1]);
    uint32_t *result = worker->memory + step->result;
    uint32_t distance = step->op == RG_OP_DDX ? 1 : QUAD_ROW;
    FOR_EACH_VECTOR (lane, worker->batch.lanes)
        store_f(result + lane, quad_difference(values, lane, distance));
}

RG_INLINE void define_value(rg_worker *worker, const rg_step *step)
{
    uint32_t op = step->op;
    if ((op != RG_OP_CONSTANT && op <= RG_OP_TARGET_COLOR) || op == RG_OP_TEXTURE_WORD ||
        op == RG_OP_TEXTURE_FOUR || (op >= RG_OP_TARGET_PLANE && op <= RG_OP_POINT_COORD))
        RG_ISA(rg_read_input)(worker, step);
    else if (op >= RG_OP_SAMPLE && op <= RG_OP_TEXTURE_LEVELS)
        RG_ISA(rg_read_texture)(worker, step);
    else if (op == RG_OP_DDX || op == RG_OP_DDY)
        differentiate(worker, step);
    else if (op == RG_OP_GET_AT)
        access_array(worker, step);
    else
        RG_ISA(rg_compute)(step, step + 1, worker->memory, worker->batch.lanes);
}

bool RG_ISA(rg_execute)(rg_worker *worker, const rg_step *steps, uint32_t count)
{
    for (uint32_t next = 0; next < count;) {
        if (!worker->tracer)
            next = (uint32_t)(RG_ISA(rg_compute)(steps + next, steps + count, worker->memory,
                                                 worker->batch.lanes) -
                              steps);
        if (next == count)
            break;
        const rg_step *step = &steps[next++];
        bool jumps = false;
        switch (step->op) {
        case RG_STEP_ACTIVATE: RG_ISA(rg_activate)(worker, step); break;
        case RG_STEP_COPY: define_value(worker, step); break;
        case RG_OP_SET: set_variable(worker, step); break;
        case RG_OP_SET_AT: access_array(worker, step); break;
        case RG_OP_BLOCK:
        case RG_OP_IF:
        case RG_OP_LOOP: jumps = !enter(worker, step); break;
        case RG_OP_BREAK: jumps = !leave(worker, step, step->immediate); break;
        case RG_STEP_REPEAT:
            jumps = repeat(worker, step);
            if (worker->endless_loop)
                return false;
            break;
        case RG_OP_DISCARD:
        case RG_OP_TRIM:
            if (!discard(worker, step))
                return true;
            break;
        case RG_OP_TEXTURE_NOTE:
            if (worker->tracer)
                rg_tracer_note(worker->tracer, step, worker->memory, worker->pass,
                               &worker->job->command->draw);
            break;
        default:
            if (worker->tracer)
                rg_tracer_begin_step(worker->tracer, step, worker->memory);
            define_value(worker, step);
            if (worker->tracer)
                rg_tracer_end_step(worker->tracer, step, worker->memory);
        }
        if (jumps)
            next = step->jump;
    }
    return true;
}

void RG_ISA(rg_compute_slots)(rg_worker *worker, const rg_job_stage *stage, uint32_t *values)
{
    const rg_kernel *kernel = stage->kernel;
    for (size_t i = 0; i < kernel->slot_count; i++) {
        rg_slot slot = kernel->slots[i];
        fill(worker->memory + i * GROUP, GROUP,
             slot.kind == RG_SLOT_UNIFORM ? stage->uniforms[slot.value] : slot.value);
    }
    worker->bound = NULL;
    worker->kernel = kernel;
    worker->batch.lanes = GROUP;
    RG_ISA(rg_execute)(worker, kernel->prologue, kernel->prologue_count);
    for (size_t i = 0; values && i < kernel->slot_count; i++)
        values[i] = worker->memory[i * GROUP];
}
