/* Running a stage's kernel over a batch: as compiled code where there is some, or else step by step. */
#include "raster/compile/compiled.h"
#include "raster/pipeline/pipeline.h"

static const void *buffer_table(const rg_worker *worker, rg_table_kind kind, uint32_t binding)
{
    static const uint32_t zeros[4];
    static const rg_buffer_desc blank = {zeros, 4};
    const rg_buffer_desc *buffer =
        &worker->pass->frame->buffers[worker->job->command->draw.buffers[binding].id - 1];
    if (kind >= RG_TABLE_SQUARES && buffer->word_count < 4)
        buffer = &blank;
    return kind == RG_TABLE_BUFFER || kind == RG_TABLE_SQUARES ? buffer->words : &buffer->word_count;
}

static const void *table_of(const rg_worker *worker, rg_table_kind kind, uint32_t binding)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    if (kind <= RG_TABLE_ARRAYS)
        return kind == RG_TABLE_UNIFORMS ? draw->uniforms : worker->memory;
    if (kind < RG_TABLE_TEXTURE)
        return buffer_table(worker, kind, binding);
    const rg_prepared_texture *texture = worker->pass->textures[draw->textures[binding].texture.id - 1];
    switch (kind) {
    case RG_TABLE_TEXELS: return texture->texels;
    case RG_TABLE_FOOTPRINTS: return texture->footprints[rg_border_kind(&draw->textures[binding].sampler)];
    case RG_TABLE_TEXTURE_WORDS: return texture->words;
    default: return texture;
    }
}

static bool run_phases(const rg_worker *worker, const rg_compiled *compiled, uint32_t lanes)
{
    const void *tables[RG_TABLES];
    for (uint32_t i = 0; i < compiled->table_count; i++) {
        uint32_t number = compiled->tables[i];
        tables[number] = table_of(worker, number / RG_MAX_BINDINGS, number % RG_MAX_BINDINGS);
    }
    lanes = (lanes + compiled->group_lanes - 1) & -compiled->group_lanes;
    for (const rg_phase *phase = compiled->phases, *end = phase + compiled->phase_count; phase < end; phase++)
        if (!phase->run(worker->memory, worker->memory, tables, lanes >> __builtin_ctz(phase->group_lanes),
                        phase->constants, worker->memory + compiled->spills))
            return false;
    return true;
}

/* Compiled code changes nothing but registers, so the interpreter can start again when it gives up. */
static bool run_compiled(rg_worker *worker, const rg_compiled *compiled)
{
    const rg_batch *batch = &worker->batch;
    for (size_t i = 0; i < compiled->inputs.count; i++) {
        const rg_step *step = &compiled->inputs.items[i];
        if (step->op == RG_STEP_ACTIVATE)
            RG_ISA(rg_activate)(worker, step);
        else
            RG_ISA(rg_read_input)(worker, step);
    }
    if (!batch->stamp_count)
        return run_phases(worker, compiled, batch->vertex_count);
    uint32_t lanes = batch->stamp_count * LANES;
    uint32_t packed = batch->is_solid || worker->tracer ? 0 : RG_ISA(rg_pack_lanes)(worker, compiled);
    bool ended = run_phases(worker, compiled, packed ? packed : lanes);
    if (packed && ended) {
        RG_ISA(rg_unpack_lanes)(worker, compiled, packed);
        worker->lanes -= lanes - packed;
    } else if (packed) {
        RG_ISA(rg_interpolate_varyings)(worker);
    }
    return ended;
}

static bool has_discarded(const rg_worker *worker, const rg_compiled *compiled, uint32_t lane)
{
    return compiled->discard_count &&
           rg_lane_of(worker->memory, compiled->discards[compiled->discard_count - 1].operands[0], lane) >>
               31;
}

/* The interpreter describes each step, and takes its result from the log of the compiled code. A long kernel
   outruns its log, so the outputs are taken from the compiled code too. */
static bool trace(rg_worker *worker, const rg_compiled *logging)
{
    rg_tracer *tracer = worker->tracer;
    bool logged = logging && logging->runs && run_compiled(worker, logging);
    tracer->log = logged ? worker->memory + logging->log + tracer->lane : NULL;
    tracer->log_stride = GROUP;
    tracer->log_length = logged ? RG_LOGGED_VALUES : 0;
    uint32_t *words = worker->memory + tracer->lane;
    uint32_t outputs[RG_FRAGMENT_OUTPUTS + sizeof logging->discards / sizeof *logging->discards];
    size_t count = logged && !has_discarded(worker, logging, tracer->lane) ? logging->outputs.count : 0;
    for (size_t i = 0; i < count; i++)
        outputs[i] = words[logging->outputs.items[i]];
    bool ended = RG_ISA(rg_execute)(worker, worker->kernel->steps, worker->kernel->step_count);
    for (size_t i = 0; i < count; i++)
        words[logging->outputs.items[i]] = outputs[i];
    return ended;
}

bool RG_ISA(rg_run_kernel)(rg_worker *worker, const rg_job_stage *stage)
{
    if (worker->tracer)
        return trace(worker, stage->logging);
    const rg_compiled *compiled = LANES == 1 ? NULL : stage->compiled;
    if (!compiled || !compiled->runs || !run_compiled(worker, compiled))
        return RG_ISA(rg_execute)(worker, stage->kernel->steps, stage->kernel->step_count);
    return !compiled->discard_count ||
           RG_ISA(rg_execute)(worker, compiled->discards, compiled->discard_count);
}
